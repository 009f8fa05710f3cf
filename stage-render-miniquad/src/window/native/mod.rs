//! A window on a desktop.

mod driver;
#[cfg(target_os = "linux")]
mod glx;
mod launch;
mod system;
mod throttle;

use std::cell::Cell;
use std::rc::Rc;

use self::driver::{Driver, Failure};
pub(super) use self::system::System;
use super::events::Translator;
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
    launch::launch(options.to_conf()?, move || {
        Box::new(Translator::new(Driver::start(&options, start, report)))
    })?;
    match failure.take() {
        None => Ok(()),
        Some(Failure::Error(error)) => Err(error),
        Some(Failure::Panic(payload)) => std::panic::resume_unwind(payload),
    }
}
