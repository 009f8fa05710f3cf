//! Saves that another program has open, as a virus scanner does on Windows.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::thread;
use std::time::Duration;

use stage_save::SaveErrorKind::{Corrupt, Storage};

use crate::common::{Plain, SAMPLE, Scratch, assert_fails};

const SHARE_NOTHING: u32 = 0;
const SHARE_READING: u32 = 1;

fn hold(scratch: &Scratch, file: &str, sharing: u32) -> File {
    let mut options = File::options();
    let options = options.read(true).share_mode(sharing);
    options.open(scratch.0.join(file)).unwrap()
}

fn let_go_soon(file: File) {
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(50));
        drop(file);
    });
}

#[test]
fn each_step_waits_for_a_file_that_is_held_for_a_moment() {
    let scratch = Scratch::new("held-briefly");
    let mut saves = scratch.saves();
    saves.store("a", &Plain::<u8>(0)).unwrap();
    scratch.write(".draft", "left by a crash");
    for (value, file) in (1..).zip([".draft", ".lock", "a.ron"]) {
        let_go_soon(hold(&scratch, file, SHARE_READING));
        saves.store("a", &Plain::<u8>(value)).unwrap();
        let_go_soon(hold(&scratch, "a.ron", SHARE_NOTHING));
        assert_eq!(saves.load("a").unwrap(), Some(Plain::<u8>(value)));
    }
    let_go_soon(hold(&scratch, "a.ron", SHARE_READING));
    saves.remove("a").unwrap();

    scratch.write("b.ron", "damaged");
    let_go_soon(hold(&scratch, "b.ron", SHARE_READING));
    assert_fails(saves.load::<Plain<u8>>("b"), Corrupt, "it is kept as");
    assert_eq!(scratch.files(), [".lock", "b.ron.kept-1"]);
}

#[test]
fn a_file_that_stays_held_is_an_error_and_keeps_its_value() {
    let scratch = Scratch::new("held-for-good");
    scratch.write("a.ron", SAMPLE);
    let _held = hold(&scratch, "a.ron", SHARE_READING);
    let stored = scratch
        .saves()
        .store("a", &crate::common::Progress::default());
    assert_fails(stored, Storage, "a.ron");
    assert_eq!(scratch.read("a.ron"), SAMPLE);
    assert_eq!(scratch.files(), [".lock", "a.ron"]);
}
