//! A running game, which any host drives with events and a time.

mod clipboard;
mod drawing;
mod guest;
mod pictures;
pub(crate) mod session;
pub(crate) mod telemetry;

use std::fmt;
use std::time::Duration;

use stage_core::glam::UVec2;
use stage_core::{Frame, Renderer};
use stage_host::Host;
use stage_input::Event;
use stage_loop::{FrameReport, FrameTime, GameLoop, LoopOptions, Step};

use self::session::Session;
use crate::output::Outputs;
use crate::{App, Context, Controller, Error, Result, services};

/// A game that has started.
///
/// A test [pushes](Self::push) events and [steps](Self::step) it. A program that owns its loop hands
/// it to a [`Driver`](stage_host::Driver), which adds gamepads, signals and the window's requests. Or it
/// calls [`frame`](Self::frame) until the game [is over](Self::is_over), and then [`finish`](Self::finish).
pub struct Runtime<G> {
    pub(crate) session: Session<G>,
    pub(crate) game_loop: GameLoop,
    /// The last frame that `step` made up.
    stepped: Option<u64>,
    /// How many steps of a headless run have gone by with no tick.
    paused_for: u64,
    pub(crate) failed: bool,
}

/// How a run came to its end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Finished,
    Aborted,
    Failed,
}

impl<G: Controller> Runtime<G> {
    pub(crate) fn new(app: App, make: impl FnOnce(&mut Context) -> Result<G>) -> Result<Self> {
        Outputs::check(&app.settings)?;
        #[cfg(feature = "replay")]
        let (app, recordings) = crate::recording::Recordings::open(app)?;
        let game_loop = GameLoop::new(app.settings.time.clone())?;
        let mut ctx = Context::new(app)?;
        #[cfg(feature = "replay")]
        let recordings = recordings
            .map(|recordings| recordings.start(&mut ctx))
            .transpose()?;
        let game = make(&mut ctx);
        // A warning may be what explains an error, and after an error no frame would print it.
        services::report_asset_warnings(&mut ctx);
        let game = game?;
        if let Some(size) = ctx.display.fixed_surface {
            // As with a window, the game is ready before it has a surface.
            ctx.set_surface_size(size)?;
        }
        let session = Session {
            game,
            ctx,
            outputs: Outputs::default(),
            pictures: Default::default(),
            #[cfg(feature = "replay")]
            recordings,
            #[cfg(feature = "snapshots")]
            timeline: crate::snapshots::Timeline::new(&game_loop),
            ticks: 0,
            elapsed: 0.0,
            is_stepped: false,
            clipboard: String::new(),
        };
        let mut runtime = Self {
            session,
            game_loop,
            stepped: None,
            paused_for: 0,
            failed: false,
        };
        // This comes before any window, which then opens as the game has left it.
        match runtime.fast_forward() {
            Ok(_) => Ok(runtime),
            Err(error) => {
                runtime.abort().ok();
                Err(error)
            }
        }
    }

    /// Runs it to its end, in a window or headless as its [`App`] said.
    ///
    /// Meanwhile Ctrl-C and `SIGTERM` end the run as quitting does, and it then returns an error
    /// with their [exit code](Error::exit_code). Nothing else here touches signals.
    pub fn run(self) -> Result
    where
        G: 'static,
    {
        let host = crate::hosts::BuiltIn(self.context().settings.renderer);
        self.run_on(host)
    }

    /// As [`run`](Self::run), on a host of your own. A game that is to run headless still does.
    pub fn run_on(self, host: impl Host) -> Result
    where
        G: 'static,
    {
        crate::hosts::run(self, host)
    }

    /// The game, or whatever else controls the run.
    pub fn game(&self) -> &G {
        &self.session.game
    }

    /// The game's context.
    pub fn context(&self) -> &Context {
        &self.session.ctx
    }

    /// Both, to change.
    pub fn parts_mut(&mut self) -> (&mut G, &mut Context) {
        #[cfg(feature = "snapshots")]
        self.session.timeline.forget_copy();
        (&mut self.session.game, &mut self.session.ctx)
    }

