//! Rules most nodes out of a pick, sixteen at a time, while the tree stands still.

use glam::Vec2;

use crate::Rect;
use crate::tree::derived::Derived;
use crate::tree::nodes::Nodes;

pub(super) const BLOCK: usize = 16;

/// Making the boxes costs several plain picks, so a tree that changes between picks never does.
const PICKS_BEFORE_BUILDING: u32 = 3;

/// The boxes around one block of the draw order, laid out so that the test vectorises.
#[derive(Debug)]
struct Block {
    /// `None` if its nodes differ in layer.
    layer: Option<i32>,
    edges: [[f32; BLOCK]; 4],
}

#[derive(Debug, Default)]
pub(crate) struct Sieve {
    blocks: Vec<Block>,
    seen: [u64; 3],
    picks: u32,
}

impl Sieve {
    /// Counts a pick, and makes the boxes once the tree has been still for enough of them.
    pub(super) fn note_pick(
        &mut self,
        nodes: &Nodes,
        derived: &Derived,
        order: &[u32],
        order_revision: u64,
    ) {
        let now = [order_revision, nodes.revisions.world, nodes.revisions.areas];
        if std::mem::replace(&mut self.seen, now) != now || nodes.uncomposed {
            self.picks = 0;
            self.blocks.clear();
            // So that it is not a later, steady frame that allocates.
            self.blocks.reserve(order.len().div_ceil(BLOCK));
        }
        self.picks = self.picks.saturating_add(1);
        if self.picks == PICKS_BEFORE_BUILDING {
            self.blocks.extend(
                order
                    .chunks(BLOCK)
                    .map(|rows| Block::around(rows, nodes, derived)),
            );
        }
    }

    /// False only if no node of a block catches the point that `aim` gives for its layer.
    #[inline]
    pub(super) fn passes(&self, block: usize, aim: &mut impl FnMut(i32) -> Option<Vec2>) -> bool {
        let Some(Block {
            layer: Some(layer),
            edges: [left, top, right, bottom],
        }) = self.blocks.get(block)
        else {
            return true;
        };
        aim(*layer).is_some_and(|Vec2 { x, y }| {
            (0..BLOCK).fold(false, |any, i| {
                any | ((left[i] <= x) & (top[i] <= y) & (x <= right[i]) & (y <= bottom[i]))
            })
        })
    }
}

impl Block {
    fn around(rows: &[u32], nodes: &Nodes, derived: &Derived) -> Self {
        let mut edges = [[f32::NAN; BLOCK]; 4];
        for (lane, row) in rows.iter().map(|&row| row as usize).enumerate() {
            let world = derived.world[row];
            let bounds = nodes.looks[row].bounds().transformed(world);
            // Wider than any rounding in the exact test.
            let reach = bounds
                .min
                .abs()
                .max(bounds.max.abs())
                .max(world.translation.abs());
            let Rect { min, max } = bounds.grown(reach.max_element() * 1e-4);
            [
                edges[0][lane],
                edges[1][lane],
                edges[2][lane],
                edges[3][lane],
            ] = [min.x, min.y, max.x, max.y];
        }
        let layer = |row: Option<&u32>| row.map(|&row| derived.inherited[row as usize].layer);
        Self {
            layer: layer(rows.first()).filter(|_| layer(rows.first()) == layer(rows.last())),
            edges,
        }
    }
}
