//! The message on Windows. It holds the process until it is closed, so it is only for a game whose
//! stderr leads nowhere, as after a double click.

#![expect(unsafe_code, reason = "a message box is reached only through Win32")]

use std::ptr::{null, null_mut};
use std::thread;

use windows_sys::Win32::UI::WindowsAndMessaging::{
    ClipCursor, MB_ICONERROR, MB_SETFOREGROUND, MB_TOPMOST, MessageBoxW,
};

pub(super) use crate::console::windows::stderr_outlives_process as stderr_has_reader;

pub(super) fn show(title: &str, text: &str) {
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
    let (title, text) = (wide(title), wide(text));
    let style = MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST;
    // SAFETY: both texts end in a zero and outlive the call. Null frees a mouse that the game had
    // grabbed, and gives the box no owner.
    let show = move || unsafe {
        ClipCursor(null());
        MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), style);
    };
    // A box runs its thread's message loop. On the game's thread it would call the window that has
    // just failed, and that window's `WM_QUIT` would close it at once.
    if let Ok(thread) = thread::Builder::new().spawn(show) {
        thread.join().ok();
    }
}
