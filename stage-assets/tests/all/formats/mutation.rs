use std::any::Any;

use stage_assets::{AsepriteSheet, Assets, Prefab};
use stage_core::{Place, Rng, Sequences};

use super::support::{Game, PREFAB, SHEET};

const SPLICES: [&str; 16] = [
    "0",
    "-1",
    "9",
    "65536",
    "4294967295",
    "1e99",
    "NaN",
    "\"",
    "\\",
    "(",
    "[",
    "{",
    ",",
    "é",
    "null",
    "/*",
];

fn mutated(text: &str, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let mut below = |end: usize| rng.below(end.max(1));
    for _ in 0..=below(2) {
        let at = below(bytes.len());
        let end = bytes.len().min(at + below(12));
        match below(6) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            3 => drop(bytes.splice(at..end, SPLICES[below(SPLICES.len())].bytes())),
            // A changed number still parses, and so reaches the checks behind the parser.
            _ => {
                if let Some(digit) = (at..bytes.len()).find(|&at| bytes[at].is_ascii_digit()) {
                    bytes.splice(digit..=digit, SPLICES[below(7)].bytes());
                }
            }
        }
    }
    bytes
}

/// Every mutation must be usable, or be refused by the file's name and not by a caught panic.
pub(super) fn check<T: Any + Clone>(path: &str, text: &str, use_it: impl Fn(&mut Game, T)) {
    let (mut game, mut rng) = (Game::over(Assets::without_thread), Rng::new(7));
    let mut loaded = 0;
    for _ in 0..1500 {
        match game.read::<T>(path, mutated(text, &mut rng)) {
            Ok(value) => {
                loaded += 1;
                use_it(&mut game, value);
                game.stage.advance(1.3);
                game.stage.draw_list();
                game.stage.clear();
            }
            Err(error) => assert!(
                error.starts_with(path) && !error.contains("panicked"),
                "{error}"
            ),
        }
    }
    assert!((100..1400).contains(&loaded), "{loaded} loaded");
    game.frame();
    assert_eq!(
        (game.assets.count(), game.resources.texture_count()),
        (0, 0)
    );
}

#[test]
fn mutated_sheets_play_or_give_an_error() {
    check("art/hero.json", SHEET, |game, sheet: AsepriteSheet| {
        play_all(game, sheet.sequences());
    });
}

#[cfg(feature = "atlas")]
#[test]
fn mutated_atlases_play_or_give_an_error() {
    let text = r#"{"textures": [{"image": "hero.png", "size": {"w": 64, "h": 16}, "frames": {
        "a1.png": {"frame": {"x": 1, "y": 2, "w": 9, "h": 5}, "rotated": true, "pivot": {"x": 0.5, "y": 1},
            "spriteSourceSize": {"x": 2, "y": 1, "w": 9, "h": 5}, "sourceSize": {"w": 12, "h": 8}},
        "a2.png": {"frame": {"x": 20, "y": 0, "w": 4, "h": 4}, "scale9Borders": {"x": 1, "y": 1, "w": 2, "h": 2}}}}],
        "animations": {"b": ["a2", "a1"]}, "meta": {"scale": "1", "related_multi_packs": ["hero.json"]}}"#;
    check("art/x.json", text, |game, atlas: stage_assets::Atlas| {
        play_all(game, atlas.sequences())
    });
}

pub(super) fn play_all(game: &mut Game, sequences: &Sequences) {
    for name in sequences.names() {
        let node = game.stage.root_add(Place::default());
        game.stage.play(node, sequences, name).unwrap();
    }
}

#[test]
fn mutated_prefabs_instantiate_and_save_or_give_an_error() {
    check("scenes/all.ron", PREFAB, copy_and_save);
    #[cfg(feature = "effects")]
    check("scenes/all.ron", super::support::EFFECTS, copy_and_save);
}

fn copy_and_save(game: &mut Game, prefab: Prefab) {
    prefab.instantiate(&mut game.stage, None).unwrap();
    assert_eq!(game.stage.node_count(), prefab.node_count());
    prefab.to_ron("scenes/all.ron").unwrap();
}
