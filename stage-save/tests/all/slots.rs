use stage_save::SaveErrorKind::{BadName, Storage};
use stage_save::Saves;

use crate::common::*;

#[test]
fn values_are_stored_listed_replaced_and_removed() {
    let scratch = Scratch::new("basics");
    for mut saves in [scratch.saves(), Saves::in_memory()] {
        for (slot, value) in [("a-b", 1), ("a", 2), ("a", 3)] {
            saves.store(slot, &Plain::<u8>(value)).unwrap();
        }
        assert_eq!(saves.slots().unwrap(), ["a", "a-b"]);
        assert_eq!(saves.load("a"), Ok(Some(Plain::<u8>(3))));
        saves.remove("a").unwrap();
        assert_eq!(saves.load::<Plain<u8>>("a"), Ok(None));
        assert_eq!(saves.take_warnings(), []);
    }
    assert_eq!(scratch.saves().load("a-b"), Ok(Some(Plain::<u8>(1))));
}

#[test]
fn only_a_store_creates_the_folder() {
    let scratch = Scratch::new("untouched");
    let mut saves = scratch.saves();
    assert_eq!(saves.load_or_default::<Progress>("a"), Progress::default());
    assert!(saves.snapshot().unwrap().is_empty());
    saves.remove("a").unwrap();
    assert_eq!(saves.take_warnings(), []);
    assert!(!scratch.0.exists());
}

#[test]
fn a_name_that_is_not_one_plain_file_everywhere_is_refused() {
    let scratch = Scratch::new("names");
    let mut saves = scratch.saves();
    let long = "a".repeat(65);
    let names = "|.|..|../a|a/b|/a|a\\b|c:a|a.|a |a?|a*|a\0|a\n|Save|é|con|nul|com1|lpt9|.lock";
    for name in names.split('|').chain([long.as_str()]) {
        let says = format!("{name:?}");
        assert_fails(saves.store(name, &sample()), BadName, &says);
        assert_fails(saves.load::<Progress>(name), BadName, &says);
        assert_fails(saves.remove(name), BadName, &says);
    }
    assert!(!scratch.0.exists());
    for name in ["console", "com", "com10", "slot_1", "-", &long[1..]] {
        saves.store(name, &sample()).unwrap();
    }
}

#[test]
fn other_files_in_the_folder_are_not_slots() {
    let scratch = Scratch::new("others");
    for file in ["a.ron", "a.ron.kept-1", "a copy.ron", "notes.txt", ".draft"] {
        scratch.write(file, SAMPLE);
    }
    std::fs::create_dir(scratch.0.join("b.ron")).unwrap();
    let mut saves = scratch.saves();
    assert_eq!(saves.slots().unwrap(), ["a"]);
    assert_fails(
        saves.store("b", &sample()),
        Storage,
        "b.ron: it is not a file",
    );
}

#[test]
fn a_folder_that_cannot_be_used_is_an_error_on_use() {
    let scratch = Scratch::new("blocked");
    scratch.write("file", "");
    for (mut saves, says) in [
        (Saves::in_folder(scratch.0.join("file")), "cannot create"),
        (Saves::in_folder(""), "cannot keep saves in"),
        (Saves::for_game("?"), "no letter or digit"),
    ] {
        assert_fails(saves.store("a", &sample()), Storage, says);
    }
}

#[test]
fn a_snapshot_behaves_as_its_folder_does() {
    let scratch = Scratch::new("snapshot");
    scratch.write("good.ron", SAMPLE);
    scratch.write("corrupt.ron", [0xc3, 0x28]);
    scratch.write("newer.ron", "(version: 2, value: 1)");
    scratch.write("older.ron", "(version: 0, value: 1)");
    scratch.write("huge.ron", format!("{SAMPLE}{}", " ".repeat(17 << 20)));
    let copy = Saves::from_snapshot(scratch.saves().snapshot().unwrap());

    let [folder, copy] = [scratch.saves(), copy].map(|mut saves| {
        let mut seen = Vec::new();
        for slot in ["good", "corrupt", "newer", "older", "huge", "missing"] {
            let slots = saves.slots().unwrap();
            let loads = [(); 2].map(|()| saves.load::<Progress>(slot).map_err(|e| e.kind()));
            let store = saves.store(slot, &sample()).map_err(|e| e.kind());
            seen.push((slots, loads, store, saves.take_warnings().len()));
        }
        (seen, saves.snapshot().unwrap())
    });
    assert_eq!(folder, copy);
    assert_eq!(folder.0[0].0.len(), 5);
}
