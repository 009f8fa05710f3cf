//! Seeded shapes of every kind.

use stage_collide::CollisionShape;
use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Rng, math};

/// Corners and a radius, from which both our shape and parry's are made.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Box(Vec2),
    Circle(f32),
    Capsule(Vec2, Vec2, f32),
    Segment(Vec2, Vec2),
    Polygon(Vec<Vec2>),
}

impl Form {
    pub(crate) fn random(rng: &mut Rng) -> Self {
        let end = rng.direction() * rng.range(2.0..12.0);
        match rng.below(5) {
            0 => Self::Box(vec2(rng.range(1.0..12.0), rng.range(1.0..12.0))),
            1 => Self::Circle(rng.range(1.0..10.0)),
            2 => Self::Capsule(end, -end * 0.5, rng.range(1.0..6.0)),
            3 => Self::Segment(end, -end),
            _ => {
                let (count, size) = (
                    3 + rng.below(12),
                    vec2(rng.range(4.0..12.0), rng.range(4.0..12.0)),
                );
                Self::Polygon(round(rng, count, |_| size))
            }
        }
    }

    pub(crate) fn shape(&self) -> CollisionShape {
        match self.clone() {
            Self::Box(half) => CollisionShape::rect(Rect {
                min: -half,
                max: half,
            }),
            Self::Circle(radius) => CollisionShape::circle(Vec2::ZERO, radius),
            Self::Capsule(from, to, radius) => CollisionShape::capsule(from, to, radius),
            Self::Segment(from, to) => CollisionShape::segment(from, to),
            Self::Polygon(points) => CollisionShape::polygon(points),
        }
        .unwrap()
    }
}

/// An outline round zero that is concave in many places.
pub(crate) fn star(rng: &mut Rng) -> Vec<Vec2> {
    let count = 5 + rng.below(20);
    round(rng, count, |rng| Vec2::splat(rng.range(6.0..40.0)))
}

fn round(rng: &mut Rng, count: usize, mut reach: impl FnMut(&mut Rng) -> Vec2) -> Vec<Vec2> {
    let corner = |index| {
        let turns = (index as f32 + rng.range(0.0..0.4)) / count as f32;
        math::direction(turns * std::f32::consts::TAU) * reach(rng)
    };
    (0..count).map(corner).collect()
}
