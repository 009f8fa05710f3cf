use std::any::Any;
use std::sync::Arc;

use crate::limits::NonExhaustive;
use crate::path::normalise;
use crate::store::entry::Key;
use crate::{Assets, Handle, TextureOptions};

/// Which layers of a `.aseprite` file [`Assets::load_aseprite`] draws, and how.
///
/// A layer is given by its name, which means every layer and group of that name, or by its path
/// through the groups, such as `"arms/left"`. One that the file lacks is an error.
///
/// ```
/// use stage_assets::AsepriteOptions;
///
/// let sword_alone = AsepriteOptions::only(["sword"]);
/// let unarmed_with_hat = AsepriteOptions {
///     show: vec!["hats/straw".into()],
///     ..AsepriteOptions::without(["sword", "shield"])
/// };
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AsepriteOptions {
    /// If it is not empty, these are drawn in place of the layers that are visible in the file.
    /// A group brings the layers that are visible within it.
    pub only: Vec<String>,
    /// These are drawn as well, even if they or their groups are hidden in the file.
    pub show: Vec<String>,
    /// These are left out with all that is in them, whatever the other two say.
    pub hide: Vec<String>,
    /// The frame that a `Region`, a `Texture` or an `Image` shows, counted from 0. A sheet has all.
    pub frame: usize,
    /// Keeps each frame whole and apart from the others. Sheets of one size and length are then laid
    /// out alike, as [`NormalMap::for_sheet`](stage_core::NormalMap::for_sheet) needs.
    pub untrimmed: bool,
    /// How the frames become textures.
    pub texture: TextureOptions,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl AsepriteOptions {
    /// Draws these layers and no others.
    pub fn only(layers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            only: layers.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// Draws every visible layer but these.
    pub fn without(layers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            hide: layers.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// What a key holds of it. `None` if it chooses nothing, so that the load is a plain one.
    pub(crate) fn for_key(&self) -> Option<Arc<Self>> {
        let choices = Self {
            texture: TextureOptions::default(),
            ..self.clone()
        };
        (choices != Self::default()).then(|| choices.into())
    }
}

impl Assets {
    /// Starts to load chosen layers of a `.aseprite` file, as an
    /// [`AsepriteSheet`](crate::AsepriteSheet), or one frame of it as a `Region`, a `Texture` or an
    /// `Image`. Each choice is an asset of its own.
    pub fn load_aseprite<T: Any>(&mut self, path: &str, options: &AsepriteOptions) -> Handle<T> {
        let mut key = Key::new::<T>(normalise(path), options.texture.settled(self.filter()));
        key.aseprite = options.for_key();
        Handle::new(self.claim(key, 0))
    }
}
