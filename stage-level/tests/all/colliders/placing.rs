//! Shapes lie where their pictures are drawn.

use std::f32::consts::TAU;

use stage_collide::CollisionShape;
use stage_core::glam::{IVec2, ivec2, uvec2};
use stage_core::{Rng, math};

use super::*;
use crate::grids::orientations;
use crate::support::{World, between};

/// A level with one tile of 4 x 6, whose shapes cover what is painted on it.
fn hooks(world: &mut World) -> Level {
    let mut level = world.level(8.0, &[&["aaa.", "a...", "a...", "a...", "....", "..aa"]]);
    let hook = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 4], [0, 4]];
    let hook = Object {
        shape: ObjectShape::Polygon(hook.map(|at| IVec2::from(at).as_vec2()).into()),
        ..Object::default()
    };
    let turned = Object {
        rotation: TAU / 4.0,
        ..Object::rect("", Rect::new(4.0, 5.0, 1.0, 2.0))
    };
    level.tilesets[0].tiles[0].shapes = vec![hook, turned, Object::point("", Vec2::ZERO)];
    level
}

fn any_flip(rng: &mut Rng, flips: &[fn(Tile) -> Tile]) -> Tile {
    let chosen = flips.iter().filter(|_| rng.chance(0.5));
    chosen.fold(Tile::new(0), |tile, flip| flip(tile))
}

#[track_caller]
fn assert_covers_the_picture(world: &mut World, colliders: &[Collider], case: &str) {
    let (picture, mut painted) = (world.picture(ivec2(-32, -32), uvec2(64, 64)), 0);
    for (index, pixel) in (0..).zip(picture.pixels()) {
        let point = ivec2(index % 64, index / 64).as_vec2() - 31.5;
        let is_solid = |at: Vec2| colliders.iter().any(|it| it.placed().contains(at));
        // A pixel whose middle is on an edge can go either way.
        let near = (0..8).map(|way| point + math::direction(way as f32 * TAU / 8.0) * 0.05);
        let mut near = std::iter::once(point).chain(near);
        assert!(
            near.any(|at| is_solid(at) == (pixel[3] > 0)),
            "{case}: {point}"
        );
        painted += u32::from(pixel[3] > 0);
    }
    assert!(painted > 40, "{case}: only {painted} pixels show");
}

#[test]
fn tiles_collide_where_they_are_drawn() {
    for (index, orientation) in orientations().into_iter().enumerate() {
        for variant in 0..4 {
            let (mut world, mut rng) = (World::default(), Rng::new(index as u64 * 9 + variant));
            let mut cells = TileGrid::new();
            for _ in 0..14 {
                let cell = ivec2(between(&mut rng, -2, 2), between(&mut rng, -2, 2));
                let tile = any_flip(
                    &mut rng,
                    &[Tile::flipped_x, Tile::flipped_y, Tile::transposed],
                );
                let mut stacked = StackedTile::new(tile);
                if variant == 3 {
                    stacked.offset = vec2(rng.range(-3.0..3.0), 2.0);
                    stacked.rotation = rng.below(6) as f32 * TAU / 6.0;
                }
                cells.push(cell, stacked);
            }
            let mut level = hooks(&mut world).with_layer(Layer {
                offset: vec2(3.0, -2.0),
                tile_pivot: if variant == 1 {
                    vec2(0.5, 0.0)
                } else {
                    Vec2::Y
                },
                ..Layer::tiles("all", cells)
            });
            (level.orientation, level.grid_origin) = (orientation, vec2(-1.0, 2.0));
            level.tilesets[0].offset = vec2(2.0, -1.0);
            level.tilesets[0].fills_cell = variant == 2;
            let built = world.build(&level);
            let mut root = world.stage.node_mut(built.root).unwrap();
            root.teleport(vec2(-4.0, 1.0));
            let layer = built.tiles("all").unwrap();
            let collider = layer.collider(&mut world.stage, &TileShapes::drawn());
            let case = format!("{orientation:?}, variant {variant}");
            assert_covers_the_picture(&mut world, &[collider.unwrap()], &case);
        }
    }
}

