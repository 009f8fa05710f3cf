//! Frames at even steps of game time, as a GIF or a folder of PNGs.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use stage_assets::write_png;
use stage_core::glam::UVec2;
use stage_core::{Fit, Image, Screen};

use super::gif::GifFile;
use super::progress::Progress;
use super::{cannot_write, is_gif};
use crate::runtime::session::Session;
use crate::{Controller, Result};

pub(super) struct Clip {
    path: PathBuf,
    /// `None` for a folder.
    gif: Option<GifFile>,
    /// That of the first frame. Later ones are fitted to it.
    size: UVec2,
    /// The seconds of the run that went by unseen before it.
    start: f64,
    frames: u64,
    progress: Progress,
}

impl Clip {
    fn create(path: &Path, size: UVec2, fps: u32, start: f64) -> Result<Self> {
        let gif = if is_gif(path) {
            Some(GifFile::create(path, size, fps)?)
        } else {
            prepare_folder(path).map_err(|cause| cannot_write(path, cause))?;
            None
        };
        Ok(Self {
            path: path.into(),
            gif,
            size,
            start,
            frames: 0,
            progress: Progress::default(),
        })
    }

    fn add(&mut self, image: &Image) -> Result {
        match &mut self.gif {
            Some(gif) => gif.add(image)?,
            None => write_png(self.path.join(frame_name(self.frames)), image)?,
        }
        self.frames += 1;
        Ok(())
    }

    pub(super) fn close(self) -> Result {
        self.progress.finish(self.frames);
        self.gif.map_or(Ok(()), GifFile::close)
    }
}

fn frame_name(frame: u64) -> String {
    format!("frame-{frame:06}.png")
}

fn is_frame_name(name: &str) -> bool {
    let number = name.trim_matches(|letter: char| !letter.is_ascii_digit());
    number.parse().is_ok_and(|frame| frame_name(frame) == name)
}

/// The frames of an earlier clip go first. If this run were cut short, they would pass for its end.
fn prepare_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(is_frame_name) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

impl<G: Controller> Session<G> {
    /// Draws the frames that fall in the tick that began at `from` seconds.
    pub(super) fn write_clip(&mut self, from: f64) -> Result {
        let mut clip = match (self.outputs.clip.take(), &self.ctx.settings.clip) {
            (Some(clip), _) => clip,
            (None, Some(path)) => {
                let size = self.ctx.picture_screen().pixel_size();
                Clip::create(path, size, self.ctx.settings.clip_fps, from)?
            }
            (None, None) => return Ok(()),
        };
        let drawn = self.draw_frames(&mut clip, from);
        let planned = self.ctx.settings.ticks;
        #[cfg(feature = "replay")]
        let planned = [
            planned,
            self.recordings
                .as_ref()
                .and_then(crate::recording::Recordings::ticks),
        ]
        .into_iter()
        .flatten()
        .min();
        clip.progress.show(
            clip.frames,
            planned.map(|planned| self.ticks as f64 / planned as f64),
        );
        self.outputs.clip = Some(clip);
        drawn
    }

    fn draw_frames(&mut self, clip: &mut Clip, from: f64) -> Result {
        // A frame that falls on the end of this tick, give or take rounding, begins the next.
        const ROUNDING: f64 = 1e-7;
        loop {
            let time = clip.start + clip.frames as f64 / f64::from(self.ctx.settings.clip_fps);
            if time + ROUNDING >= self.elapsed {
                return Ok(());
            }
            let screen = match self.ctx.picture_screen() {
                screen if screen.pixel_size() == clip.size => screen,
                _ => Screen::new(self.ctx.size().as_uvec2(), clip.size, Fit::Letterbox),
            };
            let alpha = ((time - from) / (self.elapsed - from)) as f32;
            clip.add(&self.picture(screen, alpha.max(0.0))?)?;
        }
    }
}
