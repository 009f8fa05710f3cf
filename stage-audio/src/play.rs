//! How to play a sound, and the handles for what plays.

use std::ops::Range;

use crate::sealed::NonExhaustive;

/// One playing of a sound. Once it has ended, every call that is given it does nothing.
///
/// The default is a voice that has ended. A voice means something only to the mixer that made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Voice(pub(crate) u64);

/// What a voice is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VoiceState {
    /// It is moving through its sound.
    Playing,
    /// It is paused, or a bus above it is.
    Paused,
    /// It was stopped, and is fading out.
    Stopping,
    /// It is gone for good.
    Ended,
}

/// A group of voices with one volume, which pause together.
///
/// A mixer takes a bus that it does not have for the master.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bus(pub(crate) usize);

impl Bus {
    /// Everything passes through this one.
    pub const MASTER: Self = Self(0);
    /// Under the master. Its voices are dropped last when voices run out.
    pub const MUSIC: Self = Self(1);
    /// Under the master, and the default.
    pub const EFFECTS: Self = Self(2);

    /// Its place in a list of that many buses.
    pub(crate) fn index_among(self, count: usize) -> usize {
        if self.0 < count {
            self.0
        } else {
            Self::MASTER.0
        }
    }
}

/// Whether a voice loops. Loops have no gap, at any pitch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Looping {
    /// It plays once.
    #[default]
    Never,
    /// All of it repeats.
    Whole,
    /// It plays into these frames of the sound, and then repeats them. The range is cut to the
    /// sound's length; if that leaves nothing, all of it repeats.
    Frames(Range<u64>),
}

impl Looping {
    pub(crate) fn within(&self, length: u64) -> Option<Range<u64>> {
        match self {
            Self::Never => None,
            Self::Frames(range) if range.start < range.end.min(length) => {
                Some(range.start..range.end.min(length))
            }
            Self::Frames(_) | Self::Whole => Some(0..length),
        }
    }
}

/// How to play a sound. End a literal with `..Play::default()`, or with [`Play::music()`].
///
/// A number outside its range is clamped, and NaN counts as the default.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// What the samples are multiplied by, from 0 to 16. 1 by default.
    pub volume: f32,
    /// From -1 (left) to 1 (right). The centre leaves both channels as they are, and the power is
    /// the same everywhere, so a side has its channel 3 dB up.
    pub pan: f32,
    /// The speed, from 1/64 to 16. 2 is an octave up and half as long.
    pub pitch: f32,
    /// The bus that it plays on.
    pub bus: Bus,
    /// Whether it loops.
    pub repeat: Looping,
    /// Seconds into the sound at which it starts.
    pub start: f32,
    /// Seconds over which it rises from silence.
    pub fade_in: f32,
    /// Where it is in the world, to pan and fade with [the listener](crate::Mixer::set_listener).
    pub pos: Option<[f32; 2]>,
    /// With a position, the distance at which it falls silent, in the listener's half-widths.
    /// It is at full volume up to a third of that. 3 by default.
    pub reach: f32,
    /// When voices run out, the lowest goes first. 0 by default.
    pub priority: i32,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            volume: 1.0,
            pan: 0.0,
            pitch: 1.0,
            bus: Bus::EFFECTS,
            repeat: Looping::Never,
            start: 0.0,
            fade_in: 0.0,
            pos: None,
            reach: 3.0,
            priority: 0,
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl Play {
    /// Looping, on the effects bus.
    pub fn looped() -> Self {
        Self {
            repeat: Looping::Whole,
            ..Self::default()
        }
    }

    /// Looping, on the music bus.
    pub fn music() -> Self {
        Self {
            bus: Bus::MUSIC,
            ..Self::looped()
        }
    }
}

/// Each number that a game gives, within its range. NaN is `None`.
pub(crate) mod checked {
    fn within(value: f32, min: f32, max: f32) -> Option<f32> {
        (!value.is_nan()).then(|| value.clamp(min, max))
    }

    /// What is too quiet to hear is zero, which keeps denormals out of the mix.
    pub(crate) fn volume(value: f32) -> Option<f32> {
        within(value, 0.0, 16.0).map(|volume| if volume < 1e-6 { 0.0 } else { volume })
    }

    pub(crate) fn pan(value: f32) -> Option<f32> {
        within(value, -1.0, 1.0)
    }

    pub(crate) fn pitch(value: f32) -> Option<f32> {
        within(value, 1.0 / 64.0, 16.0)
    }

    pub(crate) fn reach(value: f32) -> Option<f32> {
        within(value, 1e-6, 1e9)
    }

    pub(crate) fn seconds(value: f32) -> Option<f32> {
        within(value, 0.0, 1e9)
    }

    pub(crate) fn point(point: [f32; 2]) -> Option<[f32; 2]> {
        Some([
            within(point[0], f32::MIN, f32::MAX)?,
            within(point[1], f32::MIN, f32::MAX)?,
        ])
    }
}
