//! Rectangles, rounded rectangles and ellipses, as bands between outlines that lie one inside the
//! other. No band overlaps another, so nothing is blended twice.

use std::f32::consts::FRAC_PI_2;

use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, Rect, math};

use super::tessellator::Grain;
use super::triangles::{Ink, Triangles, ink};

/// Draws `rect` with corners of `radius`, or with none given, the ellipse in it.
pub(super) fn draw(
    rect: Rect,
    radius: Option<f32>,
    fill: Option<Color>,
    stroke: Option<(f32, Color)>,
    grain: Grain,
    out: &mut Triangles,
) {
    if rect.is_empty() || !rect.size().is_finite() || (fill.is_none() && stroke.is_none()) {
        return;
    }
    // What is thinner than the fringe is drawn that wide, and fainter to match.
    let shortfall = (grain.fringe - rect.size()).max(Vec2::ZERO);
    let strength = (rect.size() / (rect.size() + shortfall)).element_product();
    let rect = Rect {
        min: rect.min - shortfall / 2.0,
        max: rect.max + shortfall / 2.0,
    };
    let (middle, half_fringe) = (rect.size().min_element() / 2.0, grain.fringe / 2.0);

    let radius = radius.map(|radius| radius.max(0.0).min(middle));
    let steps = match radius {
        Some(0.0) => 0,
        Some(radius) => grain.quarter_steps(radius),
        None => grain.quarter_steps(rect.size().max_element() / 2.0),
    };
    let mut rings = Rings {
        rect,
        radius,
        steps,
        last: None,
        out,
    };
    let inside = fill.map_or(Ink::ZERO, ink) * strength;
    if half_fringe > 0.0 {
        rings.add(-half_fringe, Ink::ZERO);
    }

    let Some((width, color)) = stroke else {
        rings.add(half_fringe, inside);
        return rings.fill();
    };
    let drawn_width = width.max(grain.fringe);
    let edge = inside.lerp(ink(color) * strength, width / drawn_width);
    rings.add(half_fringe, edge);
    if drawn_width >= middle {
        return rings.fill();
    }
    rings.add(drawn_width - half_fringe, edge);
    if fill.is_some() || half_fringe > 0.0 {
        rings.add((drawn_width + half_fringe).min(middle), inside);
    }
    if fill.is_some() {
        rings.fill();
    }
}

struct Rings<'a> {
    rect: Rect,
    radius: Option<f32>,
    /// The straight pieces in each corner.
    steps: usize,
    /// The first vertex and the depth of the latest ring.
    last: Option<(u32, f32)>,
    out: &'a mut Triangles,
}

impl Rings<'_> {
    /// Adds the outline `depth` inside the shape's own, and the band from the last one to it.
    fn add(&mut self, depth: f32, ink: Ink) {
        let Self {
            rect,
            radius,
            steps,
            ..
        } = *self;
        let first = self.out.next();
        let sides = [
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
        ];
        for (corner, side) in sides.into_iter().enumerate() {
            let tip = Vec2::select(side.cmpgt(Vec2::ZERO), rect.max, rect.min);
            // The quarters of an ellipse share their ends.
            let points = (0..steps + usize::from(radius.is_some())).map(|step| {
                let step = if corner % 2 == 0 { step } else { steps - step };
                let heading = if step == steps {
                    Vec2::Y
                } else {
                    math::direction(step as f32 / steps as f32 * FRAC_PI_2)
                };
                let inward = match radius {
                    Some(radius) => corner_inset(radius, heading, depth),
                    None => ellipse_inset(rect.size() / 2.0, heading, depth),
                };
                tip - side * inward
            });
            self.out.vertices(points, ink);
        }

        let count = self.out.next() - first;
        if let Some((outer, _)) = self.last.filter(|&(_, outer_depth)| outer_depth < depth) {
            for (this, next) in (0..count).zip((1..count).chain([0])) {
                self.out
                    .quad([outer + this, outer + next, first + next, first + this]);
            }
        }
        self.last = Some((first, depth));
    }

    fn fill(self) {
        if let Some((first, _)) = self.last {
            self.out.fill_convex(first);
        }
    }
}

/// How far in from the rectangle's corner a point of the ring at `depth` lies.
fn corner_inset(radius: f32, heading: Vec2, depth: f32) -> Vec2 {
    let ring_radius = if radius > 0.0 {
        (radius - depth).max(0.0)
    } else {
        0.0
    };
    (Vec2::ONE - heading) * ring_radius + depth
}

fn ellipse_inset(radii: Vec2, heading: Vec2, depth: f32) -> Vec2 {
    let shorter = radii.min_element();
    let slope = heading * (shorter / radii);
    // Any deeper, and the normal would cross the long axis and meet the one from the other side.
    let deepest = shorter * slope.length();
    (Vec2::ONE - heading) * radii + slope.normalize_or_zero() * depth.min(deepest)
}
