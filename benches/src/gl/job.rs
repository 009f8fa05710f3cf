//! What a child process is to draw, and what it reports.

use std::io::{self, BufRead, Write};
use std::time::Instant;

use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Rng};

use super::driver;
use crate::harness::{Result, median, ms_since};
use crate::sprite::SCREEN;

pub const SIDE: u32 = 8;
/// How far between two ticks each frame is drawn.
pub const ALPHA: f32 = 0.5;
const WARM_UP: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scene {
    /// The sprites move.
    Moving,
    /// The same, but ours move one handle at a time.
    MovingByHandle,
    /// Only the camera moves.
    Still,
    /// The sprites are the enemies of a game.
    Game,
}

#[derive(Clone, Copy)]
pub struct Job {
    pub sprites: usize,
    pub scene: Scene,
    /// How many frames are timed.
    pub frames: usize,
    /// Whether a frame's time includes waiting until the device has drawn it.
    pub waits: bool,
}

impl Job {
    pub fn new(sprites: usize, scene: Scene, frames: usize) -> Self {
        Self {
            sprites,
            scene,
            frames,
            waits: false,
        }
    }

    pub fn to_args(self) -> [String; 4] {
        [
            self.sprites.to_string(),
            format!("{:?}", self.scene),
            self.frames.to_string(),
            self.waits.to_string(),
        ]
    }

    pub fn from_args(args: &[String]) -> Result<Self> {
        let [sprites, scene, frames, waits] = args else {
            return Err("a job is SPRITES SCENE FRAMES WAITS".into());
        };
        Ok(Self {
            sprites: sprites.parse()?,
            scene: [
                Scene::Moving,
                Scene::MovingByHandle,
                Scene::Still,
                Scene::Game,
            ]
            .into_iter()
            .find(|known| format!("{known:?}") == *scene)
            .ok_or_else(|| format!("no scene is named {scene:?}"))?,
            frames: frames.parse()?,
            waits: waits.parse()?,
        })
    }

    /// Each sprite's position and its step per tick. None leaves the screen, so none is culled.
    pub fn sprites(self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let (mut rng, area) = (Rng::new(1), Rect::from_size(SCREEN.as_vec2()).grown(-48.0));
        (0..self.sprites).map(move |_| (rng.point_in(area), rng.direction()))
    }

    /// Where the camera looks after this many ticks.
    pub fn camera(self, ticks: f32) -> Vec2 {
        SCREEN.as_vec2() / 2.0
            + if self.scene == Scene::Still {
                vec2(1.0, 0.5) * ticks
            } else {
                Vec2::ZERO
            }
    }
}

/// Times the frames of a turn.
pub struct Stopwatch {
    job: Job,
    starts: Vec<Instant>,
    submits: Vec<f64>,
}

impl Stopwatch {
    pub fn new(job: Job) -> Self {
        Self {
            job,
            starts: Vec::new(),
            submits: Vec::new(),
        }
    }

    /// Starts a frame, and gives its number, from 1.
    pub fn start(&mut self) -> f32 {
        self.starts.push(Instant::now());
        self.starts.len() as f32
    }

    pub fn submitted(&mut self) {
        if self.job.waits {
            driver::finish();
        }
        self.submits
            .extend(self.starts.last().copied().map(ms_since));
    }

    pub fn is_warm(&self) -> bool {
        self.starts.len() > WARM_UP
    }

    pub fn is_done(&self) -> bool {
        self.starts.len() > WARM_UP + self.job.frames
    }

    /// Writes what [`Report::read`] reads.
    pub fn report(&self, picture: &[u8]) -> Result {
        let frames = self.starts[WARM_UP..].windows(2);
        let frames = frames.map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1e3);
        let report = Report {
            device: driver::name(),
            submit_ms: median(self.submits[WARM_UP..].to_vec()),
            frame_ms: median(frames.collect()),
            picture: picture.into(),
        };
        report.write()
    }
}

pub struct Report {
    /// What the driver calls the device that drew.
    pub device: String,
    /// From the first change to the last call of the driver.
    pub submit_ms: f64,
    /// From one frame to the next, with the swap if there is one.
    pub frame_ms: f64,
    /// The last frame as RGBA, from the top.
    pub picture: Vec<u8>,
}

impl Report {
    pub fn write(&self) -> Result {
        let mut out = io::stdout().lock();
        writeln!(out, "{}", self.device)?;
        out.write_all(&self.submit_ms.to_le_bytes())?;
        out.write_all(&self.frame_ms.to_le_bytes())?;
        out.write_all(&self.picture)?;
        Ok(out.flush()?)
    }

    pub fn read(mut bytes: &[u8]) -> Result<Self> {
        let mut device = String::new();
        bytes.read_line(&mut device)?;
        let ([submit, frame, ..], _) = bytes.as_chunks() else {
            return Err("a turn reported nothing".into());
        };
        Ok(Self {
            device: device.trim_end().into(),
            submit_ms: f64::from_le_bytes(*submit),
            frame_ms: f64::from_le_bytes(*frame),
            picture: bytes[16..].to_vec(),
        })
    }
}
