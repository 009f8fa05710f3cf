//! The textures that the device holds.

use std::collections::HashMap;

use miniquad::{RenderingBackend, TextureId};
use stage_core::glam::UVec2;
use stage_core::{Filter, Image, RenderError, RenderStats, Resources, Texture, TextureData};
use stage_gpu::Passes;

use super::device;
use super::sampling::Sampling;
use super::shrink::shrink;
use super::target::{SpareTargets, Target};

pub(super) struct Textures {
    /// The placeholder is under `None`.
    held: HashMap<Option<Texture>, HeldTexture>,
    /// The textures that passes draw in.
    pub(super) passes: Passes<Target>,
    pub(super) spare_targets: SpareTargets,
    /// What a call of solids samples, and what a sampler with no texture is bound to.
    pub(super) white: TextureId,
    /// How materials read smooth textures.
    pub(super) best_linear: Sampling,
    pub(super) max_side: u32,
    /// A picture with a longer side is shrunk, and not refused.
    pub(super) shrinks: bool,
}

/// A texture that is ready for a call.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub(super) id: TextureId,
    /// That of the game's texture, in whose texels sprites are measured.
    pub(super) size: UVec2,
    /// Whether its own filter is linear.
    pub(super) is_smooth: bool,
}

/// What a texture is wanted for.
#[derive(Clone, Copy)]
pub(super) enum Reader {
    Plain,
    Material,
    /// A material with a `filter_linear` hint. One texture can be read both ways in a call, so all of
    /// them are made smooth. A nearest read aims at a texel's centre, and comes out the same.
    SmoothMaterial,
}

/// One texture on the device.
struct HeldTexture {
    id: TextureId,
    /// That of the game's texture.
    size: UVec2,
    /// Smaller if it had to be shrunk.
    size_on_device: UVec2,
    sampling: Sampling,
    revision: u64,
    /// What the resources that were drawn from in this frame know of it.
    fate: Fate,
}

/// Several `Resources` may share a frame, so a texture is gone only if none of them has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Unknown,
    Missing,
    Present,
}

impl Textures {
    pub(super) fn new(gl: &mut dyn RenderingBackend) -> Self {
        let max_side = device::max_texture_side(gl).min(Image::MAX_SIDE);
        Self {
            held: HashMap::new(),
            passes: Passes::default(),
            spare_targets: SpareTargets::default(),
            white: gl.new_texture_from_rgba8(1, 1, &[255; 4]),
            best_linear: Sampling::best_linear(&device::name(gl)),
            max_side,
            shrinks: false,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.held.keys().flatten().count()
    }

    pub(super) fn check_size(&self, size: UVec2) -> Result<(), RenderError> {
        if size.max_element() > self.max_side {
            return Err(RenderError::TextureTooLarge {
                size,
                max_side: self.max_side,
            });
        }
        Ok(())
    }

    /// The device's copy of a texture, brought up to date.
    pub(super) fn get(
        &mut self,
        gl: &mut dyn RenderingBackend,
        (texture, reader): (Texture, Reader),
        resources: &Resources,
        stats: &mut RenderStats,
    ) -> Result<Bound, RenderError> {
        let best_linear = self.best_linear;
        let sampling = |is_smooth| match (reader, is_smooth) {
            (Reader::Plain, true) => Sampling::Linear,
            (Reader::Material, true) | (Reader::SmoothMaterial, _) => best_linear,
            _ => Sampling::Nearest,
        };
        if let Some((target, filter)) = self.passes.picture(texture, resources) {
            let (id, size, is_smooth) = (target.texture, target.size, is_smooth(filter)?);
            target.sampling.set(gl, id, sampling(is_smooth));
            return Ok(Bound {
                id,
                size,
                is_smooth,
            });
        }
        let data = resources.texture_or_placeholder(texture);
        if !self.shrinks {
            self.check_size(data.size())?;
        }
        let is_smooth = is_smooth(data.filter())?;
        let key = resources.texture(texture).is_ok().then_some(texture);
        let held = self.held.entry(key).or_insert_with(|| {
            let (size, bytes) = shrink(data.size(), data.texels().as_flattened(), self.max_side);
            stats.texture_bytes += bytes.len();
            HeldTexture {
                size: data.size(),
                revision: data.revision(),
                ..HeldTexture::new(gl, size, &bytes)
            }
        });
        if held.revision != data.revision() {
            stats.texture_bytes += held.update(gl, data, self.max_side);
        }
        let (id, size) = (held.id, held.size);
        held.sampling.set(gl, id, sampling(is_smooth));
        Ok(Bound {
            id,
            size,
            is_smooth,
        })
    }

    /// Notes which textures `resources` still has.
    pub(super) fn compare(&mut self, resources: &Resources) {
        self.passes.compare(resources);
        for (texture, held) in &mut self.held {
            let present = texture.is_none_or(|texture| resources.texture(texture).is_ok());
            held.fate = held.fate.max(if present {
                Fate::Present
            } else {
                Fate::Missing
            });
        }
    }

    /// Frees the textures that were removed, and those of passes that are over.
    ///
    /// Call it after `commit_frame`. Until then miniquad remembers what is bound, and would not
    /// bind a new texture that was given the name of a deleted one.
    pub(super) fn end_frame(&mut self, gl: &mut dyn RenderingBackend) {
        (self.passes).end_frame(|target| self.spare_targets.put_back(gl, target));
        let gone = |held: &mut HeldTexture| {
            std::mem::replace(&mut held.fate, Fate::Unknown) == Fate::Missing
        };
        for (_, held) in self.held.extract_if(|_, held| gone(held)) {
            gl.delete_texture(held.id);
        }
    }
}

fn is_smooth(filter: Filter) -> Result<bool, RenderError> {
    match filter {
        Filter::Linear => Ok(true),
        Filter::Nearest => Ok(false),
        other => Err(RenderError::Unsupported(format!("the filter {other:?}"))),
    }
}

impl HeldTexture {
    fn new(gl: &mut dyn RenderingBackend, size: UVec2, bytes: &[u8]) -> Self {
        let id = gl.new_texture_from_rgba8(size.x as u16, size.y as u16, bytes);
        Self {
            id,
            size,
            size_on_device: size,
            sampling: Sampling::Linear,
            revision: 0,
            fate: Fate::Unknown,
        }
    }

    /// Returns the bytes sent.
    fn update(
        &mut self,
        gl: &mut dyn RenderingBackend,
        data: &TextureData,
        max_side: u32,
    ) -> usize {
        let (size, texels) = shrink(data.size(), data.texels().as_flattened(), max_side);
        let mut bytes = &*texels;
        if [self.size, self.size_on_device, data.size()] == [size; 3] {
            let (rows, row_bytes) = (data.rows_changed_since(self.revision), size.x as usize * 4);
            bytes = &bytes[rows.start as usize * row_bytes..rows.end as usize * row_bytes];
            if !rows.is_empty() {
                gl.texture_update_part(
                    self.id,
                    0,
                    rows.start as i32,
                    size.x as i32,
                    rows.len() as i32,
                    bytes,
                );
            }
        } else {
            gl.texture_resize(self.id, size.x, size.y, Some(bytes));
        }
        (self.size, self.size_on_device, self.revision) = (data.size(), size, data.revision());
        bytes.len()
    }
}
