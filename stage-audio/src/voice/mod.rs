//! One playing sound, as its two halves: a [`Remote`] for the game and a [`Player`] for the mix.

mod player;
mod playhead;
mod resample;
mod source;
mod stream;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

use kira::command::{CommandWriter, command_writer_and_reader};

use crate::graph::Graph;
use crate::ramp::VolumeOrder;
use crate::sound::Data;
use crate::{Sound, Warning};
pub(crate) use player::Player;
use playhead::Playhead;
pub(crate) use resample::Filters;
use source::Source;
use stream::Cache;
pub(crate) use stream::Feeder;

/// All that the game asks of a voice. It is sent whole, so there is no queue to overflow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orders {
    pub(crate) volume: VolumeOrder,
    pub(crate) pan: f32,
    pub(crate) pitch: f32,
    /// What distance leaves of the volume.
    pub(crate) nearness: f32,
    pub(crate) paused: bool,
    pub(crate) fade_in: f32,
    /// The seconds of the fade that ends it.
    pub(crate) stop: Option<f32>,
    /// How many seeks there have been, and the frame of the last or of the start.
    pub(crate) seeks: u64,
    pub(crate) seek_to: u64,
}

impl Orders {
    pub(crate) fn seek(&mut self, frame: u64) {
        (self.seeks, self.seek_to) = (self.seeks + 1, frame);
    }
}

/// A fade with less than this left may end on the device's thread before an order reaches it.
const LAST_CALL: f32 = 0.2;

/// All that a voice tells the game.
#[derive(Debug, Default)]
struct Status {
    playhead: AtomicU64,
    seeks: AtomicU64,
    /// Whether it is stopping, and within [`LAST_CALL`] of its end.
    ending: AtomicBool,
    ended: AtomicBool,
    broke: AtomicBool,
    dropped: AtomicBool,
}

impl Status {
    fn has_ended(&self) -> bool {
        self.ended.load(Acquire)
    }

    fn publish(&self, playhead: &Playhead, seeks: u64) {
        self.playhead.store(playhead.pack(), Relaxed);
        self.seeks.store(seeks, Release);
    }
}

pub(crate) struct Remote {
    orders: Orders,
    writer: CommandWriter<Orders>,
    status: Arc<Status>,
    cache: Option<Arc<Cache>>,
    playhead: Playhead,
    pub(crate) sound: Sound,
}

/// Makes a voice's halves, and its feeder if it streams.
pub(crate) fn create(
    sound: &Sound,
    looped: Option<Range<u64>>,
    orders: Orders,
    graph: &Graph,
) -> (Remote, Player, Option<Feeder>) {
    let mut playhead = Playhead::new(sound.frame_count(), looped);
    playhead.seek(orders.seek_to);
    let status = Arc::new(Status {
        playhead: playhead.pack().into(),
        ..Status::default()
    });
    let (cache, feeder) = match sound.data() {
        Data::Memory(_) => (None, None),
        Data::Stream(file) => {
            let cache = Arc::new(Cache::new(sound));
            let (file, status, playhead) = (file.clone(), status.clone(), playhead.clone());
            let feeder = Feeder::new(file, sound.frame_count(), status, cache.clone(), playhead);
            (Some(cache), Some(feeder))
        }
    };
    let (writer, reader) = command_writer_and_reader();
    let source = Source {
        sound: sound.clone(),
        cache: cache.clone(),
        filters: graph.filters(),
    };
    let player = Player::new(
        source,
        playhead.clone(),
        orders,
        reader,
        status.clone(),
        graph.pace(),
    );
    let sound = sound.clone();
    (
        Remote {
            orders,
            writer,
            status,
            cache,
            playhead,
            sound,
        },
        player,
        feeder,
    )
}

impl Remote {
    pub(crate) fn orders(&self) -> &Orders {
        &self.orders
    }

    pub(crate) fn order(&mut self, change: impl FnOnce(&mut Orders)) {
        let before = self.orders;
        change(&mut self.orders);
        if self.orders != before {
            self.writer.write(self.orders);
        }
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.status.has_ended()
    }

    /// Whether a voice that is fading out is sure to be there still when its next order arrives.
    pub(crate) fn can_call_off_stop(&self) -> bool {
        let is_slow = self.orders.stop.is_some_and(|seconds| seconds > LAST_CALL);
        is_slow && !self.orders.paused && !self.status.ending.load(Relaxed) && !self.has_ended()
    }

    /// Whether the mix has handed the player back, and it has been freed.
    pub(crate) fn is_freed(&self) -> bool {
        self.status.dropped.load(Acquire)
    }

    /// Where it is, counting a seek that the mix has yet to see.
    pub(crate) fn frame(&self) -> u64 {
        let mut playhead = self.playhead.clone();
        if self.status.seeks.load(Acquire) == self.orders.seeks {
            playhead.unpack(self.status.playhead.load(Relaxed));
        } else {
            playhead.seek(self.orders.seek_to);
        }
        playhead.frame()
    }

    /// Once, after a broken stream has ended the voice.
    pub(crate) fn take_warning(&mut self) -> Option<Warning> {
        let cache = self.cache.take_if(|_| self.status.broke.load(Acquire))?;
        let error = cache.error.lock().ok()?.take()?;
        Some(Warning::StreamBroke {
            name: self.sound.name().into(),
            error,
        })
    }
}
