//! Turns Ctrl-C and its kin into a request that the host's loop can see.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};
use std::thread::{self, sleep};
use std::time::Duration;

use signal_hook::{consts, flag};

use crate::{HostError, warn};

/// Each signal, and the exit code by which shells know it.
const SIGNALS: &[(c_int, u8)] = &[
    (consts::SIGINT, 130),
    (consts::SIGTERM, 143),
    #[cfg(windows)]
    (consts::SIGBREAK, 130),
];

/// Signals this close together count as one: `timeout`, for one, sends each twice.
const GRACE: Duration = Duration::from_millis(250);

/// A handler cannot be taken out again, so these are put in once and steered by flags.
struct Handlers {
    /// The exit code for the latest signal, or 0.
    caught: Arc<AtomicUsize>,
    /// Whether a signal ends the process at once, as it would with no handler.
    fatal: Arc<AtomicBool>,
}

static HANDLERS: LazyLock<Handlers> = LazyLock::new(|| {
    let handlers = Handlers {
        caught: Arc::default(),
        fatal: Arc::default(),
    };
    if let Err(cause) = handlers.install() {
        warn(format_args!("Ctrl-C will not shut the game down: {cause}"));
    }
    handlers
});

impl Handlers {
    fn install(&self) -> io::Result<()> {
        for &(signal, code) in SIGNALS {
            // signal-hook knows no default for Ctrl-Break.
            flag::register_conditional_default(signal, Arc::clone(&self.fatal)).or_else(|_| {
                flag::register_conditional_shutdown(signal, code.into(), Arc::clone(&self.fatal))
            })?;
            flag::register_usize(signal, Arc::clone(&self.caught), code.into())?;
        }
        Ok(())
    }
}

/// How many runs are listening; a process may have several, on threads of their own.
static LISTENERS: Mutex<usize> = Mutex::new(0);

/// While one lives, a first signal is only noted, and a later one ends the process.
pub(crate) struct Interrupt {
    _alive: Arc<()>,
}

impl Interrupt {
    pub(crate) fn listen() -> Self {
        let mut listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
        if *listeners == 0 {
            HANDLERS.caught.store(0, SeqCst);
            HANDLERS.fatal.store(false, SeqCst);
        }
        *listeners += 1;

        // A game that hangs cannot notice the first signal, so another thread has to.
        let alive = Arc::new(());
        let run = Arc::downgrade(&alive);
        let watcher = thread::Builder::new().name("interrupt".into());
        if watcher.spawn(move || watch(&run)).is_err() {
            HANDLERS.fatal.store(true, SeqCst);
        }
        Self { _alive: alive }
    }

    /// How a run ended, given how it would have with no signal.
    pub(crate) fn ending(&self, outcome: Result<(), HostError>) -> Result<(), HostError> {
        match HANDLERS.caught.load(SeqCst) {
            0 => outcome,
            code => outcome.and(Err(HostError::Interrupted(code as u8))),
        }
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        let mut listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
        *listeners -= 1;
        if *listeners == 0 {
            HANDLERS.fatal.store(true, SeqCst);
        }
    }
}

/// Whether the run should end. Call it only while an [`Interrupt`] lives.
pub(crate) fn is_asked() -> bool {
    HANDLERS.caught.load(SeqCst) != 0
}

fn watch(run: &Weak<()>) {
    while run.strong_count() > 0 {
        let asked = is_asked();
        sleep(GRACE);
        if asked && run.strong_count() > 0 {
            HANDLERS.fatal.store(true, SeqCst);
            return warn("still shutting down; Ctrl-C again ends the game at once");
        }
    }
}
