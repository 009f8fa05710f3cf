use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::time::{self, NEVER, Time};
use crate::{ClockName, Region, SequenceError};

/// Frames, their timing and the way to run through them. It loops unless told otherwise.
///
/// It is checked as it joins a set of [`Sequences`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Sequence {
    /// A duration is `None` if it makes no sense.
    frames: Vec<(Region, Option<Time>)>,
    numbers: Vec<Option<u32>>,
    markers: Vec<(usize, ClockName)>,
    reverse: bool,
    ping_pong: bool,
    plays: Option<u32>,
}

impl Sequence {
    /// Shows `rate` frames a second. Give it [`Sheet::frames`](crate::Sheet::frames), a slice of
    /// them, or any regions or textures.
    pub fn new(frames: impl IntoIterator<Item = impl Into<Region>>, rate: f32) -> Self {
        let duration = (rate > 0.0).then(|| time::period(rate));
        Self::of(frames.into_iter().map(|frame| (frame.into(), duration)))
    }

    /// Shows each frame for its own number of seconds. Whole milliseconds are kept exactly.
    pub fn timed(frames: impl IntoIterator<Item = (impl Into<Region>, f32)>) -> Self {
        let duration = |seconds: f32| (seconds >= 0.0).then(|| time::duration(seconds));
        Self::of(
            frames
                .into_iter()
                .map(|(frame, seconds)| (frame.into(), duration(seconds))),
        )
    }

    fn of(frames: impl Iterator<Item = (Region, Option<Time>)>) -> Self {
        Self {
            frames: frames.collect(),
            numbers: Vec::new(),
            markers: Vec::new(),
            reverse: false,
            ping_pong: false,
            plays: None,
        }
    }

    /// Says which frame of its sheet each frame is, for
    /// [`Playback::sheet_frame`](crate::Playback::sheet_frame).
    #[doc(hidden)]
    pub fn numbered(self, numbers: impl IntoIterator<Item = Option<u32>>) -> Self {
        Self {
            numbers: numbers.into_iter().collect(),
            ..self
        }
    }

    /// Plays once, and stays on its last frame.
    pub fn once(self) -> Self {
        self.repeat(1)
    }

    /// Plays `count` times in all, and at least once.
    pub fn repeat(self, count: u32) -> Self {
        Self {
            plays: Some(count.max(1)),
            ..self
        }
    }

    /// Runs from the last frame to the first.
    pub fn reverse(self) -> Self {
        Self {
            reverse: true,
            ..self
        }
    }

    /// Runs there and back without doubling the ends: four frames run 0 1 2 3 2 1. If it does
    /// not loop for ever, it ends on the frame that it began with.
    pub fn ping_pong(self) -> Self {
        Self {
            ping_pong: true,
            ..self
        }
    }

    /// Reports a [`ClockEvent::Marker`](crate::ClockEvent::Marker) whenever `frame` comes up,
    /// counted from 0 in the order that the frames were given.
    pub fn marker(mut self, frame: usize, name: impl AsRef<str>) -> Self {
        self.markers.push((frame, ClockName::new(name.as_ref())));
        self
    }
}

/// A set of sequences by name, for [`Stage::play`](crate::Stage::play). Clones share their data.
///
/// ```
/// # use stage_core::{glam::uvec2, *};
/// # let image = Image::filled(uvec2(96, 16), Color::WHITE)?;
/// # let texture = Resources::new().texture_add(image, Filter::Nearest);
/// let sheet = Sheet::grid(texture, uvec2(16, 16))?;
/// let hero = Sequences::new([
///     ("run", Sequence::new(&sheet.frames()[..4], 10.0)),
///     ("fall", Sequence::new(&sheet.frames()[4..], 5.0).once()),
/// ])?;
///
/// let mut stage = Stage::new();
/// let node = stage.root_add(Place::default());
/// stage.play(node, &hero, "run")?;
/// stage.advance(0.2);
/// assert_eq!(stage.node(node)?.content(), &sheet.frame(2).into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sequences(Arc<Set>);

#[derive(Debug, Default)]
struct Set {
    reels: Vec<Arc<Reel>>,
    successor: OnceLock<Sequences>,
}

impl PartialEq for Sequences {
    fn eq(&self, other: &Self) -> bool {
        self.0.reels == other.0.reels
    }
}

impl Sequences {
    /// Checks each sequence, and names the first that is wrong.
    pub fn new(
        sequences: impl IntoIterator<Item = (impl AsRef<str>, Sequence)>,
    ) -> Result<Self, SequenceError> {
        let mut reels: Vec<Arc<Reel>> = Vec::new();
        let mut names = BTreeSet::new();
        for (name, sequence) in sequences {
            let name = name.as_ref();
            if !names.insert(name.to_owned()) {
                return Err(SequenceError::Duplicate(name.into()));
            }
            reels.push(Reel::new(name, sequence)?.into());
        }
        let successor = OnceLock::new();
        Ok(Self(Arc::new(Set { reels, successor })))
    }

