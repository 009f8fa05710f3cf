//! Aseprite's JSON export with each of its settings, from a model of its exporter.

use stage_assets::{AsepriteSheet, encode_png};
use stage_core::glam::uvec2;
use stage_core::{Color, Image, Place, Rect};

use super::support::{Game, premultiplied};

const TAGS: [(&str, usize, usize); 4] = [
    ("idle", 1, 3),
    ("run", 5, 7),
    ("lift", 6, 7),
    ("hit 2", 8, 8),
];
const LAYERS: [&str; 2] = ["body", "arm (left)"];
const FRAMES: usize = 10;

/// The sprite is two pixels wide. Frame 2 is empty, and so is the arm on frame 6.
fn pixel(frame: usize, layer: Option<usize>, x: u32) -> [u8; 4] {
    match (layer, x) {
        _ if frame == 2 => [0; 4],
        (None | Some(1), 1) if frame != 6 => [frame as u8, 200, 0, 255],
        (None | Some(0), _) => [frame as u8, x as u8, 0, 255],
        _ => [0; 4],
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Settings {
    ignore_empty: bool,
    split_layers: bool,
    split_tags: bool,
    split_grid: bool,
    merge: bool,
    only_tag: Option<usize>,
    range: Option<(usize, usize)>,
    format: Option<&'static str>,
}

/// The JSON, and the sprite's frame for each exported one. The image goes into the game's files.
fn export(game: &Game, settings: Settings) -> (String, Vec<usize>) {
    let tags: Vec<_> = match (settings.only_tag, settings.split_tags) {
        (None, true) => TAGS.map(Some).into(),
        (only, _) => vec![only.map(|index| TAGS[index])],
    };
    let layers = if settings.split_layers {
        vec![Some(0), Some(1)]
    } else {
        vec![None]
    };
    let cells = if settings.split_grid {
        vec![0..1, 1..2]
    } else {
        vec![0..2; 1]
    };
    let (mut pixels, mut entries, mut numbers) = (Vec::<[u8; 4]>::new(), Vec::new(), Vec::new());
    for (tag, layer) in tags
        .iter()
        .flat_map(|tag| layers.iter().map(move |layer| (*tag, *layer)))
    {
        let (from, to) = tag
            .map(|tag| (tag.1, tag.2))
            .or(settings.range)
            .unwrap_or((0, FRAMES - 1));
        let default = [
            (true, "{title}"),
            (layer.is_some(), " ({layer})"),
            (tag.is_some(), " #{tag}"),
            (to > from, " {frame}"),
            (true, ".aseprite"),
        ];
        let default: String = default
            .iter()
            .filter(|part| part.0)
            .map(|part| part.1)
            .collect();
        for frame in from..=to {
            if settings.ignore_empty && (0..2).all(|x| pixel(frame, layer, x)[3] == 0) {
                continue;
            }
            let inner = tag.or(TAGS
                .into_iter()
                .rfind(|tag| (tag.1..=tag.2).contains(&frame)));
            let name = (settings.format.unwrap_or(&default))
                .replace("{title}", "run 2")
                .replace("{layer}", layer.map_or("", |layer| LAYERS[layer]))
                .replace("{tag}", inner.map_or("", |tag| tag.0))
                .replace("{frame}", &(frame - from).to_string())
                .replace("{frame1}", &(frame - from + 1).to_string())
                .replace(
                    "{tagframe}",
                    &(frame - inner.map_or(from, |tag| tag.1)).to_string(),
                );
            for cell in &cells {
                let own: Vec<_> = cell.clone().map(|x| pixel(frame, layer, x)).collect();
                let same = pixels
                    .windows(own.len())
                    .position(|other| settings.merge && other == own);
                let x = same.unwrap_or(pixels.len());
                pixels.extend(own.iter().filter(|_| same.is_none()));
                let (size, cell) = (format!(r#""w":{},"h":1"#, own.len()), cell.start);
                entries.push(format!(
                    r#"{name:?}:{{"frame":{{"x":{x},"y":0,{size}}},"sourceSize":{{{size}}},
                    "spriteSourceSize":{{"x":{cell},"y":0,{size}}},"duration":{}}}"#,
                    if frame == 6 { 300 } else { 100 }
                ));
                numbers.push(frame);
            }
        }
    }
    let image = Image::from_rgba(uvec2(pixels.len() as u32, 1), pixels.concat()).unwrap();
    game.files.insert("x.png", encode_png(&image).unwrap());
    let tags =
        TAGS.map(|(name, from, to)| format!(r#"{{"name":"{name}","from":{from},"to":{to}}}"#));
    let key = |frame| format!(r#"{{"frame":{frame},"bounds":{{"x":5,"y":0,"w":{frame},"h":1}}}}"#);
    let text = format!(
        r#"{{"frames":{{{}}},"meta":{{"app":"https://www.aseprite.org/","version":"1.3.7-x64",
        "frameTags":[{}],"slices":[{{"name":"box","keys":[{},{}]}}]}}}}"#,
        entries.join(",\n"),
        tags.join(","),
        key(3),
        key(7)
    );
    (text, numbers)
}

/// The pixels that show in each tenth of a second of one round.
fn played(game: &mut Game, sheet: &AsepriteSheet, name: &str) -> Vec<Vec<[u8; 4]>> {
    let node = game.stage.root_add(Place::default());
    game.stage.play(node, sheet.sequences(), name).unwrap();
    let tenths = (sheet.sequences().duration(name).unwrap() * 10.0).round() as usize;
    let shown = (0..tenths).map(|_| {
        let pixels = game.pixels(game.shown(node));
        game.stage.advance(0.1);
        pixels
    });
    shown.collect()
}

fn expected(tag: usize, layer: Option<usize>, columns: std::ops::Range<u32>) -> Vec<Vec<[u8; 4]>> {
    let frames =
        (TAGS[tag].1..=TAGS[tag].2).flat_map(|frame| vec![frame; if frame == 6 { 3 } else { 1 }]);
    let picture = |frame| {
        let pixels = columns
            .clone()
            .flat_map(|x| pixel(frame, layer, x))
            .collect();
        premultiplied(&Image::from_rgba(uvec2(columns.len() as u32, 1), pixels).unwrap())
    };
    frames.map(picture).collect()
}

/// Checks every tag and slice against the sprite.
fn check(settings: Settings, tags: &[usize]) -> Result<(Game, AsepriteSheet), String> {
    let mut game = Game::new();
    let (text, numbers) = export(&game, settings);
    let sheet: AsepriteSheet = game.read("x.json", text)?;
    assert_eq!(sheet.frames().len(), numbers.len());
    for (tag, (name, ..)) in TAGS.into_iter().enumerate() {
        match tags.contains(&tag) {
            true => assert_eq!(
                played(&mut game, &sheet, name),
                expected(tag, None, 0..2),
                "{name} {settings:?}"
            ),
            false => assert!(
                sheet.sequences().duration(name).is_err(),
                "{name} {settings:?}"
            ),
        }
    }
    for (index, number) in numbers.into_iter().enumerate() {
        let x = 5.0 - f32::from(settings.split_grid && index % 2 == 1);
        let key = [7, 3].into_iter().find(|&key| key <= number);
        let bounds = sheet.slice("box", index).map(|slice| slice.bounds);
        // A name that has only its place in a tag says nothing of a frame outside the tags.
        let is_untagged = !TAGS.iter().any(|tag| (tag.1..=tag.2).contains(&number));
        let is_unknown = settings.format.is_some() && is_untagged && bounds.is_none();
        assert!(
            is_unknown || bounds == key.map(|key| Rect::new(x, 0.0, key as f32, 1.0)),
            "{index} {settings:?}"
        );
    }
    Ok((game, sheet))
}

const ALL: &[usize] = &[0, 1, 2, 3];

#[test]
fn tags_and_slices_are_the_sprites_with_any_settings() {
    for bits in 0..32 {
        let [ignore_empty, split_layers, split_tags, split_grid, merge] =
            [1, 2, 4, 8, 16].map(|bit| bits & bit != 0);
        let settings = Settings {
            ignore_empty,
            split_layers,
            split_tags,
            split_grid,
            merge,
            ..Settings::default()
        };
        let (mut game, sheet) = check(settings, ALL).unwrap();
        let warnings = game.warnings();
        assert_eq!(
            warnings.len(),
            usize::from(ignore_empty),
            "{warnings:?} {settings:?}"
        );
        assert!(
            warnings
                .iter()
                .all(|text| text.contains("Ignore Empty left out frame 2"))
        );
        let (name, part) = match (split_layers, split_grid) {
            (false, false) => continue,
            (true, false) => ("run (arm (left))", expected(1, Some(1), 0..2)),
            (false, true) => ("run (1)", expected(1, None, 1..2)),
            (true, true) => ("run (body 1)", expected(1, Some(0), 1..2)),
        };
        assert_eq!(played(&mut game, &sheet, name), part, "{settings:?}");
    }
}

#[test]
fn an_export_of_one_tag_has_that_tag_and_those_within_it() {
    for format in [None, Some("{tag}_{tagframe}")] {
        for (only, tags) in [(0, &[0][..]), (1, &[1, 2]), (2, &[2]), (3, &[3])] {
            check(
                Settings {
                    only_tag: Some(only),
                    format,
                    ..Settings::default()
                },
                tags,
            )
            .unwrap();
        }
    }
}

#[test]
fn other_names_play_rightly_or_name_the_setting() {
    let formats = [
        "{frame}",
        "{frame1}",
        "{title}_{frame}.png",
        "{tag}_{tagframe}",
        "{tag}:{frame}",
        "{layer} {frame}",
        "{layer}-{tag}-{tagframe}",
        "{title} #{tag} {frame}.aseprite",
    ];

    for (format, bits) in formats
        .into_iter()
        .flat_map(|format| (0..8).map(move |bits| (format, bits)))
    {
        let [ignore_empty, split_layers, split_tags] = [1, 2, 4].map(|bit| bits & bit != 0);
        let settings = Settings {
            ignore_empty,
            split_layers,
            split_tags,
            format: Some(format),
            ..Settings::default()
        };
        if let Err(error) = check(settings, ALL) {
            let named = [
                (ignore_empty, "Ignore Empty"),
                (split_layers, "Split Layers"),
                (split_tags, "Split Tags"),
            ];
            assert!(
                named
                    .iter()
                    .any(|(is_on, name)| *is_on && error.contains(name)),
                "{error} {settings:?}"
            );
            let can_tell = if split_tags {
                format.contains("{tag}")
            } else {
                format != "{frame1}"
            };
            assert!(split_layers || !can_tell, "{error} {settings:?}");
        }
    }
}

#[test]
fn a_range_of_frames_is_refused_by_name() {
    for split_layers in [false, true] {
        let settings = Settings {
            range: Some((4, 9)),
            split_layers,
            ..Settings::default()
        };
        let error = check(settings, ALL).err().unwrap();
        assert!(error.contains("Frames set to All frames"), "{error}");
    }
}

#[test]
fn tags_that_aseprite_adjusted_itself_are_left_alone() {
    let mut game = Game::new();
    let (text, _) = export(
        &game,
        Settings {
            ignore_empty: true,
            ..Settings::default()
        },
    );
    let text = text
        .replace(r#""from":5,"to":7"#, r#""from":4,"to":6"#)
        .replace("1.3.7", "1.2.25");
    let sheet: AsepriteSheet = game.read("x.json", text).unwrap();
    assert_eq!(played(&mut game, &sheet, "run"), expected(1, None, 0..2));
    assert_eq!(sheet.slice("box", 6).unwrap().bounds.size().x, 7.0);
}

#[test]
fn a_tool_may_put_the_frames_in_another_order() {
    let mut game = Game::new();
    let text = export(&game, Settings::default()).0;
    let (frames, meta) = text.split_once(r#"},"meta""#).unwrap();
    let mut entries: Vec<_> = frames.split(r#""run 2 "#).skip(1).collect();
    entries.reverse();
    let entry = |rest: &&str| format!(r#""run 2 {}"#, rest.trim_end_matches([',', '\n']));
    let frames = entries.iter().map(entry).collect::<Vec<_>>().join(",");
    let text = format!(r#"{{"frames":{{{frames}}},"meta"{meta}"#);
    let sheet: AsepriteSheet = game.read("x.json", text).unwrap();
    assert_eq!(played(&mut game, &sheet, "run"), expected(1, None, 0..2));
}

#[test]
fn of_two_tags_with_one_name_the_first_wins() {
    let mut game = Game::new();
    let text = export(&game, Settings::default())
        .0
        .replace(r#""name":"lift""#, r#""name":"idle""#);
    let sheet: AsepriteSheet = game.read("x.json", text).unwrap();
    assert_eq!(played(&mut game, &sheet, "idle"), expected(0, None, 0..2));
    assert!(game.warnings()[0].starts_with(r#"x.json: the tag name "idle" is taken"#));
}

#[test]
fn a_missing_image_gives_way_to_the_one_named_like_the_sheet() {
    let text = super::support::SHEET.replace("hero.png", "old.png");
    let mut game = Game::new();
    let sheet: AsepriteSheet = game.read("art/hero.json", text.clone()).unwrap();
    assert_eq!(game.colors(&sheet.frames()[0], 0), [Color::RED.to_bytes()]);
    assert_eq!(
        game.warnings(),
        ["art/hero.json: its image old.png is missing, so hero.png is used"]
    );
    let error = game
        .read::<AsepriteSheet>("art/other.json", text)
        .unwrap_err();
    assert_eq!(error, "art/other.json: it needs art/old.png: no such file");
}

#[test]
fn tags_times_layers_are_counted_before_they_are_made() {
    let mut game = Game::new();
    let settings = Settings {
        split_layers: true,
        ignore_empty: true,
        ..Settings::default()
    };
    let text = export(&game, settings)
        .0
        .replace(r#""to":8"#, r#""to":4000000000"#);
    assert!(
        game.read::<AsepriteSheet>("x.json", text)
            .unwrap_err()
            .contains("`tag_frames`")
    );
}

#[test]
fn mutated_split_exports_play_or_give_an_error() {
    let settings = Settings {
        ignore_empty: true,
        split_layers: true,
        split_tags: true,
        ..Settings::default()
    };
    let text = export(&Game::new(), settings)
        .0
        .replace(r#""version""#, r#""image":"hero.png","version""#);
    super::mutation::check("art/x.json", &text, |game, sheet: AsepriteSheet| {
        super::mutation::play_all(game, sheet.sequences());
    });
}
