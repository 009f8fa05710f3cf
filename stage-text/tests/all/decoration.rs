use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::{Color, Mesh, Place};
use stage_text::TextStyle;

use crate::support::{Game, area_of, ink, parsed, picture_of};

const AT: Vec2 = vec2(20.0, 20.0);

/// How far each quad of a label has moved in each of some ticks.
fn offsets(source: &str, ticks: usize) -> Vec<Vec<Vec2>> {
    let mut game = Game::default();
    let text = parsed(source);
    let still = game.label(AT, text.plain_text(), &TextStyle::default());
    let moving = game.rich_label(AT, &text, &TextStyle::default());
    let tick = |_| {
        game.stage.advance(1.0 / 60.0);
        game.prepare(1.0).unwrap();
        let pairs = game.quads(moving).into_iter().zip(game.quads(still));
        pairs.map(|(a, b)| a.origin - b.origin).collect()
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn an_outline_surrounds_the_text_and_covers_none_of_it() {
    let style = TextStyle::sized(40.0).colored(Color::BLUE);
    let outlined = style.clone().outlined(4.0, Color::RED);
    let [bare, image] = [&style, &outlined].map(|style| picture_of(AT, "HIH", style, 1.0));
    let (got, expected) = (ink(&image), ink(&bare).grown(4.0));
    assert!(got.min.abs_diff_eq(expected.min, 1.0) && got.max.abs_diff_eq(expected.max, 1.0));
    assert!(!area_of(&image, [255, 0, 0]).is_empty());
    let mut pixels = (0..240).flat_map(|x| (0..120).map(move |y| (x, y)));
    assert!(pixels.all(|(x, y)| image.pixel(x, y).unwrap()[2] == bare.pixel(x, y).unwrap()[2]));
    let mut game = Game::default();
    assert_eq!(game.width("HIH", &outlined), game.width("HIH", &style));
}

#[test]
fn a_shadow_is_the_text_with_its_outline_moved() {
    let offset = vec2(60.0, 7.0);
    for width in [0.0, 2.0] {
        let style = TextStyle::sized(30.0)
            .colored(Color::RED)
            .outlined(width, Color::RED);
        let image = picture_of(AT, "Hi", &style.shadowed(offset, Color::BLUE), 1.0);
        let text = area_of(&image, [255, 0, 0]);
        assert!(!text.is_empty());
        assert_eq!(area_of(&image, [0, 0, 255]), text.translated(offset));
    }
}

#[test]
fn spans_styles_and_immediate_text_draw_the_same_decoration() {
    let plain = TextStyle::sized(24.0).colored(Color::GREEN);
    let style = (plain.clone().outlined(2.0, Color::RED)).shadowed(vec2(3.0, 3.0), Color::BLUE);
    let expected = picture_of(AT, "Hi", &style, 1.0);

    let mut game = Game::default();
    let label = game.label(AT, "Hi", &plain);
    let bare = game.picture(1.0);
    for (style, picture) in [(&style, &expected), (&plain, &bare)] {
        game.fonts.set_style(&mut game.stage, label, style).unwrap();
        assert_eq!(game.picture(1.0), *picture);
    }
    let source = "[shadow x=3 y=3 color=blue][outline size=2 color=red]Hi[/outline][/shadow]";
    game.fonts
        .set_rich_text(&mut game.stage, label, &parsed(source))
        .unwrap();
    assert_eq!(game.picture(1.0), expected);

    game.stage.node_remove(label).unwrap();
    let (mut mesh, at) = (Mesh::new(), Affine2::from_translation(AT));
    (game.fonts.push_text(
        &mut mesh,
        &mut game.resources,
        "Hi",
        &style,
        at,
        Affine2::IDENTITY,
    ))
    .unwrap();
    game.stage.root_add(Place::mesh(mesh));
    assert_eq!(game.draw(1.0), expected);
}

#[test]
fn a_wave_lifts_its_letters_in_turn_and_repeats() {
    let ticks = offsets("a[wave amp=4 freq=2]bc[/wave]", 60);
    for (now, later) in ticks.iter().zip(&ticks[30..]) {
        assert_eq!((now[0], now[1].x), (Vec2::ZERO, 0.0));
        assert!(now[1].abs_diff_eq(later[1], 1e-3) && now[1] != now[2]);
    }
    let heights = ticks.iter().map(|tick| tick[1].y);
    let (low, high) = heights.fold((0.0_f32, 0.0_f32), |(a, b), y| (a.min(y), b.max(y)));
    assert!((low + 4.0).abs() < 0.05 && (high - 4.0).abs() < 0.05);
}

#[test]
fn a_shake_jumps_at_its_rate_with_a_letter_and_its_marks_together() {
    let source = "[shake level=2 rate=10]ax\u{301}[/shake]";
    let mut ticks = offsets(source, 59);
    assert_eq!(ticks, offsets(source, 59));
    for tick in &ticks {
        assert!(tick[0] != tick[1] && tick[1].abs_diff_eq(tick[2], 1e-4));
        assert!(tick[0].abs().max_element() <= 2.0);
    }
    ticks.dedup();
    assert_eq!(ticks.len(), 10);
}

#[test]
fn only_the_picture_moves_and_only_with_the_time_of_the_tree() {
    let mut game = Game::default();
    let label = game.rich_label(
        AT,
        &parsed("[url=a][wave]ab[/wave][/url]"),
        &TextStyle::default(),
    );
    let state = |game: &Game| {
        (
            game.stage.world_bounds(label),
            game.data(label).links().to_vec(),
        )
    };
    let (before, hash, first) = (state(&game), game.hash(), game.picture(1.0));
    let stats = game.fonts.stats();
    assert_eq!(
        (&game.picture(1.0), game.fonts.stats(), game.hash()),
        (&first, stats, hash)
    );

    game.stage.advance(0.25);
    assert_ne!(game.hash(), hash);
    assert_ne!(game.picture(1.0), first);
    assert_eq!(state(&game), before);
    assert_eq!(
        game.fonts.stats().glyphs_rasterized,
        stats.glyphs_rasterized
    );
}

#[test]
fn a_frame_is_animated_while_moving_text_shows() {
    let mut game = Game::default();
    let label = game.rich_label(AT, &parsed("a[shake]b[/shake]"), &TextStyle::default());
    for (count, visible, animated) in [
        (1, true, false),
        (2, true, true),
        (2, false, false),
        (2, true, true),
    ] {
        game.fonts
            .set_reveal(&mut game.stage, label, Some(count))
            .unwrap();
        game.stage.node_mut(label).unwrap().set_visible(visible);
        for _ in 0..12 {
            game.prepare(1.0).unwrap();
            assert_eq!(game.fonts.is_animated(), animated);
        }
    }
}
