use std::f32::consts::FRAC_PI_2;

use stage_core::glam::{Vec2, vec2};
use stage_core::{NodeId, Place, Stage};
use stage_physics::{Body, Joint, JointId, Motor, PhysicsError, StagePhysics};

use crate::support::*;

/// A crate at (50, 0), joined to the world.
fn hung(joint: Joint) -> (Stage, NodeId, JointId) {
    let mut stage = Stage::new();
    let node = stage.add(
        50.0,
        0.0,
        Body {
            damping: 4.0,
            ..crate_body()
        },
    );
    let joint = stage.joint_add(node, None, joint).unwrap();
    (stage, node, joint)
}

#[test]
fn each_joint_lets_a_body_come_to_rest_where_it_should() {
    let anchor = vec2(50.0, -30.0);
    let body = vec2(50.0, 0.0);
    // A spring stretches by gravity over the square of its angular frequency.
    let sag = 980.0 / (std::f32::consts::TAU * 2.0).powi(2);
    let cases = [
        (Joint::pin(Vec2::ZERO), vec2(0.0, 50.0), FRAC_PI_2),
        (
            Joint::pin(Vec2::ZERO).with_limits(-1.0, 0.5),
            Vec2::from_angle(0.5) * 50.0,
            0.5,
        ),
        (Joint::weld(vec2(40.0, 0.0)), body, 0.0),
        (
            Joint::slider(body, vec2(3.0, 4.0)).with_limits(-5.0, 25.0),
            vec2(65.0, 20.0),
            25.0,
        ),
        (Joint::rope(body, anchor), body, 30.0),
        (
            Joint::rope(body, anchor).with_limits(0.0, 70.0),
            vec2(50.0, 40.0),
            70.0,
        ),
        (
            Joint::spring(body, anchor, 2.0, 0.5),
            vec2(50.0, sag),
            30.0 + sag,
        ),
    ];
    for (joint, rest, position) in cases {
        let (mut stage, node, joint) = hung(joint);
        stage.run(200);
        assert_near(stage.at(node), rest, 0.6);
        assert_about(
            stage.joint(joint).unwrap().position(),
            position,
            position * 0.02 + 0.01,
        );
    }
}

#[test]
fn a_rope_does_not_push() {
    let (mut stage, node, joint) = hung(Joint::rope(vec2(50.0, 0.0), vec2(50.0, 40.0)));
    stage.run(90);
    assert_near(stage.at(node), vec2(50.0, 80.0), 0.5);
    assert_near(
        stage.joint(joint).unwrap().points()[1],
        vec2(50.0, 40.0),
        0.0,
    );
}

#[test]
fn a_motor_turns_clockwise_stalls_under_a_load_and_can_be_changed_on_a_sleeping_body() {
    let mut stage = Stage::new();
    let node = stage.add(
        50.0,
        0.0,
        Body {
            shape: slab(100.0, 6.0),
            damping: 4.0,
            angular_damping: 4.0,
            ..crate_body()
        },
    );
    let joint = stage
        .joint_add(
            node,
            None,
            Joint::pin(Vec2::ZERO).with_motor(Motor::speed(1.0)),
        )
        .unwrap();
    let drive = |stage: &mut Stage, motor: Option<Motor>, ticks| {
        stage.joint_mut(joint).unwrap().set_motor(motor).unwrap();
        stage.run(ticks);
        stage.joint(joint).unwrap().position()
    };
    stage.run(30);
    assert_about(stage.node(node).unwrap().rotation(), 0.5, 0.02);
    assert_about(drive(&mut stage, Some(Motor::speed(0.0)), 60), 0.5, 0.03);

    // Setting the same again leaves it asleep.
    drive(&mut stage, Some(Motor::speed(0.0)), 1);
    assert!(stage.body(node).unwrap().is_sleeping());
    assert_about(
        drive(&mut stage, Some(Motor::position(-1.0, 20.0)), 60),
        -1.0,
        0.02,
    );
    // Half the torque of its weight holds it 30 degrees from hanging.
    let weak = Motor::speed(-0.2).with_max_force(2.0 * 980.0 * 50.0 / 2.0);
    assert_about(drive(&mut stage, None, 200), FRAC_PI_2, 0.02);
    assert_about(
        drive(&mut stage, Some(weak), 240),
        FRAC_PI_2 * 2.0 / 3.0,
        0.03,
    );
}

#[test]
fn a_slider_is_measured_from_its_base_as_both_lay() {
    let mut stage = space();
    let [base, node] = [0.7, -2.0].map(|rotation| {
        stage.root_add(Place {
            rotation,
            ..Place::default()
        })
    });
    [base, node]
        .into_iter()
        .for_each(|node| stage.body_add(node, crate_body()).unwrap());
    let piston = Joint::slider(Vec2::ZERO, Vec2::Y).with_motor(Motor::speed(20.0));
    stage.joint_add(node, Some(base), piston).unwrap();
    assert_eq!(stage.run(60), []);
    assert_near(stage.at(node), vec2(0.0, 10.0), 0.1);
    assert_near(stage.at(base), vec2(0.0, -10.0), 0.1);
    assert_about(stage.node(node).unwrap().rotation(), -2.0, 1e-3);
}

#[test]
fn a_spring_of_no_length_drags_a_body_after_its_base_point() {
    let (mut stage, node, joint) = hung(Joint::spring(vec2(50.0, 0.0), vec2(50.0, 0.0), 10.0, 1.0));
    stage.run(60);
    stage
        .joint_mut(joint)
        .unwrap()
        .set_base_point(vec2(-80.0, -40.0))
        .unwrap();
    stage.run(60);
    assert_near(stage.at(node), vec2(-80.0, -40.0), 1.0);
}

#[test]
fn a_joint_holds_only_while_both_of_its_bodies_are_enabled() {
    let mut stage = Stage::new();
    let [hook, node] = [Body::fixed(disc(2.0)), crate_body()].map(|body| {
        stage.add(
            0.0,
            0.0,
            Body {
                enabled: false,
                ..body
            },
        )
    });
    stage
        .joint_add(node, Some(hook), Joint::pin(Vec2::ZERO))
        .unwrap();
    let mut enable = |which, enabled| {
        stage
            .body_mut(which)
            .unwrap()
            .edit(|body| body.enabled = enabled)
            .unwrap();
        stage.run(30);
        stage.at(node).y.round()
    };
    assert_eq!(
        [
            enable(hook, true),
            enable(node, true),
            enable(node, false),
            enable(hook, false)
        ],
        [0.0; 4]
    );
    assert!(enable(node, true) > 100.0);
}

#[test]
fn a_joint_goes_with_either_body_and_what_hung_from_it_falls() {
    for case in 0..3 {
        let mut stage = Stage::new();
        let hook = stage.add(0.0, 0.0, Body::fixed(disc(2.0)));
        let node = stage.add(0.0, 30.0, crate_body());
        let joint = stage
            .joint_add(node, Some(hook), Joint::pin(Vec2::ZERO))
            .unwrap();
        stage.run(60);
        assert!(stage.body(node).unwrap().is_sleeping());
        match case {
            0 => stage.node_remove(hook).unwrap(),
            1 => stage.body_remove(hook).unwrap(),
            _ => stage.joint_remove(joint).unwrap(),
        }
        assert_eq!(
            stage.joint_remove(joint),
            Err(PhysicsError::StaleJoint(joint))
        );
        stage.run(30);
        assert!(stage.at(node).y > 100.0);
        assert!(stage.physics().rapier().unwrap().impulse_joints.is_empty());
    }
}
