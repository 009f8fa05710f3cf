//! A menu, a level, a pause over it and a notice that stops nothing. Collect the coins.

mod garden;
mod overlays;
pub(crate) mod title;

use stage::prelude::*;

/// What the title's menu sets, for the level to read.
#[derive(Clone, Copy)]
struct Settings {
    hints: bool,
    /// From 0 to 1.
    pace: f32,
}

fn main() -> ExitCode {
    stage_examples::look::app("Scenes").run_scenes(title::Title::default())
}
