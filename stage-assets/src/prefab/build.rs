//! The loader: it gives each node what its text names.

use std::collections::HashMap;
use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{Content, Material, Mesh, Region, Sequences};

use super::atlas::frame;
use super::content::{ContentText, PartText, SheetText, SpriteText};
use super::fields::{self, Field};
use super::read::read;
use super::size::measure;
use super::wanted::Wanted;
use super::{Node, Play, Prefab, Tree, effects, mesh};
use crate::ron_text::{Finite, error_at};
use crate::{AsepriteSheet, Atlas, Cause, Load, TextureOptions};

pub(crate) async fn load(load: Load) -> Result<Prefab, Cause> {
    let mut text = load.text().await?;
    if !text.contains('\n') {
        // RON ends a comment only at a line feed, and some editors end lines with a return alone.
        text = text.replace('\r', "\n");
    }
    let mut tree = read(&text, load.limits())?;
    tree.path = load.path().into();
    let mut builder = Builder {
        load: &load,
        images: Wanted::default(),
        sheets: Wanted::default(),
        atlases: Wanted::default(),
        prefabs: Wanted::default(),
        shaders: Wanted::default(),
        meshes: HashMap::new(),
    };
    builder.ask(&tree);
    builder.images.receive().await?;
    builder.sheets.receive().await?;
    builder.atlases.receive().await?;
    builder.prefabs.receive().await?;
    builder.shaders.receive().await?;
    measure(&mut tree, |path| builder.prefab(path), load.limits())?;

    for (name, parts) in &tree.meshes {
        let within = |cause| Cause::Invalid(format!("the mesh {name:?}: {cause}"));
        let mesh = builder.mesh(parts).map_err(within)?;
        builder.meshes.insert(name.clone(), mesh);
    }
    for node in &mut tree.nodes {
        let filled = builder.fill(node);
        filled.map_err(|cause| error_at(&text, node.offset, cause.to_string()))?;
    }
    if effects::ARE_READ {
        effects::build_all(&mut tree, &builder, &text)?;
    }
    Ok(Prefab(tree.into()))
}

pub(super) struct Builder<'a> {
    load: &'a Load,
    images: Wanted<Region>,
    sheets: Wanted<AsepriteSheet>,
    atlases: Wanted<Atlas>,
    prefabs: Wanted<Prefab>,
    /// With no options, so that a game which loads one of these files gets the same material.
    shaders: Wanted<Material>,
    meshes: HashMap<String, Arc<Mesh>>,
}

