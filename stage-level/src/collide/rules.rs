use std::sync::Arc;

use stage_core::glam::IVec2;

use crate::{Level, Tile, TileGrid, TileInfo};

/// How a tile meets what moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solidity {
    /// It stops nothing.
    #[default]
    Open,
    /// Its whole cell stops everything.
    Solid,
    /// The top edge of its cell stops what comes down on it.
    OneWay,
}

/// Which tiles are solid. Make it once for a level, and keep it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileRules {
    /// By tileset, then id.
    table: Arc<[Vec<Solidity>]>,
    otherwise: Solidity,
}

impl TileRules {
    /// Every tile is solid.
    pub fn all_solid() -> Self {
        Self {
            table: Arc::default(),
            otherwise: Solidity::Solid,
        }
    }

    /// Tiles are solid or one-way where the bool property of that name is true. One-way comes first.
    pub fn by_property(level: &Level, solid: &str, one_way: &str) -> Self {
        Self::by_name(level, solid, one_way, |info, name| {
            info.properties.bool(name) == Some(true)
        })
    }

    /// Tiles are solid or one-way where their class is the one named.
    pub fn by_class(level: &Level, solid: &str, one_way: &str) -> Self {
        Self::by_name(level, solid, one_way, |info, name| info.class == name)
    }

    /// Tiles are solid where the bool property of that name is true, and none is one-way.
    pub fn solid_by_property(level: &Level, name: &str) -> Self {
        Self::by_property(level, name, "")
    }

    /// Tiles of this class are solid, and none is one-way.
    pub fn solid_by_class(level: &Level, class: &str) -> Self {
        Self::by_class(level, class, "")
    }

    /// Asks `rule` once about each tile of each tileset.
    pub fn from_fn(level: &Level, mut rule: impl FnMut(Tile, &TileInfo) -> Solidity) -> Self {
        let table = level.tilesets.iter().enumerate().map(|(index, set)| {
            let tiles = (0..).zip(&set.tiles);
            tiles
                .map(|(id, info)| rule(Tile::of(index, id), info))
                .collect()
        });
        Self::from_table(table.collect())
    }

    pub(super) fn from_table(table: Vec<Vec<Solidity>>) -> Self {
        Self {
            table: table.into(),
            otherwise: Solidity::Open,
        }
    }

    /// The rule for one tile, however it is flipped.
    pub fn solidity(&self, tile: Tile) -> Solidity {
        let rule = self
            .table
            .get(tile.tileset())
            .and_then(|set| set.get(tile.id() as usize));
        rule.copied().unwrap_or(self.otherwise)
    }

    /// The rule for a cell whose top tile is `top`. The firmest tile of a stack counts, so that moss
    /// does not open the wall that it grows on.
    #[inline]
    pub(super) fn cell_solidity(&self, grid: &TileGrid, cell: IVec2, top: Tile) -> Solidity {
        let mut firmest = self.solidity(top);
        if grid.has_stacks() {
            for pushed in grid.pushed_at(cell) {
                match self.solidity(pushed.tile) {
                    Solidity::Solid => return Solidity::Solid,
                    Solidity::OneWay => firmest = Solidity::OneWay,
                    Solidity::Open => {}
                }
            }
        }
        firmest
    }

    fn by_name(
        level: &Level,
        solid: &str,
        one_way: &str,
        has: fn(&TileInfo, &str) -> bool,
    ) -> Self {
        let choices = [(one_way, Solidity::OneWay), (solid, Solidity::Solid)];
        Self::from_fn(level, |_, info| {
            let found = choices
                .iter()
                .find(|(name, _)| !name.is_empty() && has(info, name));
            found.map_or(Solidity::Open, |&(_, solidity)| solidity)
        })
    }
}
