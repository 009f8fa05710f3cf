//! A host of your own: winit opens the window, and softbuffer shows the software renderer's picture.
//!
//! The game gets sound, gamepads, signals, flags and drawing on demand from its driver.

mod events;
mod window;

use stage::prelude::*;
use stage_examples::ship::Ship;

fn main() -> ExitCode {
    let app = App::new("Ship").flags(Ship::flags());
    let host = window::SoftHost(winit::event_loop::EventLoop::builder());
    app.host(host).run::<Ship>()
}
