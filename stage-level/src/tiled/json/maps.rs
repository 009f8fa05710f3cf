//! Maps, tilesets and templates.

use std::collections::BTreeMap;

use stage_assets::Cause;

use super::{Builder, Members, Node, Raw};
use crate::error::quoted;

const IMAGE: [(&str, &str); 4] = [
    ("image", "source"),
    ("imagewidth", "width"),
    ("imageheight", "height"),
    ("transparentcolor", "trans"),
];

impl<'a> Builder<'a, '_> {
    pub(super) fn map(&mut self, members: &Members<'a>) -> Result<Node<'a>, Cause> {
        let mut map = self.with_properties("map", members)?;
        self.each(&mut map, members.get("tilesets"), Self::tileset)?;
        self.each(&mut map, members.get("layers"), Self::layer)?;
        Ok(map)
    }

    pub(super) fn template(&mut self, members: &Members<'a>) -> Result<Node<'a>, Cause> {
        let mut template = self.empty("template", members.raw)?;
        if let Some(tileset) = members.get("tileset") {
            template.children.push(self.tileset(tileset)?);
        }
        if let Some(object) = members.get("object") {
            template.children.push(self.object(object)?);
        }
        Ok(template)
    }

    pub(super) fn tileset(&mut self, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        let members = self.members(raw)?;
        let mut tileset = self.with_properties("tileset", &members)?;
        self.add_image(&mut tileset, &members)?;
        for name in ["tileoffset", "grid"] {
            if let Some(child) = members.get(name) {
                tileset.children.push(self.leaf(name, child)?);
            }
        }
        let mut by_id = BTreeMap::new();
        match members.get("tiles") {
            // Before Tiled 1.2, tiles were keyed by their ids, and their properties lay apart.
            Some(tiles) if tiles.get().starts_with('{') => {
                for (id, tile) in self.members(tiles)?.values {
                    by_id.insert(id, self.tile(tile)?);
                }
            }
            tiles => self.each(&mut tileset, tiles, Self::tile)?,
        }
        let types = self.optional_members(members.get("tilepropertytypes"))?;
        for (id, properties) in self.optional_members(members.get("tileproperties"))? {
            let mut tile = match by_id.remove(&id) {
                Some(tile) => tile,
                None => self.empty("tile", properties)?,
            };
            self.add_properties(&mut tile, properties, types.get(&id).copied())?;
            by_id.insert(id, tile);
        }
        for (id, mut tile) in by_id {
            tile.set("id", id);
            tileset.children.push(tile);
        }
        Ok(tileset)
    }

    fn tile(&mut self, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        let members = self.members(raw)?;
        let mut tile = self.with_properties("tile", &members)?;
        self.add_image(&mut tile, &members)?;
        if let Some(shapes) = members.get("objectgroup") {
            let mut group = self.empty("objectgroup", shapes)?;
            let objects = self.members(shapes)?.get("objects");
            self.each(&mut group, objects, Self::object)?;
            tile.children.push(group);
        }
        if let Some(frames) = members.get("animation") {
            let mut animation = self.empty("animation", frames)?;
            self.each(&mut animation, Some(frames), |this, frame| {
                this.leaf("frame", frame)
            })?;
            tile.children.push(animation);
        }
        Ok(tile)
    }

    fn layer(&mut self, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        let (mut layer, inner) = self.layer_alone(raw)?;
        self.each(&mut layer, inner, Self::layer)?;
        Ok(layer)
    }

    /// A layer, and a group's layers. It is kept out of the recursion, whose frames stay small.
    #[inline(never)]
    fn layer_alone(&mut self, raw: Raw<'a>) -> Result<(Node<'a>, Option<Raw<'a>>), Cause> {
        let members = self.members(raw)?;
        let kind = (members.get("type"))
            .ok_or_else(|| self.fault(raw, "this layer needs a `type`".into()))?;
        let name = match &*self.scalar(kind)? {
            "tilelayer" => "layer",
            "objectgroup" => "objectgroup",
            "imagelayer" => "imagelayer",
            "group" => "group",
            other => return Err(self.fault(kind, format!("{} is no type of layer", quoted(other)))),
        };
        let mut layer = self.with_properties(name, &members)?;
        match name {
            "layer" => self.add_data(&mut layer, &members)?,
            "objectgroup" => self.each(&mut layer, members.get("objects"), Self::object)?,
            "imagelayer" => self.add_image(&mut layer, &members)?,
            _ => return Ok((layer, members.get("layers"))),
        }
        Ok((layer, None))
    }

    fn add_data(&mut self, layer: &mut Node<'a>, members: &Members<'a>) -> Result<(), Cause> {
        let mut data = self.empty("data", members.get("data").unwrap_or(members.raw))?;
        // An array of numbers is read as the CSV that lies between its brackets.
        if (layer.attribute("encoding")).is_none_or(|encoding| encoding.value.is_empty()) {
            data.set("encoding", "csv");
        }
        let names = ["encoding", "compression", "startx", "starty"];
        self.copy(&mut data, members, &names.map(|name| (name, name)))?;
        self.set_text(&mut data, members.get("data"))?;
        self.each(&mut data, members.get("chunks"), |this, raw| {
            let members = this.members(raw)?;
            let mut chunk = this.empty("chunk", raw)?;
            let names = ["x", "y", "width", "height"];
            this.copy(&mut chunk, &members, &names.map(|name| (name, name)))?;
            this.set_text(&mut chunk, members.get("data"))?;
            Ok(chunk)
        })?;
        layer.children.push(data);
        Ok(())
    }

    fn object(&mut self, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        let members = self.members(raw)?;
        let mut object = self.with_properties("object", &members)?;
        if let Some(raw) = members.get("text") {
            let members = self.members(raw)?;
            let mut text = self.node("text", &members)?;
            self.set_text(&mut text, members.get("text"))?;
            object.children.push(text);
        }
        for name in ["point", "ellipse", "capsule"] {
            if let Some(flag) = members.get(name).filter(|flag| flag.get() != "false") {
                object.children.push(self.empty(name, flag)?);
            }
        }
        for name in ["polyline", "polygon"] {
            if let Some(points) = members.get(name) {
                let mut shape = self.empty(name, points)?;
                shape.set("points", self.points(points)?);
                object.children.push(shape);
            }
        }
        Ok(object)
    }

    fn points(&self, array: Raw<'a>) -> Result<String, Cause> {
        let mut text = String::new();
        for point in self.items(array)? {
            let point = self.members(point)?;
            for (axis, separator) in [("x", ','), ("y", ' ')] {
                text += &point.get(axis).map_or(Ok("0".into()), |n| self.scalar(n))?;
                text.push(separator);
            }
        }
        Ok(text)
    }

    fn add_image(&mut self, parent: &mut Node<'a>, members: &Members<'a>) -> Result<(), Cause> {
        if let Some(path) = members.get("image") {
            let mut image = self.empty("image", path)?;
            self.copy(&mut image, members, &IMAGE)?;
            parent.children.push(image);
        }
        Ok(())
    }

    /// Sets a node's text to a string, or to what an array has between its brackets.
    fn set_text(&self, node: &mut Node<'a>, value: Option<Raw<'a>>) -> Result<(), Cause> {
        let Some(value) = value else { return Ok(()) };
        let items = value.get().strip_prefix('[');
        node.text = match items.and_then(|items| items.strip_suffix(']')) {
            Some(items) => items.into(),
            None => self.scalar(value)?,
        };
        node.text_start = self.start(value) + 1;
        Ok(())
    }
}
