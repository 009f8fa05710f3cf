//! Gives rapier's colliders the settings of the body that they belong to.

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder,
    ColliderHandle, Group, InteractionGroups, InteractionTestMode, RigidBodyHandle,
};
use stage_core::NodeId;
use stage_core::glam::{Mat2, Vec2};

use crate::Body;
use crate::shape::Placed;
use crate::world::{Engine, Owner};

/// A body, as its colliders need to know it.
#[derive(Clone, Copy)]
pub(crate) struct Parent<'a> {
    pub(crate) node: NodeId,
    pub(crate) handle: RigidBodyHandle,
    pub(crate) body: &'a Body,
    /// From its shape's space to its own.
    pub(crate) stretch: Mat2,
}

/// Whether the colliders of the one can stay as they are for the other.
pub(crate) fn same_surface(a: &Body, b: &Body) -> bool {
    let surface = |body: &Body| {
        let filter = (body.sensor, body.layers, body.mask, body.one_way);
        (filter, body.friction, body.bounce, body.density, body.mass)
    };
    surface(a) == surface(b)
}

fn groups(layers: u32, mask: u32) -> InteractionGroups {
    let [layers, mask] = [layers, mask].map(Group::from_bits_retain);
    InteractionGroups::new(layers, mask, InteractionTestMode::And)
}

impl Engine {
    /// `one_way` is a solid side that this collider has of its own, in the shape's space. One that
    /// stands `alone` is put where the body is, and not attached to it.
    pub(crate) fn collider_add(
        &mut self,
        parent: Parent<'_>,
        (pose, shape): Placed,
        one_way: Option<Vec2>,
        alone: bool,
    ) -> ColliderHandle {
        let body = self.rapier.bodies.get(parent.handle).filter(|_| alone);
        let collider = ColliderBuilder::new(shape)
            .position(body.map_or(pose, |body| *body.position() * pose))
            .enabled(parent.body.enabled || !alone)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let handle = self
            .rapier
            .insert_collider(collider, (!alone).then_some(parent.handle));
        self.configure(parent, handle, one_way);
        self.wake_around(handle);
        handle
    }

    pub(crate) fn configure(
        &mut self,
        parent: Parent<'_>,
        handle: ColliderHandle,
        one_way: Option<Vec2>,
    ) {
        let body = parent.body;
        // A side is a normal, which a stretch turns otherwise than it does a direction.
        let one_way = (one_way.or(body.one_way).filter(|_| !body.sensor))
            .and_then(|side| (parent.stretch.inverse().transpose() * side).try_normalize());
        self.owners.set(Owner {
            collider: handle,
            node: parent.node,
            one_way,
            layers: body.layers,
            senses: if body.sensor { body.mask } else { 0 },
        });
        let Some(collider) = self.rapier.colliders.get_mut(handle) else {
            return;
        };
        collider.set_friction(body.friction);
        collider.set_restitution(body.bounce);
        let square_meter = self.settings.units_per_meter * self.settings.units_per_meter;
        match body.mass {
            Some(mass) => collider.set_mass(mass),
            None => collider.set_density(body.density / square_meter),
        }
        collider.set_active_hooks(match one_way {
            Some(_) => ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS,
            None => ActiveHooks::empty(),
        });

        // Rapier pairs two colliders only if both masks agree, but a sensor goes by its own alone. So
        // a sensor is in every layer, and a body that meets nothing is paired and then not solved.
        let layers = if body.sensor { u32::MAX } else { body.layers };
        let mask = if body.mask == 0 { u32::MAX } else { body.mask };
        collider.set_collision_groups(groups(layers, mask));
        collider.set_solver_groups(match body.mask {
            0 => InteractionGroups::none(),
            _ => InteractionGroups::all(),
        });
        collider.set_sensor(body.sensor);
        let (types, events) = match body.sensor {
            true => (ActiveCollisionTypes::all(), ActiveEvents::COLLISION_EVENTS),
            false => Default::default(),
        };
        collider.set_active_collision_types(types);
        collider.set_active_events(events);
    }

    /// Wakes the bodies where a collider has just appeared. Rapier does so only for a dynamic one.
    pub(crate) fn wake_around(&mut self, handle: ColliderHandle) {
        let rapier = &mut self.rapier;
        let Some(collider) = rapier.colliders.get(handle) else {
            return;
        };
        let body = collider.parent().and_then(|body| rapier.bodies.get(body));
        let pose = match body.zip(collider.position_wrt_parent()) {
            Some((body, _)) if body.is_dynamic() => return,
            Some((body, pose)) => *body.position() * *pose,
            None => *collider.position(),
        };
        let area = collider.shape().compute_aabb(&pose);
        let area = area.loosened(rapier.integration_parameters.prediction_distance());
        let near = rapier.intersect_aabb_conservative(area, Default::default());
        let bodies: Vec<_> = near.filter_map(|(_, collider)| collider.parent()).collect();
        for body in bodies {
            rapier.wake_up(body, true);
        }
    }
}
