//! Bytes into text, in the encodings that editors write.

pub(crate) struct Text {
    /// With a replacement character for whatever could not be decoded.
    pub(crate) content: String,
    pub(crate) intact: bool,
}

pub(crate) fn decode(bytes: &[u8]) -> Text {
    // RON starts with an ASCII character, so a zero beside it gives away UTF-16 with no mark.
    let mut text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => Text {
            content: String::from_utf8_lossy(bytes).into_owned(),
            intact: str::from_utf8(bytes).is_ok(),
        },
    };
    // A string typed over several lines must not depend on the editor's line ends.
    text.content = text
        .content
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    text
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Text {
    let (pairs, rest) = bytes.as_chunks();
    let chars = char::decode_utf16(pairs.iter().copied().map(unit));
    let intact = rest.is_empty() && chars.clone().all(|c| c.is_ok());
    let content = chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
    Text {
        content: content.collect(),
        intact,
    }
}
