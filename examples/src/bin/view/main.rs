//! Opens an image, an Aseprite sheet, a tree of nodes or a Tiled map, and reloads it as it changes.

mod subject;
mod viewer;

use stage::assets::Folder;
use stage::prelude::*;

const ABOUT: &str =
    "Shows an image, an Aseprite sheet (.json), a tree of nodes (.ron) or a Tiled map (.tmx).
Drag or use the arrows to pan, and the wheel or + and - to zoom. 0 fits, 1 shows the true size,
and O shows outlines. With --headless --screenshot it writes the thing alone, at its own size.";

fn main() -> ExitCode {
    let flags = Flags::standard()
        .about(ABOUT)
        .positional("FILE", "what to show")
        .option(
            "tag",
            "NAME",
            "the tag of a sheet to play; all its frames by default",
        );
    App::new("View")
        .size(960, 640)
        .fit(Fit::Expand)
        .assets(Folder::new(""))
        .filter(Filter::Nearest)
        .flags(flags)
        .run::<viewer::Viewer>()
}
