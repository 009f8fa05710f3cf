//! Keeps the grids that were made from a layer equal to it.

use std::sync::Arc;

use stage_collide::{CellShape, Collider, ColliderGrid};
use stage_core::glam::IVec2;
use stage_core::{NodeId, Stage};

use crate::LevelError;
use crate::build::holder;

/// Marks a node that only holds a further grid of its parent, which is a layer.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct LayerChild;

/// Says what shape a cell of a layer has.
pub(crate) trait Recipe: Send + Sync + 'static {
    /// What an edit puts in a cell.
    type Content: ?Sized;

    fn shape(&self, content: &Self::Content) -> Result<Option<CellShape>, LevelError>;
}

type Update<C> = fn(&mut Stage, NodeId, IVec2, &C) -> Result<(), LevelError>;

/// What a layer's node holds once it has a collider.
struct Followers<R: Recipe> {
    /// The node of each grid, and how its cells are made.
    grids: Vec<(NodeId, Arc<R>)>,
    /// Called through a pointer, so that a game with no such collider links none of this.
    update: Update<R::Content>,
}

impl<R: Recipe> Clone for Followers<R> {
    fn clone(&self) -> Self {
        Self {
            grids: self.grids.clone(),
            update: self.update,
        }
    }
}

/// Which node gets a grid.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    Layer,
    NewChild,
}

/// Gives a node a grid that `recipe` keeps equal to `layer`, and describes its collider.
pub(super) fn attach<R: Recipe, Other: Recipe>(
    stage: &mut Stage,
    (layer, holder_of_grid): (NodeId, Holder),
    grid: ColliderGrid,
    recipe: R,
) -> Result<Collider, LevelError> {
    let node = match holder_of_grid {
        Holder::Layer => layer,
        Holder::NewChild => {
            let child = stage.node_add(Some(layer), holder("collider"))?;
            stage.data_insert(child, LayerChild).map(|_| child)?
        }
    };
    // A node has one grid, though a layer can have both tiles and values.
    if let Some(others) = stage.data_mut::<Followers<Other>>(layer) {
        others.grids.retain(|&(holder, _)| holder != node);
    }
    let known = stage.data_remove::<Followers<R>>(layer);
    let mut grids = known.map_or(Vec::new(), |known| known.grids);
    grids.retain(|&(holder, _)| holder != node && stage.node(holder).is_ok());
    grids.push((node, Arc::new(recipe)));
    let update = update::<R>;
    stage.data_insert(layer, Followers { grids, update })?;
    stage.data_insert(node, grid.clone())?;
    super::objects::on_node(grid.into(), stage, node)
}

/// Changes a cell in each grid of a layer. After an error, all are as they were.
pub(crate) fn before_edit<R: Recipe>(
    stage: &mut Stage,
    layer: NodeId,
    cell: IVec2,
    content: &R::Content,
) -> Result<(), LevelError> {
    let update = stage.data::<Followers<R>>(layer).map(|it| it.update);
    update.map_or(Ok(()), |update| update(stage, layer, cell, content))
}

fn update<R: Recipe>(
    stage: &mut Stage,
    layer: NodeId,
    cell: IVec2,
    content: &R::Content,
) -> Result<(), LevelError> {
    let grids = stage.data::<Followers<R>>(layer).into_iter();
    let shapes = (grids.flat_map(|it| &it.grids))
        .filter(|(node, _)| stage.data::<ColliderGrid>(*node).is_some())
        .map(|(node, recipe)| Ok((*node, recipe.shape(content)?)));
    // A cell that is too far out fails at the first grid that it would change.
    for (node, shape) in shapes.collect::<Result<Vec<_>, LevelError>>()? {
        if let Some(grid) = stage.data_mut::<ColliderGrid>(node) {
            grid.set(cell, shape.as_ref())?;
        }
    }
    Ok(())
}
