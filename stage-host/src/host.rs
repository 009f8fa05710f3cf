use stage_core::Renderer;

use crate::{Driver, HostError};

/// Owns a window and a loop, and runs a game in them. The [crate's page](crate) shows one.
pub trait Host {
    /// Runs the game until it [is over](Driver::is_over), and ends with [`Driver::finish`].
    ///
    /// It may return any error at once, as a driver that is dropped shuts its game down. In a page it
    /// returns when the game has started, and the page calls it from then on.
    fn run(self, driver: Driver) -> Result<(), HostError>;
}

/// The host with no window, no clock and no devices. It runs tick after tick as fast as it can, and
/// its renderer draws only the last state.
#[derive(Debug, Default)]
pub struct Headless<R> {
    renderer: R,
}

impl<R: Renderer> Headless<R> {
    /// A host that ends on this renderer.
    pub fn new(renderer: R) -> Self {
        Self { renderer }
    }
}

impl<R: Renderer> Host for Headless<R> {
    fn run(mut self, mut driver: Driver) -> Result<(), HostError> {
        while !driver.is_over() {
            driver.step()?;
        }
        driver.finish(&mut self.renderer)
    }
}
