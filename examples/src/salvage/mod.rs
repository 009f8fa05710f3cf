//! A complete game: fly through three caverns, collect the cargo and dock.
//!
//! | Module | Its job |
//! |---|---|
//! | `world` | the rules, on plain data that knows no node, sound or key |
//! | `flight` | the level: it feeds the world its input, and shows and sounds what happens there |
//! | `menus` | every other screen |
//! | `catalog`, `kit` | the ships and caverns on offer; the pictures and sounds that all scenes use |
//! | `theme` | how the widgets look and sound |
//! | `tunes` | the music, which is synthesised at the start |
//! | `controls`, `profile` | the actions; what is saved |

mod catalog;
mod controls;
mod flight;
mod kit;
mod menus;
mod profile;
mod theme;
mod tunes;
mod world;

use stage::assets::Source;
use stage::prelude::*;

pub use catalog::{CAVERNS, Cavern, MODELS, Mission, Model};
pub use flight::{Flight, FlightScene};
pub use menus::Title;
pub use profile::{Records, Settings};
pub use world::{Event, Helm, Rock, Route, Ship, Shot, Status, Turret, World};

/// The game's settings and files. Its first scene is [`Title`].
pub fn app() -> App {
    App::new("Salvage")
        .size(480, 270)
        .window_size(960, 540)
        .fit(Fit::Integer)
        .filter(Filter::Nearest)
        .background(crate::look::NIGHT)
        .assets(files())
        .flags(Flags::standard())
}

/// A page fetches them, and can leave each cavern until it is chosen.
#[cfg(target_arch = "wasm32")]
fn files() -> impl Source {
    stage::assets::game_folder!("assets/salvage")
}

/// On a desktop they are built in, so that the game is one file.
#[cfg(not(target_arch = "wasm32"))]
fn files() -> impl Source {
    stage::assets::embed!("assets/salvage")
}
