use stage_assets::Cause;
use stage_core::glam::{Vec2, vec2};

use super::element::{Element, finite, gid};
use super::gids::Gids;
use super::project::Usage;
use super::projection::Projection;
use super::reader::Reader;
use super::text;
use crate::{Object, ObjectShape, Tile};

impl<'a> Reader<'a> {
    /// The objects of a layer, from back to front.
    pub(super) fn objects(
        &mut self,
        layer: Element<'a>,
        gids: &mut Gids,
        space: Projection,
    ) -> Result<Vec<Object>, Cause> {
        let mut objects = Vec::new();
        for element in layer.all("object") {
            let mut object = self.object(element, gids)?;
            self.inherit_from_tile(&mut object, element, gids, space)?;
            self.inherit_from_class(&mut object, element)?;
            space.apply(&mut object);
            objects.push(object);
        }
        if layer.choice(
            "draworder",
            "draw order",
            &[("topdown", true), ("index", false)],
        )? {
            // Adding zero makes -0 equal to 0.
            objects.sort_by(|a, b| (a.pos.y + 0.0).total_cmp(&(b.pos.y + 0.0)));
        }
        Ok(objects)
    }

    /// What an `<object>` says, over what its template does.
    pub(super) fn object(
        &mut self,
        element: Element<'a>,
        gids: &mut Gids,
    ) -> Result<Object, Cause> {
        let base = self.base(element, gids)?;
        // As in Tiled, an empty name or size does not override a template's.
        let name = element.attribute("name").filter(|name| !name.is_empty());
        let size = element.pair("width", "height", Vec2::ZERO)?;
        let gid = element
            .read("gid", "the number of a tile", gid)?
            .unwrap_or(0);
        let shape = shape(element, gid, gids)?;
        let text_format = match (&shape, element.child("text")) {
            (Some(ObjectShape::Text(_)), Some(text)) => Some(Box::new(text::format(text)?)),
            (Some(_), _) => None,
            (None, _) => base.text_format,
        };
        Ok(Object {
            id: element.count("id")?.unwrap_or(0),
            name: name.map_or(base.name, Into::into),
            class: element.class().map_or(base.class, Into::into),
            pos: element.pair("x", "y", Vec2::ZERO)?,
            size: Vec2::select(size.cmpeq(Vec2::ZERO), base.size, size),
            // This is for a tile that is gone. One that is not takes its tileset's.
            anchor: if gid == 0 { base.anchor } else { Vec2::Y },
            rotation: element
                .number("rotation")?
                .map_or(base.rotation, f32::to_radians),
            shape: shape.unwrap_or(base.shape),
            text_format,
            visible: element.flag("visible")?.unwrap_or(base.visible),
            alpha: element.number("opacity")?.unwrap_or(base.alpha),
            properties: self.overlay(base.properties, element)?,
            ..Object::default()
        })
    }

    fn base(&mut self, element: Element<'a>, gids: &mut Gids) -> Result<Object, Cause> {
        let Some(template) = self.template(element) else {
            return Ok(Object::default());
        };
        self.budget.copy(element, &template.object)?;
        let mut base = template.object.clone();
        if let ObjectShape::Tile(tile) = &mut base.shape {
            let index = gids.adopt(&template.gids.tilesets[tile.tileset()], element, self)?;
            *tile = Tile::of(index, tile.id()).with_flip_bits(tile.bits());
        }
        Ok(base)
    }

    fn inherit_from_tile(
        &mut self,
        object: &mut Object,
        element: Element<'a>,
        gids: &Gids,
        space: Projection,
    ) -> Result<(), Cause> {
        let ObjectShape::Tile(tile) = object.shape else {
            return Ok(());
        };
        let Some(info) = gids.info(tile) else {
            return Ok(());
        };
        let set = &gids.tilesets[tile.tileset()];
        let properties = set.written.get(&tile.id()).unwrap_or(&info.properties);
        self.budget.copy(element, &info.class)?;
        self.budget.copy(element, properties)?;
        object.anchor = set.anchor.unwrap_or(space.anchor);
        if object.class.is_empty() {
            object.class.clone_from(&info.class);
        }
        object.properties.inherit(properties);
        Ok(())
    }

    pub(super) fn inherit_from_class(
        &mut self,
        object: &mut Object,
        element: Element<'a>,
    ) -> Result<(), Cause> {
        self.complete(
            &mut object.properties,
            (Usage::Object, &object.class),
            element,
        )
    }
}

/// `None` if the element does not say.
fn shape(object: Element<'_>, gid: u32, gids: &Gids) -> Result<Option<ObjectShape>, Cause> {
    let tile = gids.tile(gid, None);
    match tile.map_err(|cause| object.fault(format_args!("this object shows {cause}")))? {
        Some(tile) if tile.is_transposed() => {
            return Err(object.unsupported("an object flipped along its diagonal"));
        }
        Some(tile) => return Ok(Some(ObjectShape::Tile(tile))),
        None if gid != 0 => return Ok(Some(ObjectShape::Rect)),
        None => {}
    }
    for child in object.children() {
        return Ok(Some(match child.name() {
            "ellipse" => ObjectShape::Ellipse,
            "capsule" => ObjectShape::Capsule,
            "point" => ObjectShape::Point,
            "polygon" => ObjectShape::Polygon(points(child)?),
            "polyline" => ObjectShape::Polyline(points(child)?),
            "text" => ObjectShape::Text(child.text().into_owned()),
            _ => continue,
        }));
    }
    Ok(None)
}

fn points(element: Element<'_>) -> Result<Vec<Vec2>, Cause> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(vec2(finite(x)?, finite(y)?))
    };
    let points = element.read("points", "pairs such as \"0,0 8,-4.5\"", |text| {
        text.split_whitespace().map(point).collect()
    })?;
    points.ok_or_else(|| element.lacks("points"))
}
