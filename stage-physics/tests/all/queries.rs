use stage_collide::{CollisionShape, DebugDraw, DebugKind, DebugPainter};
use stage_core::glam::{Vec2, vec2};
use stage_core::{NodeId, Place, Rect, Rng, Stage};
use stage_physics::{Body, BodyFilter, Joint, StagePhysics};

use crate::support::*;

const ALL: BodyFilter = BodyFilter::new();

#[test]
fn each_query_sees_a_body_that_was_just_added() {
    let mut stage = Stage::new();
    let node = stage.add(100.0, 0.0, crate_body());
    let (physics, probe) = (stage.physics(), disc(2.0));

    let (found, hit) = physics
        .ray(Vec2::ZERO, Vec2::X, f32::INFINITY, ALL)
        .unwrap();
    assert_eq!((found, hit.distance, hit.normal), (node, 92.0, Vec2::NEG_X));
    assert_eq!(physics.ray(Vec2::ZERO, Vec2::X, 91.0, ALL), None);
    let (_, hit) = physics
        .sweep(probe.at(Vec2::ZERO), vec2(180.0, 0.0), ALL)
        .unwrap();
    assert_eq!((hit.distance, hit.fraction), (90.0, 0.5));
    let overlaps = physics.overlaps(probe.at(vec2(100.0, -9.0)), ALL);
    assert_eq!(
        (overlaps.len(), overlaps[0].1.depth, overlaps[0].1.normal),
        (1, 1.0, Vec2::NEG_Y)
    );
    let (_, near) = physics
        .nearest(vec2(100.0, 30.0), f32::INFINITY, ALL)
        .unwrap();
    assert_eq!((near.point, near.distance), (vec2(100.0, 8.0), 22.0));
}

#[test]
fn a_filter_leaves_out_layers_sensors_platforms_and_a_node() {
    let mut stage = Stage::new();
    let sensor = stage.add(8.0, -90.0, crate_body().sensor());
    stage.add(
        8.0,
        -70.0,
        Body {
            enabled: false,
            ..crate_body()
        },
    );
    let own = stage.add(
        8.0,
        -50.0,
        Body {
            layers: 2,
            ..crate_body()
        },
    );
    let tiles = stage.add_tiles(Place::default(), grid(&["-", ".", "#"]));
    let down = |filter| {
        let found = stage
            .physics()
            .ray(vec2(8.0, -200.0), Vec2::Y, 1000.0, filter);
        found.map(|(node, hit)| (node, hit.point.y))
    };
    assert_eq!(down(ALL.with_sensors()), Some((sensor, -98.0)));
    assert_eq!(down(ALL), Some((own, -58.0)));
    assert_eq!(down(ALL.ignoring(own)), Some((tiles, 0.0)));
    assert_eq!(
        down(ALL.with_mask(1).without_one_way()),
        Some((tiles, 32.0))
    );
    assert_eq!(down(ALL.with_mask(4)), None);
}

#[test]
fn queries_agree_with_a_look_at_every_node_as_bodies_come_move_and_go() {
    let (mut stage, mut rng) = (space(), Rng::new(5));
    let point = |rng: &mut Rng| vec2(rng.range(-300.0..300.0), rng.range(-300.0..300.0));
    let (shape, probe) = (slab(30.0, 10.0), disc(12.0));
    let mut nodes: Vec<NodeId> = Vec::new();
    let mut hits = 0;
    for round in 0..120 {
        let (pos, velocity) = (point(&mut rng), point(&mut rng));
        nodes.push(stage.add(
            pos.x,
            pos.y,
            Body {
                velocity,
                damping: 2.0,
                ..Body::dynamic(shape.clone())
            },
        ));
        if round % 3 == 2 {
            let gone = nodes.swap_remove(rng.below(nodes.len()));
            stage.body_remove(gone).unwrap();
            stage.node_mut(nodes[0]).unwrap().set_pos(point(&mut rng));
            stage.body_mut(nodes[0]).unwrap();
        }
        for _ in 0..4 {
            let (from, way) = (point(&mut rng), point(&mut rng));
            let placed = |node: NodeId| {
                shape
                    .at(Vec2::ZERO)
                    .transformed(stage.world_transform(node).unwrap())
            };
            let first = |test: &dyn Fn(NodeId) -> Option<f32>| {
                nodes
                    .iter()
                    .filter_map(|&node| test(node))
                    .fold(1e3, f32::min)
            };
            let physics = stage.physics();

            let ray = physics
                .ray(from, way, 400.0, ALL)
                .map_or(1e3, |(_, hit)| hit.distance);
            assert_about(
                ray,
                first(&|node| Some(placed(node).ray(from, way, 400.0)?.distance)),
                0.05,
            );
            let sweep = physics
                .sweep(probe.at(from), way, ALL)
                .map_or(1e3, |(_, hit)| hit.distance);
            assert_about(
                sweep,
                first(&|node| Some(probe.at(from).sweep(way, placed(node))?.distance)),
                0.05,
            );
            let overlapping = nodes
                .iter()
                .filter(|&&node| probe.at(from).overlaps(placed(node)));
            assert_eq!(
                physics.overlaps(probe.at(from), ALL).len(),
                overlapping.count()
            );
            hits += usize::from(ray < 1e3);
        }
        stage.run(round % 2);
    }
    assert!(hits > 100, "{hits}");
}

#[test]
fn the_debug_drawing_shows_each_kind_of_thing_where_it_is() {
    let mut stage = Stage::new();
    stage.add_tiles(Place::default(), grid(&["####"]));
    stage.add(20.0, -8.0, crate_body());
    stage.add(
        0.0,
        -100.0,
        Body::fixed(CollisionShape::circle(Vec2::ZERO, 5.0).unwrap()).sensor(),
    );
    let swing = stage.add(200.0, -200.0, crate_body());
    stage
        .joint_add(swing, None, Joint::pin(vec2(150.0, -200.0)))
        .unwrap();
    stage.run(60);

    let (mut lines, area) = (Vec::new(), Rect::new(-500.0, -500.0, 1000.0, 1000.0));
    stage
        .physics()
        .debug_draw(&mut DebugPainter::new(area, 1.0, &mut |line| {
            lines.push(line)
        }));
    let middle = |kind| {
        Rect::around(
            lines
                .iter()
                .filter(|line| line.kind == kind)
                .flat_map(|line| [line.from, line.to]),
        )
        .center()
    };
    assert_near(middle(DebugKind::Tiles), vec2(32.0, 8.0), 0.1);
    assert_near(middle(DebugKind::Sleeping), vec2(20.0, -8.0), 0.2);
    assert_near(middle(DebugKind::Sensor), vec2(0.0, -100.0), 0.5);
    assert_near(middle(DebugKind::Body), stage.at(swing), 0.1);
    assert_near(
        middle(DebugKind::Joint),
        stage.at(swing).midpoint(vec2(150.0, -200.0)),
        2.0,
    );
    assert_near(middle(DebugKind::Contact), vec2(20.0, 0.0), 4.0);
}
