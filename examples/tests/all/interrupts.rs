//! Real signals to real processes.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;

use stage::prelude::*;

use crate::support::subject::{Log, WHOLE_LIFE, subject, take_over_if_subject};
use crate::support::{Running, eventually, example, folder, outcome, picture};

const SIGINT: i32 = 2;
const SIGTERM: i32 = 15;

fn running(label: &str, line: &str) -> (Running, Log) {
    take_over_if_subject();
    let (mut command, log) = subject(&folder(label), line);
    let game = Running::start(&mut command);
    log.wait_for("running");
    (game, log)
}

#[test]
fn a_signal_runs_each_exit_hook_and_the_shutdown_once() {
    for (line, signals, code, life) in [
        ("--headless", "INT", 130, WHOLE_LIFE),
        ("--headless", "TERM", 143, WHOLE_LIFE),
        ("--headless --mode plain", "INT", 130, "running, shutdown"),
        // As `timeout` sends them.
        ("--headless", "INT INT", 130, WHOLE_LIFE),
    ] {
        let (mut game, log) = running("signal", line);
        game.signal(signals);
        assert_eq!(game.end().code(), Some(code), "{line}, {signals}");
        assert_eq!(log.read(), life, "{line}, {signals}");
    }
}

#[test]
fn an_interrupted_run_leaves_whole_files() {
    let folder = folder("interrupted");
    let flags = "--headless --keys Up:0-30 --record run.replay --wav run.wav --clip run.gif \
                 --fps 2 --screenshot last.png";
    let mut game = Running::start(example("hello", flags).current_dir(&folder));
    let read = |name| fs::read(folder.join(name)).unwrap_or_default();
    eventually("a second of sound", || {
        (read("run.wav").len() > 200_000).then_some(())
    });
    game.signal("INT");
    assert_eq!(game.end().code(), Some(130));

    assert!(read("run.replay").ends_with(b"End\n"));
    assert_eq!(picture(folder.join("last.png")).size(), uvec2(800, 600));
    // The same run, let come to its end, writes the same bytes.
    let flags = "--headless --replay run.replay --wav whole.wav --clip whole.gif --fps 2";
    assert_eq!(outcome(example("hello", flags).current_dir(&folder)).0, 0);
    assert!(read("run.wav") == read("whole.wav"));
    assert!(read("run.gif") == read("whole.gif"));
}

#[test]
fn a_second_ctrl_c_ends_a_game_that_hangs() {
    let (mut game, log) = running("hung", "--headless --mode hung");
    let mut presses = 0;
    let status = eventually("it to die", || {
        game.status().or_else(|| {
            game.signal("INT");
            presses += 1;
            None
        })
    });
    assert_eq!(status.signal(), Some(SIGINT));
    assert!(presses > 1 && log.read().ends_with("running"));
}

#[test]
fn signals_are_left_alone_by_a_runtime_that_is_only_started_and_after_a_run() {
    let (mut game, _) = running("started", "--headless --mode started");
    game.signal("TERM");
    assert_eq!(game.end().signal(), Some(SIGTERM));

    let (mut game, log) = running("lingering", "--headless --ticks 5 --mode lingering");
    log.wait_for("lingering");
    game.signal("TERM");
    assert_eq!(game.end().signal(), Some(SIGTERM));
}
