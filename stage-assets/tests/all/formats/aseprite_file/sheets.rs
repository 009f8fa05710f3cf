//! Frames, tags and layers, through the store.

use std::sync::Arc;

use stage_assets::{AsepriteOptions, Cause, Grid, Load, Prefab, TextureOptions};
use stage_core::glam::uvec2;
use stage_core::{Color, Filter, Image, Mesh, Rect, Rng, StateHasher, Texture};

use super::writer::{REFERENCE, VISIBLE};
use super::*;

fn pixel_art() -> Game {
    let mut game = Game::new();
    game.assets.set_filter(Filter::Nearest);
    game
}

#[test]
fn frames_are_trimmed_and_those_alike_share_their_texels() {
    let (mut game, mut sprite) = (pixel_art(), hero());
    sprite
        .next_frame(100)
        .linked_cel(Cel::on(0).at(3, 0), 0)
        .next_frame(100);
    let sheet = game.sheet(&sprite);
    assert_eq!(
        game.pictures(&sheet),
        ["R...", "R...", "R...", "..GB", "...R", "...."]
    );
    let texels = |frame: usize| sheet.frames()[frame].texels();
    assert_eq!([1, 2, 4].map(texels), [texels(0); 3]);
    assert_eq!(
        [0, 3].map(|frame| texels(frame).size()),
        [uvec2(1, 1), uvec2(2, 1)]
    );
    assert_eq!(game.resources.texture_count(), 1);
}

#[test]
fn a_smooth_frame_keeps_a_clear_pixel_to_fade_into() {
    let mut game = Game::new();
    let sheet = game.sheet(&hero());
    assert_eq!(game.colors(&sheet.frames()[3], 0), [CLEAR, GREEN, BLUE]);
}

#[test]
fn frames_spill_onto_more_pages_and_each_has_a_border_of_its_own() {
    let (mut game, mut sprite, mut rng) = (pixel_art(), Sprite::new(12, 12), Rng::new(3));
    game.assets.set_limits(Limits {
        image_side: 32,
        ..Limits::default()
    });
    sprite.layer(Layer::new("a"));
    let color = |frame: usize| [frame as u8, 0, 0, 255];
    for frame in 0..60 {
        let (width, height) = (1 + rng.below(12), 1 + rng.below(12));
        sprite.cel(
            Cel::on(0),
            width as u16,
            &color(frame).repeat(width * height),
        );
        sprite.next_frame(100);
    }
    let sheet = game.sheet(&sprite);
    assert!((4..=7).contains(&game.resources.texture_count()));
    for (number, frame) in sheet.frames()[..60].iter().enumerate() {
        let size = frame.texture().size();
        assert!(size.max_element() <= 32);
        let min = frame.texels().pos().saturating_sub(uvec2(1, 1));
        let max = (frame.texels().pos() + frame.texels().size() + 1).min(size);
        let bordered = Region::new(frame.texture(), min, max - min).unwrap();
        assert_eq!(game.colors(&bordered, 0), [color(number)]);
    }
}

#[test]
fn a_frame_wider_than_a_page_gets_its_own_texture() {
    let (mut game, mut sprite) = (pixel_art(), Sprite::new(5000, 1));
    sprite
        .layer(Layer::new("a"))
        .cel(Cel::on(0), 5000, &RED.repeat(5000));
    sprite
        .next_frame(1)
        .cel(Cel::on(0), 4999, &BLUE.repeat(4999));
    sprite.next_frame(1).cel(Cel::on(0), 1, &GREEN);
    let sheet = game.sheet(&sprite);
    let sizes = [0, 1, 2].map(|frame| sheet.frames()[frame].texture().size());
    assert_eq!(sizes, [uvec2(5000, 1), uvec2(4999, 1), uvec2(1, 1)]);
}

#[test]
fn tags_play_in_their_direction_with_each_frames_time() {
    let (mut game, mut sprite) = (Game::new(), hero());
    sprite.frames[2].0 = 200;
    // Old files leave this to the header, which says 100.
    sprite.frames[3].0 = 0;
    sprite.tags(&[
        ("back", 1, 3, 1, 0),
        ("bounce", 1, 3, 2, 1),
        ("rebound", 1, 3, 3, 0),
    ]);
    let sheet = game.sheet(&sprite);
    for (tag, expected) in [
        ("run", [1, 2, 2, 3, 1, 2, 2]),
        ("back", [3, 2, 2, 1, 3, 2, 2]),
        ("bounce", [1, 2, 2, 3, 3, 3, 3]),
        ("rebound", [3, 2, 2, 1, 2, 2, 3]),
    ] {
        let node = game.player(&sheet, tag);
        for frame in expected {
            assert_eq!(sheet.frame_shown(&game.stage, node), Some(frame), "{tag}");
            game.stage.advance(0.1);
        }
    }
}

