//! How bodies move, against what mechanics says.

use stage_collide::CollisionShape;
use stage_core::Stage;
use stage_core::glam::{Vec2, vec2};
use stage_physics::convert::{from_vector, to_vector};
use stage_physics::rapier::prelude::{ColliderBuilder, RigidBodyBuilder};
use stage_physics::{Body, BodyKind, PhysicsSettings, StagePhysics, step_physics};

use crate::support::*;

#[test]
fn a_body_falls_as_far_in_a_second_however_that_is_cut_into_ticks() {
    for ticks in [5, 30, 60, 240] {
        let mut stage = Stage::new();
        let ball = stage.add(0.0, 0.0, Body::dynamic(disc(8.0)));
        (0..ticks).for_each(|_| step_physics(&mut stage, 1.0 / ticks as f32).unwrap());
        assert_near(stage.at(ball), vec2(0.0, 490.0), 5.0);
        assert_near(stage.velocity(ball), vec2(0.0, 980.0), 0.1);
    }
}

#[test]
fn no_time_passes_in_a_tick_whose_delta_is_zero_negative_or_not_finite() {
    let mut stage = Stage::new();
    let ball = stage.add(
        0.0,
        0.0,
        Body {
            velocity: Vec2::X,
            ..crate_body()
        },
    );
    for dt in [0.0, -DT, f32::NAN, f32::INFINITY, 1e-30] {
        step_physics(&mut stage, dt).unwrap();
        assert_eq!(
            (stage.at(ball), stage.velocity(ball)),
            (Vec2::ZERO, Vec2::X)
        );
    }
}

#[test]
fn a_stack_stands_and_sleeps_in_pixels_in_metres_and_far_from_the_origin() {
    let cases = [
        (PhysicsSettings::default(), 16.0, 0.0),
        (PhysicsSettings::meters(), 0.5, 0.0),
        (PhysicsSettings::default(), 16.0, 30_000.0),
    ];
    for (settings, size, far) in cases {
        let mut stage = Stage::new();
        stage.set_physics(settings).unwrap();
        stage.add(far, far + size, Body::fixed(slab(size * 20.0, size * 2.0)));
        let y = |index: u8| far - size * (f32::from(index) + 0.5);
        let add = |index| stage.add(far, y(index), Body::dynamic(slab(size, size)));
        let top = (0..8).map(add).last().unwrap();
        stage.run(120);
        assert_near(stage.at(top), vec2(far, y(7)), size / 8.0);
        assert!(stage.body(top).unwrap().is_sleeping(), "{size} at {far}");
    }
}

#[test]
fn an_impulse_works_at_once_and_a_force_for_one_tick() {
    let mut stage = space();
    let node = stage.add(100.0, 0.0, crate_body());
    stage
        .body_mut(node)
        .unwrap()
        .apply_impulse(vec2(20.0, 0.0))
        .unwrap();
    assert_near(stage.velocity(node), vec2(10.0, 0.0), 1e-4);

    stage
        .body_mut(node)
        .unwrap()
        .apply_force(vec2(0.0, 120.0))
        .unwrap();
    stage.run(10);
    assert_near(stage.velocity(node), vec2(10.0, 1.0), 1e-4);

    // A box's moment of inertia is its mass times the squares of its sides, over twelve.
    let (inertia, top) = (2.0 * 512.0 / 12.0, stage.at(node) - Vec2::Y * 8.0);
    let mut body = stage.body_mut(node).unwrap();
    body.apply_impulse_at(vec2(4.0, 0.0), top)
        .unwrap()
        .apply_angular_impulse(8.0)
        .unwrap();
    body.apply_force_at(vec2(60.0, 0.0), top)
        .unwrap()
        .apply_torque(120.0)
        .unwrap();
    stage.run(10);
    assert_about(
        stage.body(node).unwrap().angular_velocity(),
        (32.0 + 8.0 + 8.0 + 2.0) / inertia,
        1e-3,
    );
}

#[test]
fn mass_comes_from_the_area_in_square_metres() {
    let mut stage = space();
    let corners = [
        (0.0, 0.0),
        (100.0, 0.0),
        (100.0, 50.0),
        (50.0, 50.0),
        (50.0, 100.0),
        (0.0, 100.0),
    ];
    let ell = CollisionShape::polygon(corners.map(Vec2::from)).unwrap();
    let node = stage.add(
        0.0,
        0.0,
        Body {
            density: 2.0,
            ..Body::dynamic(ell)
        },
    );
    assert_about(stage.body(node).unwrap().mass(), 6.0, 1e-3);
    assert_near(
        stage.body(node).unwrap().center_of_mass(),
        Vec2::splat(125.0 / 3.0),
        1e-2,
    );
}

