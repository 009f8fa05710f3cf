//! Side-on motion off the ground.

use stage_core::glam::Vec2;

use super::mover::{MAX_SLIDES, Mover, clip, tangent};

impl Mover<'_> {
    /// Flies until the motion is used up or a floor is reached, and walks the rest.
    pub(super) fn fly(&mut self, mut wanted: Vec2) {
        let (up, side) = (self.probe.up, self.probe.up.perp());
        let (mut motion, mut stalls) = (wanted, 0);
        for _ in 0..MAX_SLIDES {
            let (gone, Some(surface)) = self.advance(motion) else {
                break;
            };
            wanted *= 1.0 - gone / motion.length();
            let floor = if wanted.dot(up) > 0.0 {
                Some(surface).filter(|surface| self.probe.is_floor(surface.normal))
            } else {
                self.footing(self.pos, surface)
            };
            if let Some(floor) = floor {
                self.land(floor);
                self.walk(wanted.dot(side));
                return;
            }
            self.bump(surface);
            stalls = if gone == 0.0 { stalls + 1 } else { 0 };
            if stalls > 2 {
                // Two walls close in overhead, or hold the character up.
                self.velocity = clip(self.velocity, -up);
                break;
            }
            (wanted, motion) = self.deflect(wanted, surface.normal);
        }
        if !self.is_rising() {
            self.snap(2.0 * self.probe.skin);
        }
    }

    /// Sinks into a one-way floor, which from then on is passed like any that the hull overlaps.
    pub(super) fn drop_from(&mut self, normal: Vec2, floor_velocity: Vec2, motion: Vec2) {
        let up = self.probe.up;
        // The fall must keep up with a floor that sinks or slopes away, or the hull would come out on top again.
        let sinking = |vector: Vec2| up * (vector.dot(normal).max(0.0) / normal.dot(up));
        self.velocity -= sinking(self.velocity) + up * (-floor_velocity.dot(up)).max(0.0);
        self.touched.floor = None;
        let depth = (self.probe.size / 16.0).max(4.0 * self.probe.skin);
        self.fly(motion - sinking(motion) - up * depth);
    }

    /// What is still wanted after meeting a wall or a ceiling, and the way to go along it.
    fn deflect(&self, wanted: Vec2, normal: Vec2) -> (Vec2, Vec2) {
        let up = self.probe.up;
        if self.probe.is_ceiling(normal) {
            let wanted = clip(wanted, -up);
            return (wanted, clip(wanted, normal));
        }
        if normal.dot(up) <= 0.0 {
            let wanted = clip(wanted, (normal - up * normal.dot(up)).normalize_or_zero());
            return (wanted, clip(wanted, normal));
        }
        // Pressing against a steep slope neither adds height nor slows a fall.
        let (uphill, rise) = (tangent(normal, up), wanted.dot(up));
        let along = if rise > 0.0 {
            (rise / uphill.dot(up)).min(wanted.length())
        } else {
            rise.min(wanted.dot(uphill))
        };
        (wanted, uphill * along)
    }

    /// A velocity along a floor has a rounding error's worth of rise, unless `up` is on an axis.
    pub(super) fn is_rising(&self) -> bool {
        self.velocity.dot(self.probe.up) > 1e-4 * self.velocity.length()
    }
}
