//! The ways to start an [`App`].

use std::process::ExitCode;

use stage_host::Host;
use stage_scene::Scene;

use crate::fatal::Reporter;
use crate::{App, Context, Controller, Game, Result, Runtime, Scenes};

impl App {
    /// Runs the game to its end. An error is printed on stderr, and becomes the exit code.
    ///
    /// Unless the run is headless, an error or a panic also writes a log beside the saves, and a player
    /// with no terminal [gets a message](stage_host::CrashReporter).
    ///
    /// In a page it returns once the game has started, and the page shows any error.
    pub fn run<G: Game + 'static>(self) -> ExitCode {
        self.run_with(crate::controller::start_game::<G>)
    }

    /// As [`run`](Self::run), for a stack of scenes that starts with this one. The run ends when
    /// the stack is empty.
    pub fn run_scenes(self, first: impl Scene<Context>) -> ExitCode {
        self.run_with(|ctx| crate::controller::start_scenes(ctx, first))
    }

    /// As [`run`](Self::run), for a game or a [`Controller`] that `make` builds.
    pub fn run_with<C: Controller + 'static>(
        self,
        make: impl FnOnce(&mut Context) -> Result<C>,
    ) -> ExitCode {
        self.launch(make, Runtime::run)
    }

    /// Runs the game on a host of your own, with its sound, gamepads, signals and flags. This ends the
    /// chain of settings, and `run` follows.
    ///
    /// `--headless` still runs with no host, and there is no `--renderer`.
    #[cfg_attr(not(feature = "flags"), expect(unused_mut))]
    pub fn host<H: Host>(mut self, host: H) -> HostedApp<H> {
        #[cfg(feature = "flags")]
        self.command_line.withdraw("renderer");
        HostedApp { app: self, host }
    }

    fn launch<C: Controller>(
        mut self,
        make: impl FnOnce(&mut Context) -> Result<C>,
        run: impl FnOnce(Runtime<C>) -> Result,
    ) -> ExitCode {
        self.settings.sound_device.get_or_insert(true);
        stage_host::attach_console();
        #[cfg(feature = "flags")]
        {
            let reporter = Reporter::before_flags(&self);
            self = match self.with_command_line() {
                Ok(app) => app,
                Err(error) => return reporter.report(&error),
            };
        }
        #[cfg(all(feature = "replay", not(target_arch = "wasm32")))]
        crate::recording::follow_dev_tool(&mut self.settings);
        if !self.settings.headless {
            stage_host::close_own_console();
        }
        let reporter = Reporter::of(&self);
        let runtime = match reporter.watch(|| Runtime::new(self, make)) {
            Ok(runtime) => runtime,
            Err(error) => return reporter.report(&error),
        };
        let reporter = reporter.following(runtime.context());
        let outcome = reporter.watch(|| run(runtime));
        outcome.map_or_else(|error| reporter.report(&error), |()| ExitCode::SUCCESS)
    }

    /// Makes the game and opens no window, for a test or a loop of your own to drive.
    pub fn start<G: Game>(self) -> Result<Runtime<G>> {
        self.start_with(crate::controller::start_game::<G>)
    }

    /// As [`start`](Self::start), for a stack of scenes. The first has entered when this returns.
    pub fn start_scenes(self, first: impl Scene<Context>) -> Result<Runtime<Scenes>> {
        self.start_with(|ctx| crate::controller::start_scenes(ctx, first))
    }

    /// As [`start`](Self::start), for a game or a [`Controller`] that `make` builds.
    pub fn start_with<C: Controller>(
        self,
        make: impl FnOnce(&mut Context) -> Result<C>,
    ) -> Result<Runtime<C>> {
        let app = self;
        #[cfg(feature = "flags")]
        let app = app.with_command_line()?;
        Runtime::new(app, make)
    }
}

/// An [`App`] with a [host](App::host) of your own.
#[derive(Debug)]
#[must_use = "an app does nothing until it is run"]
pub struct HostedApp<H> {
    app: App,
    host: H,
}

impl<H: Host> HostedApp<H> {
    /// As [`App::run`].
    pub fn run<G: Game + 'static>(self) -> ExitCode {
        self.run_with(crate::controller::start_game::<G>)
    }

    /// As [`App::run_scenes`].
    pub fn run_scenes(self, first: impl Scene<Context>) -> ExitCode {
        self.run_with(|ctx| crate::controller::start_scenes(ctx, first))
    }

    /// As [`App::run_with`].
    pub fn run_with<C: Controller + 'static>(
        self,
        make: impl FnOnce(&mut Context) -> Result<C>,
    ) -> ExitCode {
        self.app.launch(make, |runtime| runtime.run_on(self.host))
    }
}
