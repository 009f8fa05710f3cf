//! A running game, which any host drives with events and a time.

mod drawing;
pub(crate) mod telemetry;
mod ticking;

use std::fmt;
use std::time::Duration;

use stage_core::glam::UVec2;
use stage_core::{Frame, Image, Renderer};
use stage_input::Event;
use stage_loop::{FrameReport, FrameTime, GameLoop};
use stage_render_soft::SoftRenderer;

use self::ticking::Ticker;
use crate::{App, Context, Controller, Error, Result};

/// A game that has started. The window and the headless host use nothing but this.
///
/// A host [pushes](Self::push) events, calls [`frame`](Self::frame) until the game
/// [is over](Self::is_over), and then calls [`finish`](Self::finish). A test can
/// [`step`](Self::step) it instead.
pub struct Runtime<G> {
    game: G,
    ctx: Context,
    game_loop: GameLoop,
    /// Ticks run so far.
    ticks: u64,
    /// Frames that `step` has made up so far.
    stepped_frames: u64,
    failed: bool,
}

impl<G: Controller> Runtime<G> {
    pub(crate) fn new(app: App, make: impl FnOnce(&mut Context) -> Result<G>) -> Result<Self> {
        #[cfg(feature = "flags")]
        let app = app.with_command_line()?;
        if let Some(path) = &app.screenshot {
            drawing::check_writable(path)?;
        }
        let game_loop = GameLoop::new(app.time.clone())?;
        let mut ctx = Context::new(app)?;
        let game = make(&mut ctx)?;
        Ok(Self {
            game,
            ctx,
            game_loop,
            ticks: 0,
            stepped_frames: 0,
            failed: false,
        })
    }

    /// Runs it to its end, in a window or headless as its [`App`] said.
    pub fn run(self) -> Result
    where
        G: 'static,
    {
        crate::host::run(self)
    }

    /// The game, or whatever else controls the run.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game's context.
    pub fn context(&self) -> &Context {
        &self.ctx
    }

    /// Both, to change.
    pub fn parts_mut(&mut self) -> (&mut G, &mut Context) {
        (&mut self.game, &mut self.ctx)
    }

    /// Queues an event for the next tick. Positions and sizes are in the pixels of the surface,
    /// which has the logical size until an [`Event::Resized`] says otherwise.
    pub fn push(&mut self, event: Event) {
        let event = match event {
            Event::Resized(pixels) if pixels.is_finite() => {
                self.resize(pixels.as_uvec2());
                Event::Resized(self.ctx.size())
            }
            event => event.map_position(|pixel| self.ctx.screen.to_logical(pixel)),
        };
        self.ctx.input.push(event);
    }

    pub(crate) fn resize(&mut self, pixels: UVec2) {
        self.ctx.surface = Some(pixels);
        self.ctx.fit();
    }

    /// Runs the ticks that are due at `now`, on any clock that the host likes, and draws.
    ///
    /// A host should present the picture only if the report says that it was rendered.
    pub fn frame(&mut self, now: Duration, renderer: &mut dyn Renderer) -> Result<FrameReport> {
        let (report, time) = self.run_ticks(now)?;
        if let Some(time) = time {
            let alpha = if self.ctx.is_halted() || self.ctx.app.draw_on_demand {
                1.0
            } else {
                time.interpolation()
            };
            let drawn = self.draw(Frame::new(self.ctx.screen), alpha, renderer);
            self.note(drawn)?;
            self.ctx.telemetry.end_frame(time.wall_dt);
        }
        Ok(report)
    }

    /// Runs this many frames, each as long as one tick, and draws none of them.
    ///
    /// At the ordinary time scale that is as many ticks, and every load finishes before the next.
    /// It stops early if the game is over. It
    /// keeps a clock of its own, so do not mix it with [`frame`](Self::frame).
    pub fn step(&mut self, frames: u64) -> Result {
        // Frame 0 only sets the origin of time.
        let first =
            self.stepped_frames + u64::from(self.stepped_frames > 0 || self.ctx.app.draw_on_demand);
        for frame in first..=self.stepped_frames.saturating_add(frames) {
            if self.is_over() {
                break;
            }
            self.stepped_frames = frame;
            self.ctx.assets.finish(&mut self.ctx.resources);
            self.run_ticks(self.game_loop.time_of_frame(frame))?;
        }
        Ok(())
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How long a host may sleep from `now` until the rate cap lets a frame through.
    pub fn time_until_due(&self, now: Duration) -> Duration {
        self.game_loop.time_until_due(now)
    }

    /// Whether the game has quit, failed, or run all the ticks that it was given.
    pub fn is_over(&self) -> bool {
        self.failed || ticking::is_over(&self.ctx, self.ticks)
    }

    /// Draws the state after the latest tick at the logical size, off screen.
    pub fn draw_at_rest(&mut self, renderer: &mut dyn Renderer) -> Result {
        let screen = stage_core::Screen::exact(self.ctx.size().as_uvec2());
        let drawn = self.draw(
            Frame {
                offscreen: true,
                ..Frame::new(screen)
            },
            1.0,
            renderer,
        );
        self.note(drawn)
    }

    /// The picture of [`draw_at_rest`](Self::draw_at_rest), from the software renderer.
    pub fn screenshot(&mut self) -> Result<Image> {
        let mut renderer = SoftRenderer::new();
        self.draw_at_rest(&mut renderer)?;
        Ok(renderer.read_pixels()?)
    }

    /// Ends the run. Unless it failed, this draws the last state and writes any screenshot that was
    /// asked for. Then it calls the game's `shutdown`.
    pub fn finish(mut self, renderer: &mut dyn Renderer) -> Result {
        let pictured = if self.failed {
            Ok(())
        } else {
            self.draw_last_picture(renderer)
        };
        pictured.and(self.abort())
    }

    /// Ends the run with no last picture: it only calls the game's `shutdown`.
    pub fn abort(mut self) -> Result {
        self.game.stop(&mut self.ctx)
    }

    /// Everything of a frame but the drawing. The time is there if the frame is to be drawn.
    fn run_ticks(&mut self, now: Duration) -> Result<(FrameReport, Option<FrameTime>)> {
        if self.failed {
            return Err(Error::new("the game has already failed"));
        }
        let ran = Ticker::new(&mut self.game, &mut self.ctx, &mut self.ticks)
            .run(&mut self.game_loop, now);
        self.note(ran)
    }

    fn note<T>(&mut self, result: Result<T>) -> Result<T> {
        self.failed |= result.is_err();
        result
    }
}

impl<G> fmt::Debug for Runtime<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runtime")
            .field("ticks", &self.ticks)
            .finish_non_exhaustive()
    }
}
