use stage_collide::*;
use stage_core::glam::{Vec2, ivec2, uvec2, vec2};
use stage_core::{Rect, StateHasher};

const VIEW: Rect = Rect::new(-100.0, -100.0, 300.0, 300.0);

fn lines_in(area: Rect, pixel: f32, what: &impl DebugDraw) -> Vec<DebugLine> {
    let mut lines = Vec::new();
    what.debug_draw(&mut DebugPainter::new(area, pixel, &mut |line| {
        lines.push(line)
    }));
    lines
}

fn of_kind(what: &impl DebugDraw, kind: DebugKind) -> Vec<[Vec2; 2]> {
    let lines = lines_in(VIEW, 1.0, what).into_iter();
    lines
        .filter(|line| line.kind == kind)
        .map(|line| [line.from, line.to])
        .collect()
}

fn length(lines: &[[Vec2; 2]]) -> f32 {
    lines.iter().map(|[from, to]| from.distance(*to)).sum()
}

#[test]
fn every_outline_lies_on_its_shape_and_goes_all_the_way_round() -> Result<(), CollideError> {
    let notched = [
        [0.0, 0.0],
        [40.0, 0.0],
        [40.0, 10.0],
        [10.0, 10.0],
        [10.0, 30.0],
        [0.0, 30.0],
    ];
    let turn = std::f32::consts::TAU;
    for (shape, perimeter) in [
        (CollisionShape::circle(Vec2::X, 20.0)?, 20.0 * turn),
        (
            CollisionShape::capsule(Vec2::ZERO, vec2(30.0, 40.0), 9.0)?,
            100.0 + 9.0 * turn,
        ),
        (CollisionShape::segment(Vec2::ZERO, vec2(30.0, 40.0))?, 50.0),
        (CollisionShape::polygon(notched.map(Vec2::from))?, 140.0),
    ] {
        let collider = Collider::new(shape).at(vec2(7.0, 5.0)).rotated(0.4);
        let lines = of_kind(&collider, DebugKind::Solid);
        assert!(
            (length(&lines) / perimeter - 1.0).abs() < 0.01,
            "{collider:?}"
        );
        for [from, to] in lines {
            let outside = from.midpoint(to) - (to - from).perp().normalize();
            let distance = collider
                .placed()
                .nearest(outside)
                .unwrap()
                .point
                .distance(outside);
            assert!(
                (0.6..1.01).contains(&distance),
                "{distance} from {collider:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_world_tells_its_kinds_of_collider_apart_and_stays_as_it_was() -> Result<(), CollideError> {
    let square = CollisionShape::rect(Rect::new(0.0, 0.0, 10.0, 10.0))?;
    let at = |x| Collider::new(square.clone()).at(vec2(x, 0.0));
    let mut world = CollisionWorld::new();
    let disabled = Collider {
        enabled: false,
        ..at(90.0)
    };
    for collider in [
        at(0.0),
        at(8.0),
        at(9.0).sensor(),
        at(60.0).one_way(),
        disabled,
        at(900.0),
    ] {
        world.collider_add(collider)?;
    }
    let before = StateHasher::new().add(&world).finish();
    assert_eq!(length(&of_kind(&world, DebugKind::Solid)), 80.0);
    assert_eq!(length(&of_kind(&world, DebugKind::Sensor)), 40.0);
    assert!(of_kind(&world, DebugKind::OneWay).contains(&[vec2(65.0, 0.0), vec2(65.0, -8.0)]));
    let contacts = of_kind(&world, DebugKind::Contact);
    assert_eq!(StateHasher::new().add(&world).finish(), before);
    assert!(!contacts.is_empty() && contacts == of_kind(&world.pairs(), DebugKind::Contact));
    Ok(())
}

#[test]
fn tiles_are_drawn_as_their_merged_outer_edges() -> Result<(), CollideError> {
    let square = CollisionShape::rect(Rect::new(0.0, 0.0, 10.0, 10.0))?;
    let (rock, plank) = (
        CellShape::solid(&square)?,
        CellShape::one_way(&square, Vec2::NEG_Y)?,
    );
    let tiles = ColliderGrid::from_rows(
        ["###.==", "###..."],
        Vec2::splat(10.0),
        &[('#', &rock), ('=', &plank)],
    )?;
    let tiles = Collider::new(tiles);
    let (edges, planks) = (
        of_kind(&tiles, DebugKind::Tiles),
        of_kind(&tiles, DebugKind::OneWay),
    );
    assert_eq!((edges.len(), length(&edges)), (4, 100.0));
    assert_eq!(
        planks[..2],
        [
            [vec2(40.0, 0.0), vec2(60.0, 0.0)],
            [vec2(50.0, 0.0), vec2(50.0, -8.0)]
        ]
    );
    Ok(())
}

#[test]
fn grids_paths_and_fields_draw_only_what_is_in_view() -> Result<(), CollideError> {
    let mut grid = PathGrid::new(Lattice::orthogonal(Vec2::splat(10.0)), uvec2(100, 100))?;
    grid.set_cost(ivec2(3, 3), PathGrid::WALL)?;
    grid.set_cost(ivec2(5, 3), 2.0)?;
    assert_eq!(
        Rect::around(of_kind(&grid, DebugKind::Blocked).concat()).center(),
        vec2(35.0, 35.0)
    );
    assert_eq!(
        Rect::around(of_kind(&grid, DebugKind::Costly).concat()),
        Rect::new(51.0, 31.0, 8.0, 8.0)
    );

    let mut path = grid
        .find(PathQuery::cells(ivec2(0, 0), ivec2(2, 0)))
        .unwrap();
    let legs = [
        [vec2(5.0, 5.0), vec2(15.0, 5.0)],
        [vec2(15.0, 5.0), vec2(25.0, 5.0)],
    ];
    path.step(vec2(5.0, 5.0), 12.0);
    assert_eq!(
        legs.map(|leg| of_kind(&path, DebugKind::Path).contains(&leg)),
        [false, true]
    );

    let mut field = FlowField::new();
    assert_eq!(lines_in(VIEW, 1.0, &field), []);
    field.update(&grid, &[vec2(995.0, 5.0)], &mut Budget::unlimited());
    let arrows = of_kind(&field, DebugKind::Flow);
    assert_eq!(
        (arrows.len(), arrows[0]),
        (3 * (20 * 20 - 1), [vec2(2.0, 5.0), vec2(8.0, 5.0)])
    );
    // From so far that the arrows would be a blur, only the goal is marked.
    let everything = Rect {
        min: Vec2::NEG_INFINITY,
        max: Vec2::INFINITY,
    };
    assert_eq!(lines_in(everything, 5.0, &field).len(), 8);
    for (area, pixel) in [
        (Rect::NOTHING, 1.0),
        (Rect::new(f32::NAN, 0.0, 1.0, 1.0), f32::NAN),
    ] {
        assert_eq!(lines_in(area, pixel, &(&grid, &field, Some(&path))), []);
    }
    Ok(())
}