    /// Queues an event for the next tick. Positions and sizes are in the pixels of the surface,
    /// which has the logical size until an [`Event::Resized`] says otherwise.
    ///
    /// A replay takes no notice of it, beyond fitting its picture to the surface.
    pub fn push(&mut self, event: Event) {
        let event = match event {
            Event::Resized(pixels) if pixels.is_finite() => {
                self.resize(pixels.as_uvec2());
                Event::Resized(self.context().size())
            }
            Event::RawMotion(pixels) => Event::RawMotion(pixels / self.context().screen.scale()),
            event => event.map_pos(|pixel| self.context().screen.to_logical(pixel)),
        };
        if !self.context().is_replaying() {
            self.session.ctx.input.push(event);
        }
    }

    fn resize(&mut self, pixels: UVec2) {
        self.session.ctx.display.surface = Some(pixels);
        self.session.ctx.fit();
    }

    /// Runs the ticks that are due at `now`, on any clock that the host likes, and draws.
    ///
    /// A host should present the picture only if the report says that it was rendered.
    pub fn frame(&mut self, now: Duration, renderer: &mut dyn Renderer) -> Result<FrameReport> {
        let (report, time) = self.run_ticks(now)?;
        if let Some(time) = time {
            let ctx = self.context();
            let alpha = if ctx.is_halted() || ctx.settings.window.draw_on_demand {
                1.0
            } else {
                ctx.interpolation(time)
            };
            let frame = Frame::new(ctx.screen);
            self.guard(|session| session.draw(frame, alpha, renderer))?;
            self.session.ctx.telemetry.end_frame(time.wall_dt);
        }
        Ok(report)
    }

    /// Runs this many frames, each as long as one tick, and draws none of them.
    ///
    /// At the ordinary time scale that is as many ticks. Every load finishes before the next tick,
    /// and it stops early if the game is over. It keeps a clock of its own, so do not mix it with
    /// [`frame`](Self::frame).
    pub fn step(&mut self, frames: u64) -> Result {
        let time = &self.context().settings.time;
        if !self.session.is_stepped && time.step != Step::Variable {
            // The cap spares a display, and would only bunch the ticks up here.
            let mut uncapped = GameLoop::new(LoopOptions {
                max_frame_rate: None,
                ..time.clone()
            })?;
            uncapped.continue_from(&self.game_loop);
            self.game_loop = uncapped;
        }
        self.session.is_stepped = true;
        // A loop's frame 0 only sets the origin of time.
        let extra =
            u64::from(self.stepped.is_none() && !self.context().settings.window.draw_on_demand);
        for _ in 0..frames.saturating_add(extra) {
            if self.is_over() {
                break;
            }
            let frame = *self.stepped.insert(self.stepped.map_or(0, |last| last + 1));
            let ctx = &mut self.session.ctx;
            ctx.assets.wait_all(&mut ctx.resources);
            self.run_ticks(self.game_loop.time_of_frame(frame))?;
        }
        Ok(())
    }

    /// Runs one tick at once, whatever the time, or one frame of a game that is paused. A loop that
    /// calls [`frame`](Self::frame) uses it to catch up after a [rollback](Self::roll_back).
    #[cfg(feature = "snapshots")]
    pub fn tick_now(&mut self) -> Result {
        self.check_has_not_failed()?;
        (self.session.tick_now(&mut self.game_loop)).inspect_err(|_| self.failed = true)
    }

    /// As [`step`](Self::step), and returns what those ticks sounded like: stereo samples at
    /// [`SAMPLE_RATE`](stage_audio::SAMPLE_RATE), left first.
    #[cfg(feature = "sound")]
    pub fn step_with_sound(&mut self, frames: u64) -> Result<Vec<f32>> {
        self.session.outputs.sound.heard = Some(Vec::new());
        let stepped = self.step(frames);
        let heard = self.session.outputs.sound.heard.take();
        stepped.map(|()| heard.unwrap_or_default())
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.session.ticks
    }

