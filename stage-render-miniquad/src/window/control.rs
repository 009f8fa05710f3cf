use stage_core::glam::UVec2;
use stage_host::{Demand, Request};

use super::System;
use super::options::check_size;
use crate::{GlRenderer, WindowError, WindowOptions};

/// The open window, as a [`Handler`](crate::Handler) sees it.
#[derive(Debug)]
pub struct Window {
    renderer: GlRenderer,
    pub(super) system: System,
    /// As it was last asked to be, or as the system last reported.
    pub(super) fullscreen: bool,
    pub(super) demand: Demand,
    /// The player asked to close it, and the handler has not objected.
    pub(super) closing: bool,
    pub(super) quitting: bool,
}

impl Window {
    pub(super) fn new(renderer: GlRenderer, system: System, options: &WindowOptions) -> Self {
        Self {
            renderer,
            system,
            fullscreen: options.fullscreen,
            demand: Demand::new(options.draw_on_demand),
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
        self.system.pixel_size().max(UVec2::ONE)
    }

    /// How dense the display is: 1 for an ordinary one, and 2 for one with twice the pixels.
    pub fn dpi_scale(&self) -> f32 {
        self.system.dpi_scale()
    }

    /// Does what a game has asked, as far as the system allows. Any answer comes as an event.
    pub fn apply(&mut self, request: Request) {
        match request {
            Request::Size(size) => self.set_size(size).unwrap_or_else(stage_host::warn),
            Request::Fullscreen(fullscreen) => self.set_fullscreen(fullscreen),
            other => self.system.apply(other),
        }
    }

    /// Asks the system for another size, in points. [`Event::Resized`](crate::Event::Resized) says what it gave.
    ///
    /// A canvas takes no notice: it follows its element.
    pub fn set_size(&mut self, size: UVec2) -> Result<(), WindowError> {
        check_size(size)?;
        self.system.apply(Request::Size(size));
        Ok(())
    }

    /// Whether it covers the display, or has just been asked to.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Asks the system to let it cover the display, or to make it a window again.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            self.system.apply(Request::Fullscreen(fullscreen));
        }
    }

    /// Shows or hides the mouse cursor while it is over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.system.apply(Request::CursorVisible(visible));
    }

    /// Asks for one more frame of a window that [draws on demand](crate::WindowOptions::draw_on_demand).
    pub fn request_frame(&mut self) {
        self.demand.request();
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
