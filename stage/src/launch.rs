//! The ways to start an [`App`].

use std::process::ExitCode;

use stage_scene::Scene;

use crate::{App, Context, Controller, Game, Result, Runtime, Scenes};

impl App {
    /// Runs the game to its end. An error is printed on stderr, and becomes the exit code.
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
        mut self,
        make: impl FnOnce(&mut Context) -> Result<C>,
    ) -> ExitCode {
        self.sound_device.get_or_insert(true);
        self.start_with(make)
            .and_then(Runtime::run)
            .map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
    }

    /// Makes the game and opens no window, for a test or a host of your own to drive.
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
        Runtime::new(self, make)
    }
}
