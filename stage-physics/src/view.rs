//! What a game reads of a whole world.

use std::fmt;

use rapier2d::prelude::{ColliderHandle, PhysicsWorld};
use stage_core::{NodeId, Stage};

use crate::world::World;
use crate::{BodyContact, ContactEvent, ContactPhase, PhysicsError, PhysicsSettings};

/// The physics of a tree, from [`physics`](crate::StagePhysics::physics): what happened in the last
/// step, and queries. It can also [draw itself](stage_collide::DebugDraw).
#[derive(Clone, Copy)]
pub struct Physics<'a> {
    pub(crate) stage: &'a Stage,
    pub(crate) world: Option<&'a World>,
}

impl<'a> Physics<'a> {
    /// Gravity and the other settings.
    pub fn settings(self) -> PhysicsSettings {
        (self.world.map(|world| world.engine.settings.clone())).unwrap_or_default()
    }

    /// The nodes that have a body, in the order of their handles.
    pub fn bodies(self) -> impl Iterator<Item = NodeId> + 'a {
        let nodes = self.world.into_iter().flat_map(|world| world.bodies.keys());
        nodes.copied().filter(|&node| self.stage.contains(node))
    }

    /// The pairs of bodies that began or ceased to touch in the last tick.
    ///
    /// Exits come before enters, and each are in the order of their nodes' handles. Each enter is
    /// followed in time by one exit, also when a body is removed.
    pub fn events(self) -> &'a [ContactEvent] {
        self.world.map_or(&[], |world| &world.contacts.events)
    }

    /// What began to touch this node's body in the last tick, as seen from that node.
    pub fn hits(self, node: NodeId) -> impl Iterator<Item = BodyContact> + 'a {
        let enters = (self.events().iter()).filter(|event| event.phase == ContactPhase::Enter);
        enters.filter_map(move |event| event.contact.seen_from(node))
    }

    /// All that touched in the last step, sleeping bodies included. A pair has a contact for each
    /// place where it touches, so a box in a corner of a tile layer has two.
    pub fn contacts(self) -> &'a [BodyContact] {
        self.world.map_or(&[], |world| &world.contacts.current)
    }

    /// The [contacts](Self::contacts) of one node's body, as seen from that node.
    pub fn contacts_of(self, node: NodeId) -> impl Iterator<Item = BodyContact> + 'a {
        (self.contacts().iter()).filter_map(move |contact| contact.seen_from(node))
    }

    /// The bodies that went wrong in the last tick, as when a node was given a position that is not
    /// finite. A fault that lasts is listed only in its first tick.
    pub fn errors(self) -> &'a [PhysicsError] {
        self.world.map_or(&[], |world| &world.errors)
    }

    /// Rapier's own world, if the tree has one yet.
    pub fn rapier(self) -> Option<&'a PhysicsWorld> {
        self.world.map(|world| &world.engine.rapier)
    }

    /// The node that one of rapier's colliders was made for.
    pub fn node_of(self, collider: ColliderHandle) -> Option<NodeId> {
        let engine = &self.world?.engine;
        engine.rapier.colliders.get(collider)?;
        Some(engine.owners.get(collider)?.node)
    }
}

impl fmt::Debug for Physics<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Physics").field(&self.world).finish()
    }
}
