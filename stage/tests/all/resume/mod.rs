//! Carrying on from a recording, and starting a replay in its middle.

mod files;
mod handover;
mod outputs;
mod seek;

use std::path::{Path, PathBuf};
use std::time::Duration;

use stage::Runtime;
use stage::input::Event;
use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage::time::{LoopOptions, Step};

use crate::probe::{Probe, app, frame, logged, scratch};
use crate::replay::{self, Nosy};

/// A game whose ticks, paused or not, are a closure.
struct Ticks<F>(F);

impl<F: FnMut(&mut Context) -> Result> Game for Ticks<F> {
    fn ready(_: &mut Context) -> Result<Self> {
        Err(Error::new("it is made by `start`"))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0(ctx)
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        self.0(ctx)
    }
}

fn start<F: FnMut(&mut Context) -> Result>(app: App, tick: F) -> Result<Runtime<Ticks<F>>> {
    app.start_with(|_| Ok(Ticks(tick)))
}

fn flagged(line: &str) -> App {
    let words = line.split_whitespace();
    (app().isolated().flags(Flags::standard())).command_line(words)
}

/// Records the probe for this many frames, or until it is over.
fn recorded(name: &str, keys: &str, frames: u64) -> PathBuf {
    let path = scratch(&format!("resume-{name}.replay"));
    let app = app().isolated().keys(keys.parse().unwrap()).record(&path);
    let mut runtime = app.start::<Probe>().unwrap();
    runtime.step(frames).ok();
    runtime.abort().unwrap();
    logged();
    path
}

fn resumed(path: &Path) -> App {
    app().isolated().resume(path)
}

fn x_of(runtime: &Runtime<Probe>) -> f32 {
    let square = runtime.context().stage.node(runtime.game().square);
    square.unwrap().pos().x
}

#[test]
fn a_resumed_run_is_the_straight_one_wherever_it_was_cut() {
    let keys = "Right:2-6,Right:9-14,Up:6-9";
    let line = format!("--keys {keys} --ticks 16");
    let straight = recorded("straight", keys, 16);
    for cut in 0..16 {
        let (part, whole) = (recorded("part", keys, cut.max(1)), scratch("resume-whole"));
        let app = flagged(&line).resume(&part).seek(cut).record(&whole);
        let mut runtime = app.start::<Probe>().unwrap();
        assert_eq!(runtime.ticks(), cut);
        runtime.step(u64::MAX).unwrap();
        assert_eq!((runtime.ticks(), x_of(&runtime)), (16, 90.0), "{cut}");
        runtime.abort().unwrap();
        // The made-up clock starts again, and so rounds to other nanoseconds.
        let text = |path| (std::fs::read_to_string(path).unwrap()).replace("66666)", "66667)");
        assert_eq!(text(&whole), text(&straight), "{cut}");
    }
}

#[test]
fn every_kind_of_step_resumes_to_the_recorded_state_and_records_on() {
    let steps = [
        Step::default(),
        Step::Variable,
        Step::Constant { rate: 50.0 },
    ];
    for (seed, step) in (0..9).zip(steps.into_iter().cycle()) {
        let path = scratch("resume-nosy.replay");
        replay::record(&path, step, seed);
        let mut whole = replay::app().replay(&path).start::<Nosy>().unwrap();
        whole.step(u64::MAX).unwrap();

        let app = replay::app().resume(&path).record(&path);
        let mut runtime = app.start::<Nosy>().unwrap();
        let state = |run: &Runtime<Nosy>| (run.ticks(), run.game().sum, run.context().size());
        assert_eq!(state(&runtime), state(&whole), "{step:?} {seed}");
        drop(whole);

        let ctx = runtime.context();
        let (tick, time) = (ctx.tick(), ctx.time() + f64::from(ctx.dt()));
        if ctx.is_paused() {
            runtime.push(Event::KeyDown(Key::P));
        }
        while runtime.context().tick() == tick {
            runtime.step(1).unwrap();
        }
        assert_eq!(runtime.context().tick(), tick + 1);
        assert!((runtime.context().time() - time).abs() < 1e-6, "{step:?}");
        runtime.step(20).unwrap();
        let ended = state(&runtime);
        runtime.abort().unwrap();

        let mut again = replay::app().replay(&path).start::<Nosy>().unwrap();
        again.step(u64::MAX).unwrap();
        assert_eq!(state(&again), ended, "{step:?} {seed}");
    }
}

#[test]
fn a_recording_of_version_1_resumes() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/version-1.replay");
    let mut runtime = replay::app().resume(sample).start::<Nosy>().unwrap();
    let reached = (runtime.ticks(), runtime.game().sum);
    assert_eq!(reached, (146, 2550.1390304200354));
    runtime.step(5).unwrap();
    assert!(!runtime.is_over());
}

