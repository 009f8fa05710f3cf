use std::f32::consts::FRAC_PI_2;

use stage_core::glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Items, Place, Rect, Rng, StateHasher, ViewId};
use stage_level::*;

use super::orientations;
use crate::support::{World, between, grid};

const CELL: Vec2 = vec2(6.0, 4.0);
const TALL: [&str; 12] = ["bbbbbb"; 12];

fn sorted(y_sort: bool) -> BuildOptions {
    BuildOptions {
        y_sort: Vec::from_iter(y_sort.then(|| "all".into())),
        ..BuildOptions::default()
    }
}

fn slopes(orientation: Orientation) -> bool {
    matches!(orientation, Orientation::Oblique { skew } if skew.y != 0.0)
}

/// Tile 0 fills its cell's rectangle, 1 is tall, and 2 and 3 are wide.
fn level(world: &mut World, orientation: Orientation, cells: TileGrid) -> Level {
    let pictures: [&[&str]; 4] = [
        &["aaaaaa"; 4],
        &TALL,
        &["ccccddddee"; 6],
        &["ffffgggghh"; 5],
    ];
    let level = Level {
        cell_size: CELL,
        ..world.level(1.0, &pictures)
    };
    (level.with_orientation(orientation)).with_layer(Layer::tiles("all", cells))
}

fn build(world: &mut World, orientation: Orientation, cells: TileGrid, y_sort: bool) -> BuiltLevel {
    let level = level(world, orientation, cells);
    level.build(&mut world.stage, &sorted(y_sort)).unwrap()
}

/// A sprite for each tile, from the top of the screen down and then from left to right.
fn by_hand(orientation: Orientation, cells: &TileGrid) -> World {
    let mut world = World::default();
    let level = level(&mut world, orientation, TileGrid::new());
    let foot = |cell: IVec2| match orientation {
        Orientation::Oblique { .. } => level.geometry().cell_corners(cell).last().unwrap(),
        _ => level.geometry().cell_rect(cell).corners()[3],
    };
    let mut tiles: Vec<_> = cells.iter().collect();
    tiles.sort_by_key(|&(cell, _)| match orientation {
        Orientation::Oblique { .. } => (cell.y, cell.x),
        _ => (foot(cell).y as i32, foot(cell).x as i32),
    });
    for (cell, tile) in tiles {
        let region = level.tile_info(tile).unwrap().region.clone().unwrap();
        let corner = foot(cell) - vec2(0.0, region.size().y);
        world.stage.root_add(Place::sprite(region).at(corner));
    }
    world
}

#[test]
fn every_view_of_a_changing_layer_matches_sprites_laid_by_hand() {
    let mut rng = Rng::new(7);
    for orientation in orientations() {
        for y_sort in [false, !slopes(orientation)] {
            // Chunks of cells and of the screen's rows both meet at these cells.
            let middles = [IVec2::ZERO, ivec2(32, -32), ivec2(-64, -16)];
            let mut near = |middle| {
                let cell = middle + ivec2(between(&mut rng, -6, 6), between(&mut rng, -6, 6));
                (
                    cell,
                    rng.chance(0.8).then(|| Tile::new(rng.below(4) as u32)),
                )
            };
            let mut cells = TileGrid::new();
            for (cell, tile) in (0..160).map(|index| near(middles[index % 2])) {
                cells.set(cell, tile);
            }
            let mut world = World::default();
            let built = build(&mut world, orientation, cells, y_sort);
            let layer = built.tiles("all").unwrap();
            for step in 0..18 {
                let (cell, tile) = near(middles[step / 6]);
                let seen = if step % 2 == 0 { cell } else { near(cell).0 };
                let IVec2 { x, y } = layer.geometry().cell_center(seen).as_ivec2() - 12;
                world.look(x, y, 24, 24);
                layer.set(&mut world.stage, cell, tile).unwrap();
                let mut model = by_hand(orientation, layer.grid(&world.stage).unwrap());
                let want = model.look(x, y, 24, 24);
                assert_eq!(world.look(x, y, 24, 24), want, "{orientation:?} {step}");
            }
        }
    }
}

#[test]
fn a_view_one_pixel_large_sees_a_tile_from_end_to_end() {
    for orientation in orientations() {
        for cell in [IVec2::ZERO, IVec2::NEG_ONE, ivec2(-1, 0), ivec2(0, -1)] {
            let (mut world, mut cells) = (World::default(), TileGrid::new());
            cells.set(cell, Tile::new(1));
            let built = build(&mut world, orientation, cells, false);
            let node = built.tiles("all").unwrap().node();
            let tile = world.stage.world_bounds(node).unwrap().grown(-0.5);
            assert_eq!(tile.size(), vec2(5.0, 11.0));
            for IVec2 { x, y } in tile.corners().map(|at| at.floor().as_ivec2()) {
                assert_eq!(world.look(x, y, 1, 1), ["b"], "{orientation:?} {cell}");
            }
        }
    }
}

