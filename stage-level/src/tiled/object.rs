use stage_assets::Cause;
use stage_core::glam::{Vec2, vec2};

use super::element::{Element, finite};
use super::gids::Gids;
use super::reader::Reader;
use crate::{Object, ObjectShape, Tile};

impl<'a> Reader<'a> {
    /// The objects of a layer, from back to front.
    pub(super) fn objects(
        &mut self,
        layer: Element<'a>,
        gids: &mut Gids,
    ) -> Result<Vec<Object>, Cause> {
        let mut objects = Vec::new();
        for element in layer.all("object") {
            let mut object = self.object(element, gids)?;
            self.inherit_from_tile(&mut object, element, gids)?;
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
        Ok(Object {
            id: element.count("id")?.unwrap_or(0),
            name: element.attribute("name").map_or(base.name, Into::into),
            class: element.class().map_or(base.class, Into::into),
            pos: element.pair("x", "y", Vec2::ZERO)?,
            size: element.pair("width", "height", base.size)?,
            rotation: element
                .number("rotation")?
                .map_or(base.rotation, f32::to_radians),
            shape: shape(element, gids)?.unwrap_or(base.shape),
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
    ) -> Result<(), Cause> {
        let ObjectShape::Tile(tile) = object.shape else {
            return Ok(());
        };
        let Some(info) = gids.info(tile) else {
            return Ok(());
        };
        self.budget.copy(element, &info.class)?;
        self.budget.copy(element, &info.properties)?;
        object.anchor = gids.tilesets[tile.tileset()].anchor;
        if object.class.is_empty() {
            object.class.clone_from(&info.class);
        }
        for (name, value) in info.properties.iter() {
            if object.properties.get(name).is_none() {
                object.properties.set(name, value.clone());
            }
        }
        Ok(())
    }
}

/// `None` if the element does not say.
fn shape(object: Element<'_>, gids: &Gids) -> Result<Option<ObjectShape>, Cause> {
    let tile = gids.tile(object.count("gid")?.unwrap_or(0));
    match tile.map_err(|cause| object.fault(format_args!("this object shows {cause}")))? {
        Some(tile) if tile.is_transposed() => {
            return Err(object.unsupported("an object flipped along its diagonal"));
        }
        Some(tile) => return Ok(Some(ObjectShape::Tile(tile))),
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
