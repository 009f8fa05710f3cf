use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use stage::Runtime;
use stage::assets::{Handle, Memory, Request, Source};
use stage::input::Event;
use stage::prelude::*;
use stage::save::{Save, Saves};
use stage::soft::SoftRenderer;
use stage::time::{LoopOptions, Step, Timers};
use stage::tree::Rng;

use crate::probe::scratch;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Runs(pub(crate) u32);

impl Save for Runs {
    const VERSION: u32 = 1;
}

/// A game whose state depends on everything that a tick can see from outside.
pub(crate) struct Nosy {
    dot: NodeId,
    pub(crate) sum: f64,
    timers: Timers<()>,
    story: Option<Handle<String>>,
    /// The tick from which it misbehaves.
    drifts_at: u64,
}

impl Game for Nosy {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let runs = ctx.saves.load_or_default::<Runs>("runs").0 + 1;
        ctx.saves.store("runs", &Runs(runs))?;
        let mut timers = Timers::new();
        timers.every_real(0.07, ())?;
        let dot = ctx.label_add(None, ctx.center(), runs, &TextStyle::default())?;
        Ok(Self {
            dot,
            sum: runs.into(),
            timers,
            story: None,
            drifts_at: u64::MAX,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.paused(ctx)?;
        let story = self
            .story
            .as_ref()
            .and_then(|story| ctx.assets.get(story))
            .map_or(0, String::len);
        self.sum += f64::from(ctx.rng.unit() * ctx.dt() * ctx.size().x) + ctx.time() + story as f64;
        self.sum += f64::from(ctx.tick() >= self.drifts_at);
        ctx.hash_state(&self.sum);
        if let Some(mouse) = ctx.input.mouse_pos() {
            ctx.stage.node_mut(self.dot)?.set_pos(mouse);
        }
        let key = ctx.input.presses().next();
        match key {
            Some(key) if key == Key::L.into() => self.story = Some(ctx.assets.load("story.txt")),
            Some(key) if key == Key::R.into() => ctx.set_time_scale(-ctx.time_scale())?,
            Some(key) if key == Key::E.into() => return Err(Error::new("it broke")),
            Some(key) if key == Key::X.into() => std::panic::resume_unwind(Box::new(ctx.tick())),
            _ => {}
        }
        Ok(())
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        self.timers.advance_real(ctx.real_dt());
        self.sum += std::iter::from_fn(|| self.timers.pop()).count() as f64;
        if ctx.input.pressed(Key::P) {
            ctx.set_paused(!ctx.is_paused());
        }
        if ctx.input.pressed(Key::N) {
            ctx.single_step();
        }
        Ok(())
    }
}

fn files() -> Memory {
    Memory::new().with_static("story.txt", b"Once upon a time")
}

/// Answers only when the test lets it.
#[derive(Clone, Default)]
struct Slow(Arc<Mutex<(bool, Vec<Request>)>>);

impl Slow {
    fn open(&self) {
        let (open, held) = &mut *self.0.lock().unwrap();
        *open = true;
        held.drain(..).for_each(|request| files().read(request));
    }
}

impl Source for Slow {
    fn read(&self, request: Request) {
        match &mut *self.0.lock().unwrap() {
            (true, _) => files().read(request),
            (false, held) => held.push(request),
        }
    }
}

pub(crate) fn app() -> App {
    App::new("Nosy")
        .size(100, 50)
        .fit(Fit::Expand)
        .saves(Saves::in_memory())
        .assets(files())
}

/// Plays in a pretend window at uneven frames, with keys, the mouse, resizes and a slow load.
pub(crate) fn record(path: &Path, step: Step, seed: u64) -> (u64, u64) {
    let (slow, mut saves) = (Slow::default(), Saves::in_memory());
    saves.store("runs", &Runs(41)).unwrap();
    let time = LoopOptions {
        step,
        start_tick: 5,
        ..LoopOptions::default()
    };
    let mut runtime = app()
        .assets(slow.clone())
        .saves(saves)
        .seed(seed)
        .time(time)
        .record(path)
        .start::<Nosy>()
        .unwrap();
    let (mut rng, mut now, mut renderer) = (Rng::new(seed), Duration::ZERO, SoftRenderer::new());
    for frame in 0..300 {
        let key = if frame == 20 {
            Key::L
        } else {
            *rng.choose(&[Key::P, Key::N, Key::R, Key::A]).unwrap()
        };
        if frame == 20 || (frame > 25 && rng.chance(0.1)) {
            [Event::KeyDown(key), Event::KeyUp(key)]
                .into_iter()
                .for_each(|event| runtime.push(event));
        }
        let point = rng.point_in(Rect::new(50.0, 50.0, 200.0, 50.0));
        runtime.push(if rng.chance(0.05) {
            Event::Resized(point)
        } else {
            Event::MouseMove(point)
        });
        if frame > 60 {
            slow.open();
            let ctx = runtime.parts_mut().1;
            ctx.assets.wait_all(&mut ctx.resources);
        }
        now += Duration::from_millis(rng.below(50) as u64);
        runtime.frame(now, &mut renderer).unwrap();
    }
    assert!(
        runtime
            .context()
            .assets
            .get(runtime.game().story.as_ref().unwrap())
            .is_some()
    );
    let end = (runtime.ticks(), runtime.game().sum.to_bits());
    runtime.abort().unwrap();
    end
}

pub(crate) fn end_of(runtime: &Runtime<Nosy>) -> (u64, u64) {
    (runtime.ticks(), runtime.game().sum.to_bits())
}

#[test]
fn a_run_replays_to_the_same_state_headless_and_at_any_frame_rate() {
    for (seed, step) in (1..).zip([
        Step::default(),
        Step::Fixed { rate: 25.0 },
        Step::Variable,
        Step::Constant { rate: 50.0 },
    ]) {
        let path = scratch("nosy.replay");
        let end = record(&path, step, seed);
        let mut headless = app().replay(&path).start::<Nosy>().unwrap();
        headless.step(u64::MAX).unwrap();
        assert_eq!(end_of(&headless), end);

        for rate in [30, 60, 144] {
            let (mut runtime, mut renderer) = (
                app().replay(&path).start::<Nosy>().unwrap(),
                SoftRenderer::new(),
            );
            runtime.push(Event::Resized(vec2(64.0, 64.0)));
            for frame in 0.. {
                runtime.push(Event::KeyDown(Key::E));
                runtime
                    .frame(Duration::from_secs(frame) / rate, &mut renderer)
                    .unwrap();
                if runtime.is_over() {
                    break;
                }
            }
            assert_eq!(
                (end_of(&runtime), runtime.state_hash()),
                (end, headless.state_hash()),
                "{step:?} at {rate}"
            );
        }
    }
}

fn short_run(name: &str, keys: &str) -> (std::path::PathBuf, std::thread::Result<Result>) {
    let path = scratch(name);
    let app = app()
        .headless(true)
        .ticks(20)
        .keys(keys.parse().unwrap())
        .record(&path);
    (
        path,
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| app.start::<Nosy>()?.run())),
    )
}

