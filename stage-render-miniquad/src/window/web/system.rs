//! What a window asks of its system.

use miniquad::window;
use stage_core::glam::{UVec2, Vec2};
use stage_host::Request;

#[derive(Debug, Default)]
pub(in crate::window) struct System;

impl System {
    pub(in crate::window) fn pixel_size(&self) -> UVec2 {
        Vec2::from(window::screen_size()).as_uvec2()
    }

    pub(in crate::window) fn dpi_scale(&self) -> f32 {
        // miniquad asks a page only once.
        stage_web::canvas::density()
    }

    pub(in crate::window) fn apply(&mut self, request: Request) {
        match request {
            Request::Size(size) => window::set_window_size(size.x, size.y),
            Request::Fullscreen(fullscreen) => window::set_fullscreen(fullscreen),
            Request::CursorVisible(visible) => window::show_mouse(visible),
            _ => {}
        }
    }
}
