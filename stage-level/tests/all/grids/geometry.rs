use std::collections::{HashMap, HashSet, VecDeque};

use stage_core::glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use stage_core::{Rect, Rng};
use stage_level::*;

use super::{STAGGERS, orientations};
use crate::support::between;

const ADJACENCIES: [Adjacency; 2] = [Adjacency::Edges, Adjacency::EdgesAndCorners];

fn grids() -> impl Iterator<Item = GridGeometry> {
    orientations().into_iter().flat_map(|orientation| {
        [vec2(32.0, 16.0), vec2(7.0, 11.5)]
            .map(|size| GridGeometry::new(orientation, size).at(vec2(-3.5, 40.0)))
    })
}

fn any_cell(rng: &mut Rng) -> IVec2 {
    ivec2(between(rng, -40, 40), between(rng, -40, 40))
}

fn square(center: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| center + ivec2(x, y)))
}

fn edges(grid: GridGeometry, cell: IVec2) -> impl Iterator<Item = (Vec2, Vec2)> {
    let corners = grid.cell_corners(cell);
    corners.clone().zip(corners.cycle().skip(1))
}

/// By counting the edges that a ray to the right crosses.
fn holds(grid: GridGeometry, cell: IVec2, point: Vec2) -> bool {
    let crossed = edges(grid, cell).filter(|(a, b)| {
        let [[ax, ay], [bx, by], [x, y]] = [*a, *b, point].map(|at| at.to_array().map(f64::from));
        (ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
    });
    crossed.count() % 2 == 1
}

#[test]
fn cells_lie_where_tiled_puts_them() {
    let corners = |orientation| {
        let grid = GridGeometry::new(orientation, vec2(8.0, 6.0));
        [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(-1, -1)]
            .map(|cell| grid.cell_rect(cell).min.as_ivec2().to_array())
    };
    assert_eq!(
        corners(Orientation::Isometric),
        [[0, 0], [4, 3], [-4, 3], [0, -6]]
    );
    assert_eq!(
        STAGGERS.map(|stagger| corners(Orientation::Staggered(stagger))),
        [
            [[0, 0], [8, 0], [4, 3], [-4, -3]],
            [[4, 0], [12, 0], [0, 3], [-8, -3]],
            [[0, 0], [4, 3], [0, 6], [-4, -3]],
            [[0, 3], [4, 0], [0, 9], [-4, -6]],
        ]
    );
    assert_eq!(
        STAGGERS.map(|stagger| corners(Orientation::Hexagonal { stagger, side: 2.0 })),
        [
            [[0, 0], [8, 0], [4, 4], [-4, -4]],
            [[4, 0], [12, 0], [0, 4], [-8, -4]],
            [[0, 0], [5, 3], [0, 6], [-5, -3]],
            [[0, 3], [5, 0], [0, 9], [-5, -6]],
        ]
    );
    let skew = vec2(2.0, -1.0);
    assert_eq!(
        corners(Orientation::Oblique { skew }),
        [[0, -1], [8, -2], [2, 5], [-10, -6]]
    );
}

#[test]
fn a_point_is_in_the_one_cell_whose_outline_holds_it() {
    let mut rng = Rng::new(1);
    // Bricks, and the bow ties that Tiled makes of a side longer than the cell.
    let odd = STAGGERS.into_iter().flat_map(|stagger| {
        [0.0, 10.0, 13.0].map(|side| {
            GridGeometry::new(Orientation::Hexagonal { stagger, side }, [10.0; 2].into())
        })
    });
    for grid in grids().chain(odd) {
        for _ in 0..300 {
            let point = vec2(rng.range(-300.0..300.0), rng.range(-300.0..300.0));
            let cell = grid.cell_at(point);
            let holders: Vec<_> = (square(cell, 2).filter(|&c| holds(grid, c, point))).collect();
            assert_eq!(holders, [cell], "{grid:?} {point}");

            let far = any_cell(&mut rng) * 997 + any_cell(&mut rng);
            assert_eq!(grid.cell_at(grid.cell_center(far)), far, "{grid:?}");
        }
    }
}

#[test]
fn corners_run_clockwise_and_fill_the_cells_rectangle() {
    for grid in grids() {
        let cell = ivec2(-3, 5);
        assert_eq!(Rect::around(grid.cell_corners(cell)), grid.cell_rect(cell));
        let center = grid.cell_center(cell);
        assert!(edges(grid, cell).all(|(a, b)| (a - center).perp_dot(b - center) > 0.0));
    }
}

#[test]
fn neighbors_are_the_cells_that_share_an_edge_or_a_corner() {
    let mut rng = Rng::new(2);
    for grid in grids() {
        for (adjacency, needed) in ADJACENCIES.into_iter().zip([2, 1]) {
            let steps = |cell| -> Vec<_> {
                let around = grid.neighbors(cell, adjacency);
                (around.map(|next| grid.cell_center(next) - grid.cell_center(cell))).collect()
            };
            for _ in 0..12 {
                let cell = any_cell(&mut rng);
                let touches = |&other: &IVec2| {
                    let is_shared = |&at: &Vec2| grid.cell_corners(cell).any(|own| own == at);
                    other != cell && grid.cell_corners(other).filter(is_shared).count() >= needed
                };
                let want: HashSet<_> = square(cell, 3).filter(touches).collect();
                assert_eq!(want, grid.neighbors(cell, adjacency).collect(), "{grid:?}");
                assert_eq!(steps(cell), steps(IVec2::ZERO));
            }
            let steps = steps(IVec2::ZERO);
            let turns = steps.windows(2).map(|pair| pair[0].perp_dot(pair[1]) > 0.0);
            assert_eq!(turns.collect::<HashSet<_>>().len(), 1, "{grid:?}");
        }
    }
}

#[test]
fn distances_and_ranges_agree_with_a_breadth_first_search() {
    let mut rng = Rng::new(3);
    for (grid, adjacency) in grids().flat_map(|grid| ADJACENCIES.map(|a| (grid, a))) {
        let start = any_cell(&mut rng);
        let (mut found, mut waiting) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
        while let Some(cell) = waiting.pop_front().filter(|cell| found[cell] < 7) {
            let steps = found[&cell] + 1;
            for next in grid.neighbors(cell, adjacency) {
                found.entry(next).or_insert_with(|| {
                    waiting.push_back(next);
                    steps
                });
            }
        }
        for (&cell, &steps) in &found {
            assert_eq!(grid.distance(start, cell, adjacency), steps, "{grid:?}");
            assert_eq!(grid.distance(cell, start, adjacency), steps, "{grid:?}");
        }
        for radius in [0, 1, 7] {
            let within: Vec<_> = grid.cells_within(start, radius, adjacency).collect();
            let near = found.iter().filter(|(_, steps)| **steps <= radius);
            let near: HashSet<_> = near.map(|(cell, _)| *cell).collect();
            assert_eq!(within.len(), near.len());
            assert_eq!(near, within.into_iter().collect(), "{grid:?}");
        }
    }
}

#[test]
fn a_line_is_a_shortest_way_that_keeps_straight_and_is_the_same_backwards() {
    let mut rng = Rng::new(4);
    for (grid, adjacency) in grids().flat_map(|grid| ADJACENCIES.map(|a| (grid, a))) {
        for reach in 0..30 {
            let from = any_cell(&mut rng);
            let to = from + any_cell(&mut rng) * reach / 60;
            let line: Vec<_> = grid.line(from, to, adjacency).collect();
            assert_eq!((line[0], line[line.len() - 1]), (from, to));
            assert_eq!(line.len() as u32, grid.distance(from, to, adjacency) + 1);
            assert!((line.windows(2)).all(|step| grid.distance(step[0], step[1], adjacency) == 1));
            let back: Vec<_> = grid.line(to, from, adjacency).collect();
            assert!(back.iter().rev().eq(&line), "{grid:?} {from} {to}");

            // The straight line between the two centres touches every cell.
            let [a, b] = [from, to].map(|cell| grid.cell_center(cell));
            for cell in line {
                let sides = grid.cell_corners(cell).map(|at| (b - a).perp_dot(at - a));
                assert!(sides.clone().any(|side| side <= 0.0), "{grid:?}");
                assert!(sides.clone().any(|side| side >= 0.0), "{grid:?}");
            }
        }
    }
}

#[test]
fn areas_and_bounds_agree_with_a_look_at_every_cell() {
    let mut rng = Rng::new(5);
    for grid in grids() {
        for _ in 0..12 {
            let size = uvec2(1 + rng.below(5) as u32, 1 + rng.below(5) as u32);
            let cells = TileGrid::from_fn(size, |_| Some(Tile::new(0)));
            let rects = cells.iter().map(|(cell, _)| grid.cell_rect(cell));
            assert_eq!(Some(grid.bounds(size)), rects.reduce(Rect::union));

            let area = Rect::from_pos_size(any_cell(&mut rng).as_vec2(), size.as_vec2() * 6.0);
            let near = square(grid.cell_at(area.center()), 12);
            let want: HashSet<_> = (near.filter(|&c| grid.cell_rect(c).overlaps(area))).collect();
            assert_eq!(grid.cells_in(area).count(), want.len(), "{grid:?} {area:?}");
            assert_eq!(want, grid.cells_in(area).collect());
        }
        assert!(grid.bounds(uvec2(0, 0)).is_empty());
    }
}

#[test]
fn the_last_cells_and_numbers_that_are_not_finite_cause_no_panic() {
    for orientation in orientations() {
        let grid = GridGeometry::new(orientation, vec2(8.0, 8.0));
        for adjacency in ADJACENCIES {
            let (first, last) = (IVec2::MIN, IVec2::MAX);
            assert_eq!(grid.distance(first, last, adjacency), u32::MAX);
            assert!((1..=4).contains(&grid.neighbors(last, adjacency).count()));
            assert_eq!(grid.line(first, last, adjacency).next(), Some(first));
            assert!(grid.cells_within(first, 1, adjacency).any(|c| c == first));
        }
        for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
            let broken = GridGeometry::new(orientation, Vec2::splat(size));
            broken.cell_at(Vec2::ONE);
            grid.cell_at(Vec2::splat(size));
            assert_eq!(broken.cells_in(Rect::new(0.0, 0.0, 9.0, 9.0)).count(), 0);
        }
    }
}
