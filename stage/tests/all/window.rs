//! What a game asks of its window, and hosts of a user's own.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use stage::Runtime;
use stage::host::{Driver, Host, HostError, Request, WindowSettings, WindowSize};
use stage::input::{Composition, DroppedFile, Event};
use stage::prelude::*;
use stage::soft::SoftRenderer;

type Log = Rc<RefCell<Vec<String>>>;

/// Notes and hashes all that it can see of its window.
struct Watcher(Log);

impl Game for Watcher {
    fn ready(_: &mut Context) -> Result<Self> {
        Err(Error::new("it is started with a log"))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let input = &ctx.input;
        let files: Vec<_> = input
            .dropped_files()
            .map(|it| (&it.name, &it.contents))
            .collect();
        let seen = format!(
            "{} {} {} {} {:?} {:?} {files:?} {} {} {} {}",
            ctx.pixel_size(),
            ctx.pixel_scale(),
            ctx.window.dpi_scale(),
            ctx.is_fullscreen(),
            input.pasted(),
            input.composition().map(|it| &it.text),
            input.mouse_motion(),
            input.held(Key::W.physical()),
            input.held(MouseButton::Back),
            input.close_requested(),
        );
        ctx.hash_state(seen.as_str());
        self.0.borrow_mut().push(seen);
        ctx.window.set_title("Changed");
        ctx.window.set_mouse_grab(true);
        ctx.window.set_accept_files(true);
        ctx.window.set_ask_before_closing(true);
        if ctx.input.pressed(Key::C) {
            ctx.window.copy("copied")?;
        }
        if ctx.input.pressed(Key::V) {
            ctx.window.request_paste();
        }
        if ctx.input.pressed(Key::X) {
            return Err(Error::usage("the game's own"));
        }
        Ok(())
    }

    fn shutdown(&mut self, _: &mut Context) -> Result {
        self.0.borrow_mut().push("shutdown".into());
        Ok(())
    }
}

fn app() -> App {
    App::new("Watcher")
        .size(100, 50)
        .save_data(Default::default())
}

fn start(app: App) -> Result<(Runtime<Watcher>, Log)> {
    let log = Log::default();
    Ok((app.start_with(|_| Ok(Watcher(Rc::clone(&log))))?, log))
}

/// Sends its events before the second tick, and notes what the game asks.
#[derive(Default)]
struct Scripted {
    pixels: UVec2,
    events: Vec<Event>,
    settings: WindowSettings,
    requests: Vec<Request>,
}

impl Host for &mut Scripted {
    fn run(self, mut driver: Driver) -> Result<(), HostError> {
        let mut soft = SoftRenderer::new();
        self.settings = driver.settings().clone();
        driver.opened(self.pixels, 1.0);
        for frame in 0.. {
            if frame == 2 {
                self.events.drain(..).for_each(|event| driver.push(event));
            }
            if driver.is_over() {
                break;
            }
            driver.frame(Duration::from_nanos(frame * 16_666_667), &mut soft)?;
            self.requests
                .extend(std::iter::from_fn(|| driver.next_request()));
        }
        driver.finish(&mut soft)
    }
}

fn host(pixels: UVec2, events: Vec<Event>) -> Scripted {
    Scripted {
        pixels,
        events,
        ..Scripted::default()
    }
}