#[test]
fn odd_tags_and_cels_are_warned_of() {
    let (mut game, mut sprite) = (Game::new(), hero());
    sprite.tags(&[
        ("run", 0, 0, 0, 0),
        ("long", 2, 9, 0, 0),
        ("gone", 8, 9, 0, 0),
    ]);
    let sheet = game.sheet(sprite.cel(Cel::on(7), 1, &RED));
    assert!(sheet.sequences().names().eq(["idle", "run", "long", "*"]));
    assert_eq!(sheet.sequences().duration("run"), Ok(0.3));
    assert_eq!(sheet.sequences().duration("long"), Ok(0.2));
    let warnings = game.warnings();
    let expected = [
        r#""long" is cut short"#,
        r#""gone" is left out"#,
        r#""run" is taken"#,
        "frame 3 has a cel on no layer",
    ];
    assert_eq!(warnings.len(), expected.len());
    for (warning, words) in warnings.iter().zip(expected) {
        assert!(
            warning.starts_with(PATH) && warning.contains(words),
            "{warning}"
        );
    }
}

#[test]
fn as_an_image_it_is_its_first_frame_whatever_it_is_called() {
    let mut game = Game::new();
    game.files.insert("hé.png", hero().to_bytes());
    let path = ".\\he\u{301}.png";
    assert_eq!(letters(4, game.load::<Image>(path).pixels()), "R...");
    let (region, texture) = (game.load::<Region>(path), game.load::<Texture>(path));
    assert_eq!(
        (game.picture(&region), texture),
        ("R...".into(), region.texture())
    );
    let grid = game.assets.load_grid(path, &Grid::new(uvec2(2, 1)));
    let grid = game.wait(&grid);
    assert_eq!(
        [0, 1].map(|frame| game.picture(grid.frame(frame))),
        ["R.", ".."]
    );
    assert_eq!(game.load::<AsepriteSheet>(path).frames().len(), 4);
}

#[test]
fn ldtk_sees_all_frames_in_a_square() {
    #[derive(Clone)]
    struct Tiles(Arc<Region>);
    let mut game = Game::new();
    game.assets.register_async(|load: Load| async move {
        Ok::<_, Cause>(Tiles(load.region_of_all_frames("hero.aseprite").await?))
    });
    game.files.insert(
        PATH,
        hero().next_frame(100).linked_cel(Cel::on(0), 0).to_bytes(),
    );
    let tiles: Tiles = game.load("art/project");
    assert_eq!(
        game.picture(&tiles.0),
        "R...R...R... ..GBR....... ............"
    );
}

/// Each layer has its own pixel: the body, two in the arms, and two in the hidden hats.
fn dressed() -> Game {
    let (game, mut sprite) = (pixel_art(), Sprite::new(5, 1));
    let hidden = |layer| Layer { flags: 0, ..layer };
    sprite.layer(Layer::new("body")).layer(Layer::group("arms"));
    sprite.layer(Layer::new("left").at_level(1));
    sprite.layer(hidden(Layer::new("épée").at_level(1)));
    sprite.layer(hidden(Layer::group("hats")));
    sprite.layer(Layer::new("left").at_level(1));
    sprite.layer(Layer::new("straw").at_level(1));
    sprite.layer(Layer {
        flags: VISIBLE | REFERENCE,
        ..Layer::new("sketch")
    });
    for (x, layer) in (0..).zip([0, 2, 3, 5, 6]) {
        sprite.cel(Cel::on(layer).at(x, 0), 1, &RED);
    }
    sprite.next_frame(100).cel(Cel::on(0), 2, &BLUE.repeat(2));
    game.files.insert(PATH, sprite.to_bytes());
    game
}

#[test]
fn a_game_chooses_layers_by_name_or_by_path() {
    let mut game = dressed();
    let showing = |name: &str, options| AsepriteOptions {
        show: vec![name.into()],
        ..options
    };
    for (options, expected) in [
        (AsepriteOptions::default(), "RR..."),
        (AsepriteOptions::only(["arms"]), ".R..."),
        (AsepriteOptions::only(["hats"]), "...RR"),
        (AsepriteOptions::only(["left"]), ".R.R."),
        (
            AsepriteOptions::only(["hats/left", "e\u{301}pe\u{301}e"]),
            "..RR.",
        ),
        (AsepriteOptions::without(["body", "sketch"]), ".R..."),
        (showing("straw", AsepriteOptions::default()), "RR..R"),
        (showing("épée", AsepriteOptions::without(["arms"])), "R...."),
    ] {
        let sheet = game.assets.load_aseprite::<AsepriteSheet>(PATH, &options);
        let texture = game.assets.load_aseprite::<Texture>(PATH, &options);
        let (sheet, texture) = (game.wait(&sheet), game.wait(&texture));
        assert_eq!(game.picture(&sheet.frames()[0]), expected, "{options:?}");
        assert_eq!(game.picture(&texture.into()), expected, "{options:?}");
    }
}