fn replay(path: &Path) -> Result {
    app().headless(true).replay(path).start::<Nosy>()?.run()
}

#[test]
fn a_replay_that_differs_names_the_first_tick_and_can_be_recorded_anew() {
    let ((path, _), anew) = (short_run("drift.replay", "A:0-1"), scratch("anew.replay"));
    let drifting = |app: App| {
        app.headless(true)
            .start_with(|ctx| {
                Ok(Nosy {
                    drifts_at: 13,
                    ..Nosy::ready(ctx)?
                })
            })?
            .run()
    };
    let error = drifting(app().replay(&path)).unwrap_err();
    assert!(
        error.exit_code() == 1
            && error
                .to_string()
                .ends_with("drift.replay: the replay first differs from the recording at tick 13, in the game's own state")
    );
    drifting(app().replay(&path).record(&anew)).unwrap();
    drifting(app().replay(&anew)).unwrap();
    assert!(replay(&anew).is_err());
}

#[test]
fn a_run_that_fails_or_panics_leaves_a_recording_that_does_so_again() {
    let (path, outcome) = short_run("error.replay", "E:9-10");
    assert_eq!(
        [outcome.unwrap(), replay(&path)].map(|run| run.unwrap_err().to_string()),
        ["it broke"; 2]
    );
    let (path, outcome) = short_run("panic.replay", "X:9-10");
    let again = std::panic::catch_unwind(|| replay(&path));
    assert_eq!(
        [outcome, again].map(|run| *run.unwrap_err().downcast::<u64>().unwrap()),
        [9, 9]
    );
}

#[test]
fn a_replay_leaves_the_real_saves_alone() {
    let ((path, _), real) = (short_run("saves.replay", "A:0-1"), scratch("replay-saves"));
    app()
        .saves(Saves::in_folder(&real))
        .headless(true)
        .replay(path)
        .start::<Nosy>()
        .unwrap()
        .run()
        .unwrap();
    assert!(!real.exists());
}

