//! All that the game has asked of a mixer, as plain data.

use std::iter;

use super::record::Record;
use super::timed::{Level, Moment};
use crate::listener::Listener;
use crate::mixer::call::{Call, Change};
use crate::mixer::voices::{Rank, voice_to_drop};
use crate::{Bus, Voice, VoiceState};

#[derive(Clone, Copy)]
pub(super) struct BusSettings {
    pub(super) parent: Option<usize>,
    pub(super) level: Level,
    pub(super) paused: bool,
}

/// Where a rerun set off from the timeline that was heard.
#[derive(Clone, Copy, Default)]
pub(super) struct Fork {
    /// Counts the reruns that have settled, so that a mark taken in this one can be told.
    pub(super) series: u64,
    pub(super) tick: u64,
    pub(super) last_voice: u64,
}

impl Fork {
    /// Whether a voice that was heard belongs to the dropped future.
    pub(super) fn precedes(&self, record: &Record) -> bool {
        (self.tick, self.last_voice) < (record.played_at, record.voice.0)
    }
}

#[derive(Clone, Default)]
pub(in crate::mixer) struct Timeline {
    pub(super) tick: u64,
    /// The tick at whose start the playheads are.
    pub(super) playheads_at: u64,
    pub(super) last_voice: u64,
    pub(super) listener: Listener,
    pub(super) buses: Vec<BusSettings>,
    /// In the order of their handles.
    pub(super) records: Vec<Record>,
    /// `None` outside a rerun.
    pub(super) fork: Option<Fork>,
}

/// The mixer's answers in a rerun.
impl Timeline {
    pub(in crate::mixer) fn state(&self, voice: Voice) -> VoiceState {
        match self.alive(voice) {
            None => VoiceState::Ended,
            Some(record) if record.stop.is_some() => VoiceState::Stopping,
            Some(record) if self.holds(record) => VoiceState::Paused,
            Some(_) => VoiceState::Playing,
        }
    }

    pub(in crate::mixer) fn playhead(&self, voice: Voice) -> Option<f32> {
        (self.alive(voice)).map(|record| record.sound.seconds_at(record.playhead()))
    }

    pub(in crate::mixer) fn voice_count(&self) -> usize {
        self.active().count()
    }

    pub(in crate::mixer) fn bus_count(&self) -> usize {
        self.buses.len()
    }

    pub(in crate::mixer) fn bus_volume(&self, bus: Bus) -> f32 {
        self.buses[self.bus_index(bus)].level.target()
    }

    pub(in crate::mixer) fn is_bus_paused(&self, bus: Bus) -> bool {
        lineage(&self.buses, self.bus_index(bus)).any(|above| self.buses[above].paused)
    }
}

impl Timeline {
    /// As `clone_from`, but it keeps its buffers.
    pub(super) fn copy(&mut self, source: &Self) {
        self.buses.clone_from(&source.buses);
        self.records.clone_from(&source.records);
        // A burst of voices must not leave every mark of a long history large for good.
        self.records.shrink_to(32.max(4 * source.records.len()));
        (self.tick, self.playheads_at) = (source.tick, source.playheads_at);
        (self.last_voice, self.listener) = (source.last_voice, source.listener);
        self.fork = source.fork;
    }

    pub(super) fn apply(&mut self, call: Call, tick_seconds: f32) {
        let tick = self.tick;
        let now = Moment { tick, tick_seconds };
        match call {
            Call::Voice(voice, change) => {
                if let Some(index) = self
                    .index(voice)
                    .filter(|&i| !self.records[i].is_over(tick))
                {
                    self.records[index].change(change, now);
                }
            }
            Call::AddBus(parent) => self.buses.push(BusSettings {
                parent: Some(self.bus_index(parent)),
                level: Level::new(1.0, tick),
                paused: false,
            }),
            Call::SetBusVolume(bus, volume) => self.bus(bus).level.set(volume, tick),
            Call::FadeBusVolume(bus, fade) => self.bus(bus).level.fade(fade, now),
            Call::PauseBus(bus, paused) => self.bus(bus).paused = paused,
            Call::StopBus(bus, seconds) => {
                let bus = self.bus_index(bus);
                for record in self
                    .records
                    .iter_mut()
                    .filter(|record| !record.is_over(tick))
                {
                    if lineage(&self.buses, record.setup.bus).any(|above| above == bus) {
                        record.change(Change::Stop(seconds), now);
                    }
                }
            }
            Call::Listen(listener) => self.listener = listener,
        }
    }

    /// Makes room for a voice of that rank as the mixer would, unless it is the one to drop.
    pub(super) fn free_a_voice(&mut self, rank: Rank, limit: usize, tick_seconds: f32) -> bool {
        if self.records.len() < limit || self.voice_count() < limit {
            return true;
        }
        let describe = |record: &Record| (record.voice, record.stop.is_some(), record.setup.rank);
        voice_to_drop(self.active().map(describe), rank)
            .map(|voice| self.apply(Call::Voice(voice, Change::Stop(0.0)), tick_seconds))
            .is_some()
    }

    pub(super) fn move_playheads(&mut self, to: Moment) {
        let seconds = f64::from(to.seconds_since(self.playheads_at));
        self.playheads_at = self.playheads_at.max(to.tick);
        for index in 0..self.records.len() {
            if !self.holds(&self.records[index]) {
                let record = &mut self.records[index];
                let rate = f64::from(record.sound.sample_rate()) * f64::from(record.setup.pitch);
                record.frame += seconds * rate;
            }
        }
    }

    pub(super) fn index(&self, voice: Voice) -> Option<usize> {
        (self.records.binary_search_by_key(&voice.0, |r| r.voice.0)).ok()
    }

    /// This timeline's version of a voice from another.
    pub(super) fn counterpart(&self, other: &Record) -> Option<usize> {
        let is_it = |record: &Record| record.id == other.id;
        (self.index(other.voice).filter(|&i| is_it(&self.records[i])))
            .or_else(|| self.records.iter().position(is_it))
    }

    pub(super) fn bus_index(&self, bus: Bus) -> usize {
        bus.index_among(self.buses.len())
    }

    pub(super) fn is_music(&self, bus: usize) -> bool {
        lineage(&self.buses, bus).any(|above| above == Bus::MUSIC.0)
    }

    fn bus(&mut self, bus: Bus) -> &mut BusSettings {
        let index = self.bus_index(bus);
        &mut self.buses[index]
    }

    fn holds(&self, record: &Record) -> bool {
        record.paused || self.is_bus_paused(Bus(record.setup.bus))
    }

    fn alive(&self, voice: Voice) -> Option<&Record> {
        Some(&self.records[self.index(voice)?]).filter(|record| !record.is_over(self.tick))
    }

    fn active(&self) -> impl Iterator<Item = &Record> {
        (self.records.iter()).filter(|record| record.is_active(self.tick))
    }
}

/// A bus, and each one above it.
fn lineage(buses: &[BusSettings], bus: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(bus), |&bus| buses[bus].parent)
}
