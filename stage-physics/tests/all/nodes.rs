//! Bodies and their nodes.

use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, NodeId, Place, Stage};
use stage_physics::convert::from_pose;
use stage_physics::{Body, BodyFilter, PhysicsError, StagePhysics};

use crate::support::*;

fn add_under(stage: &mut Stage, parent: NodeId, place: Place, body: Body) -> NodeId {
    let node = stage.node_add(Some(parent), place).unwrap();
    stage.body_add(node, body).unwrap();
    node
}

#[test]
fn a_sprite_lands_flat_on_the_floor_under_any_parent_and_with_any_scale() {
    let scales = [
        vec2(1.0, 1.0),
        vec2(2.0, 2.0),
        vec2(-1.0, 1.0),
        vec2(1.5, -1.5),
        vec2(-0.5, -0.5),
    ];
    for (parent_scale, own_scale) in scales
        .into_iter()
        .flat_map(|a| [(a, Vec2::ONE), (a, vec2(-2.0, 1.0))])
    {
        let (mut stage, _) = with_floor();
        let parent = Place {
            rotation: 0.4,
            scale: parent_scale,
            origin: vec2(3.0, 9.0),
            ..Place::default()
        };
        let parent = stage.root_add(parent.at(vec2(30.0, -90.0)));
        let sprite = Place {
            scale: own_scale,
            ..Place::solid(vec2(20.0, 12.0), Color::RED)
        };
        let node = add_under(
            &mut stage,
            parent,
            sprite.centered(),
            Body::dynamic(slab(20.0, 12.0)),
        );
        stage.run(130);
        let bounds = stage.world_bounds(node).unwrap();
        let area = 240.0 * (parent_scale * own_scale).element_product().abs();
        assert_about(bounds.max.y, 0.0, 0.3);
        assert_about(bounds.size().element_product() / area, 1.0, 0.02);
        assert_eq!(stage.node(node).unwrap().scale(), own_scale);
    }
}

#[test]
fn a_node_turns_the_way_that_its_body_does_under_a_mirrored_or_squeezed_parent() {
    for scale in [vec2(-1.0, 1.0), vec2(3.0, 0.5)] {
        let mut stage = space();
        let parent = stage.root_add(Place {
            scale,
            rotation: 1.0,
            ..Place::default()
        });
        let spinning = Body {
            velocity: vec2(60.0, 0.0),
            angular_velocity: 2.0,
            ..crate_body()
        };
        let node = add_under(&mut stage, parent, Place::default(), spinning);
        let x_axis = |stage: &Stage| stage.world_transform(node).unwrap().x_axis;
        let before = x_axis(&stage);
        stage.run(30);
        assert_about(before.angle_to(x_axis(&stage)), 1.0, 1e-2);
        assert_near(stage.at(node), vec2(30.0, 0.0), 1e-2);
    }
}

#[test]
fn a_body_under_another_moves_by_itself_whichever_was_made_first() {
    let mut stage = space();
    let inner = stage.add(50.0, 50.0, crate_body());
    let moving = Body {
        velocity: vec2(-60.0, 0.0),
        angular_velocity: 3.0,
        ..crate_body()
    };
    let outer = stage.add(0.0, 0.0, moving);
    stage.node_reparent_in_place(inner, Some(outer)).unwrap();
    stage.run(90);
    assert_near(stage.at(inner), vec2(50.0, 50.0), 1e-2);
    assert!(stage.body(inner).unwrap().is_sleeping());
}

#[test]
fn moving_a_dynamic_bodys_node_or_its_parent_teleports_it_with_its_velocity() {
    let mut stage = space();
    let parent = stage.root_add(Place::default());
    let node = add_under(
        &mut stage,
        parent,
        Place::default(),
        Body {
            velocity: vec2(60.0, 0.0),
            ..crate_body()
        },
    );
    stage.tick(|stage| {
        _ = stage
            .node_mut(node)
            .unwrap()
            .set_pos(vec2(100.0, 0.0))
            .set_rotation(1.0)
    });
    stage.tick(|stage| _ = stage.node_mut(parent).unwrap().move_by(vec2(0.0, 500.0)));
    assert_near(stage.at(node), vec2(102.0, 500.0), 1e-3);
    let body = &stage.physics().rapier().unwrap().bodies[stage.body(node).unwrap().handle()];
    assert!(from_pose(body.position()).abs_diff_eq(stage.world_transform(node).unwrap(), 1e-3));
}

