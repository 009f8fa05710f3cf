//! What a sheet knows of its `.aseprite` file, besides the pictures.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use stage_core::glam::UVec2;

use super::user_data::UserData;
use crate::AsepriteSheet;

/// A layer or a group of a `.aseprite` file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AsepriteLayer {
    /// The name that Aseprite shows.
    pub name: String,
    /// The names of its groups and its own, joined by `/`.
    pub path: String,
    /// The place of its group in [`AsepriteSheet::layers`].
    pub parent: Option<usize>,
    /// Whether it holds other layers.
    pub is_group: bool,
    /// Whether it is a reference layer, which is never drawn.
    pub is_reference: bool,
    /// Whether its eye is open in the file. Its group may still hide it.
    pub visible: bool,
    /// For a tilemap layer, the place of its tileset in [`AsepriteSheet::tilesets`].
    pub tileset: Option<usize>,
    /// What the artist or a script attached to it.
    pub user_data: UserData,
    pub(super) cel_data: BTreeMap<usize, Arc<UserData>>,
}

impl AsepriteLayer {
    /// The user data of its cel on a frame, if it has any. Linked cels share theirs.
    pub fn cel_data(&self, frame: usize) -> Option<&UserData> {
        self.cel_data.get(&frame).map(Arc::as_ref)
    }
}

/// A tag of a `.aseprite` file. It plays as the sequence of the same name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AsepriteTag {
    /// The name that Aseprite shows.
    pub name: String,
    /// Its frames, counted from 0.
    pub frames: RangeInclusive<usize>,
    /// Whether it starts from its last frame.
    pub reverse: bool,
    /// Whether it runs there and back.
    pub ping_pong: bool,
    /// How often it plays, with each way of a ping-pong as one. 0 is for ever.
    pub repeat: u32,
    /// What the artist or a script attached to it. Its colour is the tag's on the timeline.
    pub user_data: UserData,
}

/// A tileset that the tilemap layers of a `.aseprite` file draw from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AsepriteTileset {
    /// The name that Aseprite shows, which may be empty.
    pub name: String,
    /// The size of a tile in pixels.
    pub tile_size: UVec2,
    /// How many tiles it has, with the empty one that comes first.
    pub tile_count: usize,
    /// What the artist or a script attached to it.
    pub user_data: UserData,
    pub(super) tile_data: BTreeMap<usize, UserData>,
}

impl AsepriteTileset {
    /// The user data of a tile, if it has any.
    pub fn tile_data(&self, tile: usize) -> Option<&UserData> {
        self.tile_data.get(&tile)
    }
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub(super) layers: Vec<AsepriteLayer>,
    pub(super) tags: Vec<AsepriteTag>,
    pub(super) tilesets: Vec<AsepriteTileset>,
    pub(super) slice_data: Vec<(Arc<str>, UserData)>,
    pub(super) user_data: UserData,
}

/// These are read from a `.aseprite` file. A JSON export has none.
impl AsepriteSheet {
    /// Every layer and group from the bottom up, each group before what is in it, whether or not
    /// it was drawn.
    pub fn layers(&self) -> &[AsepriteLayer] {
        self.details().map_or(&[], |details| &details.layers)
    }

    /// The first layer or group with this path or, failing that, this name.
    pub fn layer(&self, name: &str) -> Option<&AsepriteLayer> {
        let layers = || self.layers().iter();
        let by_path = layers().find(|layer| layer.path == name);
        by_path.or_else(|| layers().find(|layer| layer.name == name))
    }

    /// The tags, in the order of the file.
    pub fn tags(&self) -> &[AsepriteTag] {
        self.details().map_or(&[], |details| &details.tags)
    }

    /// The first tag of this name, which is the one that plays.
    pub fn tag(&self, name: &str) -> Option<&AsepriteTag> {
        self.tags().iter().find(|tag| tag.name == name)
    }

    /// The tilesets, in the order of the file.
    pub fn tilesets(&self) -> &[AsepriteTileset] {
        self.details().map_or(&[], |details| &details.tilesets)
    }

    /// The user data of the sprite as a whole.
    pub fn user_data(&self) -> Option<&UserData> {
        self.details().map(|details| &details.user_data)
    }

    /// All the user data of the first slice of this name.
    pub fn slice_data(&self, name: &str) -> Option<&UserData> {
        let mut slices = self.details()?.slice_data.iter();
        slices.find_map(|(own, data)| (**own == *name).then_some(data))
    }

    fn details(&self) -> Option<&Details> {
        self.latest().file.details.as_deref()
    }
}
