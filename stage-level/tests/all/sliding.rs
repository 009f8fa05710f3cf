use stage_core::glam::{BVec2, IVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Rect, Rng};
use stage_level::*;

use crate::support::{CELL, grid, rules, scattered};

fn slide(rows: &[&str], rect: Rect, delta: Vec2) -> Slide {
    Terrain::new(&grid(rows), CELL, &rules()).slide(rect, delta)
}

#[test]
fn each_side_reports_the_cell_that_it_touches() {
    let boxed = slide(
        &[".0.", "0.0", ".0."],
        Rect::new(16.0, 16.0, 16.0, 16.0),
        Vec2::ZERO,
    );
    let want = [ivec2(1, 2), ivec2(1, 0), ivec2(0, 1), ivec2(2, 1)].map(Some);
    assert_eq!([boxed.floor, boxed.ceiling, boxed.left, boxed.right], want);
    assert_eq!(boxed.blocked, BVec2::FALSE);

    let free = slide(
        &[".0.", "0.0", ".0."],
        Rect::new(17.0, 17.0, 14.0, 14.0),
        Vec2::ZERO,
    );
    assert_eq!([free.floor, free.ceiling, free.left, free.right], [None; 4]);
}

#[test]
fn a_box_neither_catches_on_seams_nor_sinks_nor_drifts() {
    let (mut rng, rules) = (Rng::new(1), rules());
    for round in 0..200 {
        // A floor, a ceiling, or a wall on either side, with awkward numbers all round.
        let (along, side) = (round % 2, if round % 4 < 2 { 1.0 } else { -1.0 });
        let across = 1 - along;
        let wall = TileGrid::from_fn(
            if along == 0 {
                uvec2(99, 1)
            } else {
                uvec2(1, 99)
            },
            |_| Some(Tile::new(0)),
        );
        let (cell, offset) = (
            rng.range(5.0..40.0),
            rng.point_in(Rect::new(-9e3, -9e3, 18e3, 18e3)),
        );
        let terrain = Terrain::new(&wall, Vec2::splat(cell), &rules).at(offset);
        let size = rng.point_in(Rect::new(1.0, 1.0, 30.0, 30.0));
        let (mut pos, mut step) = (offset, Vec2::splat(side * 300.0));
        (pos[across], step[along]) = (pos[across] - side * 100.0, 0.0);
        pos = terrain.slide(Rect::from_pos_size(pos, size), step).rect.min;
        let rest = pos[across];
        for _ in 0..100 {
            (step[along], step[across]) = (rng.range(0.0..4.0), side * rng.range(0.001..9.0));
            let slide = terrain.slide(Rect::from_pos_size(pos, size), step);
            pos += slide.moved;
            assert_eq!(
                (slide.moved[along], pos[across]),
                (step[along], rest),
                "round {round}"
            );
            let contacts = [slide.floor, slide.ceiling, slide.left, slide.right];
            assert!(
                contacts.iter().flatten().count() == 1 && !slide.pushed_out,
                "round {round}"
            );
        }
    }
}

#[test]
fn a_platform_stops_only_what_comes_down_on_it() {
    let rows = ["", "111", "", "000"];
    let above = Rect::new(4.0, 0.0, 8.0, 8.0);
    let landed = slide(&rows, above, vec2(0.0, 1e6));
    assert_eq!((landed.rect.max.y, landed.floor), (16.0, Some(ivec2(0, 1))));

    let rising = slide(&rows, Rect::new(4.0, 40.0, 8.0, 8.0), vec2(0.0, -32.0));
    assert_eq!((rising.rect, rising.floor), (landed.rect, None));
    assert_eq!(
        slide(&rows, Rect::new(-20.0, 18.0, 8.0, 8.0), vec2(40.0, 0.0))
            .moved
            .x,
        40.0
    );

    let (cells, rules) = (grid(&rows), rules());
    let terrain = Terrain::new(&cells, CELL, &rules);
    let dropped = terrain.dropping(true).slide(landed.rect, vec2(0.0, 0.1));
    assert_eq!(dropped.floor, None);
    assert_eq!(
        terrain.slide(dropped.rect, vec2(0.0, 99.0)).floor,
        Some(ivec2(0, 3))
    );
}

