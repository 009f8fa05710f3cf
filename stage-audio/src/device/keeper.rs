//! The thread that keeps a device open and its streams fed.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::Vitals;
use crate::Warning;
use crate::graph::Pump;
use crate::voice::Feeder;

const POLL_WHEN_STREAMING: Duration = Duration::from_millis(10);
const POLL: Duration = Duration::from_millis(50);
/// How often to look for a device, or for a new default.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A device is dead when it has asked for nothing for this long, and has reported an error.
const DEAD_WITH_ERROR: Duration = Duration::from_millis(300);
/// With no error it gets longer: a sleeping sink or a wireless headset takes seconds to start.
const DEAD: Duration = Duration::from_secs(4);
/// A second and a half at 48 kHz.
const FRAMES_AHEAD: usize = 72_000;

/// The system's sound devices.
pub(super) trait Devices {
    /// Plays until it is dropped.
    type Stream;

    fn open(&mut self, pump: &Pump, vitals: &Arc<Vitals>) -> Result<Self::Stream, String>;

    fn is_default(&mut self, stream: &Self::Stream) -> bool;
}

/// The thread's side of a link.
pub(super) struct Ends {
    pub(super) pump: Pump,
    pub(super) vitals: Arc<Vitals>,
    pub(super) new_feeders: Receiver<Feeder>,
    pub(super) warnings: Sender<Warning>,
}

pub(super) struct Keeper<D: Devices> {
    /// Before `ends`, so that the device is closed by the time the link hears that we are gone.
    stream: Option<D::Stream>,
    devices: D,
    ends: Ends,
    feeders: Vec<Feeder>,
    calls_seen: u64,
    stalled: Duration,
    until_look: Duration,
    /// Whether this outage has had its warning.
    warned: bool,
}

impl<D: Devices> Keeper<D> {
    pub(super) fn new(devices: D, ends: Ends) -> Self {
        Self {
            stream: None,
            devices,
            ends,
            feeders: Vec::new(),
            calls_seen: 0,
            stalled: Duration::ZERO,
            until_look: Duration::ZERO,
            warned: false,
        }
    }

    pub(super) fn run(mut self) {
        let mut last = Instant::now();
        loop {
            let now = Instant::now();
            // If the whole process was suspended, that is no stall of the device's.
            self.step((now - last).min(2 * POLL));
            last = now;
            let wait = if self.feeders.is_empty() {
                POLL
            } else {
                POLL_WHEN_STREAMING
            };
            match self.ends.new_feeders.recv_timeout(wait) {
                Ok(feeder) => self.feeders.push(feeder),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    pub(super) fn step(&mut self, dt: Duration) {
        self.watch(dt);
        self.until_look = self.until_look.saturating_sub(dt);
        if self.until_look.is_zero() {
            self.until_look = LOOK_EVERY;
            self.look();
        }

        self.feeders.extend(self.ends.new_feeders.try_iter());
        self.feeders.retain(|feeder| !feeder.is_done());
        if self.stream.is_some() {
            // Every stream gets what it needs now before any gets its reserve.
            for frames in [Feeder::ONE_MIX, FRAMES_AHEAD] {
                self.feeders
                    .iter_mut()
                    .for_each(|feeder| feeder.feed(frames));
            }
        }
    }

    fn watch(&mut self, dt: Duration) {
        let calls = self.ends.vitals.calls.load(Relaxed);
        if calls != self.calls_seen {
            (self.calls_seen, self.stalled, self.warned) = (calls, Duration::ZERO, false);
        } else if self.stream.is_some() {
            self.stalled += dt;
            let complained = self.ends.vitals.complained.load(Relaxed);
            if self.stalled >= if complained { DEAD_WITH_ERROR } else { DEAD } {
                self.give_up(Warning::DeviceLost);
                (self.stream, self.until_look) = (None, Duration::ZERO);
            }
        }
    }

    fn look(&mut self) {
        // Windows keeps playing on the old device when the default changes.
        self.stream
            .take_if(|stream| !self.devices.is_default(stream));
        if self.stream.is_some() {
            return;
        }
        self.stalled = Duration::ZERO;
        self.ends.vitals.complained.store(false, Relaxed);
        match self.devices.open(&self.ends.pump, &self.ends.vitals) {
            Ok(stream) => {
                self.stream = Some(stream);
                self.ends.vitals.absent.store(false, Relaxed);
            }
            Err(cause) => self.give_up(Warning::NoDevice { cause }),
        }
    }

    fn give_up(&mut self, warning: Warning) {
        self.ends.vitals.absent.store(true, Relaxed);
        if !std::mem::replace(&mut self.warned, true) {
            let _ = self.ends.warnings.send(warning);
        }
    }
}
