//! Bad values are errors, harm no other body, and never reach a panic in rapier.

use stage_collide::CollisionShape;
use stage_core::glam::{Vec2, vec2};
use stage_core::{NodeId, NodeMut, Place, Rect, Rng, Stage};
use stage_physics::{
    Body, BodyFilter, BodyKind, Joint, Motor, PhysicsError, PhysicsSettings, StagePhysics,
    step_physics,
};

use crate::support::*;

const NAN: f32 = f32::NAN;

#[track_caller]
fn assert_refused<T>(result: Result<T, PhysicsError>, words: &str) {
    let message = result
        .err()
        .map(|error| error.to_string())
        .unwrap_or_default();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

#[test]
fn each_bad_value_is_named_and_changes_nothing() {
    let mut stage = Stage::new();
    let (node, bare) = (
        stage.add(0.0, 0.0, crate_body()),
        stage.root_add(Place::default()),
    );
    let pin = stage.joint_add(node, None, Joint::pin(Vec2::X)).unwrap();
    let before = stage.hash();

    type Edit = fn(&mut Body);
    let edits: [(Edit, &str); 13] = [
        (|body| body.velocity.y = NAN, "velocity must be finite"),
        (
            |body| body.angular_velocity = f32::INFINITY,
            "angular velocity",
        ),
        (|body| body.mass = Some(0.0), "mass must be from"),
        (|body| body.density = -1.0, "density"),
        (|body| body.friction = -1.0, "friction"),
        (
            |body| body.bounce = 1.5,
            "bounce must be from 0 to 1, and is 1.5",
        ),
        (|body| body.damping = NAN, "damping"),
        (
            |body| body.one_way = Some(Vec2::ZERO),
            "one-way side must not be zero",
        ),
        (|body| body.shape = disc(1e-9), "units across"),
        (|body| body.shape = disc(1e9), "a corner of a body's shape"),
        (
            |body| body.shape = CollisionShape::segment(Vec2::ZERO, Vec2::X).unwrap(),
            "needs a shape with an area",
        ),
        (|body| body.shape = grid(&["#"]).into(), "not dynamic"),
        (
            |body| (body.kind, body.velocity) = (BodyKind::Fixed, Vec2::X),
            "a fixed body cannot have a velocity",
        ),
    ];
    for (edit, words) in edits {
        assert_refused(stage.body_mut(node).unwrap().edit(edit), words);
        let mut body = crate_body();
        edit(&mut body);
        assert_refused(stage.body_add(bare, body), words);
    }
    assert_refused(stage.body_add(node, crate_body()), "has a body already");
    assert_refused(
        stage.body_mut(node).unwrap().apply_impulse(Vec2::NAN),
        "an impulse",
    );
    assert_refused(
        stage
            .body_mut(node)
            .unwrap()
            .apply_force_at(Vec2::X, Vec2::INFINITY),
        "the point of a force",
    );

    let far_off = stage
        .body_mut(node)
        .unwrap()
        .apply_impulse_at(Vec2::X * 1e12, Vec2::Y * 1e6)
        .map(drop);
    assert_refused(far_off, "the angular velocity after an impulse");

    let joints = [
        (Joint::pin(Vec2::NAN), "a joint's point"),
        (Joint::pin(Vec2::X).with_limits(1.0, 0.0), "upper limit"),
        (
            Joint::pin(Vec2::X).with_motor(Motor::speed(NAN)),
            "a motor's speed",
        ),
        (
            Joint::weld(Vec2::X).with_motor(Motor::speed(1.0)),
            "only a pin or a slider",
        ),
        (
            Joint::weld(Vec2::X).with_limits(0.0, 1.0),
            "a weld cannot have limits",
        ),
        (Joint::slider(Vec2::X, Vec2::ZERO), "a slider's axis"),
        (
            Joint::rope(Vec2::X, Vec2::Y).with_limits(1.0, 2.0),
            "must be 0",
        ),
        (Joint::spring(Vec2::X, Vec2::Y, 0.0, 1.0), "frequency"),
    ];
    for (joint, words) in joints {
        assert_refused(stage.joint_add(node, None, joint), words);
    }
    assert_refused(
        stage.joint_add(node, Some(node), Joint::pin(Vec2::X)),
        "to itself",
    );
    assert_refused(
        stage.joint_add(node, Some(bare), Joint::pin(Vec2::X)),
        "has no body",
    );
    assert_refused(
        stage.joint_mut(pin).unwrap().set_limits(NAN, 1.0),
        "lower limit",
    );
    assert_refused(
        stage.set_physics(PhysicsSettings {
            iterations: 0,
            ..Default::default()
        }),
        "iterations",
    );
    assert_refused(
        stage.set_physics(PhysicsSettings::meters()),
        "before the first body",
    );
    assert_eq!(stage.hash(), before);
}

#[test]
fn a_broken_node_is_reported_once_and_its_body_goes_on_as_if_nothing_had_happened() {
    let faults: [fn(&mut NodeMut<'_>); 5] = [
        |node| _ = node.set_pos(Vec2::NAN),
        |node| _ = node.set_pos(Vec2::splat(1e20)),
        |node| _ = node.set_rotation(f32::INFINITY),
        |node| _ = node.set_scale(Vec2::ZERO),
        |node| _ = node.set_scale(Vec2::NAN),
    ];
    for (fault, kind) in faults
        .into_iter()
        .flat_map(|it| [(it, BodyKind::Dynamic), (it, BodyKind::Kinematic)])
    {
        let (mut stage, _) = with_floor();
        let broken = stage.add(
            0.0,
            -8.0,
            Body {
                kind,
                ..crate_body()
            },
        );
        let rider = stage.add(3.0, -30.0, crate_body());
        let mut sound = stage.clone();
        fault(&mut stage.node_mut(broken).unwrap());
        let error = step_physics(&mut stage, DT).unwrap_err();
        assert!(
            matches!(error, PhysicsError::Body { node, .. } if node == broken),
            "{error}"
        );
        assert_eq!(stage.physics().errors(), [error]);
        stage.run(29);
        sound.run(30);
        assert_eq!(stage.at(rider), sound.at(rider));
        assert!(kind != BodyKind::Dynamic || stage.at(broken).distance(sound.at(broken)) < 1e-3);
    }
}

/// Mostly ordinary, and now and then at or beyond an end of what is allowed.
fn number(rng: &mut Rng) -> f32 {
    const ODD: [f32; 14] = [
        0.0,
        1e-38,
        1e-6,
        1e-3,
        0.01,
        1.0,
        1e3,
        1e6,
        9e6,
        1e12,
        1e15,
        f32::MAX,
        f32::INFINITY,
        NAN,
    ];
    match rng.chance(0.25) {
        true => ODD[rng.below(ODD.len())] * if rng.chance(0.3) { -1.0 } else { 1.0 },
        false => rng.range(0.0..40.0),
    }
}

fn vector(rng: &mut Rng) -> Vec2 {
    vec2(number(rng), number(rng))
}

fn any_shape(rng: &mut Rng) -> CollisionShape {
    let points = [(); 5].map(|()| vector(rng));
    match rng.below(7) {
        0 => CollisionShape::circle(points[0], number(rng)),
        1 => CollisionShape::capsule(points[0], points[1], number(rng)),
        2 => CollisionShape::polygon(points.into_iter().take(3 + rng.below(3))),
        3 => CollisionShape::chain(points.into_iter().take(2 + rng.below(4))),
        4 => Ok(grid(&["/#-", "#.\\"]).into()),
        _ => CollisionShape::rect(Rect::from_pos_size(points[0], points[1])),
    }
    .unwrap_or_else(|_| disc(9.0))
}

fn any_edit(rng: &mut Rng, body: &mut Body) {
    match rng.below(13) {
        0 => body.kind = [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Fixed][rng.below(3)],
        1 => body.shape = any_shape(rng),
        2 => body.velocity = vector(rng),
        3 => body.angular_velocity = number(rng),
        4 => body.mass = Some(number(rng)),
        5 => (body.density, body.mass) = (number(rng), None),
        6 => (body.friction, body.bounce) = (number(rng), rng.range(0.0..1.0)),
        7 => (body.damping, body.gravity_scale) = (number(rng), number(rng)),
        8 => body.enabled ^= true,
        9 => body.sensor ^= true,
        10 => body.one_way = Some(vector(rng)),
        11 => (body.ccd, body.lock_rotation) = (rng.chance(0.7), rng.chance(0.3)),
        _ => body.mask = rng.below(3) as u32,
    }
}

fn any_call(stage: &mut Stage, rng: &mut Rng, nodes: &mut Vec<NodeId>) -> Result<(), PhysicsError> {
    let [node, other] = [(); 2].map(|()| nodes[nodes.len() - 1 - rng.below(nodes.len().min(10))]);
    let (a, b, x, y) = (vector(rng), vector(rng), number(rng), number(rng));
    match rng.below(14) {
        0..3 => {
            let new = stage.node_add(rng.chance(0.2).then_some(node), Place::default().at(a))?;
            let mut body = Body::dynamic(any_shape(rng));
            any_edit(rng, &mut body);
            stage.body_add(new, body)?;
            nodes.push(new);
        }
        3..6 => _ = stage.body_mut(node)?.edit(|body| any_edit(rng, body))?,
        6 => {
            _ = stage
                .body_mut(node)?
                .apply_impulse_at(a, b)?
                .apply_force(b)?
                .apply_torque(x)?
        }
        7 => _ = stage.node_mut(node)?.set_pos(a).set_rotation(x),
        8 => _ = stage.node_mut(node)?.set_scale(a / 20.0),
        9 if rng.chance(0.5) => stage.node_remove(node)?,
        9 => stage.body_remove(node)?,
        10 | 11 => {
            let joints = [
                Joint::pin(a).with_motor(Motor::speed(x)),
                Joint::weld(a),
                Joint::slider(a, b)
                    .with_limits(-x, y)
                    .with_motor(Motor::position(x, y)),
                Joint::rope(a, b),
                Joint::spring(a, b, x, y),
            ];
            stage.joint_add(
                node,
                rng.chance(0.8).then_some(other),
                joints[rng.below(5)].clone(),
            )?;
        }
        _ => {
            let (physics, probe) = (stage.physics(), disc(5.0));
            physics.ray(a, b, x, BodyFilter::new());
            physics.sweep(probe.at(a), b, BodyFilter::new());
            physics.overlaps(probe.at(a), BodyFilter::new());
            physics.nearest(a, x, BodyFilter::new());
        }
    }
    Ok(())
}

#[test]
fn random_calls_with_extreme_numbers_never_panic_or_disturb_a_bystander() {
    let seeds = 60;
    let mut taken = 0;
    for seed in 0..seeds {
        let (mut stage, mut rng) = (Stage::new(), Rng::new(seed));
        let bystander = stage.add(
            0.0,
            0.0,
            Body {
                layers: 0,
                ..crate_body()
            },
        );
        let mut nodes = vec![stage.add(20.0, 60.0, Body::fixed(slab(200.0, 20.0)))];
        for _ in 0..40 {
            stage.begin_tick();
            taken += (0..4)
                .filter(|_| any_call(&mut stage, &mut rng, &mut nodes).is_ok())
                .count();
            step_physics(&mut stage, DT).ok();
        }
        assert_near(stage.velocity(bystander), vec2(0.0, 980.0 * 40.0 * DT), 0.1);
        for node in stage.physics().bodies() {
            assert!(
                stage.velocity(node).is_finite(),
                "seed {seed}: {:?}",
                stage.body(node)
            );
        }
    }
    assert!(taken as u64 > seeds * 60, "{taken}");
}
