//! Lets bodies pass through a one-way collider from every side but its solid one.

use rapier2d::prelude::{
    ColliderHandle, ColliderSet, ContactModificationContext, PairFilterContext, PhysicsHooks,
    RigidBodySet, SolverFlags, Vector,
};

use crate::convert::to_vector;
use crate::world::Owners;

/// The cosine of the widest angle between a contact's normal and the solid side: about 75 degrees.
const STEEPEST: f32 = 0.25;
/// In a manifold's user data: it held the body in the last step.
const HOLDING: u32 = 1;

pub(crate) struct OneWayHooks<'a> {
    pub(crate) owners: &'a Owners,
    pub(crate) dt: f32,
    pub(crate) slop: f32,
    pub(crate) units_per_meter: f32,
}

impl OneWayHooks<'_> {
    /// The solid side of each collider that has one, as the normal from the first to the second
    /// that it allows.
    fn sides(
        &self,
        colliders: &ColliderSet,
        pair: [ColliderHandle; 2],
    ) -> impl Iterator<Item = Vector> + use<> {
        let side = |handle, sign: f32| {
            let side = self.owners.get(handle)?.one_way?;
            let rotation = colliders.get(handle)?.rotation();
            Some(rotation.transform_vector(to_vector(side)) * sign)
        };
        side(pair[0], 1.0).into_iter().chain(side(pair[1], -1.0))
    }
}

/// How the second collider moves as seen from the first.
fn relative_velocity(
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
    pair: [ColliderHandle; 2],
    point: Option<Vector>,
) -> Vector {
    let [first, second] = pair.map(|handle| {
        let body = bodies.get(colliders.get(handle)?.parent()?)?;
        Some(point.map_or(body.linvel(), |point| body.velocity_at_point(point)))
    });
    second.unwrap_or_default() - first.unwrap_or_default()
}

impl PhysicsHooks for OneWayHooks<'_> {
    /// The sweep of a fast body asks only this, and would otherwise stop it on its way through.
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let handles = [pair.collider1, pair.collider2];
        let velocity = relative_velocity(pair.bodies, pair.colliders, handles, None);
        // A body that rolls or slides up a one-way slope rises too, but mostly moves along it.
        let passing = |side: Vector| {
            let rise = velocity.dot(side);
            rise > self.units_per_meter && rise > velocity.length() * 0.9
        };
        let passes = self.sides(pair.colliders, handles).any(passing);
        (!passes).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        let (bodies, colliders) = (pair.bodies, pair.colliders);
        let handles = [pair.collider1, pair.collider2];
        let mut sides = self.sides(colliders, handles).peekable();
        let Some(manifold) = pair.rigid_mut().filter(|_| sides.peek().is_some()) else {
            return;
        };
        let normal = *manifold.normal;
        // A body that is deeper in than one step could take it did not come from the solid side.
        let came_from_outside = manifold.solver_contacts.iter().all(|contact| {
            let velocity = relative_velocity(bodies, colliders, handles, Some(contact.anchor1));
            let approach = (-velocity.dot(normal) * self.dt).max(0.0);
            contact.dist >= -(approach + 4.0 * self.slop)
        });
        let holds = !manifold.solver_contacts.is_empty()
            && sides.all(|side| normal.dot(side) >= STEEPEST)
            && (*manifold.user_data == HOLDING || came_from_outside);
        *manifold.user_data = if holds { HOLDING } else { 0 };
        if !holds {
            manifold.solver_contacts.clear();
        }
    }
}
