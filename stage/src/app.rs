use std::collections::BTreeMap;

use stage_assets::{Assets, Source};
use stage_core::glam::uvec2;
use stage_core::{Color, Filter, Fit, Image};
use stage_input::{Key, KeyScript};
use stage_loop::LoopOptions;

#[cfg(doc)]
use crate::Context;
use crate::settings::Settings;

/// Which renderer fills the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RendererKind {
    /// OpenGL.
    #[default]
    Gl,
    /// The software renderer. OpenGL still shows its picture.
    Soft,
    /// wgpu, in a window from winit: Vulkan, Metal or DirectX 12. It needs the `wgpu` feature, and a desktop.
    Wgpu,
}

/// How a game runs. Chain the settings that you need, and end with [`run`](Self::run).
#[derive(Debug)]
#[must_use = "an app does nothing until it is run or started"]
pub struct App {
    pub(crate) settings: Settings,
    /// This and those below are handed to the game's context.
    pub(crate) assets: Option<Assets>,
    #[cfg(feature = "save")]
    pub(crate) saves: Option<stage_save::Saves>,
    pub(crate) save_data: Option<BTreeMap<String, Vec<u8>>>,
    #[cfg(feature = "flags")]
    pub(crate) command_line: crate::flags::CommandLine,
}

/// Each method stores its argument in the field of the same name, or in the one after the arrow.
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty $(=> $($field:ident).+)?;)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: $type) -> Self {
            settings!(@field self $name $($($field)+)?) = $name.into();
            self
        }
    )*};
    (@field $app:ident $name:ident) => { $app.settings.$name };
    (@field $app:ident $name:ident $($field:ident)+) => { $app$(.$field)+ };
}

/// As `settings`, for a file that needs a feature.
macro_rules! paths {
    ($($(#[$doc:meta])* $feature:literal $name:ident;)*) => {$(
        $(#[$doc])*
        #[cfg(feature = $feature)]
        pub fn $name(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.settings.$name = Some(path.into());
            self
        }
    )*};
}

impl App {
    /// A game of 800x600 units that ticks 60 times a second, in a window with this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            settings: Settings::new(title.into()),
            assets: None,
            #[cfg(feature = "save")]
            saves: None,
            save_data: None,
            #[cfg(feature = "flags")]
            command_line: crate::flags::CommandLine::default(),
        }
    }

    /// The logical size: the units that the game sees, whatever the window's size and DPI.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.settings.size = uvec2(width, height);
        self
    }

    /// The size that the window opens at, in points: on a display at 200%, it has twice as many
    /// pixels each way. The logical size by default.
    pub fn window_size(mut self, width: u32, height: u32) -> Self {
        self.settings.window_size = Some(uvec2(width, height));
        self
    }

    /// Gives the game a surface of this many pixels, so that screenshots, clips and a test's pictures
    /// show what a player with such a window sees: scaled by its [`fit`](Self::fit), with any bars.
    ///
    /// A window opens at this size, and pictures then have its pixels. Without it, they have the
    /// logical size.
    pub fn surface_size(mut self, width: u32, height: u32) -> Self {
        self.settings.surface_size = Some(uvec2(width, height));
        self
    }

    /// The name by which a Linux desktop matches the window to the game's launcher and icon: its
    /// `WM_CLASS`, or on Wayland its app id. It is `stage` by default.
    pub fn app_id(mut self, app_id: impl Into<String>) -> Self {
        self.settings.window.app_id = app_id.into();
        self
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
        /// [`Context::request_frame`]. For tools and board games. Frames also go on while a tree
        /// [is animated](stage_core::Stage::is_animated) by a material, a sway or a trail.
        draw_on_demand: bool => settings.window.draw_on_demand;
        /// Whether the window draws no faster than the display. On by default.
        vsync: bool => settings.window.vsync;
        /// Whether the window starts over the whole display.
        fullscreen: bool => settings.window.fullscreen;
        /// Whether the window uses every pixel of a dense display. On by default.
        high_dpi: bool => settings.window.high_dpi;
        /// Whether the player can resize the window. On by default.
        resizable: bool => settings.window.resizable;
        /// The window's icon, best at 64x64.
        icon: Image => settings.window.icon;
        /// Which renderer fills the window.
        renderer: RendererKind;
        /// Runs with no window and no device, as fast as it can, and draws only the last frame.
        headless: bool;
        /// Checks that the game can be restored. Beside the run, which is never copied, a copy is
        /// restored and run again at every tick. The first difference ends the run with an error that
        /// names the tick and the field.
        #[cfg(feature = "snapshots")]
        check_rewind: bool;
        /// Stops after exactly this many ticks.
        ticks: u64;
        /// Starts a [`replay`](Self::replay) after this many ticks, which run at full speed, unseen and
        /// unheard but checked. With [`resume`](Self::resume), the player takes over there.
        #[cfg(feature = "replay")]
        seek: u64;
        /// Holds keys down over ranges of ticks, counted from the first tick of the run.
        keys: KeyScript;
        /// How many frames a [`clip`](Self::clip) has for each second of game time. 30 by default.
        clip_fps: u32;
        /// Whether sound goes to a device. It does by default in a game that is run in a window, and
        /// not in one that is only started.
        sound_device: bool;
        /// Whether sounds with a position are heard from the main camera. Turn it off to set the
        /// mixer's listener yourself. On by default.
        listen_from_camera: bool;
        /// Where saves go. By default, to a folder named after the title in the platform's data folder.
        #[cfg(feature = "save")]
        saves: stage_save::Saves => saves;
        /// Keeps saves in memory, starting from a [`snapshot`](stage_save::Saves::snapshot).
        #[cfg(feature = "save")]
        save_data: BTreeMap<String, Vec<u8>> => save_data;
    }

    paths! {
        /// At the end, writes the state after the last tick to this file, as a PNG of the logical size
        /// or of the [`surface_size`](Self::surface_size).
        "png" screenshot;
        /// Writes the run's sound to this file as 48 kHz stereo, in place of playing it.
        "sound" wav;
        /// Writes the run as a GIF or, unless the name ends in `.gif`, as a folder of PNGs.
        "clip" clip;
        /// Writes all that is needed to play the run again to this file.
        "replay" record;
        /// Takes the seed, the step, the saves and the input from a recording, and ends with it. It is
        /// an error if the state ever differs, unless the run is being recorded anew.
        "replay" replay;
        /// Plays a recording's input at full speed, unseen, unheard and unchecked, and then hands the
        /// game to the player. The game's code may have changed since it was recorded.
        ///
        /// Until then saves stay in memory. [`ticks`](Self::ticks) and [`keys`](Self::keys) count from
        /// the start of the recording, and a new [`record`](Self::record)ing holds the whole run.
        ///
        /// ```no_run
        /// # use stage::prelude::*;
        /// # struct Gems;
        /// # impl Game for Gems { fn ready(_: &mut Context) -> Result<Self> { Ok(Self) } }
        /// let app = App::new("Gems").resume("run.replay").record("run.replay");
        /// app.run::<Gems>();
        /// ```
        "replay" resume;
    }

    /// Makes it fit for a test: headless, with saves in memory, and deaf to the process's own
    /// command line. Any `saves` that it was given are left alone.
    pub fn isolated(mut self) -> Self {
        self.save_data.get_or_insert_default();
        #[cfg(feature = "flags")]
        self.command_line.ignore_process();
        self.headless(true)
    }
}
