//! Makes random files in both of Tiled's forms at once.

use base64::Engine;
use stage_core::Rng;

use super::compress;

/// One element as XML and as JSON.
#[derive(Default)]
pub(super) struct Twin {
    tag: &'static str,
    attributes: String,
    inner: String,
    members: Vec<String>,
}

impl Twin {
    fn new(tag: &'static str) -> Self {
        Self {
            tag,
            ..Self::default()
        }
    }

    pub(super) fn xml(&self) -> String {
        format!("<{0}{1}>{2}</{0}>", self.tag, self.attributes, self.inner)
    }

    pub(super) fn json(&self) -> String {
        format!("{{{}}}", self.members.join(",\n"))
    }

    fn attribute(mut self, name: &str, value: impl ToString) -> Self {
        let value = value
            .to_string()
            .replace('&', "&amp;")
            .replace('"', "&quot;");
        self.attributes += &format!(" {name}=\"{value}\"");
        self
    }

    fn member(mut self, key: &str, json: impl ToString) -> Self {
        self.members
            .push(format!("\"{key}\": {}", json.to_string()));
        self
    }

    fn inner(mut self, xml: &str) -> Self {
        self.inner += xml;
        self
    }

    fn number(self, name: &str, value: impl ToString + Copy) -> Self {
        self.attribute(name, value).member(name, value)
    }

    fn flag(self, name: &str, value: bool) -> Self {
        self.attribute(name, u8::from(value)).member(name, value)
    }

    fn string(self, name: &str, value: &str) -> Self {
        self.attribute(name, value).member(name, quote(value))
    }

    fn child(self, child: Self) -> Self {
        self.inner(&child.xml()).member(child.tag, child.json())
    }

    /// An array in JSON. In XML its items are within `wrapper`, unless that is empty.
    fn list(self, key: &str, wrapper: &str, items: Vec<Self>) -> Self {
        let mut xml: String = items.iter().map(Self::xml).collect();
        if !wrapper.is_empty() {
            xml = format!("<{wrapper}>{xml}</{wrapper}>");
        }
        let json: Vec<_> = items.iter().map(Self::json).collect();
        self.inner(&xml)
            .member(key, format!("[{}]", json.join(",")))
    }

    fn image(self, rng: &mut Rng) -> Self {
        let (image, this) = (Self::new("image").attribute("source", "./tiles.png"), self);
        let this = this.member("image", quote("./tiles.png"));
        match rng.below(2) {
            0 => this.inner(&image.xml()),
            _ => (this.inner(&image.attribute("trans", "010000").xml()))
                .member("transparentcolor", quote("#010000")),
        }
    }

    fn properties(self, rng: &mut Rng) -> Self {
        let all = ["a", "é"].map(|name| value("property", rng, 0).string("name", name));
        self.list(
            "properties",
            "properties",
            all.into_iter().take(rng.below(3)).collect(),
        )
    }
}

/// Tiled escapes slashes, and what is not ASCII.
fn quote(text: &str) -> String {
    format!("{text:?}")
        .replace('/', "\\/")
        .replace('é', "\\u00e9")
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    *rng.choose(items).unwrap()
}

fn word(rng: &mut Rng) -> &'static str {
    pick(rng, &["", "door", "café/\"x\" & y", r"a\b"])
}

fn length(rng: &mut Rng) -> f32 {
    rng.below(2000) as f32 / 7.0 - 99.0
}

fn several(rng: &mut Rng, make: impl Fn(&mut Rng) -> Twin) -> Vec<Twin> {
    (0..rng.below(4)).map(|_| make(rng)).collect()
}

fn gid(rng: &mut Rng, flip_bits: u32) -> u32 {
    (1 + rng.below(4) as u32) | (rng.below(1 << flip_bits) as u32) << (32 - flip_bits)
}

