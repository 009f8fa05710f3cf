//! Sending the mix the difference between a rerun and what was heard.

use std::mem::swap;

use super::journal::{Journal, remember};
use super::record::{End, Record};
use super::timed::{Moment, Timed};
use super::timeline::Fork;
use crate::mixer::Mixer;
use crate::mixer::voices::{Entry, Setup};
use crate::ramp::{CORRECTION, DECLICK};
use crate::{Bus, Voice};

/// A new play, seek or stop that is no later than this is heard whole. After that it joins in where
/// it would have got to, so that a long rerun does not end in a burst of old sounds.
const LATE: f32 = 0.25;

/// What is settled, and when.
#[derive(Clone, Copy)]
struct Rerun {
    fork: Fork,
    now: Moment,
}

impl Rerun {
    /// How many seconds to leave out of something that was asked for at that tick.
    fn lateness(self, tick: u64) -> Option<f32> {
        let late = self.now.seconds_since(tick);
        (late > LATE || tick <= self.fork.tick).then_some(late)
    }

    fn frame(self, record: &Record) -> u64 {
        (self.lateness(record.seek.tick)).map_or(record.seek.value, |_| record.playhead())
    }

    fn stop_seconds(self, stop: Timed<f32>) -> f32 {
        (stop.value - self.lateness(stop.tick).unwrap_or(0.0)).max(DECLICK)
    }
}

impl Journal {
    pub(super) fn settle(&mut self, mixer: &mut Mixer) {
        let Some(fork) = self.asked.fork else { return };
        let now = Moment {
            tick: self.asked.tick.saturating_add(1),
            tick_seconds: self.meter.seconds,
        };
        let rerun = Rerun { fork, now };
        self.asked.move_playheads(now);
        self.note_ended_voices(&mixer.voices);

        let pairs = self.heard.buses.iter().zip(&self.asked.buses);
        let shared_buses = pairs.take_while(|(a, b)| a.parent == b.parent).count();
        (mixer.listener, mixer.last_voice) = (self.asked.listener, self.asked.last_voice);
        for index in 0..mixer.voices.len() {
            self.settle_entry(&mut mixer.voices[index], shared_buses, rerun);
            if mixer.voices[index].is_alive() {
                mixer.voices[index].place(mixer.listener);
            }
            put_in_order(&mut mixer.voices[..=index]);
        }
        self.settle_buses(mixer, shared_buses, now);
        for record in &self.asked.records {
            let has_entry = mixer
                .voices
                .binary_search_by_key(&record.voice.0, |e| e.voice.0);
            let is_new = record.id > self.last_heard_id;
            if has_entry.is_err() && (is_new || should_return(record, now.tick)) {
                start(mixer, record, is_new, rerun);
            }
        }
        self.adopt_rerun(&mixer.voices, fork);
    }

    /// Gives a voice its handle and settings in the rerun, or else fades it out.
    fn settle_entry(&mut self, entry: &mut Entry, shared_buses: usize, rerun: Rerun) {
        let heard = self
            .heard
            .index(entry.voice)
            .map(|i| &self.heard.records[i]);
        let Some((heard, index)) = heard.and_then(|h| Some((h, self.asked.counterpart(h)?))) else {
            return dismiss(entry);
        };
        let asked = &mut self.asked.records[index];
        let stops_later = heard
            .stop_seconds()
            .is_some_and(|heard| asked.stop_seconds().is_none_or(|asked| asked > heard));
        let is_too_late = stops_later && asked.stop.is_none() && !entry.remote.can_call_off_stop();
        if is_too_late || entry.setup.bus >= shared_buses {
            // Another voice takes over from where this one is.
            if asked.seek.is_same_call(&heard.seek) {
                asked.frame = entry.remote.frame() as f64;
            }
            let (tick, stopped) = (self.heard.tick, true);
            asked.end = Some(End { tick, stopped });
            return dismiss(entry);
        }

        (entry.voice, entry.paused) = (asked.voice, asked.paused);
        entry.setup = asked.setup.clone();
        let stop = asked.stop.map(|stop| rerun.stop_seconds(stop));
        if stops_later {
            entry.remote.order(|orders| orders.stop = stop);
        } else if let Some(seconds) = stop.filter(|_| asked.stop_seconds() != heard.stop_seconds())
        {
            entry.stop(seconds);
        }
        entry.remote.order(|orders| {
            orders.pitch = asked.setup.pitch;
            if !asked.seek.is_same_call(&heard.seek) {
                orders.seek(rerun.frame(asked));
            }
            if !asked.level.is_same(&heard.level) {
                let (volume, fade) = asked.level.at(rerun.now);
                orders.volume.set(volume, false);
                if let Some(fade) = fade {
                    orders.volume.fade(fade.target, fade.seconds);
                }
            }
        });
    }

