#[cfg(all(feature = "collide", feature = "effects"))]
mod collider_shadows;
#[cfg(all(feature = "collide", feature = "paint"))]
mod debug;
mod files;
#[cfg(feature = "effects")]
mod lights;
mod scenes;
pub(crate) mod screen;
pub(crate) mod shared;
mod state;
mod time;
mod tree;

use std::cell::Cell;
use std::time::Duration;

use stage_assets::{AssetError, Assets};
use stage_core::{RenderPurpose, Resources, Rng, Screen, Stage, StateHasher};
use stage_host::WindowControl;
use stage_input::Input;
use stage_loop::TickTime;
use stage_scene::SceneRequests;

use self::screen::Display;
use crate::settings::Settings;
use crate::{App, Result, Shared, Telemetry, services};

/// Everything that a game works with.
#[derive(Debug)]
#[non_exhaustive]
pub struct Context {
    /// The tree: in a scene's hooks, that scene's own. Its pointer events are resolved before each update.
    pub stage: Stage,
    /// The textures.
    pub resources: Resources,
    /// This tick's input. Positions are in logical units.
    pub input: Input,
    /// What the game asks of its window: the title, the cursor, the clipboard and more.
    pub window: WindowControl,
    /// Random numbers from the run's seed.
    pub rng: Rng,
    /// The game's files, loaded in the background.
    pub assets: Assets,
    /// The fonts and the glyph atlas.
    #[cfg(feature = "text")]
    pub fonts: stage_text::Fonts,
    /// What all interfaces share: the theme, the languages and the names in markup.
    #[cfg(feature = "ui")]
    pub ui: stage_ui::UiState,
    /// The mixer. What it is doing follows real time, so keep that out of the game's logic.
    #[cfg(feature = "sound")]
    pub audio: stage_audio::Mixer,
    /// Values that are kept between runs.
    #[cfg(feature = "save")]
    pub saves: stage_save::Saves,
    /// Where a scene asks to push, pop or replace.
    pub scenes: SceneRequests<Self>,
    /// Values that outlive scenes, such as a score or settings.
    pub shared: Shared,
    /// The latest ticks, for a game that runs time backwards.
    #[cfg(feature = "snapshots")]
    pub history: crate::History,

    pub(crate) settings: Settings,
    #[cfg(feature = "flags")]
    pub(crate) command_line: crate::flags::CommandLine,
    pub(crate) display: Display,
    pub(crate) screen: Screen,
    pub(crate) hasher: StateHasher,
    /// The game has asked for `real_dt` in this tick, so a recording needs it.
    pub(crate) real_dt_read: Cell<bool>,
    /// A version 1 recording is being checked, so ticks must come to the hashes that it holds.
    pub(crate) checks_version_1: bool,
    /// The start of a recording is being played at full speed, unseen and unheard.
    pub(crate) is_fast_forwarding: bool,
    /// The tree was rewound and the input was not. It holds where the mouse was then.
    pub(crate) missed_input: Option<Option<stage_core::glam::Vec2>>,
    #[cfg(feature = "snapshots")]
    pub(crate) is_rerun: bool,
    /// Kept only while rewinding is checked.
    #[cfg(feature = "snapshots")]
    pub(crate) hashed_at: Option<crate::snapshots::HashedAt>,
    pub(crate) tick: TickTime,
    pub(crate) real_dt: Duration,
    pub(crate) alpha: f32,
    pub(crate) requests: Requests,
    pub(crate) telemetry: Telemetry,
    pub(crate) reload_errors: Vec<AssetError>,
    #[cfg(feature = "text")]
    pub(crate) font_files: crate::font_files::FontFiles,
    /// The surface of the frame being drawn; `None` outside drawing.
    pub(crate) drawing: Option<Screen>,
    /// What that frame is for.
    pub(crate) purpose: RenderPurpose,
    #[cfg(feature = "paint")]
    pub(crate) canvases: crate::ui::canvas::Canvases,
    #[cfg(feature = "ui")]
    pub(crate) ui_borrowed: crate::ui::wiring::Borrowed,
    #[cfg(all(feature = "ui", feature = "ron"))]
    pub(crate) theme_files: crate::ui::themes::ThemeFiles,
    #[cfg(feature = "fluent")]
    pub(crate) language_files: crate::ui::languages::LanguageFiles,
}

/// What the game has asked of the loop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Requests {
    pub(crate) quit: bool,
    pub(crate) paused: bool,
    pub(crate) time_scale: f32,
    pub(crate) single_step: bool,
    /// A single step was granted, and waits for a load.
    pub(crate) step_owed: bool,
    pub(crate) frame: bool,
}

impl Context {
    pub(crate) fn new(mut app: App) -> Result<Self> {
        let mut ctx = Self {
            stage: Stage::new(),
            resources: Resources::new(),
            input: Input::new(),
            rng: Rng::new(app.settings.seed),
            window: WindowControl::new(&app.settings.window),
            assets: services::assets(&mut app),
            #[cfg(feature = "text")]
            fonts: stage_text::Fonts::new(),
            #[cfg(feature = "ui")]
            ui: Default::default(),
            #[cfg(feature = "ui")]
            ui_borrowed: Default::default(),
            #[cfg(all(feature = "ui", feature = "ron"))]
            theme_files: Default::default(),
            #[cfg(feature = "fluent")]
            language_files: Default::default(),
            scenes: SceneRequests::new(),
            shared: Shared::default(),
            #[cfg(feature = "snapshots")]
            history: Default::default(),
            missed_input: None,
            #[cfg(feature = "snapshots")]
            is_rerun: false,
            #[cfg(feature = "snapshots")]
            hashed_at: None,
            reload_errors: Vec::new(),
            #[cfg(feature = "text")]
            font_files: Default::default(),
            drawing: None,
            purpose: RenderPurpose::Frame,
            #[cfg(feature = "paint")]
            canvases: Default::default(),
            #[cfg(feature = "sound")]
            audio: if app.settings.uses_sound_device() {
                stage_audio::Mixer::new()
            } else {
                stage_audio::Mixer::offline()
            },
            #[cfg(feature = "save")]
            saves: services::saves(&mut app),
            display: Display::new(&app.settings),
            hasher: StateHasher::new(),
            real_dt_read: Cell::new(false),
            checks_version_1: false,
            is_fast_forwarding: false,
            screen: Screen::exact(app.settings.size),
            tick: TickTime::new(app.settings.time.start_tick, 0.0, 0.0),
            real_dt: Duration::ZERO,
            alpha: 1.0,
            requests: Requests {
                quit: false,
                paused: false,
                time_scale: 1.0,
                single_step: false,
                step_owed: false,
                frame: false,
            },
            telemetry: Telemetry::default(),
            #[cfg(feature = "flags")]
            command_line: app.command_line,
            settings: app.settings,
        };
        ctx.set_size(ctx.display.size)?;
        Ok(ctx)
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.requests.paused || self.requests.time_scale == 0.0
    }
}
