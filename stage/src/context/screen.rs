use stage_core::glam::{UVec2, Vec2};
use stage_core::{Color, Fit, Image, Screen};

use crate::settings::Settings;
use crate::{Context, Error, Result};

/// What the game shows itself on, as that is now.
#[derive(Debug)]
pub(crate) struct Display {
    /// The logical size that the game asked for, before any fit expands it.
    pub(crate) size: UVec2,
    pub(crate) background: Color,
    pub(crate) stats: bool,
    /// The size in pixels that a host gave, if any did.
    pub(crate) surface: Option<UVec2>,
    /// In a replay, the size that the recorded run had.
    pub(crate) recorded_surface: Option<UVec2>,
    /// The size in pixels that the app or a test chose, which pictures then have.
    pub(crate) fixed_surface: Option<UVec2>,
    /// The size in pixels to which the window of a resumed run had been changed.
    pub(crate) resumed_window: Option<UVec2>,
}

impl Display {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            size: settings.size,
            background: settings.background,
            stats: settings.stats,
            surface: None,
            recorded_surface: None,
            fixed_surface: settings.surface_size,
            resumed_window: None,
        }
    }
}

/// The screen.
impl Context {
    /// The size of the screen in logical units.
    pub fn size(&self) -> Vec2 {
        self.screen.logical_size()
    }

    /// The middle of the screen.
    pub fn center(&self) -> Vec2 {
        self.size() / 2.0
    }

    /// The size of the window in pixels, with any bars. With no window, it is the logical size or
    /// the [surface's](crate::App::surface_size).
    ///
    /// In a tick of a replay it is what the recorded run had. In `draw`, it is that of the picture.
    pub fn pixel_size(&self) -> UVec2 {
        self.visible_screen().pixel_size()
    }

    /// How many pixels one logical unit covers, across and down. Use it to make pictures of your own
    /// as sharp as the display. It follows [`pixel_size`](Self::pixel_size).
    pub fn pixel_scale(&self) -> Vec2 {
        self.visible_screen().scale()
    }

    /// The screen as far as the game may know it, so that a tick sees the same in a replay.
    fn visible_screen(&self) -> Screen {
        self.drawing.unwrap_or_else(|| self.screen_of_game())
    }

    fn screen_of_game(&self) -> Screen {
        let size = self.display.size;
        Screen::new(
            size,
            self.surface_of_game().unwrap_or(size),
            self.settings.fit,
        )
    }

    /// Changes the logical size. In `ready`, this also sizes the window that is about to open.
    pub fn set_size(&mut self, size: UVec2) -> Result {
        check_size("the logical size", size).map_err(Error::new)?;
        self.display.size = size;
        self.fit();
        Ok(())
    }

    pub(crate) fn set_surface_size(&mut self, size: UVec2) -> Result {
        check_size("the size of the surface", size).map_err(Error::new)?;
        (self.display.fixed_surface, self.display.surface) = (Some(size), Some(size));
        self.fit();
        Ok(())
    }

    pub(crate) fn fit(&mut self) {
        let fit = self.settings.fit;
        self.screen = self.screen_of_game();
        if self.is_replaying() {
            // The logical size is the recording's, and the picture is fitted to whatever shows it.
            let size = self.size().as_uvec2();
            self.screen = Screen::new(
                size,
                self.display.surface.unwrap_or(size),
                if fit == Fit::Expand {
                    Fit::Letterbox
                } else {
                    fit
                },
            );
        }
        self.stage.set_screen_size(self.size());
    }

    /// The size in pixels that decides the logical size.
    pub(crate) fn surface_of_game(&self) -> Option<UVec2> {
        if self.is_replaying() {
            self.display.recorded_surface
        } else {
            self.display.surface
        }
    }

    /// What screenshots and clips are drawn on.
    pub(crate) fn picture_screen(&self) -> Screen {
        match self.display.fixed_surface {
            Some(_) => self.screen,
            None => Screen::exact(self.size().as_uvec2()),
        }
    }

    /// Changes what lies behind the tree.
    pub fn set_background(&mut self, color: Color) {
        self.display.background = color;
    }

    /// Whether the run has no window.
    pub fn is_headless(&self) -> bool {
        self.settings.headless
    }

    /// Whether the window [covers the display](stage_host::WindowControl::is_fullscreen).
    pub fn is_fullscreen(&self) -> bool {
        self.window.is_fullscreen()
    }

    /// Lets the window cover the display, or makes it a window again.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.window.set_fullscreen(fullscreen);
    }

    /// Shows or hides the mouse cursor over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.window.set_cursor_visible(visible);
    }

    /// Asks for another tick and frame in a game that [draws on demand](crate::App::draw_on_demand).
    pub fn request_frame(&mut self) {
        self.requests.frame = true;
    }
}

pub(crate) fn check_size(what: &str, size: UVec2) -> Result<(), String> {
    let (width, height, most) = (size.x, size.y, Image::MAX_SIDE);
    if size.min_element() == 0 || size.max_element() > most {
        return Err(format!(
            "{what} cannot be {width}x{height}: each side must be from 1 to {most}"
        ));
    }
    Ok(())
}
