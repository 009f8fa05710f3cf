//! Tells the panic that ends a game from those that do not.
//!
//! Only a hook sees a panic's place and stack, and only the end of the unwinding shows that nothing
//! caught it. So the hook takes notes, and `watch` reports.

use std::any::Any;
use std::backtrace::Backtrace;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread::{self, Thread, ThreadId};

use crate::CrashReporter;

const MOST_PANICS: usize = 8;

struct State {
    /// Each call of `watch` that is running, and its thread.
    watchers: Vec<(ThreadId, CrashReporter)>,
    /// Those of any thread, oldest first: a pool of workers passes its panics on to the game's thread.
    panics: VecDeque<Panic>,
}

struct Panic {
    thread: Thread,
    message: String,
    place: String,
    backtrace: Backtrace,
}

static STATE: Mutex<State> = Mutex::new(State {
    watchers: Vec::new(),
    panics: VecDeque::new(),
});

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn watch<T>(reporter: &CrashReporter, game: impl FnOnce() -> T) -> T {
    start_watching(reporter);
    // Nothing of the game is touched after its panic, which goes on.
    let outcome = panic::catch_unwind(AssertUnwindSafe(game));
    stop_watching();
    outcome.unwrap_or_else(|payload| {
        report(reporter, message_of(&*payload));
        panic::resume_unwind(payload)
    })
}

fn start_watching(reporter: &CrashReporter) {
    static HOOK: Once = Once::new();
    // A thread that is unwinding may not change the hook.
    if !thread::panicking() {
        HOOK.call_once(|| {
            let previous = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                let fatal = note(info);
                previous(info);
                if let Some((reporter, message)) = fatal {
                    report(&reporter, &message);
                }
            }));
        });
    }
    let watcher = (thread::current().id(), reporter.clone());
    state().watchers.push(watcher);
}

fn stop_watching() {
    let (watchers, here) = (&mut state().watchers, thread::current().id());
    if let Some(innermost) = watchers.iter().rposition(|&(id, _)| id == here) {
        watchers.remove(innermost);
    }
}

/// If the process is about to abort, returns who is to report that, and the panic to blame.
fn note(info: &PanicHookInfo<'_>) -> Option<(CrashReporter, String)> {
    let mut state = state();
    let (_, reporter) = state.watchers.last()?.clone();
    let thread = thread::current();
    let message = message_of(info.payload()).to_owned();
    // When unwinding reaches C, or a destructor panics during it, Rust panics once more and aborts.
    // `PanicHookInfo::can_unwind` is not stable yet.
    let cannot_unwind = format!("{info:?}").contains("can_unwind: false");
    let blamed = (state.panics.back())
        .filter(|earlier| cannot_unwind && earlier.thread.id() == thread.id())
        .filter(|_| message.starts_with("panic in a "))
        .map_or(&message, |earlier| &earlier.message)
        .clone();
    if state.panics.len() == MOST_PANICS {
        state.panics.pop_front();
    }
    state.panics.push_back(Panic {
        thread,
        message,
        place: info.location().map(ToString::to_string).unwrap_or_default(),
        // Its names are looked up only if it is printed.
        backtrace: Backtrace::force_capture(),
    });
    (cfg!(panic = "abort") || cannot_unwind).then_some((reporter, blamed))
}

fn report(reporter: &CrashReporter, message: &str) {
    let mut panics = std::mem::take(&mut state().panics);
    let index = panics.iter().rposition(|panic| panic.message == message);
    let (cause, mut details) = match index.and_then(|index| panics.remove(index)) {
        Some(panic) => (
            panic.summary(),
            format!("\nbacktrace:\n{}", panic.backtrace),
        ),
        None => (format!("panicked: {message}"), String::new()),
    };
    if !panics.is_empty() {
        details += "\nother panics, oldest first:\n";
        details.extend((panics.iter()).map(|panic| format!("- {}\n", panic.summary())));
    }
    super::report(reporter, &cause, &details);
}

impl Panic {
    fn summary(&self) -> String {
        let thread = self.thread.name().unwrap_or("<unnamed>");
        let Self { place, message, .. } = self;
        format!("thread '{thread}' panicked at {place}:\n{message}")
    }
}

fn message_of(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    owned.or(literal).unwrap_or("(it has no message)")
}
