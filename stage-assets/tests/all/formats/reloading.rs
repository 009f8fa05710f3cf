use stage_assets::{AsepriteSheet, Gate, Grid, Prefab, TextureOptions};
use stage_core::glam::{uvec2, vec2};
use stage_core::{Color, Image, Place, Region};

use super::support::{Game, SHEET, png};
use super::textures::packed;

#[test]
fn a_changed_image_shows_on_its_nodes_at_any_size() {
    for options in [TextureOptions::default(), packed()] {
        let mut game = Game::new();
        let rock = game.assets.load_with::<Region>("art/rock.png", &options);
        let neighbour = game.assets.load_with::<Region>("art/hero.png", &options);
        let (region, other) = (game.wait(&rock), game.wait(&neighbour));
        let whole = game.stage.root_add(Place::sprite(&region));
        let part = game.stage.root_add(Place::sprite(
            region.part(uvec2(1, 1), uvec2(2, 2)).unwrap(),
        ));
        let sized = game.stage.root_add(Place {
            size: vec2(5.0, 5.0),
            ..Place::sprite(&region)
        });
        let bystander = game.stage.root_add(Place::sprite(&other));
        for (side, color) in [(8, Color::BLUE), (20, Color::WHITE), (4, Color::BLACK)] {
            game.save("art/rock.png", png(side, side, color));
            for (node, texels, size) in [(whole, side, side), (part, 2, 2), (sized, side, 5)] {
                assert_eq!(game.colors(game.shown(node), 0), [color.to_bytes()]);
                assert_eq!(game.shown(node).texels().size(), uvec2(texels, texels));
                assert_eq!(game.stage.node(node).unwrap().size().x, size as f32);
            }
            assert_eq!(game.shown(bystander), &other);
            assert_eq!(
                game.resources.texture_count() - usize::from(!options.pack || side != 8),
                1
            );
        }
    }
}

#[test]
fn a_half_written_image_keeps_the_old_one() {
    let mut game = Game::new();
    let rock: Region = game.load("art/rock.png");
    game.save("art/rock.png", &png(8, 8, Color::BLUE)[..45]);
    assert_eq!(game.colors(&rock, 0), [Color::GREEN.to_bytes()]);
    let errors = game.assets.take_reload_errors();
    assert_eq!(errors[0].to_string(), "art/rock.png: the PNG is cut off");
}

