use stage_core::Color;
use stage_core::glam::{UVec2, uvec2};
use stage_text::{Font, GlyphGrid};

use crate::sketch::{game_with, image, shown};

#[rustfmt::skip]
const CELLS: [&str; 6] = [
    "# # #  ",
    "### #  ",
    "    #  ",
    "##     ",
    "##     ",
    "       ",
];

fn grid() -> GlyphGrid {
    GlyphGrid::new(uvec2(3, 3), "Hio")
}

fn font(grid: &GlyphGrid) -> Font {
    Font::from_grid(image(&CELLS), grid).unwrap()
}

#[test]
fn cells_are_read_across_and_then_down_at_a_fixed_width() {
    assert_eq!(
        shown(font(&grid()), "oi H"),
        ["##..#....#.#", "##..#....###", "....#......."]
    );
}

#[test]
fn measured_glyphs_are_as_wide_as_their_ink() {
    let measured = grid().measured(1);
    assert_eq!(
        shown(font(&measured), "io H"),
        ["#.##....#.#", "#.##....###", "#.........."]
    );
    let narrow = GlyphGrid {
        space_width: Some(0),
        ..measured
    };
    assert_eq!(shown(font(&narrow), "i i")[0], "#..#");
}

#[test]
fn margins_gaps_newlines_and_a_background_are_left_out() {
    let cells = image(&["yyyyyy", "y#myrr", "yyyyyy", "ymgybb"]);
    let grid = GlyphGrid {
        margin: UVec2::ONE,
        spacing: UVec2::ONE,
        background: Some(Color::hex(0xff00ff)),
        ..GlyphGrid::new(uvec2(2, 1), "a\r\nba")
    };
    let font = Font::from_grid(cells, &grid).unwrap();
    assert_eq!(shown(font, "aba"), ["#..g#"]);
}

#[test]
fn the_baseline_is_the_foot_of_a_capital_unless_it_is_given() {
    let baseline = |grid: GlyphGrid| {
        let (mut game, style) = game_with(font(&grid));
        let metrics = game.fonts.measure("i", &style).unwrap();
        assert_eq!(metrics.line_height, 3.0);
        metrics.baseline
    };
    let given = GlyphGrid {
        baseline: Some(1),
        ..grid()
    };
    let no_capital = GlyphGrid::new(uvec2(3, 3), "hi");
    assert_eq!([grid(), given, no_capital].map(baseline), [2.0, 1.0, 3.0]);
}

#[test]
fn a_grid_that_cannot_be_cut_says_why() {
    let with = |change: fn(&mut GlyphGrid)| {
        let mut grid = grid();
        change(&mut grid);
        let error = Font::from_grid(image(&CELLS), &grid).unwrap_err();
        error.to_string()
    };
    assert_eq!(
        with(|grid| grid.characters = "abcde".into()),
        "the grid has no cell for 'e': an image of 7x6 pixels holds 2 row(s) of 2 cell(s)"
    );
    for (error, part) in [
        (with(|it| it.cell_size.x = 0), "`cell_size.x` is 0"),
        (with(|it| it.cell_size.y = u32::MAX), "`cell_size.y`"),
        (with(|it| it.cell_size.x = 8), "no cell for 'H'"),
        (with(|it| it.margin = UVec2::MAX), "no cell for 'H'"),
        (with(|it| it.spacing = UVec2::MAX), "no cell for 'i'"),
        (with(|it| it.letter_spacing = i32::MIN), "`letter_spacing`"),
        (with(|it| it.baseline = Some(u32::MAX)), "`baseline`"),
        (with(|it| it.characters.clear()), "0 `characters`"),
    ] {
        assert!(error.contains(part), "{error}");
    }
}
