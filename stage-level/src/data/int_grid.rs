use std::fmt;
use std::sync::Arc;

use stage_core::Color;
use stage_core::glam::{IVec2, Vec2};

use crate::{NonExhaustive, Terrain, Tile, TileGrid, ValueRules};

/// Describes what one value of an [`IntGrid`] stands for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValueInfo {
    /// The number in the cells.
    pub value: u16,
    /// Its name, such as "wall". It may have none.
    pub name: String,
    /// The name of the group of values that it is in, if any.
    pub group: String,
    /// The colour that its author paints it with. It is not drawn.
    pub color: Color,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// A number for each cell, which says what is there: a wall, a ladder, water. Zero is an empty cell.
///
/// It is not drawn. Like a [`TileGrid`] it has no edge, and clones share their memory.
///
/// ```
/// use stage_core::Rect;
/// use stage_core::glam::{ivec2, vec2};
/// use stage_level::{IntGrid, ValueInfo, ValueRules};
///
/// let mut grid = IntGrid::new([ValueInfo { value: 1, name: "wall".into(), ..Default::default() }]);
/// grid.set(ivec2(0, 3), 1);
/// assert_eq!(grid.info(grid.get(ivec2(0, 3))).unwrap().name, "wall");
///
/// let rules = ValueRules::by_name(&grid, &["wall"], &[])?;
/// let fall = grid.terrain(vec2(8.0, 8.0), &rules).slide(Rect::new(0.0, 0.0, 4.0, 4.0), vec2(0.0, 99.0));
/// assert_eq!(fall.rect.max.y, 24.0);
/// # Ok::<(), stage_level::LevelError>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct IntGrid {
    /// Each value as the id of a tile, so that what collides with tiles collides with values.
    pub(crate) cells: TileGrid,
    /// Sorted by value.
    infos: Arc<[ValueInfo]>,
}

impl IntGrid {
    /// An empty grid that knows what these values stand for. Its cells can hold others too.
    pub fn new(infos: impl IntoIterator<Item = ValueInfo>) -> Self {
        let mut infos: Vec<_> = infos.into_iter().collect();
        infos.sort_by_key(|info| info.value);
        Self {
            cells: TileGrid::new(),
            infos: infos.into(),
        }
    }

    /// The value in a cell.
    pub fn get(&self, cell: IVec2) -> u16 {
        self.cells.get(cell).map_or(0, value_of)
    }

    /// Puts a value in a cell, and returns what was there.
    pub fn set(&mut self, cell: IVec2, value: u16) -> u16 {
        let tile = (value != 0).then(|| Tile::new(value.into()));
        self.cells.set(cell, tile).map_or(0, value_of)
    }

    /// Every cell that is not empty with its value, in an order that depends only on the cells.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, u16)> {
        self.iter_in(IVec2::MIN, IVec2::MAX)
    }

    /// As [`iter`](Self::iter), for the cells from `min` to `max`, both included.
    pub fn iter_in(&self, min: IVec2, max: IVec2) -> impl Iterator<Item = (IVec2, u16)> {
        let cells = self.cells.iter_in(min, max);
        cells.map(|(cell, tile)| (cell, value_of(tile)))
    }

    /// What its values stand for, from the lowest up.
    pub fn infos(&self) -> &[ValueInfo] {
        &self.infos
    }

    /// What a value stands for.
    pub fn info(&self, value: u16) -> Option<&ValueInfo> {
        let index = self.infos.binary_search_by_key(&value, |info| info.value);
        self.infos.get(index.ok()?)
    }

    /// The value that has this name.
    pub fn value(&self, name: &str) -> Option<u16> {
        let info = self.infos.iter().find(|info| info.name == name);
        info.filter(|_| !name.is_empty()).map(|info| info.value)
    }

    /// Its values as walls and platforms, with cell (0, 0) at zero.
    pub fn terrain<'a>(&'a self, cell_size: Vec2, rules: &'a ValueRules) -> Terrain<'a> {
        Terrain::new(&self.cells, cell_size, &rules.0)
    }
}

fn value_of(tile: Tile) -> u16 {
    tile.id() as u16
}

impl fmt::Debug for IntGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.iter().count();
        write!(f, "IntGrid({cells} cells of {:?})", self.infos)
    }
}
