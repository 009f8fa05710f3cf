use std::borrow::Cow;

use crate::limits::check_bytes;
use crate::{Cause, Limits};

/// Text as editors save it: UTF-8 with or without a byte order mark, or UTF-16 with one.
pub fn decode_text<'a>(bytes: &'a [u8], limits: &Limits) -> Result<Cow<'a, str>, Cause> {
    check_bytes(bytes.len() as u64, "text_bytes", limits.text_bytes)?;
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?.into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => Cow::from(utf8(rest)?),
    };
    if text.trim().is_empty() {
        Err(Cause::Empty)
    } else {
        Ok(text)
    }
}

fn utf8(bytes: &[u8]) -> Result<&str, Cause> {
    str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        Cause::Invalid(format!(
            "line {line} is not UTF-8 text; save the file as UTF-8"
        ))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Cause> {
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok()
        .filter(|_| odd.is_empty())
        .ok_or_else(|| Cause::Invalid("its UTF-16 text is broken or cut off".into()))
}