impl Builder<'_> {
    fn ask(&mut self, tree: &Tree) {
        let (load, options) = (self.load, self.load.texture_options());
        for text in tree.nodes.iter().filter_map(|node| node.text.as_deref()) {
            match text {
                ContentText::Sprite(sprite) => self.ask_image(sprite),
                ContentText::Atlas(text) => {
                    self.atlases
                        .ask_part(load, text.reference(options), text.suffix.as_deref());
                }
                ContentText::Sheet(sheet) => self.sheets.ask(load, sheet.reference(options)),
                ContentText::Prefab(path) => self.prefabs.ask(load, (path, options.clone(), None)),
                ContentText::Mesh(parts) => self.ask_mesh(parts),
                ContentText::Solid | ContentText::Nothing | ContentText::SharedMesh(_) => {}
            }
        }
        tree.meshes.values().for_each(|parts| self.ask_mesh(parts));
        if effects::ARE_READ {
            self.ask_effects(tree);
        }
    }

    fn ask_effects(&mut self, tree: &Tree) {
        let load = self.load;
        let effects = || tree.nodes.iter().filter_map(|node| node.effects.as_deref());
        let inline = || effects().flat_map(|effects| effects.materials());
        let materials = || tree.materials.0.values().chain(inline());
        for path in materials().filter_map(|material| material.shader_path()) {
            self.shaders
                .ask(load, (path, TextureOptions::default(), None));
        }
        let of_materials = materials().flat_map(|material| material.images());
        for sprite in of_materials.chain(effects().flat_map(|effects| effects.images())) {
            self.ask_image(sprite);
        }
    }

    fn ask_image(&mut self, sprite: &SpriteText) {
        let reference = sprite.reference(self.load.texture_options());
        match sprite.frame {
            Some(_) => self
                .atlases
                .ask_part(self.load, reference, sprite.suffix.as_deref()),
            None => self.images.ask(self.load, reference),
        }
    }

    /// These three give what was asked for and received.
    pub(super) fn image(&self, sprite: &SpriteText) -> Result<Region, Cause> {
        Ok(sprite.cut().of(self.uncut(sprite)?)?)
    }

    fn uncut(&self, sprite: &SpriteText) -> Result<&Region, Cause> {
        let reference = sprite.reference(self.load.texture_options());
        match (&sprite.frame, sprite.suffix.as_deref()) {
            (Some(name), suffix) => frame(
                self.atlases.get_part(reference, suffix),
                &sprite.image,
                name,
            ),
            (None, Some(_)) => Err(Cause::Invalid("`suffix` needs `frame`".into())),
            (None, None) => Ok(self.images.get(reference)),
        }
    }

    pub(super) fn prefab(&self, path: &str) -> &Prefab {
        self.prefabs
            .get((path, self.load.texture_options().clone(), None))
    }

    pub(super) fn shader(&self, path: &str) -> &Material {
        self.shaders.get((path, TextureOptions::default(), None))
    }

    fn ask_mesh(&mut self, parts: &[PartText]) {
        let options = self.load.texture_options();
        for part in parts {
            match (part.sprite(), part.reference(options)) {
                (Some(sprite), _) => self.ask_image(sprite),
                (None, Some(reference)) => self.images.ask(self.load, reference),
                (None, None) => {}
            }
        }
    }

    fn mesh(&self, parts: &[PartText]) -> Result<Arc<Mesh>, Cause> {
        let mut mesh = Mesh::new();
        for part in parts {
            let reference = part.reference(self.load.texture_options());
            let image = match part.sprite() {
                Some(sprite) => Some(self.uncut(sprite)?),
                None => reference.map(|image| self.images.get(image)),
            };
            mesh::push(&mut mesh, part, image)?;
        }
        Ok(mesh.into())
    }

    fn fill(&self, node: &mut Node) -> Result<(), Cause> {
        let options = self.load.texture_options();
        node.place.content = match node.text.as_deref() {
            None | Some(ContentText::Solid) => Content::Solid,
            Some(ContentText::Nothing) => Content::Nothing,
            Some(ContentText::Sprite(sprite)) => self.image(sprite)?.into(),
            Some(ContentText::Sheet(text)) => {
                let (region, play) = show(self.sheets.get(text.reference(options)), text)?;
                node.play = play;
                region.into()
            }
            Some(ContentText::Atlas(text)) => {
                let atlas = self
                    .atlases
                    .get_part(text.reference(options), text.suffix.as_deref());
                let (region, play) = text.show(atlas)?;
                node.play = play;
                region.into()
            }
            Some(ContentText::Mesh(parts)) => self.mesh(parts)?.into(),
            Some(ContentText::SharedMesh(name)) => {
                let unknown = || Cause::Invalid(format!("`meshes` has none named {name:?}"));
                Arc::clone(self.meshes.get(name).ok_or_else(unknown)?).into()
            }
            Some(ContentText::Prefab(path)) => {
                let inner = self.prefab(path);
                let root = &inner.0.nodes[0];
                fields::inherit(node.given, &root.place, &mut node.place);
                node.play = root.play.clone();
                // One that is only a root adds nothing, and a long chain of those would slow
                // down every copy.
                node.inner = match inner.0.nodes.len() {
                    1 if inner.0.effects.is_empty() => root.inner.clone(),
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
    let playing = (&text.play, text.speed, text.paused);
    if let Some((first, play)) = start(sheet.sequences(), playing, text.frame.is_some())? {
        return Ok((first, Some(play)));
    }
    let (frame, last) = (text.frame.unwrap_or(0), sheet.frames().len() - 1);
    let missing = || {
        let file = &text.file;
        Cause::Invalid(format!(
            "{file} has frames 0 to {last}, and no frame {frame}"
        ))
    };
    Ok((sheet.frames().get(frame).ok_or_else(missing)?, None))
}

/// The first frame and the playback that the fields `play`, `speed` and `paused` ask for, if any.
pub(super) fn start<'a>(
    sequences: &'a Sequences,
    (tag, speed, paused): (&Option<String>, Option<Finite>, Option<bool>),
    has_frame: bool,
) -> Result<Option<(&'a Region, Arc<Play>)>, Cause> {
    let invalid = |message: &str| Cause::Invalid(message.into());
    match tag {
        Some(_) if has_frame => Err(invalid("give `frame` or `play`, not both")),
        Some(tag) => {
            let first = sequences.first_frame(tag);
            let play = Play {
                sequences: sequences.clone(),
                tag: tag.clone(),
                speed: speed.map_or(1.0, |speed| speed.0),
                paused: paused.unwrap_or(false),
            };
            let first = first.map_err(|error| invalid(&error.to_string()))?;
            Ok(Some((first, play.into())))
        }
        None if speed.is_some() || paused.is_some() => {
            Err(invalid("`speed` and `paused` need `play`"))
        }
        None => Ok(None),
    }
}