#[test]
fn nothing_is_drawn_on_the_way_and_no_burst_of_ticks_follows() {
    let path = recorded("burst", "", 3);
    let time = LoopOptions {
        max_frame_rate: Some(60.0),
        ..LoopOptions::default()
    };
    let mut runtime = resumed(&path).time(time).start::<Probe>().unwrap();
    assert_eq!(logged(), "ready, update 0, update 1, update 2");
    assert_eq!(frame(&mut runtime, 9_000), "draw");
    assert_eq!(frame(&mut runtime, 9_017), "update 3, draw");
}

#[test]
fn the_tick_that_quit_or_failed_is_left_out() {
    for keys in ["Right:0-9,Q:4-5", "Right:0-9,E:4-5"] {
        let mut runtime = resumed(&recorded("ended", keys, 9))
            .start::<Probe>()
            .unwrap();
        assert_eq!((runtime.ticks(), x_of(&runtime)), (4, 40.0), "{keys}");
        runtime.step(3).unwrap();
        assert_eq!((runtime.ticks(), x_of(&runtime)), (7, 40.0), "{keys}");
    }
}

#[test]
fn a_changed_game_that_quits_or_fails_on_the_way_says_so() {
    let path = recorded("changed", "", 9);
    let quitter = |ctx: &mut Context| {
        if ctx.tick() == 5 {
            ctx.quit();
        }
        Ok(())
    };
    let error = start(resumed(&path), quitter).unwrap_err().to_string();
    assert!(error.contains("resume-changed.replay: the game quit"));
    assert!(error.contains("--seek 5 "), "{error}");
    assert_eq!(start(resumed(&path).seek(5), quitter).unwrap().ticks(), 5);

    let failing = recorded("failing", "E:4-5", 9);
    let app = app().isolated().replay(failing).record(&path);
    let mut mended = start(app, |_| Ok(())).unwrap();
    mended.step(u64::MAX).and_then(|()| mended.abort()).unwrap();
    let error = resumed(&path).start::<Probe>().unwrap_err();
    assert_eq!(error.to_string(), "it broke");
    assert!(logged().ends_with("update 4, shutdown"));
}

#[test]
fn a_changed_game_that_pauses_otherwise_gets_all_the_input_and_no_more_ticks() {
    let path = scratch("resume-pauses.replay");
    let mut runtime = app().isolated().record(&path).start::<Probe>().unwrap();
    for key in [Key::P, Key::A, Key::P, Key::B] {
        runtime.push(Event::KeyDown(key));
        runtime.push(Event::KeyUp(key));
        runtime.step(10).unwrap();
    }
    let ticks = runtime.ticks();
    runtime.abort().unwrap();

    for (pauses, expected) in [(false, ticks), (true, 1)] {
        let mut presses = Vec::new();
        let runtime = start(resumed(&path), |ctx| {
            let is_press = |event: &&Event| matches!(event, Event::KeyDown(_));
            presses.extend(ctx.input.events().iter().filter(is_press).cloned());
            ctx.set_paused(pauses);
            Ok(())
        });
        assert_eq!(runtime.unwrap().ticks(), expected);
        assert_eq!(
            presses,
            [Key::P, Key::A, Key::P, Key::B].map(Event::KeyDown)
        );
    }
}

#[test]
fn any_time_scale_takes_one_frame_for_each_tick_and_is_kept() {
    let path = recorded("slow", "", 50);
    for (scale, ticks_in_a_second) in [(0.000_001, 0), (0.5, 30), (-3.0, 180)] {
        let mut runtime = start(resumed(&path), |ctx| ctx.set_time_scale(scale)).unwrap();
        assert_eq!(runtime.ticks(), 50);
        for tenth in 0..=10 {
            let now = Duration::from_millis(100 * tenth);
            runtime.frame(now, &mut SoftRenderer::new()).unwrap();
        }
        assert_eq!(runtime.ticks(), 50 + ticks_in_a_second);
    }
}

#[test]
fn flags_that_conflict_are_named() {
    for (line, part) in [
        ("--resume a --replay b", "--resume cannot go with --replay"),
        ("--resume a --seed 1", "--seed cannot go with --resume"),
        ("--resume a --wav a", "named for two purposes"),
        ("--resume a --record a --wav a", "named for two purposes"),
        ("--seek 1", "needs --replay or --resume"),
        ("--replay a --seek=-1", "--seek cannot be \"-1\""),
    ] {
        let error = flagged(line).start::<Probe>().unwrap_err();
        assert!(error.to_string().contains(part), "{line}: {error}");
        assert_eq!(error.exit_code(), 2);
    }
}

#[test]
fn a_game_keeps_its_own_flags_of_these_names() {
    let flags = (Flags::standard().switch("resume", "load the last save")).option("seek", "X", "");
    let app = app().isolated().flags(flags);
    let app = app.command_line(["--resume", "--seek", "gold"]);
    let runtime = app.start::<Probe>().unwrap();
    assert!(runtime.context().args().is_set("resume"));
    assert!(!runtime.context().is_replaying());
}
