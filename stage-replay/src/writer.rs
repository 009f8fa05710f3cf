use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use stage_input::Event;
use stage_input::glam::UVec2;

use crate::format::{HeaderLine, Line, MAGIC, VERSION, check_delta};
use crate::hashes::Changes;
use crate::{Hashes, Header};

// These keep every line far below what a reader takes, however much there is to write.
const SAVE_BYTES_PER_LINE: usize = 1 << 16;
const EVENTS_PER_LINE: usize = 1 << 10;

/// Writes a recording in the latest version. A [`Reader`](crate::Reader) takes all that it writes.
///
/// For each tick, say what the tick can see, run it, and then call [`end_tick`](Self::end_tick).
/// It writes line by line, so give it a buffered stream.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    line: String,
    hashes: Hashes,
}

impl<W: Write> Writer<W> {
    /// Starts a recording.
    pub fn new(mut output: W, header: &Header) -> io::Result<Self> {
        writeln!(output, "{MAGIC}{VERSION}")?;
        let mut writer = Self {
            output,
            line: String::new(),
            hashes: Hashes::new(),
        };
        writer.value(&HeaderLine::from(header))?;
        for (slot, bytes) in &header.saves {
            let empty = bytes.is_empty().then_some(bytes.as_slice());
            for piece in bytes.chunks(SAVE_BYTES_PER_LINE).chain(empty) {
                writer.line(Line::Save(slot.clone(), piece.into()))?;
            }
        }
        Ok(writer)
    }

    /// Adds to the input of the tick under way.
    pub fn events(&mut self, events: &[Event]) -> io::Result<()> {
        let runs = events.chunk_by(|a, b| !is_long(a) && !is_long(b));
        let mut lines = runs.flat_map(|run| run.chunks(EVENTS_PER_LINE));
        lines.try_for_each(|events| self.line(Line::Input(events)))
    }

    /// Says that the window has this many pixels, from the tick under way on.
    pub fn surface(&mut self, size: UVec2) -> io::Result<()> {
        self.line(Line::Surface(size.x, size.y))
    }

    /// Gives the length of a variable step in seconds, which must be under an hour, and the
    /// simulated time at its start.
    pub fn delta(&mut self, dt: f32, time: f64) -> io::Result<()> {
        check_delta(dt, time).map_err(io::Error::other)?;
        self.line(Line::Delta(dt, time))
    }

    /// Gives the real time since the last tick.
    pub fn real_dt(&mut self, real_dt: Duration) -> io::Result<()> {
        let nanos = real_dt.as_nanos().try_into().unwrap_or(u64::MAX);
        self.line(Line::RealDelta(nanos))
    }

    /// Ends a tick, with the hashes of the state after it. A part that has had a hash keeps it
    /// until it is given another.
    pub fn end_tick(&mut self, hashes: &Hashes) -> io::Result<()> {
        let changes = self.take_changes(hashes);
        self.line(Line::Tick(changes))
    }

    /// As [`end_tick`](Self::end_tick), for a frame in which time was stopped.
    pub fn end_paused(&mut self, hashes: &Hashes) -> io::Result<()> {
        let changes = self.take_changes(hashes);
        self.line(Line::Paused(changes))
    }

    /// Flushes the stream. Do so before a tick runs, and its input is there even if it crashes.
    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    /// Says that the run ended in order, and returns the flushed stream. Without this, a reader
    /// takes it that the run broke off in one more tick.
    pub fn finish(mut self) -> io::Result<W> {
        self.line(Line::End)?;
        self.flush().map(|()| self.output)
    }

    fn take_changes(&mut self, hashes: &Hashes) -> Changes {
        let changes = hashes.changes_from(&self.hashes);
        self.hashes.apply(&changes);
        changes
    }

    fn line(&mut self, line: Line<Changes, &[Event]>) -> io::Result<()> {
        self.value(&line)
    }

    fn value(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.line.clear();
        ron::ser::to_writer(&mut self.line, value).map_err(io::Error::other)?;
        self.line.push('\n');
        self.output.write_all(self.line.as_bytes())
    }
}

/// Whether it can run to megabytes, and so needs a line to itself.
fn is_long(event: &Event) -> bool {
    matches!(
        event,
        Event::Composition(_) | Event::Paste(_) | Event::FileDropped(_)
    )
}
