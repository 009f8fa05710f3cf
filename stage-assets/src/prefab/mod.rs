//! Trees of nodes as files.

mod aseprite;
mod atlas;
pub(crate) mod build;
pub(crate) mod capture;
mod content;
mod effects;
mod fields;
mod mesh;
mod origins;
mod read;
mod size;
mod values;
mod wanted;
mod write;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use stage_core::{Material, NodeId, Place, Sequences, Stage, StageError};

use self::content::{ContentText, PartText};
use self::effects::{Effects, EffectsText, MaterialText, Table};
use crate::handle::Claim;
use crate::ron_text::Seen;

const VERSION: u32 = 1;

/// A tree of nodes that can be loaded from RON, added to a [`Stage`] any number of times,
/// captured from one and saved.
///
/// Its textures live as long as its [`Handle`](crate::Handle) does or, if it was captured, as
/// long as it does. Its nodes do not keep them alive.
///
/// ```
/// use stage_assets::{Assets, Memory, Prefab};
/// use stage_core::{Resources, Stage, glam::vec2};
///
/// let (mut assets, mut resources) = (Assets::new(Memory::new()), Resources::new());
/// let text = r#"(version: 1, root: (size: (40, 20), children: [(name: "gun", pos: (8, 4))]))"#;
/// let tank = assets.load_str::<Prefab>("tank.ron", text);
///
/// let mut stage = Stage::new();
/// let root = assets.wait(&tank, &mut resources)?.instantiate(&mut stage, None)?;
/// let gun = stage.find_under(root, "gun")?.unwrap();
/// assert_eq!(stage.node(gun)?.pos(), vec2(8.0, 4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Prefab(Arc<Tree>);

#[derive(Default)]
struct Tree {
    /// The file that its paths start from.
    path: String,
    /// In tree order, and never empty once read.
    nodes: Vec<Node>,
    meshes: BTreeMap<String, Vec<PartText>>,
    materials: Table<MaterialText>,
    /// Those of the nodes that have any, in their order.
    effects: Vec<Effects>,
    /// What a file that includes it can give values for. Only a tree that was loaded has it.
    root_material: Option<Material>,
    /// These two include the prefabs within it.
    count: u64,
    levels: u64,
    /// So do these three, which only a tree that was loaded has.
    mesh_items: u64,
    name_bytes: u64,
    effect_bytes: u64,
    /// What a captured tree shows.
    _claims: Vec<Arc<Claim>>,
}

#[derive(Default)]
struct Node {
    /// 0 for the root.
    level: usize,
    place: Place,
    /// Where it begins in the text that it was read from.
    offset: usize,
    given: Seen,
    /// Its content as it is written; `None` if it is not.
    text: Option<Box<ContentText>>,
    play: Option<Arc<Play>>,
    effects: Option<Box<EffectsText>>,
    /// The nearest prefab with children or effects whose root it is.
    inner: Option<Prefab>,
}

struct Play {
    sequences: Sequences,
    tag: String,
    speed: f32,
    paused: bool,
}

impl Prefab {
    /// Adds a copy as the last child of `parent`, or as the last root, and returns its top node.
    pub fn instantiate(
        &self,
        stage: &mut Stage,
        parent: Option<NodeId>,
    ) -> Result<NodeId, StageError> {
        stage.reserve(self.node_count());
        let root = self.0.nodes[0].add(stage, parent)?;
        self.add_descendants(stage, root)?;
        Ok(root)
    }

    /// How many nodes a copy has.
    pub fn node_count(&self) -> usize {
        self.0.count as usize
    }

    /// Also gives the copy its effects, those of its root included.
    fn add_descendants(&self, stage: &mut Stage, root: NodeId) -> Result<(), StageError> {
        let mut lineage = vec![root];
        let mut ids = (!self.0.effects.is_empty()).then(|| vec![root]);
        for node in &self.0.nodes[1..] {
            lineage.truncate(node.level);
            let id = node.add(stage, lineage.last().copied())?;
            lineage.push(id);
            ids.iter_mut().for_each(|ids| ids.push(id));
        }
        // Without the feature there are no effects, but only the constant tells the linker so.
        match ids {
            Some(ids) if effects::ARE_READ => effects::apply_all(&self.0.effects, stage, &ids),
            _ => Ok(()),
        }
    }
}

impl Node {
    fn add(&self, stage: &mut Stage, parent: Option<NodeId>) -> Result<NodeId, StageError> {
        let id = stage.node_add(parent, self.place.clone())?;
        // Adding gives a sprite of no size its region's, which a saved node may not have had.
        stage.node_mut(id)?.set_size(self.place.size);
        if let Some(play) = &self.play {
            let playback = stage.play(id, &play.sequences, &play.tag)?;
            playback.set_speed(play.speed).set_paused(play.paused);
        }
        // The innermost prefab's children come first.
        let chain = std::iter::successors(self.inner.as_ref(), |prefab| {
            prefab.0.nodes[0].inner.as_ref()
        });
        for prefab in chain.collect::<Vec<_>>().into_iter().rev() {
            prefab.add_descendants(stage, id)?;
        }
        Ok(id)
    }
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prefab({:?}, {} nodes)", self.0.path, self.0.count)
    }
}
