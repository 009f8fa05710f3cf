//! Loading each editor's files, beside a crate that reads them and at ten times the size. See
//! `docs/performance.md`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../../stage-assets/tests/all/formats/aseprite_file/writer.rs"]
mod aseprite;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/harness.rs"]
mod harness;
mod samples;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/table.rs"]
mod table;

use std::any::Any;
use std::io;
use std::path::Path;

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use stage_assets::{AsepriteSheet, Assets, Atlas, Memory, encode_png};
use stage_core::glam::UVec2;
use stage_core::{Color, Filter, Image, Resources};
use stage_level::{Level, register_levels};

use harness::{Result, check, race_on_cpu};
use samples::{COLUMNS, SPRITE_SIDE, TILES_ACROSS};
use table::{Row, Target};

const ROWS: usize = 100;
const FRAMES: usize = 100;
const PACKED_FRAMES: usize = 1_000;

/// Reads a file, and counts the tiles or the frames in it.
type Reader<'a> = &'a dyn Fn() -> Result<usize>;

fn main() -> Result {
    println!("{}", table::HEAD);
    let (cells, tmx) = (ROWS * COLUMNS, samples::tmx(ROWS));
    let tiled: (_, Reader<'_>) = ("tiled", &|| read_with_tiled(&tmx));
    measure(
        "Tiled XML, 10,000 cells",
        cells,
        Some(tiled),
        tiles,
        |times| samples::tmx(ROWS * times).into(),
    )?;
    let tiled = ("tiled, on the XML", tiled.1);
    measure(
        "Tiled JSON, 10,000 cells",
        cells,
        Some(tiled),
        tiles,
        |times| samples::tmj(ROWS * times).into(),
    )?;

    let level = samples::ldtk_level(ROWS);
    let peer: (_, Reader<'_>) = ("ldtk_rust", &|| read_with_ldtk_rust(&level));
    measure("LDtk, 10,000 cells", cells, Some(peer), tiles, |times| {
        samples::ldtk_project(&samples::ldtk_level(ROWS * times)).into()
    })?;

    let sprite = samples::aseprite(FRAMES);
    let peer: (_, Reader<'_>) = ("aseprite-loader", &|| read_with_aseprite_loader(&sprite));
    let frames = |sheet: &AsepriteSheet| sheet.frames().len();
    measure(
        "Aseprite, 100 frames",
        FRAMES,
        Some(peer),
        frames,
        |times| samples::aseprite(FRAMES * times),
    )?;

    let frames = |atlas: &Atlas| atlas.frames().len();
    measure(
        "an atlas, 1,000 frames",
        PACKED_FRAMES,
        None,
        frames,
        |times| samples::atlas(PACKED_FRAMES * times).into(),
    )
}

/// Prints the rows of one format. `write(times)` makes a file that holds `times * wanted` things.
fn measure<T: Any>(
    work: &str,
    wanted: usize,
    peer: Option<(&'static str, Reader<'_>)>,
    count: fn(&T) -> usize,
    write: impl Fn(usize) -> Vec<u8>,
) -> Result {
    let (files, side) = (Memory::new(), UVec2::splat(TILES_ACROSS as u32 * 16));
    files.insert("tiles.png", encode_png(&Image::filled(side, Color::RED)?)?);
    files.insert("usual", write(1));
    files.insert("large", write(10));
    let load = |path| -> Result<usize> {
        let mut assets = Assets::without_thread(files.clone());
        assets.set_filter(Filter::Nearest);
        register_levels(&mut assets);
        Ok(count(assets.load_now(path, &mut Resources::new())?))
    };
    let [usual, large, theirs] = race_on_cpu(|contender, _| {
        let (found, wanted) = match (contender, peer) {
            (0, _) => (load("usual")?, wanted),
            (1, _) => (load("large")?, 10 * wanted),
            (_, Some((_, read))) => (read()?, wanted),
            (_, None) => return Ok(()),
        };
        check(found == wanted, format!("{work}: read {found} of {wanted}"))
    })?;
    let beside_peer = peer.map(|(name, _)| Row::ms(work, usual, name, theirs, Target::None));
    let work = format!("{work}, times ten");
    let scaled = Row::ms(work, large, "the usual size", usual, Target::Within(15.0));
    for row in beside_peer.into_iter().chain([scaled]) {
        println!("| `files` {row}");
    }
    Ok(())
}

fn tiles(level: &Level) -> usize {
    let grids = level.layers.iter().filter_map(|layer| layer.grid());
    grids.map(|grid| grid.iter().count()).sum()
}

fn read_with_tiled(text: &str) -> Result<usize> {
    let reader = |_: &Path| io::Result::Ok(text.as_bytes());
    let map = tiled::Loader::with_reader(reader).load_tmx_map("map.tmx")?;
    let ground = map.layers().find_map(|layer| layer.as_tile_layer());
    let ground = ground.ok_or("no tile layer")?;
    let cells = (0..map.height as i32).flat_map(|y| (0..map.width as i32).map(move |x| (x, y)));
    Ok(cells.filter_map(|(x, y)| ground.get_tile(x, y)).count())
}

fn read_with_ldtk_rust(text: &str) -> Result<usize> {
    let level: ldtk_rust::Level = serde_json::from_str(text)?;
    let layers = level.layer_instances.unwrap_or_default();
    Ok(layers
        .iter()
        .map(|layer| layer.auto_layer_tiles.len())
        .sum())
}

fn read_with_aseprite_loader(bytes: &[u8]) -> Result<usize> {
    let file = AsepriteFile::load(bytes)?;
    let mut frames = Vec::new();
    for frame in 0..file.frames().len() {
        let mut pixels = vec![0; SPRITE_SIDE * SPRITE_SIDE * 4];
        file.render_frame(frame, &mut pixels, &LayerSelection::Visible)?;
        frames.push(pixels);
    }
    Ok(std::hint::black_box(frames).len())
}