/// Between them, the samples have every kind of line, step and save.
#[test]
fn recordings_of_version_1_still_play() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    for (name, ticks, sum, photo) in [
        ("version-1.replay", 146, 2550.1390304200354, None),
        ("version-1-fixed.replay", 179, 2804.3799556258496, None),
        (
            "version-1-variable.replay",
            143,
            1998.015308502265,
            Some(vec![255, 0, 1]),
        ),
    ] {
        let mut runtime = app().replay(samples.join(name)).start::<Nosy>().unwrap();
        runtime.step(u64::MAX).unwrap();
        assert_eq!(
            (runtime.ticks(), runtime.game().sum),
            (ticks, sum),
            "{name}"
        );
        let saves = &mut runtime.parts_mut().1.saves;
        assert_eq!(saves.load_or_default::<Runs>("runs").0, 42);
        assert_eq!(saves.snapshot().unwrap().remove("photo"), photo);
    }
}

#[test]
fn a_recording_plays_as_editors_save_it_and_a_bad_one_says_why() {
    let (path, _) = short_run("edited.replay", "A:3-4");
    let text = std::fs::read_to_string(&path).unwrap();
    let play = |text: &str| {
        std::fs::write(&path, text).unwrap();
        replay(&path).map_err(|error| error.to_string())
    };
    for fine in [
        format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
        text.trim_end().into(),
        text[..text.len() - 9].into(),
    ] {
        assert_eq!(play(&fine), Ok(()));
    }
    for (from, to, wanted) in [
        (
            "replay 2",
            "replay 3",
            "a recording of version 3 is not supported",
        ),
        ("stage", "<html>", "this is not a recording"),
        (
            "Nosy",
            "Other",
            "a recording of \"Other\", and the game is \"Nosy\"",
        ),
        ("Fixed(60.0)", "Fixed(NaN)", "rate"),
        ("KeyDown(A)", "KeyDown(Any)", "line 10: column"),
        ("End", "End\nTick(1)", "comes after `End`"),
    ] {
        let error = play(&text.replace(from, to)).unwrap_err();
        assert!(
            error.contains("edited.replay: ") && error.contains(wanted),
            "{error}"
        );
    }

    let (mut rng, mut refused) = (Rng::new(1), 0);
    for _ in 0..300 {
        let mut bytes = text.clone().into_bytes();
        bytes[rng.below(text.len())] = *rng.choose(b"0912-.e(),\n\"X").unwrap();
        refused += usize::from(play(str::from_utf8(&bytes).unwrap()).is_err());
    }
    assert!(refused > 200);
}

#[test]
fn a_game_that_does_not_start_leaves_older_files_alone() {
    let ((path, _), wav) = (short_run("kept.replay", "A:0-1"), scratch("kept.wav"));
    let before = std::fs::read(&path).unwrap();
    let recording = || app().record(&path).wav(&wav);
    assert!(
        recording()
            .start_with::<Nosy>(|_| Err(Error::new("no")))
            .is_err()
    );
    recording().start::<Nosy>().unwrap().abort().unwrap();
    assert!(std::fs::read(&path).unwrap() == before && !wav.exists());
}

#[test]
fn a_game_that_quits_before_its_recording_ends_fails_the_replay() {
    let (path, _) = short_run("quits.replay", "A:0-1");
    let mut runtime = app().headless(true).replay(path).start::<Nosy>().unwrap();
    runtime.parts_mut().1.quit();
    assert!(
        runtime
            .run()
            .unwrap_err()
            .to_string()
            .ends_with("the game quit with 20 ticks of the recording left")
    );
}

#[test]
fn a_recording_past_the_limit_for_text_files_replays() {
    let (path, save) = (scratch("long.replay"), "x".repeat(14 << 20).into_bytes());
    let saves = (0..5).map(|slot| (format!("world-{slot}"), save.clone()));
    let recording = app()
        .headless(true)
        .ticks(10)
        .save_data(saves.collect())
        .record(&path);
    recording.start::<Nosy>().unwrap().run().unwrap();
    let limit = stage::assets::Limits::default().text_bytes;
    assert!(path.metadata().unwrap().len() > limit);

    let mut runtime = app().replay(&path).start::<Nosy>().unwrap();
    runtime.step(u64::MAX).unwrap();
    let saves = runtime.parts_mut().1.saves.snapshot().unwrap();
    assert!(runtime.ticks() == 10 && saves["world-4"] == save);
    std::fs::remove_file(path).unwrap();
}

#[test]
fn a_single_hash_of_version_1_that_differs_names_its_tick() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/version-1.replay");
    let (text, path) = (
        std::fs::read_to_string(sample).unwrap(),
        scratch("old.replay"),
    );
    std::fs::write(&path, text.replace("Tick(3111720325)", "Tick(1)")).unwrap();
    let error = replay(&path).unwrap_err().to_string();
    assert!(
        error.ends_with("differs from the recording at tick 7"),
        "{error}"
    );
}
