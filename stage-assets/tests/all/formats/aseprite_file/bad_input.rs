//! Files that are broken, too new or too large.

use stage_assets::{Assets, Cause};
use stage_core::Rng;

use super::data::{annotated, of_type, property};
use super::writer::{Bytes, GROUPS_ARE_COMPOSED};
use super::*;

fn with_layer(layer: Layer<'_>) -> Sprite {
    Sprite::new(2, 2).layer(layer).clone()
}

#[test]
fn what_is_wrong_is_named_with_its_place() {
    let (plain, map) = (
        Layer::new("a"),
        Layer {
            kind: 2,
            ..Layer::new("a")
        },
    );
    let cel = |kind, rest: Bytes| {
        with_layer(plain)
            .cel_of_kind(Cel::on(0), kind, rest)
            .to_bytes()
    };
    let size = || Bytes::default().words(&[2, 2]);
    let mut external = Sprite::new(2, 2);
    external.chunk(
        0x2008,
        Bytes::default()
            .longs(&[1, 0, 0, 0, 1, 0])
            .string("grass.ase"),
    );
    external.tileset(5, [1, 1], &RED).layer(map);
    for (bytes, message) in [
        (
            hero().to_bytes()[..100].to_vec(),
            "the header: it is cut off",
        ),
        (hero().to_bytes()[..300].to_vec(), "frame 1: it is cut off"),
        (
            b"version https://git-lfs.github.com/spec/v1".to_vec(),
            "this is a Git LFS pointer, not the image; run `git lfs pull`",
        ),
        (
            Sprite::new(0, 2).to_bytes(),
            "the header: it has 1 frames of 0x2 pixels",
        ),
        (
            Sprite {
                depth: 24,
                ..hero()
            }
            .to_bytes(),
            "a colour depth of 24 bits is not supported",
        ),
        (cel(2, Bytes::default()), "frame 0: chunk 1: it is cut off"),
        (
            cel(0, size().raw(&RED)),
            r#"frame 0: the layer "a": it has too few pixels for its size"#,
        ),
        (
            cel(2, size().raw(&RED)),
            r#"frame 0: the layer "a": its compressed pixels are damaged"#,
        ),
        (
            cel(9, size()),
            r#"a cel of type 9 of the layer "a" is not supported"#,
        ),
        (
            with_layer(Layer { blend: 19, ..plain })
                .cel(Cel::on(0), 1, &RED)
                .to_bytes(),
            r#"the blend mode 19 of the layer "a" is not supported"#,
        ),
        (
            with_layer(map)
                .tilemap(Cel::on(0), 1, 32, &[(1, 0)])
                .to_bytes(),
            r#"the layer "a" has tiles but no tileset"#,
        ),
        (
            external.tilemap(Cel::on(0), 1, 32, &[(1, 0)]).to_bytes(),
            r#"the external tileset "grass.ase" of the layer "a" is not supported"#,
        ),
    ] {
        let error = Game::new().read::<AsepriteSheet>(PATH, bytes).unwrap_err();
        assert_eq!(error, format!("{PATH}: {message}"));
    }
}

/// Frames that each show one large cel, moved by `step` from the frame before.
fn linked_frames(count: i16, step: i16) -> Sprite {
    let mut sprite = Sprite::new(256, 256);
    sprite
        .layer(Layer::new("a"))
        .cel(Cel::on(0), 256, &RED.repeat(256 * 256));
    for frame in 1..count {
        sprite
            .next_frame(1)
            .linked_cel(Cel::on(0).at(frame * step, 0), 0);
    }
    sprite
}

fn small_limits() -> Game {
    let mut game = Game::over(Assets::without_thread);
    game.assets.set_limits(Limits {
        image_pixels: 1 << 17,
        blended_pixels: 1 << 20,
        tag_frames: 1 << 12,
        nesting: 8,
        ..Limits::default()
    });
    game
}

#[test]
fn linked_frames_cost_nothing_and_files_that_multiply_are_refused() {
    let sheet = small_limits().sheet(&linked_frames(5000, 0));
    assert_eq!(sheet.frames().len(), 5000);

    let nested = |depth: u16| {
        let mut sprite = Sprite {
            flags: GROUPS_ARE_COMPOSED,
            ..Sprite::new(256, 256)
        };
        for level in 0..depth {
            sprite.layer(Layer::group("g").at_level(level));
        }
        sprite.layer(Layer::new("a").at_level(depth));
        sprite
            .cel(Cel::on(depth), 256, &RED.repeat(256 * 256))
            .clone()
    };
    let lists = (0..9).fold(of_type(17), |list, _| list.longs(&[1]).words(&[17]));
    let huge_cel = Bytes::default().words(&[999, 999]);
    for (sprite, expected) in [
        (Sprite::new(20_000, 1), "image_side"),
        (linked_frames(100, 1), "blended_pixels"),
        (linked_frames(3, 1), "image_pixels"),
        (
            with_layer(Layer::new("a"))
                .cel_of_kind(Cel::on(0), 2, huge_cel)
                .clone(),
            "image_pixels",
        ),
        (nested(3), "image_pixels"),
        (nested(9), "nesting"),
        (hero().chunk(0x2020, property(0, &lists)).clone(), "nesting"),
    ] {
        let mut game = small_limits();
        game.files.insert(PATH, sprite.to_bytes());
        let sheet = game
            .assets
            .load_now::<AsepriteSheet>(PATH, &mut game.resources);
        let cause = sheet.unwrap_err().cause;
        assert!(
            matches!(cause, Cause::TooLarge { limit, .. } if limit == expected),
            "{cause}"
        );
    }
}

#[test]
fn mutated_files_play_or_give_an_error() {
    let mut composed = annotated();
    composed.flags |= GROUPS_ARE_COMPOSED;
    let mut indexed = Sprite {
        depth: 8,
        ..Sprite::new(3, 3)
    };
    indexed.chunk(4, Bytes::default().words(&[1]).raw(&[0, 1, 9, 9, 9]));
    indexed.layer(Layer::new("a")).layer(Layer {
        blend: 12,
        ..Layer::new("b")
    });
    indexed.cel(Cel::on(0), 2, &[1; 4]);
    indexed.cel_of_kind(Cel::on(1), 0, Bytes::default().words(&[2, 1, 0x0101]));
    let samples = [hero(), composed, indexed].map(|sprite| sprite.to_bytes());

    let (mut game, mut rng, mut loaded) = (small_limits(), Rng::new(11), 0);
    for round in 0..4500 {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..=rng.below(4) {
            let at = rng.below(bytes.len());
            bytes[at] = [0, 1, 2, 3, 0x7f, 0x80, 0xff, rng.below(256) as u8][rng.below(8)];
        }
        _ = decode_image(&bytes, game.assets.limits());
        match game.read::<AsepriteSheet>(PATH, bytes) {
            Ok(sheet) => {
                loaded += 1;
                for name in sheet.sequences().names() {
                    game.player(&sheet, name);
                }
                game.stage.advance(0.35);
                game.stage.clear();
            }
            Err(error) => assert!(
                error.starts_with(PATH) && !error.contains("panicked"),
                "{error}"
            ),
        }
    }
    assert!((1000..4000).contains(&loaded), "{loaded} loaded");
}
