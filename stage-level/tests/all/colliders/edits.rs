//! Colliders follow their layers.

use stage_collide::{CollisionWorld, QueryFilter};
use stage_core::Rng;
use stage_core::glam::ivec2;

use super::*;
use crate::support::{between, hash};

fn slabs(rows: &[&str]) -> Level {
    level([drawn_on([slab("", 0.0)]), drawn_on([slab("", 8.0)])], rows)
}

fn floor_under(world: &CollisionWorld, x: f32) -> Option<f32> {
    let hit = world.ray(vec2(x, -500.0), Vec2::Y, f32::INFINITY, QueryFilter::new());
    hit.map(|(_, hit)| hit.point.y)
}

#[test]
fn an_edited_layer_has_the_grid_of_a_fresh_one() {
    let (mut stage, _, layer) = build(&slabs(&["0101", "1100"]));
    let collider = layer.collider(&mut stage, &TileShapes::drawn()).unwrap();
    let mut rng = Rng::new(2);
    for _ in 0..100 {
        let cell = ivec2(between(&mut rng, -2, 4), between(&mut rng, -1, 2));
        let tile = Tile::new(rng.below(2) as u32);
        let mut stacked = StackedTile::new(tile.transposed());
        stacked.offset.x = 3.0;
        match rng.below(3) {
            0 => layer.set(&mut stage, cell, None),
            1 => layer.set(&mut stage, cell, tile.flipped_y()),
            _ => layer.set_stacked(&mut stage, cell, stacked),
        }
        .unwrap();
        let fresh = layer.collider(&mut stage.clone(), &TileShapes::drawn());
        assert_eq!(
            Some(&current(&stage, &collider)),
            fresh.unwrap().shape.as_grid()
        );
    }
}

#[test]
fn a_world_follows_edits_a_moved_root_and_a_level_that_is_built_again() {
    let (mut stage, built, layer) = build(&slabs(&["00"]));
    let (mut world, plain) = (CollisionWorld::new(), hash(&stage));
    let collider = layer.collider(&mut stage, &TileShapes::drawn()).unwrap();
    world.collider_add(collider).unwrap();
    assert_ne!(hash(&stage), plain);
    assert_eq!(floor_under(&world, 24.0), Some(0.0));
    let snapshot = stage.clone();

    layer.set(&mut stage, ivec2(1, 0), Tile::new(1)).unwrap();
    let mut root = stage.node_mut(built.root).unwrap();
    root.set_pos(vec2(100.0, 50.0)).set_scale(Vec2::splat(2.0));
    world.update(&mut stage).unwrap();
    let floors = [24.0, 116.0, 148.0].map(|x| floor_under(&world, x));
    assert_eq!(floors, [None, Some(50.0), Some(66.0)]);

    stage = snapshot;
    world.update(&mut stage).unwrap();
    assert_eq!(floor_under(&world, 24.0), Some(0.0));

    stage.node_remove(built.root).unwrap();
    assert!(layer.collider(&mut stage, &TileShapes::drawn()).is_err());
    let built = slabs(&["11"]).build(&mut stage, &BuildOptions::default());
    let layer = built.unwrap().tiles("all").unwrap();
    let collider = layer.collider(&mut stage, &TileShapes::drawn()).unwrap();
    world.collider_add(collider).unwrap();
    world.update(&mut stage).unwrap();
    assert_eq!(
        (world.collider_count(), floor_under(&world, 24.0)),
        (1, Some(8.0))
    );
}

#[test]
fn a_layer_can_be_edited_after_a_child_collider_is_removed() {
    let (mut stage, _, layer) = build(&slabs(&["0"]));
    let [gone, kept] = [(); 2].map(|()| layer.child_collider(&mut stage, &TileShapes::drawn()));
    stage.node_remove(gone.unwrap().node.unwrap()).unwrap();
    layer.set(&mut stage, ivec2(1, 0), Tile::new(0)).unwrap();
    refresh_levels(&mut stage, 1.0);
    assert_eq!(current(&stage, &kept.unwrap()).iter().count(), 2);
}
