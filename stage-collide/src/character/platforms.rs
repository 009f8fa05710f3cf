//! Colliders that move: they carry, push and crush.

use stage_core::glam::{Affine2, Mat2, Vec2};
use stage_core::{StateHash, StateHasher};

use super::Surface;
use super::mover::{MAX_SLIDES, Mover, tangent};
use crate::shape::Detail;
use crate::world::Piece;
use crate::{ColliderId, CollisionWorld};

/// A pushed character slides along a surface only if the cosine between the two is at least this.
/// So a wall pushes it up a ramp, and a press crushes it on one.
pub(super) const LEAST_SLIDE_COSINE: f32 = 0.5;
/// Pushes that have not settled after this many are a squeeze.
const MAX_PUSHES: usize = 8;
/// A collider whose axes turn by more than 40 degrees in a tick has snapped round to face another
/// way. A straight line says nothing of that turn: it leads through the collider.
const LEAST_TURN_COSINE: f32 = 0.766;

/// Where a character stood, and how its floor was placed at that time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Anchor {
    pub(super) floor: Surface,
    transform: Affine2,
    teleports: u32,
}

impl Anchor {
    pub(super) fn new(world: &CollisionWorld, floor: Surface) -> Option<Self> {
        let body = world.body(floor.collider).ok()?;
        Some(Self {
            floor,
            transform: body.collider.transform,
            teleports: body.teleports,
        })
    }
}

impl StateHash for Anchor {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.floor, self.transform.to_cols_array(), self.teleports));
    }
}

/// How the colliders have moved since the character last did.
#[derive(Clone, Copy)]
pub(super) struct Motions<'a> {
    pub(super) world: &'a CollisionWorld,
    pub(super) anchor: Option<Anchor>,
    /// No collider but the floor has gone further. It is zero if their motion is already dealt with.
    pub(super) greatest: f32,
}

impl Motions<'_> {
    /// How far the floor has taken the spot that the character stands on.
    pub(super) fn carry(&self) -> Vec2 {
        let carry = |anchor: Anchor| self.of(anchor.floor.collider, anchor.floor.point);
        self.anchor.and_then(carry).unwrap_or(Vec2::ZERO)
    }

    pub(super) fn is_floor(&self, collider: ColliderId) -> bool {
        self.anchor
            .is_some_and(|anchor| anchor.floor.collider == collider)
    }

    /// How far a collider would have taken a point that was fixed to it. `None` if it is still.
    pub(super) fn of(&self, collider: ColliderId, point: Vec2) -> Option<Vec2> {
        let body = self.world.body(collider).ok()?;
        let now = body.collider.transform;
        let (then, point) = match self.anchor {
            Some(anchor) if self.is_floor(collider) && anchor.teleports == body.teleports => {
                (anchor.transform, anchor.floor.point)
            }
            _ if self.greatest > 0.0 => (body.previous, point),
            _ => return None,
        };
        // The two parts are kept apart, so that nothing is lost to rounding far from the origin.
        let shift = now.translation - then.translation;
        if now.matrix2 == then.matrix2 || is_snap(then.matrix2, now.matrix2) {
            return (shift != Vec2::ZERO).then_some(shift);
        }
        // A circle that spins carries its rider, but takes up no new room.
        let area = then.matrix2.determinant();
        if !self.is_floor(collider)
            && (now.matrix2.determinant() - area).abs() < 1e-4 * area.abs()
            && let Some(shape) = body.collider.shape.as_convex()
            && shape.corners().count() == 1
        {
            let shift = shift + (now.matrix2 - then.matrix2) * shape.bounds().center();
            return (shift != Vec2::ZERO).then_some(shift);
        }
        let turn = now.matrix2 * then.matrix2.inverse() - Mat2::IDENTITY;
        Some(shift + turn * (point - then.translation)).filter(|motion| motion.is_finite())
    }

    pub(super) fn is_still(&self, piece: &Piece<'_>) -> bool {
        self.of(piece.collider, Vec2::ZERO).is_none()
    }
}

/// A mirroring counts too, as it turns one axis by a right angle or more.
fn is_snap(then: Mat2, now: Mat2) -> bool {
    [(then.x_axis, now.x_axis), (then.y_axis, now.y_axis)]
        .into_iter()
        .any(|(then, now)| then.dot(now) < LEAST_TURN_COSINE * then.length() * now.length())
}

#[derive(Clone, Copy)]
struct Push {
    surface: Surface,
    depth: f32,
    /// When in the tick it begins, from 0 to 1.
    time: f32,
    speed: f32,
}

