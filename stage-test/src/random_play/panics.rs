//! Catches a game's panics, and keeps them quiet on this thread alone.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

pub(super) struct Panic {
    pub(super) message: String,
    /// Its file, line and column. It is unknown for one that was passed on from another thread.
    pub(super) place: Option<String>,
}

struct Watch {
    quiet: bool,
    place: Option<String>,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

pub(super) fn catch<T>(quiet: bool, work: impl FnOnce() -> T) -> Result<T, Panic> {
    install_hook();
    let outer = WATCH.replace(Some(Watch { quiet, place: None }));
    // After a panic the game is only asked for its tick, and dropped.
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let watch = WATCH.replace(outer);
    outcome.map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let message = literal.or(payload.downcast_ref::<String>().map(String::as_str));
        Panic {
            message: message.unwrap_or("(it has no message)").into(),
            place: watch.and_then(|watch| watch.place),
        }
    })
}

/// The hook is the whole process's, so swapping it for each run would race with other tests. This one
/// stays, and passes on every panic of a thread that is not being watched.
fn install_hook() {
    static HOOK: Once = Once::new();
    // A thread that is unwinding may not change the hook.
    if thread::panicking() {
        return;
    }
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let is_hidden = WATCH.try_with(|watch| {
                watch.borrow_mut().as_mut().is_some_and(|watch| {
                    // A second panic may be a destructor's, which aborts, and must say why.
                    let is_first = watch.place.is_none();
                    watch.place = info.location().map(ToString::to_string);
                    watch.quiet && is_first && cfg!(panic = "unwind")
                })
            });
            if is_hidden != Ok(true) {
                previous(info);
            }
        }));
    });
}
