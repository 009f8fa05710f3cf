use std::fmt::Write;

use stage_core::glam::{uvec2, vec2};
use stage_core::{Color, Image, Place};
use stage_text::{BmFont, Font, TextStyle};

use crate::sketch::{enlarged, game_with, image, picture, rows, shown};
use crate::support::{cropped, in_font};
use crate::tiny_font::Outlines;

pub(crate) const TEXT: &str = r#"info face="Tom & Jo" size=-4 bold=0 charset="" unicode=1 padding=1,0,0,1 outline=0
common lineHeight=5 base=4 scaleW=8 scaleH=4 pages=2 packed=0 alphaChnl=0 redChnl=4
page id=0 file="tom & jo 0.png"
page id=1 file="1.png"
chars count=4
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15 letter=" "
char id=76 x=0 y=0 width=3 height=4 xoffset=-1 yoffset=0 xadvance=3 page=0 chnl=15
char id=84 x=3 y=1 width=3 height=2 xoffset=0 yoffset=1 xadvance=4 page=0 chnl=15
char id=-1 x=0 y=0 width=1 height=2 xoffset=1 yoffset=3 xadvance=3 page=1 chnl=15
kernings count=1
kerning first=76 second=84 amount=-1
"#;

pub(crate) const XML: &str = r#"<?xml version="1.0"?>
<font>
  <info face="Tom & Jo" size='4' charset="" unicode=""/>
  <common lineHeight="5" base="4" packed="0" />
  <pages><page id="1" file="tom &amp; jo&#32;0.png"/><page id="7" file="1.png"></page></pages>
  <!-- <char id="84" x="oops"/> -->
  <chars>
    <char letter=">" id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="2"/>
    <char letter=""" id="76" x="0" y="0" width="3" height="4" xoffset="-1" yoffset="0"
          xadvance="3" page="1"/>
    <char letter="<" id="84" x="3" y="1" width="3" height="2" xoffset="0" yoffset="1" xadvance="4.0" page="1"/>
    <char id = "-1" x="0" y="0" width="1" height="2" xoffset="1" yoffset="3" xadvance="3" page="7"/>
  </chars>
  <kernings><kerning first="76" second="84" amount="-1"/></kernings>
</font>"#;

pub(crate) fn binary() -> Vec<u8> {
    let words = |values: &[i16]| Vec::from_iter(values.iter().flat_map(|it| it.to_le_bytes()));
    let blocks = [
        words(&[-4, 0x40, 100, 1, 0, 0, 0, 0x41]),
        words(&[5, 4, 8, 4, 2, 0, 0x0404, 4]),
        b"tom & jo 0.png\x001.png\0".to_vec(),
        words(
            [
                [32, 0, 0, 0, 0, 0, 0, 0, 2, 0x0f00],
                [76, 0, 0, 0, 3, 4, -1, 0, 3, 0x0f00],
                [84, 0, 3, 1, 3, 2, 0, 1, 4, 0x0f00],
                [-1, -1, 0, 0, 1, 2, 1, 3, 3, 0x0f01],
            ]
            .as_flattened(),
        ),
        words(&[76, 0, 84, 0, -1]),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (kind, block) in (1..).zip(blocks) {
        file.extend([vec![kind], words(&[block.len() as i16, 0]), block].concat());
    }
    file
}

pub(crate) fn pages() -> [Image; 2] {
    let first = ["        ", " # ###  ", " #  #   ", " ##     "];
    [image(&first), image(&["r ", "g "])]
}

fn font(text: &str) -> Font {
    let file = BmFont::parse(text.as_bytes()).unwrap();
    file.into_font(pages()).unwrap()
}

/// A font whose `A` is the whole of `page`.
fn one_glyph(settings: &str, channel: u8, page: Image) -> Font {
    let [width, height] = page.size().to_array();
    let text = format!(
        "info size=4 {settings}\ncommon lineHeight=4 base=4 {settings}\npage id=0 file=a.png\n\
         char id=65 x=0 y=0 width={width} height={height} xoffset=0 yoffset=0 xadvance=9 chnl={channel}"
    );
    let file = BmFont::parse(text.as_bytes()).unwrap();
    file.into_font([page]).unwrap()
}

/// "TLT T" with its kerning.
#[rustfmt::skip]
const WORDS: [&str; 4] = [
    "...............",
    "###.#.###...###",
    ".#..#..#.....#.",
    "....##.........",
];

#[test]
fn the_three_formats_give_the_same_font_however_they_are_saved() {
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    let latin_1 = TEXT.bytes().map(|it| if it == b'J' { 0xe9 } else { it });
    let loose = TEXT.replace(" x=", "\t  x=").replace("bold=0", "bold=");
    let one_line = XML.replace('\n', "");
    let texts = [TEXT, XML, &windows, &loose, &one_line].map(|it| it.as_bytes().to_vec());
    for bytes in texts.into_iter().chain([latin_1.collect(), binary()]) {
        let file = BmFont::parse(&bytes).unwrap();
        assert_eq!(
            Vec::from_iter(file.page_files()),
            ["tom & jo 0.png", "1.png"]
        );
        let font = file.into_font(pages()).unwrap();
        assert_eq!(font.native_size(), Some(4.0));
        assert_eq!(shown(font.clone(), "TLT T"), WORDS);
        assert_eq!(shown(font, "漢"), ["..", "..", "..", ".r", ".g"]);
    }
}

#[test]
fn text_is_measured_and_wrapped_by_the_files_numbers() {
    let (mut game, style) = game_with(font(TEXT));
    let metrics = game.fonts.measure("LT\nL", &style).unwrap();
    assert_eq!((metrics.size, metrics.baseline), (vec2(6.0, 10.0), 4.0));

    let narrow = TextStyle {
        wrap: Some(12.0),
        ..style.clone()
    };
    assert_eq!(
        picture(&mut game, "TLT TL", &narrow),
        picture(&mut game, "TLT\nTL", &style)
    );
}

#[test]
fn right_to_left_letters_are_reordered() {
    let hebrew = font(&TEXT.replace("id=76", "id=1488").replace("id=84", "id=1489"));
    assert_eq!(shown(hebrew, "אב"), shown(font(TEXT), "TL"));
}

#[test]
fn unsmoothed_text_grows_by_whole_pixels_from_one_raster() {
    let (mut game, mut style) = game_with(font(TEXT));
    for times in [1, 2, 7] {
        style.size = 4.0 * times as f32;
        let picture = picture(&mut game, "TLT T", &style);
        assert_eq!(rows(&picture), enlarged(&WORDS, times));
    }
    style.size = 4.0;
    picture(&mut game, "TLT T", &style);
    assert_eq!(rows(&game.picture(3.5)), enlarged(&WORDS, 3));
    assert_eq!(game.fonts.stats().glyphs_rasterized, 2);
}

#[test]
fn smooth_text_is_exact_at_its_own_size_and_filtered_at_others() {
    let stripes = image(&["# # # # "; 4]);
    let (mut game, mut style) = game_with(one_glyph("", 15, stripes));
    style.smooth = true;
    game.label(vec2(10.3, 10.6), "A", &style);
    assert_eq!(
        cropped(&game.picture(1.0)),
        [[255, 0, 255, 0, 255, 0, 255]; 4]
    );

    style.size = 2.0;
    assert_eq!(cropped(&picture(&mut game, "A", &style)), [[128; 4]; 2]);
    style.size = 8.0;
    let row = &cropped(&picture(&mut game, "A", &style))[3];
    assert_eq!(row[..4], [191, 191, 64, 64]);
}

#[test]
fn a_bitmap_font_is_a_fallback_and_has_one() {
    let (mut game, style) = game_with(font(TEXT));
    let outlines = game.tiny_font(Outlines::TrueType, "A", 8);
    assert_eq!(game.width("TAT", &style), 4.0 + 4.0 + 4.0);

    let style = TextStyle {
        smooth: false,
        ..in_font(outlines, 8.0)
    };
    let shown = rows(&picture(&mut game, "T", &style));
    assert_eq!(shown, enlarged(&["###", ".#."], 2));
}

#[test]
fn a_font_with_no_space_and_no_missing_mark_gets_both() {
    let font = one_glyph("", 15, image(&["#"]));
    assert_eq!(shown(font.clone(), "A A"), ["#.........#"]);
    assert_eq!(shown(font, "漢"), ["...", "###", "#.#", "###"]);
}

#[test]
fn each_kind_of_page_shows_its_glyphs_and_no_background() {
    let on_blue = |settings, channel, page| {
        let (mut game, style) = game_with(one_glyph(settings, channel, page));
        game.stage
            .root_add(Place::solid(vec2(3.0, 1.0), Color::hex(0xff)));
        game.label(vec2(0.0, 0.0), "A", &style);
        rows(&game.picture(1.0)).concat()
    };
    let raw = |bytes: [[u8; 4]; 3]| Image::from_rgba(uvec2(3, 1), bytes.concat()).unwrap();
    let packed = || raw([[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 0]]);
    let encoded = || raw([0, 127, 255].map(|grey| [grey, grey, grey, 255]));
    let cases = [
        ("white", on_blue("", 15, image(&["# #"])), "#b#"),
        ("grey on black", on_blue("", 15, image(&["#.#"])), "#b#"),
        ("coloured", on_blue("", 15, image(&["r. "])), "r.b"),
        ("coloured on black", on_blue("", 0, image(&["r.g"])), "rbg"),
        ("red", on_blue("packed=1", 4, packed()), "#bb"),
        ("green", on_blue("packed=1", 2, packed()), "b#b"),
        ("blue", on_blue("packed=1", 1, packed()), "bb#"),
        ("alpha", on_blue("packed=True", 8, packed()), "##b"),
        ("not packed", on_blue("packed=0", 4, packed()), "rgb"),
        (
            "outlined",
            on_blue("outline=1 alphaChnl=2", 15, encoded()),
            "b.#",
        ),
    ];
    for (kind, shown, expected) in cases {
        assert_eq!(shown, expected, "{kind}");
    }
}

#[test]
fn the_texts_colour_multiplies_the_pages() {
    let (mut game, style) = game_with(one_glyph("", 15, image(&["#gm "])));
    let yellow = style.colored(Color::hex(0xffff00));
    assert_eq!(rows(&picture(&mut game, "A", &yellow)), ["ygr"]);
}

#[test]
fn ansi_ids_are_those_of_windows() {
    let ansi = TEXT.replace(r#"charset="" unicode=1"#, r#"charset="ANSI" unicode=0"#);
    let ansi = font(&ansi.replace("id=76", "id=128").replace("id=84", "id=159"));
    assert_eq!(shown(ansi, "Ÿ€"), shown(font(TEXT), "TL"));
}

#[test]
fn kerning_holds_beyond_the_pairs_that_fit_in_one_table() {
    let (mut text, ids) = (TEXT.to_owned(), 256..366);
    for first in ids.clone() {
        let cut = "x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=9";
        writeln!(text, "char id={first} {cut}").unwrap();
        for second in ids.clone() {
            writeln!(text, "kerning first={first} second={second} amount=-3").unwrap();
        }
    }
    let (mut game, style) = game_with(font(&text));
    assert_eq!(["ĀĀ", "ŭŭ"].map(|it| game.width(it, &style)), [15.0; 2]);
}
