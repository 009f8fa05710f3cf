use stage_core::Rng;
use stage_core::glam::{IVec2, Vec2, ivec2, vec2};
use stage_level::*;

use crate::support::{CELL, grid, rules, scattered};

fn ray(rows: &[&str], from: Vec2, direction: Vec2) -> Option<(Vec2, Vec2, IVec2)> {
    let hit = Terrain::new(&grid(rows), CELL, &rules()).ray(from, direction, f32::INFINITY)?;
    Some((hit.point, hit.normal, hit.cell))
}

#[test]
fn a_ray_on_a_surface_meets_it_only_going_in() {
    let (top, bottom) = (vec2(8.0, 0.0), vec2(8.0, 16.0));
    for rows in [["0"], ["1"]] {
        assert_eq!(ray(&rows, top, Vec2::Y), Some((top, -Vec2::Y, IVec2::ZERO)));
        assert_eq!(ray(&rows, top, -Vec2::Y), None);
    }
    assert_eq!(
        ray(&["0"], bottom, -Vec2::Y),
        Some((bottom, Vec2::Y, IVec2::ZERO))
    );
    assert_eq!(ray(&["0"], bottom, Vec2::Y), None);
}

#[test]
fn a_ray_from_inside_a_wall_ends_at_once_with_no_normal() {
    assert_eq!(
        ray(&["00"], vec2(8.0, 8.0), Vec2::X),
        Some((vec2(8.0, 8.0), Vec2::ZERO, ivec2(0, 0)))
    );
    assert_eq!(
        ray(&["00"], vec2(16.0, 8.0), Vec2::X),
        Some((vec2(16.0, 8.0), Vec2::ZERO, ivec2(1, 0)))
    );
}

#[test]
fn no_ray_slips_between_corners() {
    for (rows, from) in [([".0", "0."], Vec2::ONE), (["0.", ".0"], vec2(1.0, -1.0))] {
        for from in [from, -from] {
            assert_eq!(
                ray(&rows, CELL + from * 8.0, -from).map(|hit| hit.0),
                Some(CELL)
            );
            assert_eq!(
                ray(&rows, CELL + from * 16.0, -from).map(|hit| hit.0),
                Some(CELL)
            );
        }
    }
}

#[test]
fn a_ray_reaches_as_far_as_it_is_told_and_leaps_empty_space() {
    let (mut cells, rules) = (TileGrid::new(), rules());
    cells.set(ivec2(1 << 30, 0), Tile::new(0));
    let terrain = Terrain::new(&cells, Vec2::ONE, &rules);
    let reach = |reach| {
        terrain
            .ray(vec2(0.0, 0.5), vec2(1e-30, 0.0), reach)
            .map(|hit| hit.distance)
    };
    let far = (1 << 30) as f32;
    assert_eq!(
        [far, far - 128.0, -1.0, f32::NAN].map(reach),
        [Some(far), None, None, None]
    );
    assert_eq!(terrain.ray(Vec2::ZERO, Vec2::ZERO, 1.0), None);
}

/// Tries every face of every tile.
fn oracle(cells: &TileGrid, from: Vec2, direction: Vec2) -> Option<(f64, Vec2, IVec2)> {
    let mut hits = Vec::new();
    for (cell, tile) in cells.iter() {
        for normal in [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y] {
            let (axis, other) = if normal.x == 0.0 { (1, 0) } else { (0, 1) };
            let middle = (cell.as_vec2() + 0.5 + normal / 2.0) * CELL;
            let time =
                (f64::from(middle[axis]) - f64::from(from[axis])) / f64::from(direction[axis]);
            let beside = f64::from(from[other]) + f64::from(direction[other]) * time
                - f64::from(middle[other]);
            let stops = tile.id() == 0 || (tile.id() == 1 && normal.y < 0.0);
            if stops && normal.dot(direction) < 0.0 && time >= 0.0 && beside.abs() <= 8.0 {
                hits.push((time * f64::from(direction.length()), normal, cell));
            }
        }
    }
    hits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
}

#[test]
fn rays_agree_with_trying_every_tile() {
    let (mut rng, rules, mut hits) = (Rng::new(4), rules(), 0);
    for _ in 0..30 {
        let cells = scattered(&mut rng);
        let targets: Vec<_> = cells
            .iter()
            .map(|(cell, _)| cell.as_vec2() * CELL)
            .collect();
        let terrain = Terrain::new(&cells, CELL, &rules);
        for _ in 0..100 {
            let [from, to] = [(); 2]
                .map(|()| *rng.choose(&targets).unwrap() + rng.direction() * rng.range(1.0..200.0));
            if terrain.solidity((from / CELL).floor().as_ivec2()) == Solidity::Solid {
                continue;
            }
            let (got, want) = (
                terrain.ray(from, to - from, f32::INFINITY),
                oracle(&cells, from, to - from),
            );
            assert_eq!(
                got.map(|hit| (hit.normal, hit.cell)),
                want.map(|hit| (hit.1, hit.2)),
                "{from} to {to}"
            );
            if let Some((got, (distance, ..))) = got.zip(want) {
                assert!((f64::from(got.distance) - distance).abs() < 0.01);
                assert!(
                    got.point
                        .abs_diff_eq(from + (to - from).normalize() * got.distance, 0.01)
                );
                hits += 1;
            }
        }
    }
    assert!(hits > 1000, "{hits}");
}
