//! The game's textures that a device holds.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use stage_core::glam::UVec2;
use stage_core::{Filter, RenderError, RenderStats, Resources, Texture, TextureData};

use crate::shrink;

/// The textures of a graphics library. Texels are premultiplied RGBA, row by row from the top.
pub trait TextureDevice {
    /// The library's handle to a texture.
    type Texture;

    /// Makes a texture that holds `texels`.
    fn texture_add(&mut self, size: UVec2, texels: &[u8]) -> Self::Texture;

    /// Gives a texture another picture, which can have another size.
    fn texture_replace(&mut self, texture: &mut Self::Texture, size: UVec2, texels: &[u8]);

    /// Uploads one or more whole rows, each of `width` texels.
    fn write_rows(
        &mut self,
        texture: &mut Self::Texture,
        width: u32,
        rows: Range<u32>,
        texels: &[u8],
    );
}

/// Keeps the game's textures on a [`TextureDevice`], and uploads only the rows that change.
///
/// Call [`compare`](Self::compare) for each draw list, [`get`](Self::get) for each texture of a call,
/// and [`end_frame`](Self::end_frame) last. The textures of passes are kept by [`Passes`](crate::Passes).
pub struct TextureCache<Handle> {
    /// The placeholder is under `None`.
    held: HashMap<Option<Texture>, Held<Handle>>,
}

struct Held<Handle> {
    handle: Handle,
    /// That of the game's texture.
    size: UVec2,
    /// Smaller if it had to be shrunk.
    size_on_device: UVec2,
    revision: u64,
    /// Whether any of the resources of this frame have it; `None` until some are met.
    is_wanted: Option<bool>,
}

impl<Handle> TextureCache<Handle> {
    /// The device's copy of `texture`, or of the placeholder if that is gone, brought up to date.
    ///
    /// One with a side longer than `max_side` is shrunk to fit. The bytes sent are added to `stats`.
    #[inline]
    pub fn get(
        &mut self,
        device: &mut dyn TextureDevice<Texture = Handle>,
        (texture, resources): (Texture, &Resources),
        max_side: u32,
        stats: &mut RenderStats,
    ) -> &mut Handle {
        let data = resources.texture_or_placeholder(texture);
        let key = resources.texture(texture).is_ok().then_some(texture);
        let held = self.held.entry(key).or_insert_with(|| {
            let (size, texels) = shrink(data.size(), data.texels().as_flattened(), max_side);
            stats.texture_bytes += texels.len();
            Held {
                handle: device.texture_add(size, &texels),
                size: data.size(),
                size_on_device: size,
                revision: data.revision(),
                is_wanted: None,
            }
        });
        if held.revision != data.revision() {
            stats.texture_bytes += held.update(device, data, max_side);
        }
        &mut held.handle
    }

    /// Notes which textures `resources` still has. Call it for all that a frame draws from.
    pub fn compare(&mut self, resources: &Resources) {
        for (texture, held) in &mut self.held {
            let is_wanted = texture.is_none_or(|texture| resources.texture(texture).is_ok());
            held.is_wanted = held.is_wanted.max(Some(is_wanted));
        }
    }

    /// Gives `free` the textures that none of this frame's resources had.
    pub fn end_frame(&mut self, mut free: impl FnMut(Handle)) {
        for (_, held) in (self.held).extract_if(|_, held| held.is_wanted.take() == Some(false)) {
            free(held.handle);
        }
    }

    /// How many textures it holds, without the placeholder.
    pub fn count(&self) -> usize {
        self.held.keys().flatten().count()
    }
}

impl<Handle> Held<Handle> {
    /// Returns the bytes sent.
    fn update(
        &mut self,
        device: &mut dyn TextureDevice<Texture = Handle>,
        data: &TextureData,
        max_side: u32,
    ) -> usize {
        let (size, texels) = shrink(data.size(), data.texels().as_flattened(), max_side);
        let mut sent = &*texels;
        if [self.size, self.size_on_device, data.size()] == [size; 3] {
            let (rows, row_bytes) = (data.rows_changed_since(self.revision), size.x as usize * 4);
            sent = &sent[rows.start as usize * row_bytes..rows.end as usize * row_bytes];
            if !rows.is_empty() {
                device.write_rows(&mut self.handle, size.x, rows, sent);
            }
        } else {
            device.texture_replace(&mut self.handle, size, sent);
        }
        (self.size, self.size_on_device, self.revision) = (data.size(), size, data.revision());
        sent.len()
    }
}

impl<Handle> Default for TextureCache<Handle> {
    fn default() -> Self {
        Self {
            held: HashMap::new(),
        }
    }
}

impl<Handle> fmt::Debug for TextureCache<Handle> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TextureCache({} textures)", self.count())
    }
}

/// Whether `filter` mixes neighbouring texels. One that is not known is [`RenderError::Unsupported`].
#[inline]
pub fn is_smooth(filter: Filter) -> Result<bool, RenderError> {
    match filter {
        Filter::Linear => Ok(true),
        Filter::Nearest => Ok(false),
        other => Err(RenderError::Unsupported(format!("the filter {other:?}"))),
    }
}

/// Refuses a texture or a frame with a side longer than `max_side`.
#[inline]
pub fn check_size(size: UVec2, max_side: u32) -> Result<(), RenderError> {
    if size.max_element() > max_side {
        return Err(RenderError::TextureTooLarge { size, max_side });
    }
    Ok(())
}
