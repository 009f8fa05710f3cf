//! Moves a window's input from miniquad's connection to ours.

use super::connection::Connection;
use super::ffi::*;

const INPUT: c_long = KeyPressMask
    | KeyReleaseMask
    | KeymapStateMask
    | FocusChangeMask
    | ButtonPressMask
    | ButtonReleaseMask
    | PointerMotionMask
    | EnterWindowMask
    | LeaveWindowMask;

/// Sets `server.window`, and returns miniquad's connection. `None` where miniquad has fallen back on
/// EGL, which does not tell that.
pub(super) fn take_input(server: &mut Connection) -> Option<*mut Display> {
    let glx = keep(Glx::try_load())?;
    // SAFETY: it takes nothing, and gives miniquad's connection while miniquad's context is current.
    let theirs = Some(unsafe { (glx.glXGetCurrentDisplay)() }).filter(|it| !it.is_null())?;
    let take = |mask| {
        let mut event = blank_event();
        // SAFETY: miniquad's connection is open, and there is room for any event.
        (unsafe { (server.more.XCheckMaskEvent)(theirs, mask, &mut event) } != 0).then_some(event)
    };
    // Only a window's events name it, and miniquad has not yet read those of setting its title.
    // SAFETY: every event with a mask begins as `xany`.
    let window = unsafe { take(PropertyChangeMask)?.xany.window };

    // Both listen for a moment, so that nothing is lost. Only one client can listen for presses.
    server.survive_errors();
    server.select(window, INPUT & !ButtonPressMask | PropertyChangeMask);
    server.sync();
    // SAFETY: miniquad's connection is open, and this is its thread.
    unsafe {
        (server.more.XSelectInput)(theirs, window, StructureNotifyMask);
        (server.x.XSync)(theirs, 0);
    }
    server.select(window, INPUT | PropertyChangeMask);
    server.sync();
    let waiting: Vec<_> = std::iter::from_fn(|| take(INPUT)).collect();
    for mut event in waiting.into_iter().rev() {
        event.xany.display = server.display;
        // SAFETY: the event is whole, and Xlib copies it.
        unsafe { (server.more.XPutBackEvent)(server.display, &mut event) };
    }
    server.window = window;
    Some(theirs)
}
