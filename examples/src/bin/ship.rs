//! A ship from a folder, flown with the arrow keys. The game is in `src/ship/`.

use stage::prelude::*;
use stage_examples::ship::Ship;

fn main() -> ExitCode {
    App::new("Ship").flags(Ship::flags()).run::<Ship>()
}
