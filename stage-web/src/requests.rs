//! What a game asks of its window. Any answer comes as an [event](crate::canvas::next_event).

use crate::wire;

/// Covers the display, at once or at the next gesture, or ceases to.
pub fn set_fullscreen(fullscreen: bool) {
    wire::ask_fullscreen(fullscreen);
}

/// Takes a cursor's name in CSS.
pub fn set_cursor_shape(name: &str) {
    wire::send(wire::ask_cursor_shape, name);
}

/// Takes rows of `width` pixels, in RGBA with straight alpha.
pub fn set_cursor_image(rgba: &[u8], width: u32, [x, y]: [u32; 2]) {
    // SAFETY: it reads that many bytes, and keeps no pointer.
    unsafe { wire::ask_cursor_image(rgba.as_ptr(), rgba.len(), width, x, y) };
}

/// Shows or hides the cursor over the canvas.
pub fn set_cursor_visible(visible: bool) {
    wire::ask_cursor_visible(visible);
}

/// Locks the pointer, at once or at the next click, or lets it go.
pub fn set_mouse_grab(grab: bool) {
    wire::ask_mouse_grab(grab);
}

/// Turns the input method on, or moves its caret. All three are in the canvas's pixels.
pub fn start_text_input(left: f32, top: f32, height: f32) {
    wire::ask_text_start(left, top, height);
}

/// Turns the input method off.
pub fn stop_text_input() {
    wire::ask_text_stop();
}

/// Puts text on the clipboard, which a browser allows soon after a gesture.
pub fn copy(text: &str) {
    wire::send(wire::ask_copy, text);
}

/// Asks for the clipboard's text.
pub fn paste() {
    wire::ask_paste();
}

/// Runs a gamepad's two motors, each at a strength from 0 to 1.
pub fn rumble(pad: u8, strong: f32, weak: f32, seconds: f32) {
    wire::ask_rumble(pad.into(), strong, weak, seconds);
}

/// Takes dropped files, and reads those of at most `largest` bytes. `None` leaves them to the browser.
pub fn accept_files(largest: Option<usize>) {
    wire::ask_files(largest.is_some(), largest.unwrap_or(0));
}

/// Whether the browser asks the player before it leaves the page.
pub fn set_ask_before_leaving(ask: bool) {
    wire::ask_before_leaving(ask);
}
