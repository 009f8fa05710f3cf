use stage_assets::{AssetError, Cause, Load};
use stage_core::glam::{BVec2, Vec2, uvec2};
use stage_core::{Blend, Color};

use super::cells::read_grid;
use super::document::Document;
use super::element::Element;
use super::gids::Gids;
use super::project::Usage;
use super::projection::{Projection, layer_shift, orient};
use super::reader::Reader;
use crate::error::quoted;
use crate::{Layer, LayerContent, Level, RenderOrder};

const ORDERS: [(&str, RenderOrder); 4] = [
    ("right-down", RenderOrder::RightDown),
    ("right-up", RenderOrder::RightUp),
    ("left-down", RenderOrder::LeftDown),
    ("left-up", RenderOrder::LeftUp),
];

const BLENDS: [(&str, Blend); 4] = [
    ("normal", Blend::Normal),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
];

/// Reads a map in either form. `project` is the path of the game's project file.
pub(crate) async fn load_level(
    load: &Load,
    text: &str,
    project: Option<&str>,
) -> Result<Level, Cause> {
    let document = Document::parse(text, "map", load.limits())?;
    let root = document.root();
    let level = header(root)?;
    let mut reader = Reader::gather(load, root, project).await?;
    let mut map = Map {
        gids: Gids::read(root, &mut reader)?,
        reader,
        level: &level,
    };
    let layers = map.layers(root)?;
    map.gids.finish(load)?;
    Ok(Level {
        layers,
        properties: map.reader.properties(root, Usage::Map)?,
        tilesets: map
            .gids
            .tilesets
            .iter()
            .map(|set| set.tileset.clone())
            .collect(),
        ..level
    })
}

/// What the `<map>` tag itself says. It is read first, so that a map that we cannot draw is
/// refused for that, whatever else is wrong.
pub(super) fn header(map: Element<'_>) -> Result<Level, Cause> {
    if let Some(version) = map.attribute("version")
        && version
            .split('.')
            .next()
            .and_then(|major| major.parse::<u32>().ok())
            > Some(1)
    {
        return Err(map.unsupported(format_args!(
            "version {} of the map format",
            quoted(version)
        )));
    }

    let size = match map.flag("infinite")? {
        Some(true) => None,
        _ => Some(uvec2(
            map.needed_count("width")?,
            map.needed_count("height")?,
        )),
    };
    let mut level = Level {
        size,
        order: map.choice("renderorder", "render order", &ORDERS)?,
        background: map.color("backgroundcolor")?,
        parallax_origin: map.pair("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
        class: map.string("class"),
        ..Level::new(uvec2(map.side("tilewidth")?, map.side("tileheight")?).as_vec2())
    };
    orient(map, &mut level)?;
    Ok(level)
}

struct Map<'a> {
    reader: Reader<'a>,
    gids: Gids,
    level: &'a Level,
}

impl<'a> Map<'a> {
    fn layers(&mut self, parent: Element<'a>) -> Result<Vec<Layer>, Cause> {
        let mut layers = Vec::new();
        for element in parent.children() {
            let content = match element.name() {
                "group" => LayerContent::Group(self.layers(element)?),
                "layer" | "objectgroup" | "imagelayer" => self.content(element)?,
                _ => continue,
            };
            self.add_layer(element, content, &mut layers)?;
        }
        Ok(layers)
    }

    // This and `add_layer` are kept out of the recursion, so that its frames stay small.
    #[inline(never)]
    fn content(&mut self, layer: Element<'a>) -> Result<LayerContent, Cause> {
        Ok(match layer.name() {
            "layer" => LayerContent::Tiles(read_grid(
                layer,
                self.level,
                &self.gids,
                &mut self.reader.budget,
            )?),
            "objectgroup" => {
                let space = Projection::of(self.level.geometry());
                LayerContent::Objects(self.reader.objects(layer, &mut self.gids, space)?)
            }
            _ => {
                let repeats = BVec2::new(
                    layer.flag("repeatx")? == Some(true),
                    layer.flag("repeaty")? == Some(true),
                );
                let image = match self.reader.images.find(layer)? {
                    // Artists hide the sketch that they drew over, and do not hand it on.
                    Err(error) if layer.flag("visible")? == Some(false) => {
                        self.reader
                            .load
                            .warn(format_args!("a hidden layer has no image: {error}"));
                        None
                    }
                    Err(error) => return Err(AssetError::clone(&error).into()),
                    Ok(image) => image,
                };
                image.map_or(LayerContent::Objects(Vec::new()), |image| {
                    LayerContent::Image(image, repeats)
                })
            }
        })
    }

    #[inline(never)]
    fn add_layer(
        &mut self,
        element: Element<'a>,
        content: LayerContent,
        layers: &mut Vec<Layer>,
    ) -> Result<(), Cause> {
        self.reader.budget.chunk(element)?;
        // Before there were offsets, tile layers were moved in cells and images in pixels.
        let old_offset = match element.name() {
            "layer" => layer_shift(element, self.level)?,
            "imagelayer" if element.attribute("offsetx").is_none() => {
                element.pair("x", "y", Vec2::ZERO)?
            }
            _ => Vec2::ZERO,
        };
        layers.push(Layer {
            name: element.string("name"),
            class: element.string("class"),
            content,
            offset: element.pair("offsetx", "offsety", Vec2::ZERO)? + old_offset,
            visible: element.flag("visible")?.unwrap_or(true),
            alpha: element.number("opacity")?.unwrap_or(1.0),
            tint: element.color("tintcolor")?.unwrap_or(Color::WHITE),
            parallax: element.pair("parallaxx", "parallaxy", Vec2::ONE)?,
            blend: element.choice("mode", "blend mode", &BLENDS)?,
            properties: self.reader.properties(element, Usage::Layer)?,
            ..Layer::default()
        });
        Ok(())
    }
}
