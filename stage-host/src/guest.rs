use std::time::Duration;

use stage_core::Renderer;
use stage_core::glam::UVec2;
use stage_input::Event;

use crate::{HostError, Request, WindowSettings};

/// A game, as a [`Driver`](crate::Driver) sees it. The runtime of `stage` is one.
///
/// A host never calls this. Implement it to run a loop of your own on the hosts that exist.
pub trait Guest {
    /// The window that it wants. This is asked once, before anything else.
    fn window_settings(&mut self) -> WindowSettings {
        WindowSettings::default()
    }

    /// The window has opened with this many pixels. Later changes are [`Event::Resized`].
    fn opened(&mut self, pixel_size: UVec2) {
        let _ = pixel_size;
    }

    /// Something happened. Positions and sizes are in pixels.
    fn push(&mut self, event: Event);

    /// Runs what is due at `now`, and returns whether it drew a frame to be shown.
    fn frame(&mut self, now: Duration, renderer: &mut dyn Renderer) -> Result<bool, HostError>;

    /// After a frame that drew nothing, how long it is from `now` until one would.
    fn time_until_due(&self, now: Duration) -> Duration {
        let _ = now;
        Duration::ZERO
    }

    /// If it [draws on demand](WindowSettings::draw_on_demand), whether it needs another frame though
    /// no input comes. This is asked once after each frame.
    fn take_frame_request(&mut self) -> bool {
        false
    }

    /// Takes the next thing that it has asked of its window.
    fn next_request(&mut self) -> Option<Request> {
        None
    }

    /// Runs one tick at once and draws nothing, for a host with no window and no player.
    fn step(&mut self) -> Result<(), HostError> {
        Err(HostError::Game("this game cannot run headless".into()))
    }

    /// Whether it has quit or failed.
    fn is_over(&self) -> bool;

    /// The run is over. This is the last call, and comes exactly once unless the guest has panicked.
    /// There is no renderer if the host failed.
    fn end(self: Box<Self>, renderer: Option<&mut dyn Renderer>) -> Result<(), HostError> {
        let _ = renderer;
        Ok(())
    }
}
