use std::path::{Path, PathBuf};

use stage_assets::{Cause, Limits, read_text};
use stage_loop::{GameLoop, Step};

use super::format::{self, Beat, Bytes, RecordedStep};
use crate::{App, Context, Error, Result};

pub(crate) struct Player {
    path: PathBuf,
    beats: std::vec::IntoIter<Beat>,
    #[cfg_attr(
        not(feature = "clip"),
        expect(dead_code, reason = "for a clip's progress")
    )]
    pub(super) ticks: u64,
    /// What the beat under way must come to.
    expected: Option<(bool, u32)>,
}

impl Player {
    /// Reads a recording, and sets `app` up as its run was.
    pub(super) fn open(path: &Path, app: &mut App) -> Result<Self> {
        let (header, beats) =
            format::parse(&read_text(path, &Limits::default())?).map_err(|cause| cause.at(path))?;
        if header.game != app.title {
            return Err(Cause::Invalid(format!(
                "this is a recording of {:?}, and the game is {:?}",
                header.game, app.title
            ))
            .at(path)
            .into());
        }
        (app.seed, app.time.start_tick, app.keys) = (header.seed, header.start_tick, None);
        app.time.step = match header.step {
            RecordedStep::Fixed(rate) => Step::Fixed { rate },
            RecordedStep::Constant(rate) => Step::Constant { rate },
            RecordedStep::Variable => Step::Variable,
        };
        GameLoop::new(app.time.clone())
            .map_err(|cause| Cause::Invalid(cause.to_string()).at(path))?;
        let bytes = |save| match save {
            Bytes::Text(text) => text.into_bytes(),
            Bytes::Raw(bytes) => bytes,
        };
        app.save_data = Some(
            header
                .saves
                .into_iter()
                .map(|(slot, save)| (slot, bytes(save)))
                .collect(),
        );
        let ticks = beats
            .iter()
            .filter(|beat| !matches!(beat.outcome, Some((true, _))))
            .count() as u64;
        Ok(Self {
            path: path.into(),
            beats: beats.into_iter(),
            ticks,
            expected: None,
        })
    }

    pub(super) fn has_ended(&self) -> bool {
        self.beats.len() == 0
    }

    /// A game that quits outside a beat meets no hash that would tell.
    pub(super) fn check_ended(&self) -> Result {
        match self
            .beats
            .as_slice()
            .iter()
            .filter(|beat| beat.outcome.is_some())
            .count()
        {
            0 => Ok(()),
            left => Err(Error::new(format_args!(
                "{}: the game quit with {left} ticks of the recording left",
                self.path.display()
            ))),
        }
    }

    pub(super) fn begin_beat(&mut self, ctx: &mut Context) {
        let beat = self.beats.next().unwrap_or_default();
        beat.events
            .into_iter()
            .for_each(|event| ctx.input.push(event));
        if let Some(size) = beat.surface {
            ctx.recorded_surface = Some(size.into());
            ctx.fit();
        }
        (ctx.tick.dt, ctx.tick.time) = beat.delta.unwrap_or((ctx.tick.dt, ctx.tick.time));
        (ctx.real_dt, self.expected) = (beat.real_dt, beat.outcome);
    }

    pub(super) fn end_beat(&self, ctx: &Context, paused: bool, hash: u32) -> Result {
        if self
            .expected
            .is_none_or(|expected| expected == (paused, hash))
        {
            return Ok(());
        }
        let when = if paused { "in the pause after" } else { "at" };
        Err(Error::new(format_args!(
            "{}: the replay first differs from the recording {when} tick {}",
            self.path.display(),
            ctx.tick()
        )))
    }
}
