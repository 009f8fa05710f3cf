use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use crate::{Event, Window};

/// What runs in a window. An error from any hook closes it, and comes back from
/// [`run`](crate::run).
pub trait Handler {
    /// What its hooks can fail with. A page shows it, as `run` has long returned there.
    type Error: Display;

    /// Something happened. Positions and sizes are in pixels, as [`Window::pixel_size`] is.
    ///
    /// The window closes after [`Event::CloseRequested`], unless this calls [`Window::keep_open`].
    fn event(&mut self, _window: &mut Window, _event: Event) -> Result<(), Self::Error> {
        Ok(())
    }

    /// A file or a folder was dropped on a desktop's window. A page has no paths, and sends
    /// [`Event::FileDropped`] once [`Request::AcceptFiles`](crate::Request::AcceptFiles) has asked it to.
    fn file_dropped(&mut self, _window: &mut Window, _path: &Path) -> Result<(), Self::Error> {
        Ok(())
    }

    /// It is time to draw. `now` counts from the start, and never runs backwards.
    fn frame(&mut self, window: &mut Window, now: Duration) -> Result<FrameOutcome, Self::Error>;

    /// The window is closing, though its renderer still works. This is the last call, and comes
    /// exactly once, also after an error. It does not come after a panic.
    fn shutdown(&mut self, _window: &mut Window) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// What [`Handler::frame`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FrameOutcome {
    /// It drew a frame.
    Drawn,
    /// It drew nothing, and has nothing to do for this long. The window keeps its picture, sleeps
    /// and asks again. It wakes to deliver events, and may then ask early.
    Skipped(Duration),
}