#[test]
fn friction_bounce_and_damping_have_the_strengths_that_they_say() {
    let (mut stage, _) = with_floor();
    let sliding = |friction| Body {
        friction,
        velocity: vec2(210.0, 0.0),
        lock_rotation: true,
        ..crate_body()
    };
    let (rough, icy) = (
        stage.add(-900.0, -8.0, sliding(0.5)),
        stage.add(-700.0, -8.0, sliding(0.0)),
    );
    let rubber = stage.add(
        0.0,
        -208.0,
        Body {
            bounce: 0.5,
            ..Body::dynamic(disc(8.0))
        },
    );
    let feather = stage.add(
        200.0,
        -100.0,
        Body {
            damping: 1.0,
            gravity_scale: 0.0,
            ..sliding(0.0)
        },
    );
    stage.run(59);
    assert_about(stage.at(rough).x, -900.0 + 210.0 * 210.0 / 980.0, 2.0);
    assert_about(stage.velocity(icy).x, 210.0, 0.1);
    // It is at the top of its first bounce, which is a quarter as high.
    assert_about(stage.at(rubber).y, -58.0, 4.0);
    assert_near(stage.velocity(feather), vec2(210.0 * 0.375, 0.0), 2.0);
}

#[test]
fn a_locked_body_does_not_turn() {
    let mut stage = space();
    let node = stage.add(
        0.0,
        0.0,
        Body {
            lock_rotation: true,
            ..crate_body()
        },
    );
    stage
        .body_mut(node)
        .unwrap()
        .apply_impulse_at(Vec2::X * 50.0, Vec2::Y * 8.0)
        .unwrap();
    stage.run(5);
    assert_eq!(stage.node(node).unwrap().rotation(), 0.0);
}

#[test]
fn a_bullet_stops_at_a_thin_wall_and_with_ccd_at_a_thin_dynamic_body() {
    for (kind, ccd, stops) in [
        (BodyKind::Fixed, false, true),
        (BodyKind::Dynamic, true, true),
        (BodyKind::Dynamic, false, false),
    ] {
        let mut stage = space();
        stage.add(
            250.0,
            0.0,
            Body {
                kind,
                mass: Some(1e4),
                ..Body::fixed(slab(1.0, 100.0))
            },
        );
        let bullet = stage.add(
            0.0,
            0.0,
            Body {
                ccd,
                velocity: vec2(9000.0, 0.0),
                ..Body::dynamic(disc(1.0))
            },
        );
        stage.run(10);
        assert_eq!(stage.at(bullet).x < 251.0, stops, "{kind:?}, {ccd}");
    }
}

#[test]
fn bodies_meet_only_if_both_masks_agree() {
    for (layers, mask, lands) in [(2, 1, true), (4, 1, false), (2, 6, false), (2, 0, false)] {
        let mut stage = Stage::new();
        stage.add(
            0.0,
            20.0,
            Body {
                mask: 3,
                ..Body::fixed(slab(100.0, 40.0))
            },
        );
        let node = stage.add(
            0.0,
            -20.0,
            Body {
                layers,
                mask,
                ..crate_body()
            },
        );
        let events = stage.run(40);
        assert_eq!(
            (stage.at(node).y < 0.0, events.len() == 1),
            (lands, lands),
            "{layers}, {mask}"
        );
    }
}

#[test]
fn an_edit_changes_the_kind_the_shape_or_whether_a_body_takes_part() {
    let (mut stage, _) = with_floor();
    let node = stage.add(0.0, -100.0, crate_body());
    let edit = |stage: &mut Stage, change: fn(&mut Body)| {
        stage.body_mut(node).unwrap().edit(change).unwrap();
        stage.run(70);
        stage.at(node).y
    };
    stage.run(5);
    let height = stage.at(node).y;
    assert_eq!(
        edit(&mut stage, |body| body.kind = BodyKind::Kinematic),
        height
    );
    assert_eq!(
        edit(&mut stage, |body| (body.kind, body.enabled) =
            (BodyKind::Dynamic, false)),
        height
    );
    assert_about(edit(&mut stage, |body| body.enabled = true), -8.0, 0.2);
    assert_about(edit(&mut stage, |body| body.shape = disc(3.0)), -3.0, 0.2);
    assert!(stage.body(node).unwrap().is_sleeping());
    edit(&mut stage, |body| body.can_sleep = false);
    assert!(!stage.body(node).unwrap().is_sleeping());
    assert!(edit(&mut stage, |body| body.sensor = true) > 100.0);
}

