use miniquad::window;
use stage_core::glam::{UVec2, Vec2};

use super::options::check_size;
use crate::{GlRenderer, WindowError};

/// The open window, as a [`Handler`](crate::Handler) sees it.
#[derive(Debug)]
pub struct Window {
    renderer: GlRenderer,
    fullscreen: bool,
    pub(super) frame_requested: bool,
    /// The player asked to close it, and the handler has not objected.
    pub(super) closing: bool,
    pub(super) quitting: bool,
}

impl Window {
    pub(super) fn new(renderer: GlRenderer, fullscreen: bool) -> Self {
        Self {
            renderer,
            fullscreen,
            frame_requested: true,
            closing: false,
            quitting: false,
        }
    }

    /// What draws in it.
    pub fn renderer(&mut self) -> &mut GlRenderer {
        &mut self.renderer
    }

    /// Its size in pixels; at least 1x1.
    pub fn pixel_size(&self) -> UVec2 {
        Vec2::from(window::screen_size()).as_uvec2().max(UVec2::ONE)
    }

    /// How dense the display is: 1 for an ordinary one, and 2 for one with twice the pixels.
    pub fn dpi_scale(&self) -> f32 {
        // miniquad asks a page only once.
        #[cfg(target_arch = "wasm32")]
        return stage_web::canvas::density();
        #[cfg(not(target_arch = "wasm32"))]
        window::dpi_scale()
    }

    /// Asks the system for another size. [`Event::Resized`](crate::Event::Resized) says what it gave.
    ///
    /// A canvas takes no notice: it follows its element.
    pub fn set_size(&mut self, size: UVec2) -> Result<(), WindowError> {
        check_size(size)?;
        window::set_window_size(size.x, size.y);
        Ok(())
    }

    /// Whether it was last asked to cover the display.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Asks the system to let it cover the display, or to make it a window again.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        // On X11 every request hides the window for a moment.
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            window::set_fullscreen(fullscreen);
        }
    }

    /// Shows or hides the mouse cursor while it is over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        window::show_mouse(visible);
    }

    /// Asks for one more frame of a window that [draws on demand](crate::WindowOptions::draw_on_demand).
    pub fn request_frame(&mut self) {
        self.frame_requested = true;
    }

    /// Turns down the [`Event::CloseRequested`](crate::Event::CloseRequested) being handled.
    pub fn keep_open(&mut self) {
        self.closing = false;
    }

    /// Closes it when this hook returns. Only [`Handler::shutdown`](crate::Handler::shutdown) follows.
    pub fn quit(&mut self) {
        self.quitting = true;
    }
}
