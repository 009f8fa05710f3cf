//! What one level or world may make. A few bytes of JSON can ask for a great deal, so each ask is
//! counted before it is granted.

use stage_assets::{Cause, Limits};

use crate::data::grid::CHUNK;
use crate::error::quoted;

/// What things weigh, in cells of four bytes.
pub(super) const CHUNK_CELLS: u64 = (CHUNK * CHUNK) as u64;
pub(super) const TILESET_TILE_CELLS: u64 = 32;
pub(super) const QUAD_CELLS: u64 = 32;
/// What one property weighs in bytes besides its text. A set of one takes nearly a kilobyte.
pub(super) const PROPERTY_BYTES: usize = 128;

pub(super) struct Budget {
    cells: u64,
    bytes: u64,
    limits: Limits,
}

impl Budget {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            cells: 0,
            bytes: 0,
            limits: limits.clone(),
        }
    }

    /// Counts memory. Chunks at a level's edge are partly empty, and a small level still needs some,
    /// so it may reach twice the limit.
    pub(super) fn cells(&mut self, count: u64) -> Result<(), Cause> {
        self.cells = self.cells.saturating_add(count);
        let allowed = self.limits.cells;
        if self.cells <= allowed.saturating_mul(2).saturating_add(64 * CHUNK_CELLS) {
            return Ok(());
        }
        Err(Cause::TooLarge {
            found: format!("{} cells' worth of tiles and pictures", self.cells),
            limit: "cells",
            allowed,
        })
    }

    /// Counts text that is written once in the file and copied to each of its uses.
    pub(super) fn copy(&mut self, bytes: usize) -> Result<(), Cause> {
        self.bytes = self.bytes.saturating_add(bytes as u64);
        if self.bytes <= self.limits.text_bytes {
            return Ok(());
        }
        Err(Cause::TooLarge {
            found: format!("{} bytes copied from definitions", self.bytes),
            limit: "text_bytes",
            allowed: self.limits.text_bytes,
        })
    }

    pub(super) fn copy_tags(&mut self, tags: &[String]) -> Result<Vec<String>, Cause> {
        self.copy(tags.iter().map(|tag| tag.len() + size_of::<String>()).sum())?;
        Ok(tags.into())
    }
}

/// Says where an error arose, as in `the layer "Walls"`. Calls from further out go in front.
pub(super) fn within(kind: &str, name: &str, cause: Cause) -> Cause {
    let place = format!("the {kind} {}", quoted(name));
    match cause {
        Cause::Invalid(message) => Cause::Invalid(format!("in {place}, {message}")),
        Cause::TooLarge {
            found,
            limit,
            allowed,
        } => Cause::TooLarge {
            found: format!("{found}, in {place}"),
            limit,
            allowed,
        },
        other => other,
    }
}