fn value(tag: &'static str, rng: &mut Rng, depth: usize) -> Twin {
    let typed = |kind| Twin::new(tag).string("type", kind);
    match rng.below(if depth < 2 { 9 } else { 7 }) {
        0 => typed("string").string("value", word(rng)),
        1 => typed("file").string("value", word(rng)),
        2 => typed("color").string("value", pick(rng, &["", "#80ff0102"])),
        3 => typed("int").number("value", length(rng) as i32),
        4 => typed("float").number("value", f64::from(length(rng))),
        5 => typed("bool").number("value", rng.below(2) == 0),
        6 => typed("object").number("value", rng.below(2)),
        7 => typed("list").list(
            "value",
            "",
            several(rng, |rng| value("item", rng, depth + 1)),
        ),
        _ => (typed("class").string("propertytype", "Loot"))
            .inner(r#"<properties><property name="gold" type="int" value="5"/></properties>"#)
            .member("value", r#"{"gold": 5}"#),
    }
}

fn object(rng: &mut Rng, shapes: usize) -> Twin {
    let mut object = Twin::new("object").number("id", rng.below(99));
    for name in ["x", "y", "width", "height", "rotation"] {
        if rng.below(4) > 0 {
            object = object.number(name, length(rng));
        }
    }
    let object = (object
        .string("name", word(rng))
        .flag("visible", rng.below(4) > 0))
    .string(pick(rng, &["type", "class"]), word(rng))
    .properties(rng);
    match rng.below(shapes) {
        0 => object,
        1 => {
            let shape = pick(rng, &["point", "ellipse", "capsule"]);
            object.inner(&Twin::new(shape).xml()).member(shape, true)
        }
        2 => {
            let (shape, x) = (pick(rng, &["polygon", "polyline"]), length(rng));
            (object.inner(&format!(r#"<{shape} points="0,1 {x},-2.5"/>"#)))
                .member(shape, format!(r#"[{{"x":0,"y":1}}, {{"y":-2.5,"x":{x}}}]"#))
        }
        3 => object.child(
            (Twin::new("text")
                .inner(" a\n&lt;b")
                .member("text", quote(" a\n<b")))
            .flag(
                pick(rng, &["wrap", "bold", "italic", "underline", "strikeout"]),
                true,
            )
            .string("halign", pick(rng, &["left", "center", "right"]))
            .string("fontfamily", word(rng))
            .number("pixelsize", rng.below(30)),
        ),
        4 => object.number("gid", gid(rng, 2)),
        _ => object.string("template", "kit"),
    }
}

/// The cells of a layer or a chunk, as the text of its XML and as its JSON.
fn cells(rng: &mut Rng, compression: Option<&str>) -> (String, String) {
    let gids = [(); 6].map(|()| gid(rng, 3) * rng.below(2) as u32);
    let Some(method) = compression else {
        return (
            gids.map(|gid| gid.to_string()).join(","),
            format!("{gids:?}"),
        );
    };
    let bytes = compress(method, gids.map(u32::to_le_bytes).as_flattened());
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    (text.clone(), quote(&text))
}

fn tile_layer(rng: &mut Rng, is_infinite: bool) -> Twin {
    let mut layer = Twin::new("layer").member("type", quote("tilelayer"));
    let mut data = Twin::new("data");
    let compression = pick(rng, &[None, None, Some(""), Some("zlib"), Some("gzip")]);
    if let Some(method) = compression {
        data = (data.attribute("encoding", "base64")).attribute("compression", method);
        layer = (layer.member("encoding", quote("base64"))).member("compression", quote(method));
    } else {
        data = data.attribute("encoding", "csv");
    }
    if !is_infinite {
        let (xml, json) = cells(rng, compression);
        return layer.inner(&data.inner(&xml).xml()).member("data", json);
    }
    let chunks = several(rng, |rng| {
        let (xml, json) = cells(rng, compression);
        let chunk = Twin::new("chunk").inner(&xml).member("data", json);
        (chunk.number("x", length(rng) as i32).number("y", -3))
            .number("width", 2)
            .number("height", 3)
    });
    let data = data.list("chunks", "", chunks);
    layer.members.extend(data.members.clone());
    layer.inner(&data.xml())
}

fn layer(rng: &mut Rng, is_infinite: bool, depth: usize) -> Twin {
    let plain = |tag| Twin::new(tag).member("type", quote(tag));
    let mut layer = match rng.below(if depth < 2 { 5 } else { 4 }) {
        0 | 1 => tile_layer(rng, is_infinite),
        2 => (plain("objectgroup").string("draworder", pick(rng, &["index", "topdown"]))).list(
            "objects",
            "",
            several(rng, |rng| object(rng, 6)),
        ),
        3 => plain("imagelayer")
            .image(rng)
            .flag("repeaty", rng.below(2) == 0),
        _ => plain("group").list(
            "layers",
            "",
            several(rng, |rng| layer(rng, is_infinite, depth + 1)),
        ),
    };
    for name in ["offsetx", "offsety", "opacity", "parallaxx"] {
        if rng.below(2) == 0 {
            layer = layer.number(name, length(rng));
        }
    }
    (layer.string("name", word(rng)).string("class", word(rng)))
        .flag("visible", rng.below(4) > 0)
        .string("tintcolor", pick(rng, &["#ff8000", "#40ffffff"]))
        .string("mode", pick(rng, &["normal", "add"]))
        .properties(rng)
}

/// It has two tiles.
pub(super) fn tileset(rng: &mut Rng) -> Twin {
    let is_sheet = rng.below(2) == 0;
    let tiles = [0, 1].map(|id| {
        let frame = |rng: &mut Rng| {
            (Twin::new("frame").number("tileid", rng.below(2))).number("duration", rng.below(99))
        };
        let shapes = several(rng, |rng| object(rng, 3));
        let tile = (Twin::new("tile").number("id", id).string("type", word(rng)))
            .list("animation", "animation", several(rng, frame))
            .child(Twin::new("objectgroup").list("objects", "", shapes))
            .properties(rng);
        if is_sheet {
            tile
        } else {
            tile.image(rng).number("x", id).number("width", 2)
        }
    });
    let tileset = (Twin::new("tileset")
        .number("tilewidth", 2)
        .number("tileheight", 2))
    .string("name", word(rng))
    .string("objectalignment", pick(rng, &["top", "unspecified"]))
    .child(
        Twin::new("tileoffset")
            .number("x", rng.below(3))
            .number("y", -1),
    )
    .list("tiles", "", tiles.into())
    .properties(rng);
    if is_sheet {
        tileset.image(rng)
    } else {
        tileset
    }
}

fn external(first: u32) -> Twin {
    Twin::new("tileset")
        .number("firstgid", first)
        .string("source", "set")
}

pub(super) fn template(rng: &mut Rng) -> Twin {
    let object = match rng.below(2) {
        0 => object(rng, 4),
        _ => object(rng, 1).number("gid", 8),
    };
    Twin::new("template").child(external(7)).child(object)
}

/// It needs a tileset in the file `set` and a template in `kit`.
pub(super) fn map(rng: &mut Rng) -> Twin {
    let is_infinite = rng.below(2) == 0;
    let layers = (0..3).map(|_| layer(rng, is_infinite, 0)).collect();
    (Twin::new("map").number("width", 3).number("height", 2))
        .number("tilewidth", 2)
        .number("tileheight", 2)
        .flag("infinite", is_infinite)
        .string("renderorder", pick(rng, &["right-down", "left-up"]))
        .string("backgroundcolor", "#102030")
        .list("layers", "", layers)
        .list(
            "tilesets",
            "",
            vec![tileset(rng).number("firstgid", 1), external(3)],
        )
        .properties(rng)
}
