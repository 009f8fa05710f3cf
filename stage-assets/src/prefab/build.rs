//! The loader: it gives each node what its text names.

use std::collections::HashMap;
use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{Content, Mesh, Region};

use super::content::{ContentText, PartText, SheetText};
use super::cursor::error_at;
use super::fields::{self, Field};
use super::read::read;
use super::size::measure;
use super::wanted::Wanted;
use super::{Node, Play, Prefab, Tree, mesh};
use crate::{AsepriteSheet, Cause, Load};

pub(crate) async fn load(load: Load) -> Result<Prefab, Cause> {
    let text = load.text().await?;
    let mut tree = read(&text, load.limits())?;
    tree.path = load.path().into();
    let mut builder = Builder {
        load: &load,
        images: Wanted::default(),
        sheets: Wanted::default(),
        prefabs: Wanted::default(),
        meshes: HashMap::new(),
    };
    builder.ask(&tree);
    builder.images.receive().await?;
    builder.sheets.receive().await?;
    builder.prefabs.receive().await?;
    let included = |path: &str| builder.prefabs.get((path, load.texture_options().clone()));
    measure(&mut tree, included, load.limits())?;

    for (name, parts) in &tree.meshes {
        let within = |cause| Cause::Invalid(format!("the mesh {name:?}: {cause}"));
        let mesh = builder.mesh(parts).map_err(within)?;
        builder.meshes.insert(name.clone(), mesh);
    }
    for node in &mut tree.nodes {
        let filled = builder.fill(node);
        filled.map_err(|cause| error_at(&text, node.offset, cause.to_string()))?;
    }
    Ok(Prefab(tree.into()))
}

struct Builder<'a> {
    load: &'a Load,
    images: Wanted<Region>,
    sheets: Wanted<AsepriteSheet>,
    prefabs: Wanted<Prefab>,
    meshes: HashMap<String, Arc<Mesh>>,
}

impl Builder<'_> {
    fn ask(&mut self, tree: &Tree) {
        let (load, options) = (self.load, self.load.texture_options());
        for text in tree.nodes.iter().filter_map(|node| node.text.as_deref()) {
            match text {
                ContentText::Sprite(sprite) => self.images.ask(load, sprite.reference(options)),
                ContentText::Sheet(sheet) => self.sheets.ask(load, sheet.reference(options)),
                ContentText::Prefab(path) => self.prefabs.ask(load, (path, options.clone())),
                ContentText::Mesh(parts) => self.ask_mesh(parts),
                ContentText::Solid | ContentText::Nothing | ContentText::SharedMesh(_) => {}
            }
        }
        tree.meshes.values().for_each(|parts| self.ask_mesh(parts));
    }

    fn ask_mesh(&mut self, parts: &[PartText]) {
        let options = self.load.texture_options();
        for reference in parts.iter().filter_map(|part| part.reference(options)) {
            self.images.ask(self.load, reference);
        }
    }

    fn mesh(&self, parts: &[PartText]) -> Result<Arc<Mesh>, Cause> {
        let mut mesh = Mesh::new();
        for part in parts {
            let reference = part.reference(self.load.texture_options());
            mesh::push(
                &mut mesh,
                part,
                reference.map(|image| self.images.get(image)),
            )?;
        }
        Ok(mesh.into())
    }

    fn fill(&self, node: &mut Node) -> Result<(), Cause> {
        let options = self.load.texture_options();
        node.place.content = match node.text.as_deref() {
            None | Some(ContentText::Solid) => Content::Solid,
            Some(ContentText::Nothing) => Content::Nothing,
            Some(ContentText::Sprite(sprite)) => {
                let image = self.images.get(sprite.reference(options));
                sprite.cut().of(image)?.into()
            }
            Some(ContentText::Sheet(text)) => {
                let (region, play) = show(self.sheets.get(text.reference(options)), text)?;
                node.play = play;
                region.into()
            }
            Some(ContentText::Mesh(parts)) => self.mesh(parts)?.into(),
            Some(ContentText::SharedMesh(name)) => {
                let unknown = || Cause::Invalid(format!("`meshes` has none named {name:?}"));
                Arc::clone(self.meshes.get(name).ok_or_else(unknown)?).into()
            }
            Some(ContentText::Prefab(path)) => {
                let inner = self.prefabs.get((path, options.clone()));
                let root = &inner.0.nodes[0];
                fields::inherit(node.given, &root.place, &mut node.place);
                node.play = root.play.clone();
                // One that is only a root adds nothing, and a long chain of those would slow
                // down every copy.
                node.inner = match inner.0.nodes.len() {
                    1 => root.inner.clone(),
                    _ => Some(inner.clone()),
                };
                return Ok(());
            }
        };
        if !node.given.has(Field::size as usize) {
            node.place.size = natural_size(&node.place.content);
        }
        Ok(())
    }
}

pub(super) fn natural_size(content: &Content) -> Vec2 {
    match content {
        Content::Sprite(region) => region.size(),
        _ => Vec2::ZERO,
    }
}

/// The frame to start on, and what to play.
pub(super) fn show<'a>(
    sheet: &'a AsepriteSheet,
    text: &SheetText,
) -> Result<(&'a Region, Option<Arc<Play>>), Cause> {
    let invalid = |message: &str| Cause::Invalid(message.into());
    match (&text.play, text.frame) {
        (Some(_), Some(_)) => Err(invalid("give `frame` or `play`, not both")),
        (Some(tag), None) => {
            let first = sheet.sequences().first_frame(tag);
            let play = Play {
                sequences: sheet.sequences().clone(),
                tag: tag.clone(),
                speed: text.speed.map_or(1.0, |speed| speed.0),
                paused: text.paused.unwrap_or(false),
            };
            let first = first.map_err(|error| invalid(&error.to_string()))?;
            Ok((first, Some(play.into())))
        }
        (None, _) if text.speed.is_some() || text.paused.is_some() => {
            Err(invalid("`speed` and `paused` need `play`"))
        }
        (None, frame) => {
            let (frame, last) = (frame.unwrap_or(0), sheet.frames().len() - 1);
            let missing = || {
                invalid(&format!(
                    "{} has frames 0 to {last}, and no frame {frame}",
                    text.file
                ))
            };
            Ok((sheet.frames().get(frame).ok_or_else(missing)?, None))
        }
    }
}