    /// Makes it and its clones stand for `newer` from now on, which must be a set made later. It is
    /// for a reload that moves frames within their texture, after which the old ones show nonsense.
    #[doc(hidden)]
    pub fn supersede(&self, newer: &Self) {
        self.0.successor.get_or_init(|| newer.clone());
    }

    fn latest(&self) -> &[Arc<Reel>] {
        let mut set = &self.0;
        while let Some(newer) = set.successor.get() {
            set = &newer.0;
        }
        &set.reels
    }

    /// The names, in the order given.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.latest().iter().map(|reel| reel.name.as_str())
    }

    /// The frame that a sequence starts with, to make its node from.
    pub fn first_frame(&self, name: &str) -> Result<&Region, SequenceError> {
        let reel = self.reel(name)?;
        Ok(reel.region(reel.step_at(0)))
    }

    /// The seconds that one round of a sequence takes.
    pub fn duration(&self, name: &str) -> Result<f32, SequenceError> {
        Ok(time::seconds(self.reel(name)?.round))
    }

    pub(super) fn holds(&self, reel: &Arc<Reel>) -> bool {
        self.0.reels.iter().any(|own| Arc::ptr_eq(own, reel))
    }

    pub(super) fn reel(&self, name: &str) -> Result<&Arc<Reel>, SequenceError> {
        self.latest()
            .iter()
            .find(|reel| reel.name == name)
            .ok_or_else(|| SequenceError::Unknown {
                name: name.into(),
                known: self.names().map(String::from).collect(),
            })
    }
}

/// A checked sequence, laid out in the order that it plays.
///
/// A step is one showing of a frame. Steps are numbered on through every round.
#[derive(Debug, PartialEq)]
pub(super) struct Reel {
    pub(super) name: ClockName,
    pub(super) markers: Vec<(usize, ClockName)>,
    regions: Vec<Region>,
    pub(super) numbers: Vec<Option<u32>>,
    /// The frame of each step of a round, and the time at which it gives way.
    steps: Vec<(usize, Time)>,
    /// The length of a round, never zero.
    pub(super) round: Time,
    /// The first step that begins no further round.
    pub(super) steps_in_rounds: u128,
    last_step: u128,
    pub(super) end: Time,
}

impl Reel {
    fn new(name: &str, sequence: Sequence) -> Result<Self, SequenceError> {
        let Sequence {
            frames,
            numbers,
            markers,
            reverse,
            ping_pong,
            plays,
        } = sequence;
        let count = frames.len();
        if count == 0 {
            return Err(SequenceError::Empty(name.into()));
        }
        if let Some(&(frame, _)) = markers.iter().find(|(frame, _)| *frame >= count) {
            return Err(SequenceError::NoSuchFrame {
                name: name.into(),
                frame,
                frames: count,
            });
        }
        let (regions, durations): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        let durations: Option<Vec<Time>> = durations.into_iter().collect();
        let durations = durations.ok_or_else(|| SequenceError::BadTiming(name.into()))?;

        let way_back = (1..count - 1).rev().filter(|_| ping_pong);
        let mut clock = 0;
        let mut steps: Vec<_> = (0..count)
            .chain(way_back)
            .map(|place| if reverse { count - 1 - place } else { place })
            .map(|frame| {
                clock += durations[frame];
                (frame, clock)
            })
            .collect();
        let (round, len) = (clock.max(1), steps.len());
        steps[len - 1].1 = round;

        let steps_in_rounds = plays.map_or(u128::MAX, |plays| u128::from(plays) * len as u128);
        let comes_home = ping_pong && count > 1;
        let home = if comes_home { steps[0].1 } else { 0 };
        Ok(Self {
            name: ClockName::new(name),
            markers,
            regions,
            numbers,
            steps,
            round,
            steps_in_rounds,
            last_step: steps_in_rounds - u128::from(!comes_home),
            end: plays.map_or(NEVER, |plays| {
                round.saturating_mul(plays.into()).saturating_add(home)
            }),
        })
    }

    pub(super) fn steps_per_round(&self) -> u128 {
        self.steps.len() as u128
    }

    pub(super) fn step_at(&self, elapsed: Time) -> u128 {
        let (rounds, rest) = (elapsed / self.round, elapsed % self.round);
        let within = self.steps.partition_point(|&(_, until)| until <= rest);
        let before = rounds.saturating_mul(self.steps_per_round());
        before.saturating_add(within as u128).min(self.last_step)
    }

    /// The time at which `step` gives way.
    pub(super) fn until(&self, step: u128) -> Time {
        let rounds = step / self.steps_per_round();
        rounds
            .saturating_mul(self.round)
            .saturating_add(self.entry(step).1)
    }

    pub(super) fn frame(&self, step: u128) -> usize {
        self.entry(step).0
    }

    pub(super) fn region(&self, step: u128) -> &Region {
        &self.regions[self.frame(step)]
    }

    fn entry(&self, step: u128) -> (usize, Time) {
        self.steps[(step % self.steps_per_round()) as usize]
    }
}
