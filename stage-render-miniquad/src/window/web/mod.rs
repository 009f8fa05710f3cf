//! A window that is a canvas in a page.

mod driver;
mod events;
mod system;

use std::cell::Cell;
use std::panic;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use self::driver::Driver;
pub(super) use self::system::System;
use crate::{Handler, RunError, Window, WindowError, WindowOptions};

/// miniquad keeps its window in a static that it sets only once.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Takes the page's canvas, makes a handler with `start`, and returns.
///
/// The page then calls the hooks until the handler quits, and shows any error or panic itself.
pub fn run<H: Handler + 'static>(
    options: WindowOptions,
    start: impl FnOnce(&mut Window) -> Result<H, H::Error> + 'static,
) -> Result<(), RunError<H::Error>> {
    let conf = options.to_conf()?;
    if TAKEN.swap(true, Ordering::SeqCst) {
        return Err(WindowError::AlreadyOpened.into());
    }
    stage_web::canvas::set_title(&conf.window_title);
    let failure = Rc::new(Cell::new(None));
    let report = Rc::clone(&failure);
    // miniquad installs a hook of its own, which loses the message.
    let hook = panic::take_hook();
    miniquad::start(conf, move || {
        panic::set_hook(hook);
        Box::new(Driver::start(&options, start).unwrap_or_else(|error| {
            stage_web::page::fail(&error.to_string());
            report.set(Some(error));
            Driver::default()
        }))
    });
    failure.take().map_or(Ok(()), Err)
}