#[test]
fn a_shape_grows_with_its_node() {
    let (mut stage, _) = with_floor();
    let node = stage.add(0.0, -8.0, Body::dynamic(disc(8.0)));
    stage.run(60);
    stage.node_mut(node).unwrap().set_scale(Vec2::splat(1.5));
    stage.run(30);
    assert_about(stage.at(node).y, -12.0, 0.2);
}

#[test]
fn a_kinematic_body_carries_when_its_node_moves_and_not_when_it_is_teleported() {
    let mut stage = Stage::new();
    let lift = stage.add(0.0, 5.0, Body::kinematic(slab(200.0, 10.0)));
    let rider = stage.add(0.0, -8.0, crate_body());
    stage.run(60);
    for _ in 0..60 {
        stage.tick(|stage| _ = stage.node_mut(lift).unwrap().move_by(vec2(1.0, -0.5)));
    }
    assert_eq!(stage.at(lift), vec2(60.0, -25.0));
    assert_near(stage.velocity(lift), vec2(60.0, -30.0), 1e-2);
    assert_near(stage.at(rider), vec2(58.0, -38.0), 2.0);
    stage.run(30);
    assert_eq!(stage.velocity(lift), Vec2::ZERO);

    let before = stage.at(rider);
    stage.tick(|stage| _ = stage.node_mut(lift).unwrap().teleport(vec2(100.0, -25.0)));
    stage.run(10);
    assert_near(stage.at(rider), before, 0.1);
}

#[test]
fn a_kinematic_body_with_a_velocity_moves_its_node() {
    let mut stage = Stage::new();
    let parent = stage.root_add(Place {
        scale: Vec2::splat(2.0),
        ..Place::default()
    });
    let paddle = Body {
        velocity: vec2(30.0, 0.0),
        angular_velocity: 0.5,
        ..Body::kinematic(disc(4.0))
    };
    let node = add_under(&mut stage, parent, Place::default(), paddle);
    stage.run(60);
    stage
        .body_mut(node)
        .unwrap()
        .set_velocity(Vec2::ZERO)
        .unwrap();
    stage.run(60);
    assert_near(stage.node(node).unwrap().pos(), vec2(15.0, 0.0), 1e-3);
    assert_about(stage.node(node).unwrap().rotation(), 1.0, 1e-3);
}

#[test]
fn a_fixed_body_goes_where_its_node_does() {
    let (mut stage, floor) = with_floor();
    let node = stage.add(0.0, -8.0, crate_body());
    stage.run(60);
    stage.node_mut(floor).unwrap().move_by(vec2(0.0, 50.0));
    stage.run(60);
    assert_near(stage.at(node), vec2(0.0, 42.0), 0.2);
}

#[test]
fn a_body_goes_with_its_node_and_a_node_that_reuses_the_slot_has_none() {
    let mut stage = space();
    let parent = stage.root_add(Place::default());
    let node = add_under(&mut stage, parent, Place::default(), crate_body());
    stage.run(1);
    stage.node_remove(parent).unwrap();
    let heirs = [(); 2].map(|()| stage.root_add(Place::default()));
    assert!(matches!(stage.body(node), Err(PhysicsError::Stage(_))));
    assert_eq!(
        stage
            .physics()
            .nearest(Vec2::ZERO, 100.0, BodyFilter::new()),
        None
    );
    stage.run(1);
    assert_eq!(
        heirs.map(|heir| stage.body(heir).err()),
        heirs.map(|heir| Some(PhysicsError::NoBody(heir)))
    );
    let rapier = stage.physics().rapier().unwrap();
    assert_eq!((rapier.bodies.len(), rapier.colliders.len()), (0, 0));
}
