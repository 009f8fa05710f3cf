//! Fonts as a game loads them.

use stage::Runtime;
use stage::assets::{Memory, encode_png};
use stage::prelude::*;
use stage::text::Font;
use stage::tree::Image;

use crate::rig::{Still, start};

const FILE: &str = "fonts/block.fnt";
const TEXT: &str = "info size=1\ncommon lineHeight=1 base=1\npage id=0 file=\"pages\\0.png\"\n\
                    char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n";
const PAGE: &str = "fonts/pages/0.png";

fn page(rgb: u32) -> Result<Vec<u8>> {
    Ok(encode_png(&Image::filled(UVec2::ONE, Color::hex(rgb))?)?)
}

fn show(files: &Memory, path: &str) -> Result<Runtime<Still>> {
    let app = App::new("").size(3, 1).assets(files.clone());
    start(app.reloading(true).isolated(), |ctx| {
        let font: Font = ctx.load(path)?;
        let style = TextStyle {
            font: Some(ctx.fonts.font_add(font)),
            smooth: false,
            ..TextStyle::sized(1.0)
        };
        ctx.label_add(None, Vec2::ZERO, "AA", &style).map(drop)
    })
}

fn row(runtime: &mut Runtime<Still>) -> Result<Vec<u32>> {
    runtime.step(3)?;
    let rgb = |&pixel: &[u8; 4]| u32::from_be_bytes(pixel) >> 8;
    Ok(runtime.screenshot()?.pixels().iter().map(rgb).collect())
}

#[test]
fn labels_follow_a_font_and_its_pages_as_they_are_saved() -> Result {
    let (files, red, green) = (Memory::new(), 0xff0000, 0x00ff00);
    files.insert(FILE, TEXT);
    files.insert(PAGE, page(red)?);
    let mut runtime = show(&files, FILE)?;
    assert_eq!(row(&mut runtime)?, [red, red, 0]);
    let still = runtime.context().fonts.stats();
    row(&mut runtime)?;
    assert_eq!(runtime.context().fonts.stats(), still);

    files.insert(PAGE, page(green)?);
    assert_eq!(row(&mut runtime)?, [green, green, 0]);
    files.insert(FILE, TEXT.replace("xadvance=1", "xadvance=wide"));
    assert_eq!(row(&mut runtime)?, [green, green, 0]);
    files.insert(FILE, TEXT.replace("xadvance=1", "xadvance=2"));
    assert_eq!(row(&mut runtime)?, [green, 0, green]);
    Ok(())
}

#[test]
fn a_font_loads_whatever_its_name_and_encoding_and_wherever_it_was_exported() -> Result {
    let exported = TEXT.replace("pages\\0.png", "C:\\Users\\Jo\\0.png");
    let marked = format!("\u{feff}{exported}");
    let utf_16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = [b"info face=\"Caf\xe9\"\n", exported.as_bytes()].concat();
    for bytes in [utf_16, latin_1] {
        let files = Memory::new();
        files.insert("art/block.txt", bytes);
        files.insert("art/0.png", page(0xff)?);
        assert_eq!(row(&mut show(&files, "art/block.txt")?)?, [0xff, 0xff, 0]);
    }
    Ok(())
}

#[test]
fn an_error_names_the_file_and_the_line() {
    for (text, expected) in [
        (
            TEXT.replace("x=0", "x=left"),
            "fonts/block.fnt:4:12: `x` is \"left\"",
        ),
        (
            TEXT.into(),
            "fonts/block.fnt: it needs fonts/pages/0.png: no such file",
        ),
        (String::new(), "fonts/block.fnt: the file is empty"),
        (
            "Hello".into(),
            "fonts/block.fnt: this is not a TrueType, OpenType or BMFont font",
        ),
    ] {
        let files = Memory::new();
        files.insert(FILE, text);
        let error = show(&files, FILE).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
