use super::strips::Strips;
use super::{Body, ColliderId, CollisionWorld};
use crate::{Contact, PlacedShape};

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
        // Colliders lie all over memory. Fetching a batch before any is tested lets those waits overlap.
        let mut batch = [None; 32];
        for slots in candidates.chunks(batch.len()) {
            for (meeting, &slots) in batch.iter_mut().zip(slots) {
                let bodies = self
                    .body_in((slots >> 32) as u32)
                    .zip(self.body_in(slots as u32));
                *meeting = bodies.and_then(|(lower, higher)| Meeting::of(lower, higher));
            }
            found.extend(
                batch[..slots.len()]
                    .iter()
                    .flatten()
                    .filter_map(Meeting::contact),
            );
        }
        self.pairs = pairs;
        &self.pairs.found
    }
}

pub(crate) fn pair(lower: (ColliderId, &Body), higher: (ColliderId, &Body)) -> Option<ContactPair> {
    Meeting::of(lower, higher)?.contact()
}

/// Two colliders that make a pair if they overlap.
#[derive(Clone, Copy)]
struct Meeting<'a> {
    ids: [ColliderId; 2],
    shapes: [PlacedShape<'a>; 2],
}

impl<'a> Meeting<'a> {
    #[inline]
    fn of(lower: (ColliderId, &'a Body), higher: (ColliderId, &'a Body)) -> Option<Self> {
        let is_grid = |body: &Body| body.collider.shape.as_grid().is_some();
        let ((first, a), (second, b)) = if is_grid(lower.1) {
            (higher, lower)
        } else {
            (lower, higher)
        };
        let sees =
            |a: &Body, b: &Body| !a.collider.sensor && a.collider.mask & b.collider.layers != 0;
        let meet = sees(a, b) && sees(b, a) && !is_grid(a) && !a.collider.shares_node(&b.collider);
        meet.then(|| Self {
            ids: [first, second],
            shapes: [a.placed(), b.placed()],
        })
    }

    #[inline]
    fn contact(&self) -> Option<ContactPair> {
        Some(ContactPair {
            first: self.ids[0],
            second: self.ids[1],
            contact: self.shapes[0].overlap(self.shapes[1])?,
        })
    }
}
