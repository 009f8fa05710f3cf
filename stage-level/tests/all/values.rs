//! IntGrids, and collision with their values.

use stage_core::glam::{Vec2, ivec2, vec2};
use stage_core::{Rect, Stage, StateHasher};
use stage_level::*;

/// A row of stone, dirt, a ledge, water and a value with no name, at y = 2.
fn grid() -> IntGrid {
    let infos = [
        (4, "water", ""),
        (1, "stone", "walls"),
        (2, "dirt", "walls"),
        (3, "ledge", ""),
    ];
    let mut grid = IntGrid::new(infos.map(|(value, name, group)| ValueInfo {
        value,
        name: name.into(),
        group: group.into(),
        ..ValueInfo::default()
    }));
    for (x, value) in (0..).zip([1, 2, 3, 4, u16::MAX]) {
        grid.set(ivec2(x, 2), value);
    }
    grid
}

#[test]
fn rules_go_by_value_name_or_group() {
    use Solidity::{OneWay, Open, Solid};
    let grid = grid();
    let row = |rules: ValueRules| {
        let terrain = grid.terrain(Vec2::ONE, &rules);
        [0, 1, 2, 3, 4, 5].map(|x| terrain.solidity(ivec2(x, 2)))
    };
    let by_name = ValueRules::by_name(&grid, &["walls"], &["ledge"]).unwrap();
    assert_eq!(row(by_name), [Solid, Solid, OneWay, Open, Open, Open]);
    let by_value = ValueRules::by_value(&[2, 3, u16::MAX], &[3]);
    assert_eq!(row(by_value), [Open, Solid, OneWay, Open, Solid, Open]);
    let by_fn = ValueRules::from_fn(
        &grid,
        |info| if info.name == "water" { Open } else { Solid },
    );
    assert_eq!(row(by_fn), [Solid, Solid, Solid, Open, Open, Open]);
    assert_eq!(
        row(ValueRules::all_solid()),
        [Solid, Solid, Solid, Solid, Solid, Open]
    );

    let error = ValueRules::by_name(&grid, &["wall"], &[]).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"the level has no IntGrid value named "wall"; it has "dirt", "ledge", "stone", "walls", "water""#
    );
    assert!(ValueRules::by_name(&grid, &[""], &[]).is_err());
}

#[test]
fn a_changed_value_changes_collision_and_the_hash_but_no_snapshot() {
    let level = Level::default().with_layer(Layer {
        cell_size: Some(vec2(8.0, 8.0)),
        int_grid: Some(grid()),
        ..Layer::tiles("walls", TileGrid::new())
    });
    let mut stage = Stage::new();
    let built = level.build(&mut stage, &BuildOptions::default()).unwrap();
    let (walls, rules) = (built.int_grid("walls").unwrap(), ValueRules::all_solid());
    let state = |stage: &Stage| {
        let terrain = walls.terrain(stage, &rules).unwrap();
        let fall = terrain.slide(Rect::new(0.0, 0.0, 4.0, 4.0), vec2(0.0, 50.0));
        let mut hasher = StateHasher::new();
        hash_levels(stage, &mut hasher);
        (fall.rect.max.y, hasher.finish())
    };
    let (snapshot, before) = (stage.clone(), state(&stage));
    assert_eq!(before.0, 16.0);
    assert_eq!(walls.info(&stage, ivec2(0, 2)).unwrap().name, "stone");

    assert_eq!(walls.set(&mut stage, ivec2(0, 2), 0), Ok(1));
    assert_eq!(state(&stage).0, 54.0);
    assert_ne!(state(&stage).1, before.1);
    assert_eq!(state(&snapshot), before);
    walls.set(&mut stage, ivec2(0, 2), 1).unwrap();
    assert_eq!(state(&stage), before);

    stage.node_remove(built.root).unwrap();
    assert_eq!(walls.get(&stage, ivec2(0, 2)), 0);
    assert!(walls.set(&mut stage, ivec2(0, 2), 1).is_err());
}
