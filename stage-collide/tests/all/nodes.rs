//! Colliders that follow nodes, and lead them.

use stage_collide::{Collider, CollisionShape, CollisionWorld, QueryFilter};
use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, NodeId, Place, Rect, Stage};

fn disc(node: NodeId) -> Collider {
    Collider::new(CollisionShape::circle(Vec2::ZERO, 5.0).unwrap()).following(node)
}

fn node_at(world: &CollisionWorld, point: Vec2) -> Option<NodeId> {
    world.nearest(point, 0.0, QueryFilter::new())?.0.node
}

fn turned_parent(stage: &mut Stage) -> NodeId {
    stage.root_add(Place {
        rotation: 0.7,
        scale: vec2(-3.0, 3.0),
        ..Place::default().at(vec2(900.3, 40.7))
    })
}

#[test]
fn a_box_around_a_node_covers_it_wherever_it_goes() {
    let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
    let parent = turned_parent(&mut stage);
    let place = Place {
        origin: vec2(3.0, 9.0),
        ..Place::solid(vec2(8.0, 12.0), Color::RED)
    };
    let node = stage.node_add(Some(parent), place).unwrap();
    let id = world
        .collider_add(Collider::around_node(&stage, node).unwrap())
        .unwrap();
    for _ in 0..3 {
        let (ours, theirs) = (
            world.collider(id).unwrap().placed().bounds(),
            stage.world_bounds(node).unwrap(),
        );
        assert!(
            ours.min.distance(theirs.min) + ours.max.distance(theirs.max) < 1e-3,
            "{ours:?} {theirs:?}"
        );
        assert_eq!(node_at(&world, theirs.center()), Some(node));
        stage
            .node_mut(node)
            .unwrap()
            .move_by(vec2(30.0, 1.0))
            .turn_by(0.4);
        stage.node_mut(parent).unwrap().turn_by(1.0);
        world.sync(&mut stage).unwrap();
    }
    let error = Collider::around_node(&stage, parent).unwrap_err();
    assert_eq!(
        error.to_string(),
        format!("{parent:?} covers no area to make a box of")
    );
}

#[test]
fn a_follower_is_not_met_at_zero_before_its_first_sync() {
    let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
    let node = stage.root_add(Place::default().at(vec2(50.0, 0.0)));
    world.collider_add(disc(node)).unwrap();
    assert_eq!(node_at(&world, Vec2::ZERO), None);
    world.sync(&mut stage).unwrap();
    assert_eq!(node_at(&world, vec2(50.0, 0.0)), Some(node));
}

#[test]
fn a_moved_collider_moves_its_node_and_what_else_follows_that() {
    let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
    let parent = turned_parent(&mut stage);
    let node = stage.node_add(Some(parent), Place::default()).unwrap();
    let reach = world.collider_add(disc(node).sensor()).unwrap();
    let body = world.collider_add(disc(node)).unwrap();
    world.update(&mut stage).unwrap();

    let pos = vec2(17.3, -250.1);
    world.set_pos(body, pos).unwrap();
    for _ in 0..3 {
        world.update(&mut stage).unwrap();
        assert_eq!(
            world.collider(body).unwrap().pos(),
            pos,
            "the rounding of the parent's space came back"
        );
        assert!(stage.world_origin(node).unwrap().distance(pos) < 1e-3);
        assert!(world.collider(reach).unwrap().pos().distance(pos) < 1e-3);
        assert_eq!(
            world.sensor_events(),
            [],
            "a node's colliders met each other"
        );
    }
}

#[test]
fn a_node_that_the_game_placed_wins_over_its_collider() {
    let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
    let node = stage.root_add(Place::default());
    let id = world.collider_add(disc(node)).unwrap();
    world.sync(&mut stage).unwrap();
    world.set_pos(id, vec2(1.0, 0.0)).unwrap();
    stage.node_mut(node).unwrap().teleport(vec2(70.0, 0.0));
    world.sync(&mut stage).unwrap();
    assert_eq!(
        [
            world.collider(id).unwrap().pos(),
            stage.node(node).unwrap().pos()
        ],
        [vec2(70.0, 0.0); 2]
    );
}

