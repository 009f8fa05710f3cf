//! Shows a square from each format in `files/`, in a row under the probe's own.

use stage::assets::{AsepriteSheet, Assets, Atlas, Folder, Layers, Zip};
use stage::level::{BuildOptions, Level, WorldMap, register_levels};
use stage::prelude::*;
use stage::tree::Region;

const FOLDER: &str = "tests/web/files";

/// The store keeps the squares' textures.
pub(crate) fn show(ctx: &mut Context) -> Result<Assets> {
    let archive = Zip::new(format!("{FOLDER}/mod.zip"));
    let mut assets = Assets::new(Layers::new(Folder::new(FOLDER)).with(archive));
    register_levels(&mut assets);
    let resources = &mut ctx.resources;
    let mut places = (0..).map(|slot| vec2(10.0 * slot as f32, 60.0));

    let mut squares = Vec::new();
    for path in ["skin.png", "plain.webp"] {
        squares.push(assets.load_now::<Region>(path, resources)?.clone());
    }
    for path in ["blink.gif", "blink.aseprite"] {
        let sheet: &AsepriteSheet = assets.load_now(path, resources)?;
        squares.push(sheet.sheet().frame(1).clone());
    }
    let atlas: &Atlas = assets.load_now("atlas.json", resources)?;
    squares.push(atlas.frame("go")?.clone());
    for (square, place) in squares.iter().zip(&mut places) {
        ctx.stage.root_add(Place::sprite(square).at(place));
    }

    let world: &WorldMap = assets.load_now("sea.world", resources)?;
    let isle = world.level("isle_0_0")?.clone().load(&mut assets);
    let meadow = assets.load_part::<Level>("game.ldtk", "Meadow");
    for (handle, offset) in [isle, meadow].iter().zip(places) {
        assets.keep(handle);
        let options = BuildOptions {
            offset,
            ..BuildOptions::default()
        };
        let built = assets
            .wait(handle, resources)?
            .build(&mut ctx.stage, &options)?;
        for marker in &built.objects {
            ctx.stage.node_remove(marker.node)?;
        }
    }
    Ok(assets)
}
