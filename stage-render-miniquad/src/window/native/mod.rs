//! A window on a desktop.

mod callbacks;
mod desktop;
mod driver;
mod fullscreen;
#[cfg(target_os = "linux")]
mod glx;
mod inbox;
mod launch;
#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(target_os = "windows", path = "windows/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[expect(unsafe_code, reason = "these are the system's own calls")]
mod os;
#[cfg(not(target_os = "macos"))]
mod scancodes;
mod system;
mod throttle;

use std::cell::Cell;
use std::rc::Rc;

use self::callbacks::Callbacks;
use self::desktop::Desktop;
use self::driver::{Driver, Failure};
pub(super) use self::system::System;
use crate::{Handler, RunError, Window, WindowOptions};

/// Opens a window, makes a handler with `start`, and calls its hooks until it quits.
///
/// A process can open one window in its life, and on macOS only from its main thread. A panic in
/// a hook closes the window and carries on from here.
pub fn run<H: Handler + 'static>(
    options: WindowOptions,
    start: impl FnOnce(&mut Window) -> Result<H, H::Error> + 'static,
) -> Result<(), RunError<H::Error>> {
    let failure = Rc::new(Cell::new(None));
    let report = Rc::clone(&failure);
    let mut conf = options.to_conf()?;
    let desktop = os::ThisDesktop::prepare(&options, &mut conf);
    launch::launch(conf, move || {
        Box::new(Callbacks {
            sink: Driver::start(desktop, &options, start, report),
            witness: os::ThisDesktop::WITNESS,
        })
    })?;
    match failure.take() {
        None => Ok(()),
        Some(Failure::Error(error)) => Err(error),
        Some(Failure::Panic(payload)) => std::panic::resume_unwind(payload),
    }
}
