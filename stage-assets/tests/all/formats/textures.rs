use stage_assets::{Grid, Handle, TextureOptions, encode_png};
use stage_core::glam::{uvec2, vec2};
use stage_core::{Color, Filter, Image, Place, Region, Rng, Texture};

use super::support::{Game, png};

pub(super) fn packed() -> TextureOptions {
    TextureOptions {
        pack: true,
        ..TextureOptions::default()
    }
}

#[test]
fn a_load_takes_the_filter_of_the_game_unless_it_names_its_own() {
    let mut game = Game::new();
    game.assets.set_filter(Filter::Nearest);
    for (filter, expected) in [
        (None, Filter::Nearest),
        (Some(Filter::Linear), Filter::Linear),
    ] {
        for pack in [false, true] {
            let options = TextureOptions {
                filter,
                pack,
                ..TextureOptions::default()
            };
            let handle = game.assets.load_with::<Region>("art/rock.png", &options);
            let texture = game.wait(&handle).texture();
            assert_eq!(game.resources.texture(texture).unwrap().filter(), expected);
        }
    }
}

#[test]
fn a_texture_and_a_region_of_one_file_share_pixels_until_both_go() {
    let mut game = Game::new();
    let texture = game.assets.load_with::<Texture>("art/rock.png", &packed());
    let region = game.assets.load::<Region>("art/rock.png");
    assert_eq!(Region::from(game.wait(&texture)), game.wait(&region));
    drop(region);
    game.frame();
    assert_eq!(game.resources.texture_count(), 1);
    drop(texture);
    game.frame();
    assert_eq!(game.resources.texture_count(), 0);
}

#[test]
fn packed_images_keep_their_own_borders_and_their_space_is_reused() {
    let (mut game, mut rng) = (Game::new(), Rng::new(1));
    let mut live: Vec<(Handle<Region>, Color)> = Vec::new();
    for index in 0..600 {
        let (path, color) = (format!("{index}.png"), Color::hex(index * 9973));
        game.files.insert(
            &path,
            png(1 + rng.below(120) as u32, 1 + rng.below(120) as u32, color),
        );
        live.push((game.assets.load_with(&path, &packed()), color));
        if live.len() > 20 {
            drop(live.swap_remove(rng.below(20)));
        }
        game.frame();
        assert_eq!(
            game.resources.texture_count(),
            1,
            "twenty small images fit a page"
        );
    }
    for (handle, color) in live {
        let region = game.wait(&handle);
        assert_eq!(game.colors(&region, 1), [color.to_bytes()]);
    }
    game.frame();
    assert_eq!(game.resources.texture_count(), 0);
}

#[test]
fn a_full_page_starts_another_and_a_large_image_stays_alone() {
    let mut game = Game::new();
    let mut load = |index: u32, side| {
        game.files
            .insert(&index.to_string(), png(side, side, Color::RED));
        let handle = game
            .assets
            .load_with::<Region>(&index.to_string(), &packed());
        game.assets.keep(&handle);
        game.wait(&handle).texture()
    };
    let pages: Vec<_> = (0..10).map(|index| load(index, 256)).collect();
    assert_eq!(pages[0], pages[8]);
    assert_ne!(pages[0], pages[9]);
    assert_eq!(load(10, 257).size(), uvec2(257, 257));
}

#[test]
fn a_mask_lets_the_pointer_through_clear_texels() {
    let mut game = Game::new();
    let image = Image::from_fn(uvec2(2, 1), |at| Color::RED.with_alpha(at.x as f32));
    game.files
        .insert("a.png", encode_png(&image.unwrap()).unwrap());
    let handle = game.assets.load_with::<Region>(
        "a.png",
        &TextureOptions {
            mask: Some(128),
            ..packed()
        },
    );
    let place = Place::sprite(game.wait(&handle));
    let node = game.stage.root_add(place);
    assert_eq!(game.stage.pick(vec2(0.5, 0.5)), None);
    assert_eq!(game.stage.pick(vec2(1.5, 0.5)), Some(node));
}

#[test]
fn a_grid_is_cut_with_its_margin_and_spacing() {
    let mut game = Game::new();
    let grid = Grid {
        margin: uvec2(1, 2),
        spacing: uvec2(3, 0),
        ..Grid::new(uvec2(18, 12))
    };
    let handle = game.assets.load_grid("art/hero.png", &grid);
    let sheet = game.wait(&handle);
    let corners: Vec<_> = sheet
        .frames()
        .iter()
        .map(|frame| frame.texels().min)
        .collect();
    assert_eq!(corners, [[1, 2], [22, 2], [43, 2]]);

    let handle = game
        .assets
        .load_grid("art/hero.png", &Grid::new(uvec2(0, 17)));
    assert_eq!(
        game.assets
            .wait(&handle, &mut game.resources)
            .unwrap_err()
            .to_string(),
        "art/hero.png: a 0x17 rectangle at (0, 0) is empty or does not fit in 64x16"
    );
}
