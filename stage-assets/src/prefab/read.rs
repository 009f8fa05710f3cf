//! From text to a flat list of nodes.

use super::effects;
use super::fields::{self, Field};
use super::size::check_nodes;
use super::{Node, Tree, VERSION};
use crate::limits::check;
use crate::ron_text::{Cursor, Seen};
use crate::{Cause, Limits};

pub(super) fn read(text: &str, limits: &Limits) -> Result<Tree, Cause> {
    const NAMES: [&str; 4] = ["version", "root", "meshes", "materials"];
    let mut cursor = Cursor::new(text)?;
    let (mut tree, mut seen) = (Tree::default(), Seen::default());
    cursor.open("Prefab")?;
    while let Some(field) = cursor.field(&NAMES, &mut seen)? {
        match NAMES[field] {
            "version" => check_version(cursor.value()?)?,
            "root" => tree.nodes = read_nodes(&mut cursor, limits)?,
            "meshes" => tree.meshes = cursor.value()?,
            _ if effects::ARE_READ => tree.materials = cursor.value()?,
            name => return Err(effects::lacks_feature(name, &cursor)),
        }
        cursor.end_item(")")?;
    }
    cursor.expect_end()?;
    match (0..2).find(|&needed| !seen.has(needed)) {
        Some(missing) => Err(Cause::Invalid(format!(
            "it has no `{}`; a prefab is `(version: {VERSION}, root: (...))`",
            NAMES[missing]
        ))),
        None => Ok(tree),
    }
}

pub(super) fn check_size(nodes: u64, levels: u64, limits: &Limits) -> Result<(), Cause> {
    check(nodes, "cells", limits.cells, || format!("{nodes} nodes"))?;
    limits.check_nesting(levels)
}

fn check_version(version: u32) -> Result<(), Cause> {
    if (1..=VERSION).contains(&version) {
        return Ok(());
    }
    Err(Cause::Unsupported(format!(
        "version {version} of the prefab format (this build reads version {VERSION})"
    )))
}

fn read_nodes(cursor: &mut Cursor<'_>, limits: &Limits) -> Result<Vec<Node>, Cause> {
    let mut nodes: Vec<Node> = Vec::new();
    // The nodes whose lists of children the cursor is in.
    let mut parents = Vec::new();
    loop {
        let ended = match parents.last() {
            Some(_) if cursor.take("]")? => parents.pop(),
            _ => None,
        };
        if ended.is_some() {
            cursor.end_item(")")?;
        } else {
            check_nodes(nodes.len() as u64 + 1, parents.len() as u64 + 1, limits)?;
            nodes.push(Node {
                level: parents.len(),
                offset: cursor.offset(),
                ..Node::default()
            });
            cursor.open("Node")?;
        }
        let index = ended.unwrap_or(nodes.len() - 1);
        if read_up_to_children(cursor, &mut nodes[index])? {
            parents.push(index);
        } else if parents.is_empty() {
            return Ok(nodes);
        } else {
            cursor.end_item("]")?;
        }
    }
}

/// Reads fields until it enters the list of children, or else leaves the node and returns false.
fn read_up_to_children(cursor: &mut Cursor<'_>, node: &mut Node) -> Result<bool, Cause> {
    while let Some(index) = cursor.field(fields::NAMES, &mut node.given)? {
        match fields::ALL[index] {
            Field::children => return cursor.expect("[").map(|()| true),
            Field::content => node.text = Some(cursor.value()?),
            field => fields::read(field, cursor, node)?,
        }
        cursor.end_item(")")?;
    }
    Ok(false)
}
