//! The order of one move: platforms, recovery, and then the character's own motion.

use stage_core::glam::Vec2;
use stage_core::math::cos;

use super::body::Body;
use super::mover::{Mover, clip};
use super::platforms::{Anchor, Motions};
use super::probe::Probe;
use super::recovery::Arrival;
use super::surface::Touched;
use super::{Character, LastMove, Surface};
use crate::{CollideError, ColliderId, CollisionWorld, QueryFilter};

/// A slope at exactly the limit stays a floor whatever the rounding, by this many radians.
const SLOPE_TOLERANCE: f32 = 0.005;

impl Character {
    /// Moves by `motion`, which a crowd makes differ from the velocity's.
    pub(crate) fn move_body(
        &mut self,
        world: &mut CollisionWorld,
        body: Body,
        (motion, dt): (Vec2, f32),
        ignores: &dyn Fn(ColliderId) -> bool,
    ) -> Result<(), CollideError> {
        let (start, mask) = (body.pos, body.mask);
        let skin = body.skin(motion);
        let is_here = |last: &LastMove| last.pos.distance(start) <= skin;
        let last = self.last.filter(is_here);
        // Colliders' motion lasts until the world's next step, and must push only once. It does
        // not reach a character that has jumped into its wake.
        let is_fresh = self.last.is_none() || last.is_some_and(|last| last.step != world.steps());
        let motions = Motions {
            world,
            anchor: last.and_then(|last| last.anchor),
            greatest: if is_fresh {
                world.greatest_travel(mask)
            } else {
                0.0
            },
        };
        let arrival = match last {
            None => Arrival::Placed,
            Some(_) if self.is_crushed() => Arrival::Crushed,
            Some(_) => Arrival::Moved,
        };
        let drift = last.map_or(Vec2::ZERO, |last| last.drift);
        let motion = motion + drift * dt;
        let floor_velocity = Some(motions.carry() / dt).filter(|velocity| velocity.is_finite());
        let floor_velocity = floor_velocity.unwrap_or(Vec2::ZERO);

        let mut mover = self.mover(body, skin, motions, ignores);
        mover.run(motion, arrival, self.is_dropping.then_some(floor_velocity));
        let drift = self.keep_momentum(&mut mover, motions.anchor.map(|_| floor_velocity), drift);
        let Mover { pos, velocity, .. } = mover;
        let touched = mover
            .touched
            .map(|surface| mover.probe.with_cell(pos, surface));
        let anchor = touched.floor.and_then(|floor| Anchor::new(world, floor));

        world.set_pos(self.collider, pos)?;
        world.note_walk(self.collider);
        self.last = Some(LastMove {
            pos,
            step: world.steps(),
            anchor,
            drift,
        });
        (self.velocity, self.touched, self.travel) = (velocity, touched, pos - start);
        self.floor_velocity = if anchor.is_some() {
            floor_velocity
        } else {
            Vec2::ZERO
        };
        self.is_dropping = false;
        Ok(())
    }

    fn mover<'a>(
        &self,
        body: Body,
        skin: f32,
        motions: Motions<'a>,
        ignores: &'a dyn Fn(ColliderId) -> bool,
    ) -> Mover<'a> {
        let (mut hull, pos) = (body.hull, body.pos);
        let size = hull.thickness();
        hull.shrink(skin);
        let probe = Probe {
            world: motions.world,
            motions,
            start: pos,
            hull,
            skin,
            size,
            up: body.up,
            floor_cosine: cos(self.max_slope + SLOPE_TOLERANCE).max(0.01),
            filter: QueryFilter::new()
                .with_mask(body.mask)
                .ignoring(self.collider),
            ignores,
            layers: body.layers,
            ignores_one_way: false,
            lifts_others: false,
        };
        Mover {
            probe,
            step_height: self.step_height,
            pos,
            velocity: self.velocity,
            touched: Touched::default(),
        }
    }

    /// Passes on the velocity of a floor that was just left. Gives the part that is kept apart from
    /// the character's velocity, which most games set anew across on every tick.
    fn keep_momentum(
        &self,
        mover: &mut Mover<'_>,
        floor_velocity: Option<Vec2>,
        drift: Vec2,
    ) -> Vec2 {
        let (up, touched) = (mover.probe.up, mover.touched);
        if touched.floor.is_some() || !self.keeps_momentum {
            return Vec2::ZERO;
        }
        let rise = floor_velocity.map_or(0.0, |velocity| velocity.dot(up));
        if rise > 0.0 && touched.ceiling.is_none() && !self.is_dropping {
            mover.velocity += up * rise;
        }
        let drift = floor_velocity.map_or(drift, |velocity| velocity - up * rise);
        let is_blocked = |wall: Surface| wall.normal.dot(drift) < 0.0;
        if touched.wall.is_some_and(is_blocked) {
            Vec2::ZERO
        } else {
            drift
        }
    }
}

impl Mover<'_> {
    /// `dropping` is the floor's velocity, if the character drops through one-way floors.
    fn run(&mut self, mut motion: Vec2, arrival: Arrival, dropping: Option<Vec2>) {
        let Probe {
            start, up, motions, ..
        } = self.probe;
        // Or else a lift would crush the lower of two, such as a crate with the player on it.
        self.probe.lifts_others = up != Vec2::ZERO;
        self.yield_to(&mut motion);
        // In open space, one question takes the place of all that follow.
        if motions.anchor.is_none()
            && self.pos == start
            && self.probe.is_empty(self.probe.area(start, motion))
        {
            self.pos += motion;
            return;
        }
        if self.touched.crusher.is_none() {
            self.recover(arrival);
        }
        // They block its own motion, unless it has been lifted into them.
        self.probe.lifts_others = (self.pos - start).dot(up) > 0.0;
        if up == Vec2::ZERO {
            self.probe.ignores_one_way = dropping.is_some();
            return self.glide(motion);
        }
        if self.touched.ceiling.is_some() {
            motion = clip(motion, -up);
        }
        // A floor that rises into a jump ends it, unless the jump starts from that floor.
        let is_grounded = match motions.anchor {
            Some(_) => !self.is_rising(),
            None => self.touched.floor.is_some(),
        };
        self.touched.floor = None;
        if is_grounded {
            self.snap(self.reach_after(self.pos - start - motions.carry()));
        }
        self.probe.ignores_one_way = dropping.is_some();
        match (self.touched.floor, dropping) {
            (Some(floor), Some(velocity)) if floor.is_one_way => {
                self.drop_from(floor.normal, velocity, motion)
            }
            (Some(_), _) => {
                let left = self.walk(motion.dot(up.perp()));
                if self.touched.floor.is_none() {
                    self.fly(up.perp() * left + up * motion.dot(up).min(0.0));
                }
            }
            (None, _) => self.fly(motion),
        }
    }
}
