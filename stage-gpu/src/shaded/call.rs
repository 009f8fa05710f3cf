//! What a backend needs for a call of shaded items, beyond its buffers and textures.

use std::ops::Range;

use stage_core::glam::UVec2;
use stage_core::shader::{Constants, Emitted, Inputs, MAX_SAMPLERS, Shader};
use stage_core::{Chunk, Items, Rect, Region, Shaded, TextureFrame};

/// The most vectors at the end of a [shaded vertex](crate::Layout::Shaded). With the five that every
/// vertex needs, they fill the attributes and the varyings that WebGL 1 promises.
pub const MAX_VECTORS: usize = 3;

/// The part of a [`DrawCall`](crate::DrawCall) that says how its items are shaded.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShadedCall<'a> {
    /// The shader, with this frame's values, textures and time. Its items are in the buffers already.
    pub batch: Shaded<'a>,
    /// The values that come from vertices, in their order there. Give them to [`Shader::glsl`] or
    /// [`Shader::wgsl`].
    pub slots: &'a [usize],
    /// Values of the items' own for which the vertices had no room. They hold for the whole call.
    pub overrides: &'a [(usize, f32)],
    /// Whether the [screen's levels](crate::ScreenLevels) must be made before this call.
    pub copies_screen: bool,
}

impl ShadedCall<'_> {
    /// How many vectors each vertex ends with: those of the `slots`, and then one for the slopes
    /// of `UV` if the shader uses derivatives.
    pub fn vectors(&self) -> usize {
        vector_count(self.batch.shader(), self.slots.len())
    }

    /// For each of the `slots`, what an item takes that has no value of its own there.
    pub fn shared_values(&self) -> [f32; 4 * MAX_VECTORS] {
        let (mut shared, values) = ([0.0; 4 * MAX_VECTORS], self.batch.values());
        for (shared, &slot) in shared.iter_mut().zip(self.slots) {
            *shared = values.get(slot).copied().unwrap_or_default();
        }
        shared
    }
}

pub(super) fn vector_count(shader: Option<&Shader>, slots: usize) -> usize {
    slots.div_ceil(4) + usize::from(shader.is_some_and(Shader::uses_derivatives))
}

/// What a material's sampler reads of `region`, whose texture now has the size `texture_size`.
///
/// Of a texture that was removed or has shrunk, what is left shows.
#[inline]
pub fn sampler_frame(region: &Region, texture_size: UVec2) -> TextureFrame {
    let (frame, whole) = (
        TextureFrame::of(region),
        Rect::from_size(texture_size.as_vec2()),
    );
    match frame.source.intersection(whole) {
        left if left == frame.source => frame,
        left if left.is_empty() => TextureFrame::whole(whole),
        left => TextureFrame::whole(left),
    }
}

/// Works out the `constants` of calls. Keep one, so that nothing is allocated.
#[derive(Debug, Default)]
pub struct CallInputs {
    values: Vec<f32>,
    constants: Constants,
}

impl CallInputs {
    /// The array `constants` of `emitted`, which is the call's shader as written for its slots.
    /// `screen` is the size of the open pass, or else of the game's viewport.
    pub fn constants(&mut self, call: &ShadedCall<'_>, emitted: &Emitted, screen: UVec2) -> &[f32] {
        call.batch.values().clone_into(&mut self.values);
        for &(slot, own) in call.overrides {
            if let Some(value) = self.values.get_mut(slot) {
                *value = own;
            }
        }
        let mut sampler_sizes = [[1.0; 2]; MAX_SAMPLERS];
        for (size, region) in sampler_sizes.iter_mut().zip(call.batch.textures()) {
            *size = region.as_ref().map_or(*size, |region| region.size().into());
        }
        let inputs = Inputs {
            values: &self.values,
            time: call.batch.time(),
            screen_size: screen.as_vec2().into(),
            sampler_sizes: &sampler_sizes,
            ..Inputs::default()
        };
        emitted.constants(&inputs, &mut self.constants)
    }
}

/// What is kept of a chunk's shaded calls from frame to frame.
#[derive(Default)]
pub(crate) struct Shadings {
    /// One for each such call, in order.
    pub(super) list: Vec<Shading>,
    pub(super) slots: Vec<usize>,
    pub(super) overrides: Vec<(usize, f32)>,
}

pub(super) struct Shading {
    /// The first batch of the call, counted among the chunk's shaded ones.
    pub(super) batch: usize,
    pub(super) slots: Range<usize>,
    pub(super) overrides: Range<usize>,
    pub(super) copies_screen: bool,
}

impl Shadings {
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.slots.clear();
        self.overrides.clear();
    }

    /// Joins each with its batch, as that is in this frame.
    pub(crate) fn calls<'a>(
        &'a self,
        chunk: &Chunk<'a>,
    ) -> impl Iterator<Item = ShadedCall<'a>> + use<'a> {
        let mut batches = shaded_batches(chunk).enumerate().peekable();
        self.list.iter().map_while(move |shading| {
            while batches.next_if(|(at, _)| *at < shading.batch).is_some() {}
            Some(ShadedCall {
                batch: batches.peek()?.1,
                slots: &self.slots[shading.slots.clone()],
                overrides: &self.overrides[shading.overrides.clone()],
                copies_screen: shading.copies_screen,
            })
        })
    }
}

pub(super) fn shaded_batches<'a>(chunk: &Chunk<'a>) -> impl Iterator<Item = Shaded<'a>> + use<'a> {
    chunk.batches().filter_map(|batch| match batch.items {
        Items::Shaded(shaded) => Some(shaded),
        _ => None,
    })
}