#[test]
fn a_teleport_is_not_drawn_in_between() {
    let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
    let node = stage.root_add(Place::default());
    let id = world.collider_add(disc(node)).unwrap();
    for jumps in [false, true, false] {
        stage.begin_tick();
        let pos = world.collider(id).unwrap().pos() + 9.0;
        if jumps {
            world.teleport(id, pos)
        } else {
            world.set_pos(id, pos)
        }
        .unwrap();
        world.update(&mut stage).unwrap();
        let node = stage.node(node).unwrap();
        assert_eq!((node.pos(), node.is_snapped()), (pos, jumps));
    }
}

#[test]
fn a_broken_node_takes_only_its_own_collider_out_of_play() {
    let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
    let [broken, flat, sound] =
        [0.0, 20.0, 40.0].map(|x| stage.root_add(Place::default().at(vec2(x, 0.0))));
    for node in [broken, flat, sound] {
        world.collider_add(disc(node)).unwrap();
    }
    world.update(&mut stage).unwrap();

    stage.node_mut(broken).unwrap().set_pos(Vec2::NAN);
    stage.node_mut(flat).unwrap().set_scale(Vec2::X);
    stage.node_mut(sound).unwrap().set_pos(vec2(60.0, 0.0));
    let error = world.update(&mut stage).unwrap_err().to_string();
    assert!(
        error.contains(&format!("{broken:?}")) && error.contains("NaN"),
        "{error}"
    );
    let everywhere = CollisionShape::rect(Rect::new(-99.0, -99.0, 999.0, 999.0)).unwrap();
    assert_eq!(
        world
            .overlaps(everywhere.at(Vec2::ZERO), QueryFilter::new())
            .len(),
        1
    );
    assert_eq!(node_at(&world, vec2(60.0, 0.0)), Some(sound));

    stage.node_mut(broken).unwrap().set_pos(Vec2::ZERO);
    stage.node_mut(flat).unwrap().set_scale(Vec2::ONE);
    world.update(&mut stage).unwrap();
    assert_eq!(
        [0.0, 20.0].map(|x| node_at(&world, vec2(x, 0.0))),
        [Some(broken), Some(flat)]
    );
}

#[test]
fn a_filter_ignores_every_collider_of_the_node_that_asks() {
    let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
    let [hero, enemy] = [0.0, 40.0].map(|x| stage.root_add(Place::default().at(vec2(x, 0.0))));
    let [body, _, _] = [hero, hero, enemy].map(|node| world.collider_add(disc(node)).unwrap());
    world.sync(&mut stage).unwrap();
    let (info, hit) = world
        .ray(Vec2::ZERO, Vec2::X, 99.0, QueryFilter::new().ignoring(body))
        .unwrap();
    assert_eq!((info.node, hit.distance), (Some(enemy), 35.0));
    assert_eq!(world.pairs(), []);
}

#[test]
fn a_follower_that_was_placed_at_zero_is_met_at_once() {
    let mut stage = Stage::new();
    let node = stage.root_add(Place::solid(vec2(8.0, 8.0), Color::RED));
    let around = Collider::around_node(&stage, node).unwrap();
    for collider in [around, disc(node).at(Vec2::ZERO)] {
        let mut world = CollisionWorld::new();
        world.collider_add(collider).unwrap();
        assert_eq!(node_at(&world, Vec2::ONE), Some(node));
    }
}

#[test]
fn moved_colliders_of_nested_nodes_stay_where_they_were_put_in_any_order() {
    for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
        let (mut stage, mut world) = (Stage::new(), CollisionWorld::new());
        let ship = stage.root_add(Place::default());
        let cart = stage.node_add(Some(ship), Place::default()).unwrap();
        let nodes = [
            ship,
            cart,
            stage.node_add(Some(cart), Place::default()).unwrap(),
        ];
        let moves = order.map(|index| {
            let id = world.collider_add(disc(nodes[index])).unwrap();
            (id, nodes[index], vec2([10.0, 25.0, 70.0][index], 0.0))
        });
        world.sync(&mut stage).unwrap();
        for (id, _, pos) in moves {
            world.set_pos(id, pos).unwrap();
        }
        world.sync(&mut stage).unwrap();
        for (id, node, pos) in moves {
            assert_eq!(world.collider(id).unwrap().pos(), pos, "{order:?}");
            assert_eq!(stage.world_origin(node).unwrap(), pos, "{order:?}");
        }
    }
}
