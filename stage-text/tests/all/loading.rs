use stage_core::glam::vec2;
use stage_text::{Font, FontError, Fonts, TextError, TextStyle};

use crate::support::{Game, cropped, in_font, shape_at};
use crate::tiny_font::{Outlines, build};

#[test]
fn truetype_and_cff_outlines_draw_their_shapes() {
    for outlines in [Outlines::TrueType, Outlines::Cff] {
        let mut game = Game::default();
        let font = game.tiny_font(outlines, "A", 5);
        game.label(vec2(10.0, 10.0), "A", &in_font(font, 24.0));
        assert_eq!(cropped(&game.picture(1.0)), shape_at(3), "{outlines:?}");
    }
}

#[test]
fn a_font_is_read_on_one_thread_and_used_on_another() {
    let read = std::thread::spawn(|| Font::from_bytes(dejavu::sans_mono::regular()));
    let mut game = Game::default();
    let style = in_font(game.fonts.font_add(read.join().unwrap().unwrap()), 20.0);
    let widths = std::thread::spawn(move || ["iiii", "mmmm"].map(|text| game.width(text, &style)));
    assert_eq!(widths.join().unwrap(), [49.0; 2]);
}

#[test]
fn each_kind_of_broken_file_has_its_error() {
    let good = build(Outlines::TrueType, "A", 5);
    let without = |tag: &[u8]| {
        let mut bytes = good.clone();
        bytes[good.windows(4).position(|window| window == tag).unwrap() + 3] += 1;
        bytes
    };
    let mut beyond_any_glyph = good.clone();
    let group = good
        .windows(8)
        .position(|window| window == b"\0\0\0A\0\0\0A")
        .unwrap();
    beyond_any_glyph[group + 9] = 1;
    let cases = [
        (beyond_any_glyph, FontError::BadTable("cmap")),
        (Vec::new(), FontError::NotAFont),
        (b"\x89PNG\r\n".to_vec(), FontError::NotAFont),
        (b"wOF2....".to_vec(), FontError::Compressed),
        (without(b"head"), FontError::BadTable("head")),
        (without(b"cmap"), FontError::BadTable("cmap")),
        (without(b"hmtx"), FontError::BadTable("hmtx")),
        (without(b"glyf"), FontError::NoOutlines),
    ];
    for (bytes, error) in cases {
        assert_eq!(Font::from_bytes(bytes).unwrap_err(), error);
    }
    for length in 4..good.len() {
        assert_eq!(
            Font::from_bytes(good[..length].to_vec()).unwrap_err(),
            FontError::Truncated,
            "{length}"
        );
    }
}

#[test]
fn a_handle_from_other_fonts_is_refused() {
    let (mut ours, mut theirs) = (Game::default(), Game::default());
    ours.tiny_font(Outlines::TrueType, "A", 5);
    let foreign = theirs.tiny_font(Outlines::TrueType, "A", 5);
    assert_eq!(
        ours.fonts.measure("A", &in_font(foreign, 8.0)),
        Err(TextError::UnknownFont(foreign))
    );
}

#[test]
fn fallback_takes_the_style_then_fonts_as_added() {
    let mut game = Game::default();
    let first = game.tiny_font(Outlines::TrueType, "AB", 5);
    game.tiny_font(Outlines::Cff, "ABC", 7);
    let last = game.tiny_font(Outlines::TrueType, "ACD", 9);
    let mut widths =
        |font| ["A", "B", "C", "D", "ABCD"].map(|text| game.width(text, &in_font(font, 8.0)));
    assert_eq!(widths(first), [5.0, 5.0, 7.0, 9.0, 26.0]);
    assert_eq!(widths(last), [9.0, 5.0, 9.0, 9.0, 32.0]);
}

#[test]
fn a_replaced_font_shows_in_the_labels_that_exist() {
    let mut game = Game::default();
    let font = game
        .fonts
        .font_add(Font::from_bytes(dejavu::serif::bold()).unwrap());
    let label = game.label(vec2(10.0, 10.0), "A", &in_font(font, 24.0));
    assert_ne!(cropped(&game.picture(1.0)), shape_at(3));
    let edited = Font::from_bytes(build(Outlines::TrueType, "A", 5)).unwrap();
    game.fonts.font_replace(font, edited).unwrap();
    assert_eq!(cropped(&game.picture(1.0)), shape_at(3));
    assert_eq!(game.stage.node(label).unwrap().size(), vec2(15.0, 24.0));
}

#[test]
fn a_label_that_was_copied_to_another_node_takes_a_replaced_font_before_it_is_drawn() {
    let mut game = Game::default();
    let font = game.tiny_font(Outlines::TrueType, "A", 8);
    let original = game.label(vec2(10.0, 10.0), "A", &in_font(font, 24.0));
    let label = game
        .stage
        .data::<stage_text::Label>(original)
        .unwrap()
        .clone();
    let edited = Font::from_bytes(build(Outlines::TrueType, "A", 5)).unwrap();
    game.fonts.font_replace(font, edited).unwrap();
    game.fonts.refresh_labels(&mut game.stage).unwrap();

    let copy = game.stage.root_add(stage_core::Place::default());
    game.stage.data_insert(copy, label).unwrap();
    game.fonts.refresh_labels(&mut game.stage).unwrap();
    assert_eq!(game.stage.node(copy).unwrap().size(), vec2(15.0, 24.0));
}

#[test]
fn the_default_font_is_the_embedded_one_or_else_the_first() {
    let (mut game, style) = (Game::default(), TextStyle::sized(80.0));
    game.tiny_font(Outlines::TrueType, "A", 5);
    let without_any = Fonts::new()
        .measure("A", &style)
        .map(|metrics| metrics.size.x);
    if cfg!(feature = "default-font") {
        assert_eq!((without_any, game.width("A", &style)), (Ok(55.0), 55.0));
    } else {
        assert_eq!(
            (without_any, game.width("A", &style)),
            (Err(TextError::NoFont), 50.0)
        );
    }
}
