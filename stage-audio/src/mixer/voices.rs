//! Starting voices, choosing which to drop, and freeing them.

use std::ops::Range;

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
    /// Its pan and position are kept up to date. The remote has the volume and the pitch.
    pub(super) setup: Setup,
    track: usize,
    pub(super) paused: bool,
    /// Its other parts, until the mix has room for them.
    waiting: Option<(Box<Player>, Option<Feeder>)>,
}

/// The priority, then whether it is music, then whether it loops. The lowest is dropped.
pub(super) type Rank = (i32, bool, bool);

/// A [`Play`] of one sound, with every number within its range.
#[derive(Clone)]
pub(super) struct Setup {
    pub(super) bus: usize,
    pub(super) looped: Option<Range<u64>>,
    pub(super) start: u64,
    pub(super) fade_in: f32,
    pub(super) volume: f32,
    pub(super) pitch: f32,
    pub(super) pan: f32,
    pub(super) position: Option<[f32; 2]>,
    pub(super) reach: f32,
    pub(super) rank: Rank,
}

impl Setup {
    pub(super) fn new(sound: &Sound, play: &Play, bus: usize, is_music: bool) -> Self {
        let (default, looped) = (Play::default(), play.repeat.within(sound.frame_count()));
        let fade_in = checked::seconds(play.fade_in).filter(|&seconds| seconds > 0.0);
        Self {
            bus,
            rank: (play.priority, is_music, looped.is_some()),
            looped,
            start: frame_at(checked::seconds(play.start).unwrap_or(default.start), sound),
            fade_in: fade_in.unwrap_or(default.fade_in),
            volume: checked::volume(play.volume).unwrap_or(default.volume),
            pitch: checked::pitch(play.pitch).unwrap_or(default.pitch),
            pan: checked::pan(play.pan).unwrap_or(default.pan),
            position: play.pos.and_then(checked::point),
            reach: checked::reach(play.reach).unwrap_or(default.reach),
        }
    }

    /// The pan that is heard, and what distance leaves of the volume.
    fn place(&self, listener: Listener) -> (f32, f32) {
        let (side, nearness) =
            (self.position).map_or((0.0, 1.0), |at| listener.hear(at, self.reach));
        ((self.pan + side).clamp(-1.0, 1.0), nearness)
    }
}

impl Entry {
    /// Whether a rollback has taken its handle away.
    pub(super) fn is_dropped(&self) -> bool {
        self.voice == Voice::default()
    }

    pub(super) fn is_alive(&self) -> bool {
        !self.is_dropped() && !self.remote.has_ended()
    }

    /// Whether it counts towards the limit.
    fn is_active(&self) -> bool {
        self.is_alive() && self.remote.orders().stop != Some(DECLICK)
    }

    pub(super) fn stop(&mut self, seconds: f32) {
        let seconds = seconds.max(DECLICK);
        self.remote
            .order(|orders| orders.stop = Some(orders.stop.map_or(seconds, |s| s.min(seconds))));
        self.waiting = None;
    }

    pub(super) fn place(&mut self, listener: Listener) {
        let heard = self.setup.place(listener);
        self.remote
            .order(|orders| (orders.pan, orders.nearness) = heard);
    }
}

/// The index of a voice's entry, unless the voice has ended.
pub(super) fn find_entry(entries: &[Entry], voice: Voice) -> Option<usize> {
    let index = entries.binary_search_by_key(&voice.0, |entry| entry.voice.0);
    index.ok().filter(|&index| entries[index].is_alive())
}

/// Which voice makes way for one of that rank, if any. Each comes with whether it is stopping.
pub(super) fn voice_to_drop(
    active: impl Iterator<Item = (Voice, bool, Rank)>,
    rank: Rank,
) -> Option<Voice> {
    let worths = active.map(|(voice, is_stopping, rank)| (voice, (!is_stopping, rank)));
    let (voice, worth) = worths.min_by_key(|&(_, worth)| worth)?;
    (worth <= (true, rank)).then_some(voice)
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
        if let Some(journal) = &mut self.journal
            && let Some(voice) = journal.defer_play(sound, &play, self.voice_limit)
        {
            return voice;
        }
        let bus = self.bus_index(play.bus);
        self.start(
            sound,
            Setup::new(sound, &play, bus, self.is_under(bus, Bus::MUSIC.0)),
        )
    }

    pub(super) fn start(&mut self, sound: &Sound, setup: Setup) -> Voice {
        if !self.free_a_voice(setup.rank) {
            return Voice::default();
        }
        let (pan, nearness) = setup.place(self.listener);
        let orders = Orders {
            volume: VolumeOrder::new(setup.volume),
            pan,
            pitch: setup.pitch,
            nearness,
            paused: self.is_held(setup.bus),
            fade_in: setup.fade_in,
            stop: None,
            seeks: 0,
            seek_to: setup.start,
        };
        self.open_device();
        let Some(graph) = self.graph() else {
            return Voice::default();
        };
        let (remote, player, feeder) = voice::create(sound, setup.looped.clone(), orders, graph);
        self.last_voice += 1;
        let voice = Voice(self.last_voice);
        if let Some(journal) = &mut self.journal {
            journal.note_start(voice, sound, &setup);
        }
        self.voices.push(Entry {
            voice,
            remote,
            track: self.buses[setup.bus].track,
            setup,
            paused: false,
            waiting: Some((Box::new(player), feeder)),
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
        match self.rerun() {
            Some(rerun) => rerun.voice_count(),
            None => self.voices.iter().filter(|entry| entry.is_active()).count(),
        }
    }

    /// Makes room for a voice of that rank, unless it is the one to drop.
    fn free_a_voice(&mut self, rank: Rank) -> bool {
        if self.voices.len() < self.voice_limit || self.voice_count() < self.voice_limit {
            return true;
        }
        let active = self.voices.iter().filter(|entry| entry.is_active());
        let describe = |e: &Entry| (e.voice, e.remote.orders().stop.is_some(), e.setup.rank);
        let dropped = voice_to_drop(active.map(describe), rank);
        dropped.map(|voice| self.stop(voice)).is_some()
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
            .filter_map(|entry| Some((entry.track, entry.waiting.take()?)));
        for (track, (player, feeder)) in waiting.take(room) {
            match (feeder, &self.link) {
                (Some(feeder), Some(link)) => link.feed(feeder),
                (feeder, _) => self.feeders.extend(feeder),
            }
            graph.play(track, player);
        }
    }

    pub(super) fn tidy(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.note_ends(&self.voices);
        }
        let Some(graph) = &mut self.graph else { return };
        for entry in self.voices.iter().filter(|entry| entry.remote.has_ended()) {
            graph.sweep(entry.track);
        }
        self.feeders.retain(|feeder| !feeder.is_done());
        self.admit();
    }
}
