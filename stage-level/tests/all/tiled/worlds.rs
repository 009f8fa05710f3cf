use stage_assets::AssetError;
use stage_core::{Rect, Rng};
use stage_level::*;

use super::mutation::mutate;
use super::{Project, csv, map};

const WORLD: &str = r#"{"maps": [
  {"fileName": "rooms\\café.tmx", "x": -4, "y": 0},
  {"fileName": "p1_0.tmx", "x": 0, "y": 0, "width": 4, "height": 2}],
 "patterns": [{"regexp": "^p(-?\\d+)_(-?\\d+)\\.tmx$", "multiplierX": 4, "multiplierY": -2, "offsetX": 4}],
 "onlyShowAdjacentMaps": false, "type": "world"}"#;

fn project() -> Project {
    let project = Project::new();
    for (path, cells) in [
        ("rooms/café", "1,0"),
        ("p1_0", "0,2"),
        ("p-1_-1", "1,1"),
        ("p1_x", ""),
    ] {
        let text = map("", &csv("", cells)).replace("tiles.png", "/tiles.png");
        project.files.insert(&format!("w/{path}.tmx"), text);
    }
    project.png("/tiles.png", &["abee", "cdee"]);
    project
}

fn open(project: &mut Project, text: impl Into<Vec<u8>>) -> Result<WorldMap, AssetError> {
    project.files.insert("w/land.world", text);
    project.open_as("w/land.world")
}

#[test]
fn a_world_places_listed_maps_and_those_that_match_a_pattern() {
    let mut project = project();
    let world = open(
        &mut project,
        format!("\u{feff}{}", WORLD.replace('\n', "\r\n")),
    )
    .unwrap();
    let places: Vec<_> = (world.levels.iter())
        .map(|level| (&*level.name, level.rect))
        .collect();
    let at = |x, y| Rect::new(x, y, 4.0, 2.0);
    assert_eq!(
        places,
        [
            ("café", at(-4.0, 0.0)),
            ("p1_0", at(0.0, 0.0)),
            ("p-1_-1", at(0.0, 2.0))
        ]
    );
    assert_eq!(
        world.level("rooms/café.tmx").unwrap().path,
        "w/rooms/café.tmx"
    );

    let beside = world.neighbors(world.level("p1_0").unwrap());
    let beside: Vec<_> = beside.map(|(side, level)| (side, &*level.name)).collect();
    assert_eq!(beside, [(Side::West, "café"), (Side::South, "p-1_-1")]);
    for placed in &world.levels {
        let level = project.open(&placed.path).unwrap();
        (level.build(&mut project.world.stage, &placed.build_options())).unwrap();
    }
    assert_eq!(project.world.look(-4, 1, 8, 2), ["cd....ee", "....abab"]);
}

#[test]
fn a_new_file_that_matches_a_pattern_reloads_the_world() {
    let mut project = project();
    project.files.insert("w/land.world", WORLD);
    let mut assets = project.assets();
    let handle = assets.load::<WorldMap>("w/land.world");
    assets.wait_all(&mut project.world.resources);
    project.files.insert("w/p9_0.tmx", "");
    assets.reload_changed();
    assets.wait_all(&mut project.world.resources);
    let added = assets.get(&handle).unwrap().level("p9_0").unwrap();
    assert_eq!(added.rect.min.x, 40.0);
}

#[test]
fn what_is_wrong_with_a_world_is_named() {
    let many = format!("\"patterns\": [{}", "{},".repeat(64));
    let cases = [
        ("\"x\": -4", "\"x\": \"far\"", ":2:40: `x` is \"far\""),
        (
            "\"fileName\": \"p1_0.tmx\",",
            "",
            ":3:3: this map needs a `fileName`",
        ),
        ("^p(", "^p(?:", "must capture two numbers"),
        ("^p", "(?<=a)", ":4:15: the pattern"),
        ("^p", "(?:a{999}){999}", "cannot be used"),
        (
            "\"multiplierX\": 4",
            "\"multiplierX\": 0",
            "multipliers that are not 0",
        ),
        ("\"patterns\": [", &many, "over 64 patterns"),
        ("\"world\"", "\"map\"", "not a Tiled world"),
    ];
    let mut project = project();
    for (old, new, want) in cases {
        let message = open(&mut project, WORLD.replace(old, new))
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with("w/land.world") && message.contains(want),
            "{message}"
        );
    }
    open(&mut project, WORLD.replace("café", "gone")).unwrap();
    project.warned(&["w/rooms/gone.tmx: no such file"]);
    open(&mut project, r#"{"type": "world"}"#).unwrap();
    project.warned(&["it lists no maps"]);
}

#[test]
fn a_mutated_world_loads_or_fails_without_a_panic() {
    let (mut rng, mut project, mut loaded) = (Rng::new(19), project(), 0);
    for _ in 0..400 {
        let mut bytes = Vec::from(WORLD);
        mutate(&mut rng, &mut bytes);
        match open(&mut project, bytes) {
            Ok(_) => loaded += 1,
            Err(error) => assert!(!error.to_string().contains("panicked"), "{error}"),
        }
    }
    assert!((40..360).contains(&loaded), "{loaded}");
}
