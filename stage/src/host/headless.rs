use stage_render_soft::SoftRenderer;

use crate::{Controller, Error, Result, Runtime};

/// An hour at 60 Hz. No player is there to resume a game that stays paused so long.
const PATIENCE: u64 = 216_000;

pub(super) fn run<G: Controller>(mut runtime: Runtime<G>) -> Result {
    match play(&mut runtime) {
        Ok(()) => runtime.finish(&mut SoftRenderer::new()),
        Err(error) => super::fail(runtime, error),
    }
}

fn play<G: Controller>(runtime: &mut Runtime<G>) -> Result {
    while !runtime.is_over() {
        let ticks = runtime.ticks();
        runtime.step(PATIENCE)?;
        if runtime.ticks() == ticks && !runtime.is_over() && !runtime.context().is_replaying() {
            return Err(Error::new(format_args!(
                "the game paused after {ticks} ticks, and nothing in a headless run resumed it"
            )));
        }
    }
    Ok(())
}
