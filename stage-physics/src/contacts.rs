//! Which bodies touch, and the events that come of comparing that with the step before.
//!
//! Rapier's own events are for colliders, and one body can have many of those. Comparing pairs of
//! nodes gives no event where a body crosses a seam or a chunk of tiles is rebuilt.

use std::sync::{Mutex, PoisonError};

use rapier2d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactManifold, ContactPair, EventHandler,
    RigidBodySet, SoftBodySet, SoftBodyTearEvent, SolverFlags,
};
use stage_core::NodeId;
use stage_core::glam::Vec2;

use crate::convert::from_vector;
use crate::world::Engine;

/// A place where two bodies touch, or an overlap with a sensor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContact {
    /// The node of one body.
    pub node: NodeId,
    /// The node of the other.
    pub other: NodeId,
    /// Whether either is a sensor. The point, the normal and the impulse are then zero.
    pub sensor: bool,
    /// Where they touch, in the world.
    pub point: Vec2,
    /// The unit vector along which `other` pushes `node`. It points up for a `node` on a floor.
    pub normal: Vec2,
    /// How hard they pushed each other in the step: the change of momentum along the normal.
    pub impulse: f32,
}

impl BodyContact {
    /// The same contact with this node as its `node`, or `None` if it is not one of the two.
    pub fn seen_from(&self, node: NodeId) -> Option<Self> {
        let swapped = Self {
            node: self.other,
            other: self.node,
            normal: -self.normal,
            ..*self
        };
        [*self, swapped].into_iter().find(|own| own.node == node)
    }

    fn pair(&self) -> (NodeId, NodeId) {
        (self.node, self.other)
    }

    fn sorted(self) -> Self {
        self.seen_from(self.node.min(self.other)).unwrap_or(self)
    }
}

/// Whether two bodies began or ceased to touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContactPhase {
    /// They touch, and did not before.
    Enter,
    /// They have parted, or one of them was removed or disabled.
    Exit,
}

/// Two bodies began or ceased to touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// Which of the two it was.
    pub phase: ContactPhase,
    /// Where they pushed hardest, with the impulse of all their contacts together. For an exit it is
    /// where they last touched, with no impulse, and either node may be gone.
    pub contact: BodyContact,
}

#[derive(Clone, Default)]
pub(crate) struct Contacts {
    /// Sorted by their pairs of nodes.
    pub(crate) current: Vec<BodyContact>,
    /// Those of the step before, while events are worked out.
    previous: Vec<BodyContact>,
    pub(crate) events: Vec<ContactEvent>,
}

impl Contacts {
    /// Reads the contacts of the step that rapier has just made, and adds its events.
    pub(crate) fn update(&mut self, engine: &Engine, entered: EnteredSensors) {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
        self.gather(engine, entered);
        // A stable sort would allocate. Ties are broken by value, so that no order is left open.
        self.current.sort_unstable_by_key(|contact| {
            let (point, normal) = (contact.point, contact.normal);
            let values = [point.x, point.y, normal.x, normal.y, contact.impulse];
            (contact.pair(), values.map(f32::to_bits))
        });
        let sides = [
            (ContactPhase::Exit, &self.previous, &self.current),
            (ContactPhase::Enter, &self.current, &self.previous),
        ];
        for (phase, these, others) in sides {
            let pairs = these.chunk_by(|a, b| a.pair() == b.pair());
            for contacts in pairs.filter(|contacts| !has_pair(others, contacts[0].pair())) {
                let harder = |a: BodyContact, &b: &BodyContact| match b.impulse > a.impulse {
                    true => b,
                    false => a,
                };
                let mut contact = contacts.iter().fold(contacts[0], harder);
                contact.impulse = match phase {
                    ContactPhase::Enter => contacts.iter().map(|contact| contact.impulse).sum(),
                    ContactPhase::Exit => 0.0,
                };
                self.events.push(ContactEvent { phase, contact });
            }
        }
    }

