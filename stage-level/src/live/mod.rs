//! A built level as it runs. All of its state is node data, so clones and snapshots of the tree have it.

pub(crate) mod backdrop;
mod clock;
mod extent;
pub(crate) mod int_grid_layer;
mod painter;
pub(crate) mod palette;
mod pieces;
pub(crate) mod props;
pub(crate) mod tile_layer;
pub(crate) mod tiles;
mod turns;

use std::sync::Arc;

use stage_core::{NodeData, NodeId, Rect, Stage, StageError, StateHasher};

use crate::build::shared::Planes;
use backdrop::Backdrop;
use clock::Clock;
pub(crate) use extent::Extent;
use int_grid_layer::Values;
use palette::Palette;
use props::Props;
use tiles::Tiles;

/// What the root node of a level holds.
pub(crate) struct Running {
    clock: Clock,
    pub(crate) palette: Arc<Palette>,
    pub(crate) props: Props,
    /// Empty unless it shares its actors.
    pub(crate) planes: Arc<Planes>,
    /// The layers whose meshes follow the cameras.
    watched: Vec<NodeId>,
    /// What the views show of one layer. It is kept for its memory.
    areas: Vec<Option<Rect>>,
}

stage_core::clone_by_field!(Running {
    clock,
    palette,
    props,
    planes,
    watched,
    areas
});

impl Running {
    pub(crate) fn new(palette: Arc<Palette>) -> Self {
        Self {
            clock: Clock::default(),
            palette,
            props: Props::default(),
            planes: Arc::default(),
            watched: Vec::new(),
            areas: Vec::new(),
        }
    }

    pub(crate) fn watch(&mut self, layer: NodeId) {
        self.watched.push(layer);
    }
}

/// Moves the animated tiles of every level in a tree on by `dt` seconds.
///
/// Call it at the end of each tick. The runtime in `stage` does.
/// A delta that is negative or not finite counts as zero.
pub fn advance_levels(stage: &mut Stage, dt: f32) {
    each_level(stage, |stage, level| {
        level.clock.advance(dt);
        level
            .props
            .animate(stage, &level.palette, level.clock.millis());
    });
}

/// Gives tile layers and repeating images the meshes that the tree's views need for one frame.
///
/// Call it just before drawing, with the same `alpha`. The runtime in `stage` does. Only what is
/// in sight is made, or everything while the tree has no screen size.
pub fn refresh_levels(stage: &mut Stage, alpha: f32) {
    each_level(stage, |stage, level| {
        stage.compose();
        let now = level.clock.millis();
        for &layer in &level.watched {
            if stage.world_visible(layer) != Ok(true) {
                continue;
            }
            level.areas.clear();
            let areas = stage.shown_areas(layer, alpha);
            level.areas.extend(areas.map(|area| area.map(with_margin)));
            lend(stage, layer, |stage, tiles: &mut Tiles| {
                tiles.refresh(stage, &level.areas, now);
            });
            lend(stage, layer, |stage, image: &mut Backdrop| {
                image.refresh(stage, &level.areas);
            });
        }
    });
}

/// Leaves room for a layer to be snapped to pixels.
fn with_margin(area: Rect) -> Rect {
    area.grown(area.size().max_element() / 32.0)
}

/// Adds the tiles and IntGrid values of every level in a tree, their colliders, and the time of their
/// animations. Its cost does not grow with the number of tiles.
pub fn hash_levels(stage: &Stage, hasher: &mut StateHasher) {
    stage.hash_data(hasher, |level: &Option<Running>, hasher| {
        hasher.add(&level.as_ref().map(|level| level.clock.millis()));
    });
    stage.hash_data(hasher, |tiles: &Option<Tiles>, hasher| {
        hasher.add(&tiles.as_ref().map(Tiles::checksum));
    });
    stage.hash_data(hasher, |values: &Values, hasher| {
        hasher.add(&values.checksum);
    });
    #[cfg(feature = "collide")]
    stage.hash_data(hasher, |grid: &stage_collide::ColliderGrid, hasher| {
        hasher.add(grid);
    });
}

/// Gives a node a value that `lend` can take out for a while.
pub(crate) fn attach<T: NodeData>(
    stage: &mut Stage,
    node: NodeId,
    value: T,
) -> Result<(), StageError> {
    stage.data_insert(node, Some(value)).map(drop)
}

/// Lets a node's value work on the tree that holds it.
fn lend<T: NodeData, R>(
    stage: &mut Stage,
    node: NodeId,
    work: impl FnOnce(&mut Stage, &mut T) -> R,
) -> Option<R> {
    let mut value = stage.data_mut::<Option<T>>(node)?.take()?;
    let result = work(stage, &mut value);
    *stage.data_mut(node)? = Some(value);
    Some(result)
}

fn each_level(stage: &mut Stage, mut work: impl FnMut(&mut Stage, &mut Running)) {
    stage.data_each::<Option<Running>>(|stage, root| _ = lend(stage, root, &mut work));
}
