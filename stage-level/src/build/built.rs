use std::ops::{Deref, RangeInclusive};

use stage_core::{NodeId, Rect};

use crate::{IntGridLayer, LevelError, Object, Properties, TileLayer};

/// The handles to a level in a tree. They serve a clone of that tree too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltLevel {
    /// The node that holds it all. Remove it to remove the level.
    pub root: NodeId,
    /// The node to put the game's own nodes under. Its space is the level's.
    pub actors: NodeId,
    /// The level's [`bounds`](crate::Level::bounds), where it was built.
    pub bounds: Rect,
    /// The tree's layers that it took. A HUD goes above them. With shared
    /// [`actors`](crate::BuildOptions::actors) they are those of all the levels, and a later one may add more.
    pub tree_layers: RangeInclusive<i32>,
    /// Every layer from back to front, each group before what it holds.
    pub layers: Vec<BuiltLayer>,
    /// Every object from back to front.
    pub objects: Vec<BuiltObject>,
}

/// A layer in a tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltLayer {
    /// Its node, which has its name.
    pub node: NodeId,
    /// Its name.
    pub name: String,
    /// What sort of thing it is.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// Its tiles, if it is a layer of tiles.
    pub tiles: Option<TileLayer>,
    /// Its values, if it has an [`IntGrid`](crate::IntGrid).
    pub int_grid: Option<IntGridLayer>,
}

/// An object in a tree. It derefs to the [`Object`], with `pos` in the level's space.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltObject {
    /// Its node, which has its name. Only a tile or a picture shows anything or catches the pointer.
    pub node: NodeId,
    /// The index of its layer in [`BuiltLevel::layers`].
    pub layer: usize,
    pub(super) object: Object,
}

impl Deref for BuiltObject {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.object
    }
}

impl BuiltLevel {
    /// The rearmost layer of this name.
    pub fn layer(&self, name: &str) -> Result<&BuiltLayer, LevelError> {
        named(
            "layer",
            name,
            self.layers.iter().map(|layer| (&layer.name, layer)),
        )
    }

    /// The rearmost layer of tiles of this name.
    pub fn tiles(&self, name: &str) -> Result<TileLayer, LevelError> {
        let layers = self
            .layers
            .iter()
            .filter_map(|layer| Some((&layer.name, layer.tiles?)));
        named("tile layer", name, layers)
    }

    /// The values of the rearmost layer of this name that has an [`IntGrid`](crate::IntGrid).
    pub fn int_grid(&self, name: &str) -> Result<IntGridLayer, LevelError> {
        let layers = self.layers.iter();
        let grids = layers.filter_map(|layer| Some((&layer.name, layer.int_grid?)));
        named("IntGrid layer", name, grids)
    }

    /// The rearmost object of this name.
    pub fn object(&self, name: &str) -> Result<&BuiltObject, LevelError> {
        named(
            "object",
            name,
            self.objects.iter().map(|object| (&object.name, object)),
        )
    }

    /// The object with this id, as given by [`Properties::object`].
    pub fn object_by_id(&self, id: u32) -> Option<&BuiltObject> {
        self.objects
            .iter()
            .find(|object| id != 0 && object.id == id)
    }

    /// The object with this iid, as given by [`Properties::entity`].
    pub fn object_by_iid(&self, iid: &str) -> Option<&BuiltObject> {
        let mut objects = self.objects.iter();
        objects.find(|object| !iid.is_empty() && object.iid == iid)
    }

    /// Every object of a class.
    pub fn objects_of(&self, class: &str) -> impl Iterator<Item = &BuiltObject> {
        self.objects
            .iter()
            .filter(move |object| object.class == class)
    }
}

fn named<'a, T>(
    kind: &'static str,
    name: &str,
    all: impl Iterator<Item = (&'a String, T)> + Clone,
) -> Result<T, LevelError> {
    let found = all
        .clone()
        .find_map(|(known, item)| (known == name).then_some(item));
    found.ok_or_else(|| LevelError::not_found(kind, name, all.map(|(known, _)| known)))
}
