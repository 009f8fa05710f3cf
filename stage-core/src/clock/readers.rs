//! Shows the events of an `advance` to each of a game's hooks once, however long clocks are held.
//!
//! Events are hidden from a hook only once that hook has asked for them. One that sits a few ticks
//! out, or returns early, therefore loses none.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::Stage;

/// A hook that runs again and again, and may read clock events.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockReader {
    Input,
    Update,
    Paused,
}

impl ClockReader {
    /// The name of the hook.
    pub fn hook(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Update => "update",
            Self::Paused => "paused",
        }
    }
}

/// Between hooks, only `seen` holds anything, and reading changes nothing.
#[derive(Debug, Default)]
pub(super) struct Readers {
    /// For each [`ClockReader`], whether an earlier call of it read the latest events.
    seen: [bool; 3],
    running: Option<ClockReader>,
    /// The running hook has read them. It is atomic because reading takes `&self`.
    read: AtomicBool,
}

impl Readers {
    /// Notes a reading, and returns whether it is to see the events.
    pub(super) fn admit(&self) -> bool {
        self.running.is_none_or(|reader| {
            self.read.store(true, Ordering::Relaxed);
            !self.seen[reader as usize]
        })
    }

    /// There are new events, which nothing has read.
    pub(super) fn reset(&mut self) {
        (self.seen, *self.read.get_mut()) = ([false; 3], false);
    }
}

impl Clone for Readers {
    fn clone(&self) -> Self {
        Self {
            seen: self.seen,
            running: self.running,
            read: self.read.load(Ordering::Relaxed).into(),
        }
    }
}

impl Stage {
    /// Says which hook is about to run, or with `None` that it has returned.
    #[doc(hidden)]
    pub fn set_clock_reader(&mut self, reader: Option<ClockReader>) {
        let reader = reader.filter(|_| !self.clocks.checks_version_1);
        let readers = &mut self.clocks.readers;
        let read = std::mem::take(readers.read.get_mut());
        if let Some(done) = std::mem::replace(&mut readers.running, reader) {
            readers.seen[done as usize] |= read;
        }
    }
}