#[test]
fn a_choice_that_cannot_be_met_is_named() {
    let mut game = dressed();
    let layers = r#"["body", "arms", "arms/left", "arms/épée", "hats", "hats/left", "hats/straw", "sketch"]"#;
    let unknown = format!(r#"it has no layer "Body"; its layers are {layers}"#);
    for (path, options, message) in [
        (PATH, AsepriteOptions::without(["Body"]), &*unknown),
        (
            PATH,
            AsepriteOptions::only(["sketch"]),
            r#"drawing the reference layer "sketch" is not supported"#,
        ),
        (
            PATH,
            AsepriteOptions {
                frame: 2,
                ..AsepriteOptions::default()
            },
            "it has frames 0 to 1, and no frame 2",
        ),
        (
            "art/rock.png",
            AsepriteOptions::only(["a"]),
            "it is not one of Aseprite's own files, so it has no layers or frames to choose",
        ),
    ] {
        let image = game.assets.load_aseprite::<Image>(path, &options);
        let error = game.assets.wait(&image, &mut game.resources).unwrap_err();
        assert_eq!(error.to_string(), format!("{path}: {message}"));
    }
}

#[test]
fn untrimmed_sheets_are_laid_out_alike_whatever_they_show() {
    let mut game = dressed();
    let [body, hats] = ["body", "sketch"].map(|layer| {
        let options = AsepriteOptions {
            untrimmed: true,
            ..AsepriteOptions::without([layer, "arms"])
        };
        let sheet = game.assets.load_aseprite::<AsepriteSheet>(PATH, &options);
        game.wait(&sheet)
            .frames()
            .iter()
            .map(Region::texels)
            .collect::<Vec<_>>()
    });
    assert_eq!(body, hats);
    assert!(body[0] != body[1] && body[0].size() == uvec2(5, 1));
}

#[test]
fn a_mask_follows_each_frame() {
    let (mut game, mut sprite) = (Game::new(), hero());
    sprite
        .next_frame(100)
        .cel(Cel::on(0), 3, &[RED, CLEAR, RED].concat());
    game.files.insert(PATH, sprite.to_bytes());
    let options = TextureOptions {
        mask: Some(128),
        ..TextureOptions::default()
    };
    let sheet = game.assets.load_with::<AsepriteSheet>(PATH, &options);
    let sheet = game.wait(&sheet);
    for (frame, expected) in [(3, [2, 3]), (4, [0, 2])] {
        game.stage.clear();
        game.stage.root_add(Place::sprite(&sheet.frames()[frame]));
        let caught = (0..4).filter(|&x| game.stage.pick(vec2(x as f32 + 0.5, 0.5)).is_some());
        assert!(caught.eq(expected));
    }
}

#[test]
fn the_state_hash_has_the_frame_and_not_where_it_was_packed() {
    let hashes = |sprite: &Sprite| {
        let sheet = Game::new().sheet(sprite);
        let hash = |frame: usize| StateHasher::new().add(&sheet.frames()[frame]).finish();
        ([0, 1, 3].map(hash), sheet.frames()[3].texels())
    };
    let mut moved = hero();
    let wide = Sprite::new(4, 1)
        .cel(Cel::on(0), 4, &BLUE.repeat(4))
        .clone();
    moved.frames[2] = wide.frames[0].clone();
    let ((before, was_at), (after, is_at)) = (hashes(&hero()), hashes(&moved));
    assert!(before == after && was_at != is_at && before[0] != before[1]);
}

#[test]
fn a_prefab_keeps_its_frames_tags_and_layers() {
    let mut game = dressed();
    let sample = include_str!("../../../samples/version-1-aseprite.ron");
    game.files.insert("a.ron", sample);
    let root = game
        .load::<Prefab>("a.ron")
        .instantiate(&mut game.stage, None)
        .unwrap();
    let children = game.stage.descendants(root).unwrap();
    let shown: Vec<_> = children
        .map(|node| game.picture(game.shown(node)))
        .collect();
    assert_eq!(shown, [".....", ".R...", "RR..R", "BB..."]);
    let captured = Prefab::capture(&game.stage, root, &game.assets).unwrap();
    let text = captured.to_ron("b.ron").unwrap();
    let nodes = sample
        .lines()
        .filter_map(|line| line.split_once("content: "));
    assert_eq!(
        nodes.filter(|(_, node)| text.contains(node)).count(),
        4,
        "{text}"
    );
}

#[test]
fn capture_tells_alike_frames_apart_and_names_parts_by_their_frame() {
    let mut game = pixel_art();
    let sheet = game.sheet(&hero());
    let (twin, last) = (&sheet.frames()[2], &sheet.frames()[3]);
    let mut mesh = Mesh::new();
    mesh.push_region(
        Rect::new(0.0, 0.0, 2.0, 1.0),
        &last.part(uvec2(0, 0), uvec2(2, 1)).unwrap(),
        Color::WHITE,
    );
    let blue = last.part(uvec2(1, 0), uvec2(1, 1)).unwrap();
    for (content, expected) in [
        (twin.into(), "frame: 2"),
        (blue.into(), "rect: (3, 0, 1, 1), aseprite: (frame: 3)"),
        (mesh.into(), "rect: (2, 0, 2, 1), aseprite: (frame: 3)"),
    ] {
        let node = game.stage.root_add(Place {
            content,
            ..Place::default()
        });
        let captured = Prefab::capture(&game.stage, node, &game.assets).unwrap();
        let text = captured.to_ron("a.ron").unwrap();
        assert!(text.contains(expected), "{text}");
        game.read::<Prefab>("a.ron", text).unwrap();
    }
}
