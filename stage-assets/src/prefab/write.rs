//! From a prefab to text: a line for each node and each part of a mesh, so that diffs are short.

use std::fs::{self, File};
use std::io::Write;

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::content::{ContentText, PartText};
use super::{Node, Prefab, VERSION, fields};
use crate::path::{normalise, root};
use crate::replace::replace;
use crate::ron_text::ron_options;
use crate::{AssetError, Cause, Folder, Source, resolve_path};

/// Deeper levels are not indented further, so that the text grows with the nodes alone.
const MAX_INDENT: usize = 16;

impl Prefab {
    /// The text of a file that will be loaded as `path`. The paths in it are relative to that.
    pub fn to_ron(&self, path: &str) -> Result<String, AssetError> {
        let mut writer = Writer {
            text: format!("(\n    version: {VERSION},\n    root: "),
            options: ron_options(),
            from: self.0.path.clone(),
            to: normalise(path),
        };
        writer.prefab(self).map_err(|cause| cause.at(path))?;
        Ok(writer.text)
    }

    /// Writes it to `path` within `folder`. A file that is there is replaced whole or not at all,
    /// and keeps its permissions. A symbolic link is followed.
    pub fn save(&self, folder: &Folder, path: &str) -> Result<(), AssetError> {
        let text = self.to_ron(path)?;
        let file = folder.locate(&normalise(path));
        let made = file.parent().map_or(Ok(()), fs::create_dir_all);
        let write = |draft: &mut File| {
            draft.write_all(text.as_bytes())?;
            draft.sync_all()
        };
        made.and_then(|()| replace(&file, write))
            .map_err(|error| Cause::Io(format!("cannot write it: {error}")).at(&file))
    }
}

pub(super) struct Writer {
    text: String,
    options: ron::Options,
    /// The file that paths start from now, and the one that they must.
    from: String,
    to: String,
}

impl Writer {
    pub(super) fn field(&mut self, name: &str) {
        let comma = if self.text.ends_with('(') { "" } else { ", " };
        self.text.extend([comma, name, ": "]);
    }

    pub(super) fn value(&mut self, value: &impl Serialize) -> Result<(), Cause> {
        let one_line = PrettyConfig::new()
            .compact_structs(true)
            .compact_arrays(true)
            .compact_maps(true);
        let written = self
            .options
            .to_writer_pretty(&mut self.text, value, one_line);
        written.map_err(|error| Cause::Invalid(error.to_string()))
    }

    pub(super) fn optional(
        &mut self,
        name: &str,
        value: &Option<impl Serialize>,
    ) -> Result<(), Cause> {
        value.as_ref().map_or(Ok(()), |value| {
            self.field(name);
            self.value(value)
        })
    }

    fn line(&mut self, indent: usize, start: &str) {
        self.text.push('\n');
        self.text
            .extend(std::iter::repeat_n("    ", indent.min(MAX_INDENT)));
        self.text.push_str(start);
    }

    fn prefab(&mut self, prefab: &Prefab) -> Result<(), Cause> {
        let nodes = &prefab.0.nodes;
        for (index, node) in nodes.iter().enumerate() {
            if index > 0 {
                self.line(node.level + 1, "");
            }
            self.node(node)?;
            let next_level = nodes.get(index + 1).map_or(0, |next| next.level);
            if next_level > node.level {
                self.field("children");
                self.text.push('[');
            } else {
                self.text.push_str("),");
                (next_level..node.level)
                    .rev()
                    .for_each(|level| self.line(level + 1, "]),"));
            }
        }
        if !prefab.0.meshes.is_empty() {
            self.line(1, "meshes: {");
            for (name, parts) in &prefab.0.meshes {
                self.line(2, "");
                self.value(name)?;
                self.text.push_str(": ");
                self.parts(parts, 2)?;
                self.text.push(',');
            }
            self.line(1, "},");
        }
        if !prefab.0.materials.is_empty() {
            self.line(1, "materials: {");
            for (name, mut material) in prefab.0.materials.0.clone() {
                material
                    .paths_mut()
                    .try_for_each(|path| self.rebase(Some(path)))?;
                self.line(2, "");
                self.value(&name)?;
                self.text.push_str(": ");
                self.value(&material)?;
                self.text.push(',');
            }
            self.line(1, "},");
        }
        self.line(0, ")\n");
        Ok(())
    }

    /// All but its children and its closing bracket.
    fn node(&mut self, node: &Node) -> Result<(), Cause> {
        self.text.push('(');
        fields::write(node.given, &node.place, self)?;
        if let Some(effects) = &node.effects {
            effects.write(self)?;
        }
        let Some(content) = node.text.as_deref() else {
            return Ok(());
        };
        self.field("content");
        if let ContentText::Mesh(parts) = content {
            self.text.push_str("Mesh(");
            self.parts(parts, node.level + 1)?;
            self.text.push(')');
            return Ok(());
        }
        let mut content = content.clone();
        self.rebase(content.path_mut())?;
        self.value(&content)
    }

    fn parts(&mut self, parts: &[PartText], indent: usize) -> Result<(), Cause> {
        self.text.push('[');
        for mut part in parts.iter().cloned() {
            self.rebase(part.path_mut())?;
            self.line(indent + 1, "");
            self.value(&part)?;
            self.text.push(',');
        }
        self.line(indent, "]");
        Ok(())
    }

    pub(super) fn rebase(&self, path: Option<&mut String>) -> Result<(), Cause> {
        if let Some(path) = path {
            let target = resolve_path(&self.from, path);
            let unreachable =
                || Cause::Invalid(format!("no relative path leads from here to {target}"));
            *path = relative(&self.to, &target).ok_or_else(unreachable)?;
        }
        Ok(())
    }
}

/// The path that, written in the file `from`, means `target`.
fn relative(from: &str, target: &str) -> Option<String> {
    if root(from) != root(target) {
        return (!root(target).is_empty()).then(|| target.into());
    }
    let folders = |path| str::split(path, '/').collect::<Vec<_>>();
    let (mut from, target) = (folders(from), folders(target));
    from.pop();
    let shared = from
        .iter()
        .zip(&target[..target.len() - 1])
        .take_while(|(a, b)| a == b)
        .count();
    let way_up = &from[shared..];
    (!way_up.contains(&"..")).then(|| "../".repeat(way_up.len()) + &target[shared..].join("/"))
}
