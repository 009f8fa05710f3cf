//! The description of a joint.

use std::f32::consts::TAU;
use std::fmt;

use rapier2d::prelude::{GenericJoint, JointAxesMask, JointAxis, JointMotor, Pose};
use stage_core::NodeId;
use stage_core::glam::Vec2;

use crate::convert::pose_facing;
use crate::error::{
    MAX_AMOUNT, MAX_LENGTH, Result, check_amount, check_direction, check_point, check_range,
    invalid,
};

/// A handle to a joint. It is never used again, and works in a clone of the tree too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId(pub(crate) u64);

impl fmt::Debug for JointId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "joint #{}", self.0)
    }
}

/// Holds a body to another, or to the world, for [`joint_add`](crate::StagePhysics::joint_add).
///
/// Its points and directions are in the world, as the bodies lie when it is added. Angles and
/// distances along a slider are measured from that moment too.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    pub(crate) kind: JointKind,
    /// Where it holds the body, and where it holds the base.
    points: [Vec2; 2],
    limits: Option<[f32; 2]>,
    motor: Option<Motor>,
    collide: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JointKind {
    Pin,
    Weld,
    Slider { axis: Vec2 },
    Rope,
    Spring { frequency: f32, damping: f32 },
}

/// What drives a pin or a slider. Its numbers are in radians clockwise for a pin, and in units along
/// the axis for a slider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    goal: Goal,
    max_force: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Goal {
    Speed(f32),
    Position { target: f32, frequency: f32 },
}

impl Motor {
    /// Keeps the joint moving at this speed, per second. At zero it is a brake.
    pub fn speed(speed: f32) -> Self {
        Self::new(Goal::Speed(speed))
    }

    /// Pulls the joint to `target`, like a spring of this `frequency` in hertz that does not overshoot.
    pub fn position(target: f32, frequency: f32) -> Self {
        Self::new(Goal::Position { target, frequency })
    }

    fn new(goal: Goal) -> Self {
        Self {
            goal,
            max_force: MAX_AMOUNT,
        }
    }

    /// The same with a limit on its force, or on its torque for a pin, so that a load can stall it.
    #[must_use]
    pub fn with_max_force(self, max_force: f32) -> Self {
        Self { max_force, ..self }
    }

    fn to_rapier(self) -> Result<JointMotor> {
        check_range("a motor's force", self.max_force, 0.0..=MAX_AMOUNT)?;
        let motor = match self.goal {
            Goal::Speed(speed) => {
                check_amount("a motor's speed", speed)?;
                JointMotor {
                    target_vel: speed,
                    // So high that only the limit on its force keeps it from its speed.
                    damping: 1e6,
                    ..JointMotor::default()
                }
            }
            Goal::Position { target, frequency } => {
                check_range("a motor's target", target, -MAX_LENGTH..=MAX_LENGTH)?;
                spring(target, frequency, 1.0)?
            }
        };
        Ok(JointMotor {
            max_force: self.max_force,
            ..motor
        })
    }
}

/// Rapier's default model takes these as accelerations, so the spring suits any mass.
fn spring(rest: f32, frequency: f32, damping: f32) -> Result<JointMotor> {
    check_range("a spring's frequency", frequency, 0.001..=1000.0)?;
    check_range("a spring's damping", damping, 0.0..=1000.0)?;
    let rate = frequency * TAU;
    Ok(JointMotor {
        target_pos: rest,
        stiffness: rate * rate,
        damping: 2.0 * damping * rate,
        ..JointMotor::default()
    })
}

impl Joint {
    /// Lets the body turn about a point, as on a hinge or an axle. It can have limits and a motor.
    pub fn pin(point: Vec2) -> Self {
        Self::new(JointKind::Pin, [point; 2])
    }

    /// Holds the body rigidly at a point.
    pub fn weld(point: Vec2) -> Self {
        Self::new(JointKind::Weld, [point; 2])
    }

    /// Lets the body slide along an axis through a point, without turning. It can have limits and a motor.
    pub fn slider(point: Vec2, axis: Vec2) -> Self {
        Self::new(JointKind::Slider { axis }, [point; 2])
    }

    /// Keeps a point of the body from getting further from a point of the base than it is now.
    /// The upper [limit](Self::with_limits) gives it another length.
    pub fn rope(on_body: Vec2, on_base: Vec2) -> Self {
        Self::new(JointKind::Rope, [on_body, on_base])
    }

