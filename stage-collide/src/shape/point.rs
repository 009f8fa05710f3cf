use std::ops::{Add, Mul, Neg, Sub};

use stage_core::glam::{Vec2, vec2};

/// A vector of doubles, in which differences of the game's floats are exact. glam's `DVec2` would
/// bring all its other types of doubles into every game's build.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Point {
    /// The normal where nothing favours another, as between two circles on one spot.
    pub(super) const UP: Self = Self { x: 0.0, y: -1.0 };

    #[inline]
    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` is clockwise from this on the screen.
    #[inline]
    pub(super) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Divides, so that a vector along an axis comes out exact.
    #[inline]
    pub(super) fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0 && length.is_finite()).then(|| Self {
            x: self.x / length,
            y: self.y / length,
        })
    }

    /// Points out of a clockwise outline that has this as an edge.
    #[inline]
    pub(super) fn outward(self) -> Self {
        Self {
            x: self.y,
            y: -self.x,
        }
    }

    /// Adding zero turns -0 into 0, so that results print as they compare.
    #[inline]
    pub(super) fn to_vec2(self) -> Vec2 {
        vec2(self.x as f32 + 0.0, self.y as f32 + 0.0)
    }
}

impl From<Vec2> for Point {
    #[inline]
    fn from(vector: Vec2) -> Self {
        Self {
            x: vector.x.into(),
            y: vector.y.into(),
        }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self {
            x: self.x * factor,
            y: self.y * factor,
        }
    }
}
