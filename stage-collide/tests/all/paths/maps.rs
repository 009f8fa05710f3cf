//! Random maps, and a slow model of them that shares no code with the grid's.

use stage_collide::{CollisionShape, Lattice, PathGrid, Shifted};
use stage_core::Rng;
use stage_core::glam::{IVec2, Vec2, ivec2, uvec2, vec2};

pub(super) const WALL: f32 = PathGrid::WALL;
const SHIFTS: [Shifted; 4] = [
    Shifted::OddRows,
    Shifted::EvenRows,
    Shifted::OddColumns,
    Shifted::EvenColumns,
];

pub(super) fn lattices() -> Vec<Lattice> {
    let mut all = vec![
        Lattice::orthogonal(vec2(16.0, 16.0)),
        Lattice::orthogonal(vec2(24.0, 14.0)).at(vec2(29_000.0, -29_000.0)),
        Lattice::isometric(vec2(40.0, 20.0)).at(vec2(-7.5, 3.0)),
        Lattice::oblique(vec2(16.0, 18.0), vec2(6.0, -2.0)),
    ];
    for (index, shifted) in SHIFTS.into_iter().enumerate() {
        all.push(Lattice::staggered(vec2(36.0, 22.0), shifted));
        let size = [vec2(28.0, 32.0), vec2(36.0, 26.0)][index / 2];
        all.push(Lattice::hexagonal(size, shifted, 16.0));
    }
    all
}

/// Cells of 10 by 10. `#` is a wall, `~` costs 5 and `=` costs a half.
pub(super) fn drawn(rows: &[&str]) -> PathGrid {
    let costs = [('#', WALL), ('~', 5.0), ('=', 0.5)];
    PathGrid::from_rows(Lattice::orthogonal(Vec2::splat(10.0)), rows, &costs).unwrap()
}

pub(super) struct Map {
    pub(super) grid: PathGrid,
    pub(super) radius: f32,
    pub(super) has_diagonals: bool,
}

/// Each lattice, for agents of several sizes.
pub(super) fn maps(seed: u64) -> impl Iterator<Item = (Map, Rng)> {
    let agents = [
        (0.0, true, 0.25),
        (0.0, false, 0.2),
        (4.3, true, 0.2),
        (11.7, true, 0.04),
        (19.1, true, 0.015),
    ];
    let mut rng = Rng::new(seed);
    let all = lattices()
        .into_iter()
        .flat_map(move |lattice| agents.map(|agent| (lattice, agent)));
    all.map(move |(lattice, (radius, has_diagonals, walls))| {
        let costs = [&[1.0][..], &[1.0, 1.0, 1.0, 1.0, 0.4, 2.5, 9.0]][rng.below(2)];
        let cost = |_| {
            if rng.chance(walls) {
                WALL
            } else {
                costs[rng.below(costs.len())]
            }
        };
        let grid = PathGrid::from_fn(lattice, ivec2(-3, -5), uvec2(13, 14), cost).unwrap();
        let grid = if has_diagonals {
            grid
        } else {
            grid.without_diagonals()
        };
        let grid = grid.with_radius(radius).unwrap();
        (
            Map {
                grid,
                radius,
                has_diagonals,
            },
            rng.fork(),
        )
    })
}

/// Its cells, and `margin` more on every side.
pub(super) fn cells_of(
    grid: &PathGrid,
    margin: i32,
) -> impl Iterator<Item = IVec2> + Clone + use<> {
    let (min, end) = (
        grid.first_cell() - margin,
        grid.first_cell() + grid.size().as_ivec2() + margin,
    );
    (min.y..end.y).flat_map(move |y| (min.x..end.x).map(move |x| ivec2(x, y)))
}

pub(super) fn open_cells(grid: &PathGrid) -> Vec<IVec2> {
    cells_of(grid, 0).filter(|&cell| grid.fits(cell)).collect()
}

/// The walls of a grid as shapes, with those outside it.
pub(super) struct Walls(Vec<CollisionShape>);

impl Walls {
    pub(super) fn of(grid: &PathGrid) -> Self {
        let walls = cells_of(grid, 2).filter(|&cell| grid.cost(cell) == WALL);
        let shape = |cell| CollisionShape::polygon(grid.lattice().cell_corners(cell)).unwrap();
        Self(walls.map(shape).collect())
    }

    /// Whether a circle touches one on its way.
    pub(super) fn stop(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let body = match from == to {
            true => CollisionShape::circle(from, radius),
            false => CollisionShape::capsule(from, to, radius),
        };
        let body = body.unwrap();
        let body = body.at(Vec2::ZERO);
        let mut near = self
            .0
            .iter()
            .filter(|wall| wall.bounds().overlaps(body.bounds()));
        near.any(|wall| body.overlaps(wall.at(Vec2::ZERO)))
    }
}

/// Each cell's steps and their costs, from the shapes of the cells alone.
pub(super) struct Graph {
    pub(super) cells: Vec<IVec2>,
    pub(super) steps: Vec<Vec<(usize, f64)>>,
}

impl Graph {
    pub(super) fn of(map: &Map) -> Self {
        let (grid, lattice, walls) = (&map.grid, map.grid.lattice(), Walls::of(&map.grid));
        let cells: Vec<_> = cells_of(grid, 0).collect();
        let shared_corners = |a, b| {
            let is_shared =
                |&corner: &Vec2| lattice.cell_corners(b).any(|it| it.distance(corner) < 0.1);
            lattice.cell_corners(a).filter(is_shared).count()
        };
        let step = |from: IVec2, to: IVec2| {
            let (start, end) = (grid.point_of(from), grid.point_of(to));
            let is_open = from != to
                && (from - to).abs().max_element() <= 2
                && shared_corners(from, to) >= if map.has_diagonals { 1 } else { 2 }
                && !walls.stop(start, end, (map.radius - 0.015).max(0.015));
            is_open
                .then(|| f64::from(start.distance(end) * grid.cost(from).midpoint(grid.cost(to))))
        };
        let steps_from = |&from: &IVec2| {
            (cells.iter().enumerate())
                .filter_map(|(index, &to)| Some((index, step(from, to)?)))
                .collect()
        };
        Self {
            steps: cells.iter().map(steps_from).collect(),
            cells,
        }
    }

    pub(super) fn index(&self, cell: IVec2) -> usize {
        self.cells.iter().position(|&it| it == cell).unwrap()
    }

    /// Dijkstra's search, with no queue.
    pub(super) fn costs_from(&self, start: IVec2) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.cells.len()];
        costs[self.index(start)] = 0.0;
        let mut open: Vec<_> = (0..costs.len()).collect();
        while let Some(place) =
            (0..open.len()).min_by(|&a, &b| costs[open[a]].total_cmp(&costs[open[b]]))
        {
            let from = open.swap_remove(place);
            for &(to, cost) in &self.steps[from] {
                costs[to] = costs[to].min(costs[from] + cost);
            }
        }
        costs
    }

    /// Panics unless each cell is one open step from the last.
    pub(super) fn cost_of(&self, cells: &[IVec2]) -> f64 {
        let cost = |pair: &[IVec2]| {
            let mut steps = self.steps[self.index(pair[0])].iter();
            steps
                .find(|step| self.cells[step.0] == pair[1])
                .expect("an open step")
                .1
        };
        cells.windows(2).map(cost).sum()
    }
}
