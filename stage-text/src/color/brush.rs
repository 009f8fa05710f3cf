//! The colour that a fill has at each point.

use cosmic_text::skrifa::color::Extend;
use stage_core::glam::{Vec2, Vec4};

/// Its colours are premultiplied.
pub(super) enum Fill {
    Solid(Vec4),
    Gradient(Gradient),
}

pub(super) struct Gradient {
    pub(super) shape: Shape,
    /// Sorted, from 0 to 1.
    pub(super) stops: Vec<(f32, Vec4)>,
    pub(super) extend: Extend,
}

/// Where a gradient's line of colours is at 0, and where it is at 1.
pub(super) enum Shape {
    Linear([Vec2; 2]),
    /// Two circles, each as a centre and a radius.
    Radial([(Vec2, f32); 2]),
    /// A centre, and two clockwise angles in degrees.
    Sweep(Vec2, [f32; 2]),
}

impl Gradient {
    pub(super) fn color_at(&self, point: Vec2) -> Vec4 {
        let Some(along) = self.shape.along(point).filter(|along| !along.is_nan()) else {
            return Vec4::ZERO;
        };
        let along = match self.extend {
            Extend::Repeat => along.rem_euclid(1.0),
            Extend::Reflect => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
            _ => along,
        };
        let (before, after) = (self.stops).split_at(self.stops.partition_point(|it| it.0 <= along));
        match (before.last(), after.first()) {
            (Some(&(start, from)), Some(&(end, to))) => {
                from.lerp(to, (along - start) / (end - start))
            }
            (last, first) => last.or(first).map_or(Vec4::ZERO, |&(_, color)| color),
        }
    }
}

impl Shape {
    /// `None` outside the cone of a radial gradient.
    fn along(&self, point: Vec2) -> Option<f32> {
        match *self {
            Self::Linear([start, end]) => {
                Some((point - start).dot(end - start) / start.distance_squared(end))
            }
            Self::Sweep(center, [start, end]) => {
                let angle = (-(point - center).to_angle().to_degrees()).rem_euclid(360.0);
                Some((angle - start) / (end - start))
            }
            Self::Radial([(center, radius), (last_center, last_radius)]) => {
                // The last circle through the point, where a t² - 2 b t + c = 0.
                let (step, growth) = (last_center - center, last_radius - radius);
                let point = point - center;
                let a = step.length_squared() - growth * growth;
                let b = point.dot(step) + radius * growth;
                let c = point.length_squared() - radius * radius;
                // In this form one root stays exact as `a` nears 0.
                let q = b + (b * b - a * c).sqrt().copysign(b);
                let roots = [q / a, c / q].into_iter();
                (roots.filter(|t| t.is_finite() && radius + t * growth >= 0.0)).reduce(f32::max)
            }
        }
    }
}
