//! Reading, pushing and changing one body.

use std::fmt;

use rapier2d::prelude::{RigidBody, RigidBodyHandle};
use stage_core::glam::Vec2;
use stage_core::{NodeId, Stage};

use crate::body_state::BodyState;
use crate::convert::{from_vector, to_vector};
use crate::error::{Result, check_amount, check_point, check_vector};
use crate::world::{lend, world_mut};
use crate::{Body, BodyKind, PhysicsError, StagePhysics};

/// Reads one body. Its position and its rotation are its node's.
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(crate) state: &'a BodyState,
    pub(crate) body: &'a RigidBody,
}

impl BodyRef<'_> {
    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.state.body.kind
    }

    /// The velocity of its centre of mass, in units per second. A kinematic body that its node drives
    /// has the velocity at which it moved in the last step.
    pub fn velocity(&self) -> Vec2 {
        match self.state.body.has_velocity() {
            true => self.state.body.velocity,
            false => from_vector(self.body.linvel()),
        }
    }

    /// How fast it turns clockwise, in radians per second.
    pub fn angular_velocity(&self) -> f32 {
        match self.state.body.has_velocity() {
            true => self.state.body.angular_velocity,
            false => self.body.angvel(),
        }
    }

    /// Its mass. An impulse of this times a velocity changes its velocity by that much.
    pub fn mass(&self) -> f32 {
        self.body.mass()
    }

    /// Its centre of mass, in the world.
    pub fn center_of_mass(&self) -> Vec2 {
        from_vector(self.body.center_of_mass())
    }

    /// Whether it has come to rest, and is left out of the simulation until something wakes it.
    pub fn is_sleeping(&self) -> bool {
        self.body.is_sleeping()
    }

    /// All of its settings, with the velocities that it has of its own, to make another like it.
    pub fn to_body(&self) -> Body {
        let mut body = self.state.body.clone();
        if body.kind == BodyKind::Dynamic {
            (body.velocity, body.angular_velocity) = (self.velocity(), self.angular_velocity());
        }
        body
    }

    /// Its handle in [rapier's world](crate::Physics::rapier).
    pub fn handle(&self) -> RigidBodyHandle {
        self.state.handle
    }
}

impl fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BodyRef").field(&self.to_body()).finish()
    }
}

/// Pushes and changes one body. Each call wakes it, unless it changes nothing.
///
/// Vectors and points are in the world. Forces and impulses move only dynamic bodies. To put a body
/// somewhere else, move its node.
#[derive(Debug)]
pub struct BodyMut<'a> {
    pub(crate) stage: &'a mut Stage,
    pub(crate) node: NodeId,
}

impl BodyMut<'_> {
    /// Sets its velocity. A kinematic body keeps that until it is set again, and a fixed one refuses it.
    pub fn set_velocity(&mut self, velocity: Vec2) -> Result<&mut Self> {
        self.edit(|body| body.velocity = velocity)
    }

    /// Sets how fast it turns clockwise, in radians per second.
    pub fn set_angular_velocity(&mut self, velocity: f32) -> Result<&mut Self> {
        self.edit(|body| body.angular_velocity = velocity)
    }

    /// Changes any of its settings: its kind, its shape, its friction and so on. It keeps its joints.
    /// A body whose kind changes stops, unless the same change gives it another velocity.
    ///
    /// If the result is not valid, nothing changes.
    pub fn edit(&mut self, change: impl FnOnce(&mut Body)) -> Result<&mut Self> {
        let node = self.node;
        let mut body = self.stage.body(node)?.to_body();
        let (old_kind, old_motion) = (body.kind, (body.velocity, body.angular_velocity));
        change(&mut body);
        if body.kind != old_kind && (body.velocity, body.angular_velocity) == old_motion {
            (body.velocity, body.angular_velocity) = (Vec2::ZERO, 0.0);
        }
        body.check()?;
        let edited = lend(self.stage, |stage, world| {
            world.body_edit(stage, node, body)
        });
        edited.unwrap_or(Err(PhysicsError::NoBody(node)))?;
        Ok(self)
    }

    /// Changes its momentum at once, as a kick at its centre of mass would.
    pub fn apply_impulse(&mut self, impulse: Vec2) -> Result<&mut Self> {
        check_vector("an impulse", impulse)?;
        self.push(|body| body.apply_impulse(to_vector(impulse), true))
    }

    /// The same at a point, which may also turn it.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) -> Result<&mut Self> {
        check_vector("an impulse", impulse)?;
        check_point("the point of an impulse", point)?;
        self.push(|body| body.apply_impulse_at_point(to_vector(impulse), to_vector(point), true))
    }

    /// Changes its angular momentum at once.
    pub fn apply_angular_impulse(&mut self, impulse: f32) -> Result<&mut Self> {
        check_amount("an angular impulse", impulse)?;
        self.push(|body| body.apply_torque_impulse(impulse, true))
    }

    /// Pushes at its centre of mass throughout this tick. Call it in each tick for a lasting force.
    pub fn apply_force(&mut self, force: Vec2) -> Result<&mut Self> {
        check_vector("a force", force)?;
        self.push(|body| body.add_force(to_vector(force), true))
    }

    /// The same at a point, which may also turn it.
    pub fn apply_force_at(&mut self, force: Vec2, point: Vec2) -> Result<&mut Self> {
        check_vector("a force", force)?;
        check_point("the point of a force", point)?;
        self.push(|body| body.add_force_at_point(to_vector(force), to_vector(point), true))
    }

    /// Twists it clockwise throughout this tick.
    pub fn apply_torque(&mut self, torque: f32) -> Result<&mut Self> {
        check_amount("a torque", torque)?;
        self.push(|body| body.add_torque(torque, true))
    }

    /// Wakes it, and with it all that it touches or is joined to.
    pub fn wake(&mut self) -> Result<&mut Self> {
        self.push(|body| body.wake_up(true))
    }

    fn push(&mut self, push: impl FnOnce(&mut RigidBody)) -> Result<&mut Self> {
        let handle = self.stage.body(self.node)?.handle();
        let world = world_mut(self.stage);
        if let Some(body) = world.and_then(|world| world.engine.rapier.bodies.get_mut(handle)) {
            let before = *body.vels();
            push(body);
            let speed = check_vector("the velocity after an impulse", from_vector(body.linvel()));
            let spin = check_amount("the angular velocity after an impulse", body.angvel());
            speed
                .and(spin)
                .inspect_err(|_| body.set_vels(before, false))?;
        }
        Ok(self)
    }
}
