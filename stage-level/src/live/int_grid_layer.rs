use stage_core::glam::{IVec2, Vec2};
use stage_core::{NodeId, Rect, Stage, StageError, StateHasher};

use super::Extent;
#[cfg(feature = "collide")]
use crate::colliders::{before_edit, values::ValueRecipe};
use crate::{GridGeometry, IntGrid, LevelError, Terrain, ValueInfo, ValueRules};

/// What the node of a layer with an [`IntGrid`] holds.
#[derive(Clone)]
pub(crate) struct Values {
    pub(crate) grid: IntGrid,
    /// Where its cells start, in the space of its node.
    #[cfg_attr(
        not(feature = "collide"),
        expect(dead_code, reason = "only colliders read it")
    )]
    pub(crate) origin: Vec2,
    /// The sum of a hash of each value with its cell, which a change updates without a pass over all.
    pub(super) checksum: u64,
}

impl Values {
    pub(crate) fn new(grid: &IntGrid, origin: Vec2) -> Self {
        let hashes = grid.iter().map(|(cell, value)| hash_of(cell, value));
        Self {
            checksum: hashes.fold(0, u64::wrapping_add),
            grid: grid.clone(),
            origin,
        }
    }
}

fn hash_of(cell: IVec2, value: u16) -> u64 {
    match value {
        0 => 0,
        _ => StateHasher::new().add(&(cell, value)).finish(),
    }
}

/// A handle to the [`IntGrid`] of a built layer. The values are in the tree, so it serves a clone
/// of that too.
///
/// Its points are in the level's space, which is the world unless you move the level's root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IntGridLayer {
    pub(crate) node: NodeId,
    pub(crate) geometry: GridGeometry,
    pub(crate) extent: Extent,
}

impl IntGridLayer {
    /// The layer's node.
    pub fn node(self) -> NodeId {
        self.node
    }

    /// The size of a cell.
    pub fn cell_size(self) -> Vec2 {
        self.geometry.cell_size()
    }

    /// Where its cells lie, and which are next to each other.
    pub fn geometry(self) -> GridGeometry {
        self.geometry
    }

    /// The cell that holds a point.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        self.geometry.cell_at(point)
    }

    /// The area of a cell, or the rectangle around one of another shape.
    pub fn cell_rect(self, cell: IVec2) -> Rect {
        self.geometry.cell_rect(cell)
    }

    /// The value in a cell. Zero if it is empty, or the layer is gone.
    pub fn get(self, stage: &Stage, cell: IVec2) -> u16 {
        self.grid(stage).map_or(0, |grid| grid.get(cell))
    }

    /// The name, group and colour of the value in a cell.
    pub fn info(self, stage: &Stage, cell: IVec2) -> Option<&ValueInfo> {
        let grid = self.grid(stage).ok()?;
        grid.info(grid.get(cell))
    }

    /// Puts a value in any cell, and returns what was there. The layer's tiles stay as they are.
    pub fn set(self, stage: &mut Stage, cell: IVec2, value: u16) -> Result<u16, LevelError> {
        #[cfg(feature = "collide")]
        before_edit::<ValueRecipe>(stage, self.node, cell, &value)?;
        let values = stage.data_mut::<Values>(self.node).ok_or(self.gone())?;
        let old = values.grid.set(cell, value);
        let change = hash_of(cell, value).wrapping_sub(hash_of(cell, old));
        values.checksum = values.checksum.wrapping_add(change);
        Ok(old)
    }

    /// All its values as they are now.
    pub fn grid(self, stage: &Stage) -> Result<&IntGrid, LevelError> {
        Ok(&self.values(stage)?.grid)
    }

    /// Its values as they are now, to collide with. It does not matter whether the layer is shown.
    ///
    /// Fails unless the level is orthogonal.
    pub fn terrain<'a>(
        self,
        stage: &'a Stage,
        rules: &'a ValueRules,
    ) -> Result<Terrain<'a>, LevelError> {
        let terrain = self.grid(stage)?.terrain(self.cell_size(), rules);
        terrain.on(self.geometry)
    }

    pub(crate) fn values(self, stage: &Stage) -> Result<&Values, LevelError> {
        stage.data(self.node).ok_or(self.gone())
    }

    fn gone(self) -> LevelError {
        StageError::StaleNode(self.node).into()
    }
}
