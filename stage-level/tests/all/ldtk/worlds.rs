use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Stage};
use stage_level::*;

use super::files::external;
use super::*;

fn placed(name: &str, x: i32, y: i32) -> Json {
    with(level(name, json!([])), json!({"worldX": x, "worldY": y}))
}

#[test]
fn every_layout_gives_levels_their_places_and_neighbours() {
    for (layout, corner, side) in [
        ("Free", vec2(-5.0, 0.0), Side::West),
        ("GridVania", vec2(-5.0, 0.0), Side::West),
        ("LinearHorizontal", vec2(4.0, 0.0), Side::East),
        ("LinearVertical", vec2(0.0, 2.0), Side::South),
    ] {
        let mut game = Game::new();
        let project = project(json!({}), json!([placed("A", -1, -1), placed("B", -5, 0)]));
        game.save("game.ldtk", &with(project, json!({"worldLayout": layout})));
        let world: WorldMap = game.open("game.ldtk", None).unwrap();
        let found = world.neighbors(&world.levels[0]);
        let found: Vec<_> = found.map(|(side, level)| (side, level.rect.min)).collect();
        assert_eq!(found, [(side, corner)], "{layout}");
    }
}

#[test]
fn a_reference_leads_to_its_entity_in_another_world() {
    let mut game = Game::new();
    let hall = |iid: &str, entity: Json| {
        let layers = json!([layer("Entities", json!({"entityInstances": [entity]}))]);
        with(
            level("Hall", layers),
            json!({"iid": iid, "worldDepth": 1, "worldX": 100}),
        )
    };
    let to = json!({"entityIid": "exit", "levelIid": "under-hall", "worldIid": "under"});
    let door = json!({"__identifier": "Door", "px": [0, 0], "fieldInstances": [field("to", "EntityRef", to)]});
    let exit = json!({"__identifier": "Door", "px": [3, 1], "iid": "exit"});
    let worlds = json!({"worldLayout": null, "worlds": [
        {"identifier": "Over", "iid": "over", "worldLayout": "Free", "levels": [hall("over-hall", door)]},
        {"identifier": "Under", "iid": "under", "worldLayout": "Free", "levels": [hall("under-hall", exit)]},
    ]});
    let first = game
        .load(&with(project(json!({}), json!([])), worlds))
        .unwrap();
    let first = game.world.build(&first);
    let to = first.objects[0].properties.entity("to").unwrap();

    let world: WorldMap = game.open("game.ldtk", Some(&to.world)).unwrap();
    assert_eq!(
        (&*world.name, &world.world_names[..]),
        ("Under", &["Over", "Under"].map(String::from)[..])
    );
    let there = world.level(&to.level).unwrap();
    assert_eq!(there.depth, 1);
    for part in [there.part.as_deref().unwrap(), "Under/Hall"] {
        let level: Level = game.open("game.ldtk", Some(part)).unwrap();
        let built = level
            .build(&mut Stage::new(), &there.build_options())
            .unwrap();
        assert_eq!(
            built.object_by_iid(&to.entity).unwrap().pos,
            vec2(103.0, 1.0)
        );
    }
}

#[test]
fn a_world_knows_its_levels_fields_and_its_table_of_contents() {
    let mut game = Game::new();
    let defs = json!({"layers": [{"uid": 10, "__type": "Entities", "gridSize": 2}],
        "entities": [{"uid": 20, "identifier": "Start", "fieldDefs": [
            {"identifier": "lives", "__type": "Int"}, {"identifier": "goal", "__type": "Point"}]}]});
    let fields = json!({"fieldInstances": [field("music", "String", json!("calm"))]});
    let levels = json!([placed("A", -1, -1), with(placed("B", -1, -1), fields)]);
    // The editor counts a gap of 48 before the second level.
    let contents = json!({"worldLayout": "LinearHorizontal", "toc": [{"identifier": "Start",
        "instancesData": [{"iids": {"entityIid": "start", "levelIid": "iid-B"}, "worldX": 53, "worldY": 1,
            "widPx": 2, "heiPx": 2, "fields": {"lives": 3, "goal": {"cx": 1, "cy": 0}}}]}]});
    game.save("game.ldtk", &with(project(defs, levels), contents));
    let world: WorldMap = game.open("game.ldtk", None).unwrap();
    let level = world.level("B").unwrap();
    assert_eq!(level.properties.string("music"), Some("calm"));
    let start = &level.objects[0];
    assert_eq!(
        (&*start.class, start.bounds()),
        ("Start", Rect::new(5.0, 1.0, 2.0, 2.0))
    );
    assert_eq!(start.properties.int("lives"), Some(3));
    assert_eq!(start.properties.point("goal"), Some(vec2(7.0, 1.0)));
}

