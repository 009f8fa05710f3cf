//! A complete game: fly through three caverns, collect the cargo and dock. See `src/salvage/`.

use stage::prelude::*;
use stage_examples::salvage::{self, Title};

fn main() -> ExitCode {
    salvage::app().run_scenes(Title::default())
}
