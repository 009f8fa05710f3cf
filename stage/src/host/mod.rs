//! The two hosts that drive a runtime to its end.

#[cfg(feature = "window")]
mod demand;
#[cfg(feature = "window")]
#[cfg_attr(
    any(not(feature = "gamepad"), target_arch = "wasm32"),
    path = "no_gamepads.rs"
)]
mod gamepads;
mod headless;
#[cfg_attr(target_arch = "wasm32", path = "no_interrupt.rs")]
mod interrupt;
#[cfg(feature = "window")]
mod window;

use crate::{Controller, Error, Result, Runtime};

pub(crate) fn run<G: Controller + 'static>(runtime: Runtime<G>) -> Result {
    let interrupt = interrupt::Interrupt::listen();
    interrupt.ending(play(runtime))
}

fn play<G: Controller + 'static>(runtime: Runtime<G>) -> Result {
    if runtime.context().is_headless() {
        return headless::run(runtime);
    }
    #[cfg(feature = "window")]
    return window::run(runtime);
    #[cfg(not(feature = "window"))]
    abandon(runtime, "this game was built without the `window` feature")
}

/// Ends a run that could not get its window.
fn abandon<G: Controller>(runtime: Runtime<G>, cause: impl std::fmt::Display) -> Result {
    let advice = "`App::headless`";
    #[cfg(feature = "flags")]
    let advice = if runtime.context().app.command_line.is_read() {
        "--headless"
    } else {
        advice
    };
    let error = Error::new(format_args!(
        "{cause}\nUse {advice} to run without a window."
    ));
    fail(runtime, error)
}

/// Shuts the game down. The first error is the one to tell, whatever `shutdown` returns.
fn fail<G: Controller>(runtime: Runtime<G>, error: Error) -> Result {
    runtime.abort().ok();
    Err(error)
}
