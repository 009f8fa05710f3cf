//! Changing a voice as it plays.

use super::Mixer;
use super::voices::{Entry, frame_at};
use crate::listener::Listener;
use crate::play::checked;
use crate::{Voice, VoiceState};

/// Voices. [`Play`](crate::Play) gives the range of each value.
impl Mixer {
    /// What a voice is doing. On a device this follows real time, so keep it out of game logic
    /// that must replay.
    pub fn state(&self, voice: Voice) -> VoiceState {
        match self
            .find(voice)
            .map(|index| self.voices[index].remote.orders())
        {
            None => VoiceState::Ended,
            Some(orders) if orders.stop.is_some() => VoiceState::Stopping,
            Some(orders) if orders.paused => VoiceState::Paused,
            Some(_) => VoiceState::Playing,
        }
    }

    /// Whether a voice is neither paused, stopped nor at its end.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.state(voice) == VoiceState::Playing
    }

    /// How many seconds into its sound a voice is, unless it has ended.
    pub fn playhead(&self, voice: Voice) -> Option<f32> {
        let remote = &self.voices[self.find(voice)?].remote;
        Some((remote.frame() as f64 / f64::from(remote.sound.sample_rate())) as f32)
    }

    /// Ends a voice.
    pub fn stop(&mut self, voice: Voice) {
        self.fade_out(voice, 0.0);
    }

    /// Fades a voice to silence and ends it. If it is paused, it ends at once.
    pub fn fade_out(&mut self, voice: Voice, seconds: f32) {
        self.change(voice, checked::seconds(seconds).or(Some(0.0)), Entry::stop);
    }

    /// Holds a voice where it is, and its fades too.
    pub fn pause(&mut self, voice: Voice) {
        self.change(voice, Some(true), |entry, paused| entry.paused = paused);
        self.apply_pauses();
    }

    /// Lets a voice go on, once its bus does.
    pub fn resume(&mut self, voice: Voice) {
        self.change(voice, Some(false), |entry, paused| entry.paused = paused);
        self.apply_pauses();
    }

    /// Moves a voice to `seconds` into its sound. Past the end it ends, or wraps if it loops.
    pub fn seek(&mut self, voice: Voice, seconds: f32) {
        self.change(voice, checked::seconds(seconds), |entry, seconds| {
            let frame = frame_at(seconds, &entry.remote.sound);
            entry
                .remote
                .order(|orders| (orders.seeks, orders.seek_to) = (orders.seeks + 1, frame));
        });
    }

    /// Sets a voice's volume.
    pub fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.change(voice, checked::volume(volume), |entry, volume| {
            entry
                .remote
                .order(|orders| orders.volume.set(volume, false));
        });
    }

    /// Moves a voice's volume in a straight line. At zero it plays on.
    pub fn fade_volume(&mut self, voice: Voice, volume: f32, seconds: f32) {
        let seconds = checked::seconds(seconds).unwrap_or(0.0);
        self.change(voice, checked::volume(volume), |entry, volume| {
            entry
                .remote
                .order(|orders| orders.volume.fade(volume, seconds));
        });
    }

    /// Sets a voice's speed, and so its pitch.
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.change(voice, checked::pitch(pitch), |entry, pitch| {
            entry.remote.order(|orders| orders.pitch = pitch);
        });
    }

    /// Sets a voice's pan, which adds to that of its position.
    pub fn set_pan(&mut self, voice: Voice, pan: f32) {
        let listener = self.listener;
        self.change(voice, checked::pan(pan), |entry, pan| {
            entry.pan = pan;
            entry.place(listener);
        });
    }

    /// Puts a voice at a place in the world.
    pub fn set_pos(&mut self, voice: Voice, position: impl Into<[f32; 2]>) {
        let listener = self.listener;
        self.change(voice, checked::point(position.into()), |entry, position| {
            entry.position = Some(position);
            entry.place(listener);
        });
    }

    /// Says where the camera is: the middle of its view and half the view's width, in world units.
    ///
    /// A voice with a position pans from left to right across the view, and fades beyond it. Until
    /// this is called, positions have no effect. A width that is not above zero is ignored.
    pub fn set_listener(&mut self, center: impl Into<[f32; 2]>, half_width: f32) {
        if let Some(center) = checked::point(center.into()).filter(|_| half_width > 0.0) {
            self.listener = Listener { center, half_width };
            for entry in self
                .voices
                .iter_mut()
                .filter(|entry| entry.position.is_some())
            {
                entry.place(self.listener);
            }
        }
    }

    fn find(&self, voice: Voice) -> Option<usize> {
        let index = self
            .voices
            .binary_search_by_key(&voice.0, |entry| entry.voice.0)
            .ok()?;
        (!self.voices[index].remote.has_ended()).then_some(index)
    }

    fn change<T>(&mut self, voice: Voice, value: Option<T>, apply: impl FnOnce(&mut Entry, T)) {
        if let (Some(index), Some(value)) = (self.find(voice), value) {
            apply(&mut self.voices[index], value);
        }
    }
}
