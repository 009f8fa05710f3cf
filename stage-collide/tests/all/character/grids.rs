use stage_collide::{CellShape, ColliderGrid, ColliderId, CollisionShape, DebugDraw, DebugPainter};
use stage_core::Rect;
use stage_core::glam::{IVec2, Vec2, ivec2, vec2};

use super::rig::{FRAMES, Form, Rig, each_rig};

/// Cells of 16: `#` is solid, `/` and `L` are slopes, and `=` is one-way.
fn tiles(rig: &mut Rig, rows: &[&str]) -> ColliderId {
    let square = CollisionShape::rect(Rect::from_size(Vec2::splat(16.0))).unwrap();
    let slope = |top| {
        let shape = CollisionShape::polygon([vec2(top, 0.0), vec2(16.0, 16.0), vec2(0.0, 16.0)]);
        CellShape::solid(&shape.unwrap()).unwrap()
    };
    let legend = [
        ('#', &CellShape::solid(&square).unwrap()),
        ('/', &slope(16.0)),
        ('L', &slope(0.0)),
        ('=', &CellShape::one_way(&square, Vec2::NEG_Y).unwrap()),
    ];
    rig.add(
        ColliderGrid::from_rows(rows.iter().copied(), Vec2::splat(16.0), &legend)
            .unwrap()
            .into(),
    )
}

fn floor_cell(rig: &Rig) -> Option<IVec2> {
    rig.hero.floor()?.cell
}

#[test]
fn it_runs_over_hills_of_tiles_and_from_chunk_to_chunk() {
    let rows = [
        "     /#L      /L       ",
        "    /###L /L /##L      ",
        "#######################",
    ];
    for speed in [45.0, 260.0, 1_500.0] {
        each_rig(|mut rig| {
            tiles(&mut rig, &rows);
            rig.stand(20.0, 32.0)
                .walk_to(320.0, speed)
                .walk_to(40.0, speed);
            rig.assert_near(rig.pos().y, 32.0);
        });
    }
}

#[test]
fn it_names_the_cell_under_its_middle_and_those_that_it_hits() {
    each_rig(|mut rig| {
        let grid = tiles(&mut rig, &["#####", "    #", "    #", "    #", "#####"]);
        for (x, column) in [(14.0, 0), (18.0, 1), (-2.0, 0), (47.0, 2)] {
            assert_eq!(floor_cell(rig.stand(x, 64.0)), Some(ivec2(column, 4)));
        }
        let wall = rig.run(600.0, 3).hero.wall().unwrap();
        assert_eq!((wall.collider, wall.cell), (grid, Some(ivec2(4, 3))));
        assert_eq!(
            rig.go(0.0, -6_000.0).hero.ceiling().unwrap().cell,
            Some(ivec2(3, 0))
        );
    });
}

#[test]
fn one_way_tiles_join_solid_ones_and_can_be_dropped_through() {
    each_rig(|mut rig| {
        tiles(&mut rig, &["##===##", "", "", "#######"]);
        rig.stand(10.0, 0.0)
            .walk_to(100.0, 120.0)
            .walk_to(56.0, 120.0);
        assert_eq!(floor_cell(&rig), Some(ivec2(3, 0)));
        rig.hero.drop_through();
        assert_eq!(floor_cell(rig.run(0.0, 30)), Some(ivec2(3, 3)));
        assert_eq!(floor_cell(rig.jump(340.0).run(0.0, 50)), Some(ivec2(3, 0)));
    });
}

#[test]
fn it_gets_out_of_solid_tiles_by_the_shortest_way() {
    each_rig(|mut rig| {
        tiles(&mut rig, &["########"; 7]);
        rig.place(64.0, 40.0).go(0.0, 0.0).assert_at(64.0, 0.0);
        rig.place(20.0, 60.0).go(0.0, 0.0).assert_at(-6.0, 60.0);
    });
}

#[test]
fn a_grid_that_moves_carries_and_pushes() {
    each_rig(|mut rig| {
        let ship = tiles(&mut rig, &["#   ", "#   ", "####"]);
        let mut flier = rig.clone();
        rig.stand(40.0, 32.0).shift(ship, 300.0, 200.0);
        rig.run(0.0, 1).assert_at(340.0, 232.0);
        flier.place(100.0, 28.0).shift(ship, 300.0, 0.0);
        flier.go(0.0, 0.0).assert_at(322.0, 28.0);
    });
}

#[test]
fn debug_drawing_marks_its_contacts() {
    let mut rig = Rig::new(Form::Circle, FRAMES[0]);
    tiles(&mut rig, &["####"]);
    let lines = |rig: &Rig| {
        let mut lines = Vec::new();
        let area = Rect::from_center_size(Vec2::ZERO, Vec2::splat(200.0));
        rig.hero
            .debug_draw(&mut DebugPainter::new(area, 1.0, &mut |line| {
                lines.push(line)
            }));
        lines
    };
    assert!(lines(&rig).is_empty());
    assert!(
        lines(rig.stand(20.0, -5.0))
            .iter()
            .any(|line| line.from.distance(vec2(20.0, 0.0)) < 0.1)
    );
}
