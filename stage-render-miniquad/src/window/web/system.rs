//! What a window asks of its page.

use stage_core::glam::{UVec2, Vec2};
use stage_host::{Cursor, Request};
use stage_input::DroppedFile;
use stage_web::{canvas, requests};

#[derive(Debug, Default)]
pub(in crate::window) struct System;

impl System {
    pub(in crate::window) fn pixel_size(&self) -> UVec2 {
        Vec2::from(miniquad::window::screen_size()).as_uvec2()
    }

    pub(in crate::window) fn dpi_scale(&self) -> f32 {
        // miniquad asks a page only once.
        canvas::density()
    }

    pub(in crate::window) fn apply(&mut self, request: Request) {
        match request {
            Request::Title(title) => canvas::set_title(&title),
            Request::Fullscreen(fullscreen) => requests::set_fullscreen(fullscreen),
            Request::Cursor(Cursor::Shape(shape)) => requests::set_cursor_shape(shape.css_name()),
            Request::Cursor(Cursor::Image(cursor)) => {
                let (image, hotspot) = (cursor.image(), cursor.hotspot());
                requests::set_cursor_image(image.bytes(), image.size().x, hotspot.into());
            }
            Request::CursorVisible(visible) => requests::set_cursor_visible(visible),
            Request::MouseGrab(grab) => requests::set_mouse_grab(grab),
            Request::TextInput(Some(caret)) => {
                requests::start_text_input(caret.min.x, caret.min.y, caret.size().y);
            }
            Request::TextInput(None) => requests::stop_text_input(),
            Request::Copy(text) => requests::copy(&text),
            Request::Paste => requests::paste(),
            Request::Rumble(pad, it) => {
                requests::rumble(pad.0, it.strong, it.weak, it.duration.as_secs_f32());
            }
            Request::AcceptFiles(accept) => {
                requests::accept_files(accept.then_some(DroppedFile::MAX_BYTES));
            }
            Request::AskBeforeClosing(ask) => requests::set_ask_before_leaving(ask),
            // This includes a new size, as the canvas follows its element.
            _ => {}
        }
    }
}
