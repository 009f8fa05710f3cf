//! Has the shapes of `stage-collide` cast the shadows of `stage-effects`. Neither knows the other.

use stage_collide::{CellShape, CollideError, Collider, ColliderGrid, Lattice};
use stage_core::glam::{IVec2, Vec2};
use stage_core::{NodeId, Rect, Stage, StateHasher};
use stage_effects::OutlineSource;

use crate::{Context, Result};

/// The shape whose shadows a node casts, unless that is the node's own grid.
#[derive(Clone)]
struct ShadowShape(ColliderGrid);

impl Context {
    /// Makes a collider's shape cast shadows from the node that it follows, in place of any that
    /// this call gave the node before. Light falls on the shape, and the shadow begins behind it.
    ///
    /// The collider of a layer follows the layer's edits. If the layer is hidden now, it is taken to
    /// be for collision, and casts shadows all the same. What is one-way casts none.
    ///
    /// It is an error if the collider follows no node.
    pub fn set_collider_shadows(&mut self, collider: &Collider) -> Result {
        let node = collider.node.ok_or_else(|| {
            CollideError::Invalid("a collider must follow a node to cast shadows".into())
        })?;
        self.stage.node(node)?;
        let (grid, hidden_steps) = match collider.shape.as_grid() {
            Some(grid) => (grid.clone(), hidden_steps(&self.stage, node)?),
            None => (as_grid(collider)?, 0),
        };
        self.remove_collider_shadows(node);
        if collider.one_way.is_some() {
            return Ok(());
        }
        let mut source = OutlineSource {
            lines,
            hidden_steps,
            checksum: 0,
        };
        if collider.shape.as_grid().is_none() || self.stage.data::<ColliderGrid>(node).is_none() {
            source.checksum = StateHasher::new().add(&grid).finish();
            self.stage.data_insert(node, ShadowShape(grid))?;
        }
        self.stage.data_insert(node, source)?;
        Ok(())
    }

    /// Takes away the shadows that [`set_collider_shadows`](Self::set_collider_shadows) gave a node.
    pub fn remove_collider_shadows(&mut self, node: NodeId) {
        self.stage.data_remove::<ShadowShape>(node);
        self.stage.data_remove::<OutlineSource>(node);
    }
}

/// A grid of one cell has the outline of all of a shape's parts together.
fn as_grid(collider: &Collider) -> Result<ColliderGrid, CollideError> {
    // Small enough that no detail is taken for a slip of the hand.
    let size = collider.shape.bounds().size().max_element() / 32.0;
    let mut grid = ColliderGrid::new(Lattice::orthogonal(Vec2::splat(size)))?;
    grid.set(IVec2::ZERO, &CellShape::solid(&collider.shape)?)?;
    Ok(grid)
}

/// How many nodes from this one up may be hidden: it and its layer, if that is hidden now.
fn hidden_steps(stage: &Stage, node: NodeId) -> Result<u8> {
    #[cfg(feature = "level")]
    if let (Some(stage_level::LayerChild), Some(layer)) = (stage.data(node), stage.parent(node)?) {
        return Ok(2 * u8::from(!stage.node(layer)?.visible()));
    }
    Ok((!stage.node(node)?.visible()).into())
}

fn lines(stage: &Stage, node: NodeId, area: Rect, visit: &mut dyn FnMut([Vec2; 2])) {
    let own = stage.data::<ShadowShape>(node).map(|shape| &shape.0);
    if let (Some(grid), Ok(node)) = (own.or_else(|| stage.data(node)), stage.node(node)) {
        // A collider is measured from its node's origin.
        let origin = node.origin();
        grid.each_solid_line(area.translated(-origin), &mut |ends| {
            visit(ends.map(|end| end + origin));
        });
    }
}
