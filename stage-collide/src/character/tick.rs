//! The order of one move: platforms, recovery, and then the character's own motion.

use std::f32::consts::FRAC_PI_2;

use stage_core::glam::{Affine2, Vec2};
use stage_core::math::cos;

use super::hull::{Hull, MAX_CORNERS};
use super::mover::{Mover, clip};
use super::platforms::{Anchor, Motions};
use super::probe::Probe;
use super::recovery::Arrival;
use super::surface::Touched;
use super::{Character, LastMove};
use crate::error::check_points;
use crate::{CollideError, ColliderId, CollisionWorld, QueryFilter};

/// The skin's share of the hull's size.
const SKIN_OF_SIZE: f32 = 1.0 / 512.0;
/// Its least share of a coordinate, which is at least four steps of an `f32`.
const SKIN_OF_COORDINATE: f32 = 4.0 * f32::EPSILON;
/// A motion is taken to end no further out than this, since a huge one is mostly cut short.
const FARTHEST: f32 = 32_768.0;
/// A slope at exactly the limit stays a floor whatever the rounding, by this many radians.
const SLOPE_TOLERANCE: f32 = 0.005;

/// A character's collider, once it and the character's settings are known to be sound.
pub(crate) struct Body {
    pub(crate) hull: Hull,
    pub(crate) pos: Vec2,
    /// A unit vector, or zero.
    pub(crate) up: Vec2,
    mask: u32,
}

impl Character {
    pub(crate) fn body(&self, world: &CollisionWorld, dt: f32) -> Result<Body, CollideError> {
        let Self {
            velocity,
            up,
            max_slope,
            step_height,
            weight,
            ..
        } = *self;
        require(
            dt.is_finite() && dt >= 0.0,
            "time step",
            &dt,
            "finite and not negative",
        )?;
        check_points("a character's velocity", &[velocity])?;
        require(up.is_finite(), "up", &up, "finite")?;
        let is_slope = (0.0..FRAC_PI_2).contains(&max_slope);
        require(
            is_slope,
            "max_slope",
            &max_slope,
            "in radians, from 0 to less than a right angle",
        )?;
        let is_height = (0.0..f32::INFINITY).contains(&step_height);
        require(
            is_height,
            "step_height",
            &step_height,
            "finite and not negative",
        )?;
        require(
            weight.is_finite() && weight > 0.0,
            "weight",
            &weight,
            "finite and positive",
        )?;

        let collider = world.collider(self.collider)?;
        check_points(
            "the end of a character's move",
            &[collider.pos() + velocity * dt],
        )?;
        let turn = Affine2::from_mat2(collider.transform.matrix2);
        let hull = collider
            .shape
            .as_convex()
            .and_then(|shape| Hull::new(shape.transformed(turn)));
        let hull = hull.filter(|hull| hull.thickness() > 0.0).ok_or_else(|| {
            CollideError::Invalid(format!(
                "a character's shape must be a box, a circle, a capsule or a convex polygon of up to {MAX_CORNERS} corners"
            ))
        })?;
        Ok(Body {
            hull,
            pos: collider.pos(),
            up: up.normalize_or_zero(),
            mask: collider.mask,
        })
    }

    /// Moves by `motion`, which a crowd makes differ from the velocity's.
    pub(crate) fn move_body(
        &mut self,
        world: &mut CollisionWorld,
        body: Body,
        (motion, dt): (Vec2, f32),
        ignores: &dyn Fn(ColliderId) -> bool,
    ) -> Result<(), CollideError> {
        let (start, mask) = (body.pos, body.mask);
        let mut mover = self.mover(world, body, motion, ignores);
        let is_here = |last: &LastMove| last.pos.distance(start) <= mover.probe.skin;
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

        let reach = motions.greatest + 2.0 * mover.probe.skin;
        if motions.anchor.is_none()
            && mover
                .probe
                .is_empty(mover.probe.area(start, motion).grown(reach))
        {
            mover.pos += motion;
        } else {
            mover.run(
                motion,
                arrival,
                &motions,
                self.is_dropping.then_some(floor_velocity),
            );
        }

        let drift = self.keep_momentum(&mut mover, motions.anchor.map(|_| floor_velocity), drift);
        let Mover { pos, velocity, .. } = mover;
        let touched = mover
            .touched
            .map(|surface| mover.probe.with_cell(pos, surface));
        let anchor = touched.floor.and_then(|floor| Anchor::new(world, floor));

        world.set_pos(self.collider, pos)?;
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
        world: &'a CollisionWorld,
        Body {
            mut hull,
            pos,
            up,
            mask,
        }: Body,
        motion: Vec2,
        ignores: &'a dyn Fn(ColliderId) -> bool,
    ) -> Mover<'a> {
        let size = hull.thickness();
        let end = (pos + motion).abs().min(Vec2::splat(FARTHEST));
        let farthest = pos.abs().max(end).max_element();
        let skin = (size * SKIN_OF_SIZE)
            .max(farthest * SKIN_OF_COORDINATE)
            .min(size / 8.0);
        hull.shrink(skin);
        let probe = Probe {
            world,
            hull,
            skin,
            size,
            up,
            floor_cosine: cos(self.max_slope + SLOPE_TOLERANCE).max(0.01),
            filter: QueryFilter::new().with_mask(mask).ignoring(self.collider),
            ignores,
            ignores_one_way: false,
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
        let (
            up,
            Touched {
                floor,
                wall,
                ceiling,
                ..
            },
        ) = (mover.probe.up, mover.touched);
        if floor.is_some() || !self.keeps_momentum {
            return Vec2::ZERO;
        }
        let rise = floor_velocity.map_or(0.0, |velocity| velocity.dot(up));
        if rise > 0.0 && ceiling.is_none() && !self.is_dropping {
            mover.velocity += up * rise;
        }
        let drift = floor_velocity.map_or(drift, |velocity| velocity - up * rise);
        if wall.is_some_and(|wall| wall.normal.dot(drift) < 0.0) {
            Vec2::ZERO
        } else {
            drift
        }
    }
}

impl Mover<'_> {
    /// `dropping` is the floor's velocity, if the character drops through one-way floors.
    fn run(
        &mut self,
        mut motion: Vec2,
        arrival: Arrival,
        motions: &Motions<'_>,
        dropping: Option<Vec2>,
    ) {
        let (start, up) = (self.pos, self.probe.up);
        self.yield_to(motions);
        if self.touched.crusher.is_none() {
            self.recover(arrival, motions);
        }
        if up == Vec2::ZERO {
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

fn require(
    holds: bool,
    name: &str,
    value: &dyn std::fmt::Display,
    rule: &str,
) -> Result<(), CollideError> {
    if holds {
        return Ok(());
    }
    Err(CollideError::Invalid(format!(
        "a character's {name} must be {rule}, but is {value}"
    )))
}
