use glam::{Affine2, Vec2, vec2};

/// An upright rectangle. It holds its `min` edges and not its `max` edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Holds no point, and leaves any rectangle as it is in a [`union`](Self::union).
    pub const NOTHING: Self = Self {
        min: Vec2::INFINITY,
        max: Vec2::NEG_INFINITY,
    };

    /// From the top left corner, a width and a height.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            min: vec2(x, y),
            max: vec2(x + width, y + height),
        }
    }

    /// From the top left corner and a size.
    pub fn from_pos_size(pos: Vec2, size: Vec2) -> Self {
        Self {
            min: pos,
            max: pos + size,
        }
    }

    /// From zero to `size`.
    pub const fn from_size(size: Vec2) -> Self {
        Self {
            min: Vec2::ZERO,
            max: size,
        }
    }

    /// From the middle and a size.
    pub fn from_center_size(center: Vec2, size: Vec2) -> Self {
        Self::from_pos_size(center - size / 2.0, size)
    }

    /// The smallest rectangle around `points`.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::NOTHING, |rect, point| {
            rect.union(Self {
                min: point,
                max: point,
            })
        })
    }

    /// The width and the height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [
            self.min,
            vec2(self.max.x, self.min.y),
            self.max,
            vec2(self.min.x, self.max.y),
        ]
    }

    /// Whether it holds no point. One with a NaN holds none.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether it holds `point`.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.is_empty() && !other.is_empty() && !self.intersection(other).is_empty()
    }

    /// What the two share, which may be empty.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    /// The smallest rectangle around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Larger by `margin` on every side.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    /// The smallest upright rectangle around this one after `transform`. An empty one stays empty.
    #[must_use]
    pub fn transformed(self, transform: Affine2) -> Self {
        if self.is_empty() {
            return Self::NOTHING;
        }
        Self::around(
            self.corners()
                .map(|corner| transform.transform_point2(corner)),
        )
    }

    /// The transform that takes the unit square onto this rectangle.
    #[inline]
    pub fn unit_transform(self) -> Affine2 {
        let size = self.size();
        Affine2::from_cols(vec2(size.x, 0.0), vec2(0.0, size.y), self.min)
    }
}
