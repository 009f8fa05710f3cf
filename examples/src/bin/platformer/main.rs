//! A small platformer: run and jump to the flag. The level is `assets/platformer/level.txt`.

mod hero;
pub(crate) mod run;
mod world;

use stage::prelude::*;
use stage::scene::LevelScene;

pub(crate) fn app() -> App {
    App::new("Platformer")
        .size(480, 270)
        .window_size(1440, 810)
        .fit(Fit::Integer)
        .filter(Filter::Nearest)
        .assets(stage::assets::game_folder!("assets"))
}

pub(crate) fn first_scene() -> impl Scene<Context> {
    LevelScene::<run::Run, _>::new("platformer/level.txt")
}

fn main() -> ExitCode {
    app().flags(Flags::standard()).run_scenes(first_scene())
}
