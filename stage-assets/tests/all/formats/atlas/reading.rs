use stage_assets::{AsepriteSheet, Atlas, Limits, encode_png};
use stage_core::glam::vec2;
use stage_core::{Color, Region, Sequence, Sequences};

use super::packer::{Loose, Settings, TURNED, array, hash, loose, pack, publish};
use crate::formats::support::{Game, SHEET, png, premultiplied};

fn assert_shows(game: &Game, frames: &[Region], pictures: &[&Loose]) {
    assert_eq!(frames.len(), pictures.len());
    for (frame, loose) in frames.iter().zip(pictures) {
        assert_eq!(frame.size(), loose.image.size().as_vec2());
        assert!(
            game.pixels(frame) == premultiplied(&loose.image),
            "{}",
            loose.name
        );
    }
}

/// An atlas with one pixel for each name, and `rest` after its frames.
fn named(game: &mut Game, names: &[&str], fields: &str, rest: &str) -> Result<Atlas, String> {
    game.files.insert("a.png", png(32, 32, Color::RED));
    let frame = |(x, name): (usize, &&str)| {
        (
            name.to_string(),
            format!(r#""frame":{{"x":{x},"y":0,"w":1,"h":1}}{fields}"#),
        )
    };
    let frames: Vec<_> = names.iter().enumerate().map(frame).collect();
    game.read(
        "a.json",
        format!(r#"{{"frames":{}{rest}}}"#, array(&frames)),
    )
}

fn assert_plays(atlas: &Atlas, name: &str, frames: &[usize]) {
    let frames = frames.iter().map(|&index| &atlas.frames()[index]);
    let expected = Sequence::new(frames, 10.0);
    assert_eq!(atlas.sequence(name, 10.0).unwrap(), expected, "{name}");
    let expected = Sequences::new([(name, expected)]).unwrap();
    assert_eq!(
        atlas.sequences().first_frame(name),
        expected.first_frame(name)
    );
    assert_eq!(atlas.sequences().duration(name), expected.duration(name));
}

#[test]
fn every_form_and_packing_gives_the_original_pictures() {
    let pictures = [&loose("z.png", 1), &loose("a.png", 2), &loose("m.png", 3)];
    for bits in 0..8 {
        let [trim, rotate, packed_sizes] = [1, 2, 4].map(|bit| bits & bit != 0);
        let (image, frames) = pack(
            &pictures,
            Settings {
                trim,
                rotate,
                packed_sizes,
            },
        );
        let (hash, array) = (hash(&frames), array(&frames));
        for text in [
            format!(r#"{{"frames":{hash},"meta":{{"image":"..\\é\\p.png","scale":"0.5"}}}}"#),
            format!(
                "\u{feff}{{\"frames\":{array},\r\n\"meta\":{{\"image\":\"../e\u{301}/p.png\",\"scale\":0.5}}}}"
            ),
            format!(r#"{{"textures":[{{"image":"../é/p.png","scale":0.5,"frames":{array}}}]}}"#),
        ] {
            let mut game = Game::new();
            game.files.insert("é/p.png", image.clone());
            let atlas: Atlas = game.read("x/a.json", text.clone()).unwrap();
            assert_shows(&game, atlas.frames(), &pictures);
            assert_eq!((atlas.scale(), game.resources.texture_count()), (0.5, 1));
            assert_eq!(game.warnings(), [""; 0]);
            assert!(Atlas::recognizes(text.trim_start_matches('\u{feff}')));
        }
    }
    assert!(!Atlas::recognizes(SHEET) && !Atlas::recognizes(r#"{"layers":[]}"#));
}

#[test]
fn an_aseprite_sheet_may_have_rotated_frames() {
    let (mut game, pictures) = (Game::new(), [&loose("a", 1), &loose("b", 2)]);
    publish(&game, "x", &pictures, TURNED);
    let sheet: AsepriteSheet = game.load("x.json");
    assert_shows(&game, sheet.frames(), &pictures);
}

#[test]
fn an_image_with_no_rotated_frame_is_shared() {
    let mut game = Game::new();
    publish(&game, "x", &[&loose("a", 1)], Settings::default());
    let (atlas, image) = (game.load::<Atlas>("x.json"), game.load::<Region>("x.png"));
    assert_eq!(atlas.frames()[0].texture(), image.texture());
}

#[test]
fn pages_come_from_one_file_or_from_files_that_list_each_other() {
    let pictures = [&loose("run1", 1), &loose("run3", 2), &loose("run2", 3)];
    let mut game = Game::new();
    let mut textures = Vec::new();
    let lists = [
        r#""b/1.json","0.json""#,
        r#""2.json","../0.json","gone.json""#,
        r#""1.json""#,
    ];
    for (index, stem) in ["0", "b/1", "b/2"].into_iter().enumerate() {
        let (image, frames) = pack(&pictures[index..=index], TURNED);
        game.files.insert(&format!("{stem}.png"), image);
        let (frames, name, list) = (hash(&frames), &pictures[index].name, lists[index]);
        let text = format!(
            r#"{{"frames":{frames},"animations":{{"go":["{name}"]}},
            "meta":{{"image":"{index}.png","related_multi_packs":[{list}]}}}}"#
        );
        game.files.insert(&format!("{stem}.json"), text);
        textures.push(format!(r#"{{"image":"{stem}.png","frames":{frames}}}"#));
    }
    let pixi: Atlas = game.load("0.json");
    assert_shows(&game, pixi.frames(), &pictures);
    assert_plays(&pixi, "go", &[0, 2, 1]);
    let missing = "0.json: the related file b/gone.json is missing, and so are its frames";
    assert_eq!(game.warnings(), [missing]);

    let text = format!(r#"{{"textures":[{}]}}"#, textures.join(","));
    let phaser: Atlas = game.read("all.json", text.clone()).unwrap();
    assert_shows(&game, phaser.frames(), &pictures);
    assert_plays(&phaser, "run", &[0, 2, 1]);

    // No one image can stand in for a page that is missing.
    let error = game.read::<Atlas>("b/2.json5", text).unwrap_err();
    assert_eq!(error, "b/2.json5: it needs b/0.png: no such file");
    game.files.insert("b/2.json", "{\n\"frames\": 3}");
    let error = game.read::<Atlas>(
        "c.json",
        r#"{"frames":[],"meta":{"related_multi_packs":["b/2.json"]}}"#,
    );
    assert!(
        error
            .unwrap_err()
            .starts_with("c.json: it needs b/2.json:2:11: invalid type")
    );
}

#[test]
fn a_frame_is_found_however_its_name_is_spelt() {
    let names = [
        "ui\\ok.png",
        "hero",
        "hero.idle",
        "cafe\u{301}.PNG",
        "a.png",
        "a",
    ];
    let atlas = named(&mut Game::new(), &names, "", "").unwrap();
    for (name, index) in [
        ("ui/ok", 0),
        ("ui\\ok.png", 0),
        ("hero.png", 1),
        ("hero.idle", 2),
        ("café", 3),
        ("a.png", 4),
        ("a", 5),
    ] {
        assert_eq!(atlas.frame(name), Ok(&atlas.frames()[index]), "{name}");
    }
    let error = |name| atlas.frame(name).unwrap_err().to_string();
    assert_eq!(
        error("Hreo"),
        r#"the atlas has no frame named "Hreo"; did you mean "hero"?"#
    );
    assert!(error("ok").ends_with(r#"did you mean "ui\\ok.png"?"#));
    assert_eq!(
        error("dragon.fly"),
        r#"the atlas has no frame named "dragon.fly""#
    );
}

#[test]
fn numbered_names_and_animations_make_sequences() {
    let names = [
        "walk_10.png",
        "walk_2.png",
        "hit (2)",
        "hit (1)",
        "a1/007",
        "a1/08",
        "rock",
        "fly0",
        "fly1",
    ];
    let listed = r#","animations":{"fly":["fly1","rock","fly1.png"],"lost":["nobody"]}"#;
    let mut game = Game::new();
    let atlas = named(&mut game, &names, "", listed).unwrap();
    assert!(
        atlas
            .sequences()
            .names()
            .eq(["a1", "fly", "hit", "walk", "*"])
    );
    assert_plays(&atlas, "walk", &[1, 0]);
    assert_plays(&atlas, "hit", &[3, 2]);
    assert_plays(&atlas, "a1", &[4, 5]);
    assert_plays(&atlas, "fly", &[8, 6, 8]);
    let lost = r#"a.json: the animation "lost" is left out, as there is no frame named "nobody""#;
    assert_eq!(game.warnings(), [lost]);
    assert_eq!(atlas.sequence("wakl", 1.0).unwrap_err().similar, ["walk"]);
}

#[test]
fn pivots_and_borders_are_in_pixels_of_the_untrimmed_frame() {
    for fields in [
        r#""pivot":{"x":0.5,"y":1},"scale9Borders":{"x":1,"y":2,"w":6,"h":14}"#,
        r#""anchor":{"x":0.5,"y":1},"borders":{"left":1,"top":2,"right":3,"bottom":4}"#,
    ] {
        // ShoeBox gives the whole size in `spriteSourceSize`.
        let trim = r#""spriteSourceSize":{"x":7,"y":3,"w":10,"h":20},"sourceSize":{"w":10,"h":20}"#;
        let atlas = named(&mut Game::new(), &["a"], &format!(",{trim},{fields}"), "").unwrap();
        assert_eq!(atlas.sprite("a").unwrap().origin, vec2(5.0, 20.0));
        assert_eq!(atlas.entry("a").unwrap().borders, Some([1, 2, 3, 4]));
        assert_eq!(
            atlas.frames()[0].covered(vec2(10.0, 20.0)).min,
            vec2(7.0, 3.0)
        );
    }
}

#[test]
fn what_reaches_beyond_its_frame_is_cut_off_on_the_right_side() {
    let picture = loose("a", 3);
    for rotate in [false, true] {
        let (image, frames) = pack(
            &[&picture],
            Settings {
                rotate,
                ..Settings::default()
            },
        );
        let frames = hash(&frames).replace(
            r#"false,"spriteSourceSize":{"x":0,"y":0"#,
            r#"true,"spriteSourceSize":{"x":-2,"y":-4.2"#,
        );
        let frames = frames.replace(r#"{"w":12,"h":17}"#, r#"{"w":7,"h":6}"#);
        let mut game = Game::new();
        game.files.insert("a.png", image);
        let atlas: Atlas = game
            .read("a.json", format!(r#"{{"frames":{frames}}}"#))
            .unwrap();
        let whole = premultiplied(&picture.image);
        let expected = (4..10).flat_map(|y| whole[y * 12 + 2..][..7].to_vec());
        assert!(expected.eq(game.pixels(&atlas.frames()[0])));
        assert!(game.warnings()[0].contains(r#"frame 0 ("a") reaches beyond"#));
    }
}

#[test]
fn an_empty_frame_is_clear() {
    let mut game = Game::new();
    game.files.insert("a.png", png(4, 4, Color::RED));
    let text = r#"{"frames":[{"frame":{"x":0,"y":0,"w":0,"h":0},"sourceSize":{"w":2,"h":3}}]}"#;
    let atlas: Atlas = game.read("a.json", text).unwrap();
    assert_eq!(game.pixels(&atlas.frames()[0]), [[0; 4]; 6]);
}

#[test]
fn what_is_wrong_or_odd_is_named() {
    for (fields, rest, message) in [
        (
            r#","sourceSize":{"w":1,"h":20000}"#,
            "",
            r#": frame 0 ("a"): it is 1x20000 pixels"#,
        ),
        (
            r#","pivot":"top""#,
            "",
            ":1:74: invalid type: string \"top\", expected a point",
        ),
        (
            "",
            r#","meta":{"image":"data:image/png;base64,AA"}"#,
            ": an image within the JSON",
        ),
        (
            "",
            r#","meta":{"image":"b.png"}"#,
            ": its image b.png is missing, so a.png is used",
        ),
        (
            "",
            r#","meta":{"size":{"w":16,"h":16}}"#,
            ": it was written for a 16x16 image, but a.png is 32x32",
        ),
        (
            "",
            r#","meta":{"frameTags":[{}]}"#,
            ": its tags are ignored",
        ),
        (
            r#","triangles":[]"#,
            "",
            ": its frames are drawn as rectangles",
        ),
    ] {
        let mut game = Game::new();
        let said = named(&mut game, &["a"], fields, rest).err();
        let said = said.unwrap_or_else(|| game.warnings().concat());
        assert!(said.starts_with(&format!("a.json{message}")), "{said}");
    }
    let mut game = Game::new();
    game.files.insert("a.png", png(8, 4, Color::RED));
    let text = r#"{"frames":{"a":{"frame":{"x":1,"y":0,"w":6,"h":2},"rotated":true}}}"#;
    let outside = r#"a.json: frame 0 ("a"): a 2x6 rectangle at (1, 0) does not fit in 8x4"#;
    assert_eq!(game.read::<Atlas>("a.json", text).unwrap_err(), outside);
    assert!(
        game.read::<Atlas>("b.json", "{}")
            .unwrap_err()
            .contains("this is no atlas")
    );
    let phaser = game.read::<AsepriteSheet>("c.json", r#"{"textures":[]}"#);
    assert!(phaser.unwrap_err().ends_with("load it as an `Atlas`"));
}

#[test]
fn many_turned_cuts_of_one_image_are_refused_unless_they_are_the_same() {
    for (step, is_refused) in [(0, false), (1, true)] {
        let mut game = Game::new();
        game.assets.set_limits(Limits {
            image_pixels: 300,
            ..Limits::default()
        });
        game.files
            .insert("a.png", encode_png(&loose("a", 3).image).unwrap());
        let page = |index: u32| {
            let frame = format!(r#""frame":{{"x":0,"y":{},"w":10,"h":10}}"#, index * step);
            format!(r#"{{"image":"a.png","frames":[{{{frame},"rotated":true}}]}}"#)
        };
        let pages: Vec<_> = (0..7).map(page).collect();
        let result =
            game.read::<Atlas>("a.json", format!(r#"{{"textures":[{}]}}"#, pages.join(",")));
        let error = result.err().unwrap_or_default();
        assert_eq!(
            error.ends_with("the limit `image_pixels` is 300"),
            is_refused,
            "{error}"
        );
        assert_eq!(error.is_empty(), !is_refused);
    }
}

#[test]
fn the_edges_of_a_scaled_frame_are_rounded_and_kept_within_the_image() {
    let read = |[x, y, w, h]: [f32; 4], rotated: bool| {
        let mut game = Game::new();
        game.files.insert("a.png", png(24, 8, Color::RED));
        let text = format!(
            r#"{{"frames":{{"a":{{"frame":{{"x":{x},"y":{y},"w":{w},"h":{h}}},"rotated":{rotated},
            "spriteSourceSize":{{"x":0,"y":0,"w":{w},"h":{h}}},"sourceSize":{{"w":{w},"h":{h}}}}}}},
            "meta":{{"size":{{"w":24.5,"h":8.5}},"scale":0.5}}}}"#
        );
        let atlas: Atlas = game.read("a.json", text)?;
        assert_eq!(game.warnings(), [""; 0]);
        assert_eq!(game.colors(&atlas.frames()[0], 0), [Color::RED.to_bytes()]);
        Ok::<_, String>(atlas.frames()[0].texels().size().to_array())
    };
    assert_eq!(read([16.5, 0.5, 7.5, 8.0], false), Ok([7, 7]));
    assert_eq!(read([0.25, 0.0, 7.25, 4.0], false), Ok([7, 4]));
    assert_eq!(read([0.0, 0.0, 4.0, 0.25], false), Ok([4, 1]));
    assert_eq!(read([23.5, 7.5, 0.5, 0.5], false), Ok([1, 1]));
    assert_eq!(read([16.5, 0.0, 4.0, 8.0], true), Ok([4, 7]));
    for outside in [[17.0, 0.0, 8.0, 8.0], [18.5, 0.0, 7.5, 8.0]] {
        assert!(read(outside, false).unwrap_err().contains("does not fit"));
    }
    let error = read([-1.0, 0.0, 8.0, 8.0], false).unwrap_err();
    assert!(error.starts_with("a.json:1:"), "{error}");
}
