//! Counts allocations, and so needs a process of its own.

#![cfg(test)]

use allocation_counter::measure;
use stage_core::glam::{ivec2, uvec2, vec2};
use stage_core::{Color, Filter, Image, Rect, Resources, Stage, ViewId};
use stage_level::*;

/// Every cell holds an animated tile of this height.
fn level(grid: TileGrid, height: u32) -> Level {
    let image = Image::filled(uvec2(16, height), Color::RED).unwrap();
    let mut tileset = Tileset::new([Resources::new().texture_add(image, Filter::Nearest); 2]);
    tileset.tiles[0].animation = vec![(0, 50), (1, 50)];
    Level::default()
        .with_tileset(tileset)
        .with_layer(Layer::tiles("all", grid))
        .with_layer(Layer::objects(
            "",
            [Object::tile("", Tile::new(0), vec2(900.0, 900.0))],
        ))
}

fn full(side: u32) -> TileGrid {
    TileGrid::from_fn(uvec2(side, side), |_| Some(Tile::new(0)))
}

fn built(level: &Level, options: &BuildOptions) -> (Stage, TileLayer) {
    let mut stage = Stage::new();
    stage.set_screen_size(vec2(640.0, 360.0));
    let layer = level
        .build(&mut stage, options)
        .unwrap()
        .tiles("all")
        .unwrap();
    (stage, layer)
}

fn frame(stage: &mut Stage, place: f32) {
    stage.begin_tick();
    stage.camera_mut().set_center(vec2(place, place));
    advance_levels(stage, 1.0 / 60.0);
    refresh_levels(stage, 0.5);
    assert!(!stage.view_draw_list(ViewId::MAIN, 0.5).unwrap().is_empty());
}

#[test]
fn a_steady_frame_of_animation_and_collision_allocates_nothing() {
    for (height, y_sort) in [(16, vec![]), (48, vec![]), (48, vec!["all".to_owned()])] {
        let options = BuildOptions {
            y_sort,
            ..BuildOptions::default()
        };
        let ((mut stage, layer), rules) = (
            built(&level(full(200), height), &options),
            TileRules::all_solid(),
        );
        let mut run = || {
            for _ in 0..20 {
                frame(&mut stage, 900.0);
                let terrain = layer.terrain(&stage, &rules).unwrap();
                assert!(
                    terrain
                        .slide(Rect::new(0.0, -90.0, 8.0, 8.0), vec2(9.0, 99.0))
                        .blocked
                        .y
                );
                assert!(
                    terrain
                        .ray(vec2(0.0, -90.0), vec2(1.0, 1.0), 999.0)
                        .is_some()
                );
            }
        };
        run();
        assert_eq!(measure(run).count_total, 0, "{height}");
    }
}

#[test]
fn diamonds_and_hexagons_allocate_nothing_while_they_animate_or_scroll() {
    let hexagons = Orientation::Hexagonal {
        stagger: Stagger::OddColumns,
        side: 8.0,
    };
    for (orientation, y_sort, speed) in [
        (Orientation::Isometric, vec![], 40.0),
        (hexagons, vec![], 40.0),
        (hexagons, vec!["all".to_owned()], 0.0),
    ] {
        let options = BuildOptions {
            y_sort,
            ..BuildOptions::default()
        };
        let level = Level {
            grid_origin: vec2(1000.0, 0.0) * f32::from(orientation == Orientation::Isometric),
            ..level(full(200), 48).with_orientation(orientation)
        };
        let (mut stage, layer) = built(&level, &options);
        let (geometry, steps) = (layer.geometry(), Adjacency::Edges);
        let mut run = || {
            for tick in 0..24 {
                frame(&mut stage, 900.0 + (tick - 12_i32).abs() as f32 * speed);
                let around = geometry.cells_within(ivec2(tick, 0), 2, steps);
                assert!(
                    around
                        .flat_map(|cell| geometry.line(cell, ivec2(9, 9), steps))
                        .count()
                        > 13
                );
            }
        };
        (0..3).for_each(|_| run());
        assert_eq!(measure(run).count_total, 0, "{orientation:?}");
    }
}

#[test]
fn scrolling_stops_allocating_and_a_huge_map_stays_small() {
    let mut kept = None;
    let first = measure(|| {
        let (mut stage, layer) = built(&level(full(1000), 16), &BuildOptions::default());
        (0..200).for_each(|tick| frame(&mut stage, tick as f32 * 40.0));
        kept = Some((stage, layer));
    });
    assert!(first.bytes_max < 7 << 20, "{first:?}");

    let (mut stage, layer) = kept.unwrap();
    let further = measure(|| (200..380).for_each(|tick| frame(&mut stage, tick as f32 * 40.0)));
    assert_eq!(further.count_total, 0);
    let copy = measure(|| _ = layer.set(&mut stage.clone(), ivec2(5, 5), None));
    assert!(copy.bytes_total < 100 << 10, "{copy:?}");
}

#[test]
fn tiles_far_apart_take_only_their_own_chunks() {
    let used = measure(|| {
        let mut grid = TileGrid::new();
        (-50..50).for_each(|step| _ = grid.set(ivec2(step, -step) * 100_000, Tile::new(0)));
        frame(
            &mut built(&level(grid, 16), &BuildOptions::default()).0,
            0.0,
        );
    });
    assert!(used.bytes_max < 600 << 10, "{used:?}");
}

#[test]
fn animated_stacks_allocate_nothing_in_a_steady_frame() {
    let mut grid = full(200);
    for (cell, tile) in grid.clone().iter() {
        let offset = vec2(3.0, 0.0);
        grid.push(
            cell,
            StackedTile {
                offset,
                ..StackedTile::new(tile)
            },
        );
    }
    let (mut stage, _) = built(&level(grid, 16), &BuildOptions::default());
    let mut run = || (0..20).for_each(|_| frame(&mut stage, 900.0));
    run();
    assert_eq!(measure(run).count_total, 0);
}

#[cfg(feature = "ldtk")]
#[test]
fn a_stream_allocates_nothing_while_the_same_levels_are_near() {
    use stage_assets::{Assets, Memory};
    let project = br#"{"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", "levels": [
        {"identifier": "A", "pxWid": 90, "pxHei": 90, "layerInstances": []},
        {"identifier": "B", "pxWid": 90, "pxHei": 90, "layerInstances": []}]}"#;
    let mut assets = Assets::without_thread(Memory::new().with_static("game.ldtk", project));
    register_levels(&mut assets);
    let mut stream = WorldStream::new(assets.load("game.ldtk"), BuildOptions::default());
    let (mut stage, mut resources) = (Stage::new(), Resources::new());
    let mut run = || {
        for x in 0..20 {
            let area = Rect::new(x as f32, 0.0, 9.0, 9.0);
            stream
                .update(area, &mut stage, &mut assets, &mut resources)
                .unwrap();
            assets.update(&mut resources);
        }
        assert_eq!(stream.levels().count(), 1);
    };
    run();
    assert_eq!(measure(run).count_total, 0);
}

#[test]
fn a_picture_with_no_area_costs_nothing_however_long_it_is() {
    let image = Image::filled(uvec2(4, 4), Color::RED).unwrap();
    let texture = Resources::new().texture_add(image, Filter::Nearest);
    for fit in [PictureFit::Repeat, PictureFit::NineSlice([1; 4])] {
        for size in [vec2(2e9, 0.0), vec2(-1.0, 4e4)] {
            let counted = measure(|| _ = Picture::new(texture, fit, size, vec2(0.0, 0.0)).unwrap());
            assert_eq!(counted.count_total, 0);
        }
    }
}
