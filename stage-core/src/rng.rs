use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, vec2};

use crate::{Rect, math};

/// Seeded random numbers, the same on every platform and in every release. Not for secrets.
///
/// The generator is SplitMix64.
///
/// ```
/// use stage_core::Rng;
///
/// let (mut a, mut b) = (Rng::new(7), Rng::new(7));
/// assert_eq!(a.range(0.0..10.0), b.range(0.0..10.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rng {
    pub(crate) state: u64,
}

impl Rng {
    /// Starts the sequence that belongs to `seed`.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `[0, 1)`.
    pub fn unit(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number between the ends of `range`, whichever is the larger.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        let value = range.start + (range.end - range.start) * self.unit();
        // Rounding can land on the excluded end.
        if value == range.end {
            range.start
        } else {
            value
        }
    }

    /// A whole number in `0..count`, or 0 if `count` is 0.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next_u64()) * count as u128) >> 64) as usize
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// One of `items`, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec2 {
        math::direction(self.unit() * TAU)
    }

    /// A point in `rect`.
    pub fn point_in(&mut self, rect: Rect) -> Vec2 {
        vec2(
            self.range(rect.min.x..rect.max.x),
            self.range(rect.min.y..rect.max.y),
        )
    }

    /// A generator of its own, so that drawing from one does not disturb the other.
    pub fn fork(&mut self) -> Self {
        Self::new(self.next_u64())
    }
}