#[test]
fn a_box_in_a_wall_takes_the_shortest_way_out_or_is_stuck() {
    let sunk = slide(
        &["0..", "000"],
        Rect::new(20.0, 11.0, 8.0, 8.0),
        vec2(5.0, 5.0),
    );
    assert_eq!((sunk.moved, sunk.pushed_out), (vec2(5.0, -3.0), true));
    let cornered = slide(&["0..", "000"], Rect::new(14.0, 11.0, 8.0, 8.0), Vec2::ZERO);
    assert_eq!(cornered.moved, vec2(2.0, -3.0));

    let (rock, deep) = (["000"; 3], Rect::new(20.0, 20.0, 8.0, 8.0));
    let buried = slide(&rock, deep, vec2(99.0, 0.0));
    assert_eq!((buried.rect, buried.stuck), (deep, true));
    let (cells, rules) = (grid(&rock), rules());
    let terrain = Terrain::new(&cells, CELL, &rules);
    assert_eq!(terrain.overlap(deep), Some(ivec2(1, 1)));
    assert_eq!(terrain.overlap(Rect::new(48.0, 0.0, 8.0, 8.0)), None);
}

#[test]
fn nothing_slips_along_a_seam_or_between_corners() {
    let point = slide(&["", "00"], Rect::new(16.0, 0.0, 0.0, 0.0), vec2(0.0, 99.0));
    assert!(point.blocked.y && (point.rect.max.y - 16.0).abs() < 0.01);
    let diagonal = slide(
        &[".0", "0."],
        Rect::new(0.0, 0.0, 8.0, 8.0),
        vec2(99.0, 99.0),
    );
    assert_eq!(diagonal.rect.max, vec2(16.0, 16.0));
    let corner = slide(
        &["..", ".0"],
        Rect::new(0.0, 0.0, 8.0, 8.0),
        vec2(12.0, 12.0),
    );
    assert_eq!(
        (corner.moved, corner.floor),
        (vec2(12.0, 8.0), Some(ivec2(1, 1)))
    );
}

#[test]
fn any_numbers_end_quickly_and_none_gets_out_of_a_room() {
    let mut cells = grid(&["0000", "0..0", "0..0", "0000"]);
    for cell in [IVec2::MIN, IVec2::MAX, ivec2(i32::MAX, 9)] {
        cells.set(cell, Tile::new(2));
    }
    let rules = rules();
    let odd = [
        0.0,
        1e-40,
        20.0,
        1e9,
        1e30,
        f32::MAX,
        f32::INFINITY,
        f32::NAN,
    ]
    .map(|size| [size, -size]);
    let odd = odd.as_flattened();
    let terrain = Terrain::new(&cells, CELL, &rules);
    for delta in odd
        .iter()
        .flat_map(|&x| odd.iter().map(move |&y| vec2(x, y)))
    {
        let end = terrain.slide(Rect::new(20.0, 20.0, 8.0, 8.0), delta).rect;
        assert_eq!(
            (
                end.intersection(Rect::new(16.0, 16.0, 32.0, 32.0)),
                end.size()
            ),
            (end, vec2(8.0, 8.0)),
            "{delta}"
        );
    }
    let mut rng = Rng::new(2);
    for _ in 0..5000 {
        let mut any = || vec2(*rng.choose(odd).unwrap(), *rng.choose(odd).unwrap());
        let (rect, delta) = (
            Rect {
                min: any(),
                max: any(),
            },
            any(),
        );
        for terrain in [terrain, Terrain::new(&cells, any(), &rules).at(any())] {
            assert!(terrain.slide(rect, delta).moved.is_finite());
            assert!(
                terrain
                    .ray(rect.min, delta, any().x)
                    .is_none_or(|hit| hit.distance >= 0.0)
            );
            terrain.overlap(rect);
        }
    }
    let from_afar = terrain.slide(Rect::new(-1e7, 20.0, 8.0, 8.0), vec2(f32::MAX, 0.0));
    assert_eq!(from_afar.rect.max.x, 0.0);
}

/// Tries the box against every tile, stops at the first face that it meets, and goes on from there.
fn oracle(cells: &TileGrid, rect: Rect, delta: Vec2) -> Vec2 {
    let wide = |vector: Vec2| vector.to_array().map(f64::from);
    let (mut pos, size, mut left) = (wide(rect.min), wide(rect.size()), wide(delta));
    for _ in 0..3 {
        let mut first = (1.0, None);
        for (cell, tile) in cells.iter() {
            let corner = wide(cell.as_vec2() * CELL);
            for (axis, other) in [(0, 1), (1, 0)] {
                let stops = tile.id() == 0 || (tile.id() == 1 && axis == 1 && left[1] > 0.0);
                let face = corner[axis] + if left[axis] > 0.0 { -size[axis] } else { 16.0 };
                let time = (face - pos[axis]) / left[axis];
                let beside = pos[other] + left[other] * time - corner[other];
                if stops
                    && (0.0..first.0).contains(&time)
                    && beside > 1e-6 - size[other]
                    && beside < 16.0 - 1e-6
                {
                    first = (time, Some(axis));
                }
            }
        }
        for axis in 0..2 {
            pos[axis] += left[axis] * first.0;
            left[axis] *= if first.1 == Some(axis) {
                0.0
            } else {
                1.0 - first.0
            };
        }
    }
    vec2(pos[0] as f32, pos[1] as f32)
}

