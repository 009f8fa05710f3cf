//! Gems: collect them all, against the clock.

mod maze;
mod pause;
#[cfg(test)]
mod tests;
mod title;

use stage::prelude::*;

fn app() -> App {
    App::new("Gems").size(640, 360).window_size(1280, 720)
}

fn main() -> ExitCode {
    let app = app().flags(Flags::standard());
    app.run_scenes(title::Title::default())
}
