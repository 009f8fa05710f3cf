use std::path::PathBuf;
use std::process::ExitCode;

use stage_assets::{Assets, Source};
use stage_core::glam::{UVec2, uvec2};
use stage_core::{Color, Filter, Fit, Image};
use stage_input::{Key, KeyScript};
use stage_loop::LoopOptions;
use stage_scene::Scene;

use crate::{Context, Controller, Game, Result, Runtime, Scenes};

/// Which renderer fills the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RendererKind {
    /// OpenGL.
    #[default]
    Gl,
    /// The software renderer. OpenGL still shows its picture.
    Soft,
}

/// How a game runs. Chain the settings that you need, and end with [`run`](Self::run).
#[derive(Debug)]
#[must_use = "an app does nothing until it is run or started"]
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "only a window reads some settings")
)]
pub struct App {
    pub(crate) title: String,
    pub(crate) size: UVec2,
    pub(crate) fit: Fit,
    pub(crate) background: Color,
    pub(crate) time: LoopOptions,
    pub(crate) seed: u64,
    pub(crate) advance_clocks: bool,
    pub(crate) draw_on_demand: bool,
    pub(crate) assets: Option<Assets>,
    pub(crate) filter: Filter,
    pub(crate) reloading: Option<bool>,
    pub(crate) stats: bool,
    pub(crate) stats_key: Option<Key>,

    pub(crate) window_size: Option<UVec2>,
    pub(crate) vsync: bool,
    pub(crate) fullscreen: bool,
    pub(crate) high_dpi: bool,
    pub(crate) resizable: bool,
    pub(crate) icon: Option<Image>,
    pub(crate) renderer: RendererKind,

    pub(crate) headless: bool,
    pub(crate) ticks: Option<u64>,
    pub(crate) keys: Option<KeyScript>,
    pub(crate) screenshot: Option<PathBuf>,
    #[cfg(feature = "flags")]
    pub(crate) command_line: crate::flags::CommandLine,
}

/// Each method stores its argument in the field of the same name.
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty;)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: $type) -> Self {
            self.$name = $name.into();
            self
        }
    )*};
}

impl App {
    /// A game of 800x600 units that ticks 60 times a second, in a window with this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: uvec2(800, 600),
            fit: Fit::default(),
            background: Color::BLACK,
            time: LoopOptions::default(),
            seed: 0,
            advance_clocks: true,
            draw_on_demand: false,
            assets: None,
            filter: Filter::default(),
            reloading: None,
            stats: false,
            stats_key: Some(Key::F3),
            window_size: None,
            vsync: true,
            fullscreen: false,
            high_dpi: true,
            resizable: true,
            icon: None,
            renderer: RendererKind::default(),
            headless: false,
            ticks: None,
            keys: None,
            screenshot: None,
            #[cfg(feature = "flags")]
            command_line: crate::flags::CommandLine::default(),
        }
    }

    /// The logical size: the units that the game sees, whatever the window's size and DPI.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self {
            size: uvec2(width, height),
            ..self
        }
    }

    /// The size that the window opens at. The logical size by default.
    pub fn window_size(self, width: u32, height: u32) -> Self {
        Self {
            window_size: Some(uvec2(width, height)),
            ..self
        }
    }

    /// Where [`Context::assets`] finds its files: see [`game_folder!`](stage_assets::game_folder) and
    /// [`embed!`](stage_assets::embed). By default that is the folder `assets` beside the
    /// executable, or under Cargo the one in the package being run.
    pub fn assets(self, source: impl Source) -> Self {
        Self {
            assets: Some(Assets::new(source)),
            ..self
        }
    }

    settings! {
        /// How the images among the assets are sampled. Pixel art wants [`Filter::Nearest`].
        filter: Filter;
        /// Whether assets reload when their files change. By default they do in a debug build that
        /// has a window.
        reloading: bool;
        /// Whether the overlay of statistics shows from the start. It needs `text` and `paint`.
        stats: bool;
        /// The key that shows and hides that overlay. F3 by default.
        stats_key: Option<Key>;
        /// How the logical size meets a window of another shape. Letterboxed by default.
        fit: Fit;
        /// What lies behind the tree. Black by default.
        background: Color;
        /// The kind of step, its rate and the cap on frames.
        time: LoopOptions;
        /// The seed of [`Context::rng`]. 0 by default, so every run is alike.
        seed: u64;
        /// Whether each update is followed by [`Context::advance`] with the
        /// tick's delta. Turn it off to pass deltas of your own. On by default.
        advance_clocks: bool;
        /// Runs no loop: one tick and one frame come after each input, and after
        /// [`Context::request_frame`]. For tools and board games.
        draw_on_demand: bool;
        /// Whether the window draws no faster than the display. On by default.
        vsync: bool;
        /// Whether the window starts over the whole display.
        fullscreen: bool;
        /// Whether the window uses every pixel of a dense display. On by default.
        high_dpi: bool;
        /// Whether the player can resize the window. On by default.
        resizable: bool;
        /// The window's icon, best at 64x64.
        icon: Image;
        /// Which renderer fills the window.
        renderer: RendererKind;
        /// Runs with no window and no device, as fast as it can, and draws only the last frame.
        headless: bool;
        /// Stops after exactly this many ticks.
        ticks: u64;
        /// Holds keys down over ranges of ticks, counted from the first tick of the run.
        keys: KeyScript;
    }

    /// At the end, writes the state after the last tick to this file, as a PNG of the logical size.
    #[cfg(feature = "png")]
    pub fn screenshot(self, path: impl Into<PathBuf>) -> Self {
        Self {
            screenshot: Some(path.into()),
            ..self
        }
    }

    /// Runs the game to its end. An error is printed on stderr, and becomes the exit code.
    pub fn run<G: Game + 'static>(self) -> ExitCode {
        self.run_with(G::ready)
    }

    /// As [`run`](Self::run), for a stack of scenes that starts with this one. The run ends when
    /// the stack is empty.
    pub fn run_scenes(self, first: impl Scene<Context>) -> ExitCode {
        exit_code(self.start_scenes(first).and_then(Runtime::run))
    }

    /// As [`run`](Self::run), for a game or a [`Controller`] that `make` builds.
    pub fn run_with<C: Controller + 'static>(
        self,
        make: impl FnOnce(&mut Context) -> Result<C>,
    ) -> ExitCode {
        exit_code(self.start_with(make).and_then(Runtime::run))
    }

    /// Makes the game and opens no window, for a test or a host of your own to drive.
    pub fn start<G: Game>(self) -> Result<Runtime<G>> {
        self.start_with(G::ready)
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

fn exit_code(outcome: Result) -> ExitCode {
    outcome.map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
}
