use stage_core::glam::{IVec2, Vec2};
use stage_core::{StateHash, StateHasher};

/// How two shapes overlap, or how far apart they are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A point on the second shape's surface. Where two flat sides meet, it is the middle of what
    /// they share.
    pub point: Vec2,
    /// The direction from the second shape toward the first, of length one.
    pub normal: Vec2,
    /// Moving the first shape by `normal * depth` makes the two just touch. It is negative for a gap.
    pub depth: f32,
    /// The cell that was met, if the second shape is a grid.
    pub cell: Option<IVec2>,
}

impl Contact {
    /// For other crates that report contacts.
    #[doc(hidden)]
    pub fn new(point: Vec2, normal: Vec2, depth: f32) -> Self {
        Self {
            point,
            normal,
            depth,
            cell: None,
        }
    }
}

/// Where a ray or a moving shape first meets an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far it went.
    pub distance: f32,
    /// The same as a share of the whole way, from 0 to 1. It is 0 for a ray with no end.
    pub fraction: f32,
    /// The point that was met, on the obstacle's surface.
    pub point: Vec2,
    /// The direction in which the obstacle faces there, of length one.
    pub normal: Vec2,
    /// The cell that was met, if the obstacle is a grid.
    pub cell: Option<IVec2>,
}

impl Hit {
    /// For other crates that report hits. `length` is that of the whole way.
    #[doc(hidden)]
    pub fn new(distance: f32, length: f32, point: Vec2, normal: Vec2) -> Self {
        Self {
            distance,
            fraction: if distance > 0.0 {
                (distance / length).min(1.0)
            } else {
                0.0
            },
            point,
            normal,
            cell: None,
        }
    }
}

/// The point of a shape that is nearest to another point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// It is on the surface, or is the other point itself if that is inside.
    pub point: Vec2,
    /// How far apart the two points are.
    pub distance: f32,
    /// The cell that holds it, if the shape is a grid.
    pub cell: Option<IVec2>,
}

impl StateHash for Contact {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.point, self.normal, self.depth, self.cell));
    }
}

impl StateHash for Hit {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(
            self.distance,
            self.fraction,
            self.point,
            self.normal,
            self.cell,
        ));
    }
}