    fn settle_buses(&self, mixer: &mut Mixer, shared: usize, now: Moment) {
        mixer.remove_buses(shared);
        for (index, asked) in self.asked.buses.iter().enumerate() {
            if index >= shared && asked.parent.and_then(|p| mixer.add_bus(Bus(p))).is_none() {
                break;
            }
            mixer.buses[index].paused = asked.paused;
            if index >= shared || !asked.level.is_same(&self.heard.buses[index].level) {
                let (volume, fade) = asked.level.at(now);
                mixer.set_bus_volume(Bus(index), volume);
                if let Some(fade) = fade {
                    mixer.fade_bus_volume(Bus(index), fade.target, fade.seconds);
                }
            }
        }
        mixer.apply_pauses();
    }

    /// Makes the rerun the timeline that was heard, and forgets the dropped future.
    fn adopt_rerun(&mut self, entries: &[Entry], fork: Fork) {
        let tick = self.asked.tick;
        self.ended.retain_mut(|record| {
            record
                .end
                .iter_mut()
                .for_each(|end| end.tick = end.tick.min(tick));
            let same_handle = self.asked.index(record.voice);
            !fork.precedes(record)
                && same_handle.is_none_or(|i| self.asked.records[i].id != record.id)
        });
        swap(&mut self.heard, &mut self.asked);
        self.asked.records.clear();
        (self.heard.fork, self.series, self.meter.last_tick) = (None, self.series + 1, tick);

        let is_silent = |record: &mut Record| {
            (entries.binary_search_by_key(&record.voice.0, |entry| entry.voice.0)).is_err()
        };
        for mut record in self.heard.records.extract_if(.., is_silent) {
            record.end = Some(End {
                tick: record.end.map_or(tick, |end| end.tick.min(tick)),
                stopped: record.stop.is_some() && record.end.is_none_or(|end| end.stopped),
            });
            remember(&mut self.ended, record);
        }
        (self.heard.records.iter_mut()).for_each(|record| record.end = None);
    }
}

/// Whether a voice that has been heard, and has ended, is to play again at that tick.
fn should_return(record: &Record, tick: u64) -> bool {
    let (_, is_music, loops) = record.setup.rank;
    let was_stopped = record.end.is_some_and(|end| end.stopped);
    record.stop.is_none() && (was_stopped || ((is_music || loops) && !record.is_over(tick)))
}

fn start(mixer: &mut Mixer, record: &Record, is_new: bool, rerun: Rerun) {
    let (volume, fade) = record.level.at(rerun.now);
    let mut setup = Setup {
        volume,
        bus: mixer.bus_index(Bus(record.setup.bus)),
        start: record.seek.value,
        ..record.setup.clone()
    };
    let age = rerun.now.seconds_since(record.played_at);
    if !is_new || age > LATE {
        setup.start = record.playhead();
        setup.fade_in = (setup.fade_in - age).max(CORRECTION);
    }
    let stop = record.stop.map(|stop| rerun.stop_seconds(stop));
    let has_run_out = setup.looped.is_none() && setup.start >= record.sound.frame_count();
    if has_run_out || stop == Some(DECLICK) {
        return;
    }

    let last_voice = mixer.last_voice;
    let voice = mixer.start(&record.sound, setup);
    mixer.last_voice = last_voice;
    if let Some(fade) = fade {
        mixer.fade_volume(voice, fade.target, fade.seconds);
    }
    if let Some(seconds) = stop {
        mixer.fade_out(voice, seconds);
    }
    if record.paused {
        mixer.pause(voice);
    }
    if let Some(entry) = mixer.voices.last_mut().filter(|entry| entry.voice == voice)
        && voice != Voice::default()
    {
        entry.voice = record.voice;
        put_in_order(&mut mixer.voices);
    }
}

/// Fades a voice out, where no handle and no bus reaches it any more.
fn dismiss(entry: &mut Entry) {
    if entry.is_alive() {
        // One that its bus was holding must not be heard again as it fades.
        entry.paused = entry.remote.orders().paused;
        entry.stop(CORRECTION);
    }
    (entry.voice, entry.setup.bus) = (Voice::default(), Bus::MASTER.0);
}

/// Moves the last entry to its place among the others, which are in the order of their handles.
fn put_in_order(entries: &mut [Entry]) {
    if let Some((last, others)) = entries.split_last() {
        let place = others.partition_point(|entry| entry.voice.0 <= last.voice.0);
        for index in (place..entries.len() - 1).rev() {
            entries.swap(index, index + 1);
        }
    }
}