#[test]
fn slides_agree_with_trying_every_tile() {
    let (mut rng, rules, mut stopped) = (Rng::new(3), rules(), 0);
    for _ in 0..30 {
        let cells = scattered(&mut rng);
        let targets: Vec<_> = cells
            .iter()
            .map(|(cell, _)| cell.as_vec2() * CELL)
            .collect();
        let terrain = Terrain::new(&cells, CELL, &rules);
        for _ in 0..100 {
            // Eighths, so that no gap is within the tolerance without being zero.
            let near = *rng.choose(&targets).unwrap() + rng.direction() * rng.range(0.0..90.0);
            let [pos, size] = [near, rng.point_in(Rect::new(1.0, 1.0, 40.0, 40.0))]
                .map(|v| (v * 8.0).round() / 8.0);
            let rect = Rect::from_pos_size(pos, size);
            let aim = *rng.choose(&targets).unwrap() - pos + rng.direction();
            let delta = aim * *rng.choose(&[0.01, 0.3, 1.0, 9.0]).unwrap();
            let slide = terrain.slide(rect, delta);
            assert!(slide.stuck || terrain.overlap(slide.rect).is_none());
            if terrain.overlap(rect).is_none() {
                let want = oracle(&cells, rect, delta);
                assert!(
                    slide.rect.min.abs_diff_eq(want, 0.01),
                    "{rect:?} by {delta}: {slide:?}, not {want}"
                );
                stopped += usize::from(slide.blocked.any());
            }
        }
    }
    assert!(stopped > 1000, "{stopped}");
}

#[test]
fn rules_are_chosen_by_property_or_closure_whatever_the_flip() {
    let with = |properties| TileInfo {
        properties,
        ..TileInfo::default()
    };
    let solid = Properties::new().with("solid", true);
    let tiles = [
        solid.clone(),
        solid.with("ledge", true),
        Properties::new().with("solid", false),
    ];
    let level = Level::default().with_tileset(Tileset {
        tiles: tiles.map(with).into(),
        ..Tileset::default()
    });
    let all = |rules: TileRules| [0, 1, 2].map(|id| rules.solidity(Tile::new(id).flipped_x()));
    use Solidity::{OneWay, Open, Solid};
    assert_eq!(
        all(TileRules::by_property(&level, "solid", "ledge")),
        [Solid, OneWay, Open]
    );
    assert_eq!(all(TileRules::by_class(&level, "wall", "")), [Open; 3]);
    let last = TileRules::from_fn(&level, |tile, _| if tile.id() == 2 { Solid } else { Open });
    assert_eq!(all(last), [Open, Open, Solid]);
}

#[test]
fn an_owned_terrain_answers_as_its_source_did_and_allocates_nothing() {
    let (mut rng, rules) = (Rng::new(8), rules());
    let mut grid = scattered(&mut rng);
    let kept = grid.clone();
    let mut owned = None;
    let memory = allocation_counter::measure(|| {
        owned = Some(
            Terrain::new(&grid, CELL, &rules)
                .at(vec2(3.0, 5.0))
                .dropping(true)
                .owned(),
        );
    });
    assert_eq!(memory.count_total, 0);
    kept.iter().for_each(|(cell, _)| _ = grid.set(cell, None));
    let (owned, terrain) = (
        owned.unwrap(),
        Terrain::new(&kept, CELL, &rules).at(vec2(3.0, 5.0)),
    );
    for _ in 0..200 {
        let rect = Rect::from_pos_size(rng.direction() * 100.0, CELL / 2.0);
        let delta = rng.direction() * 60.0;
        assert_eq!(
            owned.slide(rect, delta),
            terrain.dropping(true).slide(rect, delta)
        );
        assert_eq!(
            owned.dropping(false).slide(rect, delta),
            terrain.slide(rect, delta)
        );
        assert_eq!(owned.overlap(rect), terrain.overlap(rect));
    }
}
