use std::fs;

use stage_save::SaveErrorKind::Corrupt;

use crate::common::*;

#[test]
fn each_corrupt_save_is_reported_and_kept_under_a_name_of_its_own() {
    let scratch = Scratch::new("corrupt");
    let mut saves = scratch.saves();

    scratch.write("a.ron", "first");
    assert_fails(saves.load::<Progress>("a"), Corrupt, "kept as a.ron.kept-1");
    assert_eq!(saves.load::<Progress>("a"), Ok(None));

    scratch.write("a.ron", "second");
    assert_eq!(saves.load_or_default::<Progress>("a"), Progress::default());

    scratch.write("a.ron", "third");
    saves.store("a", &sample()).unwrap();
    assert_eq!(saves.load("a"), Ok(Some(sample())));
    saves.remove("a").unwrap();

    let kept = [1, 2, 3].map(|n| scratch.read(&format!("a.ron.kept-{n}")));
    assert_eq!(kept, ["first", "second", "third"]);
    let warnings = saves.take_warnings();
    assert_eq!(warnings.len(), 2);
    assert!(warnings[1].to_string().ends_with("kept as a.ron.kept-3"));
    assert_eq!(saves.take_warnings(), []);
}

#[test]
fn a_report_names_the_cause() {
    let deep = format!("(value: {}", "[".repeat(100_000));
    let huge = format!("{SAMPLE}{}", " ".repeat(16 << 20));
    let mistyped = SAMPLE.replace("level: 3", "level: -3");
    for (bytes, says) in [
        (&b""[..], "a.ron is corrupt: it is empty"),
        (b"(value: 1)", "no `version`"),
        (b"(version: -1, value: 1)", "line 1"),
        (b"(version: 1, value: \"Zo\xeb\")", "not text in UTF-8"),
        (b"\xff\xfe(\0v", "not text in UTF-8 or UTF-16"),
        (b"\xff\xfe(\0\0\xd8)\0", "not text in UTF-8 or UTF-16"),
        (mistyped.as_bytes(), "line 5"),
        (deep.as_bytes(), "nested too deeply"),
        (huge.as_bytes(), "larger than 16 MiB"),
    ] {
        assert_fails(holding(bytes).load::<Progress>("a"), Corrupt, says);
    }
}

#[test]
fn a_save_cut_short_anywhere_is_corrupt() {
    for end in 0..SAMPLE.trim_end().len() {
        let mut saves = holding(&SAMPLE.as_bytes()[..end]);
        assert_fails(saves.load::<Progress>("a"), Corrupt, "kept as");
    }
}

#[test]
fn a_default_that_stood_in_for_an_unreadable_save_does_not_destroy_it() {
    let scratch = Scratch::new("unreadable");
    let path = scratch.0.join("a.ron");
    fs::create_dir_all(&path).unwrap();
    let mut saves = scratch.saves();
    let progress: Progress = saves.load_or_default("a");

    fs::remove_dir(&path).unwrap();
    scratch.write("a.ron", SAMPLE);
    saves.store("a", &progress).unwrap();
    saves.store("a", &progress).unwrap();
    assert_eq!(scratch.read("a.ron.kept-1"), SAMPLE);
    assert_eq!(scratch.files(), [".lock", "a.ron", "a.ron.kept-1"]);
}
