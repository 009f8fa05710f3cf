mod costs;
mod random;
mod seams;

use stage_collide::*;
use stage_core::Rect;
use stage_core::glam::{Vec2, vec2};

const CELL: Vec2 = vec2(16.0, 16.0);
const EVERYWHERE: Rect = Rect {
    min: Vec2::NEG_INFINITY,
    max: Vec2::INFINITY,
};

fn polygon(points: &[[f32; 2]]) -> CollisionShape {
    CollisionShape::polygon(points.iter().copied().map(Vec2::from)).unwrap()
}

fn solid(points: &[[f32; 2]]) -> CellShape {
    CellShape::solid(&polygon(points)).unwrap()
}

fn block(x: f32, y: f32, width: f32, height: f32) -> CellShape {
    CellShape::solid(&CollisionShape::rect(Rect::new(x, y, width, height)).unwrap()).unwrap()
}

fn squares() -> ColliderGrid {
    ColliderGrid::new(Lattice::orthogonal(CELL)).unwrap()
}

fn whole(grid: &ColliderGrid) -> CellShape {
    CellShape::solid(&grid.whole_cell().unwrap()).unwrap()
}

/// `#` is whole, `_` its lower half, `/` and `\` are slopes, `=` and `H` are one-way, and `-` is a line.
fn drawn(rows: &[&str]) -> ColliderGrid {
    let platform = |height| {
        let shape = CollisionShape::rect(Rect::new(0.0, 0.0, 16.0, height)).unwrap();
        CellShape::one_way(&shape, Vec2::NEG_Y).unwrap()
    };
    let line = CollisionShape::segment(Vec2::ZERO, vec2(16.0, 0.0)).unwrap();
    let legend = [
        ('#', &block(0.0, 0.0, 16.0, 16.0)),
        ('_', &block(0.0, 8.0, 16.0, 8.0)),
        ('/', &solid(&[[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]])),
        ('\\', &solid(&[[0.0, 0.0], [16.0, 16.0], [0.0, 16.0]])),
        ('=', &platform(4.0)),
        ('H', &platform(16.0)),
        ('-', &CellShape::solid(&line).unwrap()),
    ];
    ColliderGrid::from_rows(rows, CELL, &legend).unwrap()
}

fn edges(grid: &ColliderGrid) -> Vec<GridEdge> {
    let mut edges = Vec::new();
    grid.each_edge(EVERYWHERE, |edge| edges.push(edge));
    edges
}

/// Each outline's points to a thousandth, a closed one from its leftmost point, and in order.
fn outlines(grid: &ColliderGrid) -> Vec<Vec<[f32; 2]>> {
    let order = |a: &[f32; 2], b: &[f32; 2]| a.partial_cmp(b).unwrap();
    let points = |outline: GridOutline| {
        let rounded = |point: &Vec2| ((*point * 1000.0).round() / 1000.0).to_array();
        let mut points: Vec<_> = outline.points.iter().map(rounded).collect();
        let first = (0..points.len()).min_by(|&a, &b| order(&points[a], &points[b]));
        points.rotate_left(first.filter(|_| outline.is_closed).unwrap_or(0));
        points
    };
    let mut all: Vec<_> = grid.outlines().into_iter().map(points).collect();
    all.sort_by(|a, b| order(&a[0], &b[0]));
    all
}

fn lattices() -> Vec<Lattice> {
    let mut all = vec![
        Lattice::orthogonal(CELL),
        Lattice::orthogonal(vec2(0.3, 0.7)).at(vec2(0.1, -5.3)),
        Lattice::isometric(vec2(33.0, 17.0)),
        Lattice::oblique(CELL, vec2(5.0, -3.0)),
    ];
    use Shifted::*;
    for shifted in [OddRows, EvenRows, OddColumns, EvenColumns] {
        all.push(Lattice::staggered(vec2(32.0, 16.0), shifted));
        all.push(Lattice::hexagonal(vec2(28.0, 32.0), shifted, 14.0).at(vec2(9000.0, 0.0)));
    }
    all
}
