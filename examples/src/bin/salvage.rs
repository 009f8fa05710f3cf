//! A complete game: fly through three caverns, collect the cargo and dock. See `src/salvage/`.

// Windows then opens no console beside the game. It still prints in a terminal that starts it.
#![windows_subsystem = "windows"]

use stage::prelude::*;
use stage_examples::salvage::{self, Title};

fn main() -> ExitCode {
    salvage::app().run_scenes(Title::default())
}
