use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use stage_core::glam::UVec2;
use stage_input::Event;
use stage_loop::Step;

use super::format::{Bytes, Header, Line, RecordedStep, first_line};
use crate::output::cannot_write;
use crate::runtime::Ending;
use crate::{Context, Result};

pub(crate) struct Recorder {
    path: PathBuf,
    /// Made with the first beat, so that a game that fails to start leaves an older recording.
    file: Option<File>,
    surface: Option<UVec2>,
    /// Lines that are not yet in the file.
    text: String,
    /// The game has asked for the real delta before, so a beat that breaks off may need it.
    reads_real_dt: bool,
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
        let mut recorder = Self {
            path: path.into(),
            file: None,
            surface: None,
            text: first_line() + "\n",
            reads_real_dt: false,
        };
        recorder.write(&header).map(|()| recorder)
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
        if self.reads_real_dt {
            self.real_delta(ctx)?;
        }
        if !ctx.input.events().is_empty() {
            self.line(Line::Input(ctx.input.events()))?;
        }
        self.flush()
    }

    pub(super) fn end_beat(&mut self, ctx: &Context, paused: bool, hash: u32) -> Result {
        if ctx.real_dt_read.get() && !std::mem::replace(&mut self.reads_real_dt, true) {
            self.real_delta(ctx)?;
        }
        self.line(if paused {
            Line::Paused(hash)
        } else {
            Line::Tick(hash)
        })?;
        self.flush()
    }

    pub(super) fn close(mut self, ending: Ending) -> Result {
        if self.file.is_none() && ending != Ending::Finished {
            return Ok(());
        }
        if ending != Ending::Failed {
            self.line(Line::End)?;
        }
        self.flush()
    }

    fn real_delta(&mut self, ctx: &Context) -> Result {
        self.line(Line::RealDelta(
            ctx.real_dt.as_nanos().try_into().unwrap_or(u64::MAX),
        ))
    }

    fn line(&mut self, line: Line<&[Event]>) -> Result {
        self.write(&line)
    }

    fn write(&mut self, value: &impl Serialize) -> Result {
        ron::ser::to_writer(&mut self.text, value)
            .map_err(|cause| cannot_write(&self.path, cause))?;
        self.text.push('\n');
        Ok(())
    }

    fn flush(&mut self) -> Result {
        let file = self
            .file
            .take()
            .map_or_else(|| File::create(&self.path), Ok);
        let written = file.and_then(|file| self.file.insert(file).write_all(self.text.as_bytes()));
        self.text.clear();
        written.map_err(|cause| cannot_write(&self.path, cause))
    }
}
