use stage_core::glam::{Affine2, IVec2, ivec2};
use stage_core::{Rng, StateHasher};

use super::*;

/// Shapes of every kind for a lattice: exact, a little off, overhanging, round and one-way.
fn palette(grid: &ColliderGrid, rng: &mut Rng) -> Vec<CellShape> {
    let cell = grid.whole_cell().unwrap();
    let (size, corners) = (cell.bounds().size(), cell.outlines().next().unwrap().0);
    let unit = size.min_element() / 16.0;
    let scaled = |shape: CollisionShape| shape.transformed(Affine2::from_scale(size)).unwrap();
    let mut slip = |at: &Vec2| *at + rng.direction() * rng.range(0.0..0.15) * unit;
    let mut shapes = vec![cell.clone(); 4];
    shapes.extend((0..3).map(|_| CollisionShape::polygon(corners.iter().map(&mut slip)).unwrap()));
    shapes.extend([
        CollisionShape::polygon(corners[..3].iter().copied()).unwrap(),
        CollisionShape::polygon(corners[1..4].iter().map(&mut slip)).unwrap(),
        scaled(polygon(&[[0.0, 0.5], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]])),
        scaled(polygon(&[[-0.7, 0.2], [0.5, 0.6], [1.3, -1.6], [1.1, 1.0]])),
        scaled(CollisionShape::chain([Vec2::ZERO, Vec2::X, Vec2::ONE]).unwrap()),
        scaled(polygon(&[[-4.0, -3.0], [4.5, 3.0], [4.0, 3.2]])),
        CollisionShape::circle(size / 2.0, 6.0 * unit).unwrap(),
    ]);
    let solids = shapes.iter().map(|shape| CellShape::solid(shape).unwrap());
    (solids.chain(CellShape::one_way(&cell, Vec2::NEG_Y))).collect()
}

/// Round the corner where four chunks, and four regions of them, meet.
fn any_cell(rng: &mut Rng) -> IVec2 {
    ivec2(rng.below(10) as i32, rng.below(10) as i32) - 5
}

fn each_random_grid(
    seeds: u64,
    mut check: impl FnMut(ColliderGrid, &[CellShape], &mut Rng, String),
) {
    for (index, lattice) in lattices().into_iter().enumerate() {
        for seed in 0..seeds {
            let mut rng = Rng::new(seed * 100 + index as u64);
            let mut grid = ColliderGrid::new(lattice).unwrap();
            let shapes = palette(&grid, &mut rng);
            let cells = (0..90).map(|_| (any_cell(&mut rng), rng.choose(&shapes).unwrap()));
            grid.extend(cells).unwrap();
            check(
                grid,
                &shapes,
                &mut rng,
                format!("lattice {index}, seed {seed}"),
            );
        }
    }
}

fn hash(grid: &ColliderGrid) -> u64 {
    StateHasher::new().add(grid).finish()
}

#[test]
fn an_edited_grid_equals_a_fresh_one() {
    each_random_grid(1, |mut grid, shapes, rng, case| {
        for _ in 0..25 {
            let (before, cell) = (grid.clone(), any_cell(rng));
            let old_edges = edges(&before);
            let shape = rng.choose(shapes).filter(|_| rng.chance(0.6));
            grid.set(cell, shape).unwrap();
            let mut fresh = ColliderGrid::new(grid.lattice()).unwrap();
            fresh.extend(grid.iter()).unwrap();
            assert_eq!(edges(&grid), edges(&fresh), "{case}");
            assert_eq!(
                (grid.bounds(), hash(&grid)),
                (fresh.bounds(), hash(&fresh)),
                "{case}"
            );
            assert_eq!(grid.changed_chunks(&fresh), [], "{case}");
            assert_eq!(grid.get(cell), shape);
            assert_eq!(edges(&before), old_edges, "a clone is not touched");

            let is_same = before.get(cell) == shape;
            assert_eq!(
                (grid == before, hash(&grid) == hash(&before)),
                (is_same, is_same)
            );
            let edges_of = |grid: &ColliderGrid, key| {
                Vec::from_iter(grid.chunk(key).into_iter().flat_map(GridChunk::edges))
            };
            let mut keys = vec![ivec2(-1, -1), ivec2(0, -1), ivec2(-1, 0), ivec2(0, 0)];
            keys.retain(|&key| {
                (key == cell >> 4 && !is_same) || edges_of(&grid, key) != edges_of(&before, key)
            });
            assert_eq!(grid.changed_chunks(&before), keys, "{case}");
        }
        let cells: Vec<_> = grid.iter().map(|(cell, _)| cell).collect();
        cells.iter().for_each(|&cell| grid.set(cell, None).unwrap());
        assert_eq!((grid.chunks().count(), grid.bounds()), (0, Rect::NOTHING));
    });
}

#[test]
fn the_outline_of_what_is_solid_has_no_hole() {
    each_random_grid(8, |grid, _, _, case| {
        let open = |it: &GridOutline| !it.is_closed && it.one_way.is_none();
        let found = grid.outlines().into_iter().find(open);
        assert_eq!(
            found.map(|it| (it.points[0], it.points[it.points.len() - 1])),
            None,
            "{case}"
        );
    });
}

#[test]
fn edges_lie_on_the_surface_and_the_surface_has_edges() {
    each_random_grid(2, |grid, _, rng, case| {
        let unit = grid.whole_cell().unwrap().bounds().size().min_element() / 16.0;
        let distance = |point: Vec2, detail: Detail| {
            let mut least = f32::INFINITY;
            grid.each_part(
                Rect::around([point]).grown(8.0 * unit),
                detail,
                &mut |part| {
                    if part.one_way.is_none() && part.convex.radius() == 0.0 {
                        let contact = Convex::point(point).contact(part.convex, f32::INFINITY);
                        least = least.min(-contact.unwrap().depth / unit);
                    }
                },
            );
            least
        };
        for GridEdge { ends: [a, b], .. } in edges(&grid).iter().filter(|it| it.one_way.is_none()) {
            let depth = distance(a.midpoint(*b), Detail::Solid);
            assert!(
                (-0.5..1.0).contains(&depth),
                "{case}: {a} to {b} is {depth} out"
            );
        }
        for point in (0..200).map(|_| rng.point_in(grid.bounds())) {
            let (solid, edge) = (
                distance(point, Detail::Solid),
                distance(point, Detail::Outline),
            );
            if (1.0..6.0).contains(&solid) {
                assert!(
                    (solid - edge).abs() < 1.0,
                    "{case}: {solid} and {edge} from {point}"
                );
            }
        }
    });
}

#[test]
fn an_area_gives_each_part_that_touches_it_once() {
    each_random_grid(1, |grid, _, rng, case| {
        let parts = |area| {
            let mut found = Vec::new();
            let mut add = |part: Part<'_>| found.push((part.cell, part.convex.bounds()));
            grid.each_part(area, Detail::Solid, &mut add);
            found
        };
        let all = parts(EVERYWHERE);
        for _ in 0..20 {
            let area = Rect::around([(); 2].map(|()| rng.point_in(grid.bounds())));
            let touches = |it: Rect| it.min.cmple(area.max).all() && area.min.cmple(it.max).all();
            let expected: Vec<_> = all.iter().copied().filter(|it| touches(it.1)).collect();
            assert_eq!(parts(area), expected, "{case}");
        }
    });
}
