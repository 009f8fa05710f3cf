//! What has been heard since the oldest mark, and what a rerun asks for in its place.

use std::collections::VecDeque;
use std::time::Duration;

use super::marks::{MixerMark, Pool};
use super::record::{End, Record};
use super::timed::{Level, Moment, TOLERANCE, Timed};
use super::timeline::{BusSettings, Fork, Timeline};
use crate::mixer::Mixer;
use crate::mixer::call::{Call, Hooks};
use crate::mixer::voices::{Entry, Setup, find_entry};
use crate::{Play, Sound, Voice};

/// Bounds the journal under a mark that is kept for hours.
const MAX_ENDED: usize = 4096;

#[derive(Default)]
pub(super) struct Journal {
    /// False while no mark is alive. Nothing is noted then, and `heard` is out of date.
    recording: bool,
    /// What the mix has been told. It has only the voices that are alive.
    pub(super) heard: Timeline,
    /// The voices that have left `heard`, oldest first.
    pub(super) ended: VecDeque<Record>,
    /// The rerun, if it has a fork.
    pub(super) asked: Timeline,
    pub(super) series: u64,
    last_id: u64,
    /// A voice with a higher id exists only in the rerun so far.
    pub(super) last_heard_id: u64,
    pub(super) meter: TickMeter,
    pool: Pool,
}

/// Measures how long a tick lasts, to tell how far a sound or a fade would have got.
pub(super) struct TickMeter {
    pub(super) seconds: f32,
    samples: u8,
    /// When the last tick that was not a repeat began.
    last: Option<Duration>,
    pub(super) last_tick: u64,
}

impl Default for TickMeter {
    fn default() -> Self {
        Self {
            seconds: 1.0 / 60.0,
            samples: 0,
            last: None,
            last_tick: 0,
        }
    }
}

impl TickMeter {
    /// The mean is over about this many ticks, as a frame may run none or several.
    const WINDOW: u8 = 64;
    /// A longer gap is a pause.
    const LONGEST: f32 = 0.5;

    fn note(&mut self, tick: u64, time: Duration) {
        let gap = (self.last.replace(time)).map(|last| time.saturating_sub(last).as_secs_f32());
        let follows = tick.checked_sub(self.last_tick) == Some(1);
        self.last_tick = tick;
        if let Some(gap) = gap.filter(|&gap| follows && gap <= Self::LONGEST) {
            self.samples = Self::WINDOW.min(self.samples + 1);
            self.seconds += (gap - self.seconds) / f32::from(self.samples);
        }
    }
}

impl Journal {
    pub(super) fn mark(&mut self, mixer: &Mixer) -> MixerMark {
        if !self.recording {
            self.start_recording(mixer);
        }
        self.note_ended_voices(&mixer.voices);
        if let Some(oldest) = self.pool.sweep() {
            let oldest = self.asked.fork.map_or(oldest, |fork| oldest.min(fork.tick));
            let oldest = oldest.min(self.heard.tick);
            let is_old = |record: &Record| record.end.is_some_and(|end| end.tick < oldest);
            while self.ended.front().is_some_and(is_old) {
                self.ended.pop_front();
            }
        }
        if self.asked.fork.is_some() {
            return self.pool.mark(&self.asked);
        }
        self.heard.playheads_at = self.heard.tick.saturating_add(1);
        for record in &mut self.heard.records {
            if let Some(index) = find_entry(&mixer.voices, record.voice) {
                record.frame = mixer.voices[index].remote.frame() as f64;
            }
        }
        self.pool.mark(&self.heard)
    }

    /// Gives the tick of the mark, unless it is another mixer's.
    pub(super) fn roll_back(&mut self, mark: &MixerMark) -> Option<u64> {
        if !self.pool.owns(mark) {
            return None;
        }
        if self.asked.fork.is_none() {
            self.last_heard_id = self.last_id;
        }
        let (asked, series) = (&mut self.asked, self.series);
        asked.copy(&mark.timeline);
        let (tick, last_voice) = (asked.tick, asked.last_voice);
        // From a mark of this same rerun, it goes on as it would have without the interruption.
        if asked.fork.is_none_or(|fork| fork.series != series) {
            asked.records.retain(|record| !record.is_over(tick));
            asked
                .records
                .iter_mut()
                .for_each(|record| record.end = None);
            asked.fork = Some(Fork {
                series,
                tick,
                last_voice,
            });
        }
        let ended_since = |record: &&Record| record.end.is_some_and(|end| end.tick >= tick);
        for ended in self.ended.iter().filter(ended_since) {
            if let Some(index) = asked.counterpart(ended) {
                asked.records[index].end = ended.end;
            }
        }
        Some(tick)
    }

    pub(super) fn note_ended_voices(&mut self, entries: &[Entry]) {
        let tick = self.heard.tick;
        let has_ended = |record: &mut Record| find_entry(entries, record.voice).is_none();
        for mut record in self.heard.records.extract_if(.., has_ended) {
            let stopped = record.stop.is_some();
            record.end = Some(End { tick, stopped });
            if let Some(index) = self.asked.counterpart(&record) {
                self.asked.records[index].end = record.end;
            }
            remember(&mut self.ended, record);
        }
    }

