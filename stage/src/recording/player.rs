use std::io::Read;
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use stage_assets::{AssetError, Cause, open_file};
use stage_loop::GameLoop;
use stage_replay::{Hashes, Part, ReadError, Reader, RecordedTick};

use super::hashes::loop_hash;
use crate::{App, Context, Error, Result};

type Stream = Reader<Box<dyn Read>>;

pub(crate) struct Player {
    path: PathBuf,
    reader: Peekable<Stream>,
    version: u32,
    pub(super) length: Length,
    /// How many ticks and paused frames have begun.
    played: u64,
    /// How many it is to play for now.
    stop: u64,
    current: RecordedTick,
}

#[derive(Default)]
pub(super) struct Length {
    /// Ticks and paused frames together.
    all: u64,
    pub(super) ticks: u64,
    broke_off: bool,
    /// As `all`, up to the tick that is sought, if the recording gets there.
    sought: Option<u64>,
    /// The hash of the loop after the last tick that has one.
    last_loop_hash: Option<u32>,
    /// The window ended with another size than it began with.
    pub(super) was_resized: bool,
}

impl Length {
    /// As `all`, without the tick in which the run broke off.
    fn finished(&self) -> u64 {
        self.all - u64::from(self.broke_off)
    }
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
        let length = measure(path, app.settings.seek)?;
        let stop = match app.settings.seek {
            Some(tick) => length.sought.ok_or_else(|| {
                let (file, ticks) = (path.display(), length.ticks - u64::from(length.broke_off));
                Error::usage(format_args!(
                    "--seek cannot be {tick}: {file} has {ticks} ticks"
                ))
            })?,
            // The tick that crashed would only crash again.
            None if app.settings.resume.is_some() => length.finished(),
            None => length.all,
        };
        Ok(Self {
            path: path.into(),
            version: reader.version(),
            reader: reader.peekable(),
            length,
            played: 0,
            stop,
            current: RecordedTick::default(),
        })
    }

    pub(super) fn is_version_1(&self) -> bool {
        self.version == 1
    }

    pub(super) fn has_ended(&self) -> bool {
        self.played >= self.stop
    }

    /// Goes on after a seek.
    pub(super) fn play_to_the_end(&mut self) {
        self.stop = self.length.all;
    }

    /// Keeps a resumed game from what it should not run: the tick that quit, and the frames of a
    /// pause that it did not make this time. The input of those frames goes to its next tick.
    pub(super) fn pass_over_unwanted(&mut self, ctx: &mut Context) -> Result {
        loop {
            let quit = |paused| Some(loop_hash(true, paused, ctx.time_scale()));
            if self.played + 1 == self.length.finished()
                && [quit(false), quit(true)].contains(&self.length.last_loop_hash)
            {
                self.stop = self.played;
            }
            let is_pause = matches!(self.reader.peek(), Some(Ok(next)) if next.paused);
            if !is_pause || self.has_ended() || ctx.is_halted() {
                return Ok(());
            }
            self.begin_tick(ctx)?;
        }
    }

    /// Reads again what it has played.
    pub(super) fn played(&self) -> Result<impl Iterator<Item = Result<RecordedTick>>> {
        let ticks = (0..self.played).zip(open(&self.path)?);
        Ok(ticks.map(|(_, tick)| Ok(tick.map_err(|cause| unreadable(cause, &self.path))?)))
    }

    pub(super) fn quit_early(&self, ticks: u64) -> Error {
        let before = ticks.saturating_sub(1);
        self.error(format!(
            "the game quit before the player could take over; --seek {before} stops just short of that"
        ))
    }

    /// A game that quits outside a tick meets no hash that would tell.
    pub(super) fn check_ended(&self) -> Result {
        match self.length.finished().saturating_sub(self.played) {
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
fn measure(path: &Path, seek: Option<u64>) -> Result<Length, AssetError> {
    let mut length = Length {
        sought: seek.filter(|&tick| tick == 0),
        ..Length::default()
    };
    let mut first_surface = None;
    for tick in open(path)? {
        let tick = tick.map_err(|cause| unreadable(cause, path))?;
        length.all += 1;
        length.ticks += u64::from(!tick.paused);
        length.broke_off = tick.broke_off;
        if seek == Some(length.ticks) && !tick.broke_off {
            length.sought.get_or_insert(length.all);
        }
        length.last_loop_hash = tick.hashes.get(Part::Loop).or(length.last_loop_hash);
        if let Some(size) = tick.surface {
            length.was_resized = *first_surface.get_or_insert(size) != size;
        }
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
