use std::fmt;
use std::io::Read;
use std::time::Duration;

use stage_input::Event;
use stage_input::glam::{UVec2, uvec2};

use crate::format::{HeaderLine, Line, MAGIC, VERSION, check_delta};
use crate::hashes::Changes;
use crate::lines::Lines;
use crate::{Hashes, Header, ReadError};

const MOST_FIRST_LINE_BYTES: usize = 256;
/// Only the header of version 1, which holds all the saves, can come near this.
const MOST_LINE_BYTES: usize = 256 << 20;

/// One call of a game's `update`, or of `paused` in a frame while time was stopped.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RecordedTick {
    /// Its input.
    pub events: Vec<Event>,
    /// The window's size in pixels, if that changed.
    pub surface: Option<UVec2>,
    /// With a variable step, its length and the simulated time at its start.
    pub delta: Option<(f32, f64)>,
    /// The real time since the tick before, if the game asked for that, and otherwise zero.
    pub real_dt: Duration,
    /// Whether time was stopped.
    pub paused: bool,
    /// The state after it.
    pub hashes: Hashes,
    /// The run broke off in it, so it has no hashes, and whether time was stopped is not known.
    pub broke_off: bool,
}

/// Reads a recording of any version, as an iterator over its ticks. It ends after an error.
///
/// It holds one tick at a time. Text is UTF-8, or UTF-16 with a byte order mark, and a line can be
/// up to 256 MiB.
pub struct Reader<R> {
    lines: Lines<R>,
    version: u32,
    header: Header,
    /// The line that showed the saves to be over.
    ahead: Option<Line<Changes, Vec<Event>>>,
    hashes: Hashes,
    is_over: bool,
}

impl<R: Read> Reader<R> {
    /// Reads as far as the first tick.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut lines = Lines::new(input);
        let version = read_version(&mut lines)?;
        if !lines.advance(MOST_LINE_BYTES)? {
            return Err(lines.error("the recording is cut off after its first line"));
        }
        let mut reader = Self {
            header: lines.value::<HeaderLine>()?.into(),
            lines,
            version,
            ahead: None,
            hashes: Hashes::new(),
            is_over: false,
        };
        loop {
            match reader.next_line()? {
                Some(Line::Save(slot, piece)) => {
                    let save = reader.header.saves.entry(slot).or_default();
                    save.append(&mut piece.into());
                }
                ahead => return Ok(Self { ahead, ..reader }),
            }
        }
    }

    /// The version of the format that it was written in.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// How the run began.
    pub fn header(&self) -> &Header {
        &self.header
    }

    fn next_tick(&mut self) -> Result<Option<RecordedTick>, ReadError> {
        let mut tick = RecordedTick::default();
        while let Some(line) = self.next_line()? {
            tick.paused = matches!(line, Line::Paused(_));
            match line {
                Line::Save(..) => return Err(self.lines.error("a save comes after the start")),
                Line::Input(mut events) => tick.events.append(&mut events),
                Line::Surface(width, height) => tick.surface = Some(uvec2(width, height)),
                Line::Delta(dt, time) => {
                    check_delta(dt, time).map_err(|cause| self.lines.error(cause))?;
                    tick.delta = Some((dt, time));
                }
                Line::RealDelta(nanos) => tick.real_dt = Duration::from_nanos(nanos),
                Line::Tick(changes) | Line::Paused(changes) => {
                    self.hashes.apply(&changes);
                    tick.hashes = self.hashes.clone();
                    return Ok(Some(tick));
                }
                Line::End if self.lines.advance(MOST_LINE_BYTES)? => {
                    return Err(self.lines.error("it comes after `End`"));
                }
                Line::End => return Ok(None),
            }
        }
        tick.broke_off = true;
        Ok(Some(tick))
    }

    fn next_line(&mut self) -> Result<Option<Line<Changes, Vec<Event>>>, ReadError> {
        if self.ahead.is_some() || !self.lines.advance(MOST_LINE_BYTES)? {
            return Ok(self.ahead.take());
        }
        let line = match self.version {
            1 => self.lines.value().map(from_version_1),
            _ => self.lines.value(),
        };
        match line {
            // A process that was killed may have got only this far.
            Err(_) if self.lines.is_cut_off() => Ok(None),
            line => line.map(Some),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<RecordedTick, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let next = self.next_tick().transpose();
        self.is_over = !matches!(&next, Some(Ok(tick)) if !tick.broke_off);
        next
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("game", &self.header.game)
            .field("version", &self.version)
            .finish_non_exhaustive()
    }
}

fn read_version(lines: &mut Lines<impl Read>) -> Result<u32, ReadError> {
    let text = match lines.advance(MOST_FIRST_LINE_BYTES) {
        Err(error @ ReadError::Io(_)) => return Err(error),
        Err(_) => None,
        Ok(_) => lines.text().ok(),
    };
    match text.and_then(|text| text.trim().strip_prefix(MAGIC)?.parse().ok()) {
        Some(version @ 1..=VERSION) => Ok(version),
        Some(other) => Err(ReadError::Version(other)),
        None => Err(ReadError::NotARecording),
    }
}

fn from_version_1<Events>(line: Line<u32, Events>) -> Line<Changes, Events> {
    match line {
        Line::Tick(hash) => Line::Tick(hash.into()),
        Line::Paused(hash) => Line::Paused(hash.into()),
        Line::Save(slot, piece) => Line::Save(slot, piece),
        Line::Input(events) => Line::Input(events),
        Line::Surface(width, height) => Line::Surface(width, height),
        Line::Delta(dt, time) => Line::Delta(dt, time),
        Line::RealDelta(nanos) => Line::RealDelta(nanos),
        Line::End => Line::End,
    }
}
