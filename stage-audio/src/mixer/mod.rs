//! The mixer that a game holds.

mod buses;
mod call;
mod controls;
mod offline;
mod rollback;
mod switch;
mod voices;

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use crate::device::Link;
use crate::graph::Graph;
use crate::listener::Listener;
use crate::sealed::NonExhaustive;
use crate::voice::Feeder;
use crate::{SAMPLE_RATE, Warning};
use buses::BusState;
use call::Hooks;
use offline::Clock;
pub use rollback::MixerMark;
use voices::Entry;

const MAX_VOICES: usize = 4096;
/// A host that never takes its warnings must not grow for ever.
const MAX_WARNINGS: usize = 64;

/// Where a mixer's sound goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// To the system's default device, or nowhere while there is none.
    #[default]
    Device,
    /// To whoever calls [`Mixer::render_to`] or [`Mixer::fill`]. It never starts a thread.
    Offline,
}

/// How to make a mixer. End a literal with `..Default::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct MixerOptions {
    /// Where the sound goes.
    pub output: Output,
    /// How many voices may play at once, from 1 to 4,096. 256 by default.
    /// [`Mixer::play_with`] says which is dropped.
    pub voices: usize,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for MixerOptions {
    fn default() -> Self {
        Self {
            output: Output::Device,
            voices: 256,
            _non_exhaustive: NonExhaustive,
        }
    }
}

/// Plays sounds. Until the first, it has opened no device and started no thread.
///
/// No call fails or waits for the device. A number outside its range is clamped, and a call that is
/// given NaN for a value does nothing. Every change is spread over at least 10 ms, so none clicks.
pub struct Mixer {
    output: Output,
    voice_limit: usize,
    buses: Vec<BusState>,
    /// Buses that a rollback took away, whose tracks are used again. Here, a parent is a track.
    spare_buses: Vec<BusState>,
    /// Oldest first, which is also the order of their handles. Those that a rollback dropped have
    /// the default handle, and so come before the rest.
    voices: Vec<Entry>,
    last_voice: u64,
    listener: Listener,
    warnings: Vec<Warning>,
    clock: Clock,
    /// The streams of an offline mixer. A device's are fed by its thread.
    feeders: Vec<Feeder>,
    link: Option<Link>,
    graph: Option<Box<Graph>>,
    tick: u64,
    /// The sum of what was given to `update`.
    device_time: Duration,
    journal: Option<Box<dyn Hooks>>,
    /// Some outputs are not `Sync`, and a program must not come to depend on which one it has.
    _not_sync: PhantomData<Cell<()>>,
}

impl Mixer {
    /// A mixer for the default device.
    pub fn new() -> Self {
        Self::with_options(MixerOptions::default())
    }

    /// A mixer whose time passes only as it is [rendered](Self::render_to) or
    /// [skipped](Self::skip_to).
    pub fn offline() -> Self {
        Self::with_options(MixerOptions {
            output: Output::Offline,
            ..MixerOptions::default()
        })
    }

    /// A mixer with those options.
    pub fn with_options(options: MixerOptions) -> Self {
        Self {
            output: options.output,
            voice_limit: options.voices.clamp(1, MAX_VOICES),
            buses: BusState::standard(),
            spare_buses: Vec::new(),
            voices: Vec::new(),
            last_voice: 0,
            _not_sync: PhantomData,
            listener: Listener::EVERYWHERE,
            warnings: Vec::new(),
            clock: Clock::new(SAMPLE_RATE),
            feeders: Vec::new(),
            link: None,
            graph: None,
            tick: 0,
            device_time: Duration::ZERO,
            journal: None,
        }
    }

    /// Starts opening the device now, so that the first sound is not late. Offline, does nothing.
    pub fn open_device(&mut self) {
        if self.output == Output::Device && self.link.is_none() {
            self.link = self.graph().map(|graph| Link::open(graph.pump.clone()));
        }
    }

    /// Whether a device is taking the sound, as of the last [`update`](Self::update).
    pub fn has_device(&self) -> bool {
        self.link.as_ref().is_some_and(Link::is_live)
    }

    /// Call this once a frame, with the real time since the last call.
    ///
    /// It frees the voices that have ended and gathers [warnings](Self::take_warnings). While no device
    /// takes the sound it lets `dt` pass for the voices, so they end on time and do not pile up.
    /// An offline mixer ignores `dt`.
    pub fn update(&mut self, dt: Duration) {
        self.device_time = self.device_time.saturating_add(dt);
        if self.output == Output::Device && self.graph.is_some() {
            let unheard = match &mut self.link {
                Some(link) => link.unheard_time(dt),
                None => dt,
            };
            while let Some(warning) = self.link.as_mut().and_then(Link::take_warning) {
                self.warn(warning);
            }
            if !unheard.is_zero() {
                let frames = self.clock.pass(unheard);
                self.skip_frames(frames);
            }
        }
        self.tidy();
    }

    /// Takes the warnings since the last call, for the host to show. The mixer prints nothing.
    pub fn take_warnings(&mut self) -> impl Iterator<Item = Warning> + '_ {
        self.warnings.drain(..)
    }

    fn warn(&mut self, warning: Warning) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The most players that the mix may hold: as many may be fading out as are playing.
    fn player_limit(&self) -> usize {
        2 * self.voice_limit
    }

    fn graph(&mut self) -> Option<&mut Graph> {
        if self.graph.is_none() {
            let mut graph = Graph::new(self.player_limit())?;
            for bus in &self.buses {
                graph.add_track(bus.parent, bus.volume)?;
            }
            self.graph = Some(Box::new(graph));
        }
        self.graph.as_deref_mut()
    }

    /// Puts a made-up device in place of the system's.
    #[cfg(test)]
    #[cfg(feature = "device")]
    pub(crate) fn attach<T>(&mut self, open: impl FnOnce(crate::graph::Pump) -> (Link, T)) -> T {
        let (link, rest) = open(self.graph().unwrap().pump.clone());
        self.link = Some(link);
        rest
    }
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mixer")
            .field("output", &self.output)
            .field("voices", &self.voice_count())
            .field("has_device", &self.has_device())
            .finish_non_exhaustive()
    }
}
