//! The methods that physics adds to a tree.

use rapier2d::prelude::PhysicsWorld;
use stage_core::{NodeId, Stage};

use crate::error::Result;
use crate::world::{lend, world, world_mut, world_or_new};
use crate::{
    Body, BodyMut, BodyRef, Joint, JointId, JointMut, JointRef, Physics, PhysicsError,
    PhysicsSettings, Sealed,
};

/// Rigid bodies and joints for the nodes of a [`Stage`].
///
/// The first call that needs a world adds a root named `physics` to hold it. Removing that node
/// removes every body and joint.
pub trait StagePhysics: Sealed {
    /// The world, for its events, contacts and queries. It is empty until a body is added.
    fn physics(&self) -> Physics<'_>;

    /// Sets gravity and the other settings. A change of gravity wakes every body.
    fn set_physics(&mut self, settings: PhysicsSettings) -> Result;

    /// Gives a node a body, where the node is now. The body goes when the node does.
    fn body_add(&mut self, node: NodeId, body: Body) -> Result;

    /// Takes a node's body away with its joints, and leaves the node.
    fn body_remove(&mut self, node: NodeId) -> Result;

    /// A node's body, to read.
    fn body(&self, node: NodeId) -> Result<BodyRef<'_>>;

    /// A node's body, to push or change. It first takes in what the game has done to the node.
    fn body_mut(&mut self, node: NodeId) -> Result<BodyMut<'_>>;

    /// Joins the body of `node` to that of `base`, or with `None` to the world.
    /// The joint goes when either body does.
    fn joint_add(&mut self, node: NodeId, base: Option<NodeId>, joint: Joint) -> Result<JointId>;

    /// Takes a joint away, and wakes its bodies.
    fn joint_remove(&mut self, joint: JointId) -> Result;

    /// A joint, to read.
    fn joint(&self, joint: JointId) -> Result<JointRef<'_>>;

    /// A joint, to change.
    fn joint_mut(&mut self, joint: JointId) -> Result<JointMut<'_>>;

    /// Rapier's own world, for what this crate does not wrap. What is added there is stepped, hashed
    /// and cloned with the rest, but has no node. Nothing that is done there is checked.
    fn rapier_mut(&mut self) -> Result<&mut PhysicsWorld>;
}

impl StagePhysics for Stage {
    fn physics(&self) -> Physics<'_> {
        Physics {
            stage: self,
            world: world(self),
        }
    }

    fn set_physics(&mut self, settings: PhysicsSettings) -> Result {
        settings.check()?;
        world_or_new(self)?.set_settings(settings)
    }

    fn body_add(&mut self, node: NodeId, body: Body) -> Result {
        self.node(node)?;
        body.check()?;
        world_or_new(self)?;
        let added = lend(self, |stage, world| world.body_add(stage, node, body));
        added.unwrap_or(Err(PhysicsError::NoBody(node)))
    }

    fn body_remove(&mut self, node: NodeId) -> Result {
        self.body(node)?;
        if let Some(world) = world_mut(self) {
            world.body_remove(node);
        }
        Ok(())
    }

    fn body(&self, node: NodeId) -> Result<BodyRef<'_>> {
        self.node(node)?;
        let (state, body) = world(self).ok_or(PhysicsError::NoBody(node))?.body(node)?;
        Ok(BodyRef { state, body })
    }

    fn body_mut(&mut self, node: NodeId) -> Result<BodyMut<'_>> {
        self.body(node)?;
        follow(self, node);
        Ok(BodyMut { stage: self, node })
    }

    fn joint_add(&mut self, node: NodeId, base: Option<NodeId>, joint: Joint) -> Result<JointId> {
        for node in [node].into_iter().chain(base) {
            self.body_mut(node)?;
        }
        world_or_new(self)?.joint_add((node, base), &joint)
    }

    fn joint_remove(&mut self, joint: JointId) -> Result {
        let handle = self.joint(joint)?.handle();
        let world = world_or_new(self)?;
        world.joints.remove(&joint);
        world.engine.rapier.remove_impulse_joint(handle);
        Ok(())
    }

    fn joint(&self, joint: JointId) -> Result<JointRef<'_>> {
        let found = world(self).and_then(|world| world.joint(joint));
        let whole = |found: &JointRef<'_>| {
            let (node, base) = found.nodes();
            self.contains(node) && base.is_none_or(|base| self.contains(base))
        };
        found.filter(whole).ok_or(PhysicsError::StaleJoint(joint))
    }

    fn joint_mut(&mut self, joint: JointId) -> Result<JointMut<'_>> {
        self.joint(joint)?;
        let world = world_or_new(self)?;
        Ok(JointMut { world, id: joint })
    }

    fn rapier_mut(&mut self) -> Result<&mut PhysicsWorld> {
        Ok(&mut world_or_new(self)?.engine.rapier)
    }
}

/// A node that its body cannot follow is left for the next step to report.
fn follow(stage: &mut Stage, node: NodeId) {
    lend(stage, |stage, world| {
        let state = world.bodies.get_mut(&node)?;
        (state.follow(stage, node, &mut world.engine, &mut world.unindexed)).ok()
    });
}
