//! The textures that the device holds.

use std::ops::Range;

use miniquad::{RenderingBackend, TextureId};
use stage_core::glam::UVec2;
use stage_core::{Image, RenderError, RenderStats, Resources, Texture};
use stage_gpu::{Passes, TextureCache, TextureDevice, is_smooth};

use super::device;
use super::sampling::Sampling;
use super::target::{SpareTargets, Target};

pub(super) struct Textures {
    held: TextureCache<(TextureId, Sampling)>,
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

impl Textures {
    pub(super) fn new(gl: &mut dyn RenderingBackend) -> Self {
        let max_side = device::max_texture_side(gl).min(Image::MAX_SIDE);
        Self {
            held: TextureCache::default(),
            passes: Passes::default(),
            spare_targets: SpareTargets::default(),
            white: gl.new_texture_from_rgba8(1, 1, &[255; 4]),
            best_linear: Sampling::best_linear(&device::name(gl)),
            max_side,
            shrinks: false,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.held.count()
    }

    pub(super) fn check_size(&self, size: UVec2) -> Result<(), RenderError> {
        stage_gpu::check_size(size, self.max_side)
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
        let (device, size) = (&mut Uploader(gl), data.size());
        let (id, state) = (self.held).get(device, (texture, resources), self.max_side, stats);
        let id = *id;
        state.set(gl, id, sampling(is_smooth));
        Ok(Bound {
            id,
            size,
            is_smooth,
        })
    }

    /// Notes which textures `resources` still has.
    pub(super) fn compare(&mut self, resources: &Resources) {
        self.passes.compare(resources);
        self.held.compare(resources);
    }

    /// Frees the textures that were removed, and those of passes that are over.
    ///
    /// Call it after `commit_frame`. Until then miniquad remembers what is bound, and would not
    /// bind a new texture that was given the name of a deleted one.
    pub(super) fn end_frame(&mut self, gl: &mut dyn RenderingBackend) {
        (self.passes).end_frame(|target| self.spare_targets.put_back(gl, target));
        self.held.end_frame(|(id, _)| gl.delete_texture(id));
    }
}

/// miniquad's textures, for the cache.
struct Uploader<'a>(&'a mut dyn RenderingBackend);

impl TextureDevice for Uploader<'_> {
    type Texture = (TextureId, Sampling);

    fn texture_add(&mut self, size: UVec2, texels: &[u8]) -> Self::Texture {
        let id = (self.0).new_texture_from_rgba8(size.x as u16, size.y as u16, texels);
        (id, Sampling::Linear)
    }

    fn texture_replace(&mut self, (id, _): &mut Self::Texture, size: UVec2, texels: &[u8]) {
        self.0.texture_resize(*id, size.x, size.y, Some(texels));
    }

    fn write_rows(
        &mut self,
        (id, _): &mut Self::Texture,
        width: u32,
        rows: Range<u32>,
        texels: &[u8],
    ) {
        let (top, height) = (rows.start as i32, rows.len() as i32);
        (self.0).texture_update_part(*id, 0, top, width as i32, height, texels);
    }
}