#[test]
fn a_changed_sheet_reaches_every_tree_once() {
    let mut game = Game::new();
    let hero: AsepriteSheet = game.load("art/hero.json");
    let still = game.stage.root_add(Place::sprite(&hero.frames()[1]));
    let [runner, idler] = ["run", "idle"].map(|tag| {
        let node = game.stage.root_add(Place::default());
        game.stage.play(node, hero.sequences(), tag).unwrap();
        node
    });
    game.stage.advance(0.05);
    let mut second_tree = game.stage.clone();

    // Frames 1 and 2 change places, so a change that was applied twice would undo itself.
    let swapped = SHEET
        .replace(r#""x": 16"#, "X")
        .replace(r#""x": 32"#, r#""x": 16"#);
    game.files.insert("art/hero.png", png(64, 32, Color::BLUE));
    game.save(
        "art/hero.json",
        swapped.replace('X', r#""x": 32"#).replace("idle", "rest"),
    );
    game.assets.refresh(&mut second_tree);
    game.frame();

    assert_eq!(game.shown(still).texels().min, [32, 0]);
    assert_eq!(
        second_tree.node(still).unwrap().content(),
        &game.shown(still).into()
    );
    assert_eq!(game.shown(runner).texels().min, [16, 0]);
    assert!(game.stage.playback(idler).is_none(), "its tag is gone");
    game.stage.advance(0.15);
    assert_eq!(game.shown(runner).texels().min, [32, 0]);
}

#[test]
fn a_grid_frame_keeps_its_number_when_the_image_widens() {
    let mut game = Game::new();
    let handle = game
        .assets
        .load_grid("art/rock.png", &Grid::new(uvec2(4, 4)));
    let place = Place::sprite(game.wait(&handle).frame(2));
    let node = game.stage.root_add(place);
    game.save("art/rock.png", png(16, 4, Color::RED));
    assert_eq!(game.shown(node).texels().min, [8, 0]);
}

#[test]
fn a_prefab_reloads_with_anything_in_it_and_nothing_piles_up() {
    let mut game = Game::new();
    let mut gate = Gate::new();
    let scene = gate.add(game.assets.load::<Prefab>("scenes/all.ron"));
    game.frame();
    let counts = (game.assets.count(), game.resources.texture_count());
    for round in 0..20 {
        let before = gate.revision(&game.assets);
        match round % 2 {
            0 => game.save("art/hero.png", png(64 + round, 16, Color::RED)),
            _ => game.save("scenes/gun.ron", "(version: 1, root: ())"),
        }
        assert!(gate.revision(&game.assets) > before);
        assert_eq!(
            (game.assets.count(), game.resources.texture_count()),
            counts
        );
    }
    assert_eq!(game.wait(&scene).node_count(), 11);
}

/// Whether saving a file asks for a rebuild. It must reload either way.
fn rebuilds(game: &mut Game, gate: &Gate, path: &str, bytes: impl Into<Vec<u8>>) -> bool {
    let before = (
        gate.revision(&game.assets),
        gate.build_revision(&game.assets),
    );
    game.save(path, bytes);
    assert!(gate.revision(&game.assets) > before.0);
    gate.build_revision(&game.assets) > before.1
}

#[test]
fn a_repainted_image_asks_for_no_rebuild_and_any_other_change_does() {
    let mut game = Game::new();
    let gate = Gate::new().with(&game.assets.load::<Prefab>("scenes/all.ron"));
    game.frame();
    let gun = b"(version: 1, root: ())".to_vec();
    for (path, bytes, wanted) in [
        ("art/hero.png", png(64, 16, Color::BLUE), false),
        ("art/hero.png", png(64, 32, Color::BLUE), true),
        ("art/hero.png", png(64, 32, Color::RED), false),
        ("art/hero.json", SHEET.replace("100", "90").into(), true),
        ("scenes/gun.ron", gun, true),
        ("art/rock.png", png(8, 8, Color::RED), false),
    ] {
        assert_eq!(rebuilds(&mut game, &gate, path, bytes), wanted, "{path}");
    }
}

#[test]
fn a_repaint_asks_for_a_rebuild_where_the_game_can_tell_the_pixels() {
    let mut game = Game::new();
    let masked = TextureOptions {
        mask: Some(128),
        ..TextureOptions::default()
    };
    let masked = Gate::new().with(&game.assets.load_with::<Region>("art/rock.png", &masked));
    let pixels = Gate::new().with(&game.assets.load::<Image>("art/rock.png"));
    game.frame();
    for (gate, color, wanted) in [
        (&pixels, Color::RED, true),
        (&masked, Color::BLUE, false),
        (&masked, Color::CLEAR, true),
    ] {
        let rebuilt = rebuilds(&mut game, gate, "art/rock.png", png(8, 8, color));
        assert_eq!(rebuilt, wanted, "{color:?}");
    }
}

#[test]
fn a_change_that_failed_to_load_asks_for_its_rebuild_once_it_does() {
    let mut game = Game::new();
    let gate = Gate::new().with(&game.assets.load::<AsepriteSheet>("art/hero.json"));
    game.frame();
    game.files.insert("art/new.png", "not yet an image");
    game.save("art/hero.json", SHEET.replace("hero.png", "new.png"));
    assert_eq!(gate.build_revision(&game.assets), 0);
    let image = png(64, 16, Color::RED);
    assert!(rebuilds(&mut game, &gate, "art/new.png", image));
}