    /// A hash of the game's state as it is now: its trees, its random numbers and what the latest
    /// tick gave to [`Context::hash_state`].
    ///
    /// It is the same in every release, and so leaves out tweens, tiles, particles, text and more.
    /// [`state_hashes`](Self::state_hashes) covers those.
    pub fn state_hash(&self) -> u64 {
        self.session.ctx.state_hash(&self.session.game)
    }

    /// A hash of each part of the game's state as it is now, as a recording holds them.
    #[cfg(feature = "replay")]
    pub fn state_hashes(&self) -> stage_replay::Hashes {
        crate::recording::state_hashes(&self.session.ctx, &self.session.game)
    }

    /// How long a host may sleep from `now` until the rate cap lets a frame through.
    pub fn time_until_due(&self, now: Duration) -> Duration {
        self.game_loop.time_until_due(now)
    }

    /// Whether a game that [draws on demand](App::draw_on_demand) needs another frame, though no
    /// input comes. Ask once after each frame.
    ///
    /// It does after [`Context::request_frame`], while a tree that it shows
    /// [is animated](stage_core::Stage::is_animated), during a load, and in a run of a set length.
    pub fn take_frame_request(&mut self) -> bool {
        let ctx = &mut self.session.ctx;
        std::mem::take(&mut ctx.requests.frame)
            || ctx.settings.ticks.is_some()
            || ctx.settings.replay.is_some()
            || ctx.assets.pending_count() > 0
    }

    /// Whether the game has quit, failed, or run all the ticks that it was given or that were
    /// recorded.
    pub fn is_over(&self) -> bool {
        self.failed || self.session.is_over()
    }

    /// Ends the run. Unless it failed, this first draws the last state and writes any screenshot
    /// that was asked for. Then it does as [`abort`](Self::abort).
    pub fn finish(mut self, renderer: &mut dyn Renderer) -> Result {
        let pictured = if self.failed {
            Ok(())
        } else {
            self.draw_last_picture(renderer)
        };
        pictured.and(self.close(Ending::Finished))
    }

    /// Ends the run with no last picture: calls the game's `shutdown`, and closes the files that the
    /// run was writing.
    pub fn abort(self) -> Result {
        self.close(Ending::Aborted)
    }

    fn close(self, ending: Ending) -> Result {
        let ending = if self.failed { Ending::Failed } else { ending };
        let mut session = self.session;
        // In a rollback the saves go on waiting. When they are dropped, they write what is new and
        // undo nothing, as the rerun may not have come to it.
        #[cfg(feature = "snapshots")]
        {
            session.ctx.is_rerun = false;
        }
        let stopped = session.game.stop(&mut session.ctx);
        services::report_asset_warnings(&mut session.ctx);
        #[cfg(feature = "replay")]
        let stopped = stopped.and(
            session
                .recordings
                .map_or(Ok(()), |recordings| recordings.close(&session.ctx, ending)),
        );
        stopped.and(session.outputs.close(&session.ctx, ending))
    }

    fn check_has_not_failed(&self) -> Result {
        if self.failed {
            return Err(Error::new("the game has already failed"));
        }
        Ok(())
    }

    fn run_ticks(&mut self, now: Duration) -> Result<(FrameReport, Option<FrameTime>)> {
        self.check_has_not_failed()?;
        if !self.fast_forward()? {
            return Ok(Default::default());
        }
        self.session
            .run_frame(&mut self.game_loop, now)
            .inspect_err(|_| self.failed = true)
    }

    /// Returns whether the run has come to where it is to be seen.
    fn fast_forward(&mut self) -> Result<bool> {
        #[cfg(feature = "replay")]
        return (self.session.fast_forward(&mut self.game_loop))
            .inspect_err(|_| self.failed = true);
        #[cfg(not(feature = "replay"))]
        Ok(true)
    }

    fn guard(&mut self, work: impl FnOnce(&mut Session<G>) -> Result) -> Result {
        work(&mut self.session).inspect_err(|_| self.failed = true)
    }
}

impl<G> fmt::Debug for Runtime<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runtime")
            .field("ticks", &self.session.ticks)
            .finish_non_exhaustive()
    }
}
