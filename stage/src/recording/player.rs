use std::io::Read;
use std::path::{Path, PathBuf};

use stage_assets::{AssetError, Cause, open_file};
use stage_loop::GameLoop;
use stage_replay::{Hashes, Part, ReadError, Reader, RecordedTick};

use crate::{App, Context, Error, Result};

type Stream = Reader<Box<dyn Read>>;

pub(crate) struct Player {
    path: PathBuf,
    reader: Stream,
    pub(super) length: Length,
    /// How many ticks and paused frames have begun.
    played: u64,
    current: RecordedTick,
}

#[derive(Default)]
pub(super) struct Length {
    /// Ticks and paused frames together.
    all: u64,
    pub(super) ticks: u64,
    broke_off: bool,
}

impl Player {
    /// Opens a recording, and sets `app` up as its run was.
    pub(super) fn open(path: &Path, app: &mut App) -> Result<Self> {
        let reader = open(path)?;
        let header = reader.header();
        let invalid = |cause: String| Cause::Invalid(cause).at(path);
        if header.game != app.settings.title() {
            let (theirs, ours) = (&header.game, app.settings.title());
            let cause = format!("this is a recording of {theirs:?}, and the game is {ours:?}");
            return Err(invalid(cause).into());
        }
        (app.settings.seed, app.settings.keys) = (header.seed, None);
        (app.settings.time.step, app.settings.time.start_tick) = (header.step, header.start_tick);
        GameLoop::new(app.settings.time.clone()).map_err(|cause| invalid(cause.to_string()))?;
        if reader.version() > 1 {
            app.settings.window.fullscreen = header.fullscreen;
        }
        app.save_data = Some(header.saves.clone());
        Ok(Self {
            path: path.into(),
            reader,
            length: measure(path)?,
            played: 0,
            current: RecordedTick::default(),
        })
    }

    pub(super) fn is_version_1(&self) -> bool {
        self.reader.version() == 1
    }

    pub(super) fn has_ended(&self) -> bool {
        self.played >= self.length.all
    }

    /// A game that quits outside a tick meets no hash that would tell.
    pub(super) fn check_ended(&self) -> Result {
        let checked = self.length.all - u64::from(self.length.broke_off);
        match checked.saturating_sub(self.played) {
            0 => Ok(()),
            left => Err(self.error(format!(
                "the game quit with {left} ticks of the recording left"
            ))),
        }
    }

    pub(super) fn begin_tick(&mut self, ctx: &mut Context) -> Result {
        let next = self.reader.next().transpose();
        let next = next.map_err(|cause| unreadable(cause, &self.path))?;
        self.current = next.ok_or_else(|| self.error("it was cut short while it played".into()))?;
        self.played += 1;

        let tick = &mut self.current;
        tick.events
            .drain(..)
            .for_each(|event| ctx.input.push(event));
        if let Some(size) = tick.surface {
            ctx.display.recorded_surface = Some(size);
            ctx.fit();
        }
        (ctx.tick.dt, ctx.tick.time) = tick.delta.unwrap_or((ctx.tick.dt, ctx.tick.time));
        ctx.real_dt = tick.real_dt;
        Ok(())
    }

    pub(super) fn end_tick(&self, ctx: &Context, paused: bool, hashes: &Hashes) -> Result {
        let recorded = &self.current;
        let mut parts: Vec<_> = recorded.hashes.differing(hashes).collect();
        if recorded.paused != paused && !parts.contains(&Part::Loop) {
            parts.push(Part::Loop);
        }
        if recorded.broke_off || parts.is_empty() {
            return Ok(());
        }
        let when = if paused { "in the pause after" } else { "at" };
        let mut message = format!(
            "the replay first differs from the recording {when} tick {}",
            ctx.tick()
        );
        if !self.is_version_1() {
            let parts: Vec<_> = parts.iter().map(Part::to_string).collect();
            message += &format!(", in {}", parts.join(" and "));
        }
        Err(self.error(message))
    }

    fn error(&self, message: String) -> Error {
        Error::new(format_args!("{}: {message}", self.path.display()))
    }
}

fn open(path: &Path) -> Result<Stream, AssetError> {
    let file: Box<dyn Read> = Box::new(open_file(path)?);
    Reader::new(file).map_err(|cause| unreadable(cause, path))
}

/// Reads it through once, so that damage is told before the game starts and not hours into it.
fn measure(path: &Path) -> Result<Length, AssetError> {
    let mut length = Length::default();
    for tick in open(path)? {
        let tick = tick.map_err(|cause| unreadable(cause, path))?;
        length.all += 1;
        length.ticks += u64::from(!tick.paused);
        length.broke_off = tick.broke_off;
    }
    Ok(length)
}

fn unreadable(error: ReadError, path: &Path) -> AssetError {
    let cause = match error {
        ReadError::Io(cause) => Cause::Io(cause.to_string()),
        ReadError::Version(version) => {
            Cause::Unsupported(format!("a recording of version {version}"))
        }
        other => Cause::Invalid(other.to_string()),
    };
    cause.at(path)
}
