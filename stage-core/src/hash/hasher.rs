use glam::{IVec2, UVec2, Vec2};

use crate::{Color, Rect, Rng};

/// Boils a game's state down to a number that is the same on every platform and in every release.
///
/// ```
/// use stage_core::{StateHasher, glam::vec2};
///
/// let hash = |lives: u8| StateHasher::new().add(&(lives, [vec2(1.0, 2.0)])).finish();
/// assert_ne!(hash(3), hash(2));
/// ```
#[derive(Clone, Debug, Default)]
pub struct StateHasher(u64);

impl StateHasher {
    /// Nothing added yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value.
    pub fn add(&mut self, value: &(impl StateHash + ?Sized)) -> &mut Self {
        value.add_to(self);
        self
    }

    /// The hash of all that was added.
    pub fn finish(&self) -> u64 {
        Rng::new(self.0).next_u64()
    }

    #[inline]
    fn mix(&mut self, word: u64) {
        self.0 = (self.0 ^ word)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29);
    }
}

/// What a [`StateHasher`] can take. Unlike `Hash`, it covers floats and does not depend on the
/// platform. Implement it by adding each field.
pub trait StateHash {
    /// Adds this value.
    fn add_to(&self, hasher: &mut StateHasher);
}

macro_rules! state_hash {
    ($($($type:ty),+ => |$value:ident, $hasher:ident| $add:expr;)+) => {$($(
        impl StateHash for $type {
            #[inline]
            fn add_to(&self, $hasher: &mut StateHasher) {
                let $value = self;
                $add;
            }
        }
    )+)+};
}

state_hash! {
    bool, char, u8, u16, u32, usize, i8, i16, i32, i64, isize => |value, hasher| hasher.mix(*value as u64);
    u64 => |value, hasher| hasher.mix(*value);
    // The bits of a NaN differ between processors.
    f64 => |value, hasher| hasher.mix(if value.is_nan() { 1 } else { (value + 0.0).to_bits() });
    f32 => |value, hasher| hasher.add(&f64::from(*value));
    Vec2, IVec2, UVec2 => |value, hasher| hasher.add(&(value.x, value.y));
    Rect => |rect, hasher| hasher.add(&(rect.min, rect.max));
    Color => |color, hasher| hasher.add(&(color.r, color.g, color.b, color.a));
    str, String => |text, hasher| hasher.add(text.as_bytes());
    Rng => |rng, hasher| hasher.mix(rng.clone().next_u64());
}

impl StateHash for () {
    fn add_to(&self, _: &mut StateHasher) {}
}

impl<T: StateHash> StateHash for [T] {
    fn add_to(&self, hasher: &mut StateHasher) {
        self.iter().fold(hasher.add(&self.len()), StateHasher::add);
    }
}

impl<T: StateHash, const N: usize> StateHash for [T; N] {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_slice());
    }
}

impl<T: StateHash> StateHash for Vec<T> {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_slice());
    }
}

impl<T: StateHash> StateHash for Option<T> {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_slice());
    }
}

impl<T: StateHash + ?Sized> StateHash for &T {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(*self);
    }
}

macro_rules! tuples {
    ($(($($name:ident $index:tt),+))+) => {$(
        impl<$($name: StateHash),+> StateHash for ($($name,)+) {
            #[inline]
            fn add_to(&self, hasher: &mut StateHasher) {
                $(hasher.add(&self.$index);)+
            }
        }
    )+};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
