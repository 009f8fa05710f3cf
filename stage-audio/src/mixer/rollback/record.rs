//! One voice, as the game has asked for it.

use super::timed::{Level, Moment, Timed};
use crate::mixer::call::Change;
use crate::mixer::voices::{Setup, frame_at};
use crate::ramp::DECLICK;
use crate::{Sound, Voice};

#[derive(Clone, Copy)]
pub(super) struct End {
    /// The last tick in which the voice was alive.
    pub(super) tick: u64,
    /// Whether it was stopped, as opposed to reaching the end of its sound.
    pub(super) stopped: bool,
}

#[derive(Clone)]
pub(super) struct Record {
    /// Identifies the voice in every timeline. Its handle may differ from one to another.
    pub(super) id: u64,
    pub(super) voice: Voice,
    pub(super) sound: Sound,
    /// Its pitch, pan and position are kept up to date, and the rest is as it was played.
    pub(super) setup: Setup,
    pub(super) played_at: u64,
    pub(super) level: Level,
    pub(super) paused: bool,
    /// The seconds of the fade that ends it.
    pub(super) stop: Option<Timed<f32>>,
    pub(super) seek: Timed<u64>,
    /// The playhead, with loops unrolled. A mark reads it from the mix, and a rerun estimates it.
    pub(super) frame: f64,
    /// How the voice that was heard has ended.
    pub(super) end: Option<End>,
}

impl Record {
    pub(super) fn new(id: u64, voice: Voice, sound: &Sound, setup: Setup, tick: u64) -> Self {
        Self {
            id,
            voice,
            sound: sound.clone(),
            played_at: tick,
            level: Level::new(setup.volume, tick),
            paused: false,
            stop: None,
            seek: Timed::new(setup.start, tick),
            frame: setup.start as f64,
            end: None,
            setup,
        }
    }

    pub(super) fn change(&mut self, change: Change, now: Moment) {
        match change {
            Change::Stop(seconds) => {
                let seconds = seconds.max(DECLICK);
                if self.stop_seconds().is_none_or(|before| seconds < before) {
                    self.stop = Some(Timed::new(seconds, now.tick));
                }
            }
            Change::Pause(paused) => self.paused = paused,
            Change::Seek(seconds) => {
                self.seek.set(frame_at(seconds, &self.sound), now.tick);
                self.frame = self.seek.value as f64;
            }
            Change::SetVolume(volume) => self.level.set(volume, now.tick),
            Change::FadeVolume(fade) => self.level.fade(fade, now),
            Change::Pitch(pitch) => self.setup.pitch = pitch,
            Change::Pan(pan) => self.setup.pan = pan,
            Change::Position(position) => self.setup.position = Some(position),
        }
    }

    pub(super) fn stop_seconds(&self) -> Option<f32> {
        self.stop.map(|stop| stop.value)
    }

    /// A voice that was stopped is over only in a timeline that stops it too.
    pub(super) fn is_over(&self, tick: u64) -> bool {
        (self.end).is_some_and(|end| tick > end.tick && (!end.stopped || self.stop.is_some()))
    }

    /// Whether it counts towards the limit on voices.
    pub(super) fn is_active(&self, tick: u64) -> bool {
        !self.is_over(tick) && self.stop_seconds() != Some(DECLICK)
    }

    pub(super) fn playhead(&self) -> u64 {
        let frame = self.frame as u64;
        match &self.setup.looped {
            Some(looped) if frame >= looped.end => {
                looped.start + (frame - looped.start) % (looped.end - looped.start)
            }
            _ => frame.min(self.sound.frame_count()),
        }
    }

    /// Whether it could stand for a play of that sound. Other settings can be changed as it plays.
    pub(super) fn plays(&self, sound: &Sound, setup: &Setup) -> bool {
        let own = &self.setup;
        (own.bus, own.start, &own.looped) == (setup.bus, setup.start, &setup.looped)
            && self.sound.is_same(sound)
    }
}
