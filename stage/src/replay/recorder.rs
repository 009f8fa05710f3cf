use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use stage_core::glam::UVec2;
use stage_input::Event;
use stage_loop::Step;

use super::format::{Bytes, Header, Line, RecordedStep, first_line};
use crate::output::cannot_write;
use crate::{Context, Result};

pub(crate) struct Recorder {
    path: PathBuf,
    file: BufWriter<File>,
    surface: Option<UVec2>,
    text: String,
}

impl Recorder {
    pub(super) fn create(path: &Path, ctx: &mut Context) -> Result<Self> {
        #[cfg(feature = "save")]
        let saves = ctx.saves.snapshot()?;
        #[cfg(not(feature = "save"))]
        let saves = std::collections::BTreeMap::<String, Vec<u8>>::new();
        let readable = |bytes| {
            String::from_utf8(bytes)
                .map_or_else(|error| Bytes::Raw(error.into_bytes()), Bytes::Text)
        };
        let header = Header {
            game: ctx.app.title.clone(),
            seed: ctx.app.seed,
            step: match ctx.app.time.step {
                Step::Fixed { rate } => RecordedStep::Fixed(rate),
                Step::Constant { rate } => RecordedStep::Constant(rate),
                _ => RecordedStep::Variable,
            },
            start_tick: ctx.app.time.start_tick,
            saves: saves
                .into_iter()
                .map(|(slot, bytes)| (slot, readable(bytes)))
                .collect(),
        };
        let file = BufWriter::new(File::create(path).map_err(|cause| cannot_write(path, cause))?);
        let mut recorder = Self {
            path: path.into(),
            file,
            surface: None,
            text: String::new(),
        };
        writeln!(recorder.file, "{}", first_line()).map_err(|cause| cannot_write(path, cause))?;
        recorder.write(&header)?;
        recorder.flush().map(|()| recorder)
    }

    /// This reaches the file before the game runs, so that it is there however the game ends.
    pub(super) fn begin_beat(&mut self, ctx: &Context) -> Result {
        let surface = ctx.surface_of_game();
        if let Some(size) =
            surface.filter(|_| std::mem::replace(&mut self.surface, surface) != surface)
        {
            self.line(Line::Surface(size.x, size.y))?;
        }
        if ctx.app.time.step == Step::Variable {
            self.line(Line::Delta(ctx.dt(), ctx.time()))?;
        }
        if !ctx.input.events().is_empty() {
            self.line(Line::Input(ctx.input.events()))?;
        }
        self.flush()
    }

    pub(super) fn end_beat(&mut self, ctx: &Context, paused: bool, hash: u32) -> Result {
        if ctx.real_dt_read.get() {
            self.line(Line::RealDelta(
                ctx.real_dt.as_nanos().try_into().unwrap_or(u64::MAX),
            ))?;
        }
        self.line(if paused {
            Line::Paused(hash)
        } else {
            Line::Tick(hash)
        })
    }

    pub(super) fn close(mut self, failed: bool) -> Result {
        if !failed {
            self.line(Line::End)?;
        }
        self.flush()
    }

    fn line(&mut self, line: Line<&[Event]>) -> Result {
        self.write(&line)
    }

    fn write(&mut self, value: &impl Serialize) -> Result {
        self.text.clear();
        ron::ser::to_writer(&mut self.text, value)
            .map_err(|cause| cannot_write(&self.path, cause))?;
        writeln!(self.file, "{}", self.text).map_err(|cause| cannot_write(&self.path, cause))
    }

    fn flush(&mut self) -> Result {
        self.file
            .flush()
            .map_err(|cause| cannot_write(&self.path, cause))
    }
}
