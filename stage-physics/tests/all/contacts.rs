//! Contacts, sensors and their events.

use stage_core::Stage;
use stage_core::glam::{Vec2, vec2};
use stage_physics::ContactPhase::{Enter, Exit};
use stage_physics::{Body, StagePhysics};

use crate::support::*;

#[test]
fn a_hit_has_its_point_its_normal_and_the_whole_change_of_momentum() {
    for (bounce, ball_first) in [(0.0, false), (0.0, true), (1.0, true)] {
        let mut stage = space();
        let ball = Body {
            bounce,
            mass: Some(3.0),
            velocity: vec2(200.0, 0.0),
            ..Body::dynamic(disc(8.0))
        };
        let mut bodies = [(0.0, ball), (60.0, Body::fixed(slab(20.0, 100.0)))];
        bodies.rotate_left(usize::from(!ball_first));
        let mut nodes = bodies.map(|(x, body)| stage.add(x, 7.0, body));
        nodes.rotate_left(usize::from(!ball_first));
        let [ball, wall] = nodes;

        let hit = (0..30).find_map(|_| {
            stage.run(1);
            stage.physics().hits(ball).next()
        });
        let hit = hit.unwrap();
        assert_eq!((hit.node, hit.other, hit.sensor), (ball, wall, false));
        assert_near(hit.point, vec2(50.0, 7.0), 0.1);
        assert_near(hit.normal, Vec2::NEG_X, 1e-4);
        assert_about(hit.impulse, 600.0 * (1.0 + bounce), 60.0);
        assert_eq!(
            stage.physics().hits(wall).next().map(|hit| hit.normal),
            Some(-hit.normal)
        );
    }
}

#[test]
fn a_body_at_rest_enters_once_and_is_held_by_its_weight_also_asleep() {
    let (mut stage, floor) = with_floor();
    let node = stage.add(0.0, -40.0, crate_body());
    assert_eq!(stage.run(120), [(Enter, floor, node)]);
    assert!(stage.body(node).unwrap().is_sleeping());
    let contacts: Vec<_> = stage.physics().contacts_of(node).collect();
    assert_eq!(contacts.len(), 1);
    assert_near(contacts[0].normal, Vec2::NEG_Y, 1e-3);
    assert_about(contacts[0].impulse, 2.0 * 980.0 * DT, 1.0);
}

#[test]
fn contacts_end_once_and_in_order_however_a_body_goes() {
    for case in 0..4 {
        let (mut stage, floor) = with_floor();
        let upper = stage.add(
            0.0,
            -24.0,
            Body {
                gravity_scale: 0.01,
                ..crate_body()
            },
        );
        let zone = stage.add(
            0.0,
            -4.0,
            Body {
                mask: 2,
                ..Body::fixed(disc(3.0)).sensor()
            },
        );
        let lower = stage.add(
            0.0,
            -8.0,
            Body {
                layers: 2,
                ..crate_body()
            },
        );
        let pairs = [(floor, lower), (upper, lower), (zone, lower)];
        assert_eq!(stage.run(60), pairs.map(|(a, b)| (Enter, a, b)));
        match case {
            0 => stage.node_remove(lower).unwrap(),
            1 => stage.body_remove(lower).unwrap(),
            2 => {
                _ = stage
                    .body_mut(lower)
                    .unwrap()
                    .edit(|body| body.enabled = false)
                    .unwrap()
            }
            _ => _ = stage.node_mut(lower).unwrap().set_pos(vec2(0.0, -500.0)),
        }
        assert_eq!(stage.run(1), pairs.map(|(a, b)| (Exit, a, b)), "{case}");
        assert_eq!(stage.run(10), []);
    }
}

#[test]
fn a_sensor_sees_what_is_in_its_mask_whatever_that_looks_for() {
    let mut stage = space();
    let zone = stage.add(
        0.0,
        0.0,
        Body {
            layers: 8,
            mask: 2,
            ..Body::fixed(disc(100.0)).sensor()
        },
    );
    let body = |layers, mask| Body {
        layers,
        mask,
        ..crate_body()
    };
    let seen = [
        stage.add(-60.0, 0.0, body(2, 1)),
        stage.add(-30.0, 0.0, body(2, 0)),
        stage.add(
            0.0,
            0.0,
            Body {
                layers: 2,
                ..Body::kinematic(disc(5.0))
            },
        ),
    ];
    stage.add(30.0, 0.0, body(1, u32::MAX));
    stage.add(60.0, 0.0, body(1, 4).sensor());
    assert_eq!(stage.run(60), seen.map(|node| (Enter, zone, node)));
    assert!(
        stage
            .physics()
            .contacts()
            .iter()
            .all(|contact| contact.sensor)
    );
}

#[test]
fn a_bullet_that_crosses_a_sensor_within_a_step_enters_and_exits() {
    let mut stage = space();
    let line = stage.add(250.0, 0.0, Body::fixed(slab(2.0, 100.0)).sensor());
    let bullet = stage.add(
        0.0,
        0.0,
        Body {
            velocity: vec2(9000.0, 0.0),
            ..Body::dynamic(disc(1.0))
        },
    );
    assert_eq!(stage.run(6), [(Enter, line, bullet), (Exit, line, bullet)]);
    assert_eq!(stage.velocity(bullet), vec2(9000.0, 0.0));
}

#[test]
fn a_one_way_body_is_jumped_through_at_any_speed_and_then_stood_on() {
    for speed in [400.0, 1500.0] {
        let mut stage = Stage::new();
        let platform = stage.add(
            0.0,
            2.0,
            Body {
                one_way: Some(Vec2::NEG_Y),
                ..Body::fixed(slab(100.0, 4.0))
            },
        );
        let node = stage.add(
            0.0,
            40.0,
            Body {
                velocity: vec2(0.0, -speed),
                ..crate_body()
            },
        );
        assert_eq!(stage.run(15), []);
        assert_about(stage.at(node).y, 40.0 - speed / 4.0 + 980.0 / 32.0, 1.0);
        assert_eq!(stage.run(220), [(Enter, platform, node)]);
        assert_near(stage.at(node), vec2(0.0, -8.0), 0.3);
    }
}
