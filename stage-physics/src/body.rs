//! The description of a body.

use stage_collide::{Collider, CollisionShape};
use stage_core::glam::Vec2;

use crate::NonExhaustive;
use crate::error::{
    MAX_AMOUNT, Result, check_amount, check_direction, check_range, check_vector, invalid,
};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, forces, contacts and joints move it, and it moves its node.
    Dynamic,
    /// It goes where its node goes, and pushes and carries dynamic bodies on the way. Nothing stops
    /// it. With a velocity of its own, it moves its node.
    Kinematic,
    /// It stands still. If its node moves it jumps there, and carries nothing along.
    Fixed,
}

/// A rigid body, to give to a node with [`body_add`](crate::StagePhysics::body_add).
///
/// ```
/// use stage_collide::CollisionShape;
/// use stage_core::glam::Vec2;
/// use stage_physics::Body;
///
/// let circle = CollisionShape::circle(Vec2::ZERO, 8.0)?;
/// let rubber_ball = Body { bounce: 0.8, angular_damping: 1.0, ..Body::dynamic(circle) };
/// # Ok::<(), stage_collide::CollideError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Its outline, measured from its node's origin, which is the middle of a centred sprite. It is
    /// scaled as the node is.
    ///
    /// If it is a [`ColliderGrid`](stage_collide::ColliderGrid) and the node has one as node data, as a
    /// tile layer's does, the body follows every change to that one.
    pub shape: CollisionShape,
    /// Its velocity in the world, in units per second.
    pub velocity: Vec2,
    /// How fast it turns clockwise, in radians per second.
    pub angular_velocity: f32,
    /// The mass of a square [metre](crate::PhysicsSettings::units_per_meter) of it. It is 1 by default.
    pub density: f32,
    /// Its whole mass, in place of what its density gives.
    pub mass: Option<f32>,
    /// How much it grips: 0 is ice, and the default is 0.5. A contact has the geometric mean of its
    /// two bodies' values, so ice is slippery for everything.
    pub friction: f32,
    /// The share of its speed that it keeps in a hit, from 0, the default, to 1. A contact has the
    /// greater of its two bodies' values.
    pub bounce: f32,
    /// How quickly it slows by itself, as if in air: at 1 it loses about 63% of its speed in a second.
    pub damping: f32,
    /// The same for its turning.
    pub angular_damping: f32,
    /// What gravity is multiplied by for it.
    pub gravity_scale: f32,
    /// Whether contacts, joints and forces never turn it.
    pub lock_rotation: bool,
    /// Whether it is swept against dynamic and kinematic bodies when it is fast, as a bullet needs.
    /// Every dynamic body is swept against fixed ones.
    pub ccd: bool,
    /// Whether it is left out of the simulation once it has come to rest, until something wakes it.
    pub can_sleep: bool,
    /// Whether it only reports what overlaps it, and stops nothing.
    pub sensor: bool,
    /// The layers that it is in, one for each bit. It is in the first by default.
    pub layers: u32,
    /// The layers that it meets, which by default are all. Two bodies meet only if the mask of each has
    /// a layer of the other. A sensor sees all that is in its own mask.
    pub mask: u32,
    /// Its solid side, in its shape's space. Bodies pass through from any other side, so `Vec2::NEG_Y`
    /// makes a platform to jump up through.
    pub one_way: Option<Vec2>,
    /// Whether it takes part at all. A disabled body keeps its joints, for when it is enabled again.
    pub enabled: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Body {
    /// A body that falls, collides and moves its node.
    pub fn dynamic(shape: CollisionShape) -> Self {
        Self::new(BodyKind::Dynamic, shape)
    }

    /// A body that its node drives, such as a lift.
    pub fn kinematic(shape: CollisionShape) -> Self {
        Self::new(BodyKind::Kinematic, shape)
    }

    /// A body that stands still, such as a wall.
    pub fn fixed(shape: CollisionShape) -> Self {
        Self::new(BodyKind::Fixed, shape)
    }

    fn new(kind: BodyKind, shape: CollisionShape) -> Self {
        Self {
            kind,
            shape,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            density: 1.0,
            mass: None,
            friction: 0.5,
            bounce: 0.0,
            damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
            ccd: false,
            can_sleep: true,
            sensor: false,
            layers: 1,
            mask: u32::MAX,
            one_way: None,
            enabled: true,
            _non_exhaustive: NonExhaustive,
        }
    }

    /// The same as a [sensor](#structfield.sensor).
    #[must_use]
    pub fn sensor(self) -> Self {
        Self {
            sensor: true,
            ..self
        }
    }

    pub(crate) fn has_velocity(&self) -> bool {
        self.velocity != Vec2::ZERO || self.angular_velocity != 0.0
    }

    pub(crate) fn check(&self) -> Result {
        check_vector("a body's velocity", self.velocity)?;
        check_amount("a body's angular velocity", self.angular_velocity)?;
        check_range("a body's density", self.density, 1e-6..=1e6)?;
        if let Some(mass) = self.mass {
            check_range("a body's mass", mass, 1e-6..=MAX_AMOUNT)?;
        }
        check_range("a body's friction", self.friction, 0.0..=1e6)?;
        check_range("a body's bounce", self.bounce, 0.0..=1.0)?;
        check_range("a body's damping", self.damping, 0.0..=1e6)?;
        check_range("a body's angular damping", self.angular_damping, 0.0..=1e6)?;
        check_range("a body's gravity scale", self.gravity_scale, -1e6..=1e6)?;
        if let Some(side) = self.one_way {
            check_direction("a body's one-way side", side)?;
        }
        if self.kind == BodyKind::Fixed && self.has_velocity() {
            return invalid("a fixed body cannot have a velocity: make it kinematic");
        }
        Ok(())
    }
}

/// A fixed body with the collider's shape, layers and other settings, such as those of a tile layer or
/// of a level's object. Give it to the node that the collider follows, since its transform is dropped.
impl From<Collider> for Body {
    fn from(collider: Collider) -> Self {
        Self {
            sensor: collider.sensor,
            layers: collider.layers,
            mask: collider.mask,
            one_way: collider.one_way,
            enabled: collider.enabled,
            ..Self::fixed(collider.shape)
        }
    }
}
