//! Starting voices, choosing which to drop, and freeing them.

use super::Mixer;
use crate::listener::Listener;
use crate::play::checked;
use crate::ramp::{DECLICK, VolumeOrder};
use crate::voice::{self, Feeder, Orders, Player, Remote};
use crate::{Bus, Play, Sound, Voice};

/// What the game's side knows of a voice.
pub(super) struct Entry {
    pub(super) voice: Voice,
    pub(super) remote: Remote,
    pub(super) bus: usize,
    pub(super) paused: bool,
    pub(super) pan: f32,
    pub(super) position: Option<[f32; 2]>,
    reach: f32,
    rank: Rank,
    /// Its other parts, until the mix has room for them.
    waiting: Option<(Box<Player>, Option<Feeder>)>,
}

/// The priority, then whether it is music, then whether it loops. The lowest is dropped.
type Rank = (i32, bool, bool);

impl Entry {
    /// Whether it counts towards the limit.
    fn is_active(&self) -> bool {
        !self.remote.has_ended() && self.remote.orders().stop != Some(DECLICK)
    }

    pub(super) fn stop(&mut self, seconds: f32) {
        let seconds = seconds.max(DECLICK);
        self.remote
            .order(|orders| orders.stop = Some(orders.stop.map_or(seconds, |s| s.min(seconds))));
        self.waiting = None;
    }

    pub(super) fn place(&mut self, listener: Listener) {
        let heard = place(listener, self.pan, self.position, self.reach);
        self.remote
            .order(|orders| (orders.pan, orders.nearness) = heard);
    }
}

fn place(listener: Listener, pan: f32, position: Option<[f32; 2]>, reach: f32) -> (f32, f32) {
    let (side, nearness) = position.map_or((0.0, 1.0), |at| listener.hear(at, reach));
    ((pan + side).clamp(-1.0, 1.0), nearness)
}

pub(super) fn frame_at(seconds: f32, sound: &Sound) -> u64 {
    (f64::from(seconds) * f64::from(sound.sample_rate())).round() as u64
}

/// Playing.
impl Mixer {
    /// Plays a sound once, on the effects bus.
    pub fn play(&mut self, sound: &Sound) -> Voice {
        self.play_with(sound, Play::default())
    }

    /// Plays a sound as described.
    ///
    /// When voices have run out, one is dropped: any that is fading out, or else the lowest in
    /// priority; among equals, effects go before music, single plays before loops, and old before
    /// new. That may be this one, which has then ended already.
    pub fn play_with(&mut self, sound: &Sound, play: Play) -> Voice {
        let bus = self.bus_index(play.bus);
        let looped = play.repeat.within(sound.frame_count());
        let rank = (
            play.priority,
            self.is_under(bus, Bus::MUSIC.0),
            looped.is_some(),
        );
        if !self.free_a_voice(rank) {
            return Voice::default();
        }

        let default = Play::default();
        let pan = checked::pan(play.pan).unwrap_or(default.pan);
        let position = play.pos.and_then(checked::point);
        let reach = checked::reach(play.reach).unwrap_or(default.reach);
        let (heard_pan, nearness) = place(self.listener, pan, position, reach);
        let fade_in = checked::seconds(play.fade_in).filter(|&seconds| seconds > 0.0);
        let orders = Orders {
            volume: VolumeOrder::new(checked::volume(play.volume).unwrap_or(default.volume)),
            pan: heard_pan,
            pitch: checked::pitch(play.pitch).unwrap_or(default.pitch),
            nearness,
            paused: self.is_held(bus),
            fade_in: fade_in.unwrap_or(default.fade_in),
            stop: None,
            seeks: 0,
            seek_to: frame_at(checked::seconds(play.start).unwrap_or(default.start), sound),
        };
        self.open_device();
        let Some(graph) = self.graph() else {
            return Voice::default();
        };
        let (remote, player, feeder) = voice::create(sound, looped, orders, graph);
        self.last_voice += 1;
        let voice = Voice(self.last_voice);
        let waiting = Some((Box::new(player), feeder));
        self.voices.push(Entry {
            voice,
            remote,
            bus,
            paused: false,
            pan,
            position,
            reach,
            rank,
            waiting,
        });
        self.admit();
        voice
    }

    /// Fades `from` out while `to` fades in, keeping the loudness level. `from` may have ended.
    pub fn crossfade(&mut self, from: Voice, to: &Sound, play: Play, seconds: f32) -> Voice {
        self.fade_out(from, seconds);
        self.play_with(
            to,
            Play {
                fade_in: seconds,
                ..play
            },
        )
    }

    /// How many voices count towards the limit: paused and fading ones do, stopped ones do not.
    pub fn voice_count(&self) -> usize {
        self.voices.iter().filter(|entry| entry.is_active()).count()
    }

    /// Makes room for a voice of that rank, unless it is the one to drop.
    fn free_a_voice(&mut self, rank: Rank) -> bool {
        if self.voices.len() < self.voice_limit || self.voice_count() < self.voice_limit {
            return true;
        }
        let worth = |entry: &Entry| (entry.remote.orders().stop.is_none(), entry.rank);
        let active = self.voices.iter_mut().filter(|entry| entry.is_active());
        let least = active.min_by_key(|entry| worth(entry));
        let dropped = least.filter(|entry| worth(entry) <= (true, rank));
        dropped.map(|entry| entry.stop(0.0)).is_some()
    }

    pub(super) fn has_waiting_voices(&self) -> bool {
        self.voices.iter().any(|entry| entry.waiting.is_some())
    }

    /// Forgets the voices that are freed, and hands waiting ones to the mix while it has room.
    fn admit(&mut self) {
        while let Some(warning) = self
            .voices
            .iter_mut()
            .find_map(|entry| entry.remote.take_warning())
        {
            self.warn(warning);
        }
        self.voices.retain(|entry| !entry.remote.is_freed());
        let mixing = self
            .voices
            .iter()
            .filter(|entry| entry.waiting.is_none())
            .count();
        let room = self.player_limit().saturating_sub(mixing);
        let Some(graph) = &mut self.graph else { return };
        let waiting = self
            .voices
            .iter_mut()
            .filter_map(|entry| Some((entry.bus, entry.waiting.take()?)));
        for (bus, (player, feeder)) in waiting.take(room) {
            match (feeder, &self.link) {
                (Some(feeder), Some(link)) => link.feed(feeder),
                (feeder, _) => self.feeders.extend(feeder),
            }
            graph.play(bus, player);
        }
    }

    pub(super) fn tidy(&mut self) {
        let Some(graph) = &mut self.graph else { return };
        for entry in self.voices.iter().filter(|entry| entry.remote.has_ended()) {
            graph.sweep(entry.bus);
        }
        self.feeders.retain(|feeder| !feeder.is_done());
        self.admit();
    }
}
