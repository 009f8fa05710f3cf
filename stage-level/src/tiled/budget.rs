//! What one file may make. A few bytes of it can ask for a great deal, so each ask is counted.

use stage_assets::{Cause, Limits};

use super::element::Element;
use crate::data::grid::CHUNK;
use crate::{Object, ObjectShape, Properties, Tileset, Value};

const CHUNK_CELLS: u64 = (CHUNK * CHUNK) as u64;
/// A tile of a tileset takes the memory of this many cells.
const TILE_CELLS: u64 = 32;
/// What a set of properties weighs besides its members. Even a set of one takes nearly a kilobyte
/// of memory, and a class within a class is a set of its own.
const PROPERTIES_BYTES: usize = 128;

pub(super) struct Budget {
    cells: Account,
    /// Cells in memory, with what else is counted as cells.
    storage: Account,
    copied_bytes: Account,
}

struct Account {
    spent: u64,
    most: u64,
    unit: &'static str,
    limit: (&'static str, u64),
}

impl Account {
    fn spend(&mut self, element: Element<'_>, amount: u64) -> Result<(), Cause> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent <= self.most {
            return Ok(());
        }
        Err(Cause::TooLarge {
            found: format!("{} {}, on line {}", self.spent, self.unit, element.line()),
            limit: self.limit.0,
            allowed: self.limit.1,
        })
    }
}

impl Budget {
    pub(super) fn new(limits: &Limits) -> Self {
        let account = |most, unit, limit| Account {
            spent: 0,
            most,
            unit,
            limit,
        };
        let (cells, text) = (("cells", limits.cells), ("text_bytes", limits.text_bytes));
        // Chunks at a map's edge are partly empty, and a small map still needs some.
        let storage = limits
            .cells
            .saturating_mul(2)
            .saturating_add(64 * CHUNK_CELLS);
        Self {
            cells: account(limits.cells, "cells", cells),
            storage: account(
                storage,
                "cells' worth of layers, tilesets and scattered tiles",
                cells,
            ),
            copied_bytes: account(
                limits.text_bytes,
                "bytes inherited from templates, tiles and classes",
                text,
            ),
        }
    }

    pub(super) fn cells(&mut self, element: Element<'_>, count: u64) -> Result<(), Cause> {
        self.cells.spend(element, count)
    }

    /// A chunk of a grid, or a layer, which costs about as much.
    pub(super) fn chunk(&mut self, element: Element<'_>) -> Result<(), Cause> {
        self.storage.spend(element, CHUNK_CELLS)
    }

    pub(super) fn tiles(&mut self, element: Element<'_>, count: u64) -> Result<(), Cause> {
        self.storage
            .spend(element, count.saturating_mul(TILE_CELLS))
    }

    pub(super) fn copy(&mut self, element: Element<'_>, thing: &impl Weigh) -> Result<(), Cause> {
        self.copied_bytes.spend(element, thing.weight() as u64)
    }
}

pub(super) trait Weigh {
    /// Roughly the bytes that it would take to write out.
    fn weight(&self) -> usize;
}

impl Weigh for String {
    fn weight(&self) -> usize {
        self.len()
    }
}

impl Weigh for Value {
    fn weight(&self) -> usize {
        32 + match self {
            Self::String(text) | Self::File(text) => text.len(),
            Self::Class(name, members) => name.len() + members.weight(),
            Self::List(values) => values.iter().map(Weigh::weight).sum(),
            _ => 0,
        }
    }
}

impl Weigh for Properties {
    fn weight(&self) -> usize {
        let members = self.iter().map(|(name, value)| name.len() + value.weight());
        match members.sum() {
            0 => 0,
            bytes => PROPERTIES_BYTES + bytes,
        }
    }
}

impl Weigh for Object {
    fn weight(&self) -> usize {
        let shape = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.len() * 8,
            ObjectShape::Text(text) => {
                text.len() + (self.text_format.as_ref()).map_or(0, |format| format.family.len())
            }
            _ => 0,
        };
        16 + self.name.len() + self.class.len() + shape + self.properties.weight()
    }
}

impl Weigh for Tileset {
    fn weight(&self) -> usize {
        let tiles = self.tiles.iter().map(|tile| {
            let shapes: usize = tile.shapes.iter().map(Weigh::weight).sum();
            tile.class.len() + tile.properties.weight() + tile.animation.len() * 8 + shapes
        });
        self.name.len() + self.class.len() + self.properties.weight() + tiles.sum::<usize>()
    }
}
