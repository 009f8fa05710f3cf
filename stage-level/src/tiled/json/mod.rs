//! Tiled's JSON, turned into the elements that the same file would have as XML.
//!
//! The members of an object become attributes of the same name, and the modules here build the
//! children. Nothing is interpreted: numbers stay the text that the file has, so both forms give
//! the same values and the same errors. Each value is a slice of the file, which gives its place.

mod maps;
mod projects;
mod properties;
mod split;

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::value::RawValue;
use stage_assets::{Cause, Limits, json_text};

use super::document::DEEPEST;
use super::place::{fault_at, place};
use crate::error::quoted;

/// Three bytes of JSON can make a node, and six a member, which take far more. Each counts as this
/// much text.
const NODE_BYTES: u64 = 16;
/// A value is read again for each object and array around it. All that reading may come to this
/// many times the limit on text.
const MOST_PASSES: u64 = 32;

type Raw<'a> = &'a RawValue;

pub(super) struct Node<'a> {
    pub(super) name: &'static str,
    pub(super) start: usize,
    pub(super) text: Cow<'a, str>,
    pub(super) text_start: usize,
    pub(super) children: Vec<Self>,
    attributes: Vec<Attribute<'a>>,
}

pub(super) struct Attribute<'a> {
    name: Cow<'static, str>,
    /// What the JSON calls it, where that is not its name in XML.
    key: Option<&'static str>,
    pub(super) value: Cow<'a, str>,
    pub(super) start: usize,
}

impl Attribute<'_> {
    pub(super) fn key(&self) -> &str {
        self.key.unwrap_or(&self.name)
    }
}

impl<'a> Node<'a> {
    pub(super) fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|found| found.name == name)
    }

    /// Gives it an attribute that is no member of its own.
    fn set(&mut self, name: &'static str, value: impl Into<Cow<'a, str>>) {
        self.attributes.push(Attribute {
            name: name.into(),
            key: None,
            value: value.into(),
            start: self.start,
        });
    }
}

/// An object of the file. A member that is null counts as missing.
struct Members<'a> {
    raw: Raw<'a>,
    values: BTreeMap<String, Raw<'a>>,
}

impl<'a> Members<'a> {
    fn get(&self, key: &str) -> Option<Raw<'a>> {
        self.values.get(key).copied()
    }

    fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.get(key).is_some())
    }
}

pub(super) fn parse<'a>(
    text: &'a str,
    kind: &'static str,
    limits: &Limits,
) -> Result<Node<'a>, Cause> {
    let raw = json_text::parse(text)?;
    let mut builder = Builder {
        text,
        limits,
        depth: 0,
        nodes: Cell::new(0),
        bytes_read: Cell::new(0),
    };
    match kind {
        "project" => builder.project(raw),
        _ => builder.file(raw, kind),
    }
}

struct Builder<'a, 'b> {
    text: &'a str,
    limits: &'b Limits,
    depth: u64,
    nodes: Cell<u64>,
    bytes_read: Cell<u64>,
}

