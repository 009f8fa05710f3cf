//! Levels in a world, and pictures in a box.

use stage_core::Rect;
use stage_core::glam::{Vec2, ivec2, vec2};
use stage_level::*;

use crate::support::{World, grid};

#[test]
fn neighbours_are_the_levels_that_touch_each_on_its_side() {
    let level = |x: f32, y: f32, depth| WorldLevel {
        name: format!("{x} {y} {depth}"),
        rect: Rect::new(x, y, 10.0, 10.0),
        depth,
        ..WorldLevel::default()
    };
    let cases = [
        (level(0.0, 0.0, 0), None),
        (level(5.0, -10.0, 0), Some(Side::North)),
        (level(10.0, -10.0, 0), Some(Side::NorthEast)),
        (level(10.0, 9.0, 0), Some(Side::East)),
        (level(10.0, 10.0, 0), Some(Side::SouthEast)),
        (level(0.0, 10.0, 0), Some(Side::South)),
        (level(-10.0, 10.0, 0), Some(Side::SouthWest)),
        (level(-10.0, -9.0, 0), Some(Side::West)),
        (level(-10.0, -10.0, 0), Some(Side::NorthWest)),
        (level(3.0, 3.0, 0), Some(Side::Overlapping)),
        (level(0.0, 0.0, 1), Some(Side::Above)),
        (level(3.0, 3.0, -1), Some(Side::Below)),
        (level(0.0, 0.0, 2), None),
        (level(10.0, 0.0, 1), None),
        (level(11.0, 0.0, 0), None),
    ];
    let world = WorldMap {
        levels: cases.iter().map(|case| case.0.clone()).collect(),
        ..WorldMap::default()
    };
    let expected = cases
        .iter()
        .filter_map(|(level, side)| Some(((*side)?, level)));
    assert!(world.neighbors(&cases[0].0).eq(expected));
    assert_eq!(world.level_at(vec2(15.0, 5.0), 1).unwrap().name, "10 0 1");
    assert_eq!(world.levels_in(Rect::new(-9.0, 19.0, 1.0, 9.0)).count(), 1);
    let error = world.level("attic").unwrap_err().to_string();
    assert!(error.starts_with(r#"the world has no level named "attic"; it has"#));
}

#[test]
fn an_offset_moves_the_picture_the_objects_and_collision_together() {
    let mut world = World::default();
    let path = Value::List(vec![Value::Point(vec2(1.0, 2.0)), Value::Unset]);
    let guard = Object {
        properties: Properties::new().with("path", path),
        ..Object::point("guard", vec2(1.0, 0.0))
    };
    let level = Level {
        pixel_size: Some(vec2(5.0, 3.0)),
        ..world.level(2.0, &[&["aa", "aa"]])
    };
    let level = level
        .with_layer(Layer::group("all", [Layer::tiles("ground", grid(&[".0"]))]))
        .with_layer(Layer::objects("things", [guard]));
    let options = BuildOptions {
        offset: vec2(101.0, -50.0),
        ..BuildOptions::default()
    };
    let built = level.build(&mut world.stage, &options).unwrap();
    assert_eq!(built.bounds, Rect::new(101.0, -50.0, 5.0, 3.0));
    assert_eq!(world.look(101, -50, 5, 3), ["..aa.", "..aa.", "....."]);

    let guard = built.object("guard").unwrap();
    let node = world.stage.world_transform(guard.node).unwrap();
    assert_eq!([guard.pos, node.translation], [vec2(102.0, -50.0); 2]);
    let path = [Value::Point(vec2(102.0, -48.0)), Value::Unset];
    assert_eq!(guard.properties.list("path"), Some(&path[..]));

    let (ground, rules) = (built.tiles("ground").unwrap(), TileRules::all_solid());
    let terrain = ground.terrain(&world.stage, &rules).unwrap();
    let hit = terrain.ray(vec2(0.0, -49.0), Vec2::X, 999.0).unwrap();
    assert_eq!((hit.point.x, hit.cell), (103.0, ivec2(1, 0)));
}

#[test]
fn parallax_lines_up_and_shrinks_about_the_origin_wherever_the_level_is() {
    for (parallax_scales, expected) in [(false, "aaaa...."), (true, "..aa....")] {
        let mut world = World::default();
        let layer = Layer {
            parallax: vec2(0.5, 1.0),
            parallax_scales,
            ..Layer::tiles("far", grid(&["0"]))
        };
        let level = Level {
            parallax_origin: vec2(4.0, 2.0),
            ..world.level(4.0, &[&["aaaa"; 4]]).with_layer(layer)
        };
        let options = BuildOptions {
            offset: vec2(300.0, 0.0),
            ..BuildOptions::default()
        };
        level.build(&mut world.stage, &options).unwrap();
        assert_eq!(world.look(300, 0, 8, 4)[1], expected);
        assert_eq!(world.look(298, 0, 8, 4)[1], format!(".{}", &expected[..7]));
    }
}

#[test]
fn a_picture_fills_its_box_in_each_way() {
    let cases: [(_, _, &[&str]); 7] = [
        (
            PictureFit::Stretch,
            vec2(6.0, 3.0),
            &["aabbcc", "ddeeff", "gghhii"],
        ),
        (
            PictureFit::Contain,
            vec2(5.0, 3.0),
            &["..abc.", "..def.", "..ghi."],
        ),
        (
            PictureFit::Cover,
            vec2(6.0, 2.0),
            &["gghhii", "gghhii", "......"],
        ),
        (
            PictureFit::Crop,
            vec2(5.0, 2.0),
            &["..def.", "..ghi.", "......"],
        ),
        (
            PictureFit::Overflow,
            vec2(2.0, 2.0),
            &["ef....", "hi....", "......"],
        ),
        (
            PictureFit::Repeat,
            vec2(5.0, 2.0),
            &["efdef.", "highi.", "......"],
        ),
        (
            PictureFit::NineSlice([1; 4]),
            vec2(6.0, 2.0),
            &["abbbbc", "ghhhhi", "......"],
        ),
    ];
    for (fit, size, expected) in cases {
        let mut world = World::default();
        let region = world.region(&["abc", "def", "ghi"]);
        let picture = Picture::new(region, fit, size, Vec2::ONE).unwrap();
        let object = Object {
            pos: size,
            size,
            anchor: Vec2::ONE,
            shape: ObjectShape::Picture(picture.into()),
            ..Object::default()
        };
        world.build(&Level::default().with_layer(Layer::objects("", [object])));
        assert_eq!(world.look(0, 0, 6, 3), expected, "{fit:?}");
    }
    let dot = World::default().region(&["a"]);
    let error = Picture::new(dot, PictureFit::Repeat, vec2(1e30, 1.0), Vec2::ZERO).unwrap_err();
    assert!(error.to_string().contains("more than 65536 times"));
}