    /// Reads the mixer as it is. A fade that is under way is taken to have finished.
    fn start_recording(&mut self, mixer: &Mixer) {
        let (heard, tick) = (&mut self.heard, mixer.tick);
        (heard.tick, heard.last_voice, heard.listener) = (tick, mixer.last_voice, mixer.listener);
        heard.buses.clear();
        (heard.buses).extend(mixer.buses.iter().map(|bus| BusSettings {
            parent: bus.parent,
            level: Level::new(bus.volume.target(), tick),
            paused: bus.paused,
        }));
        for entry in mixer.voices.iter().filter(|entry| entry.is_alive()) {
            self.last_id += 1;
            let (sound, orders) = (&entry.remote.sound, entry.remote.orders());
            let setup = Setup {
                volume: orders.volume.target(),
                pitch: orders.pitch,
                fade_in: 0.0,
                ..entry.setup.clone()
            };
            heard.records.push(Record {
                paused: entry.paused,
                stop: orders.stop.map(|seconds| Timed::new(seconds, tick)),
                ..Record::new(self.last_id, entry.voice, sound, setup, tick)
            });
        }
        self.recording = true;
    }

    /// Stops recording, and lets go of the sounds, once the last mark has been dropped.
    fn is_recording(&mut self) -> bool {
        if self.recording && self.asked.fork.is_none() && !self.pool.has_marks() {
            self.recording = false;
            self.heard.records.clear();
            self.ended.clear();
            self.ended.shrink_to(64);
            self.pool.shrink();
            self.meter.last = None;
        }
        self.recording
    }

    /// The voice of the dropped future that a play in the rerun repeats.
    fn original(&self, fork: Fork, voice: Voice, sound: &Sound, setup: &Setup) -> Option<&Record> {
        let distance = |record: &Record| record.played_at.abs_diff(self.asked.tick);
        (self.heard.records.iter().chain(&self.ended))
            .filter(|record| distance(record) <= TOLERANCE && fork.precedes(record))
            .filter(|record| record.plays(sound, setup) && self.asked.counterpart(record).is_none())
            .min_by_key(|record| (distance(record), record.voice != voice, record.voice.0))
    }
}

pub(super) fn remember(ended: &mut VecDeque<Record>, record: Record) {
    if ended.len() == MAX_ENDED {
        ended.pop_front();
    }
    ended.push_back(record);
}

impl Hooks for Journal {
    fn defers(&mut self, call: Call) -> bool {
        let defers = self.asked.fork.is_some();
        if defers {
            self.asked.apply(call, self.meter.seconds);
        } else if self.is_recording() {
            self.heard.apply(call, self.meter.seconds);
        }
        defers
    }

    fn defer_play(&mut self, sound: &Sound, play: &Play, voice_limit: usize) -> Option<Voice> {
        let (fork, asked) = (self.asked.fork?, &mut self.asked);
        let bus = asked.bus_index(play.bus);
        let setup = Setup::new(sound, play, bus, asked.is_music(bus));
        if !asked.free_a_voice(setup.rank, voice_limit, self.meter.seconds) {
            return Some(Voice::default());
        }
        // Handles are counted on from the mark, so they are those of a run that never rolled back.
        asked.last_voice += 1;
        let (voice, tick) = (Voice(asked.last_voice), asked.tick);
        let original = self.original(fork, voice, sound, &setup);
        let (id, end) = original.map_or((self.last_id + 1, None), |record| (record.id, record.end));
        self.last_id = self.last_id.max(id);
        let record = Record::new(id, voice, sound, setup, tick);
        self.asked.records.push(Record { end, ..record });
        Some(voice)
    }

    fn note_start(&mut self, voice: Voice, sound: &Sound, setup: &Setup) {
        if self.is_recording() {
            self.last_id += 1;
            let record = Record::new(self.last_id, voice, sound, setup.clone(), self.heard.tick);
            self.heard.last_voice = voice.0;
            self.heard.records.push(record);
        }
    }

    fn note_ends(&mut self, entries: &[Entry]) {
        if self.is_recording() {
            self.note_ended_voices(entries);
        }
    }

    fn note_tick(&mut self, tick: u64, time: Duration) {
        if !self.is_recording() {
            return;
        }
        // A rerun takes no time, so of its ticks only the first that is no repeat is measured.
        let is_next = tick > self.meter.last_tick && self.meter.last_tick == self.heard.tick;
        if self.asked.fork.is_none() || is_next {
            self.meter.note(tick, time);
        }
        if self.asked.fork.is_some() {
            let tick_seconds = self.meter.seconds;
            self.asked.tick = tick;
            self.asked.move_playheads(Moment { tick, tick_seconds });
        } else {
            self.heard.tick = tick;
        }
    }

    fn rerun(&self) -> Option<&Timeline> {
        self.asked.fork.map(|_| &self.asked)
    }
}
