use std::fs;
use std::path::PathBuf;

use stage_assets::{Cause, Limits, decode_text, read_file, read_text};

/// An empty folder of this test's own.
pub(crate) fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"))
        .join("assets")
        .join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn text_reads_the_same_however_an_editor_saved_it() {
    let text = "shïp 🚀";
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [
        text.into(),
        marked.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(decode_text(&bytes, &Limits::default()).as_deref(), Ok(text));
    }
}

#[test]
fn broken_text_says_where() {
    let message = |bytes: &[u8]| {
        decode_text(bytes, &Limits::default())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        message(b"a\nsh\xefp"),
        "line 2 is not UTF-8 text; save the file as UTF-8"
    );
    assert_eq!(
        message(b"\xff\xfea"),
        "its UTF-16 text is broken or cut off"
    );
    assert_eq!(
        message(b"\xfe\xff\xd8\0\0a"),
        "its UTF-16 text is broken or cut off"
    );
    // A replacement character that the file really holds is no damage.
    assert!(message(b"\xef\xbb\xbf\xef\xbf\xbd\n\n\xc3").starts_with("line 3 "));
    assert_eq!(message(b"\xef\xbb\xbf\r\n"), "the file is empty");
}

#[test]
fn a_path_in_the_wrong_case_names_the_file_that_exists() {
    let folder = folder("case");
    fs::create_dir(folder.join("Art")).unwrap();
    fs::write(folder.join("Art/Éclair.PNG"), "x").unwrap();
    let read = |name| read_file(folder.join(name), &Limits::default());
    if !folder.join("art").exists() {
        assert_eq!(
            read("art/éclair.png").unwrap_err().cause,
            Cause::WrongCase(folder.join("Art/Éclair.PNG"))
        );
    }
    let error = read("art/other.png").unwrap_err();
    assert_eq!(
        error.to_string(),
        format!("{}: no such file", folder.join("art/other.png").display())
    );
    assert!(
        read("Art")
            .unwrap_err()
            .to_string()
            .ends_with("this is a folder, not a file")
    );
}

#[test]
fn a_file_over_its_limit_is_refused() {
    let path = folder("limit").join("long.txt");
    fs::write(&path, "12345").unwrap();
    let limits = |text_bytes| Limits {
        text_bytes,
        ..Limits::default()
    };
    assert_eq!(read_text(&path, &limits(5)).as_deref(), Ok("12345"));
    assert_eq!(
        read_text(&path, &limits(4)).unwrap_err().cause.to_string(),
        "too large at 5 bytes: the limit `text_bytes` is 4"
    );
}
