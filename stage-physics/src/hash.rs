//! Physics in the hash of a game's state.

use rapier2d::prelude::{Collider, GenericJoint, Pose, RigidBody};
use stage_core::glam::Vec2;
use stage_core::{Stage, StateHasher};

use crate::BodyContact;
use crate::body_state::Colliders;
use crate::convert::{facing, from_vector};
use crate::world::world;

/// Adds a tree's bodies, joints and contacts to a hash, with those that were added to rapier's own
/// world. The runtime in `stage` does so after each tick. A tree with no physics adds nothing.
pub fn hash_physics(stage: &Stage, hasher: &mut StateHasher) {
    let Some(world) = world(stage) else {
        return;
    };
    let rapier = &world.engine.rapier;
    let parameters = &rapier.integration_parameters;
    let settings = (parameters.length_unit, parameters.num_solver_iterations);
    hasher.add(&(from_vector(rapier.gravity), settings));

    hasher.add(&world.bodies.len());
    for (&node, state) in &world.bodies {
        let body = &state.body;
        let stretch = (state.stretch.x_axis, state.stretch.y_axis);
        hasher.add(&(node.code(), state.handle.into_raw_parts(), stretch));
        hasher.add(&(body.velocity, body.angular_velocity, body.one_way));
        hasher.add(&(body.layers, body.mask, body.can_sleep));
        match &state.colliders {
            Colliders::Tiles(tiles) => hasher.add(&tiles.grid),
            _ => hasher.add(&body.shape),
        };
    }
    hasher.add(&(rapier.bodies.len(), rapier.colliders.len()));
    rapier
        .bodies
        .iter()
        .for_each(|(_, body)| add_body(body, hasher));
    rapier
        .colliders
        .iter()
        .for_each(|(_, collider)| add_collider(collider, hasher));

    hasher.add(&rapier.impulse_joints.len());
    for (_, joint) in rapier.impulse_joints.iter() {
        hasher.add(&[joint.body1(), joint.body2()].map(|body| body.into_raw_parts()));
        add_joint(&joint.data, hasher);
    }

    hasher.add(&(world.contacts.current.len(), world.contacts.events.len()));
    for contact in &world.contacts.current {
        add_contact(contact, hasher);
    }
    for event in &world.contacts.events {
        add_contact(&event.contact, hasher.add(&(event.phase as u8)));
    }
}

fn add_body(body: &RigidBody, hasher: &mut StateHasher) {
    let motion = (from_vector(body.linvel()), body.angvel());
    let flags = (body.is_sleeping(), body.is_enabled(), body.is_ccd_enabled());
    let damping = (body.linear_damping(), body.angular_damping());
    hasher.add(&(
        body.body_type() as u8,
        values(body.position()),
        motion,
        flags,
    ));
    hasher.add(&(
        body.mass(),
        damping,
        body.gravity_scale(),
        body.locked_axes().bits(),
    ));
    hasher.add(&(from_vector(body.user_force()), body.user_torque()));
}

fn add_collider(collider: &Collider, hasher: &mut StateHasher) {
    let groups = collider.collision_groups();
    let groups = (groups.memberships.bits(), groups.filter.bits());
    let surface = (collider.friction(), collider.restitution());
    hasher.add(&(surface, groups, collider.is_sensor()));
}

fn add_joint(joint: &GenericJoint, hasher: &mut StateHasher) {
    let axes = [
        joint.locked_axes,
        joint.limit_axes,
        joint.motor_axes,
        joint.coupled_axes,
    ];
    let frames = [&joint.local_frame1, &joint.local_frame2].map(values);
    hasher.add(&(frames, axes.map(|axes| axes.bits()), joint.contacts_enabled));
    for (limits, motor) in joint.limits.iter().zip(&joint.motors) {
        let spring = (motor.target_pos, motor.stiffness, motor.damping);
        hasher.add(&(
            limits.min,
            limits.max,
            spring,
            motor.target_vel,
            motor.max_force,
        ));
    }
}

fn add_contact(contact: &BodyContact, hasher: &mut StateHasher) {
    let nodes = (contact.node.code(), contact.other.code());
    hasher.add(&(nodes, contact.point, contact.normal, contact.impulse));
}

fn values(pose: &Pose) -> (Vec2, Vec2) {
    (from_vector(pose.translation), facing(pose))
}
