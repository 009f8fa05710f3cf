//! Cuts a far-reaching query into small areas, nearest first, so that it costs by how far it gets.

use stage_core::Rect;
use stage_core::glam::Vec2;

use super::placed::{padded, touch};
use super::point::Point;

/// The areas that a box covers on its way through some bounds, each with the distance at which it begins.
pub(crate) struct March {
    start: Rect,
    direction: Point,
    distance: f64,
    stride: f64,
    end: f64,
    is_done: bool,
}

impl March {
    /// A way is cut no finer than this, as each area costs something even if it is empty.
    const MAX_STEPS: f64 = 128.0;

    /// `stride` is the length of way that one query handles well. `reach` may be infinite.
    pub(crate) fn new(start: Rect, direction: Vec2, reach: f32, within: Rect, stride: f32) -> Self {
        let direction = Point::from(direction).unit();
        let is_usable =
            direction.is_some() && reach >= 0.0 && touch(start, start) && touch(within, within);
        let direction = direction.unwrap_or(Point::UP);
        let (mut distance, mut end) = (0.0_f64, f64::from(reach));
        let within = padded(within);
        for (axis, speed) in [direction.x, direction.y].into_iter().enumerate() {
            let near = f64::from(within.min[axis]) - f64::from(start.max[axis]);
            let far = f64::from(within.max[axis]) - f64::from(start.min[axis]);
            if speed != 0.0 {
                distance = distance.max((near / speed).min(far / speed));
                end = end.min((near / speed).max(far / speed));
            } else if near > 0.0 || far < 0.0 {
                end = -1.0;
            }
        }
        let stride = f64::from(stride.max(start.size().max_element()));
        Self {
            start,
            direction,
            distance,
            stride: stride.max((end - distance) / Self::MAX_STEPS),
            end,
            is_done: !(is_usable && distance <= end),
        }
    }

    fn box_at(&self, distance: f64) -> Rect {
        let moved = |corner: Vec2| (Point::from(corner) + self.direction * distance).to_vec2();
        Rect {
            min: moved(self.start.min),
            max: moved(self.start.max),
        }
    }
}

impl Iterator for March {
    type Item = (f32, Rect);

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let from = self.distance;
        self.distance = (from + self.stride).min(self.end);
        // Far enough out, a stride is lost in rounding.
        if self.distance <= from || self.distance >= self.end {
            (self.distance, self.is_done) = (self.end, true);
        }
        Some((
            from as f32,
            padded(self.box_at(from).union(self.box_at(self.distance))),
        ))
    }
}

/// Asks `find` for the nearest thing within ever larger distances of `start`, up to `reach`, until it
/// has one or has seen all of `within`.
pub(crate) fn widening<T>(
    start: Rect,
    reach: f32,
    within: Rect,
    stride: f32,
    mut find: impl FnMut(f32) -> Option<T>,
) -> Option<T> {
    if !(touch(start, start) && touch(within, within) && reach >= 0.0) {
        return None;
    }
    let gap = (within.min - start.max)
        .max(start.min - within.max)
        .max_element()
        .max(0.0);
    let all = start.union(within).size().element_sum();
    let mut beyond = stride.max(all * 1e-6).max(f32::MIN_POSITIVE);
    loop {
        let distance = gap + beyond;
        if distance >= reach.min(all) {
            return find(reach);
        }
        if let Some(found) = find(distance) {
            return Some(found);
        }
        beyond *= 2.0;
    }
}
