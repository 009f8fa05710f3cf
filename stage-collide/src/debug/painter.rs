use std::f32::consts::TAU;
use std::fmt;

use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, math};

use crate::{DebugKind, DebugLine};

/// Turns outlines, arrows and contacts into [`DebugLine`]s, and hands on those that can be seen.
///
/// See [`DebugDraw`](crate::DebugDraw) for an example.
pub struct DebugPainter<'a> {
    area: Rect,
    pixel: f32,
    sink: &'a mut dyn FnMut(DebugLine),
}

impl<'a> DebugPainter<'a> {
    /// A painter that gives `sink` the lines that may show in `area`. `pixel` is the size of one
    /// unit of the screen in the world; it sizes marks, and decides how finely curves are cut.
    pub fn new(area: Rect, pixel: f32, sink: &'a mut dyn FnMut(DebugLine)) -> Self {
        Self { area, pixel, sink }
    }

    /// The part of the world that is in view. What lies outside it need not be drawn.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The size of one unit of the screen in the world.
    pub fn pixel(&self) -> f32 {
        self.pixel
    }

    /// A straight line. One that has no length or is not finite is left out.
    pub fn line(&mut self, from: Vec2, to: Vec2, kind: DebugKind) {
        let is_seen =
            from.min(to).cmple(self.area.max).all() && from.max(to).cmpge(self.area.min).all();
        if is_seen && from != to && (to - from).is_finite() {
            (self.sink)(DebugLine { from, to, kind });
        }
    }

    /// A line with a head at `to`.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, kind: DebugKind) {
        let back = ((from - to) * 0.4).clamp_length_max(4.0 * self.pixel.abs().max(0.0));
        self.line(from, to, kind);
        for side in [-0.6, 0.6] {
            self.line(to, to + back + back.perp() * side, kind);
        }
    }

    /// The outline of a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, kind: DebugKind) {
        self.arc(center, Vec2::X * radius, TAU, kind);
    }

    /// The outline of a convex shape, `radius` outside its corners, which run clockwise on the
    /// screen. One corner makes a circle, and two make a capsule or a segment.
    pub fn outline(
        &mut self,
        corners: impl Iterator<Item = Vec2> + Clone,
        radius: f32,
        kind: DebugKind,
    ) {
        let from_corner = |first| corners.clone().cycle().skip(first);
        let mut turns = corners.clone().zip(from_corner(1)).zip(from_corner(2));
        let outward = |edge: Vec2| vec2(edge.y, -edge.x).normalize_or_zero() * radius;
        match (corners.clone().count(), turns.clone().next()) {
            (1, Some(((center, _), _))) => self.circle(center, radius, kind),
            (2, Some(((from, to), _))) if radius == 0.0 => self.line(from, to, kind),
            _ => turns.by_ref().for_each(|((from, to), next)| {
                let (out, next_out) = (outward(to - from), outward(next - to));
                self.line(from + out, to + out, kind);
                if radius > 0.0 {
                    let turn = math::atan2(out.perp_dot(next_out).abs(), out.dot(next_out));
                    self.arc(to, out, turn, kind);
                }
            }),
        }
    }

    /// A small cross, which is the same size on the screen at any zoom.
    pub fn cross(&mut self, point: Vec2, kind: DebugKind) {
        for arm in [vec2(2.0, 2.0), vec2(2.0, -2.0)].map(|arm| arm * self.pixel) {
            self.line(point - arm, point + arm, kind);
        }
    }

    /// Marks a point at which two shapes touch, and the normal there.
    pub fn contact(&mut self, point: Vec2, normal: Vec2) {
        self.cross(point, DebugKind::Contact);
        self.line(point, point + normal * 8.0 * self.pixel, DebugKind::Contact);
    }

    /// Clockwise by `angle`, from `center + spoke`.
    fn arc(&mut self, center: Vec2, mut spoke: Vec2, angle: f32, kind: DebugKind) {
        // This many pieces for a whole turn stray about a quarter of a pixel from the circle.
        let whole = ((spoke.length() / self.pixel).sqrt() * 4.5).clamp(8.0, 96.0);
        let pieces = ((whole * angle / TAU).ceil() as u32).max(1);
        let turn = math::direction(angle / pieces as f32);
        for _ in 0..pieces {
            let next = turn.rotate(spoke);
            self.line(center + spoke, center + next, kind);
            spoke = next;
        }
    }
}

impl fmt::Debug for DebugPainter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DebugPainter({:?}, pixel {})", self.area, self.pixel)
    }
}
