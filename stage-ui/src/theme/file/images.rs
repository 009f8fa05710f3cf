//! The nine-slices that a file names.

use std::collections::BTreeMap;

use stage_assets::Load;
use stage_assets::ron_text::Cursor;
use stage_core::glam::uvec2;
use stage_core::{Filter, Region};
use stage_paint::NineSlice;

use super::read::Description;
use super::values::{Read, SCALE, fields, number, sides, variant};

pub(super) type Images<'a> = BTreeMap<&'a str, NineSlice>;

#[derive(Default)]
pub(super) struct ImageFields {
    file: Option<String>,
    rect: Option<(u32, u32, u32, u32)>,
    borders: Option<[u32; 4]>,
    scale: Option<f32>,
    tiled: Option<bool>,
    filter: Option<Filter>,
}

pub(super) fn read(cursor: &mut Cursor<'_>) -> Read<ImageFields> {
    const NAMES: [&str; 6] = ["file", "rect", "borders", "scale", "tiled", "filter"];
    const FILTERS: [(&str, Filter); 2] = [("Linear", Filter::Linear), ("Nearest", Filter::Nearest)];
    let mut image = ImageFields::default();
    fields(cursor, "Image", &NAMES, &mut |cursor, field| {
        match field {
            "file" => image.file = Some(cursor.value()?),
            "rect" => image.rect = Some(cursor.value()?),
            "borders" => image.borders = Some(sides(cursor, field, |cursor| cursor.value())?),
            "scale" => image.scale = Some(number(cursor, field, SCALE)?),
            "tiled" => image.tiled = Some(cursor.value()?),
            _ => image.filter = Some(variant(cursor, &FILTERS)?),
        }
        Ok(())
    })?;
    Ok(image)
}

pub(super) async fn load<'a>(file: &'a Description, source: &str, load: &Load) -> Read<Images<'a>> {
    let defaults = &file.image_defaults;
    // All are asked for before any is awaited, so that a page fetches them side by side.
    let mut requests = Vec::new();
    for (name, image) in &file.images {
        let Some(path) = image.file.as_ref().or(defaults.file.as_ref()) else {
            let message = format!("the image {:?} needs a `file`", name.value);
            return Err(name.error(source, message));
        };
        let mut options = load.texture_options().clone();
        options.filter = image.filter.or(defaults.filter).or(options.filter);
        requests.push(load.asset_with::<Region>(path, &options));
    }
    let mut images = Images::new();
    for ((name, image), request) in file.images.iter().zip(requests) {
        let slice = cut(&*request.await?, image, defaults)
            .map_err(|cause| name.error(source, format!("the image {:?}: {cause}", name.value)))?;
        images.insert(&name.value, slice);
    }
    Ok(images)
}

fn cut(whole: &Region, image: &ImageFields, defaults: &ImageFields) -> Result<NineSlice, String> {
    let region = match image.rect.or(defaults.rect) {
        Some((x, y, width, height)) => whole.part(uvec2(x, y), uvec2(width, height)),
        None => Ok(whole.clone()),
    };
    let borders = image.borders.or(defaults.borders).unwrap_or_default();
    let slice = NineSlice::new(region.map_err(|error| error.to_string())?, borders);
    let scale = image.scale.or(defaults.scale).unwrap_or(1.0);
    let slice = slice.map_err(|error| error.to_string())?.scaled(scale);
    Ok(match image.tiled.or(defaults.tiled) {
        Some(true) => slice.tiled(),
        _ => slice,
    })
}
