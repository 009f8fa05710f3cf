//! Which tiles and values collide, and how.

use stage_collide::CollisionShape;
use stage_core::glam::ivec2;

use super::*;

#[test]
fn tiles_take_drawn_shapes_or_whole_cells() {
    let classed = |class: &str, info| TileInfo {
        class: class.into(),
        ..info
    };
    let tiles = [
        classed("wall", TileInfo::default()),
        classed("wall", drawn_on([slab("", 8.0)])),
        drawn_on([slab("ledge", 2.0)]),
        classed("ledge", TileInfo::default()),
    ];
    let level = level(tiles, &["0123"]);
    let (mut stage, _, layer) = build(&level);
    let mut found = |shapes: TileShapes| surfaces(&layer.collider(&mut stage, &shapes).unwrap());
    let (solid, one_way) = (|y| Some((y, true)), |y| Some((y, false)));
    let walls = TileRules::solid_by_class(&level, "wall");

    assert_eq!(
        found(TileShapes::drawn()),
        [None, solid(8.0), solid(2.0), None]
    );
    let ledges = TileShapes::drawn().one_way("ledge");
    assert_eq!(
        found(ledges),
        [None, solid(8.0), one_way(2.0), one_way(0.0)]
    );
    assert_eq!(
        found(TileShapes::drawn().only_class("ledge")),
        [None, None, solid(2.0), None]
    );
    let both = TileShapes::drawn_or_cells(&walls);
    assert_eq!(found(both.clone()), [solid(0.0), solid(8.0), None, None]);
    assert_eq!(
        found(both.only_class("other")),
        [solid(0.0), None, None, None]
    );
    let cells = TileShapes::cells(&TileRules::by_class(&level, "wall", "ledge"));
    assert_eq!(found(cells), [solid(0.0), solid(0.0), None, one_way(0.0)]);
}

#[test]
fn values_take_whole_cells_or_shapes_of_their_own() {
    let mut level = level([TileInfo::default()], &["0"]);
    let mut values = IntGrid::default();
    (1..5).for_each(|x| _ = values.set(ivec2(x, 0), x as u16));
    level.layers[0].int_grid = Some(values);
    let (mut stage, built, tiles) = build(&level);
    let layer = built.int_grid("all").unwrap();
    let ramp = CollisionShape::polygon([vec2(0.0, 16.0), vec2(16.0, 0.0), CELL]).unwrap();
    let shapes = ValueShapes::cells(&ValueRules::by_value(&[1, 3], &[2]))
        .with_shape(3, &ramp, Solidity::Solid)
        .with_shape(0, &ramp, Solidity::Solid);

    let of_tiles = TileShapes::cells(&TileRules::all_solid());
    tiles.collider(&mut stage, &of_tiles).unwrap();
    let walls = layer.collider(&mut stage, &shapes).unwrap();
    let expected = [
        None,
        Some((0.0, true)),
        Some((0.0, false)),
        Some((8.0, true)),
        None,
    ];
    assert_eq!(surfaces(&walls), expected);

    let water = ValueShapes::cells(&ValueRules::solid_by_value(&[4]));
    let water = layer.child_collider(&mut stage, &water).unwrap();
    layer.set(&mut stage, ivec2(1, 0), 4).unwrap();
    layer.set(&mut stage, ivec2(3, 0), 0).unwrap();
    // The values took the node's grid over from the tiles.
    tiles.set(&mut stage, ivec2(9, 0), Tile::new(0)).unwrap();
    let columns = |it| Vec::from_iter(current(&stage, it).iter().map(|(cell, _)| cell.x));
    assert_eq!((columns(&walls), columns(&water)), (vec![2], vec![1, 4]));
}

#[test]
fn a_shape_with_no_area_is_an_error_that_changes_nothing() {
    let flat = Object::rect("lip", Rect::new(0.0, 0.0, 16.0, 0.0));
    let tiles = [drawn_on([slab("", 0.0)]), drawn_on([flat])];
    let cause = "tile 1 of the tileset \"cave\" cannot collide, because of the object \"lip\": \
                 a size of 16 x 0 has no area";
    let (mut stage, _, layer) = build(&level(tiles.clone(), &["01"]));
    let nodes = stage.node_count();
    let error = layer.child_collider(&mut stage, &TileShapes::drawn());
    assert_eq!(
        (error.unwrap_err().to_string(), stage.node_count()),
        (cause.into(), nodes)
    );

    let (mut stage, _, layer) = build(&level(tiles, &["0"]));
    let cells = TileShapes::cells(&TileRules::all_solid());
    layer.child_collider(&mut stage, &cells).unwrap();
    layer.collider(&mut stage, &TileShapes::drawn()).unwrap();
    let before = crate::support::hash(&stage);
    let error = layer.set(&mut stage, ivec2(1, 0), Tile::new(1));
    assert_eq!(error.unwrap_err().to_string(), cause);
    let error = layer.set(&mut stage, ivec2(1, 0), Tile::new(9));
    assert_eq!(error, Err(LevelError::UnknownTile(Tile::new(9))));
    assert!(
        layer
            .set(&mut stage, ivec2(1 << 30, 0), Tile::new(0))
            .is_err()
    );
    assert_eq!(crate::support::hash(&stage), before);
}
