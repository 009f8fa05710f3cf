//! Rows with no origin are composed by a shorter way, which must give the same bits.

use stage_core::glam::{Vec2, vec2};
use stage_core::{NodeId, Place, Rng, Stage, ViewId};

use crate::support::{quads, square};

/// All NaNs count as one.
fn bits(stage: &Stage, node: NodeId) -> [Option<u32>; 6] {
    let numbers = stage.world_transform(node).unwrap().to_cols_array();
    numbers.map(|number| (!number.is_nan()).then(|| number.to_bits()))
}

#[test]
fn a_compose_changes_no_bit_with_origins_or_without() {
    let (mut stage, mut rng) = (Stage::new(), Rng::new(1));
    let mut nodes = Vec::new();
    for round in 0..40 {
        for _ in 0..300 {
            let mut number = || *rng.choose(&[0.0, -0.0, 1.0, -2.5]).unwrap();
            let place = Place {
                rotation: number(),
                ..square(number(), number())
            };
            let parent = nodes.last().copied().filter(|_| rng.chance(0.7));
            nodes.push(stage.node_add(parent, place).unwrap());
        }
        let mut node = stage.node_mut(*rng.choose(&nodes).unwrap()).unwrap();
        match round % 4 {
            0 => node.set_origin(vec2(3.0, 4.0)),
            1 => node.set_scale(vec2(f32::INFINITY, 1.0)),
            2 => node.set_scale(Vec2::splat(1e30)),
            _ => node.set_origin(-Vec2::ZERO),
        };
        // Enough are removed that the rows get compacted now and then.
        (0..60).for_each(|_| _ = stage.node_remove(*rng.choose(&nodes).unwrap()));
        nodes.retain(|&node| stage.contains(node));
        for &node in &nodes {
            stage.node_mut(node).unwrap().turn_by(3.0);
        }

        let before: Vec<_> = nodes.iter().map(|&node| bits(&stage, node)).collect();
        stage.compose();
        assert!(
            nodes.iter().map(|&node| bits(&stage, node)).eq(before),
            "round {round}"
        );
    }
}

#[test]
fn an_origin_that_goes_to_zero_is_drawn_on_its_way() {
    let mut stage = Stage::new();
    let node = stage.root_add(Place {
        origin: vec2(8.0, 0.0),
        ..square(0.0, 0.0)
    });
    stage.begin_tick();
    stage.node_mut(node).unwrap().set_origin(Vec2::ZERO);
    let list = stage.view_draw_list(ViewId::MAIN, 0.5).unwrap();
    assert_eq!(quads(list)[0].origin, vec2(-4.0, 0.0));
}
