//! Adding, changing and removing the bodies of a world.

use rapier2d::prelude::{RigidBody, RigidBodyActivation, RigidBodyBuilder, RigidBodyType};
use stage_core::glam::Vec2;
use stage_core::{NodeId, Stage};

use crate::body_state::{BodyState, Colliders, Form};
use crate::colliders::same_surface;
use crate::convert::to_vector;
use crate::error::Result;
use crate::placement::Placement;
use crate::world::World;
use crate::{Body, BodyKind, PhysicsError};

impl World {
    pub(crate) fn body(&self, node: NodeId) -> Result<(&BodyState, &RigidBody)> {
        let state = self.bodies.get(&node);
        let both =
            state.and_then(|state| Some((state, self.engine.rapier.bodies.get(state.handle)?)));
        both.ok_or(PhysicsError::NoBody(node))
    }

    pub(crate) fn body_add(&mut self, stage: &Stage, node: NodeId, mut body: Body) -> Result {
        if self.body(node).is_ok() {
            return Err(PhysicsError::HasBody(node));
        }
        let placement = Placement::of(stage, node)?;
        let (pose, stretch) = (placement.pose(node)?, placement.stretch(node)?);
        let form = Form::of(stage, node, &body, stretch, &self.engine)?;
        // Its last body may have been taken out of rapier's own world.
        self.body_remove(node);

        let mut rigid = RigidBodyBuilder::new(body_type(body.kind))
            .pose(pose)
            .build();
        configure(&mut rigid, None, &mut body);
        let mut state = BodyState {
            handle: self.engine.rapier.insert_body(rigid),
            body,
            colliders: Colliders::None,
            stretch,
            agreed: (placement, pose),
            target: None,
            unindexed: false,
            cannot_follow: false,
            cannot_lead: false,
        };
        state.set_form(node, form, &mut self.engine);
        note_form(&mut state, node, &mut self.tile_nodes, &mut self.unindexed);
        self.bodies.insert(node, state);
        Ok(())
    }

    pub(crate) fn body_edit(&mut self, stage: &Stage, node: NodeId, mut body: Body) -> Result {
        let state = self.bodies.get_mut(&node);
        let state = state.ok_or(PhysicsError::NoBody(node))?;
        let old = &state.body;
        let same_kind = (old.kind, old.enabled) == (body.kind, body.enabled);
        let same_form = old.shape == body.shape && same_surface(old, &body);
        let form = (!same_kind || !same_form)
            .then(|| Form::of(stage, node, &body, state.stretch, &self.engine))
            .transpose()?;

        if !same_kind && let Some(target) = state.target {
            state.teleport(target, &mut self.engine);
        }
        if let Some(rigid) = self.engine.rapier.bodies.get_mut(state.handle) {
            configure(rigid, Some(&state.body), &mut body);
        }
        state.body = body;
        if let Some(form) = form {
            state.set_form(node, form, &mut self.engine);
            note_form(state, node, &mut self.tile_nodes, &mut self.unindexed);
        }
        Ok(())
    }

    /// Rapier takes the colliders and the joints with the body, and wakes what they held.
    pub(crate) fn body_remove(&mut self, node: NodeId) {
        let Some(state) = self.bodies.remove(&node) else {
            return;
        };
        if let Colliders::Tiles(tiles) = &state.colliders {
            tiles.remove(&mut self.engine);
        }
        let rapier = &mut self.engine.rapier;
        let joints = rapier.impulse_joints.len();
        let removed = rapier.remove_body(state.handle);
        if removed.is_none() || rapier.impulse_joints.len() != joints {
            (self.joints).retain(|_, joint| rapier.impulse_joints.contains(joint.handle));
        }
        self.tile_nodes.retain(|&other| other != node);
        if state.unindexed {
            self.unindexed.retain(|&other| other != node);
        }
    }
}

/// Puts a body whose colliders are new in the lists that queries go through.
fn note_form(
    state: &mut BodyState,
    node: NodeId,
    tile_nodes: &mut Vec<NodeId>,
    unindexed: &mut Vec<NodeId>,
) {
    tile_nodes.retain(|&other| other != node);
    if matches!(state.colliders, Colliders::Tiles(_)) {
        tile_nodes.push(node);
    }
    state.mark_unindexed(node, unindexed);
}

fn body_type(kind: BodyKind) -> RigidBodyType {
    match kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
        BodyKind::Fixed => RigidBodyType::Fixed,
    }
}

/// Hands a dynamic body's velocities over to rapier. The rest is set only if some of it differs from
/// `old`, so that a new velocity does not undo what a game has set in rapier's own world.
fn configure(rigid: &mut RigidBody, old: Option<&Body>, body: &mut Body) {
    let settings = |body: &Body| {
        let flags = (body.lock_rotation, body.ccd, body.can_sleep, body.enabled);
        (
            body.kind,
            flags,
            body.damping,
            body.angular_damping,
            body.gravity_scale,
        )
    };
    if old.is_none_or(|old| settings(old) != settings(body)) {
        rigid.set_body_type(body_type(body.kind), true);
        rigid.set_linear_damping(body.damping);
        rigid.set_angular_damping(body.angular_damping);
        rigid.set_gravity_scale(body.gravity_scale, true);
        rigid.lock_rotations(body.lock_rotation, true);
        rigid.enable_ccd(body.ccd);
        rigid.set_enabled(body.enabled);
        let thresholds = match body.can_sleep {
            true => RigidBodyActivation::active(),
            false => RigidBodyActivation::cannot_sleep(),
        };
        let activation = rigid.activation_mut();
        activation.normalized_linear_threshold = thresholds.normalized_linear_threshold;
        activation.angular_threshold = thresholds.angular_threshold;
        rigid.wake_up(true);
    }
    if body.kind == BodyKind::Dynamic {
        rigid.set_linvel(to_vector(body.velocity), true);
        rigid.set_angvel(body.angular_velocity, true);
        (body.velocity, body.angular_velocity) = (Vec2::ZERO, 0.0);
    }
}
