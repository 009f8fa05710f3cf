//! From text to a flat list of nodes.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::fields::{self, Field};
use super::{Node, Tree, VERSION, ron_options};
use crate::limits::check;
use crate::{Cause, Limits};

/// ron recurses once for each level, so no limit can allow more than a stack holds.
const MAX_NESTING: u64 = 512;

pub(super) fn read(text: &str, limits: &Limits) -> Result<Tree, Cause> {
    let mut reader = Reader {
        tree: Tree::default(),
        limits,
        refusal: None,
    };
    let Err(error) = ron_options().from_str_seed(text, FileSeed(&mut reader)) else {
        return Ok(reader.tree);
    };
    let ron::error::Span { start, end } = error.span;
    let last_line = text.trim_end().split('\n').enumerate().last();
    let last = last_line.map(|(index, line)| (index + 1, line.chars().count()));
    let is_syntax = !matches!(error.code, ron::Error::MissingStructField { .. });
    let mut message = if is_syntax && Some((end.line, end.col)) > last {
        "the file is cut off, or a bracket is not closed".into()
    } else {
        error.code.to_string()
    };
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    Err(reader.refusal.unwrap_or(Cause::Syntax {
        line: start.line as u32,
        column: start.col as u32,
        message,
    }))
}

pub(super) fn check_size(nodes: u64, levels: u64, limits: &Limits) -> Result<(), Cause> {
    check(nodes, "cells", limits.cells, || format!("{nodes} nodes"))?;
    let nesting = limits.nesting.min(MAX_NESTING);
    check(levels, "nesting", nesting, || {
        format!("{levels} levels deep")
    })
}

struct Reader<'a> {
    tree: Tree,
    limits: &'a Limits,
    /// A cause that would lose its kind on the way through serde.
    refusal: Option<Cause>,
}

// What does not recurse is kept out of line, so that each level takes little stack.
impl Reader<'_> {
    fn refuse<E: Error>(&mut self, cause: Cause) -> E {
        E::custom(self.refusal.insert(cause))
    }

    #[inline(never)]
    fn add_node<E: Error>(&mut self, level: usize) -> Result<usize, E> {
        let index = self.tree.nodes.len();
        let allowed = check_size(index as u64 + 1, level as u64 + 1, self.limits);
        allowed.map_err(|cause| self.refuse(cause))?;
        self.tree.nodes.push(Node {
            level,
            ..Node::default()
        });
        Ok(index)
    }

    /// Reads up to the end of the node, or else up to its children and returns true.
    #[inline(never)]
    fn read_fields<'de, A: MapAccess<'de>>(
        &mut self,
        index: usize,
        map: &mut A,
    ) -> Result<bool, A::Error> {
        let node = &mut self.tree.nodes[index];
        while let Some(field) = map.next_key()? {
            if node.given.has(field) {
                return Err(Error::duplicate_field(fields::NAMES[field as usize]));
            }
            node.given.set(field, true);
            match field {
                Field::children => return Ok(true),
                Field::content => node.text = Some(map.next_value()?),
                field => fields::read(field, map, &mut node.place)?,
            }
        }
        Ok(false)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum FileField {
    Version,
    Root,
    Meshes,
}

const FILE_FIELDS: [&str; 3] = ["version", "root", "meshes"];

struct FileSeed<'a, 'b>(&'a mut Reader<'b>);

impl<'de> DeserializeSeed<'de> for FileSeed<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct("Prefab", &FILE_FIELDS, self)
    }
}

impl<'de> Visitor<'de> for FileSeed<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a prefab")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut seen = [false; FILE_FIELDS.len()];
        while let Some(field) = map.next_key::<FileField>()? {
            if std::mem::replace(&mut seen[field as usize], true) {
                return Err(Error::duplicate_field(FILE_FIELDS[field as usize]));
            }
            match field {
                FileField::Version => {
                    let version: u32 = map.next_value()?;
                    if !(1..=VERSION).contains(&version) {
                        return Err(self.0.refuse(Cause::Unsupported(format!(
                            "version {version} of the prefab format (this build reads version {VERSION})"
                        ))));
                    }
                }
                FileField::Root => map.next_value_seed(NodeSeed(self.0, 0))?,
                FileField::Meshes => self.0.tree.meshes = map.next_value()?,
            }
        }
        let required = [FileField::Version, FileField::Root].map(|field| field as usize);
        match required.into_iter().find(|&field| !seen[field]) {
            Some(missing) => Err(Error::missing_field(FILE_FIELDS[missing])),
            None => Ok(()),
        }
    }
}

/// One node at a level.
struct NodeSeed<'a, 'b>(&'a mut Reader<'b>, usize);

impl<'de> DeserializeSeed<'de> for NodeSeed<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct("Node", fields::NAMES, self)
    }
}

impl<'de> Visitor<'de> for NodeSeed<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a node")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(reader, level) = self;
        let index = reader.add_node(level)?;
        while reader.read_fields(index, &mut map)? {
            map.next_value_seed(ChildrenSeed(reader, level + 1))?;
        }
        Ok(())
    }
}

/// A list of nodes at a level.
struct ChildrenSeed<'a, 'b>(&'a mut Reader<'b>, usize);

impl<'de> DeserializeSeed<'de> for ChildrenSeed<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for ChildrenSeed<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of nodes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut nodes: A) -> Result<(), A::Error> {
        while nodes.next_element_seed(NodeSeed(self.0, self.1))?.is_some() {}
        Ok(())
    }
}
