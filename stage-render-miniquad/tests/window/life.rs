use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Duration;

use stage_core::glam::uvec2;
use stage_render_miniquad::{
    Event, FrameOutcome, Handler, RunError, Window, WindowError, WindowOptions, run,
};
use stage_render_soft::suite;

use crate::harness::{in_child, options};

type Log = Rc<RefCell<Vec<&'static str>>>;
type Hook = fn(&mut Window) -> Result<(), &'static str>;

/// Skips one frame, draws one, and calls `last_frame` in the third.
struct Brief {
    log: Log,
    last_frame: Hook,
    shutdown: Hook,
    then: Duration,
}

impl Handler for Brief {
    type Error = &'static str;

    fn frame(&mut self, window: &mut Window, now: Duration) -> Result<FrameOutcome, Self::Error> {
        assert!(std::mem::replace(&mut self.then, now) <= now);
        self.log.borrow_mut().push("frame");
        let frames = self.log.borrow().len();
        match frames {
            1 => Ok(FrameOutcome::Skipped(Duration::ZERO)),
            2 => Ok(FrameOutcome::Drawn),
            _ => (self.last_frame)(window).map(|()| FrameOutcome::Skipped(Duration::ZERO)),
        }
    }

    fn shutdown(&mut self, window: &mut Window) -> Result<(), Self::Error> {
        self.log.borrow_mut().push("shutdown");
        assert_eq!(suite::scenes()[0].check(window.renderer()), Ok(()));
        (self.shutdown)(window)
    }
}

fn live(log: &Log, last_frame: Hook, shutdown: Hook) -> Result<(), RunError<&'static str>> {
    let brief = Brief {
        log: Rc::clone(log),
        last_frame,
        shutdown,
        then: Duration::ZERO,
    };
    run(
        WindowOptions {
            title: "a\0b".into(),
            ..options()
        },
        |_| Ok(brief),
    )
}

fn quit(window: &mut Window) -> Result<(), &'static str> {
    window.quit();
    Ok(())
}

/// The error from a window that is not to open.
fn refusal(options: WindowOptions) -> String {
    match run(options, |_| Err::<Brief, _>("it opened")) {
        Err(RunError::Window(error)) => error.to_string(),
        other => panic!("{other:?}"),
    }
}

#[test]
#[ignore = "needs a display"]
fn quitting_shuts_down_once_and_a_second_window_is_refused() {
    let stderr = in_child(&[], || {
        let log = Log::default();
        assert_eq!(live(&log, quit, quit), Ok(()));
        assert_eq!(
            live(&log, quit, quit),
            Err(RunError::Window(WindowError::AlreadyOpened))
        );
        assert_eq!(log.take(), ["frame", "frame", "frame", "shutdown"]);
    });
    assert!(!stderr.contains("panic"), "{stderr}");
}

#[test]
#[ignore = "needs a display"]
fn an_error_shuts_down_once_and_comes_back() {
    in_child(&[], || {
        let log = Log::default();
        assert_eq!(
            live(&log, |_| Err("first"), |_| Err("second")),
            Err(RunError::Handler("first"))
        );
        assert_eq!(log.take(), ["frame", "frame", "frame", "shutdown"]);
    });
}

#[test]
#[ignore = "needs a display"]
fn an_error_in_shutdown_comes_back() {
    in_child(&[], || {
        assert_eq!(
            live(&Log::default(), quit, |_| Err("unsaved")),
            Err(RunError::Handler("unsaved"))
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn an_error_at_the_start_comes_back() {
    in_child(&[], || {
        assert_eq!(
            run(options(), |_| Err::<Brief, _>("no level")),
            Err(RunError::Handler("no level"))
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn a_panic_in_a_hook_is_still_a_panic() {
    let stderr = in_child(&[], || {
        let log = Log::default();
        let payload = panic::catch_unwind(AssertUnwindSafe(|| {
            live(&log, |_| panic!("my own bug"), quit)
        }))
        .unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"my own bug"));
        assert_eq!(log.take(), ["frame"; 3]);
    });
    assert_eq!(stderr.matches("panicked").count(), 1, "{stderr}");
    assert!(stderr.contains("my own bug"), "{stderr}");
}

#[test]
#[ignore = "needs a display"]
fn no_display_is_an_error_and_prints_nothing() {
    let stderr = in_child(&[("DISPLAY", "")], || {
        for _ in 0..2 {
            assert_eq!(
                refusal(options()),
                "cannot open a window: there is no display (DISPLAY is not set)"
            );
        }
    });
    assert_eq!(stderr, "");
}

/// Is asked to close in every frame, and says no the first time.
struct Reluctant(Log);

impl Handler for Reluctant {
    type Error = &'static str;

    fn event(&mut self, window: &mut Window, event: Event) -> Result<(), Self::Error> {
        if event == Event::CloseRequested {
            if self.0.borrow().is_empty() {
                window.keep_open();
            }
            self.0.borrow_mut().push("asked");
        }
        Ok(())
    }

    fn frame(&mut self, window: &mut Window, _: Duration) -> Result<FrameOutcome, Self::Error> {
        // With no window manager there is no close button. This takes its path, at the next event.
        miniquad::window::request_quit();
        let size = window.pixel_size() + 1;
        window.set_size(size).unwrap();
        Ok(FrameOutcome::Drawn)
    }

    fn shutdown(&mut self, _: &mut Window) -> Result<(), Self::Error> {
        self.0.borrow_mut().push("shutdown");
        Ok(())
    }
}

#[test]
#[ignore = "needs a display"]
fn a_request_to_close_is_granted_unless_it_is_turned_down() {
    in_child(&[], || {
        let log = Log::default();
        let handler = Reluctant(Rc::clone(&log));
        assert_eq!(run(options(), |_| Ok(handler)), Ok(()));
        assert_eq!(log.take(), ["asked", "asked", "shutdown"]);
    });
}

/// A folder of empty files, which hide the libraries of the same names when it is searched first.
fn hiding(libraries: &[&str]) -> String {
    let folder = format!("{}/without-{}", env!("CARGO_TARGET_TMPDIR"), libraries[0]);
    std::fs::create_dir_all(&folder).unwrap();
    libraries
        .iter()
        .for_each(|library| std::fs::write(format!("{folder}/{library}"), "").unwrap());
    folder
}

#[test]
#[ignore = "needs a display"]
fn a_missing_x_library_is_named() {
    let stderr = in_child(
        &[("LD_LIBRARY_PATH", &hiding(&["libXi.so", "libXi.so.6"]))],
        || {
            assert_eq!(
                refusal(options()),
                "cannot open a window: the system library libXi.so.6 is not installed"
            );
        },
    );
    assert_eq!(stderr, "");
}

#[test]
#[ignore = "needs a display"]
fn no_gl_is_an_error_and_prints_nothing() {
    let folder = hiding(&["libGL.so", "libGL.so.1", "libEGL.so", "libEGL.so.1"]);
    let stderr = in_child(&[("LD_LIBRARY_PATH", &folder)], || {
        assert!(
            refusal(options())
                .starts_with("cannot open a window: OpenGL is not available (neither GLX nor EGL")
        );
    });
    assert_eq!(stderr, "");
}

#[test]
fn a_size_that_no_window_can_have_is_refused() {
    let refusal = |size| refusal(WindowOptions { size, ..options() });
    assert_eq!(
        refusal(uvec2(0, 600)),
        "a window cannot be 0x600: each side must be from 1 to 16384"
    );
    assert!(refusal(uvec2(800, u32::MAX)).contains("800x4294967295"));
}