/// Twenty levels in a row, each with its own file and its own image, and a wall in its second cell.
fn corridor(game: &Game) {
    let (mut levels, mut tilesets) = (Vec::new(), Vec::new());
    for index in 0..20 {
        let path = format!("{index}.png");
        game.png(&path, &["abe.", "cd.f"]);
        tilesets.push(tileset(json!({"uid": index, "relPath": path})));
        let walls = json!({"__tilesetDefUid": index, "intGridCsv": [0, 1], "autoLayerTiles": [tile([2, 0], [0, 0])]});
        let layers = json!({"layerInstances": [layer("IntGrid", walls)]});
        levels.push(external(
            game,
            with(placed(&format!("L{index}"), index * 4, 0), layers),
        ));
    }
    game.save(
        "game.ldtk",
        &project(json!({"tilesets": tilesets}), json!(levels)),
    );
}

#[test]
fn a_stream_builds_what_is_near_and_frees_what_is_far() {
    let mut game = Game::new();
    corridor(&game);
    let mut assets = game.assets();
    let mut stream = WorldStream::new(assets.load("game.ldtk"), BuildOptions::default());
    let (rules, mut sizes) = (ValueRules::all_solid(), Vec::new());
    for index in 0..20 {
        let (x, World { stage, resources }) = (index as f32 * 4.0, &mut game.world);
        for is_new in [true, false] {
            stream
                .update(
                    Rect::new(x + 1.0, 0.0, 2.0, 2.0),
                    stage,
                    &mut assets,
                    resources,
                )
                .unwrap();
            assert_eq!(stream.levels().last().unwrap().is_new, is_new);
            assets.update(resources);
        }
        // The level that was left stays while it is a neighbour.
        let names: Vec<_> = stream
            .levels()
            .map(|level| level.info.name.clone())
            .collect();
        let expected = (index.max(1) - 1..=index).map(|index| format!("L{index}"));
        assert!(expected.eq(names));

        let walls = stream
            .levels()
            .last()
            .unwrap()
            .built
            .int_grid("IntGrid")
            .unwrap();
        let hit = walls
            .terrain(stage, &rules)
            .unwrap()
            .ray(vec2(x, 1.0), Vec2::X, 9.0);
        assert_eq!(hit.unwrap().point.x, x + 2.0);
        sizes.push((
            assets.count(),
            resources.texture_count(),
            stage.node_count(),
        ));
        assert_eq!(game.world.look(index * 4, 0, 4, 1), ["..ab"]);
    }
    assert_eq!(sizes[1].1, 3);
    assert!(
        sizes[1..19].iter().all(|size| *size == sizes[1]),
        "{sizes:?}"
    );

    stream.clear(&mut game.world.stage);
    assets.update(&mut game.world.resources);
    assert_eq!(
        (
            game.world.resources.texture_count(),
            game.world.stage.node_count()
        ),
        (0, 0)
    );
}

#[test]
fn a_stream_follows_saves_and_names_a_level_that_fails() {
    let mut game = Game::new();
    corridor(&game);
    game.files.insert("game/L1.ldtkl", "{");
    let mut assets = game.assets();
    assets.set_reloading(true);
    let mut stream = WorldStream::new(assets.load("game.ldtk"), BuildOptions::default());
    let mut visit = |game: &mut Game, x: f32| {
        let World { stage, resources } = &mut game.world;
        assets.reload_changed();
        assets.wait_all(resources);
        stream.update(Rect::new(x, 0.0, 1.0, 1.0), stage, &mut assets, resources)?;
        Ok::<_, LevelError>(game.world.look(0, 0, 4, 1).remove(0))
    };
    assert_eq!(visit(&mut game, 0.0).unwrap(), "..ab");
    let changed = with(
        tiles(json!([tile([0, 0], [2, 0])])),
        json!({"__tilesetDefUid": 0}),
    );
    external(&game, level("L0", json!([changed])));
    assert_eq!(visit(&mut game, 0.0).unwrap(), "e...");
    let error = visit(&mut game, 4.0).unwrap_err().to_string();
    assert_eq!(
        error,
        "game.ldtk: it needs game/L1.ldtkl:1:1: the JSON is cut off"
    );
}

#[test]
fn an_entity_of_the_contents_has_the_grid_and_the_offset_of_its_layer() {
    for is_external in [false, true] {
        let mut game = Game::new();
        let defs = json!({"layers": [{"uid": 10, "__type": "Entities", "gridSize": 2}, {"uid": 11, "__type": "Entities", "gridSize": 8}],
            "entities": [{"identifier": "Start", "fieldDefs": [{"identifier": "goal", "__type": "Point"}]}]});
        let things = json!({"iid": "things", "__gridSize": 8, "__pxTotalOffsetX": 100});
        let mut hall = level("Hall", json!([layer("Entities", things)]));
        if is_external {
            hall = external(&game, hall);
        }
        let entry = |layer| json!({"iids": {"levelIid": "iid-Hall", "layerIid": layer}, "worldX": 3, "fields": {"goal": {"cx": 1, "cy": 0}}});
        let contents = json!({"toc": [{"identifier": "Start", "instancesData": [entry("things"), entry("gone")]}]});
        game.save("game.ldtk", &with(project(defs, json!([hall])), contents));
        let world: WorldMap = game.open("game.ldtk", None).unwrap();
        let start = &world.levels[0].objects[0];
        assert_eq!(
            (start.pos.x, start.properties.point("goal")),
            (103.0, Some(vec2(112.0, 4.0)))
        );
        game.warned("is in no known layer");
    }
}
