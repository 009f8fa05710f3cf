//! What a window needs beyond miniquad's own imports.

use std::time::Duration;

use crate::wire;

/// Names the tab, unless the page has a title of its own.
pub fn set_title(title: &str) {
    wire::send(wire::canvas_title, title);
}

/// The time of this frame, on a clock that stands still while the page is hidden.
pub fn time() -> Duration {
    Duration::try_from_secs_f64(wire::canvas_time()).unwrap_or_default()
}

/// The canvas's pixels for each CSS pixel. It changes with the zoom and the display.
pub fn density() -> f32 {
    wire::canvas_density()
}

/// The oldest event that has not been taken, as a name and its values with spaces between.
///
/// Text from the player is the last value, and runs to the end whatever it holds.
pub fn next_event() -> Option<String> {
    wire::canvas_event().then(wire::reply_text)
}

/// Takes the bytes that came with the latest event, such as the contents of a dropped file.
pub fn attachment() -> Vec<u8> {
    wire::canvas_attachment();
    wire::reply()
}
