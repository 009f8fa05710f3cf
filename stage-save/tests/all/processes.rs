//! Each test here runs itself again as a child process, which takes the first branch.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use stage_save::Saves;

use crate::common::*;

const FOLDER: &str = "STAGE_SAVE_TEST_FOLDER";

fn saves_of_child() -> Option<Saves> {
    env::var_os(FOLDER).map(Saves::in_folder)
}

/// Makes a command that starts this binary run the current test.
fn as_child(mut command: Command, scratch: &Scratch, test: &str) -> Command {
    command
        .args(["--exact", &format!("processes::{test}"), "--nocapture"])
        .env(FOLDER, &scratch.0)
        .stdout(Stdio::null());
    command
}

fn this_binary() -> Command {
    Command::new(env::current_exe().unwrap())
}

type Counted = Plain<(u32, String)>;

/// Large, and different all through for each count, so that a mixture of two cannot pass.
fn counted(count: u32) -> Counted {
    Plain((count, format!("{count:08}").repeat(8_000)))
}

#[track_caller]
fn load_count(saves: &mut Saves, slot: &str) -> u32 {
    let value: Counted = saves.load(slot).unwrap().unwrap();
    assert!(value == counted(value.0.0), "the value is torn");
    value.0.0
}

#[test]
fn a_kill_leaves_the_old_value_or_the_new() {
    if let Some(mut saves) = saves_of_child() {
        for count in load_count(&mut saves, "a") + 1.. {
            // Panics once the parent has gone, so this process cannot outlive it.
            eprintln!("{count}");
            saves.store("a", &counted(count)).unwrap();
        }
    }
    let scratch = Scratch::new("kill");
    let mut saves = scratch.saves();
    saves.store("a", &counted(0)).unwrap();
    for round in 0..200 {
        let test = "a_kill_leaves_the_old_value_or_the_new";
        let mut command = as_child(this_binary(), &scratch, test);
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut begun = lines.map(|line| line.unwrap().parse::<u32>().unwrap());
        let first = begun.next().unwrap();
        // Spreads the kills over the steps of a store.
        thread::sleep(Duration::from_micros(round * 37));
        child.kill().unwrap();
        child.wait().unwrap();

        let new = begun.last().unwrap_or(first);
        assert!([new - 1, new].contains(&load_count(&mut saves, "a")));
    }
    saves.store("a", &counted(0)).unwrap();
    assert_eq!(scratch.files(), [".lock", "a.ron"]);
}

#[test]
fn two_processes_store_at_once() {
    if let Some(mut saves) = saves_of_child() {
        let own = std::process::id();
        for count in 1..=40 {
            saves.store("both", &counted(own)).unwrap();
            saves.store(&own.to_string(), &counted(count)).unwrap();
            load_count(&mut saves, "both");
            assert_eq!(load_count(&mut saves, &own.to_string()), count);
        }
        return;
    }
    let scratch = Scratch::new("two");
    scratch.write("both.ron", "damaged");
    let mut command = as_child(this_binary(), &scratch, "two_processes_store_at_once");
    let mut children = [(); 2].map(|()| command.spawn().unwrap());
    for child in &mut children {
        assert!(child.wait().unwrap().success());
        assert_eq!(
            load_count(&mut scratch.saves(), &child.id().to_string()),
            40
        );
    }
    assert_eq!(scratch.read("both.ron.kept-1"), "damaged");
    assert_eq!(scratch.files().len(), 5);
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_value() {
    if let Some(mut saves) = saves_of_child() {
        let outcome = saves.store("a", &counted(2));
        assert_fails(
            outcome,
            stage_save::SaveErrorKind::Storage,
            "a.ron: File too large",
        );
        return saves.store("small", &sample()).unwrap();
    }
    let scratch = Scratch::new("full");
    scratch.saves().store("a", &counted(1)).unwrap();

    // With its signal ignored, a limit on file size fails a write midway, as a full disk does.
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 8; exec "$0" "$@""#]);
    shell.arg(env::current_exe().unwrap());
    let test = "a_write_that_runs_out_of_room_leaves_the_old_value";
    assert!(as_child(shell, &scratch, test).status().unwrap().success());

    assert_eq!(load_count(&mut scratch.saves(), "a"), 1);
    assert_eq!(scratch.files(), [".lock", "a.ron", "small.ron"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_keeps_its_saves_in_the_data_folder() {
    if saves_of_child().is_some() {
        return Saves::for_game("My Game").store("a", &sample()).unwrap();
    }
    let scratch = Scratch::new("data");
    let test = "a_game_keeps_its_saves_in_the_data_folder";
    let mut command = as_child(this_binary(), &scratch, test);
    command.env("XDG_DATA_HOME", &scratch.0);
    assert!(command.status().unwrap().success());
    assert_eq!(scratch.read("my-game/saves/a.ron"), SAMPLE);
}