impl Mover<'_> {
    /// Moves with the floor, and out of the way of whatever else has moved.
    /// A push in the direction of the character's own motion uses that motion up.
    pub(super) fn yield_to(&mut self, own: &mut Vec2) {
        let motions = self.probe.motions;
        let carry = motions.carry();
        let reach = motions.greatest.max(carry.length());
        if reach == 0.0 {
            return;
        }
        if let Some((surface, _)) = self.slide_among(carry, &|piece| motions.is_still(piece)) {
            self.note(surface);
        }
        let (mut fastest, mut passed) = (None::<Push>, None);
        for _ in 0..MAX_PUSHES {
            let Some(push) = self.first_push(reach, passed) else {
                return;
            };
            let gave_way = self.give_way(push);
            if push.surface.is_one_way && !gave_way {
                passed = Some(push.surface.collider);
                continue;
            }
            let escape = own.dot(push.surface.normal).clamp(0.0, push.depth);
            *own -= push.surface.normal * escape;
            if escape < push.depth {
                self.note(push.surface);
            }
            if !gave_way {
                return self.get_caught(push);
            }
            if !push.surface.is_one_way && fastest.is_none_or(|other| push.speed > other.speed) {
                fastest = Some(push);
            }
        }
        if let Some(push) = fastest {
            self.get_caught(push);
        }
    }

    /// Seen from a collider that moved, it is the character that did. A sweep along that relative
    /// motion finds a pusher of any speed, even one that has jumped clean over the character.
    fn first_push(&self, reach: f32, passed: Option<ColliderId>) -> Option<Push> {
        let probe = &self.probe;
        let (start, motions) = (probe.start, probe.motions);
        let center = start + probe.hull.bounds().center();
        let area = probe.area(start, self.pos - start).grown(reach);
        let mut first: Option<Push> = None;
        // Only what moved is asked for its pieces, as one fast collider makes the area large for all.
        probe
            .world
            .each_body(area, &probe.filter, |collider, body| {
                let is_ignored = || passed == Some(collider) || probe.passes(collider);
                let Some(moved) = motions.of(collider, center).filter(|_| !is_ignored()) else {
                    return;
                };
                let (from, relative) = (start + moved, (self.pos - start) - moved);
                body.placed()
                    .each_part(probe.area(from, relative), Detail::Outline, |part| {
                        let piece = Piece {
                            collider,
                            cell: part.cell,
                            convex: part.convex,
                            one_way: part.one_way,
                        };
                        let Some(stop) = probe.meet(from, relative, &piece) else {
                            return;
                        };
                        let (surface, time) = (stop.surface, stop.distance / relative.length());
                        let depth = -relative.dot(surface.normal) * (1.0 - time);
                        if depth > probe.skin / 4.0
                            && first.is_none_or(|first| {
                                (time, collider) < (first.time, first.surface.collider)
                            })
                        {
                            first = Some(Push {
                                surface,
                                depth,
                                time,
                                speed: moved.length(),
                            });
                        }
                    });
            });
        first
    }

    /// Whether there was room to get out of a pusher's way.
    fn give_way(&mut self, push: Push) -> bool {
        let (normal, mut depth) = (push.surface.normal, push.depth);
        let (motions, mut direction) = (self.probe.motions, normal);
        for _ in 0..MAX_SLIDES {
            let cosine = direction.dot(normal);
            if cosine < LEAST_SLIDE_COSINE {
                break;
            }
            let motion = direction * (depth / cosine);
            let (gone, Some(obstacle)) =
                self.advance_among(motion, &|piece| motions.is_still(piece))
            else {
                return true;
            };
            depth -= gone * cosine;
            direction = tangent(obstacle.normal, normal);
        }
        depth < self.probe.skin
    }

    /// Ends inside the pusher, and on the near side of everything else.
    fn get_caught(&mut self, Push { surface, speed, .. }: Push) {
        let motion = self.pos - self.probe.start;
        self.pos = self.probe.start;
        self.advance_among(motion, &|piece| piece.collider != surface.collider);
        // A slow pusher is still on its own side, so recovery can tell whether there is any room.
        if speed > self.probe.size / 2.0 {
            self.touched.crusher = Some(surface);
        }
    }

    fn note(&mut self, surface: Surface) {
        if self.probe.is_floor(surface.normal) {
            self.touched.floor = Some(surface);
        } else {
            self.bump(surface);
        }
    }
}
