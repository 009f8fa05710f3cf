//! The game's end of a sound device. A thread does all that can block: opening, closing, decoding.

mod callback;
mod holder;
mod keeper;
mod system;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{mem, thread};

use crate::Warning;
use crate::graph::Pump;
use crate::voice::Feeder;
use keeper::{Ends, Keeper};

/// How long voices wait for a device that is opening, so that the first is heard whole.
const WAIT_TO_OPEN: Duration = Duration::from_secs(2);
/// How long they wait for one that has stopped calling.
const WAIT_IN_STALL: Duration = Duration::from_millis(250);
/// How long a dropped mixer waits for its device to close.
const WAIT_TO_CLOSE: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
struct Vitals {
    /// Data callbacks so far. Only these show life: a healthy stream reports errors too.
    calls: AtomicU64,
    /// Whether an error has come since the last data callback.
    complained: AtomicBool,
    /// Whether the last try to open a device failed, or the device has died since.
    absent: AtomicBool,
}

pub(crate) struct Link {
    vitals: Arc<Vitals>,
    /// Dropping this ends the thread.
    feeders: Option<Sender<Feeder>>,
    warnings: Receiver<Warning>,
    calls_seen: u64,
    stalled: Duration,
    /// The part of the stall that the voices have not been told of.
    owed: Duration,
    threaded: bool,
}

impl Link {
    pub(crate) fn open(pump: Pump) -> Self {
        let (mut link, ends) = Self::pair(pump);
        let warnings = ends.warnings.clone();
        let thread = thread::Builder::new().name("stage-audio".into());
        match thread.spawn(|| Keeper::new(system::System, ends).run()) {
            Ok(_) => link.threaded = true,
            Err(error) => {
                link.vitals.absent.store(true, Relaxed);
                let cause = format!("cannot start a thread: {error}");
                let _ = warnings.send(Warning::NoDevice { cause });
            }
        }
        link
    }

    fn pair(pump: Pump) -> (Self, Ends) {
        let vitals = Arc::<Vitals>::default();
        let (feeders, new_feeders) = mpsc::channel();
        let (warner, warnings) = mpsc::channel();
        let ends = Ends {
            pump,
            vitals: vitals.clone(),
            new_feeders,
            warnings: warner,
        };
        let link = Self {
            vitals,
            feeders: Some(feeders),
            warnings,
            calls_seen: 0,
            stalled: Duration::ZERO,
            owed: Duration::ZERO,
            threaded: false,
        };
        (link, ends)
    }

    pub(crate) fn is_live(&self) -> bool {
        self.calls_seen > 0 && self.stalled < WAIT_IN_STALL && !self.vitals.absent.load(Relaxed)
    }

    pub(crate) fn feed(&self, feeder: Feeder) {
        if let Some(feeders) = &self.feeders {
            let _ = feeders.send(feeder);
        }
    }

    pub(crate) fn take_warning(&mut self) -> Option<Warning> {
        self.warnings.try_recv().ok()
    }

    /// Notes that `dt` has passed, and returns the time that no device is going to play.
    pub(crate) fn unheard_time(&mut self, dt: Duration) -> Duration {
        let calls = self.vitals.calls.load(Relaxed);
        if mem::replace(&mut self.calls_seen, calls) != calls {
            (self.stalled, self.owed) = (Duration::ZERO, Duration::ZERO);
            return Duration::ZERO;
        }
        self.stalled = self.stalled.saturating_add(dt);
        self.owed = self.owed.saturating_add(dt);
        let patience = if calls == 0 {
            WAIT_TO_OPEN
        } else {
            WAIT_IN_STALL
        };
        if self.stalled >= patience || self.vitals.absent.load(Relaxed) {
            mem::take(&mut self.owed)
        } else {
            Duration::ZERO
        }
    }
}

impl Drop for Link {
    /// The thread is not joined, since a driver can hang for ever.
    fn drop(&mut self) {
        self.feeders = None;
        while self.threaded && self.warnings.recv_timeout(WAIT_TO_CLOSE).is_ok() {}
    }
}
