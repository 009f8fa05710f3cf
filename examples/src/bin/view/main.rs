//! Opens an image, a sheet, an atlas, a tree of nodes, a level or a sound, and reloads it as it
//! changes. It can show them through a material.

mod kind;
mod maps;
mod sheets;
mod subject;
pub(crate) mod viewer;
mod waveform;

use stage::assets::Folder;
use stage::prelude::*;

const ABOUT: &str =
    "Shows an image, an Aseprite file or sheet, an atlas, a tree of nodes (.ron), a Tiled map or world,
a level of an LDtk project, or a sound.
Drag or use the arrows to pan, and the wheel or + and - to zoom. 0 fits, 1 shows the true size,
O shows outlines and Space plays a sound again. The file and any material reload as they change.
With --headless --screenshot it writes the thing alone, at its own size. Of a level from
LDtk, that is the tile layers.";

pub(crate) fn app() -> App {
    let flags = Flags::standard()
        .about(ABOUT)
        .positional("FILE", "what to show")
        .option(
            "tag",
            "NAME",
            "the tag of a sheet, or the sequence of an atlas, to play; all its frames by default",
        )
        .option(
            "frame",
            "N",
            "the one frame to show, counted from 0 in the order of the file",
        )
        .option(
            "level",
            "NAME",
            "the level of an LDtk project to show; the first by default",
        )
        .option("material", "FILE", "a .gdshader file to draw it with");
    App::new("View")
        .size(960, 640)
        .fit(Fit::Expand)
        .assets(Folder::new(""))
        .filter(Filter::Nearest)
        .flags(flags)
}

fn main() -> ExitCode {
    app().run::<viewer::Viewer>()
}