#[test]
fn an_actor_passes_behind_and_in_front_of_a_tall_tile() {
    for orientation in orientations().into_iter().filter(|&it| !slopes(it)) {
        for tower in [ivec2(2, 2), ivec2(-3, -5)] {
            let (mut world, mut cells) = (World::default(), TileGrid::new());
            cells.set(tower, Tile::new(1));
            let built = build(&mut world, orientation, cells, true);
            let geometry = built.tiles("all").unwrap().geometry();
            // So large that it covers the tower from any cell next to it.
            let giant = Place {
                size: Vec2::splat(60.0),
                ..Place::sprite(world.region(&["z"]))
            };
            let giant = Place {
                origin: giant.size / 2.0,
                ..giant
            };
            let actor = world.stage.node_add(Some(built.actors), giant).unwrap();
            let (middle, mut seen) = (geometry.cell_center(tower), [0, 0]);
            for cell in geometry.neighbors(tower, Adjacency::EdgesAndCorners) {
                let center = geometry.cell_center(cell);
                if center.y == middle.y {
                    continue;
                }
                // Anywhere in the cell, right up to its corners.
                for corner in geometry.cell_corners(cell) {
                    let foot = center.lerp(corner, 0.95);
                    world.stage.node_mut(actor).unwrap().set_pos(foot);
                    let is_in_front = center.y > middle.y;
                    let shown = world.look(middle.x as i32 - 1, middle.y as i32, 1, 1);
                    let want = if is_in_front { "z" } else { "b" };
                    assert_eq!(shown, [want], "{orientation:?} {cell}");
                    seen[usize::from(is_in_front)] += 1;
                }
            }
            assert!(seen[0] > 0 && seen[0] == seen[1]);
        }
    }
}

/// The id, the revision and the number of quads of each chunk of the draw list.
fn drawn(world: &mut World, center: Vec2) -> Vec<(impl PartialEq + use<>, usize)> {
    world.stage.set_screen_size(vec2(100.0, 160.0));
    world.stage.camera_mut().teleport(center);
    refresh_levels(&mut world.stage, 1.0);
    let list = world.stage.view_draw_list(ViewId::MAIN, 1.0).unwrap();
    let chunks = list.chunks().map(|chunk| {
        let quads = chunk.batches().map(|batch| match batch.items {
            Items::Quads(quads) => quads.len(),
            _ => 0,
        });
        ((chunk.id(), chunk.revision()), quads.sum())
    });
    chunks.collect()
}

#[test]
fn a_huge_map_costs_what_a_small_one_does_and_a_change_remakes_one_band() {
    let full = |side| TileGrid::from_fn(uvec2(side, side), |_| Some(Tile::new(0)));
    let (small, huge) = (full(170), full(600));
    for orientation in orientations().into_iter().skip(1).step_by(2) {
        let cost = |cells: &TileGrid| {
            let mut world = World::default();
            let built = build(&mut world, orientation, cells.clone(), false);
            let (layer, cell) = (built.tiles("all").unwrap(), ivec2(80, 80));
            let center = layer.geometry().cell_center(cell);
            let before = drawn(&mut world, center);
            layer.set(&mut world.stage, cell, None).unwrap();
            let after = drawn(&mut world, center);
            let remade = after.iter().filter(|chunk| !before.contains(chunk));
            let remade: usize = remade.map(|(_, quads)| quads).sum();
            let quads: usize = after.iter().map(|(_, quads)| quads).sum();
            assert!(remade > 0 && remade * 2 <= quads, "{remade} of {quads}");
            (world.stage.node_count(), quads)
        };
        assert_eq!(cost(&huge), cost(&small), "{orientation:?}");
    }
}

#[test]
fn a_turned_tile_keeps_its_place_in_the_order_and_is_in_the_hash() {
    let hash = |world: &World| {
        let mut hasher = StateHasher::new();
        hash_levels(&world.stage, &mut hasher);
        hasher.finish()
    };
    let make = |orientation, cells| {
        let mut world = World::default();
        let level = world.level(2.0, &[&["ab", "cd"], &["ee", "ee"]]);
        let level = (level.with_orientation(orientation)).with_layer(Layer::tiles("all", cells));
        let layer = world.build(&level).tiles("all").unwrap();
        (world, layer)
    };
    let turned = |rotation| StackedTile {
        rotation,
        ..StackedTile::new(Tile::new(0))
    };
    let (mut world, layer) = make(Orientation::Isometric, grid(&["01"]));
    let (plain, mut upright) = (hash(&world), World::default());
    assert_eq!(world.look(0, 0, 3, 3), ["ab.", "cee", ".ee"]);

    upright.stage = world.stage.clone();
    (layer.set_stacked(&mut upright.stage, IVec2::ZERO, turned(0.0))).unwrap();
    (layer.set_stacked(&mut world.stage, IVec2::ZERO, turned(FRAC_PI_2))).unwrap();
    assert_eq!(world.look(0, 0, 3, 3), ["ca.", "dee", ".ee"]);
    assert_ne!(hash(&world), hash(&upright));
    let cells = layer.grid(&world.stage).unwrap().clone();
    assert_eq!(hash(&world), hash(&make(Orientation::Isometric, cells).0));

    (layer.set(&mut world.stage, IVec2::ZERO, Tile::new(0))).unwrap();
    assert_eq!(hash(&world), plain);
    let others = orientations()
        .into_iter()
        .map(|it| hash(&make(it, grid(&["01"])).0));
    let others: std::collections::HashSet<_> = others.collect();
    assert_eq!(others.len(), orientations().len());
}

