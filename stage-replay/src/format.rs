//! A recording is text with one RON value on each line, so that whatever a crash leaves is whole.
//!
//! The names of these types' fields and variants are the file format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use stage_loop::Step;

use crate::Header;

pub(crate) const MAGIC: &str = "stage replay ";
pub(crate) const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeaderLine {
    game: String,
    seed: u64,
    step: RecordedStep,
    start_tick: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    fullscreen: bool,
    /// Only version 1 has them here. Version 2 has [`Line::Save`], so that no line is long.
    #[serde(default, skip_serializing)]
    saves: BTreeMap<String, Bytes>,
}

#[derive(Serialize, Deserialize)]
enum RecordedStep {
    Fixed(f64),
    Constant(f64),
    Variable,
}

/// Text where it can be, so that a save can be read in its recording.
#[derive(Serialize, Deserialize)]
pub(crate) enum Bytes {
    Text(String),
    Raw(Vec<u8>),
}

/// `Tick` and `Paused` each end a tick. The lines before say what it could see from outside.
///
/// `Hash` is one number in version 1, and the hashes that changed in version 2.
#[derive(Serialize, Deserialize)]
pub(crate) enum Line<Hash, Events> {
    /// The next piece of a slot's contents. These come straight after the header.
    Save(String, Bytes),
    Input(Events),
    /// The window's size in pixels, from this tick on.
    Surface(u32, u32),
    /// A variable step's delta, and the simulated time at its start.
    Delta(f32, f64),
    /// The real time since the last tick in nanoseconds, if the game asked for it.
    RealDelta(u64),
    Tick(Hash),
    Paused(Hash),
    /// The run ended in order. Without this, it broke off in the tick after the last.
    End,
}

/// A damaged delta must not make a replay render years of sound.
pub(crate) fn check_delta(dt: f32, time: f64) -> Result<(), String> {
    if dt.abs() < 3_600.0 && time.is_finite() {
        Ok(())
    } else {
        Err(format!(
            "a recorded tick must be shorter than an hour, and this one takes {dt} s at {time} s"
        ))
    }
}

impl From<&Header> for HeaderLine {
    fn from(header: &Header) -> Self {
        Self {
            game: header.game.clone(),
            seed: header.seed,
            step: match header.step {
                Step::Fixed { rate } => RecordedStep::Fixed(rate),
                Step::Constant { rate } => RecordedStep::Constant(rate),
                _ => RecordedStep::Variable,
            },
            start_tick: header.start_tick,
            fullscreen: header.fullscreen,
            saves: BTreeMap::new(),
        }
    }
}

impl From<HeaderLine> for Header {
    fn from(line: HeaderLine) -> Self {
        let saves = line.saves.into_iter();
        Self {
            game: line.game,
            seed: line.seed,
            step: match line.step {
                RecordedStep::Fixed(rate) => Step::Fixed { rate },
                RecordedStep::Constant(rate) => Step::Constant { rate },
                RecordedStep::Variable => Step::Variable,
            },
            start_tick: line.start_tick,
            fullscreen: line.fullscreen,
            saves: saves.map(|(slot, bytes)| (slot, bytes.into())).collect(),
        }
    }
}

impl From<&[u8]> for Bytes {
    fn from(bytes: &[u8]) -> Self {
        str::from_utf8(bytes)
            .map_or_else(|_| Self::Raw(bytes.into()), |text| Self::Text(text.into()))
    }
}

impl From<Bytes> for Vec<u8> {
    fn from(bytes: Bytes) -> Self {
        match bytes {
            Bytes::Text(text) => text.into_bytes(),
            Bytes::Raw(bytes) => bytes,
        }
    }
}
