use std::num::NonZeroU32;

use glam::UVec2;

use super::error::check_bounds;
use super::image::check_length;
use super::mark::OwnTextures;
use crate::identity::Generations;
use crate::{Filter, Image, ResourceError, Texture, TextureData};

/// A game's textures, shared by all of its trees.
///
/// It keeps the pixels and a revision of each, so any renderer can catch up at any time, also
/// after losing its context.
///
/// ```
/// use stage_core::glam::uvec2;
/// use stage_core::{Color, Filter, Image, Resources};
///
/// let mut resources = Resources::new();
/// let texture = resources.texture_add(Image::filled(uvec2(8, 8), Color::RED)?, Filter::Nearest);
/// resources.texture_remove(texture)?;
/// assert!(resources.texture(texture).is_err());
/// # Ok::<(), stage_core::ResourceError>(())
/// ```
#[derive(Debug)]
pub struct Resources {
    pub(super) slots: Vec<Option<(NonZeroU32, TextureData)>>,
    pub(super) free: Vec<u32>,
    pub(super) own: OwnTextures,
    generations: Generations,
    placeholder: TextureData,
}

impl Resources {
    /// No textures yet.
    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            own: OwnTextures::default(),
            generations: Generations::default(),
            placeholder: TextureData::placeholder(),
        }
    }

    /// Makes a texture of `image`.
    pub fn texture_add(&mut self, image: Image, filter: Filter) -> Texture {
        let texture = self.texture_add_lasting(image, filter);
        self.own.add(texture.index);
        texture
    }

    /// A texture that [`restore`](Self::restore) leaves alone. It is for an owner that is in no
    /// snapshot, such as the asset store.
    #[doc(hidden)]
    pub fn texture_add_lasting(&mut self, image: Image, filter: Filter) -> Texture {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        let texture = Texture {
            index,
            generation: self.generations.next(),
            size: sides(&image),
        };
        self.slots[index as usize] = Some((texture.generation, TextureData::new(image, filter, 1)));
        texture
    }

    /// Frees a texture. Whatever still shows it draws a magenta placeholder.
    pub fn texture_remove(&mut self, texture: Texture) -> Result<(), ResourceError> {
        self.texture(texture)?;
        let removed = self.slots[texture.index as usize].take();
        if !self.own.set_aside(texture.index, removed) {
            self.free.push(texture.index);
        }
        Ok(())
    }

    /// Gives a texture new pixels, and returns its handle with the new size.
    ///
    /// Older handles stay valid, and regions cut from them keep their rectangles.
    pub fn texture_replace(
        &mut self,
        texture: Texture,
        image: Image,
    ) -> Result<Texture, ResourceError> {
        let data = self.texture_mut(texture)?;
        let size = sides(&image);
        *data = TextureData::new(image, data.filter(), data.revision() + 1);
        Ok(Texture { size, ..texture })
    }

    /// Overwrites a rectangle of a texture with bytes laid out as in an [`Image`].
    pub fn texture_write(
        &mut self,
        texture: Texture,
        pos: UVec2,
        size: UVec2,
        bytes: &[u8],
    ) -> Result<(), ResourceError> {
        let data = self.texture_mut(texture)?;
        check_bounds(pos, size, data.size())?;
        check_length(size, bytes)?;
        data.write(pos, size, bytes);
        Ok(())
    }

    /// Changes how a texture is sampled.
    pub fn texture_set_filter(
        &mut self,
        texture: Texture,
        filter: Filter,
    ) -> Result<(), ResourceError> {
        self.texture_mut(texture)?.set_filter(filter);
        Ok(())
    }

    /// The pixels behind a handle.
    pub fn texture(&self, texture: Texture) -> Result<&TextureData, ResourceError> {
        match self.slots.get(texture.index as usize) {
            Some(Some((generation, data))) if *generation == texture.generation => Ok(data),
            _ => Err(ResourceError::StaleTexture),
        }
    }

    /// What a renderer draws for a handle: its pixels, or the placeholder if it is stale.
    pub fn texture_or_placeholder(&self, texture: Texture) -> &TextureData {
        self.texture(texture).unwrap_or(&self.placeholder)
    }

    /// The number of live textures.
    pub fn texture_count(&self) -> usize {
        self.slots.len() - self.free.len() - self.own.aside_count()
    }

    pub(crate) fn texture_mut(
        &mut self,
        texture: Texture,
    ) -> Result<&mut TextureData, ResourceError> {
        match self.slots.get_mut(texture.index as usize) {
            Some(Some((generation, data))) if *generation == texture.generation => Ok(data),
            _ => Err(ResourceError::StaleTexture),
        }
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self::new()
    }
}

fn sides(image: &Image) -> [u16; 2] {
    image.size().to_array().map(|side| side as u16)
}