#[test]
fn cells_follow_the_origin_and_the_offsets_and_images_only_the_offsets() {
    for orientation in [Orientation::Orthogonal, Orientation::Isometric] {
        let mut world = World::default();
        let mut level = Level {
            grid_origin: vec2(20.0, 10.0),
            ..level(&mut world, orientation, grid(&["0"]))
        };
        level.layers[0].offset = vec2(1.0, 2.0);
        let level = level.with_layer(Layer::image("", world.region(&["z"])));
        assert_eq!(level.bounds(), Rect::new(20.0, 10.0, 6.0, 4.0));
        assert_eq!(level.picture_bounds(), Rect::new(0.0, 0.0, 27.0, 16.0));

        let options = BuildOptions {
            offset: vec2(100.0, 0.0),
            ..BuildOptions::default()
        };
        let built = level.build(&mut world.stage, &options).unwrap();
        let layer = built.tiles("all").unwrap();
        assert_eq!(layer.cell_rect(IVec2::ZERO).min, vec2(121.0, 12.0));
        assert_eq!(world.look(120, 11, 2, 2), ["..", ".a"]);
        assert_eq!(world.look(100, 0, 2, 1), ["z."]);
    }
}

#[test]
fn a_picture_of_an_endless_level_holds_an_object_that_its_tileset_moves() {
    let mut level = level(
        &mut World::default(),
        Orientation::Isometric,
        TileGrid::new(),
    );
    level.tilesets[0].offset = vec2(-2.0, 9.0);
    let prop = Object::tile("", Tile::new(0), vec2(20.0, 20.0));
    let level = level.with_layer(Layer::objects("", [prop]));
    assert_eq!(level.picture_bounds(), Rect::new(18.0, 16.0, 8.0, 13.0));
}

#[test]
fn what_cannot_work_on_a_grid_is_refused_by_name() {
    let refusal = |orientation, cells, y_sort| {
        let mut world = World::default();
        let level = level(&mut world, orientation, cells);
        let error = level.build(&mut world.stage, &sorted(y_sort)).unwrap_err();
        assert_eq!(world.stage.node_count(), 0);
        error.to_string()
    };
    let (stagger, skew) = (Stagger::OddRows, vec2(0.0, 1.0));
    for side in [-4.0, f32::NAN] {
        let flat = Orientation::Hexagonal { stagger, side };
        assert!(refusal(flat, grid(&["0"]), false).contains("hexagonal level have no area"));
    }
    assert!(refusal(Orientation::Oblique { skew }, grid(&["0"]), true).contains("\"all\" slope"));
    let mut far = TileGrid::new();
    far.set(IVec2::MAX, Tile::new(0));
    assert!(refusal(Orientation::Isometric, far, false).contains("too far out"));

    for orientation in orientations().into_iter().skip(1) {
        let mut world = World::default();
        let built = build(&mut world, orientation, grid(&["0"]), false);
        let (layer, rules) = (built.tiles("all").unwrap(), TileRules::all_solid());
        let error = layer.terrain(&world.stage, &rules).unwrap_err();
        assert!(
            error
                .to_string()
                .contains("the layer's `collider` works on any level")
        );
    }
}

#[test]
fn nearer_diamonds_and_hexagons_are_drawn_later_in_any_order() {
    let stagger = Stagger::OddRows;
    for orientation in [
        Orientation::Isometric,
        Orientation::Staggered(stagger),
        Orientation::Hexagonal { stagger, side: 2.0 },
    ] {
        let [usual, reversed] = [RenderOrder::RightDown, RenderOrder::LeftUp].map(|order| {
            let mut world = World::default();
            let level = Level {
                order,
                orientation,
                ..world.level(4.0, &[&["aaaa"; 8], &["bbbb"; 8]])
            };
            world.build(&level.with_layer(Layer::tiles("all", crate::support::grid(&["0", "1"]))));
            world.look(-2, -4, 8, 12)
        });
        assert_eq!(usual, reversed, "{orientation:?}");
    }
}
