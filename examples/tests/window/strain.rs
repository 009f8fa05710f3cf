//! Windows that are shaken, closed and interrupted.

use stage::prelude::*;
use stage::tree::Rng;

use crate::desktop::Open;
use crate::support::subject::{WHOLE_LIFE, subject, take_over_if_subject};
use crate::support::{difference, example, folder, screenshot};

#[test]
#[ignore = "needs a display"]
fn closing_or_a_signal_runs_each_exit_hook_and_the_shutdown_once() {
    take_over_if_subject();
    for (line, life) in [
        ("--renderer gl", WHOLE_LIFE),
        ("--renderer soft", WHOLE_LIFE),
        ("--mode paused", WHOLE_LIFE),
        ("--mode on-demand", WHOLE_LIFE),
        ("--mode plain", "running, shutdown"),
    ] {
        for (ending, code) in [("close", 0), ("INT", 130), ("TERM", 143)] {
            let folder = folder("ending");
            let (mut command, log) = subject(&folder, &format!("{line} --record run.replay"));
            let mut window = Open::new("Subject", &mut command);
            log.wait_for("running");
            window.wait_for("a frame", |image| {
                image.pixel(1, 1) == Some(Color::BLUE.to_bytes())
            });
            match ending {
                "close" => window.close(),
                signal => window.game.signal(signal),
            }
            assert_eq!(window.exit_code(), code, "{line}, {ending}");
            assert_eq!(log.read(), life, "{line}, {ending}");
            let recording = std::fs::read_to_string(folder.join("run.replay")).unwrap();
            assert!(recording.ends_with("End\n"), "{line}, {ending}");
        }
    }
}

/// Resizes a window, with the focus coming and going and input in between.
fn storm(window: &mut Open, seed: u64) {
    let mut rng = Rng::new(seed);
    let mut side = move || *rng.choose(&[1, 1, 2, 3, 17, 64, 319, 640, 1100]).unwrap();
    for round in 0..60 {
        window.resize(side(), side());
        window.point_at(side() - 1, side() - 1);
        window.focus(round % 3 != 0);
    }
    for size in [uvec2(1, 1), uvec2(1, 700), uvec2(700, 1)] {
        window.resize(size.x, size.y);
        window.wait_for("a sliver", |image| image.size() == size);
        window.send("sleep 0.1");
    }
    window.focus(true);
    window.point_at(2000, 2000);
}

#[test]
#[ignore = "needs a display"]
fn a_window_draws_as_before_after_a_storm_of_resizes_and_focus_changes() {
    let at_rest = screenshot("storm", "ship", "--headless --ticks 0");
    for (seed, flags) in [(1, "--renderer gl"), (2, "--renderer soft")] {
        let mut window = Open::new("Ship", &mut example("ship", flags));
        storm(&mut window, seed);
        window.resize(800, 600);
        window.wait_for("the ship at rest", |image| {
            image.size() == at_rest.size() && difference(image, &at_rest) == 0.0
        });
        window.send("key Escape");
        assert_eq!(window.exit_code(), 0);
    }
}

#[test]
#[ignore = "needs a display"]
fn text_shapes_cameras_and_a_whole_game_outlive_the_storm_too() {
    for (seed, name, title, flags) in [
        (3, "salvage", "Salvage", "--renderer gl --stats"),
        (4, "salvage", "Salvage", "--renderer soft"),
        (5, "text", "Text", "--renderer gl"),
        (6, "cameras", "Cameras", "--renderer soft --stats"),
    ] {
        let mut command = example(name, flags);
        command.env("XDG_DATA_HOME", folder("storm-saves"));
        let mut window = Open::new(title, &mut command);
        storm(&mut window, seed);
        window.resize(640, 480);
        window.wait_for("a picture", |image| {
            let colors: std::collections::BTreeSet<_> = image.pixels().iter().collect();
            image.size() == uvec2(640, 480) && colors.len() > 8
        });
        window.close();
        assert_eq!(window.exit_code(), 0, "{name} {flags}");
    }
}
