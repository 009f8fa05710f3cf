//! How a text object looks.

use stage_assets::Cause;
use stage_core::glam::vec2;

use super::element::Element;
use crate::TextFormat;

const ACROSS: [(&str, f32); 4] = [
    ("left", 0.0),
    ("center", 0.5),
    ("right", 1.0),
    ("justify", 0.0),
];
const DOWN: [(&str, f32); 3] = [("top", 0.0), ("center", 0.5), ("bottom", 1.0)];

pub(super) fn format(text: Element<'_>) -> Result<TextFormat, Cause> {
    let plain = TextFormat::default();
    let flag = |name| text.flag(name).map(|flag| flag == Some(true));
    Ok(TextFormat {
        family: text.string("fontfamily"),
        size: (text.number("pixelsize")?.filter(|&size| size > 0.0)).unwrap_or(plain.size),
        color: text.color("color")?.unwrap_or(plain.color),
        wrap: flag("wrap")?,
        align: vec2(
            text.choice("halign", "alignment", &ACROSS)?,
            text.choice("valign", "alignment", &DOWN)?,
        ),
        bold: flag("bold")?,
        italic: flag("italic")?,
        underline: flag("underline")?,
        strikeout: flag("strikeout")?,
        ..plain
    })
}
