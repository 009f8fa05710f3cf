use stage_core::Mesh;
use stage_core::glam::{Affine2, Vec2};
use stage_text::TextStyle;

use crate::support::Game;

/// Draws the strings of a range, and returns how many had to be laid out.
fn frame(game: &mut Game, units: std::ops::Range<u32>) -> u64 {
    let (before, style, at) = (
        game.fonts.stats().layouts,
        TextStyle::default(),
        Affine2::IDENTITY,
    );
    game.fonts.begin_frame(Vec2::ONE);
    let mut mesh = Mesh::new();
    for unit in units {
        mesh.clear();
        let text = format_args!("u{unit}");
        game.fonts
            .push_text(&mut mesh, &mut game.resources, text, &style, at, at)
            .unwrap();
    }
    game.fonts.stats().layouts - before
}

#[test]
fn unchanged_immediate_texts_are_not_laid_out_again() {
    for count in [1_500, 2_400, 2_600, 5_000, 50_000] {
        let mut game = Game::default();
        let layouts = [(); 4].map(|()| frame(&mut game, 0..count));
        assert_eq!(layouts[3], 0, "{layouts:?}");
    }
}

#[test]
fn a_crowd_that_turns_over_costs_only_its_newcomers() {
    let mut game = Game::default();
    let layouts: Vec<_> = (0..60)
        .map(|n| frame(&mut game, n * 100..n * 100 + 5_000))
        .collect();
    assert!(
        layouts[4..].iter().all(|&count| count <= 300),
        "{layouts:?}"
    );
    assert!(game.fonts.stats().cached_layouts < 5_000 + 32 * 100 + 2_600);
}

#[test]
fn past_its_bound_the_cache_keeps_what_fits() {
    // Control characters weigh as much as any, and cost no time to shape.
    let (mut game, padding) = (Game::default(), "\u{7}".repeat(8_000));
    let layouts = [(); 4].map(|()| {
        let before = game.fonts.stats().layouts;
        game.fonts.begin_frame(Vec2::ONE);
        for line in 0..700 {
            game.width(&format!("{line}{padding}"), &TextStyle::default());
        }
        game.fonts.stats().layouts - before
    });
    assert!((150..200).contains(&layouts[3]), "{layouts:?}");
}

#[test]
fn strings_that_return_after_a_long_while_are_not_taken_for_steady_ones() {
    let mut game = Game::default();
    frame(&mut game, 0..2_000);
    (0..40).for_each(|_| _ = frame(&mut game, 0..0));
    frame(&mut game, 2_000..5_000);
    frame(&mut game, 0..2_000);
    assert!(game.fonts.stats().cached_layouts < 2_600);
}
