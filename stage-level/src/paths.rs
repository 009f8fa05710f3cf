//! Makes the grids that `stage-collide` finds paths on from the layers of a level.

use stage_collide::{Lattice, PathGrid, Shifted};
use stage_core::Stage;
use stage_core::glam::{IVec2, UVec2};

use crate::data::span::Span;
use crate::live::Extent;
use crate::{
    GridGeometry, IntGridLayer, LevelError, Orientation, Solidity, Stagger, TileInfo, TileLayer,
    TileRules, ValueRules,
};

impl From<GridGeometry> for Lattice {
    fn from(geometry: GridGeometry) -> Self {
        let shifted = |stagger| match stagger {
            Stagger::OddRows => Shifted::OddRows,
            Stagger::EvenRows => Shifted::EvenRows,
            Stagger::OddColumns => Shifted::OddColumns,
            Stagger::EvenColumns => Shifted::EvenColumns,
        };
        let size = geometry.cell_size();
        let lattice = match geometry.orientation() {
            Orientation::Orthogonal => Self::orthogonal(size),
            Orientation::Isometric => Self::isometric(size),
            Orientation::Staggered(stagger) => Self::staggered(size, shifted(stagger)),
            Orientation::Hexagonal { stagger, side } => {
                Self::hexagonal(size, shifted(stagger), side)
            }
            Orientation::Oblique { skew } => Self::oblique(size, skew),
        };
        lattice.at(geometry.origin())
    }
}

impl TileLayer {
    /// A grid to find paths on, with a wall in each cell that holds a [solid](Solidity::Solid) tile.
    ///
    /// It covers the level's [`size`](crate::Level::size), or else the cells that any of the level's
    /// layers use. It is a copy, so tell it of later changes with [`PathGrid::set_cost`].
    ///
    /// ```
    /// use stage_collide::PathQuery;
    /// use stage_core::glam::{ivec2, uvec2, vec2};
    /// use stage_core::{Color, Filter, Image, Resources, Stage};
    /// use stage_level::*;
    ///
    /// let rock = Resources::new().texture_add(Image::filled(uvec2(16, 16), Color::RED)?, Filter::Nearest);
    /// let level = Level { size: Some(uvec2(3, 2)), ..Level::new(vec2(16.0, 16.0)) }
    ///     .with_tileset(Tileset::new([rock]))
    ///     .with_layer(Layer::tiles("rocks", TileGrid::from_rows([".#."], &[('#', 0)])));
    /// let mut stage = Stage::new();
    /// let rocks = level.build(&mut stage, &BuildOptions::default())?.tiles("rocks")?;
    ///
    /// let grid = rocks.path_grid(&stage, &TileRules::all_solid())?;
    /// assert_eq!(grid.find(PathQuery::cells(ivec2(0, 0), ivec2(2, 0)))?.length(), 64.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path_grid(self, stage: &Stage, rules: &TileRules) -> Result<PathGrid, LevelError> {
        let tiles = self.grid(stage)?;
        self.path_grid_with(stage, |cell, _| {
            wall_if(
                tiles
                    .stack(cell)
                    .any(|it| rules.solidity(it.tile) == Solidity::Solid),
            )
        })
    }

    /// As [`path_grid`](Self::path_grid), with the cost that `cost` gives for each cell and the
    /// [`info`](Self::info) of its tile, if it has one. It can read other layers too.
    pub fn path_grid_with(
        self,
        stage: &Stage,
        mut cost: impl FnMut(IVec2, Option<&TileInfo>) -> f32,
    ) -> Result<PathGrid, LevelError> {
        self.grid(stage)?;
        self.extent.path_grid(stage, self.geometry, |cell| {
            cost(cell, self.info(stage, cell))
        })
    }
}

impl IntGridLayer {
    /// A grid to find paths on, with a wall in each cell whose value is [solid](Solidity::Solid). See
    /// [`TileLayer::path_grid`].
    pub fn path_grid(self, stage: &Stage, rules: &ValueRules) -> Result<PathGrid, LevelError> {
        self.path_grid_with(stage, |_, value| {
            wall_if(rules.solidity(value) == Solidity::Solid)
        })
    }

    /// As [`path_grid`](Self::path_grid), with the cost that `cost` gives for each cell and its value.
    pub fn path_grid_with(
        self,
        stage: &Stage,
        mut cost: impl FnMut(IVec2, u16) -> f32,
    ) -> Result<PathGrid, LevelError> {
        let values = self.grid(stage)?;
        self.extent
            .path_grid(stage, self.geometry, |cell| cost(cell, values.get(cell)))
    }
}

fn wall_if(is_solid: bool) -> f32 {
    if is_solid { PathGrid::WALL } else { 1.0 }
}

impl Extent {
    fn path_grid(
        self,
        stage: &Stage,
        geometry: GridGeometry,
        cost: impl FnMut(IVec2) -> f32,
    ) -> Result<PathGrid, LevelError> {
        let (first, size) = match self.size {
            Some(size) => (IVec2::ZERO, size),
            None => self.cells_in_use(stage, geometry)?,
        };
        let grid = PathGrid::from_fn(geometry.into(), first, size, cost);
        grid.map_err(|error| LevelError::Invalid(error.to_string()))
    }

    /// The first cell and the size of the block round them.
    fn cells_in_use(
        self,
        stage: &Stage,
        geometry: GridGeometry,
    ) -> Result<(IVec2, UVec2), LevelError> {
        let mut used = Span {
            min: IVec2::MAX,
            max: IVec2::MIN,
        };
        for node in stage.descendants(self.root)? {
            let tiles = TileLayer {
                node,
                geometry,
                extent: self,
            }
            .grid(stage);
            let values = IntGridLayer {
                node,
                geometry,
                extent: self,
            }
            .grid(stage);
            for grid in tiles.into_iter().chain(values.map(|values| &values.cells)) {
                for (cell, _) in grid.iter() {
                    (used.min, used.max) = (used.min.min(cell), used.max.max(cell));
                }
            }
        }
        if used.is_empty() {
            return Ok(Default::default());
        }
        let size = used.max.wrapping_sub(used.min).as_uvec2();
        Ok((used.min, size.saturating_add(UVec2::ONE)))
    }
}
