//! Draws the examples' pictures and synthesises their sounds into `assets/`. Run it with `cargo run --example art`.

mod crowd;
mod dungeon;
mod items;
mod palette;
mod platformer;
mod portrait;
mod props;
mod salvage;
mod sculpt;
mod shapes;
mod ships;
mod slopes;
mod sounds;
mod synth;
mod tiles;
mod valley;
mod wood;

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
        ("ui/items.png", items::items()?),
        ("glow.png", props::glow()?),
        ("ui/wood.png", wood::picture()?),
        ("owl.png", portrait::owl()?),
        ("crowd/tiles.png", crowd::tiles()?),
        ("crowd/rabbit.png", crowd::rabbit()?),
    ];
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    Ok(all
        .into_iter()
        .map(|(name, image)| (name.to_owned(), image))
        .chain(dungeon::pictures()?)
        .chain(platformer::pictures()?)
        .chain(salvage::pictures()?)
        .chain(slopes::pictures()?)
        .chain(valley::pictures()?)
        .map(|(name, image)| (folder.join(name), image))
        .collect())
}

fn sounds() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let all = [
        ("engine", sounds::engine()?),
        ("chime", sounds::chime()?),
        ("day", sounds::day()?),
        ("night", sounds::night()?),
    ];
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sounds");
    Ok(all
        .map(|(name, wav)| (folder.join(name).with_extension("wav"), wav))
        .into_iter()
        .chain(wood::sounds()?.map(|(name, wav)| (folder.with_file_name(name), wav)))
        .collect())
}

fn main() -> Result {
    for (path, wav) in sounds()?.into_iter().chain(platformer::sounds()?) {
        std::fs::write(path, wav)?;
    }
    for (path, image) in pictures()? {
        write_png(path, &image)?;
    }
    salvage::write_files()
}

#[test]
fn the_committed_pictures_are_what_this_code_draws() -> Result {
    for (path, image) in pictures()? {
        let committed = stage::assets::read_image(&path, &Default::default())?;
        assert!(committed == image, "{} is out of date", path.display());
    }
    Ok(())
}

#[test]
fn the_committed_sounds_are_what_this_code_makes() -> Result {
    for (path, wav) in sounds()?.into_iter().chain(platformer::sounds()?) {
        assert!(
            std::fs::read(&path)? == wav,
            "{} is out of date",
            path.display()
        );
    }
    Ok(())
}
