//! The joints of a world: adding them, reading them and changing them.

use rapier2d::prelude::{
    GenericJoint, ImpulseJoint, ImpulseJointHandle, JointAxis, JointEnabled, Pose,
    RigidBodyBuilder, RigidBodyHandle,
};
use stage_core::NodeId;
use stage_core::glam::Vec2;

use crate::convert::{angle_of, facing, from_vector, to_vector};
use crate::error::{Result, check_point, invalid};
use crate::joint::{JointKind, JointNodes};
use crate::world::World;
use crate::{Joint, JointId, Motor, PhysicsError};

#[derive(Clone, Copy, Debug)]
pub(crate) struct JointState {
    pub(crate) handle: ImpulseJointHandle,
    pub(crate) nodes: JointNodes,
    kind: JointKind,
    suspended: bool,
}

impl World {
    pub(crate) fn joint_add(&mut self, nodes: JointNodes, joint: &Joint) -> Result<JointId> {
        if nodes.1 == Some(nodes.0) {
            return invalid(format!("{:?} cannot be joined to itself", nodes.0));
        }
        let placed = |node| {
            let (state, body) = self.body(node)?;
            Ok::<_, PhysicsError>((state.handle, *body.position()))
        };
        let (body, base) = (placed(nodes.0)?, nodes.1.map(placed).transpose()?);
        let data = joint.to_rapier(&body.1, &base.map_or(Pose::IDENTITY, |base| base.1))?;
        let base = base.map_or_else(|| self.ground(), |base| base.0);

        let id = JointId(self.joints_made);
        self.joints_made += 1;
        let state = JointState {
            handle: self.engine.rapier.insert_impulse_joint(base, body.0, data),
            nodes,
            kind: joint.kind,
            suspended: false,
        };
        self.joints.insert(id, state);
        self.stiffen_motor(state.handle);
        Ok(id)
    }

    /// Keeps each joint on only while both of its bodies are enabled. Rapier would turn one on for
    /// either body, and then panic.
    pub(crate) fn suspend_idle_joints(&mut self) {
        let (bodies, joints) = (
            &self.engine.rapier.bodies,
            &mut self.engine.rapier.impulse_joints,
        );
        for state in self.joints.values_mut() {
            let Some(joint) = joints.get(state.handle) else {
                continue;
            };
            let is_off = |body| bodies.get(body).is_none_or(|body| !body.is_enabled());
            let suspended = is_off(joint.body1()) || is_off(joint.body2());
            if std::mem::replace(&mut state.suspended, suspended) != suspended
                && let Some(joint) = joints.get_mut(state.handle, true)
            {
                joint.data.enabled = match suspended {
                    true => JointEnabled::Disabled,
                    false => JointEnabled::Enabled,
                };
            }
        }
    }

    /// Each pass of the solver corrects a pin's motor as if the body turned about its own middle, which
    /// for a long arm is a small part of what is needed. So such a body is given more passes.
    fn stiffen_motor(&mut self, joint: ImpulseJointHandle) {
        let rapier = &mut self.engine.rapier;
        let Some(joint) = rapier.impulse_joints.get(joint) else {
            return;
        };
        let data = &joint.data;
        let ends = [
            (joint.body1(), data.local_frame1),
            (joint.body2(), data.local_frame2),
        ];
        for (body, frame) in ends
            .into_iter()
            .filter(|_| data.motor(JointAxis::AngX).is_some())
        {
            if let Some(body) = rapier.bodies.get_mut(body).filter(|body| body.is_dynamic()) {
                let own = body.mass_properties().local_mprops;
                let arm = (frame.translation - own.local_com).length_squared();
                let passes =
                    (4.0 * own.mass() * arm * own.inv_principal_inertia).min(32.0) as usize;
                body.set_additional_pgs_iterations(passes.max(body.additional_pgs_iterations()));
            }
        }
    }

    fn ground(&mut self) -> RigidBodyHandle {
        let bodies = &mut self.engine.rapier.bodies;
        self.ground.take_if(|ground| !bodies.contains(*ground));
        *(self.ground).get_or_insert_with(|| bodies.insert(RigidBodyBuilder::fixed()))
    }