impl<'a> Builder<'a, '_> {
    fn file(&mut self, raw: Raw<'a>, kind: &'static str) -> Result<Node<'a>, Cause> {
        let members = self.members(raw)?;
        // Before Tiled 1.0 a file did not say what it was, and worlds need not.
        let found = match members.get("type") {
            Some(word) => self.scalar(word)?,
            None if members.has_any(&["layers"]) => "map".into(),
            None if members.has_any(&["object"]) => "template".into(),
            None if members.has_any(&["maps", "patterns"]) => "world".into(),
            None if members.has_any(&["tilewidth", "tiles"]) => "tileset".into(),
            None => return Err(self.fault(raw, format!("this JSON is not a Tiled {kind}"))),
        };
        match kind {
            _ if found != kind => Err(self.fault(
                raw,
                format!("this is not a Tiled {kind}: its type is {}", quoted(&found)),
            )),
            "map" => self.map(&members),
            "template" => self.template(&members),
            "tileset" => self.tileset(raw),
            _ => self.world(&members),
        }
    }

    /// A node with nothing in it, at the place of `raw`.
    fn empty(&mut self, name: &'static str, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        self.nodes.set(self.check_room(raw, 1)?);
        Ok(Node {
            name,
            start: self.start(raw),
            text: "".into(),
            text_start: self.start(raw),
            children: Vec::new(),
            attributes: Vec::new(),
        })
    }

    /// A node with every member as an attribute.
    fn node(&mut self, name: &'static str, members: &Members<'a>) -> Result<Node<'a>, Cause> {
        let mut node = self.empty(name, members.raw)?;
        node.attributes.reserve_exact(members.values.len());
        for (key, &value) in &members.values {
            node.attributes.push(Attribute {
                name: key.clone().into(),
                key: None,
                value: self.scalar(value)?,
                start: self.start(value),
            });
        }
        Ok(node)
    }

    /// The same for an object that has no children.
    fn leaf(&mut self, name: &'static str, raw: Raw<'a>) -> Result<Node<'a>, Cause> {
        self.node(name, &self.members(raw)?)
    }

    /// Gives a node some of another's members. Each pair is a key, and its name in XML.
    fn copy(
        &self,
        node: &mut Node<'a>,
        from: &Members<'a>,
        names: &[(&'static str, &'static str)],
    ) -> Result<(), Cause> {
        for &(key, name) in names {
            if let Some(value) = from.get(key) {
                node.attributes.push(Attribute {
                    name: name.into(),
                    key: Some(key),
                    value: self.scalar(value)?,
                    start: self.start(value),
                });
            }
        }
        Ok(())
    }

    /// Gives a node a child for each item of an array, if there is one.
    fn each(
        &mut self,
        parent: &mut Node<'a>,
        array: Option<Raw<'a>>,
        child: fn(&mut Self, Raw<'a>) -> Result<Node<'a>, Cause>,
    ) -> Result<(), Cause> {
        let Some(array) = array else { return Ok(()) };
        self.enter(array)?;
        for item in self.items(array)? {
            parent.children.push(child(self, item)?);
        }
        self.depth -= 1;
        Ok(())
    }

    /// Goes one level down. The caller takes one off `depth` when it comes back.
    fn enter(&mut self, raw: Raw<'a>) -> Result<(), Cause> {
        self.depth += 1;
        let allowed = self.limits.nesting.min(DEEPEST);
        if self.depth > allowed {
            let found = format!("{} levels deep", self.depth);
            return Err(self.too_large(raw, found, "nesting", allowed));
        }
        Ok(())
    }

    fn members(&self, raw: Raw<'a>) -> Result<Members<'a>, Cause> {
        let mut count = 0;
        let values = split::members(raw, self.read(raw)?, &mut count);
        self.nodes.set(self.check_room(raw, count)?);
        let mut values = values.ok_or_else(|| self.must_be(raw, "an object"))?;
        values.retain(|_, value| value.get() != "null");
        Ok(Members { raw, values })
    }

    /// They are counted later, as the nodes that they become.
    fn items(&self, raw: Raw<'a>) -> Result<Vec<Raw<'a>>, Cause> {
        let mut count = 0;
        let items = split::items(raw, self.read(raw)?, &mut count);
        self.check_room(raw, count)?;
        items.ok_or_else(|| self.must_be(raw, "an array"))
    }

    /// Counts a pass over `raw`, and returns how many more values there is room for.
    fn read(&self, raw: Raw<'a>) -> Result<u64, Cause> {
        let (bytes, allowed) = (
            self.bytes_read.get() + raw.get().len() as u64,
            self.limits.text_bytes,
        );
        self.bytes_read.set(bytes);
        if bytes / MOST_PASSES > allowed {
            let found = format!(
                "{} bytes, counting {MOST_PASSES} levels of nesting as once",
                bytes / MOST_PASSES
            );
            return Err(self.too_large(raw, found, "text_bytes", allowed));
        }
        Ok(allowed / NODE_BYTES - self.nodes.get())
    }

    /// The number of values with `more` of them, if that is within the limit.
    fn check_room(&self, raw: Raw<'a>, more: u64) -> Result<u64, Cause> {
        let (nodes, allowed) = (self.nodes.get() + more, self.limits.text_bytes);
        if nodes > allowed / NODE_BYTES {
            let found = format!("{nodes} JSON values of {NODE_BYTES} bytes each");
            return Err(self.too_large(raw, found, "text_bytes", allowed));
        }
        Ok(nodes)
    }

    /// What a string says, or else the value as it is written.
    fn scalar(&self, raw: Raw<'a>) -> Result<Cow<'a, str>, Cause> {
        let text = raw.get();
        match text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        {
            Some(inner) if inner.contains('\\') => serde_json::from_str(text)
                .map(Cow::Owned)
                .map_err(|_| self.must_be(raw, "valid Unicode")),
            Some(inner) => Ok(inner.into()),
            // Scripts that write maps often give whole numbers a point.
            None => Ok(text.strip_suffix(".0").unwrap_or(text).into()),
        }
    }

    fn start(&self, raw: Raw<'a>) -> usize {
        raw.get().as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn fault(&self, raw: Raw<'a>, message: String) -> Cause {
        fault_at(self.text, self.start(raw), message)
    }

    fn must_be(&self, raw: Raw<'a>, what: &str) -> Cause {
        self.fault(raw, format!("this must be {what}"))
    }

    fn too_large(&self, raw: Raw<'a>, found: String, limit: &'static str, allowed: u64) -> Cause {
        let (line, _) = place(self.text, self.start(raw));
        Cause::TooLarge {
            found: format!("{found}, on line {line}"),
            limit,
            allowed,
        }
    }
}
