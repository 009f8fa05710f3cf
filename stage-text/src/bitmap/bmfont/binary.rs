//! Spells the binary format out as the text one, so that one reader checks both.

use std::fmt::Write;

use super::{MAX_KERNINGS, MAX_PAGES};
use crate::FontError;
use crate::bitmap::MAX_CHARACTERS;

/// Each field's key and its length in bytes, which is negative if the field has a sign.
type Fields = &'static [(&'static str, i8)];

#[rustfmt::skip]
const INFO: Fields = &[
    ("size", -2), ("flags", 1), ("charset", 1), ("stretchH", 2), ("aa", 1), ("padding", 4),
    ("spacing", 2), ("outline", 1),
];
#[rustfmt::skip]
const COMMON: Fields = &[
    ("lineHeight", 2), ("base", -2), ("scaleW", 2), ("scaleH", 2), ("pages", 2), ("packed", 1),
    ("alphaChnl", 1), ("redChnl", 1),
];
#[rustfmt::skip]
const CHAR: Fields = &[
    ("id", -4), ("x", 2), ("y", 2), ("width", 2), ("height", 2), ("xoffset", -2), ("yoffset", -2),
    ("xadvance", -2), ("page", 1), ("chnl", 1),
];
const KERNING: Fields = &[("first", -4), ("second", -4), ("amount", -2)];

/// `bytes` follow the signature.
pub(super) fn to_text(bytes: &[u8]) -> Result<String, FontError> {
    let (&version, mut rest) = bytes.split_first().ok_or(FontError::Truncated)?;
    if version != 3 {
        return Err(FontError::Unsupported(format!(
            "version {version} of the binary BMFont format"
        )));
    }
    let (mut text, mut last) = (String::new(), 0);
    while let Some((&kind, after)) = rest.split_first() {
        // That bounds the text, as each block is bounded.
        if kind <= std::mem::replace(&mut last, kind) {
            return Err(FontError::Invalid(
                "the font's blocks are out of order".into(),
            ));
        }
        let (length, after) = after.split_first_chunk().ok_or(FontError::Truncated)?;
        let block;
        (block, rest) = (after.split_at_checked(u32::from_le_bytes(*length) as usize))
            .ok_or(FontError::Truncated)?;
        let mut spell = |name, fields, bytes| spell(name, fields, bytes, &mut text);
        // One more than a limit is enough for the reader to refuse the file.
        match kind {
            1 => spell("info", INFO, block)?,
            2 => spell("common", COMMON, block)?,
            3 => {
                let files = block.split(|&byte| byte == 0).filter(|it| !it.is_empty());
                for (id, file) in files.enumerate().take(MAX_PAGES + 1) {
                    let file = String::from_utf8_lossy(file).replace(['"', '\n', '\r'], "_");
                    _ = writeln!(text, "page id={id} file=\"{file}\"");
                }
            }
            4 => (block.chunks(20).take(MAX_CHARACTERS + 1))
                .try_for_each(|bytes| spell("char", CHAR, bytes))?,
            5 => (block.chunks(10).take(MAX_KERNINGS + 1))
                .try_for_each(|bytes| spell("kerning", KERNING, bytes))?,
            _ => {}
        }
    }
    Ok(text)
}

fn spell(name: &str, fields: Fields, mut bytes: &[u8], text: &mut String) -> Result<(), FontError> {
    text.push_str(name);
    for &(key, length) in fields {
        let field;
        (field, bytes) =
            (bytes.split_at_checked(length.unsigned_abs().into())).ok_or(FontError::Truncated)?;
        let is_negative = length < 0 && field.last().is_some_and(|&byte| byte >= 0x80);
        let digits = field.iter().rev();
        let value = digits.fold(-i64::from(is_negative), |sum, &it| sum << 8 | i64::from(it));
        _ = write!(text, " {key}={value}");
    }
    text.push('\n');
    Ok(())
}
