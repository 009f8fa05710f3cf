//! Levels that are built round one node of actors.

use stage_core::glam::{Vec2, vec2};
use stage_core::{LayerMotion, Place, Rng};
use stage_level::*;

use crate::support::{World, actor, grid};

fn shared(world: &mut World) -> BuildOptions {
    BuildOptions {
        actors: Some(world.stage.root_add(Place::default())),
        ..BuildOptions::default()
    }
}

#[test]
fn any_levels_keep_their_parallax_their_order_and_their_side_of_the_actors() {
    let mut rng = Rng::new(3);
    for _ in 0..40 {
        let (mut world, mut all) = (World::default(), Vec::new());
        let options = BuildOptions {
            actors_after: Some("2".into()),
            ..shared(&mut world)
        };
        for _ in 0..5 {
            let layers = (0..6).map(|index| Layer {
                parallax: Vec2::splat([0.25, 0.5, 1.0, 2.0][rng.below(4)]),
                ..Layer::objects(index.to_string(), [])
            });
            let level = layers.fold(Level::default(), Level::with_layer);
            all.push((level.build(&mut world.stage, &options).unwrap(), level));
            if rng.below(3) == 0 {
                world.stage.node_remove(all.remove(0).0.root).unwrap();
            }
            for (built, level) in &all {
                let nodes = built.layers.iter().map(|layer| layer.node);
                let numbers = Vec::from_iter(nodes.flat_map(|node| world.stage.world_layer(node)));
                assert!(
                    numbers.is_sorted() && numbers[2] < 0 && numbers[3] > 0,
                    "{numbers:?}"
                );
                for (layer, number) in level.layers.iter().zip(numbers) {
                    let expected = match layer.parallax {
                        Vec2::ONE => LayerMotion::World,
                        parallax => LayerMotion::Parallax(parallax),
                    };
                    assert_eq!(world.stage.layer_motion(number), expected);
                }
            }
        }
    }
}

#[test]
fn the_actors_of_two_levels_sort_together_while_other_layers_keep_their_order() {
    let mut world = World::default();
    let options = BuildOptions {
        y_sort: vec!["trees".into()],
        ..shared(&mut world)
    };
    let raised = Layer {
        offset: -Vec2::Y,
        ..Layer::tiles("path", grid(&["", "1"]))
    };
    let level = (world.level(1.0, &[&["a"], &["b"]]))
        .with_layer(Layer::tiles("ground", grid(&["00"])))
        .with_layer(raised)
        .with_layer(Layer::objects("trees", []));
    for (letter, feet) in [('y', 1.5), ('z', 1.0)] {
        let built = level.build(&mut world.stage, &options).unwrap();
        actor(&mut world.stage, built.actors, letter, vec2(1.0, feet));
    }
    assert_eq!(world.look(0, 0, 2, 1), ["by"]);
}

#[test]
fn a_level_that_would_push_another_onto_a_fixed_layer_changes_nothing() {
    let mut world = World::default();
    let options = shared(&mut world);
    let level = |speed| {
        let layer = Layer {
            parallax: Vec2::splat(speed),
            ..Layer::objects("far", [])
        };
        Level::default().with_layer(layer)
    };
    world.stage.set_layer_motion(-2, LayerMotion::Fixed);
    let first = level(0.5).build(&mut world.stage, &options).unwrap();
    let count = world.stage.node_count();
    let error = level(0.75).build(&mut world.stage, &options).unwrap_err();
    assert!(error.to_string().contains("layer -2, which is fixed"));
    assert_eq!(world.stage.node_count(), count);
    assert_eq!(world.stage.world_layer(first.layers[0].node), Ok(-1));
}
