//! What the mouse looks like.

use std::cell::Cell;
use std::ptr::null_mut;

use stage_host::{Cursor, CursorImage, CursorShape};
use winapi::shared::windef::HCURSOR;
use winapi::um::wingdi::{CreateBitmap, DeleteObject};
use winapi::um::winuser::*;

use super::super::desktop::MouseWishes;
use super::super::inbox;

thread_local! {
    /// The game's cursor, which is null if it is hidden, and whether we made it and must destroy it.
    static SHOWN: Cell<Option<(HCURSOR, bool)>> = const { Cell::new(None) };
}

pub(super) fn show(wishes: &MouseWishes, grabbed: bool) {
    let shape = || (system_cursor(wishes.shape()), false);
    let new = match &wishes.cursor {
        _ if wishes.hidden || grabbed => (null_mut(), false),
        Cursor::Image(image) => picture(image).map_or_else(shape, |made| (made, true)),
        _ => shape(),
    };
    let old = SHOWN.replace(Some(new));
    if grabbed || inbox::with(|inbox| inbox.mouse()).is_some() {
        restore();
    }
    if let Some((made, true)) = old {
        // SAFETY: we made it, and no longer use it.
        unsafe { DestroyCursor(made) };
    }
}

/// Windows asks for this at each move of the mouse. False if the game has never chosen a cursor.
pub(super) fn restore() -> bool {
    // SAFETY: the cursor is live or null.
    (SHOWN.get()).is_some_and(|(cursor, _)| unsafe {
        SetCursor(cursor);
        true
    })
}

fn system_cursor(shape: CursorShape) -> HCURSOR {
    let name = match shape {
        CursorShape::Hand => IDC_HAND,
        CursorShape::Text => IDC_IBEAM,
        CursorShape::Crosshair => IDC_CROSS,
        CursorShape::Move => IDC_SIZEALL,
        CursorShape::Wait => IDC_WAIT,
        CursorShape::Help => IDC_HELP,
        CursorShape::NotAllowed => IDC_NO,
        CursorShape::ResizeHorizontal => IDC_SIZEWE,
        CursorShape::ResizeVertical => IDC_SIZENS,
        CursorShape::ResizeRising => IDC_SIZENESW,
        CursorShape::ResizeFalling => IDC_SIZENWSE,
        _ => IDC_ARROW,
    };
    // SAFETY: with no module, these names are numbers and are not read.
    unsafe { LoadCursorW(null_mut(), name) }
}

fn picture(cursor: &CursorImage) -> Option<HCURSOR> {
    let (size, pixels) = (cursor.image().size().as_ivec2(), cursor.image().pixels());
    let colors: Vec<_> = pixels.iter().map(|&[r, g, b, a]| [b, g, r, a]).collect();
    // Windows goes by the mask only if every alpha is 0. Its rows are whole words.
    let is_clear = pixels.iter().all(|pixel| pixel[3] == 0);
    let row = (size.x as usize).div_ceil(16);
    let mask = vec![if is_clear { u16::MAX } else { 0 }; row * size.y as usize];
    // SAFETY: each bitmap is given all its bits. The cursor copies them, so they are deleted here.
    unsafe {
        let mut parts = ICONINFO {
            fIcon: 0,
            xHotspot: cursor.hotspot().x,
            yHotspot: cursor.hotspot().y,
            hbmMask: CreateBitmap(size.x, size.y, 1, 1, mask.as_ptr().cast()),
            hbmColor: CreateBitmap(size.x, size.y, 1, 32, colors.as_ptr().cast()),
        };
        let made = CreateIconIndirect(&mut parts);
        DeleteObject(parts.hbmMask.cast());
        DeleteObject(parts.hbmColor.cast());
        (!made.is_null()).then_some(made)
    }
}
