//! The order in which the pushed tiles of a layer are drawn, as a hash.
//!
//! The numbers that order them also count tiles that are gone, so they cannot be hashed. The hash
//! is instead a sum over each tile and the one before it, which a change mends in a few steps.

use std::sync::Arc;

use stage_core::StateHasher;

use crate::TileGrid;
use crate::data::stack::Pushed;

/// A ring of tiles, indexed by their [`order`](Pushed::order). The link at 0 closes it.
#[derive(Clone, Default)]
pub(super) struct Turns {
    links: Arc<Vec<Link>>,
    /// Zero if no tile has a turn.
    pub(super) checksum: u64,
}

#[derive(Clone, Copy, Default)]
struct Link {
    /// A hash of the tile's cell and its height in the stack, or zero for no tile.
    id: u64,
    before: usize,
    after: usize,
}

impl Turns {
    pub(super) fn new(grid: &TileGrid) -> Self {
        let Some(last) = grid.pushed().map(|tile| tile.order).max() else {
            return Self::default();
        };
        let mut links = vec![Link::default(); last as usize + 1];
        for (cell, _) in grid.iter() {
            for (height, tile) in (0..).zip(grid.pushed_at(cell)) {
                links[tile.order as usize].id = id_of(tile, height);
            }
        }
        links[0].id = 0;
        let (mut before, mut checksum) = (0, 0_u64);
        for turn in 1..links.len() {
            if links[turn].id != 0 {
                checksum = checksum.wrapping_add(pair(links[before].id, links[turn].id));
                (links[before].after, links[turn].before) = (turn, before);
                before = turn;
            }
        }
        let links = Arc::new(links);
        Self { links, checksum }
    }

    /// Takes a tile out. With `is_kept`, its turn goes to a tile that has its cell to itself.
    pub(super) fn release(&mut self, tile: &Pushed, is_kept: bool) {
        let turn = tile.order as usize;
        if turn == 0 || turn >= self.links.len() {
            return;
        }
        let links = Arc::make_mut(&mut self.links);
        let Link { id, before, after } = links[turn];
        let (first, last) = (links[before].id, links[after].id);
        let through = |id| pair(first, id).wrapping_add(pair(id, last));
        let new = if is_kept {
            links[turn].id = id_of(tile, 0);
            through(links[turn].id)
        } else {
            (links[before].after, links[after].before) = (after, before);
            pair(first, last)
        };
        self.checksum = self.checksum.wrapping_add(new.wrapping_sub(through(id)));
    }
}

fn id_of(tile: &Pushed, height: u32) -> u64 {
    StateHasher::new().add(&(tile.cell, height)).finish() | 1
}

fn pair(first: u64, second: u64) -> u64 {
    match second {
        0 => 0,
        _ => StateHasher::new().add(&(first, second)).finish(),
    }
}
