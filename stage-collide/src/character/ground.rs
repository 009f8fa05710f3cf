//! Side-on motion on the ground: slopes, steps and staying on the floor.

use stage_core::glam::Vec2;

use super::Surface;
use super::mover::{MAX_SLIDES, Mover, tangent};

/// A walk follows the ground in strides of half the hull's size, or in this many longer ones.
const MAX_STRIDES: usize = 32;

impl Mover<'_> {
    /// Goes a signed distance, measured along the ground. Gives what is left if the ground ends.
    pub(super) fn walk(&mut self, distance: f32) -> f32 {
        let (up, sign) = (self.probe.up, distance.signum());
        let mut left = distance.abs();
        let stride = (self.probe.size / 2.0).max(left / MAX_STRIDES as f32);
        // Rounding leaves a little of most distances, and that must not climb a step.
        let enough = self.probe.skin / 64.0;
        for _ in 0..MAX_STRIDES * 2 + MAX_SLIDES {
            let Some(floor) = self.touched.floor.filter(|_| left > enough) else {
                break;
            };
            let (direction, length) = (floor.normal.perp() * sign, left.min(stride));
            let (gone, obstacle) = self.advance(direction * length);
            left -= gone;
            if let Some(surface) = obstacle {
                if self.probe.is_floor(surface.normal) {
                    self.touched.floor = Some(surface);
                    continue;
                }
                if let Some(stepped) = self.step_up(up.perp() * sign, length - gone) {
                    left -= stepped;
                    continue;
                }
                // A stride over a crest may meet a ceiling that the ground passes under.
                if gone == 0.0 || surface.normal.dot(up) > -0.1 {
                    self.bump(surface);
                    self.velocity = Vec2::ZERO;
                    left = 0.0;
                }
            }
            self.snap(self.reach_after(direction * gone));
        }
        left.max(0.0) * sign
    }

    /// How far below the ground can be after a motion, if it went on unbroken.
    pub(super) fn reach_after(&self, motion: Vec2) -> f32 {
        let (up, cosine) = (self.probe.up, self.probe.floor_cosine);
        let steepest = (1.0 - cosine * cosine).sqrt() / cosine;
        let slope = motion.dot(up).max(0.0) + motion.perp_dot(up).abs() * steepest;
        slope + self.step_height + 4.0 * self.probe.skin
    }

    /// Moves down onto a floor within reach, or else notes that there is none.
    pub(super) fn snap(&mut self, reach: f32) {
        self.touched.floor = None;
        let down = -self.probe.up;
        if let Some(stop) = self.probe.cast(self.pos, down * reach) {
            let pos = self.pos + down * stop.distance;
            let floor = self.footing(pos, stop.surface);
            if let Some(floor) = floor.or_else(|| self.wedge(pos, stop.surface)) {
                self.pos = pos;
                self.land(floor);
            }
        }
    }

    /// The floor that a surface under the hull gives: itself, or the top of a step whose edge it is.
    pub(super) fn footing(&self, pos: Vec2, surface: Surface) -> Option<Surface> {
        if self.probe.is_floor(surface.normal) {
            return Some(surface);
        }
        if surface.normal.dot(self.probe.up) < 0.01 || !self.is_within_a_step(pos, surface.point) {
            return None;
        }
        let normal = self.probe.ground_behind(&surface)?;
        self.probe
            .is_floor(normal)
            .then_some(Surface { normal, ..surface })
    }

    fn is_within_a_step(&self, pos: Vec2, point: Vec2) -> bool {
        let up = self.probe.up;
        let above_hull = (point - pos).dot(up) + self.probe.hull.reach(-up);
        self.step_height > 0.0 && above_hull <= self.step_height
    }

    /// The bottom of a funnel holds a character, so it is a floor: there is no other way out than to jump.
    fn wedge(&self, pos: Vec2, slope: Surface) -> Option<Surface> {
        let up = self.probe.up;
        let lean = slope.normal.perp_dot(up);
        let downhill = tangent(slope.normal, -up);
        let other = self
            .probe
            .cast(pos, downhill * (2.0 * self.probe.skin))?
            .surface;
        if self.probe.is_floor(other.normal) {
            return Some(other);
        }
        (other.normal.perp_dot(up) * lean < 0.0).then_some(Surface {
            normal: up,
            ..slope
        })
    }

    /// Goes up, forwards and down again, if that ends on a floor. Gives the distance forwards.
    fn step_up(&mut self, forwards: Vec2, length: f32) -> Option<f32> {
        if self.step_height == 0.0 {
            return None;
        }
        let (start, up, skin) = (self.pos, self.probe.up, self.probe.skin);
        let (raised, _) = self.advance(up * self.step_height);
        let top = self.pos;
        // However slow the walk, the hull must get over the edge. And a tread may be too short for
        // a whole stride.
        let least = 2.0 * skin;
        for length in [length.max(least), least] {
            self.pos = top;
            let (gone, _) = self.advance(forwards * length);
            if gone < skin {
                break;
            }
            if let (_, Some(surface)) = self.advance(up * -(raised + least))
                && self.is_within_a_step(start, surface.point)
                && let Some(floor) = self.footing(self.pos, surface)
            {
                self.touched.floor = Some(floor);
                return Some(gone);
            }
        }
        self.pos = start;
        None
    }
}
