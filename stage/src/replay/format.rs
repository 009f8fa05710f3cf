//! A recording is text with one RON value on each line, so that whatever a crash leaves is whole.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use stage_assets::Cause;
use stage_input::Event;

pub(super) const VERSION: u32 = 1;
const MAGIC: &str = "stage replay ";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    pub(super) game: String,
    pub(super) seed: u64,
    pub(super) step: RecordedStep,
    pub(super) start_tick: u64,
    pub(super) saves: BTreeMap<String, Bytes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum RecordedStep {
    Fixed(f64),
    Constant(f64),
    Variable,
}

/// Text where it can be, so that a save can be read in its recording.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Bytes {
    Text(String),
    Raw(Vec<u8>),
}

/// `Tick` and `Paused` each close a beat. The lines before say what it could see from outside.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Line<Events = Vec<Event>> {
    Input(Events),
    /// The window's size in pixels, from this beat on.
    Surface(u32, u32),
    /// A variable step's delta, and the simulated time at its start.
    Delta(f32, f64),
    /// The real time since the last beat in nanoseconds, if the game asked for it.
    RealDelta(u64),
    /// The state hash after a tick.
    Tick(u32),
    /// The state hash after a frame in which time was stopped.
    Paused(u32),
    /// The run ended in order. Without this, it broke off in the beat after the last.
    End,
}

/// One call of the game's `update` or `paused`.
#[derive(Debug, Default)]
pub(super) struct Beat {
    pub(super) events: Vec<Event>,
    pub(super) surface: Option<(u32, u32)>,
    pub(super) delta: Option<(f32, f64)>,
    pub(super) real_dt: Duration,
    /// Whether time was stopped, and the hash. `None` for the beat in which a run broke off.
    pub(super) outcome: Option<(bool, u32)>,
}

pub(super) fn first_line() -> String {
    format!("{MAGIC}{VERSION}")
}

pub(super) fn parse(text: &str) -> Result<(Header, Vec<Beat>), Cause> {
    let mut lines = (1..)
        .zip(text.split_inclusive('\n'))
        .filter(|(_, line)| !line.trim().is_empty());
    match lines
        .next()
        .and_then(|(_, line)| line.trim().strip_prefix(MAGIC)?.parse::<u32>().ok())
    {
        Some(VERSION) => {}
        Some(other) => {
            return Err(Cause::Unsupported(format!(
                "a recording of version {other} (this build reads {VERSION})"
            )));
        }
        None => {
            return Err(Cause::Invalid(format!(
                "this is not a recording: it should begin with `{}`",
                first_line()
            )));
        }
    }
    let header = value(lines.next().ok_or(Cause::Invalid(
        "the recording is cut off after its first line".into(),
    ))?)?;
    let (mut beats, mut beat) = (Vec::new(), Beat::default());
    while let Some((number, text)) = lines.next() {
        match value((number, text)) {
            // A process that was killed may have got only this far.
            Err(_) if !text.ends_with('\n') => break,
            Err(cause) => return Err(cause),
            Ok(Line::Input(events)) => beat.events = events,
            Ok(Line::Surface(width, height)) => beat.surface = Some((width, height)),
            Ok(Line::Delta(dt, time)) if dt.abs() < 3_600.0 && time.is_finite() => {
                beat.delta = Some((dt, time))
            }
            Ok(Line::Delta(..)) => {
                return Err(Cause::Invalid(format!(
                    "line {number}: no tick is that long"
                )));
            }
            Ok(Line::RealDelta(nanos)) => beat.real_dt = Duration::from_nanos(nanos),
            Ok(Line::Tick(hash)) => beats.push(Beat {
                outcome: Some((false, hash)),
                ..std::mem::take(&mut beat)
            }),
            Ok(Line::Paused(hash)) => beats.push(Beat {
                outcome: Some((true, hash)),
                ..std::mem::take(&mut beat)
            }),
            Ok(Line::End) => {
                return lines.next().map_or(Ok((header, beats)), |(number, _)| {
                    Err(Cause::Invalid(format!("line {number} comes after `End`")))
                });
            }
        }
    }
    beats.push(beat);
    Ok((header, beats))
}

fn value<T: for<'a> Deserialize<'a>>((number, line): (usize, &str)) -> Result<T, Cause> {
    ron::from_str(line).map_err(|error| {
        Cause::Invalid(format!(
            "line {number}, column {}: {}",
            error.span.start.col, error.code
        ))
    })
}
