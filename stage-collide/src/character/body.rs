//! Checks a character before it moves, and takes what a move needs from its collider.

use std::f32::consts::FRAC_PI_2;

use stage_core::Rect;
use stage_core::glam::{Affine2, Vec2};

use super::Character;
use super::hull::{Hull, MAX_CORNERS};
use crate::error::check_points;
use crate::{CollideError, CollisionWorld};

/// The skin's share of the hull's size.
const SKIN_OF_SIZE: f32 = 1.0 / 512.0;
/// Its least share of a coordinate, which is at least four steps of an `f32`.
const SKIN_OF_COORDINATE: f32 = 4.0 * f32::EPSILON;
/// A motion is taken to end no further out than this, since a huge one is mostly cut short.
const FARTHEST: f32 = 32_768.0;

/// A character's collider, once it and the character's settings are known to be sound.
pub(crate) struct Body {
    pub(crate) hull: Hull,
    pub(crate) pos: Vec2,
    /// A unit vector, or zero.
    pub(crate) up: Vec2,
    pub(crate) mask: u32,
    pub(super) layers: u32,
    pub(crate) is_enabled: bool,
}

impl Body {
    /// The gap that the [hull](Hull) keeps to everything during a motion.
    pub(super) fn skin(&self, motion: Vec2) -> f32 {
        let size = self.hull.thickness();
        let end = (self.pos + motion).abs().min(Vec2::splat(FARTHEST));
        let farthest = self.pos.abs().max(end).max_element();
        (size * SKIN_OF_SIZE)
            .max(farthest * SKIN_OF_COORDINATE)
            .min(size / 8.0)
    }
}

impl Character {
    /// `None` while the collider has no place. A move would take its node to zero.
    pub(crate) fn body(
        &self,
        world: &CollisionWorld,
        dt: f32,
    ) -> Result<Option<Body>, CollideError> {
        self.check(dt)?;
        let body = world.body(self.collider)?;
        let collider = &body.collider;
        if collider.enabled && body.bounds == Rect::NOTHING {
            return Ok(None);
        }
        check_points(
            "the end of a character's move",
            &[collider.pos() + self.velocity * dt],
        )?;
        let turn = Affine2::from_mat2(collider.transform.matrix2);
        let hull = collider
            .shape
            .as_convex()
            .and_then(|shape| Hull::new(shape.transformed(turn)));
        let hull = hull.filter(Hull::has_area).ok_or_else(|| {
            CollideError::Invalid(format!(
                "a character's shape must be a box, a circle, a capsule or a convex polygon of up to {MAX_CORNERS} corners"
            ))
        })?;
        Ok(Some(Body {
            hull,
            pos: collider.pos(),
            up: self.up.normalize_or_zero(),
            mask: collider.mask,
            layers: collider.layers,
            is_enabled: collider.enabled,
        }))
    }

    fn check(&self, dt: f32) -> Result<(), CollideError> {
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
        )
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