#[test]
fn objects_that_show_tiles_collide_where_they_are_drawn() {
    let (mut world, mut rng) = (World::default(), Rng::new(5));
    let objects = (0..8).map(|_| Object {
        size: vec2(rng.range(4.0..12.0), rng.range(6.0..12.0)),
        rotation: rng.range(0.0..TAU),
        ..Object::tile(
            "",
            any_flip(&mut rng, &[Tile::flipped_x, Tile::flipped_y]),
            rng.point_in(Rect::new(-20.0, -20.0, 40.0, 40.0)),
        )
    });
    let mut level = hooks(&mut world).with_layer(Layer::objects("props", objects));
    level.tilesets[0].offset = vec2(2.0, -1.0);
    let built = world.build(&level);
    let colliders = built.objects.iter().map(|it| it.collider(&world.stage));
    let colliders: Vec<_> = colliders.map(Result::unwrap).collect();
    assert_covers_the_picture(&mut world, &colliders, "props");
}

#[test]
fn whole_cells_are_those_of_the_geometry() {
    for orientation in orientations() {
        let mut values = IntGrid::default();
        values.set(ivec2(1, 1), 7);
        let mut level = level([TileInfo::default()], &["0.0", ".0.", "00."]).with_layer(Layer {
            int_grid: Some(values),
            ..Layer::group("values", [])
        });
        (level.orientation, level.grid_origin) = (orientation, vec2(5.0, -7.0));
        let (mut stage, built, tiles) = build(&level);
        let (values, mut rng) = (built.int_grid("values").unwrap(), Rng::new(1));
        let shapes = TileShapes::cells(&TileRules::all_solid());
        let of_tiles = tiles.collider(&mut stage, &shapes).unwrap();
        let shapes = ValueShapes::cells(&ValueRules::all_solid());
        let of_values = values.collider(&mut stage, &shapes).unwrap();
        for point in (0..200).map(|_| rng.point_in(of_tiles.placed().bounds().grown(4.0))) {
            let cell = tiles.cell_at(point);
            let expected = [tiles.get(&stage, cell).is_some(), cell == ivec2(1, 1)];
            let found = [&of_tiles, &of_values].map(|it| it.placed().contains(point));
            assert_eq!(found, expected, "{orientation:?}: {point}");
        }
    }
}

#[test]
fn each_form_of_object_gives_its_shape() {
    let shape = |shape, width: f32| {
        let mut object = Object::rect("pond", Rect::new(10.0, 20.0, width, 4.0));
        object.shape = shape;
        object.collision_shape()
    };
    let (left, right) = (vec2(12.0, 22.0), vec2(18.0, 22.0));
    assert_eq!(
        shape(ObjectShape::Ellipse, 4.0).ok(),
        CollisionShape::circle(left, 2.0).ok()
    );
    let capsule = CollisionShape::capsule(left, right, 2.0);
    assert_eq!(shape(ObjectShape::Capsule, 10.0).ok(), capsule.ok());
    let line = shape(ObjectShape::Polyline(vec![Vec2::ZERO, Vec2::X]), 0.0);
    assert_eq!(
        line.ok(),
        CollisionShape::segment(vec2(10.0, 20.0), vec2(11.0, 20.0)).ok()
    );
    let ellipse = shape(ObjectShape::Ellipse, 10.0).unwrap();
    let inside = [vec2(10.1, 22.0), vec2(11.0, 20.5)].map(|it| ellipse.at(Vec2::ZERO).contains(it));
    assert_eq!(inside, [true, false]);
    for (form, width) in [
        (ObjectShape::Point, 4.0),
        (ObjectShape::Rect, 0.0),
        (ObjectShape::Capsule, f32::NAN),
        (
            ObjectShape::Polygon(vec![Vec2::ZERO, Vec2::X, -Vec2::X]),
            4.0,
        ),
    ] {
        let error = shape(form, width).unwrap_err().to_string();
        assert!(
            error.starts_with("the object \"pond\" cannot collide"),
            "{error}"
        );
    }
}
