//! What the mouse looks like. miniquad has the shapes, and we add pictures.

use std::cell::Cell;
use std::ptr::null_mut;

use miniquad::native::apple::apple_util::str_to_nsstring;
use miniquad::native::apple::frameworks::{
    NO, NSPoint, NSSize, ObjcId, YES, class, msg_send, nil, sel, sel_impl,
};
use miniquad::{CursorIcon, window};
use stage_core::Color;
use stage_host::{Cursor, CursorImage, CursorShape};

use super::super::desktop::MouseWishes;
use super::ns_window;

thread_local! {
    /// A cursor that we own, or nil while the game wants a shape.
    static PICTURE: Cell<ObjcId> = const { Cell::new(nil) };
}

pub(super) fn picture() -> Option<ObjcId> {
    Some(PICTURE.get()).filter(|&picture| picture != nil)
}

pub(super) fn show(wishes: &MouseWishes) {
    window::set_mouse_cursor(icon(wishes.shape()));
    let old = PICTURE.replace(match &wishes.cursor {
        Cursor::Image(image) => make(image),
        _ => nil,
    });
    // SAFETY: the old cursor is ours or nil, and the view holds its own reference.
    unsafe {
        let () = msg_send![ns_window(), invalidateCursorRectsForView: window::apple_view()];
        let () = msg_send![old, release];
    }
}

/// Each pixel of the picture is a point.
fn make(cursor: &CursorImage) -> ObjcId {
    let (size, hotspot) = (cursor.image().size(), cursor.hotspot());
    let (width, height) = (size.x as isize, size.y as isize);
    // SAFETY: given no planes, a bitmap makes room for rows of the length that it is told. What is
    // allocated here is released here, but for the cursor.
    unsafe {
        let bitmap: ObjcId = msg_send![class!(NSBitmapImageRep), alloc];
        let bitmap: ObjcId = msg_send![bitmap,
            initWithBitmapDataPlanes: null_mut::<*mut u8>()
            pixelsWide: width
            pixelsHigh: height
            bitsPerSample: 8_isize
            samplesPerPixel: 4_isize
            hasAlpha: YES
            isPlanar: NO
            colorSpaceName: str_to_nsstring("NSDeviceRGBColorSpace")
            bytesPerRow: 4 * width
            bitsPerPixel: 32_isize
        ];
        let data: *mut [u8; 4] = msg_send![bitmap, bitmapData];
        if data.is_null() {
            return nil;
        }
        for (index, &pixel) in cursor.image().pixels().iter().enumerate() {
            *data.add(index) = Color::from_bytes(pixel).to_premultiplied();
        }
        let size = NSSize {
            width: size.x.into(),
            height: size.y.into(),
        };
        let image: ObjcId = msg_send![class!(NSImage), alloc];
        let image: ObjcId = msg_send![image, initWithSize: size];
        let () = msg_send![image, addRepresentation: bitmap];
        let hotspot = NSPoint {
            x: hotspot.x.into(),
            y: hotspot.y.into(),
        };
        let made: ObjcId = msg_send![class!(NSCursor), alloc];
        let made = msg_send![made, initWithImage: image hotSpot: hotspot];
        let () = msg_send![bitmap, release];
        let () = msg_send![image, release];
        made
    }
}

/// AppKit has no public cursor for moving, waiting or help, so those are the arrow.
fn icon(shape: CursorShape) -> CursorIcon {
    match shape {
        CursorShape::Hand => CursorIcon::Pointer,
        CursorShape::Text => CursorIcon::Text,
        CursorShape::Crosshair => CursorIcon::Crosshair,
        CursorShape::NotAllowed => CursorIcon::NotAllowed,
        CursorShape::ResizeHorizontal => CursorIcon::EWResize,
        CursorShape::ResizeVertical => CursorIcon::NSResize,
        CursorShape::ResizeRising => CursorIcon::NESWResize,
        CursorShape::ResizeFalling => CursorIcon::NWSEResize,
        _ => CursorIcon::Default,
    }
}
