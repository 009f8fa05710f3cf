//! Damaged fonts, which must be refused or drawn.

use stage_core::Rng;
use stage_core::glam::Vec2;
use stage_text::{Font, FontError, TextStyle};

use crate::support::{Game, in_font};
use crate::tiny_font::Outlines;

/// Shows `text` in `count` fonts that `damage` makes from the originals, in styles of up to
/// `largest` size. Returns how many were refused, and how many drew something.
pub(crate) fn refused_and_drawn(
    originals: &[Vec<u8>],
    count: usize,
    text: &str,
    largest: f32,
    damage: impl Fn(Vec<u8>, &mut Rng) -> Result<Font, FontError>,
) -> (usize, usize) {
    let (mut game, mut rng) = (Game::default(), Rng::new(3));
    let font = game.tiny_font(Outlines::TrueType, "A", 5);
    let (mut refused, mut drawn) = (0, 0);
    for original in originals.iter().cycle().take(count) {
        let Ok(mutant) = damage(original.clone(), &mut rng) else {
            refused += 1;
            continue;
        };
        game.fonts.font_replace(font, mutant).unwrap();
        game.stage.clear();
        let style = TextStyle {
            smooth: rng.chance(0.8),
            wrap: Some(90.0),
            ..in_font(font, rng.range(8.0..largest))
        };
        let label = game.label(Vec2::ZERO, text, &style);
        game.prepare(1.0).unwrap();
        assert!(game.stage.node(label).unwrap().size().is_finite());
        drawn += usize::from(!game.quads(label).is_empty());
    }
    (refused, drawn)
}

/// Overwrites some bytes of one table, or of the directory, favouring the headers at their start.
pub(crate) fn damage_tables(mut font: Vec<u8>, rng: &mut Rng) -> Result<Font, FontError> {
    let long = |at: usize| u32::from_be_bytes(font[at..at + 4].try_into().unwrap()) as usize;
    let tables = usize::from(font[5]);
    let (start, length) = match rng.below(tables + 1) {
        0 => (0, 12 + 16 * tables),
        table => (long(4 + 16 * table), long(8 + 16 * table)),
    };
    for _ in 0..1 + rng.below(12) {
        let reach = *rng.choose(&[64, 2048, length]).unwrap();
        let any = rng.next_u64() as u8;
        font[start + rng.below(reach.min(length))] =
            *rng.choose(&[0, 0x7f, 0x80, 0xff, any, any]).unwrap();
    }
    Font::from_bytes(font)
}
