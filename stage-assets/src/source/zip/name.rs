//! The names of entries, which each tool writes in its own way.

use rawzip::ZipFileHeaderRecord;
use rawzip::extra_fields::ExtraFieldId;

use crate::path::normalise;
use crate::source::leaves_source;

/// Bytes 128 to 255 of code page 850, which Windows uses for names in western Europe. The standard
/// says 437, as in the United States, and 850 has each of its accented letters in the same place.
const CODE_PAGE: &str = "\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒ\
    áíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀\
    ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";

/// The path of an entry in the store's spelling. `None` for a folder, for Finder's copies of
/// attributes, and for a name that leads out of the archive.
pub(super) fn path_of(record: &ZipFileHeaderRecord<'_>) -> Option<String> {
    let name = decode(record);
    let path = normalise(name.trim_start_matches(['/', '\\']));
    let is_folder = path.is_empty() || name.ends_with(['/', '\\']);
    (!is_folder && !path.starts_with("__MACOSX/") && !leaves_source(&path)).then_some(path)
}

fn decode(record: &ZipFileHeaderRecord<'_>) -> String {
    let raw = record.file_path().as_bytes();
    // Finder and `zip` write UTF-8 without the flag that says so, so the flag is not asked.
    if let Ok(name) = str::from_utf8(unicode_name(record, raw).unwrap_or(raw)) {
        return name.into();
    }
    let letter = |&byte: &u8| match byte.checked_sub(128) {
        Some(index) => CODE_PAGE.chars().nth(index.into()),
        None => Some(byte.into()),
    };
    raw.iter().filter_map(letter).collect()
}

/// The UTF-8 that WinZip, WinRAR and 7-Zip put beside a name in a code page. It comes with that
/// name's checksum, which shows whether a tool has since changed one and not the other.
fn unicode_name<'a>(record: &'a ZipFileHeaderRecord<'_>, raw: &[u8]) -> Option<&'a [u8]> {
    let mut fields = record.extra_fields();
    let (_, field) = fields.find(|&(id, _)| id == ExtraFieldId::INFO_ZIP_UNICODE_PATH)?;
    let (checksum, name) = field.strip_prefix(&[1])?.split_first_chunk()?;
    (u32::from_le_bytes(*checksum) == rawzip::crc32(raw) && !name.is_empty()).then_some(name)
}
