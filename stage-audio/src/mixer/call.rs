//! The game's calls as data, and the hooks through which a journal sees them.

use std::any::Any;
use std::time::Duration;

use super::Mixer;
use super::rollback::Timeline;
use super::voices::{Entry, Setup};
use crate::listener::Listener;
use crate::{Bus, Play, Sound, Voice};

/// Any call but a play. Its numbers are within their ranges.
#[derive(Clone, Copy)]
pub(super) enum Call {
    Voice(Voice, Change),
    AddBus(Bus),
    SetBusVolume(Bus, f32),
    FadeBusVolume(Bus, Fade),
    PauseBus(Bus, bool),
    StopBus(Bus, f32),
    Listen(Listener),
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Stop(f32),
    Pause(bool),
    Seek(f32),
    SetVolume(f32),
    FadeVolume(Fade),
    Pitch(f32),
    Pan(f32),
    Position([f32; 2]),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fade {
    pub(super) target: f32,
    pub(super) seconds: f32,
}

/// The journal is reached through this trait, so that the linker leaves it out of a game that takes
/// no mark.
pub(super) trait Hooks: Any + Send {
    /// Notes a call, and says whether it is part of a rerun and so must not be carried out.
    fn defers(&mut self, call: Call) -> bool;
    /// In a rerun, notes a play and gives its handle.
    fn defer_play(&mut self, sound: &Sound, play: &Play, voice_limit: usize) -> Option<Voice>;
    fn note_start(&mut self, voice: Voice, sound: &Sound, setup: &Setup);
    /// Notes which voices have ended: those that have no live entry.
    fn note_ends(&mut self, entries: &[Entry]);
    /// `time` is how long the mixer has run.
    fn note_tick(&mut self, tick: u64, time: Duration);
    /// In a rerun, what it has asked for so far.
    fn rerun(&self) -> Option<&Timeline>;
}

impl Mixer {
    pub(super) fn defers(&mut self, call: Call) -> bool {
        (self.journal.as_mut()).is_some_and(|journal| journal.defers(call))
    }

    pub(super) fn rerun(&self) -> Option<&Timeline> {
        self.journal.as_ref()?.rerun()
    }
}
