//! One move of one character, worked out before anything is changed.

use stage_core::glam::Vec2;

use super::Surface;
use super::probe::Probe;
use super::surface::Touched;
use crate::world::Piece;

/// How many surfaces one motion slides along before the rest of it is dropped.
pub(super) const MAX_SLIDES: usize = 8;

pub(super) struct Mover<'a> {
    pub(super) probe: Probe<'a>,
    pub(super) step_height: f32,
    pub(super) pos: Vec2,
    pub(super) velocity: Vec2,
    pub(super) touched: Touched,
}

impl Mover<'_> {
    /// Goes straight until something is in the way. Gives the distance, and that thing.
    pub(super) fn advance(&mut self, motion: Vec2) -> (f32, Option<Surface>) {
        self.advance_among(motion, &|_| true)
    }

    pub(super) fn advance_among(
        &mut self,
        motion: Vec2,
        blocks: &dyn Fn(&Piece<'_>) -> bool,
    ) -> (f32, Option<Surface>) {
        let Some(direction) = motion.try_normalize() else {
            return (0.0, None);
        };
        let Some(stop) = self.probe.cast_among(self.pos, motion, blocks) else {
            self.pos += motion;
            return (motion.length(), None);
        };
        self.pos += direction * stop.distance;
        (stop.distance, Some(stop.surface))
    }

    /// Slides along whatever is in the way, as seen from above. Gives the last such surface, and
    /// whether the motion ended in a corner.
    pub(super) fn slide_among(
        &mut self,
        mut wanted: Vec2,
        blocks: &dyn Fn(&Piece<'_>) -> bool,
    ) -> Option<(Surface, bool)> {
        let (mut motion, mut last) = (wanted, None::<Surface>);
        for _ in 0..MAX_SLIDES {
            let (gone, Some(surface)) = self.advance_among(motion, blocks) else {
                break;
            };
            // Each slide comes from the wanted motion and not from the slide before it, so none
            // leads backwards, out of a corner.
            wanted *= 1.0 - gone / motion.length();
            motion = clip(wanted, surface.normal);
            let is_cornered = gone == 0.0 && last.is_some_and(|last| motion.dot(last.normal) < 0.0);
            if is_cornered {
                return Some((surface, true));
            }
            last = Some(surface);
        }
        last.map(|surface| (surface, false))
    }

    /// The character's own motion, top-down.
    pub(super) fn glide(&mut self, motion: Vec2) {
        if let Some((wall, is_cornered)) = self.slide_among(motion, &|_| true) {
            self.touched.wall = Some(wall);
            self.velocity = if is_cornered {
                Vec2::ZERO
            } else {
                clip(self.velocity, wall.normal)
            };
        }
    }

    /// Notes a wall or a ceiling, and takes from the velocity what leads into it.
    pub(super) fn bump(&mut self, surface: Surface) {
        let (up, normal) = (self.probe.up, surface.normal);
        if self.probe.is_ceiling(normal) {
            self.touched.ceiling = Some(surface);
            self.velocity = clip(self.velocity, -up);
        } else {
            self.touched.wall = Some(surface);
            // A steep slope stops a character as an upright wall does, and so never lifts it.
            let upright = (normal - up * normal.dot(up)).normalize_or_zero();
            self.velocity = clip(self.velocity, upright);
        }
    }

    pub(super) fn land(&mut self, floor: Surface) {
        self.touched.floor = Some(floor);
        let side = self.probe.up.perp();
        self.velocity = side * self.velocity.dot(side);
    }
}

/// What is left of a vector without the part that leads into a surface.
pub(super) fn clip(vector: Vec2, normal: Vec2) -> Vec2 {
    if vector.dot(normal) >= 0.0 {
        return vector;
    }
    let along = normal.perp();
    along * vector.dot(along)
}

/// Of the two directions along a surface, the one that leads more towards another.
pub(super) fn tangent(normal: Vec2, towards: Vec2) -> Vec2 {
    normal.perp() * normal.perp().dot(towards).signum()
}
