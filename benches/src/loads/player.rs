//! Plays a load through the runtime, a tick to each frame, with a renderer that draws nothing.

use std::{fs, path::PathBuf, time::Duration};

use stage::tree::{DrawList, Frame, RenderError, RenderStats, Renderer, Resources};
use stage::{App, Context, Error, Game, Runtime};

use super::Load;
use crate::harness::{Result, check, target_folder};
use crate::sprite::SCREEN;

const TICK_SECONDS: f64 = 1.0 / 60.0;

type Hook = Box<dyn FnMut(&mut Context) -> stage::Result>;

/// What a load does once it is built.
#[derive(Default)]
pub struct Script {
    update: Option<Hook>,
    draw: Option<Hook>,
}

impl Script {
    pub fn on_tick(hook: impl FnMut(&mut Context) -> stage::Result + 'static) -> Self {
        Self {
            update: Some(Box::new(hook)),
            draw: None,
        }
    }

    pub fn on_frame(hook: impl FnMut(&mut Context) -> stage::Result + 'static) -> Self {
        Self {
            update: None,
            draw: Some(Box::new(hook)),
        }
    }
}

impl Game for Script {
    fn ready(_: &mut Context) -> stage::Result<Self> {
        Err(Error::new("start a script with `App::start_with`"))
    }

    fn update(&mut self, ctx: &mut Context) -> stage::Result {
        self.update.as_mut().map_or(Ok(()), |hook| hook(ctx))
    }

    fn draw(&mut self, ctx: &mut Context) -> stage::Result {
        self.draw.as_mut().map_or(Ok(()), |hook| hook(ctx))
    }
}

pub struct Player {
    name: &'static str,
    runtime: Runtime<Script>,
    renderer: BatchCounter,
    frames: u64,
    recording: Option<PathBuf>,
}

impl Player {
    pub fn start(load: &Load, size: usize) -> Result<Self> {
        let file = target_folder()?.join(format!("load-{size}.replay"));
        let recording = load.recorded.then_some(file);
        let mut app = App::new(load.name).size(SCREEN.x, SCREEN.y).isolated();
        if let Some(file) = &recording {
            app = app.record(file);
        }
        let mut runtime = app.start_with(|ctx| (load.build)(ctx, size))?;
        let mut renderer = BatchCounter::default();
        runtime.frame(Duration::ZERO, &mut renderer)?;
        Ok(Self {
            name: load.name,
            runtime,
            renderer,
            frames: 0,
            recording,
        })
    }

    /// Each frame falls half way between two ticks, so that it is interpolated.
    pub fn frame(&mut self) -> Result {
        self.frames += 1;
        let now = Duration::from_secs_f64((self.frames as f64 + 0.5) * TICK_SECONDS);
        self.runtime.frame(now, &mut self.renderer)?;
        Ok(())
    }

    pub fn finish(self) -> Result {
        let played = self.runtime.ticks() >= self.frames && self.renderer.batches > 0;
        self.runtime.abort()?;
        self.recording.map_or(Ok(()), fs::remove_file)?;
        check(
            played,
            format!("{:?} missed a tick or drew nothing", self.name),
        )
    }
}

/// Counts the batches of the latest frame.
#[derive(Default)]
struct BatchCounter {
    batches: usize,
}

type Drawn<T = ()> = std::result::Result<T, RenderError>;

impl Renderer for BatchCounter {
    fn begin_frame(&mut self, _: &Frame) -> Drawn {
        *self = Self::default();
        Ok(())
    }

    fn draw(&mut self, list: &DrawList<'_>, _: &Resources) -> Drawn {
        for chunk in list.chunks() {
            self.batches += chunk.batches().len();
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Drawn<RenderStats> {
        Ok(RenderStats::default())
    }
}