    pub(crate) fn joint(&self, id: JointId) -> Option<JointRef<'_>> {
        let (state, rapier) = (self.joints.get(&id)?, &self.engine.rapier);
        let joint = rapier.impulse_joints.get(state.handle)?;
        let poses = [joint.body2(), joint.body1()].map(|body| rapier.bodies.get(body));
        Some(JointRef {
            state,
            joint,
            poses: [poses[0]?.position(), poses[1]?.position()],
        })
    }
}

/// Reads one joint.
#[derive(Clone, Copy, Debug)]
pub struct JointRef<'a> {
    state: &'a JointState,
    pub(crate) joint: &'a ImpulseJoint,
    /// Of the body and of the base.
    pub(crate) poses: [&'a Pose; 2],
}

impl JointRef<'_> {
    /// The node of its body, and that of its base unless that is the world.
    pub fn nodes(&self) -> (NodeId, Option<NodeId>) {
        self.state.nodes
    }

    /// Where it holds its body and where it holds its base, in the world. Draw a rope between them.
    pub fn points(&self) -> [Vec2; 2] {
        self.frames().map(|frame| from_vector(frame.translation))
    }

    /// The angle of a pin or a weld, from -π to π; how far a slider has slid; or the length of a rope or
    /// a spring.
    pub fn position(&self) -> f32 {
        let [body, base] = self.frames();
        let relative = base.inv_mul(&body);
        match self.state.kind {
            JointKind::Pin | JointKind::Weld => angle_of(facing(&relative)),
            JointKind::Slider { .. } => relative.translation.x,
            JointKind::Rope | JointKind::Spring { .. } => relative.translation.length(),
        }
    }

    /// Its handle in [rapier's world](crate::Physics::rapier).
    pub fn handle(&self) -> ImpulseJointHandle {
        self.state.handle
    }

    fn frames(&self) -> [Pose; 2] {
        let data = &self.joint.data;
        [
            *self.poses[0] * data.local_frame2,
            *self.poses[1] * data.local_frame1,
        ]
    }
}

/// Changes one joint. A change wakes its bodies, and setting what it has already does not.
#[derive(Debug)]
pub struct JointMut<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) id: JointId,
}

impl JointMut<'_> {
    /// Gives a pin or a slider another motor, or with `None` lets it move freely.
    pub fn set_motor(&mut self, motor: impl Into<Option<Motor>>) -> Result<&mut Self> {
        let motor = motor.into();
        self.edit(|old, data| old.state.kind.set_motor(data, motor))
    }

    /// Sets its [limits](Joint::with_limits). Lowering a rope's `max` winds it in.
    pub fn set_limits(&mut self, min: f32, max: f32) -> Result<&mut Self> {
        self.edit(|old, data| old.state.kind.set_limits(data, min, max))
    }

    /// Moves the end that is on its base to a point of the world. With a spring to the world, this
    /// drags a body after the pointer.
    pub fn set_base_point(&mut self, point: Vec2) -> Result<&mut Self> {
        check_point("a joint's point", point)?;
        self.edit(|old, data| {
            data.local_frame1.translation = old.poses[1].inverse_transform_point(to_vector(point));
            Ok(())
        })
    }

    fn edit(
        &mut self,
        change: impl FnOnce(JointRef<'_>, &mut GenericJoint) -> Result,
    ) -> Result<&mut Self> {
        let old = self.world.joint(self.id);
        let old = old.ok_or(PhysicsError::StaleJoint(self.id))?;
        let (handle, mut data) = (old.handle(), old.joint.data);
        change(old, &mut data)?;
        // These are what the last step applied, and no part of the setting.
        for (new, old) in data.motors.iter_mut().zip(&old.joint.data.motors) {
            new.impulse = old.impulse;
        }
        if data != old.joint.data
            && let Some(joint) = self
                .world
                .engine
                .rapier
                .impulse_joints
                .get_mut(handle, true)
        {
            joint.data = data;
            self.world.stiffen_motor(handle);
        }
        Ok(self)
    }
}
