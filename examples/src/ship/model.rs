//! A kind of ship, read from `ship.json` and `sheet-alpha.png`.

use std::path::Path;

use serde::Deserialize;
use stage::assets::{Cause, Limits, decode_image, read_image, read_text};
use stage::prelude::*;
use stage::tree::{HeadingSheet, Image, Resources, Sheet};

use super::keys::{Keys, Object};

const JSON: &str = "ship.json";
const SHEET: &str = "sheet-alpha.png";

#[derive(Debug)]
pub(super) struct Model {
    pub(super) sheet: HeadingSheet,
    /// Pixels a second.
    pub(super) top_speed: f32,
    /// Pixels a second, each second.
    pub(super) thrust: f32,
    /// Degrees a second.
    pub(super) turn_rate: f32,
}

// Any key may be missing or null, and others may be there.
#[derive(Deserialize)]
struct Description {
    sprite: Option<Object<Layout>>,
    stats: Option<Object<Stats>>,
}

impl Keys for Description {
    const KEYS: &[&str] = &["sprite", "stats"];
    const EXPECTING: &str = "an object with `sprite` and `stats`";
}

#[derive(Default, Deserialize)]
struct Layout {
    frame_width: Option<Count>,
    frame_height: Option<Count>,
    columns: Option<Count>,
    rows: Option<Count>,
    frames: Option<Count>,
}

impl Keys for Layout {
    const KEYS: &[&str] = &["frame_width", "frame_height", "columns", "rows", "frames"];
    const EXPECTING: &str = "an object with the sheet's layout";
}

/// A whole number, which a script may have written as `72.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Count(u16);

impl TryFrom<f64> for Count {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as u16;
        (f64::from(whole) == number)
            .then_some(Self(whole))
            .ok_or_else(|| format!("{number} is not a whole number from 0 to 65535"))
    }
}

impl From<Count> for u32 {
    fn from(count: Count) -> Self {
        count.0.into()
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Stats {
    speed: Option<f32>,
    accel: Option<f32>,
    maneuver: Option<f32>,
}

impl Keys for Stats {
    const KEYS: &[&str] = &["Speed", "Accel", "Maneuver"];
    const EXPECTING: &str = "an object of stats";
}

impl Model {
    pub(super) fn from_folder(folder: &Path, resources: &mut Resources) -> Result<Self> {
        // A page has files, but no folders to ask about.
        if !cfg!(target_arch = "wasm32") && !folder.is_dir() {
            let cause = if folder.exists() {
                "this is a file"
            } else {
                "no such folder"
            };
            return Err(Error::new(format_args!(
                "{}: {cause}; a ship is a folder with {JSON} and {SHEET}",
                folder.display()
            )));
        }
        let json = read_text(folder.join(JSON), &Limits::default())?;
        Self::new(
            folder,
            &json,
            read_image(folder.join(SHEET), &Limits::default())?,
            resources,
        )
    }

    pub(super) fn built_in(name: &str, resources: &mut Resources) -> Result<Self> {
        let (json, sheet): (_, &[u8]) = match name {
            "dart" => (
                include_str!("../../assets/ships/dart/ship.json"),
                include_bytes!("../../assets/ships/dart/sheet-alpha.png"),
            ),
            "mule" => (
                include_str!("../../assets/ships/mule/ship.json"),
                include_bytes!("../../assets/ships/mule/sheet-alpha.png"),
            ),
            _ => {
                return Err(Error::usage(format_args!(
                    "--ship cannot be {name:?}: it takes dart or mule"
                )));
            }
        };
        Self::new(
            name.as_ref(),
            json,
            decode_image(sheet, &Limits::default())?,
            resources,
        )
    }

    fn new(folder: &Path, json: &str, image: Image, resources: &mut Resources) -> Result<Self> {
        let in_json = |message: String| Cause::Invalid(message).at(folder.join(JSON));
        let file: Object<Description> =
            serde_json::from_str(json).map_err(|error| in_json(error.to_string()))?;
        let outer = file.warning("the file");
        let sprite = file.fields.sprite.unwrap_or_default();
        let stats = file.fields.stats.unwrap_or_default();
        let warnings = [outer, sprite.warning("`sprite`"), stats.warning("`stats`")];
        for warning in warnings.into_iter().flatten() {
            stage::warn(in_json(warning));
        }
        let Stats {
            speed,
            accel,
            maneuver,
        } = stats.fields;
        let stat = |name: &str, value: Option<f32>, usual: f32| match value {
            None | Some(0.0) => Ok(usual),
            Some(value @ 0.0..=1e6) => Ok(value),
            Some(value) => Err(in_json(format!(
                "{name} is {value}, and must be from 0 to 1000000"
            ))),
        };

        let (frame_size, frames) = sprite
            .fields
            .check(image.size())
            .map_err(|message| Cause::Invalid(message).at(folder.join(SHEET)))?;
        let grid = Sheet::grid(resources.texture_add(image, Filter::Nearest), frame_size)?;
        Ok(Self {
            sheet: HeadingSheet::new(Sheet::new(grid.frames()[..frames].to_vec())?),
            top_speed: stat("Speed", speed, 300.0)? * 0.6,
            thrust: stat("Accel", accel, 300.0)? * 0.6,
            turn_rate: stat("Maneuver", maneuver, 3.0)? * 40.0,
        })
    }
}

impl Layout {
    /// The size of a frame and the number of frames, if they fit an image of size `image`.
    fn check(self, image: UVec2) -> Result<(UVec2, usize), String> {
        let axis = |side: u32, frame: Option<Count>, count: Option<Count>| {
            let count = count
                .map(u32::from)
                .or_else(|| side.checked_div(frame?.into()))
                .unwrap_or(6);
            (frame.map_or(side / count.max(1), u32::from), count)
        };
        let (width, columns) = axis(image.x, self.frame_width, self.columns);
        let (height, rows) = axis(image.y, self.frame_height, self.rows);
        let (wanted, frames) = (
            uvec2(width * columns, height * rows),
            self.frames.map_or(36, u32::from),
        );
        let sheet = format!("the sheet is {}x{}", image.x, image.y);
        if wanted != image {
            return Err(format!(
                "{sheet}, but {JSON} describes {}x{} ({columns} by {rows} frames of {width}x{height})",
                wanted.x, wanted.y
            ));
        }
        if !(1..=columns * rows).contains(&frames) {
            return Err(format!(
                "{sheet} and holds {} frames of {width}x{height}, but {JSON} asks for {frames}",
                columns * rows
            ));
        }
        Ok((uvec2(width, height), frames as usize))
    }
}