fn recording(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[test]
fn all_that_a_tick_sees_of_its_window_replays() -> Result {
    let path = recording("window.replay");
    let events = vec![
        Event::Resized(vec2(400.0, 200.0)),
        Event::ScaleChanged(1.75),
        Event::FullscreenChanged(true),
        Event::Paste("\"pasted\"\n".into()),
        Event::Composition(Composition::new("に", 3)),
        Event::FileDropped(DroppedFile::new("a.bin", Ok(vec![0, 255])).into()),
        Event::RawMotion(vec2(8.0, -4.0)),
        Event::PhysicalKeyDown {
            physical: Key::W,
            logical: None,
            key: None,
        },
        Event::MouseDown(MouseButton::Back),
        Event::CloseRequested,
    ];
    let (runtime, played) = start(app().ticks(3).record(&path))?;
    runtime.run_on(&mut host(uvec2(200, 100), events))?;
    assert_eq!(
        *played.borrow(),
        [
            "[200, 100] [2, 2] 1 false None None [] [0, 0] false false false",
            r#"[400, 200] [4, 4] 1.75 true Some("\"pasted\"\n") Some("に") [("a.bin", Ok([0, 255]))] [2, -1] true true true"#,
            r#"[400, 200] [4, 4] 1.75 true None Some("に") [] [0, 0] true true false"#,
            "shutdown",
        ]
    );

    let (runtime, headless) = start(app().replay(&path).headless(true))?;
    runtime.run()?;
    let mut other = host(
        uvec2(33, 77),
        vec![Event::ScaleChanged(3.0), Event::Paste("no".into())],
    );
    let (runtime, watched) = start(app().replay(&path))?;
    runtime.run_on(&mut other)?;
    assert_eq!([&headless, &watched], [&played; 2]);
    // Whoever watches keeps their mouse and their close button.
    let shown = [Request::Title("Changed".into()), Request::Fullscreen(true)];
    assert_eq!(other.requests, shown);
    Ok(())
}

#[test]
fn a_replay_starts_in_fullscreen_if_the_recorded_run_did() -> Result {
    for fullscreen in [false, true] {
        let path = recording("fullscreen.replay");
        let recorded = app().fullscreen(fullscreen).ticks(2).record(&path);
        let (runtime, played) = start(recorded.headless(true))?;
        runtime.run()?;
        let (runtime, replayed) =
            start(app().fullscreen(!fullscreen).replay(&path).headless(true))?;
        runtime.run()?;
        assert_eq!(replayed, played);
    }
    Ok(())
}

#[test]
fn a_host_gets_the_settings_as_ready_left_them() -> Result {
    let sizes = [
        (app(), WindowSize::Points(uvec2(64, 48))),
        (
            app().window_size(640, 480),
            WindowSize::Points(uvec2(640, 480)),
        ),
        (
            app().window_size(640, 480).surface_size(90, 60),
            WindowSize::Pixels(uvec2(90, 60)),
        ),
    ];
    for (app, size) in sizes {
        let runtime = app
            .app_id("org.example.watcher")
            .vsync(false)
            .ticks(0)
            .start_with(|ctx| {
                ctx.set_fullscreen(true);
                ctx.window.set_title("Ready");
                ctx.set_size(uvec2(64, 48))
                    .map(|()| Watcher(Log::default()))
            })?;
        let mut host = host(UVec2::ONE, Vec::new());
        runtime.run_on(&mut host)?;
        let expected = WindowSettings {
            title: "Ready".into(),
            app_id: "org.example.watcher".into(),
            size,
            vsync: false,
            fullscreen: true,
            ..WindowSettings::default()
        };
        assert_eq!(host.settings, expected);
    }
    Ok(())
}

#[test]
fn the_games_error_comes_back_through_a_host_as_it_was() -> Result {
    let (runtime, log) = start(app())?;
    let outcome = runtime.run_on(&mut host(UVec2::ONE, vec![Event::KeyDown(Key::X)]));
    let error = outcome.unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), error.exit_code()),
        ("the game's own", 2)
    );
    assert_eq!(
        log.borrow()
            .iter()
            .filter(|line| *line == "shutdown")
            .count(),
        1
    );
    assert_eq!(Error::from(HostError::Interrupted(143)).exit_code(), 143);
    Ok(())
}

#[test]
fn a_host_with_no_window_shuts_the_game_down_and_advises_headless() -> Result {
    struct Blind;
    impl Host for Blind {
        fn run(self, _: Driver) -> Result<(), HostError> {
            Err(HostError::NoWindow("no screen".into()))
        }
    }
    let (runtime, log) = start(app())?;
    let message = runtime.run_on(Blind).unwrap_err().to_string();
    assert_eq!(
        message,
        "no screen\nUse `App::headless` to run without a window."
    );
    assert_eq!(*log.borrow(), ["shutdown"]);
    // A headless run does not need the host.
    start(app().headless(true).ticks(2))?.0.run_on(Blind)
}

#[test]
fn a_stepped_game_has_a_clipboard_of_its_own() -> Result {
    let (mut runtime, log) = start(app().keys("V:0-1,C:2-3,V:2-3".parse()?))?;
    runtime.set_clipboard("from outside");
    runtime.step(5)?;
    let pasted = |line: &String| line.split('"').nth(1).map(String::from).unwrap_or_default();
    let pasted: Vec<_> = log.borrow().iter().map(pasted).collect();
    assert_eq!(pasted, ["", "from outside", "", "copied", ""]);
    assert_eq!(runtime.clipboard(), "copied");
    Ok(())
}
