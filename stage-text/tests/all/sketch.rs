//! Small pictures that are written, and compared, as text.

use stage_core::Image;
use stage_core::glam::{Vec2, uvec2};
use stage_text::{Font, TextStyle};

use crate::support::{Game, in_font, ink};

const COLORS: [(char, [u8; 4]); 9] = [
    ('.', [0, 0, 0, 255]),
    (' ', [0, 0, 0, 0]),
    ('#', [255, 255, 255, 255]),
    ('+', [128, 128, 128, 255]),
    ('r', [255, 0, 0, 255]),
    ('g', [0, 255, 0, 255]),
    ('b', [0, 0, 255, 255]),
    ('y', [255, 255, 0, 255]),
    ('m', [255, 0, 255, 255]),
];

pub(crate) fn image(rows: &[&str]) -> Image {
    let color = |cell| COLORS.iter().find(|(name, _)| *name == cell).unwrap().1;
    let bytes = rows.concat().chars().flat_map(color).collect();
    Image::from_rgba(uvec2(rows[0].len() as u32, rows.len() as u32), bytes).unwrap()
}

/// A picture from its top left corner to the end of its ink. `?` is a colour with no name.
pub(crate) fn rows(picture: &Image) -> Vec<String> {
    let end = ink(picture).max.as_uvec2();
    let name = |x, y| {
        let found = COLORS.iter().find(|it| Some(it.1) == picture.pixel(x, y));
        found.map_or('?', |(name, _)| *name)
    };
    let row = |y| (0..end.x).map(|x| name(x, y)).collect();
    (0..end.y).map(row).collect()
}

pub(crate) fn enlarged(rows: &[&str], times: usize) -> Vec<String> {
    let row = |row: &str| String::from_iter(row.chars().flat_map(|cell| vec![cell; times]));
    rows.iter().flat_map(|it| vec![row(it); times]).collect()
}

/// A game with one font, and the unsmoothed style of its native size.
pub(crate) fn game_with(font: Font) -> (Game, TextStyle) {
    let (mut game, size) = (Game::default(), font.native_size().unwrap());
    let style = TextStyle {
        smooth: false,
        ..in_font(game.fonts.font_add(font), size)
    };
    (game, style)
}

/// Text by itself in the corner of the screen.
pub(crate) fn picture(game: &mut Game, text: &str, style: &TextStyle) -> Image {
    game.stage.clear();
    game.label(Vec2::ZERO, text, style);
    game.picture(1.0)
}

pub(crate) fn shown(font: Font, text: &str) -> Vec<String> {
    let (mut game, style) = game_with(font);
    rows(&picture(&mut game, text, &style))
}
