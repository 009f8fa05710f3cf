//! Changing a voice as it plays.

use super::Mixer;
use super::call::{Call, Change, Fade};
use super::voices::{find_entry, frame_at};
use crate::listener::Listener;
use crate::play::checked;
use crate::{Voice, VoiceState};

/// Voices. [`Play`](crate::Play) gives the range of each value.
impl Mixer {
    /// What a voice is doing. On a device this follows real time, so keep it out of game logic
    /// that must replay.
    pub fn state(&self, voice: Voice) -> VoiceState {
        if let Some(rerun) = self.rerun() {
            return rerun.state(voice);
        }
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
        if let Some(rerun) = self.rerun() {
            return rerun.playhead(voice);
        }
        let remote = &self.voices[self.find(voice)?].remote;
        Some(remote.sound.seconds_at(remote.frame()))
    }

    /// Ends a voice.
    pub fn stop(&mut self, voice: Voice) {
        self.fade_out(voice, 0.0);
    }

    /// Fades a voice to silence and ends it. If it is paused, it ends at once.
    pub fn fade_out(&mut self, voice: Voice, seconds: f32) {
        let seconds = checked::seconds(seconds).unwrap_or(0.0);
        self.change(voice, Some(Change::Stop(seconds)));
    }

    /// Holds a voice where it is, and its fades too.
    pub fn pause(&mut self, voice: Voice) {
        self.change(voice, Some(Change::Pause(true)));
    }

    /// Lets a voice go on, once its bus does.
    pub fn resume(&mut self, voice: Voice) {
        self.change(voice, Some(Change::Pause(false)));
    }

    /// Moves a voice to `seconds` into its sound. Past the end it ends, or wraps if it loops.
    pub fn seek(&mut self, voice: Voice, seconds: f32) {
        self.change(voice, checked::seconds(seconds).map(Change::Seek));
    }

    /// Sets a voice's volume.
    pub fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.change(voice, checked::volume(volume).map(Change::SetVolume));
    }

    /// Moves a voice's volume in a straight line. At zero it plays on.
    pub fn fade_volume(&mut self, voice: Voice, volume: f32, seconds: f32) {
        let seconds = checked::seconds(seconds).unwrap_or(0.0);
        let fade = checked::volume(volume).map(|target| Fade { target, seconds });
        self.change(voice, fade.map(Change::FadeVolume));
    }

    /// Sets a voice's speed, and so its pitch.
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.change(voice, checked::pitch(pitch).map(Change::Pitch));
    }

    /// Sets a voice's pan, which adds to that of its position.
    pub fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.change(voice, checked::pan(pan).map(Change::Pan));
    }

    /// Puts a voice at a place in the world.
    pub fn set_pos(&mut self, voice: Voice, position: impl Into<[f32; 2]>) {
        self.change(voice, checked::point(position.into()).map(Change::Position));
    }

    /// Says where the camera is: the middle of its view and half the view's width, in world units.
    ///
    /// A voice with a position pans from left to right across the view, and fades beyond it. Until
    /// this is called, positions have no effect. A width that is not above zero is ignored.
    pub fn set_listener(&mut self, center: impl Into<[f32; 2]>, half_width: f32) {
        let center = checked::point(center.into()).filter(|_| half_width > 0.0);
        if let Some(listener) = center.map(|center| Listener { center, half_width })
            && !self.defers(Call::Listen(listener))
        {
            self.listener = listener;
            for entry in &mut self.voices {
                if entry.setup.position.is_some() {
                    entry.place(listener);
                }
            }
        }
    }

    fn find(&self, voice: Voice) -> Option<usize> {
        find_entry(&self.voices, voice)
    }

    fn change(&mut self, voice: Voice, change: Option<Change>) {
        let change = change.filter(|&change| !self.defers(Call::Voice(voice, change)));
        let (Some(change), Some(index)) = (change, self.find(voice)) else {
            return;
        };
        let entry = &mut self.voices[index];
        let remote = &mut entry.remote;
        match change {
            Change::Stop(seconds) => entry.stop(seconds),
            Change::Pause(paused) => {
                entry.paused = paused;
                self.apply_pauses();
            }
            Change::Seek(seconds) => {
                let frame = frame_at(seconds, &remote.sound);
                remote.order(|orders| orders.seek(frame));
            }
            Change::SetVolume(volume) => remote.order(|orders| orders.volume.set(volume, false)),
            Change::FadeVolume(Fade { target, seconds }) => {
                remote.order(|orders| orders.volume.fade(target, seconds));
            }
            Change::Pitch(pitch) => remote.order(|orders| orders.pitch = pitch),
            Change::Pan(pan) => {
                entry.setup.pan = pan;
                entry.place(self.listener);
            }
            Change::Position(position) => {
                entry.setup.position = Some(position);
                entry.place(self.listener);
            }
        }
    }
}
