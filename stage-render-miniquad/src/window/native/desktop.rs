//! What the driver needs of X11, Windows or macOS.

use miniquad::conf::Conf;
use miniquad::window;
use stage_core::glam::{UVec2, Vec2};
use stage_host::{Cursor, CursorShape, Request, WindowSize};

use super::callbacks::Witness;
use crate::WindowOptions;

/// One system's own calls, which do for miniquad's window what miniquad cannot.
pub(super) trait Desktop: Sized {
    const WITNESS: Witness;

    /// Comes before the window exists, and amends what miniquad is about to open.
    fn prepare(options: &WindowOptions, conf: &mut Conf) -> Self;

    /// Takes over the window that miniquad has just opened.
    fn attach(&mut self, options: &WindowOptions);

    /// Comes before each frame. Puts what has happened into the [inbox](super::inbox).
    fn poll(&mut self);

    fn apply(&mut self, request: Request);

    fn dpi_scale(&self) -> f32;

    fn is_fullscreen(&self) -> bool;

    /// The size that the window has opened with.
    fn pixel_size(&self) -> UVec2 {
        Vec2::from(window::screen_size()).as_uvec2()
    }
}

/// The size that `options` ask for, in the pixels of a display with this scale and size.
#[cfg_attr(target_os = "macos", allow(dead_code))]
pub(super) fn wanted_pixels(options: &WindowOptions, scale: f32, display: UVec2) -> UVec2 {
    let size = if options.size_in_pixels {
        WindowSize::Pixels(options.size)
    } else {
        WindowSize::Points(options.size)
    };
    size.to_pixels_within(scale, display)
}

/// What a game has asked of the mouse.
#[derive(Default)]
pub(super) struct MouseWishes {
    pub(super) cursor: Cursor,
    pub(super) hidden: bool,
    pub(super) grab: bool,
}

impl MouseWishes {
    /// Takes note of a request, if it is about the mouse.
    pub(super) fn note(&mut self, request: Request) {
        match request {
            Request::Cursor(cursor) => self.cursor = cursor,
            Request::CursorVisible(visible) => self.hidden = !visible,
            Request::MouseGrab(grab) => self.grab = grab,
            _ => {}
        }
    }

    /// The shape that is asked for, or the arrow, which stands in for a picture that cannot be shown.
    pub(super) fn shape(&self) -> CursorShape {
        match self.cursor {
            Cursor::Shape(shape) => shape,
            _ => CursorShape::Arrow,
        }
    }
}
