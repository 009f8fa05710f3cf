//! How far each disc gets in a tick, among the others.
//!
//! Discs have no momentum, so nothing can swing. All of them move at once in each substep, from
//! the overlaps at its start.

use stage_core::Rng;
use stage_core::glam::Vec2;

use super::neighbors::Pair;
use super::walls::Wall;
use crate::ColliderId;

const SUBSTEPS: usize = 4;
/// The share of an overlap that one substep removes. With six neighbours all round, more would overshoot.
const STIFFNESS: f32 = 0.4;
/// Discs that walk less than this share of their radii in a tick are softer in proportion. Two that
/// are abreast in a door can then squeeze through at any speed.
const BRISK: f32 = 0.3;
const SOFTEST: f32 = 0.15;
/// Below this share they stand more than they walk, and grow firm again so as to part fully.
const IDLE: f32 = 0.02;
/// An overlap beyond this share of their radii meets the full stiffness.
const SOFT_DEPTH: f32 = 0.22;
/// A disc stops walking when it overlaps one ahead by this share of their radii. Pressure therefore
/// does not add up through a crowd, however deep it is.
const SQUEEZE: f32 = 0.06;
/// A disc among others stays where it is unless it would get this share of the way that it wants to go.
const STICTION: f32 = 0.08;
/// The share for going backwards. Where its heading turns sharply from place to place, as in a flow
/// field, a disc would otherwise go to and fro across that line.
const BACKWARD_STICTION: f32 = 0.25;
/// Or this share of its radius, if that is more.
const LEAST_MOTION: f32 = 0.004;

#[derive(Clone, Debug)]
pub(super) struct Disc {
    pub(super) member: usize,
    pub(super) collider: ColliderId,
    pub(super) center: Vec2,
    pub(super) radius: f32,
    pub(super) weight: f32,
    /// A side-on character is neither pushed nor slowed along this.
    pub(super) up: Vec2,
    /// Its motion in this tick if it were alone.
    pub(super) wanted: Vec2,
    /// The length and the direction of that.
    pub(super) pace: f32,
    pub(super) heading: Vec2,
    pub(super) mask: u32,
    /// One whose collider is not meets no other disc.
    pub(super) is_enabled: bool,
    pub(super) walls: [Option<Wall>; 2],
    /// The normal of the wall that it last pressed on in this tick, or zero.
    pub(super) leaning: Vec2,

    pub(super) row: i32,
    /// Its motion so far.
    pub(super) motion: Vec2,
    pub(super) push: Vec2,
    /// At 1 it has stopped walking.
    pub(super) hindrance: f32,
    pub(super) is_touched: bool,
}

impl Disc {
    /// How far from its centre it may touch another in this tick.
    pub(super) fn reach(&self) -> f32 {
        self.radius * (1.0 + SQUEEZE) + self.pace.min(self.radius)
    }

    /// Takes its part of an overlap with a disc that lies in a direction.
    fn meet(&mut self, other: &Self, direction: Vec2, overlap: f32) {
        let share = 1.0 / (1.0 + self.weight / other.weight);
        let (radii, pace) = (self.radius + other.radius, self.pace.max(other.pace));
        let firmness = (pace / (BRISK * radii)).max(1.0 - pace / (IDLE * radii));
        let softness = 1.0 - firmness.clamp(SOFTEST, 1.0);
        let firm_overlap = overlap - softness * overlap.min(SOFT_DEPTH * radii);
        self.push -= direction * (firm_overlap * share * STIFFNESS);
        self.is_touched = true;
        // Only the one behind gives way. Two that are abreast in a door, or head on, keep pushing,
        // and so do not wait for each other for ever.
        let behind =
            ((self.heading + other.heading).dot(direction) / 2.0).min(self.heading.dot(direction));
        let squeeze = (SQUEEZE * radii).max(self.pace * 2.0 / SUBSTEPS as f32);
        self.hindrance = self.hindrance.max(behind * 2.0 * share * overlap / squeeze);
    }
}

pub(super) fn solve(discs: &mut [Disc], pairs: &[Pair]) {
    for _ in 0..SUBSTEPS {
        for pair in pairs {
            if let Ok([a, b]) = discs.get_disjoint_mut(pair.map(|index| index as usize))
                && let Some((direction, overlap)) = overlap(a, b, *pair)
            {
                a.meet(b, direction, overlap);
                b.meet(a, -direction, overlap);
            }
        }
        for disc in discs.iter_mut() {
            let walk = disc.wanted * ((1.0 - disc.hindrance).max(0.0) / SUBSTEPS as f32);
            let push = disc.push - disc.up * disc.push.dot(disc.up);
            disc.motion += walk + push.clamp_length_max(disc.radius / 2.0);

            for wall in disc.walls.into_iter().flatten() {
                let depth = -disc.motion.dot(wall.normal) - wall.gap;
                if depth > 0.0 {
                    disc.motion += wall.normal * depth;
                    disc.leaning = wall.normal;
                }
            }
            (disc.push, disc.hindrance) = (Vec2::ZERO, 0.0);
        }
    }
    for disc in discs {
        let stiction = if disc.motion.dot(disc.heading) < 0.0 {
            BACKWARD_STICTION
        } else {
            STICTION
        };
        let least = (stiction * disc.pace).max(LEAST_MOTION * disc.radius);
        if !disc.is_touched {
            disc.motion = disc.wanted;
        } else if disc.motion.length() < least {
            disc.motion = Vec2::ZERO;
        } else {
            // The move itself must meet the wall, to report it and to stop the velocity.
            disc.motion -= disc.leaning * (LEAST_MOTION * disc.radius);
        }
    }
}

/// The direction from one disc to the other, and by how much they overlap.
fn overlap(a: &Disc, b: &Disc, pair: Pair) -> Option<(Vec2, f32)> {
    let (apart, radii) = (
        (b.center - a.center) + (b.motion - a.motion),
        a.radius + b.radius,
    );
    if apart.length_squared() >= radii * radii {
        return None;
    }
    // Side-on, one that lands on another's head must be pushed off sideways.
    let direction = (apart - a.up * apart.dot(a.up))
        .try_normalize()
        .unwrap_or_else(|| {
            let any = Rng::new(u64::from(pair[0]) << 32 | u64::from(pair[1])).direction();
            a.up.perp().normalize_or(any)
        });
    Some((direction, radii - apart.length()))
}
