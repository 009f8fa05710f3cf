use std::path::PathBuf;

use stage_core::glam::{UVec2, uvec2};
use stage_core::{Color, Filter, Fit};
use stage_host::WindowSettings;
use stage_input::{Key, KeyScript};
use stage_loop::LoopOptions;

use crate::RendererKind;

/// How a run was set up, by its [`App`](crate::App), its flags and any recording.
///
/// Nothing here changes once the game starts. What a game can change has only its first value here,
/// and lives in [`Display`](crate::context::screen::Display) or the window's control.
#[derive(Debug)]
#[allow(dead_code, reason = "each feature reads its own settings")]
pub(crate) struct Settings {
    /// Its size is worked out when the window opens.
    pub(crate) window: WindowSettings,
    pub(crate) window_size: Option<UVec2>,
    pub(crate) surface_size: Option<UVec2>,
    pub(crate) renderer: RendererKind,

    pub(crate) size: UVec2,
    pub(crate) fit: Fit,
    pub(crate) background: Color,
    pub(crate) time: LoopOptions,
    pub(crate) seed: u64,
    pub(crate) advance_clocks: bool,
    pub(crate) filter: Filter,
    pub(crate) reloading: Option<bool>,
    pub(crate) stats: bool,
    pub(crate) stats_key: Option<Key>,
    pub(crate) sound_device: Option<bool>,
    pub(crate) listen_from_camera: bool,

    pub(crate) headless: bool,
    pub(crate) check_rewind: bool,
    pub(crate) ticks: Option<u64>,
    pub(crate) keys: Option<KeyScript>,
    pub(crate) screenshot: Option<PathBuf>,
    pub(crate) wav: Option<PathBuf>,
    pub(crate) clip: Option<PathBuf>,
    pub(crate) clip_fps: u32,
    pub(crate) record: Option<PathBuf>,
    pub(crate) replay: Option<PathBuf>,
    pub(crate) resume: Option<PathBuf>,
    pub(crate) seek: Option<u64>,
    /// `cargo stage dev` started the game.
    pub(crate) under_dev_tool: bool,
}

impl Settings {
    pub(crate) fn new(title: String) -> Self {
        Self {
            window: WindowSettings {
                title,
                ..WindowSettings::default()
            },
            window_size: None,
            surface_size: None,
            renderer: RendererKind::default(),
            size: uvec2(800, 600),
            fit: Fit::default(),
            background: Color::BLACK,
            time: LoopOptions::default(),
            seed: 0,
            advance_clocks: true,
            filter: Filter::default(),
            reloading: None,
            stats: false,
            stats_key: Some(Key::F3),
            sound_device: None,
            listen_from_camera: true,
            headless: false,
            check_rewind: false,
            ticks: None,
            keys: None,
            screenshot: None,
            wav: None,
            clip: None,
            clip_fps: 30,
            record: None,
            replay: None,
            resume: None,
            seek: None,
            under_dev_tool: false,
        }
    }

    /// What names the game's saves and recordings, whatever its title bar says later.
    #[allow(dead_code, reason = "each feature reads its own settings")]
    pub(crate) fn title(&self) -> &str {
        &self.window.title
    }

    #[cfg(feature = "sound")]
    pub(crate) fn uses_sound_device(&self) -> bool {
        self.sound_device == Some(true) && !self.headless && self.wav.is_none()
    }
}
