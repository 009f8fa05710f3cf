use std::hint::black_box;

use super::strips::Strips;
use super::{Body, ColliderId, CollisionWorld};
use crate::Contact;

/// Two colliders that overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPair {
    /// The one with the lower handle, unless that is a grid.
    pub first: ColliderId,
    /// The other one.
    pub second: ColliderId,
    /// It pushes `first` out of `second`.
    pub contact: Contact,
}

/// Working memory, which a clone does without.
#[derive(Debug, Default)]
pub(super) struct Pairs {
    /// Two slots in each, the lower in the high half.
    candidates: Vec<u64>,
    found: Vec<ContactPair>,
    strips: Strips,
}

impl Clone for Pairs {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl CollisionWorld {
    /// Finds every two colliders that overlap now, sorted by the lower handle and then the higher.
    ///
    /// Each must be on a layer of the other's mask. Sensors are left out, and so are two grids, and two
    /// colliders of one node.
    pub fn pairs(&mut self) -> &[ContactPair] {
        let mut pairs = std::mem::take(&mut self.pairs);
        let Pairs {
            candidates,
            found,
            strips,
        } = &mut pairs;
        candidates.clear();
        self.broad_phase.each_pair(strips, |a, b| {
            candidates.push(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
        });
        candidates.sort_unstable();
        found.clear();
        for batch in candidates.chunks(64) {
            batch.iter().for_each(|&slots| self.prefetch(slots as u32));
            found.extend(batch.iter().filter_map(|&slots| {
                pair(
                    self.body_in((slots >> 32) as u32)?,
                    self.body_in(slots as u32)?,
                )
            }));
        }
        self.pairs = pairs;
        &self.pairs.found
    }

    /// Reads a collider into the processor's cache. The second colliders of pairs lie all over memory,
    /// and only in a loop as short as this do the waits for many of them overlap.
    #[inline]
    fn prefetch(&self, slot: u32) {
        if let Some((id, body)) = self.body_in(slot) {
            let collider = &body.collider;
            black_box(
                id.generation
                    ^ collider.layers
                    ^ collider.pos().x.to_bits()
                    ^ body.bounds.min.x.to_bits(),
            );
        }
    }
}

#[inline]
pub(crate) fn pair(lower: (ColliderId, &Body), higher: (ColliderId, &Body)) -> Option<ContactPair> {
    let is_grid = |body: &Body| body.collider.shape.as_grid().is_some();
    let ((first, a), (second, b)) = if is_grid(lower.1) {
        (higher, lower)
    } else {
        (lower, higher)
    };
    let sees = |a: &Body, b: &Body| !a.collider.sensor && a.collider.mask & b.collider.layers != 0;
    if !sees(a, b) || !sees(b, a) || is_grid(a) || a.collider.shares_node(&b.collider) {
        return None;
    }
    let contact = a.placed().overlap(b.placed())?;
    Some(ContactPair {
        first,
        second,
        contact,
    })
}
