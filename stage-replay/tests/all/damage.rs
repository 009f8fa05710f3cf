use std::io::{self, Read};

use stage_replay::{ReadError, Reader};

use crate::round_trip::{SAMPLE, read};

#[test]
fn a_recording_reads_the_same_as_editors_and_shells_save_it() {
    let windows = format!("\u{feff}{}\r\n", SAMPLE.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    for variant in [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        windows.clone().into_bytes(),
        SAMPLE.trim_end().into(),
        SAMPLE.replace('\n', " \n\n").into_bytes(),
    ] {
        assert_eq!(read(&variant).unwrap(), read(SAMPLE.as_bytes()).unwrap());
    }
}

#[test]
fn one_that_is_cut_off_anywhere_keeps_its_whole_ticks_and_ends_in_a_broken_one() {
    let whole = read(SAMPLE.as_bytes()).unwrap().1;
    for end in SAMPLE.find("Surface").unwrap()..SAMPLE.len() - "d\n".len() {
        let (_, ticks) = read(&SAMPLE.as_bytes()[..end]).unwrap();
        let (last, before) = ticks.split_last().unwrap();
        let ended = SAMPLE.as_bytes()[..end]
            .windows(2)
            .filter(|pair| pair == b"})");
        assert!(last.broke_off && before == &whole[..ended.count()], "{end}");
    }
}

#[test]
fn a_bad_line_is_named() {
    for (from, to, wanted) in [
        (
            "replay 2",
            "replay 3",
            "a recording of version 3 is not supported",
        ),
        ("stage", "<html>", "this is not a recording"),
        (SAMPLE, "", "this is not a recording"),
        (
            SAMPLE,
            "stage replay 2\n",
            "line 2: the recording is cut off",
        ),
        ("seed", "sed", "line 2: column"),
        ("KeyDown(Up)", "KeyDown(Any)", "line 9: column 16"),
        (
            "Delta(0.1",
            "Delta(9e9",
            "line 7: a recorded tick must be shorter",
        ),
        ("Paused({})", "Paused(5)", "line 11: column"),
        (
            "Paused({})",
            "Save(\"a\",Raw([]))",
            "line 11: a save comes after",
        ),
        ("End", "End\nTick({})", "line 14: it comes after `End`"),
    ] {
        let error = read(SAMPLE.replacen(from, to, 1).as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(wanted), "{error}");
    }
    let latin_1: Vec<_> = SAMPLE.chars().map(|letter| letter as u8).collect();
    let error = read(&latin_1).unwrap_err();
    assert_eq!(error.to_string(), "line 2: it is not UTF-8 text");
}

#[test]
fn an_endless_line_is_refused() {
    let error = Reader::new(io::repeat(0)).unwrap_err();
    assert!(matches!(error, ReadError::NotARecording));
    let error = Reader::new(b"stage replay 2\n".chain(io::repeat(b'x'))).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2: it is longer than 268435456 bytes"
    );
}
