//! The values of an IntGrid layer as a collider.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use stage_collide::{CellShape, Collider, ColliderGrid, CollisionShape};
use stage_core::Stage;

use super::cell_shape;
use super::followers::{Holder, Recipe, attach};
use super::tiles::TileRecipe;
use crate::{IntGridLayer, LevelError, Solidity, ValueRules};

/// Which shape each value of an [`IntGrid`](crate::IntGrid) collides with, for
/// [`IntGridLayer::collider`]. It serves every level of a project.
///
/// ```
/// use stage_collide::CollisionShape;
/// use stage_core::glam::vec2;
/// use stage_level::{Solidity, ValueRules, ValueShapes};
///
/// let ramp = CollisionShape::polygon([vec2(0.0, 16.0), vec2(16.0, 0.0), vec2(16.0, 16.0)])?;
/// let shapes = ValueShapes::cells(&ValueRules::solid_by_value(&[1])).with_shape(2, &ramp, Solidity::Solid);
/// # Ok::<(), stage_collide::CollideError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ValueShapes {
    rules: ValueRules,
    shapes: BTreeMap<u16, (CollisionShape, Solidity)>,
}

impl ValueShapes {
    /// Each value that `rules` make solid or one-way fills its cell.
    pub fn cells(rules: &ValueRules) -> Self {
        Self {
            rules: rules.clone(),
            shapes: BTreeMap::new(),
        }
    }

    /// The same, but one value has a shape of its own, whatever the rules say of it. The shape is
    /// measured from the top left corner of its cell. Zero is always open.
    #[must_use]
    pub fn with_shape(mut self, value: u16, shape: &CollisionShape, solidity: Solidity) -> Self {
        self.shapes.insert(value, (shape.clone(), solidity));
        self
    }
}

pub(crate) struct ValueRecipe {
    shapes: ValueShapes,
    whole: CollisionShape,
}

impl Recipe for ValueRecipe {
    type Content = u16;

    fn shape(&self, &value: &u16) -> Result<Option<CellShape>, LevelError> {
        let shape = match self.shapes.shapes.get(&value).filter(|_| value != 0) {
            Some((shape, solidity)) => cell_shape(shape, *solidity),
            None => cell_shape(&self.whole, self.shapes.rules.solidity(value)),
        };
        shape.map_err(|error| {
            LevelError::Invalid(format!("the IntGrid value {value} cannot collide: {error}"))
        })
    }
}

impl IntGridLayer {
    /// Describes a collider for the layer's values, as [`TileLayer::collider`](crate::TileLayer::collider)
    /// does for tiles. Each [`set`](Self::set) changes it.
    pub fn collider(self, stage: &mut Stage, shapes: &ValueShapes) -> Result<Collider, LevelError> {
        self.collider_on(Holder::Layer, stage, shapes)
    }

    /// As [`collider`](Self::collider), on a new child of the layer's node. One layer can so give
    /// walls, and sensors for its ladders and its water too. Remove that node to end it.
    pub fn child_collider(
        self,
        stage: &mut Stage,
        shapes: &ValueShapes,
    ) -> Result<Collider, LevelError> {
        self.collider_on(Holder::NewChild, stage, shapes)
    }

    fn collider_on(
        self,
        holder: Holder,
        stage: &mut Stage,
        shapes: &ValueShapes,
    ) -> Result<Collider, LevelError> {
        let values = self.values(stage)?;
        let mut grid = ColliderGrid::new(self.geometry.at(values.origin).into())?;
        let recipe = ValueRecipe {
            shapes: shapes.clone(),
            whole: grid.whole_cell()?,
        };
        let (mut known, mut cells) = (BTreeMap::new(), Vec::new());
        for (cell, value) in values.grid.iter() {
            let shape = match known.entry(value) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(recipe.shape(&value)?),
            };
            cells.extend(shape.clone().map(|shape| (cell, shape)));
        }
        grid.extend(cells)?;
        attach::<_, TileRecipe>(stage, (self.node, holder), grid, recipe)
    }
}
