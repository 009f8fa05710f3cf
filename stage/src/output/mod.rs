//! The files that a run writes as it goes. Each is created with the first tick, so a game that fails
//! to start leaves what was there. Each is whole after every tick, as a run that panics or is killed
//! never gets to close it.

#[cfg(feature = "clip")]
mod clip;
#[cfg(feature = "clip")]
mod gif;
#[cfg(feature = "clip")]
mod progress;
#[cfg(feature = "sound")]
mod sound;

use std::path::{Path, PathBuf};

use crate::platform::IN_PAGE;
use crate::runtime::Ending;
use crate::runtime::session::Session;
use crate::settings::Settings;
use crate::{Context, Controller, Error, Result};

#[derive(Default)]
pub(crate) struct Outputs {
    #[cfg(feature = "sound")]
    pub(crate) sound: sound::SoundOutput,
    #[cfg(feature = "clip")]
    clip: Option<clip::Clip>,
}

impl Outputs {
    /// Refuses before the run, and not after it, what plainly cannot be written.
    pub(crate) fn check(settings: &Settings) -> Result {
        let written = [
            &settings.screenshot,
            &settings.wav,
            &settings.record,
            &settings.clip,
        ];
        if let Some(path) = written.into_iter().flatten().next().filter(|_| IN_PAGE) {
            return Err(cannot_write(path, "a page cannot write files"));
        }
        let gif = settings.clip.as_ref().filter(|path| is_gif(path));
        [
            settings.screenshot.as_ref(),
            settings.wav.as_ref(),
            settings.record.as_ref(),
            gif,
        ]
        .into_iter()
        .flatten()
        .try_for_each(|path| check_writable(path))?;
        // A resumed run may add to its own recording.
        let resumed = (settings.resume.clone()).filter(|_| !records_over_resumed(settings));
        let played = settings.replay.clone().or(resumed);
        let all: Vec<&PathBuf> = [
            &played,
            &settings.record,
            &settings.screenshot,
            &settings.wav,
            &settings.clip,
        ]
        .into_iter()
        .flatten()
        .collect();
        match all.iter().enumerate().find(|&(index, path)| {
            all[..index]
                .iter()
                .any(|other| resolved(other) == resolved(path))
        }) {
            Some((_, path)) => Err(Error::usage(format_args!(
                "{} is named for two purposes, and one would overwrite the other",
                path.display()
            ))),
            None if !(1..=most_fps(gif.is_some())).contains(&settings.clip_fps) => {
                Err(Error::usage(format_args!(
                    "--fps cannot be {}: this clip takes 1 to {}",
                    settings.clip_fps,
                    most_fps(gif.is_some())
                )))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn close(self, _ctx: &Context, _ending: Ending) -> Result {
        let closed = Ok(());
        #[cfg(feature = "sound")]
        let closed = closed.and(self.sound.close(_ctx, _ending));
        #[cfg(feature = "clip")]
        let closed = closed.and(self.clip.map_or(Ok(()), clip::Clip::close));
        closed
    }
}

impl<G: Controller> Session<G> {
    /// Catches up with a tick that began at `_from` seconds.
    pub(crate) fn write_outputs(&mut self, _from: f64) -> Result {
        #[cfg(feature = "sound")]
        self.write_sound()?;
        #[cfg(feature = "clip")]
        if !self.ctx.is_fast_forwarding {
            self.write_clip(_from)?;
        }
        Ok(())
    }
}

pub(crate) fn records_over_resumed(settings: &Settings) -> bool {
    let both = settings.resume.as_ref().zip(settings.record.as_ref());
    both.is_some_and(|(resumed, recorded)| resolved(resumed) == resolved(recorded))
}

/// One spelling for a file, which need not exist yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let real = path.canonicalize().ok().or_else(in_real_folder);
    Some(real.unwrap_or(path))
}

/// A GIF counts time in hundredths of a second.
fn most_fps(gif: bool) -> u32 {
    if gif { 100 } else { 1_000 }
}

fn is_gif(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gif"))
}

pub(crate) fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!("cannot write {}: {cause}", path.display()))
}

fn check_writable(path: &Path) -> Result {
    match path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
    {
        _ if path.is_dir() => Err(cannot_write(path, "it is a folder")),
        Some(folder) if !folder.is_dir() => Err(cannot_write(
            path,
            format_args!("there is no folder {}", folder.display()),
        )),
        _ => Ok(()),
    }
}
