//! Runs a game in a winit window, on the public API of `stage-host`.

mod app;
mod events;
mod focus;
mod fullscreen;
mod keys;
mod mouse;
mod overlay;
mod pace;
mod session;
mod surface;
mod system;
mod window;
#[cfg_attr(not(target_os = "linux"), path = "no_x11.rs")]
mod x11;

use std::fmt;

use stage_core::glam::UVec2;
use stage_host::{Driver, Host, HostError};
use winit::error::EventLoopError;

pub use overlay::Overlay;

/// The [`Host`] that opens a winit window, and draws in it with a [`WgpuRenderer`](crate::WgpuRenderer).
///
/// It is what `--renderer wgpu` runs a game in. A process can run one. On macOS that must be on the
/// main thread.
#[derive(Default)]
#[must_use = "a host does nothing until it is run"]
pub struct WgpuHost {
    overlays: Vec<overlay::Draw>,
    faults: Option<surface::Faults>,
}

impl WgpuHost {
    /// A host that draws only the game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs your own wgpu drawing over the game's, each time that the window is given a picture.
    ///
    /// Several overlays are drawn in the order in which they were added. They are in no screenshot. An
    /// error of wgpu in one ends the run with that error.
    ///
    /// ```
    /// use stage_render_wgpu::{WgpuHost, wgpu};
    ///
    /// let host = WgpuHost::new().overlay(|overlay| {
    ///     // Make your pipeline on the first call, from `overlay.device` and `overlay.format`.
    ///     let mut pass: wgpu::RenderPass<'_> = overlay.begin_pass();
    ///     pass.set_scissor_rect(0, 0, 1, 1);
    /// });
    /// ```
    pub fn overlay(mut self, draw: impl FnMut(&mut Overlay<'_>) + 'static) -> Self {
        self.overlays.push(Box::new(draw));
        self
    }

    /// For tests: `fault` can change the window's size, and what it returns replaces the surface's answer.
    #[doc(hidden)]
    pub fn with_surface_faults(
        mut self,
        fault: impl FnMut(&mut UVec2) -> Option<wgpu::CurrentSurfaceTexture> + 'static,
    ) -> Self {
        self.faults = Some(Box::new(fault));
        self
    }
}

impl Host for WgpuHost {
    fn run(self, driver: Driver) -> Result<(), HostError> {
        driver.settings().size.check().map_err(no_window)?;
        match system::event_loop() {
            Ok(event_loop) => app::run(event_loop, self, driver),
            Err(EventLoopError::RecreationAttempt) => {
                Err(no_window("a process can open only one window"))
            }
            Err(cause) => Err(no_window(cause)),
        }
    }
}

impl fmt::Debug for WgpuHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WgpuHost({} overlays)", self.overlays.len())
    }
}

fn no_window(cause: impl fmt::Display) -> HostError {
    let cause = cause.to_string();
    // winit starts with the place in its own source, which means nothing to a player.
    let words = cause
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "));
    let cause = words.map_or(&*cause, |(_, words)| words);
    HostError::NoWindow(format!("cannot open a window: {cause}"))
}
