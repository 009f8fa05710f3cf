//! What the mouse looks like.

use std::cell::OnceCell;
use std::ffi::{CString, c_ushort};

use stage_core::Color;
use stage_host::{CursorImage, CursorShape};

use super::super::desktop::MouseWishes;
use super::connection::Connection;
use super::ffi::*;

#[derive(Default)]
pub(super) struct Cursors {
    /// It draws pictures, and finds the player's theme. Only a game that sets a cursor loads it.
    xcursor: OnceCell<Option<&'static Xcursor>>,
    blank: OnceCell<Cursor>,
}

impl Cursors {
    pub(super) fn show(&self, server: &Connection, wishes: &MouseWishes) {
        let made = match &wishes.cursor {
            _ if wishes.hidden => None,
            stage_host::Cursor::Image(image) => Some(self.picture(server, image)),
            _ => Some(self.shape(server, wishes.shape())),
        };
        let cursor = made.unwrap_or_else(|| self.blank(server));
        // SAFETY: the display is open. The server keeps a freed cursor while a window has it.
        unsafe {
            (server.x.XDefineCursor)(server.display, server.window, cursor);
            if let Some(made) = made.filter(|&made| made != 0) {
                (server.more.XFreeCursor)(server.display, made);
            }
        }
    }

    pub(super) fn blank(&self, server: &Connection) -> Cursor {
        // SAFETY: one byte holds a bitmap of one pixel, and a colour is plain numbers.
        *self.blank.get_or_init(|| unsafe {
            let (x, display, mut black) = (server.x, server.display, std::mem::zeroed());
            let empty = (x.XCreateBitmapFromData)(display, server.root, &0, 1, 1);
            (x.XCreatePixmapCursor)(display, empty, empty, &raw mut black, &raw mut black, 0, 0)
        })
    }

    fn xcursor(&self) -> Option<&'static Xcursor> {
        *self.xcursor.get_or_init(|| keep(Xcursor::try_load()))
    }

    /// 0 is the desktop's own cursor.
    fn shape(&self, server: &Connection, shape: CursorShape) -> Cursor {
        let Some(glyph) = glyph(shape) else { return 0 };
        let name = CString::new(shape.css_name()).unwrap_or_default();
        // SAFETY: the display is open, and the name is a C string.
        unsafe {
            let themed = (self.xcursor())
                .map(|it| (it.XcursorLibraryLoadCursor)(server.display, name.as_ptr()));
            let themed = themed.filter(|&cursor| cursor != 0);
            themed.unwrap_or_else(|| (server.x.XCreateFontCursor)(server.display, glyph))
        }
    }

    fn picture(&self, server: &Connection, cursor: &CursorImage) -> Cursor {
        let Some(xcursor) = self.xcursor() else {
            stage_host::warn("a cursor cannot be a picture: libXcursor.so.1 is not installed");
            return 0;
        };
        let (size, pixels) = (cursor.image().size().as_ivec2(), cursor.image().pixels());
        // SAFETY: a new image has room for its pixels, and is destroyed once.
        unsafe {
            let Some(image) = (xcursor.XcursorImageCreate)(size.x, size.y).as_mut() else {
                return 0;
            };
            (image.xhot, image.yhot) = cursor.hotspot().into();
            for (index, &pixel) in pixels.iter().enumerate() {
                let [r, g, b, a] = Color::from_bytes(pixel).to_premultiplied();
                *image.pixels.add(index) = u32::from_be_bytes([a, r, g, b]);
            }
            let made = (xcursor.XcursorImageLoadCursor)(server.display, image);
            (xcursor.XcursorImageDestroy)(image);
            made
        }
    }
}

/// The nearest in the server's own font, for a desktop with no theme.
fn glyph(shape: CursorShape) -> Option<c_ushort> {
    Some(match shape {
        CursorShape::Hand => XC_hand2,
        CursorShape::Text => XC_xterm,
        CursorShape::Crosshair => XC_crosshair,
        CursorShape::Move => XC_fleur,
        CursorShape::Wait => XC_watch,
        CursorShape::Help => XC_question_arrow,
        CursorShape::NotAllowed => XC_pirate,
        CursorShape::ResizeHorizontal => XC_sb_h_double_arrow,
        CursorShape::ResizeVertical => XC_sb_v_double_arrow,
        CursorShape::ResizeRising => XC_top_right_corner,
        CursorShape::ResizeFalling => XC_top_left_corner,
        _ => return None,
    })
}
