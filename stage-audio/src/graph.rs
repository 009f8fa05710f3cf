//! kira's tree of tracks, and its renderer for whichever output pulls on it.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use kira::backend::{Backend, Renderer};
use kira::command::{CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Capacities, Frame};

use crate::SAMPLE_RATE;
use crate::effects::{Fader, Limiter};
use crate::ramp::{Volume, VolumeOrder};
use crate::voice::{Filters, Player};

/// The most frames that are mixed at a time.
pub(crate) const BLOCK_FRAMES: usize = 256;
pub(crate) const MAX_BUSES: usize = 32;
/// Room on a track for the [`Sweep`]s that are passing through.
const SWEEPS: usize = 8;

/// How the mix is being driven.
#[derive(Debug, Default)]
pub(crate) struct Pace {
    skipping: AtomicU64,
    blocks: AtomicU64,
}

impl Pace {
    /// If nobody listens, how many frames the one being processed stands for.
    pub(crate) fn skipping(&self) -> Option<u64> {
        Some(self.skipping.load(Relaxed)).filter(|&frames| frames > 0)
    }
}

/// The renderer, which a device's callback and the game's thread take turns with.
///
/// Nobody waits for it: it is only ever tried, and the loser does without. The game tries only
/// once the callbacks have stalled, which is how time passes even if a driver hangs.
#[derive(Clone)]
pub(crate) struct Pump {
    renderer: Arc<Mutex<(Renderer, u32)>>,
    pace: Arc<Pace>,
}

impl Pump {
    fn with(&self, rate: u32, work: impl FnOnce(&mut Renderer)) -> bool {
        let Ok(mut turn) = self.renderer.try_lock() else {
            return false;
        };
        let (renderer, last_rate) = &mut *turn;
        if std::mem::replace(last_rate, rate) != rate {
            renderer.on_change_sample_rate(rate);
        }
        renderer.on_start_processing();
        self.pace.blocks.fetch_add(1, Relaxed);
        work(renderer);
        true
    }

    /// Mixes whole frames into `out`. `prepare` runs once the voices have taken their orders.
    pub(crate) fn mix(&self, out: &mut [f32], channels: u16, rate: u32, prepare: impl FnOnce()) {
        let mixed = self.with(rate, |renderer| {
            prepare();
            renderer.process(out, channels);
        });
        if !mixed {
            out.fill(0.0);
        }
    }

    /// Lets any number of frames pass, for the price of mixing one.
    pub(crate) fn skip(&self, frames: u64, rate: u32) {
        self.with(rate, |renderer| {
            if frames > 0 {
                self.pace.skipping.store(frames, Relaxed);
                renderer.process(&mut [0.0; 2], 2);
                self.pace.skipping.store(0, Relaxed);
            }
        });
    }
}

pub(crate) struct Graph {
    manager: AudioManager<Handover>,
    tracks: Vec<Track>,
    players_per_track: usize,
    filters: Arc<Filters>,
    pub(crate) pump: Pump,
}

struct Track {
    handle: TrackHandle,
    volume: CommandWriter<VolumeOrder>,
    swept_at: u64,
}

impl Graph {
    pub(crate) fn new(players_per_track: usize) -> Option<Self> {
        let pace = Arc::<Pace>::default();
        let limiter = Box::new(Limiter::new(pace.clone()));
        let Ok(mut manager) = AudioManager::<Handover>::new(AudioManagerSettings {
            capacities: Capacities {
                sub_track_capacity: 1,
                ..Capacities::default()
            },
            main_track_builder: MainTrackBuilder::new().with_built_effect(limiter),
            internal_buffer_size: BLOCK_FRAMES,
            backend_settings: (),
        });
        let renderer = Arc::new(Mutex::new((manager.backend_mut().0.take()?, SAMPLE_RATE)));
        Some(Self {
            manager,
            tracks: Vec::new(),
            players_per_track,
            filters: Arc::new(Filters::new()),
            pump: Pump { renderer, pace },
        })
    }

    pub(crate) fn filters(&self) -> Arc<Filters> {
        self.filters.clone()
    }

    pub(crate) fn pace(&self) -> Arc<Pace> {
        self.pump.pace.clone()
    }

    /// Gives the track's number. They count up from zero.
    pub(crate) fn add_track(
        &mut self,
        parent: Option<usize>,
        volume: VolumeOrder,
    ) -> Option<usize> {
        let (writer, orders) = command_writer_and_reader();
        let fader = Fader {
            volume: Volume::new(volume),
            orders,
            pace: self.pace(),
        };
        let builder = TrackBuilder::new()
            .sound_capacity(self.players_per_track + SWEEPS)
            .sub_track_capacity(MAX_BUSES)
            .with_built_effect(Box::new(fader));
        let handle = match parent {
            Some(parent) => self.tracks.get_mut(parent)?.handle.add_sub_track(builder),
            None => self.manager.add_sub_track(builder),
        };
        self.tracks.push(Track {
            handle: handle.ok()?,
            volume: writer,
            swept_at: 0,
        });
        Some(self.tracks.len() - 1)
    }

    pub(crate) fn set_volume(&mut self, track: usize, volume: VolumeOrder) {
        self.tracks[track].volume.write(volume);
    }

    /// A player that finds no room is dropped, which ends its voice.
    pub(crate) fn play(&mut self, track: usize, player: Box<Player>) {
        let _ = self.tracks[track].handle.play(Ready(player));
    }

    /// Frees the players that a track has finished with. kira does so only when it is given another
    /// sound, so it gets one that has no size and is already over.
    pub(crate) fn sweep(&mut self, track: usize) {
        let (track, now) = (&mut self.tracks[track], self.pump.pace.blocks.load(Relaxed));
        if std::mem::replace(&mut track.swept_at, now) != now {
            let _ = track.handle.play(Ready(Box::new(Sweep)));
        }
    }
}

/// A backend that only hands us the renderer.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

struct Ready(Box<dyn Sound>);

impl SoundData for Ready {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((self.0, ()))
    }
}

struct Sweep;

impl Sound for Sweep {
    fn process(&mut self, _: &mut [Frame], _: f64, _: &Info) {}

    fn finished(&self) -> bool {
        true
    }
}
