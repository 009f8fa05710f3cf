//! Plays the parts of Explorer and of an input method, and asks Windows what it sees. Each call is
//! about the window that has the focus.
#![expect(unsafe_code, reason = "these are Windows' own calls")]

use std::ptr::{null, null_mut};

use winapi::um::imm::{HIMC, ImmGetContext, ImmSetOpenStatus};
use winapi::um::winbase::GlobalAlloc;
use winapi::um::winuser::*;

#[link(name = "imm32")]
unsafe extern "system" {
    fn ImmSetCompositionStringW(
        context: HIMC,
        what: u32,
        text: *const u16,
        bytes: u32,
        reading: *const u16,
        more: u32,
    ) -> i32;
    fn ImmNotifyIME(context: HIMC, action: u32, index: u32, value: u32) -> i32;
}

pub(crate) fn report() -> String {
    // SAFETY: the only pointer is to plain numbers.
    unsafe {
        let (cursor, mut parts) = (GetCursor(), std::mem::zeroed());
        let cursor = match GetIconInfo(cursor, &mut parts) {
            0 => "hidden".into(),
            _ if cursor == LoadCursorW(null_mut(), IDC_HAND) => "hand".into(),
            _ => format!("pointing at {},{}", parts.xHotspot, parts.yHotspot),
        };
        let input_method = !ImmGetContext(GetFocus()).is_null();
        format!("Input method {input_method}, cursor {cursor}")
    }
}

pub(crate) fn drop_file(path: &str) {
    // A `DROPFILES` says where its list begins, and at last that the list is UTF-16.
    let head = [20, 0, 0, 0, 0, 0, 0, 0, 1, 0];
    let units: Vec<u16> = head
        .into_iter()
        .chain(path.encode_utf16())
        .chain([0, 0])
        .collect();
    // SAFETY: a fixed block is its own address, and has room for the units. The window frees it.
    unsafe {
        let block = GlobalAlloc(0, 2 * units.len());
        units.as_ptr().copy_to(block.cast(), units.len());
        PostMessageW(GetFocus(), WM_DROPFILES, block as usize, 0);
    }
}

pub(crate) fn compose(text: &str) {
    const SET_STRING: u32 = 9;
    let units: Vec<u16> = text.encode_utf16().collect();
    // SAFETY: the text has the length that is given, and a null context is only an error.
    unsafe {
        let context = ImmGetContext(GetFocus());
        ImmSetOpenStatus(context, 1);
        ImmSetCompositionStringW(
            context,
            SET_STRING,
            units.as_ptr(),
            2 * units.len() as u32,
            null(),
            0,
        );
    }
}

pub(crate) fn settle() {
    const COMPOSITION: u32 = 0x15;
    const COMPLETE: u32 = 1;
    // SAFETY: it takes no pointer.
    unsafe { ImmNotifyIME(ImmGetContext(GetFocus()), COMPOSITION, COMPLETE, 0) };
}

/// As the panel of emoji does.
pub(crate) fn type_text(text: &str) {
    for unit in text.encode_utf16() {
        // SAFETY: it takes no pointer.
        unsafe { PostMessageW(GetFocus(), WM_CHAR, unit.into(), 0) };
    }
}

pub(crate) fn close() {
    // SAFETY: it takes no pointer.
    unsafe { PostMessageW(GetFocus(), WM_SYSCOMMAND, SC_CLOSE, 0) };
}
