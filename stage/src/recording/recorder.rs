use std::fs::File;
use std::io::{self, BufWriter};
use std::mem::{replace, take};
use std::path::{Path, PathBuf};

use stage_core::glam::UVec2;
use stage_loop::Step;
use stage_replay::{Hashes, Header, RecordedTick, Writer};

use super::draft::Draft;
use crate::output::{cannot_write, records_over_resumed};
use crate::platform::IN_PAGE;
use crate::runtime::Ending;
use crate::{Context, Result};

type Stream = Writer<BufWriter<File>>;

pub(crate) struct Recorder {
    path: PathBuf,
    header: Header,
    /// Made with the first tick, so that a game that fails to start leaves an older recording.
    writer: Option<Stream>,
    /// Where it writes while the file at `path` still holds more of the run. It comes after the
    /// writer, so that the file is closed before it is removed.
    draft: Option<Draft>,
    surface: Option<UVec2>,
    /// The game has asked for the real delta before, so a tick that breaks off may need it.
    reads_real_dt: bool,
}

impl Recorder {
    pub(super) fn new(path: &Path, ctx: &mut Context) -> Result<Self> {
        let mut header = Header::new(ctx.settings.title());
        (header.seed, header.fullscreen) = (ctx.settings.seed, ctx.settings.window.fullscreen);
        (header.step, header.start_tick) = (ctx.settings.time.step, ctx.settings.time.start_tick);
        #[cfg(feature = "save")]
        {
            header.saves = ctx.saves.snapshot()?;
        }
        // The tool may kill the game at any moment, and must never find half a header.
        let needs_draft = ctx.settings.under_dev_tool || records_over_resumed(&ctx.settings);
        Ok(Self {
            path: path.into(),
            header,
            writer: None,
            draft: (!IN_PAGE && needs_draft).then(|| Draft::of(path)),
            surface: None,
            reads_real_dt: false,
        })
    }

    /// This reaches the file before the game runs, so that it is there however the game ends.
    pub(super) fn begin_tick(&mut self, ctx: &Context) -> Result {
        let surface = ctx.surface_of_game();
        let resized = surface.filter(|_| replace(&mut self.surface, surface) != surface);
        let reads_real_dt = self.reads_real_dt;
        self.write(ctx, |writer| {
            if let Some(size) = resized {
                writer.surface(size)?;
            }
            if ctx.settings.time.step == Step::Variable {
                writer.delta(ctx.dt(), ctx.time())?;
            }
            if reads_real_dt {
                writer.real_dt(ctx.real_dt)?;
            }
            writer.events(ctx.input.events())
        })
    }

    pub(super) fn end_tick(&mut self, ctx: &Context, paused: bool, hashes: &Hashes) -> Result {
        let first_read = ctx.real_dt_read.get() && !replace(&mut self.reads_real_dt, true);
        self.write(ctx, |writer| {
            if first_read {
                writer.real_dt(ctx.real_dt)?;
            }
            end(writer, paused, hashes)
        })
    }

    /// Writes a tick of another recording as it is.
    pub(super) fn copy(&mut self, ctx: &Context, tick: &RecordedTick) -> Result {
        self.write(ctx, |writer| {
            if let Some(size) = tick.surface {
                writer.surface(size)?;
            }
            if let Some((dt, time)) = tick.delta {
                writer.delta(dt, time)?;
            }
            if !tick.real_dt.is_zero() {
                writer.real_dt(tick.real_dt)?;
            }
            writer.events(&tick.events)?;
            end(writer, tick.paused, &tick.hashes)
        })
    }

    pub(super) fn close(mut self, ctx: &Context, ending: Ending) -> Result {
        match ending {
            Ending::Failed => Ok(()),
            Ending::Aborted if self.writer.is_none() => Ok(()),
            _ => {
                let finished = self.take_writer().and_then(Writer::finish);
                finished
                    .and_then(|_| self.publish(ctx))
                    .map_err(|cause| cannot_write(&self.path, cause))
            }
        }
    }

    fn write(
        &mut self,
        ctx: &Context,
        lines: impl FnOnce(&mut Stream) -> io::Result<()>,
    ) -> Result {
        let written = self.take_writer().and_then(|writer| {
            let writer = self.writer.insert(writer);
            lines(writer)?;
            // Nobody will read a draft that is cut short.
            if self.draft.is_none() || !ctx.is_fast_forwarding {
                writer.flush()?;
            }
            self.publish(ctx)
        });
        written.map_err(|cause| cannot_write(&self.path, cause))
    }

    /// Puts any draft in its place, once it has caught up with the recording that is there.
    fn publish(&mut self, ctx: &Context) -> io::Result<()> {
        let draft = self.draft.take_if(|_| !ctx.is_fast_forwarding);
        draft.map_or(Ok(()), Draft::publish)
    }

    fn take_writer(&mut self) -> io::Result<Stream> {
        let path = self.draft.as_ref().map_or(&self.path, |draft| &draft.path);
        match self.writer.take() {
            Some(writer) => Ok(writer),
            None => Writer::new(BufWriter::new(File::create(path)?), &take(&mut self.header)),
        }
    }
}

fn end(writer: &mut Stream, paused: bool, hashes: &Hashes) -> io::Result<()> {
    if paused {
        writer.end_paused(hashes)
    } else {
        writer.end_tick(hashes)
    }
}
