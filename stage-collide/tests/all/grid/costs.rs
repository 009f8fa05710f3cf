use allocation_counter::measure;
use stage_core::glam::{IVec2, ivec2};

use super::*;

/// Rock with a gallery in every eighth row, from (0, 0).
fn mine(side: i32) -> ColliderGrid {
    let mut grid = squares();
    let rock = whole(&grid);
    let cells = (0..side).flat_map(|y| (0..side).map(move |x| ivec2(x, y)));
    let cells = cells.filter(|cell| cell.y % 8 != 3 || cell.x % 40 == 0);
    grid.extend(cells.map(|cell| (cell, &rock))).unwrap();
    grid
}

#[test]
fn an_edit_does_the_same_small_work_in_a_map_of_any_size() {
    let dig = |grid: &ColliderGrid, cell: IVec2| {
        let (mut dug, mut work) = (grid.clone(), GridWork::default());
        let memory = measure(|| work = dug.edit([(cell, None::<CellShape>)]).unwrap());
        (work, dug.changed_chunks(grid).len(), memory.count_total)
    };
    let (small, large) = (mine(64), mine(256));
    for (cell, chunks) in [(ivec2(24, 24), 1), (ivec2(31, 24), 2), (ivec2(32, 32), 4)] {
        let (work, changed, _) = dig(&large, cell);
        assert_eq!(work, GridWork { cells: 8, chunks });
        assert!((1..=chunks).contains(&changed));
        assert_eq!(dig(&small, cell), dig(&large, cell));
    }
    assert_eq!(dig(&large, ivec2(3, 3)), (GridWork::default(), 0, 0));
}

#[test]
fn a_large_map_takes_a_few_bytes_for_each_cell() {
    let mut grid = squares();
    let memory = measure(|| grid = mine(256));
    let bytes = memory.bytes_current as f32 / (256.0 * 256.0);
    assert!(bytes < 10.0, "{bytes} bytes for each cell");
}

#[test]
fn clones_and_queries_allocate_nothing() {
    let mut grid = mine(40);
    let (rock, far) = (whole(&grid), IVec2::splat(ColliderGrid::MAX_CELL));
    grid.extend([(far, &rock), (-far, &rock)]).unwrap();
    let mut counts = [0; 2];
    let memory = measure(|| {
        let grid = grid.clone();
        grid.each_part(EVERYWHERE, Detail::Solid, &mut |_| counts[0] += 1);
        grid.each_part(
            Rect::new(-9.0, -9.0, 700.0, 10.0),
            Detail::Outline,
            &mut |_| counts[1] += 1,
        );
    });
    assert_eq!((memory.count_total, counts), (0, [grid.iter().count(), 3]));
}
