//! From live nodes to a prefab.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use stage_core::{Content, Footprint, LiveContent, Mesh, NodeId, Place, Stage, StageError};

use super::build::{natural_size, show};
use super::content::{ContentText, PartText};
use super::effects::EffectCapture;
use super::origins::Origins;
use super::read::check_size;
use super::{Node, Prefab, Tree, fields, mesh};
use crate::{Assets, Cause};

/// A node that a file cannot describe, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CaptureError {
    /// The node.
    pub node: NodeId,
    /// Its name, which may be empty.
    pub name: String,
    /// What is wrong with it.
    pub cause: Cause,
}

impl fmt::Display for CaptureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "cannot capture {:?}: {}", self.node, self.cause),
            name => write!(f, "cannot capture the node {name:?}: {}", self.cause),
        }
    }
}

impl std::error::Error for CaptureError {}

impl Prefab {
    /// Copies a node and all under it: every field of their [`Place`]s, their effects and
    /// lights, and which tag of an [`AsepriteSheet`](crate::AsepriteSheet) each plays.
    ///
    /// It leaves out node data, tweens, how far a tag has played, and sequences made in code, of
    /// which it keeps the frame shown. Shapes and nine-slices become plain meshes, and an emitter
    /// becomes an empty node.
    ///
    /// It is an error to capture a label, a level's tiles or repeating images, a texture or a hit
    /// mask that `assets` did not load, or a number that is not finite. So it is to capture a render
    /// target, a grid of occluders, a post effect that is no material, or a group without its mask.
    /// Without the `effects` feature, any effect is an error.
    pub fn capture(stage: &Stage, root: NodeId, assets: &Assets) -> Result<Self, CaptureError> {
        let below = stage.descendants(root).into_iter().flatten();
        let ids: Vec<_> = std::iter::once(root).chain(below).collect();
        let mut capture = Capture {
            stage,
            origins: Origins::new(assets),
            mesh_uses: HashMap::new(),
            meshes: BTreeMap::new(),
            effects: EffectCapture::new(stage, &ids),
            lineage: Vec::new(),
        };
        ids.iter().for_each(|&id| capture.count_mesh(id));

        let mut tree = Tree::default();
        for (index, &id) in ids.iter().enumerate() {
            let error = |cause| CaptureError {
                node: id,
                name: stage.node(id).map_or("", |node| node.name()).into(),
                cause,
            };
            let node = capture.node(index, id).map_err(error)?;
            tree.count += 1;
            tree.levels = tree.levels.max(node.level as u64 + 1);
            check_size(tree.count, tree.levels, assets.limits()).map_err(error)?;
            tree.nodes.push(node);
        }
        tree.meshes = capture.meshes;
        (tree.materials, tree.effects) = (capture.effects.materials, capture.effects.effects);
        tree._claims = capture.origins.used.into_values().collect();
        Ok(Self(tree.into()))
    }
}

struct Capture<'a> {
    stage: &'a Stage,
    origins: Origins<'a>,
    /// The number of each mesh, and how many nodes show it.
    mesh_uses: HashMap<*const Mesh, (usize, usize)>,
    meshes: BTreeMap<String, Vec<PartText>>,
    effects: EffectCapture<'a>,
    /// From the root to the latest node.
    lineage: Vec<NodeId>,
}

impl Capture<'_> {
    fn count_mesh(&mut self, id: NodeId) {
        if let Ok(Content::Mesh(mesh)) = self.stage.node(id).map(|node| node.content()) {
            let number = self.mesh_uses.len() + 1;
            self.mesh_uses
                .entry(Arc::as_ptr(mesh))
                .or_insert((number, 0))
                .1 += 1;
        }
    }

    fn node(&mut self, index: usize, id: NodeId) -> Result<Node, Cause> {
        let stale = |error: StageError| Cause::Invalid(error.to_string());
        let parent = self.stage.parent(id).map_err(stale)?;
        while self.lineage.pop_if(|last| Some(*last) != parent).is_some() {}
        let live = self.stage.node(id).map_err(stale)?;
        let content = match self.stage.data(id) {
            Some(LiveContent::Lasting(thing)) => {
                return Err(Cause::Invalid(format!("a prefab cannot hold {thing}")));
            }
            Some(LiveContent::Fleeting) => Content::Nothing,
            None => undrawn(live.content()),
        };
        let mut node = Node {
            level: self.lineage.len(),
            place: Place {
                content,
                ..live.place()
            },
            ..Node::default()
        };
        self.lineage.push(id);

        let default = Place {
            size: natural_size(&node.place.content),
            ..Place::default()
        };
        node.given = fields::differing(&node.place, &default)
            .map_err(|field| Cause::Invalid(format!("its `{field}` is not finite")))?;
        let playback = self.stage.playback(id);
        let text = match playback.and_then(|playback| self.origins.playing(playback)) {
            Some((text, sheet)) => {
                node.play = show(sheet, &text)?.1;
                Some(ContentText::Sheet(text))
            }
            None => match playback.and_then(|playback| self.origins.playing_atlas(playback)) {
                Some((text, atlas)) => {
                    node.play = text.show(atlas)?.1;
                    Some(ContentText::Atlas(text))
                }
                None => self.content(&node.place.content)?,
            },
        };
        node.text = text.map(Box::new);
        node.effects = self.effects.add(index, live, &mut self.origins)?;
        Ok(node)
    }

    fn content(&mut self, content: &Content) -> Result<Option<ContentText>, Cause> {
        Ok(Some(match content {
            Content::Solid => return Ok(None),
            Content::Nothing => ContentText::Nothing,
            Content::Sprite(region) => self.origins.sprite(region)?,
            Content::Mesh(mesh) => self.mesh(mesh)?,
            _ => return Err(Cause::Unsupported("this kind of content".into())),
        }))
    }

    fn mesh(&mut self, mesh: &Arc<Mesh>) -> Result<ContentText, Cause> {
        let Some((number, 2..)) = self.mesh_uses.get(&Arc::as_ptr(mesh)) else {
            return mesh::describe(mesh, &mut self.origins).map(ContentText::Mesh);
        };
        let name = format!("mesh {number}");
        if !self.meshes.contains_key(&name) {
            let parts = mesh::describe(mesh, &mut self.origins)?;
            self.meshes.insert(name.clone(), parts);
        }
        Ok(ContentText::SharedMesh(name))
    }
}

/// The same content, less anything that depends on the frames drawn so far.
fn undrawn(content: &Content) -> Content {
    let Content::Mesh(mesh) = content else {
        return content.clone();
    };
    match mesh.footprint() {
        Footprint::Own => content.clone(),
        Footprint::Mesh(plain) => plain.clone().into(),
        // A file holds no footprint, and a copy in memory should act as one from a file does.
        _ => {
            let mut plain = Mesh::clone(mesh);
            plain.set_footprint(Footprint::Own);
            plain.into()
        }
    }
}