#[test]
fn a_sleeper_wakes_when_gravity_changes_or_its_floor_goes_or_a_body_lands_on_it() {
    for case in 0..6 {
        let (mut stage, floor) = with_floor();
        let [wall, door] = [Body::fixed, Body::kinematic]
            .map(|kind| stage.add(100.0, -20.0, kind(slab(20.0, 40.0))));
        let node = stage.add(0.0, -8.0, crate_body());
        stage.run(60);
        assert!(stage.body(node).unwrap().is_sleeping());
        let upward = PhysicsSettings {
            gravity: vec2(0.0, -500.0),
            ..Default::default()
        };
        match case {
            0 => stage.set_physics(upward).unwrap(),
            1 => stage.node_remove(floor).unwrap(),
            2 => _ = stage.add(12.0, -20.0, Body::fixed(slab(20.0, 40.0))),
            3 => _ = stage.node_mut(wall).unwrap().set_pos(vec2(12.0, -20.0)),
            4 => stage.tick(|stage| _ = stage.node_mut(door).unwrap().teleport(vec2(12.0, -20.0))),
            _ => {
                _ = stage
                    .body_mut(door)
                    .unwrap()
                    .set_velocity(vec2(-300.0, 0.0))
                    .unwrap()
            }
        }
        stage.run(20);
        assert!(stage.at(node).distance(vec2(0.0, -8.0)) > 5.0, "{case}");
    }
}

#[test]
fn a_box_slides_over_the_joins_of_a_chain() {
    let mut stage = Stage::new();
    let points = (0..60).map(|index| vec2(index as f32 * 16.0, 0.0));
    stage.add(
        0.0,
        0.0,
        Body::fixed(CollisionShape::chain(points).unwrap()),
    );
    let node = stage.add(
        20.0,
        -8.0,
        Body {
            friction: 0.0,
            velocity: vec2(310.0, 0.0),
            ..crate_body()
        },
    );
    for _ in 0..150 {
        stage.run(1);
        assert_about(stage.velocity(node).x, 310.0, 0.5);
    }
}

#[test]
fn a_chain_stops_things_from_both_sides_and_at_its_ends() {
    for from in [
        vec2(0.0, -60.0),
        vec2(0.0, 60.0),
        vec2(-90.0, 0.0),
        vec2(90.0, 0.0),
    ] {
        for shape in [disc(8.0), slab(16.0, 16.0)] {
            let mut stage = space();
            let chain = CollisionShape::chain([-30.0, 0.0, 30.0].map(|x| vec2(x, 0.0))).unwrap();
            stage.add(0.0, 0.0, Body::fixed(chain));
            let node = stage.add(
                from.x,
                from.y,
                Body {
                    velocity: from * -3.0,
                    ..Body::dynamic(shape)
                },
            );
            stage.run(40);
            assert_near(stage.at(node), from - from.normalize() * 52.0, 0.5);
        }
    }
}

#[test]
fn what_is_added_to_rapiers_own_world_is_stepped_hashed_and_cloned() {
    let (mut stage, floor) = with_floor();
    let before = stage.hash();
    let ball = RigidBodyBuilder::dynamic().translation(to_vector(vec2(5.0, -50.0)));
    let (ball, collider) = stage
        .rapier_mut()
        .unwrap()
        .insert(ball, ColliderBuilder::ball(10.0));
    assert_ne!(stage.hash(), before);
    let mut copy = stage.clone();
    assert_eq!(copy.run(60), []);
    let rapier = copy.physics().rapier().unwrap();
    assert_near(
        from_vector(rapier.bodies[ball].translation()),
        vec2(5.0, -10.0),
        0.2,
    );

    let handle = copy.body(floor).unwrap().handle();
    assert_eq!(
        copy.physics().node_of(rapier.bodies[handle].colliders()[0]),
        Some(floor)
    );
    assert_eq!(copy.physics().node_of(collider), None);
    copy.rapier_mut().unwrap().remove_body(handle);
    copy.run(1);
    assert_eq!(copy.physics().bodies().count(), 0);
}

#[test]
fn a_tree_with_no_physics_is_left_as_it_is() {
    let mut stage = Stage::new();
    let before = stage.hash();
    stage.run(1);
    assert_eq!(
        (
            stage.hash(),
            stage.node_count(),
            stage.physics().bodies().count()
        ),
        (before, 0, 0)
    );
}
