//! Starts miniquad, which panics when it cannot open a window, and turns that into an error.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use miniquad::EventHandler;
use miniquad::conf::Conf;

use crate::WindowError;

/// miniquad keeps its window in a static that it sets only once.
static TAKEN: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// This thread is in miniquad, and has not yet been given a window.
    static OPENING: Cell<bool> = const { Cell::new(false) };
}

/// Runs the window until it closes.
pub(super) fn launch(
    conf: Conf,
    handler: impl FnOnce() -> Box<dyn EventHandler> + 'static,
) -> Result<(), WindowError> {
    if TAKEN.swap(true, Ordering::SeqCst) {
        return Err(WindowError::AlreadyOpened);
    }
    #[cfg(target_os = "linux")]
    if super::glx::gives_a_context() == Some(false) {
        TAKEN.store(false, Ordering::SeqCst);
        return Err(WindowError::NoGl("libGL has no driver that works".into()));
    }
    mute_panics_while_opening();
    OPENING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        miniquad::start(conf, || {
            OPENING.set(false);
            handler()
        });
    }));
    match (result, OPENING.replace(false)) {
        (Ok(()), _) => Ok(()),
        (Err(payload), false) => panic::resume_unwind(payload),
        (Err(payload), true) => {
            TAKEN.store(false, Ordering::SeqCst);
            Err(explain(message(&*payload)))
        }
    }
}

/// Every other panic, on any thread, goes to the hook that was there before.
fn mute_panics_while_opening() {
    static INSTALLED: Once = Once::new();
    // Where a panic cannot be caught, its text is all that the player will get.
    if cfg!(panic = "unwind") {
        INSTALLED.call_once(|| {
            let previous = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if !OPENING.get() {
                    previous(info);
                }
            }));
        });
    }
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned
        .or(payload.downcast_ref::<&str>().copied())
        .unwrap_or("the cause is unknown")
}

fn explain(message: &str) -> WindowError {
    if message.contains("XOpenDisplay") {
        let name = std::env::var_os("DISPLAY").filter(|name| !name.is_empty());
        WindowError::NoDisplay(name.map(|name| name.to_string_lossy().into_owned()))
    } else if let Some(library) = message
        .split("DlOpenError(\"")
        .nth(1)
        .and_then(|rest| rest.split('"').next())
    {
        WindowError::MissingLibrary(library.into())
    } else if message.contains("unwrap()") {
        // What miniquad says after trying both.
        WindowError::NoGl(
            "neither GLX nor EGL works: libGL or its driver may not be installed".into(),
        )
    } else {
        WindowError::NoGl(message.into())
    }
}