    fn gather(&mut self, engine: &Engine, entered: EnteredSensors) {
        let rapier = &engine.rapier;
        let between = |first, second| {
            let (node, other) = (engine.owners.get(first)?, engine.owners.get(second)?);
            Some(BodyContact {
                node: node.node,
                other: other.node,
                sensor: true,
                point: Vec2::ZERO,
                normal: Vec2::ZERO,
                impulse: 0.0,
            })
        };

        let overlaps = rapier.narrow_phase.intersection_pairs();
        let overlaps = overlaps.filter_map(|(a, b, overlap)| overlap.then_some((a, b)));
        let entered = entered.0.into_inner();
        let overlaps = overlaps.chain(entered.unwrap_or_else(PoisonError::into_inner));
        let senses = |a, b| {
            let owners = engine.owners.get(a).zip(engine.owners.get(b));
            owners.is_some_and(|(a, b)| a.senses & b.layers != 0)
        };
        let overlaps = overlaps.filter(|&(a, b)| senses(a, b) || senses(b, a));
        (self.current).extend(overlaps.filter_map(|(a, b)| Some(between(a, b)?.sorted())));
        self.current.sort_unstable_by_key(BodyContact::pair);
        self.current.dedup_by_key(|contact| contact.pair());

        let pairs = rapier.narrow_phase.contact_pairs();
        for pair in pairs.filter(|pair| pair.has_any_active_contact()) {
            let Some(nodes) = between(pair.collider1, pair.collider2) else {
                continue;
            };
            // Rapier also keeps contacts for shapes that are about to meet. Those count only for a pair
            // that touched already, so that one which trembles gives no stream of events.
            let touched = || has_pair(&self.previous, nodes.sorted().pair());
            for manifold in pair.manifolds() {
                let Some((point, impulse, gap)) = summary(manifold, &rapier.bodies) else {
                    continue;
                };
                if impulse > 0.0 || gap <= engine.slop() || touched() {
                    let contact = BodyContact {
                        sensor: false,
                        point,
                        normal: -from_vector(manifold.data.normal),
                        impulse,
                        ..nodes
                    };
                    self.current.push(contact.sorted());
                }
            }
        }
    }
}

fn has_pair(sorted: &[BodyContact], pair: (NodeId, NodeId)) -> bool {
    (sorted.binary_search_by_key(&pair, BodyContact::pair)).is_ok()
}

/// The middle of a manifold's points, their whole impulse, and their least gap.
fn summary(manifold: &ContactManifold, bodies: &RigidBodySet) -> Option<(Vec2, f32, f32)> {
    let data = &manifold.data;
    if !data
        .solver_flags
        .contains(SolverFlags::COMPUTE_RIGID_IMPULSES)
    {
        return None;
    }
    let (mut sum, mut impulse, mut gap) = (Vec2::ZERO, 0.0, f32::INFINITY);
    for contact in &data.solver_contacts {
        // The bodies may have bounced apart since, so the side that cannot be pushed is the better one.
        let (first, second) = data.solver_contact_world_points(contact, bodies);
        sum += from_vector(match data.relative_dominance {
            0 => (first + second) / 2.0,
            1.. => first,
            _ => second,
        });
        let point = manifold.points.get(contact.contact_indices()[0] as usize);
        impulse += point.map_or(0.0, |point| point.data.impulse);
        gap = gap.min(contact.dist);
    }
    let count = data.solver_contacts.len();
    (count > 0).then(|| (sum / count as f32, impulse, gap))
}

/// The sensors that were entered in a step. A fast body may be through one by the end of it, and only
/// rapier's events tell of that.
#[derive(Default)]
pub(crate) struct EnteredSensors(Mutex<Vec<(ColliderHandle, ColliderHandle)>>);

impl EventHandler for EnteredSensors {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        if event.started() && event.sensor() {
            let mut entered = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            entered.push((event.collider1(), event.collider2()));
        }
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
