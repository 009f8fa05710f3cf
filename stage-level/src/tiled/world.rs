//! `.world` files, which place maps by a list or by patterns in their names.

use std::collections::BTreeSet;

use regex_lite::{Regex, RegexBuilder};
use stage_assets::{Cause, Load, resolve_path};
use stage_core::Rect;
use stage_core::glam::{Vec2, uvec2, vec2};

use super::document::Document;
use super::element::{Element, parsed};
use super::map::header;
use crate::error::quoted;
use crate::{WorldLevel, WorldMap};

/// Each pattern is tried on each file of the folder.
const MOST_PATTERNS: usize = 64;
/// The most that a compiled pattern may take. The time to match grows with it.
const PATTERN_BYTES: usize = 32 << 10;

pub(crate) async fn load_world(load: &Load, text: &str) -> Result<WorldMap, Cause> {
    let document = Document::parse(text, "world", load.limits())?;
    let root = document.root();
    let (mut levels, mut requests) = (Vec::new(), Vec::new());
    for map in root.all("map") {
        let file = map.needed("fileName")?;
        let pos = map.pair("x", "y", Vec2::ZERO)?;
        let size = map.pair("width", "height", Vec2::ZERO)?;
        // Worlds that were written by hand, or before Tiled 1.4, leave the size to the map.
        if size.min_element() <= 0.0 {
            requests.push((levels.len(), load.asset::<MapSize>(file)));
        }
        levels.push(level(load, file, pos, size.max(Vec2::ZERO)));
    }
    for (index, request) in requests {
        let rect = &mut levels[index].rect;
        match request.await {
            Ok(size) => rect.max = rect.min + size.0,
            Err(error) => load.warn(format_args!("a map has no size in it: {error}")),
        }
    }

    if let Some(extra) = root.all("pattern").nth(MOST_PATTERNS) {
        return Err(extra.unsupported(format_args!("a world with over {MOST_PATTERNS} patterns")));
    }
    let patterns: Result<Vec<_>, _> = root.all("pattern").map(Pattern::read).collect();
    let patterns = patterns?;
    if !patterns.is_empty() {
        let listed: BTreeSet<_> = levels.iter().map(|level| level.path.clone()).collect();
        for file in load.list("").await? {
            let found = patterns.iter().find_map(|pattern| pattern.place(&file));
            let found = found.map(|(pos, size)| level(load, &file, pos, size));
            levels.extend(found.filter(|level| !listed.contains(&level.path)));
        }
    }
    if levels.is_empty() {
        load.warn("it lists no maps, and no file beside it matches a pattern");
    }
    Ok(WorldMap {
        name: stem(load.path()).into(),
        levels,
        ..WorldMap::default()
    })
}

fn level(load: &Load, file: &str, pos: Vec2, size: Vec2) -> WorldLevel {
    let path = resolve_path(load.path(), file);
    WorldLevel {
        name: stem(&path).into(),
        id: resolve_path("", file),
        rect: Rect::from_pos_size(pos, size),
        path,
        ..WorldLevel::default()
    }
}

/// A file's name without its folder and its extension.
fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Finds a map's column and row in the name of its file.
struct Pattern {
    regex: Regex,
    step: Vec2,
    offset: Vec2,
    size: Vec2,
}

impl Pattern {
    fn read(element: Element<'_>) -> Result<Self, Cause> {
        let source = element.needed("regexp")?;
        let fault = |cause| element.fault(format_args!("the pattern {} {cause}", quoted(source)));
        let regex = RegexBuilder::new(source).size_limit(PATTERN_BYTES).build();
        let regex = regex.map_err(|error| fault(format!("cannot be used: {error}")))?;
        if regex.captures_len() != 3 {
            return Err(fault("must capture two numbers, for x and y".into()));
        }
        let step = element.pair("multiplierX", "multiplierY", Vec2::ONE)?;
        let size = element.pair("mapWidth", "mapHeight", step.abs())?;
        if step.abs().min(size).min_element() <= 0.0 {
            return Err(fault(
                "needs multipliers that are not 0, and a size above 0".into(),
            ));
        }
        Ok(Self {
            regex,
            step,
            offset: element.pair("offsetX", "offsetY", Vec2::ZERO)?,
            size,
        })
    }

    /// The position and the size of the map in a file, if its name matches.
    fn place(&self, file: &str) -> Option<(Vec2, Vec2)> {
        let found = self.regex.captures(file)?;
        // As in Tiled, what is no number counts as zero.
        let number = |group| {
            found
                .get(group)
                .and_then(|text| parsed::<i32>(text.as_str()))
        };
        let [x, y] = [1, 2].map(|group| number(group).unwrap_or(0) as f32);
        Some((vec2(x, y) * self.step + self.offset, self.size))
    }
}

/// The size of a map, which is read without its tilesets.
pub(super) struct MapSize(Vec2);

pub(super) async fn load_size(load: Load) -> Result<MapSize, Cause> {
    let text = load.text().await?;
    let document = Document::parse(&text, "map", load.limits())?;
    let (root, mut level) = (document.root(), header(document.root())?);
    // An infinite map still has the size that it was made with.
    level.size = Some(uvec2(
        root.needed_count("width")?,
        root.needed_count("height")?,
    ));
    Ok(MapSize(level.bounds().size()))
}
