use serde::{Deserialize, Serialize};
use stage_save::SaveErrorKind::{Corrupt, Migration, Newer};
use stage_save::{OldSave, Save, SaveError};

use crate::common::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Level(u32);

impl Save for Level {
    const VERSION: u32 = 2;

    fn migrate(old: OldSave) -> Result<Self, SaveError> {
        assert_eq!(old.version(), 1);
        Ok(Level(old.read::<Progress>()?.level))
    }
}

#[test]
fn an_old_save_migrates_on_load_and_is_replaced_on_store() {
    let scratch = Scratch::new("migrate");
    scratch.write("a.ron", SAMPLE);
    let mut saves = scratch.saves();
    assert_eq!(saves.load("a"), Ok(Some(Level(3))));
    assert_eq!(scratch.read("a.ron"), SAMPLE);
    saves.store("a", &Level(4)).unwrap();
    assert_eq!(saves.load("a"), Ok(Some(Level(4))));
    assert_eq!(scratch.files(), [".lock", "a.ron"]);
}

#[test]
fn a_save_that_does_not_migrate_stays_until_a_store_keeps_it_aside() {
    let scratch = Scratch::new("unmigrated");
    scratch.write("a.ron", SAMPLE);
    let mut saves = scratch.saves();
    let says = "a.ron from version 1: this game reads only version 5";
    assert_fails(saves.load::<Plain<u8, 5>>("a"), Migration, says);
    assert_eq!(scratch.files(), ["a.ron"]);
    saves.store("a", &Plain::<u8, 5>(1)).unwrap();
    assert_eq!(scratch.read("a.ron.kept-1"), SAMPLE);
    assert_eq!(saves.take_warnings()[0].kind(), Migration);
}

#[test]
fn an_old_save_of_the_wrong_shape_is_told_from_a_damaged_one() {
    let mut wrong = holding("(version: 1, value: 7)");
    assert_fails(wrong.load::<Level>("a"), Migration, "line 1");
    assert_fails(holding(&SAMPLE[..30]).load::<Level>("a"), Corrupt, "line 3");
}

#[test]
fn a_newer_save_is_refused_and_never_overwritten_whatever_else_it_holds() {
    let says = "a.ron is version 7, from a newer game; this one reads up to version 1";
    for bytes in [
        &b"(version: 7, value: 1)"[..],
        b"(value: [A(b: 1)], version: 7)",
        b"(version: 7, packed: <\xff\x00>",
    ] {
        let mut saves = holding(bytes);
        assert_fails(saves.load::<Progress>("a"), Newer, says);
        assert_eq!(saves.load_or_default::<Progress>("a"), Progress::default());
        assert_eq!(saves.load_or_default::<Progress>("a"), Progress::default());
        assert_eq!(saves.take_warnings().len(), 1);
        assert_fails(saves.store("a", &sample()), Newer, "not overwritten");
        assert_eq!(saves.snapshot().unwrap()["a"], bytes);
    }
}