    /// Pulls a point of the body to the distance that it has now from a point of the base.
    ///
    /// It swings `frequency` times a second, whatever the masses. With a `damping` of 0 it swings on
    /// and on, and with 1 it just does not overshoot.
    pub fn spring(on_body: Vec2, on_base: Vec2, frequency: f32, damping: f32) -> Self {
        Self::new(JointKind::Spring { frequency, damping }, [on_body, on_base])
    }

    fn new(kind: JointKind, points: [Vec2; 2]) -> Self {
        Self {
            kind,
            points,
            limits: None,
            motor: None,
            collide: matches!(kind, JointKind::Rope | JointKind::Spring { .. }),
        }
    }

    /// The same, kept between two angles for a pin, or two distances for a slider.
    /// A rope or a spring gets no longer than `max`, and its `min` must be zero.
    #[must_use]
    pub fn with_limits(self, min: f32, max: f32) -> Self {
        Self {
            limits: Some([min, max]),
            ..self
        }
    }

    /// The same with a motor. Only a pin or a slider can have one.
    #[must_use]
    pub fn with_motor(self, motor: Motor) -> Self {
        Self {
            motor: Some(motor),
            ..self
        }
    }

    /// The same, with its two bodies colliding with each other or not. By default they do only on a
    /// rope or a spring.
    #[must_use]
    pub fn with_collisions(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// The base is rapier's first body, so that angles and distances are the body's as seen from it.
    pub(crate) fn to_rapier(&self, body: &Pose, base: &Pose) -> Result<GenericJoint> {
        let [on_body, on_base] = self.points;
        check_point("a joint's point", on_body)?;
        check_point("a joint's point", on_base)?;
        let (locked, axis) = match self.kind {
            JointKind::Pin => (JointAxesMask::LOCKED_REVOLUTE_AXES, Vec2::X),
            JointKind::Weld => (JointAxesMask::LOCKED_FIXED_AXES, Vec2::X),
            JointKind::Slider { axis } => (
                JointAxesMask::LOCKED_PRISMATIC_AXES,
                check_direction("a slider's axis", axis)?,
            ),
            JointKind::Rope | JointKind::Spring { .. } => (JointAxesMask::empty(), Vec2::X),
        };
        let mut joint = GenericJoint::new(locked);
        joint.local_frame1 = base.inv_mul(&pose_facing(on_base, axis));
        joint.local_frame2 = body.inv_mul(&pose_facing(on_body, axis));
        joint.contacts_enabled = self.collide;

        let length = on_body.distance(on_base);
        if locked.is_empty() {
            joint.coupled_axes = JointAxesMask::LIN_AXES;
        }
        if let JointKind::Spring { frequency, damping } = self.kind {
            joint.motor_axes = JointAxesMask::LIN_X;
            joint.motors[JointAxis::LinX as usize] = spring(length, frequency, damping)?;
        }
        let taut = (self.kind == JointKind::Rope).then_some([0.0, length]);
        if let Some([min, max]) = self.limits.or(taut) {
            self.kind.set_limits(&mut joint, min, max)?;
        }
        if self.motor.is_some() {
            self.kind.set_motor(&mut joint, self.motor)?;
        }
        Ok(joint)
    }
}

impl JointKind {
    pub(crate) fn set_limits(self, joint: &mut GenericJoint, min: f32, max: f32) -> Result {
        let (axis, reach) = match self {
            Self::Weld => return invalid("a weld cannot have limits"),
            Self::Pin => (JointAxis::AngX, TAU),
            Self::Slider { .. } => (JointAxis::LinX, MAX_LENGTH),
            _ if min != 0.0 => return invalid("the lower limit of a rope or a spring must be 0"),
            Self::Rope | Self::Spring { .. } => (JointAxis::LinX, MAX_LENGTH),
        };
        check_range("a joint's lower limit", min, -reach..=reach)?;
        let widest = if self == Self::Pin { min + TAU } else { reach };
        check_range("a joint's upper limit", max, min..=widest)?;
        joint.set_limits(axis, [min, max]);
        Ok(())
    }

    pub(crate) fn set_motor(self, joint: &mut GenericJoint, motor: Option<Motor>) -> Result {
        let axis = match self {
            Self::Pin => JointAxis::AngX,
            Self::Slider { .. } => JointAxis::LinX,
            _ => return invalid("only a pin or a slider can have a motor"),
        };
        let new = motor.map(Motor::to_rapier).transpose()?;
        joint.motors[axis as usize] = new.unwrap_or_default();
        joint.motor_axes.set(axis.into(), new.is_some());
        Ok(())
    }
}

/// The nodes of a joint's body and of its base, which is the world for `None`.
pub(crate) type JointNodes = (NodeId, Option<NodeId>);
