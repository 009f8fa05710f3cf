//! Draws the examples' pictures into `assets/`. Run it with `cargo run --example art`.

mod palette;
mod props;
mod sculpt;
mod shapes;
mod ships;
mod tiles;

use std::path::{Path, PathBuf};

use stage::assets::write_png;
use stage::prelude::*;
use stage::tree::Image;

fn pictures() -> Result<Vec<(PathBuf, Image)>> {
    let all = [
        ("ships/dart/sheet-alpha.png", ships::dart()?),
        ("ships/mule/sheet-alpha.png", ships::mule()?),
        ("star.png", props::star()?),
        ("bunny.png", props::bunny()?),
        ("treasure.png", props::treasure()?),
        ("coin.png", props::coin()?),
        ("walker.png", props::walker()?),
        ("plants.png", props::plants()?),
        ("cloud.png", props::cloud()?),
        ("grass.png", props::grass()?),
        ("garden/tiles.png", tiles::garden()?),
        ("panel.png", props::panel()?),
        ("glow.png", props::glow()?),
    ];
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    Ok(all
        .into_iter()
        .map(|(name, image)| (folder.join(name), image))
        .collect())
}

fn main() -> Result {
    for (path, image) in pictures()? {
        write_png(path, &image)?;
    }
    Ok(())
}

#[test]
fn the_committed_pictures_are_what_this_code_draws() -> Result {
    for (path, image) in pictures()? {
        let committed = stage::assets::read_image(&path, &Default::default())?;
        assert!(committed == image, "{} is out of date", path.display());
    }
    Ok(())
}
