use stage_core::glam::vec2;
use stage_core::{Place, Rng, Stage};

use crate::support::{add, drawn_xs, quads, square};

#[test]
fn layers_ascend_then_depths_descend_then_the_tree_decides() {
    let mut stage = Stage::new();
    let top = stage.root_add(Place {
        layer: 1,
        depth: 9.0,
        ..square(0.0, 0.0)
    });
    add(
        &mut stage,
        top,
        Place {
            layer: -1,
            depth: -8.0,
            ..square(1.0, 0.0)
        },
    );
    stage.root_add(square(2.0, 0.0));
    stage.root_add(Place {
        depth: -0.0,
        ..square(3.0, 0.0)
    });
    stage.root_add(Place {
        depth: f32::NAN,
        ..square(4.0, 0.0)
    });
    stage.root_add(Place {
        layer: i32::MIN,
        ..square(5.0, 0.0)
    });
    assert_eq!(drawn_xs(&mut stage), [5.0, 1.0, 2.0, 3.0, 4.0, 0.0]);
}

#[test]
fn a_y_sort_moves_subtrees_whole_and_merges_marked_children() {
    let mut stage = Stage::new();
    let sorter = Place {
        y_sort: true,
        ..Place::default()
    };
    let world = stage.root_add(sorter.clone());
    let hero = add(&mut stage, world, square(1.0, 20.0));
    add(&mut stage, hero, square(1.0, -100.0));
    let trees = add(&mut stage, world, sorter);
    add(&mut stage, trees, square(3.0, 30.0));
    add(&mut stage, trees, square(4.0, 10.0));
    assert_eq!(drawn_xs(&mut stage), [4.0, 1.0, 2.0, 3.0]);
    stage.node_mut(hero).unwrap().set_pos(vec2(1.0, 40.0));
    assert_eq!(drawn_xs(&mut stage), [4.0, 3.0, 1.0, 2.0]);
}

#[test]
fn a_large_y_sort_is_stable_whether_few_or_all_move() {
    let (mut stage, mut rng) = (Stage::new(), Rng::new(3));
    let world = stage.root_add(Place {
        y_sort: true,
        ..Place::default()
    });
    let nodes: Vec<_> = (0..3_000)
        .map(|x| add(&mut stage, world, square(x as f32, 0.0)))
        .collect();
    for movers in [0, 3_000, 30, 1, 0, 300, 9_000, 5] {
        for _ in 0..movers {
            let mut node = stage.node_mut(*rng.choose(&nodes).unwrap()).unwrap();
            node.set_pos(vec2(
                node.pos().x,
                (rng.range(-300.0..300.0) * 3.0).round() / 3.0,
            ));
        }
        let mut want: Vec<_> = nodes
            .iter()
            .map(|&node| stage.node(node).unwrap().pos())
            .collect();
        want.sort_by(|a, b| a.y.partial_cmp(&b.y).unwrap());
        assert_eq!(
            drawn_xs(&mut stage),
            want.iter().map(|pos| pos.x).collect::<Vec<_>>()
        );
    }
}

#[test]
fn y_sorts_follow_small_steps_and_turning_parents_over_many_composes() {
    let (mut stage, mut rng) = (Stage::new(), Rng::new(4));
    // Each is known by its width, which survives any turn.
    let mut width = 0.0;
    let groups = [2_500, 40, 1_200].map(|count| {
        let group = stage.root_add(Place {
            y_sort: true,
            ..Place::default()
        });
        let mut member = |_| {
            width += 1.0;
            let mut place = square(rng.range(-50.0..50.0), rng.range(-50.0..50.0).round());
            place.size.x = width;
            add(&mut stage, group, place)
        };
        (group, (0..count).map(&mut member).collect::<Vec<_>>())
    });
    for round in 0..60 {
        for _ in 0..1 + rng.below(3) {
            let (group, members) = rng.choose(&groups).unwrap();
            for _ in 0..rng.below(60) {
                let step = vec2(0.0, rng.range(-3.0..3.0).round());
                stage
                    .node_mut(*rng.choose(members).unwrap())
                    .unwrap()
                    .move_by(step);
            }
            if round > 30 && rng.chance(0.2) {
                stage.node_mut(*group).unwrap().turn_by(0.5);
            }
            // A pick sorts a tree that is not composed.
            if rng.chance(0.2) {
                stage.pick(vec2(0.0, 0.0));
            }
            stage.compose();
        }
        let mut want = Vec::new();
        for (_, members) in &groups {
            let y = |&node: &_| stage.world_origin(node).unwrap().y;
            let mut sorted = members.clone();
            sorted.sort_by(|a, b| y(a).partial_cmp(&y(b)).unwrap());
            want.extend(
                sorted
                    .iter()
                    .map(|&node| stage.node(node).unwrap().size().x),
            );
        }
        let drawn = quads(stage.draw_list());
        assert!(
            drawn
                .iter()
                .map(|quad| quad.x_axis.length().round())
                .eq(want),
            "round {round}"
        );
    }
}
