//! The effects of the few nodes that have any.

use super::depth_cue::Cued;
use super::post::Post;
use super::shared::SharedValues;
use super::value::NamedValues;
use crate::composite::entry::CompositorEntry;
use crate::tree::look::Flag;
use crate::tree::nodes::Nodes;
use crate::tree::side_table::SideTable;
use crate::{Color, DepthCue, Group, Material, NodeId, NormalMap, RenderTarget, Sway};

#[derive(Debug, Default)]
pub(crate) struct Effects {
    pub(crate) material: Option<Material>,
    /// Empty without a material.
    pub(crate) values: NamedValues,
    /// Its alpha is above zero.
    pub(crate) overlay: Option<Color>,
    pub(crate) normal_map: Option<NormalMap>,
    pub(crate) sway: Option<Sway>,
    pub(crate) depth_cue: Option<DepthCue>,
    pub(crate) cued: Option<Cued>,
    pub(crate) group: Option<Group>,
    /// Empty without a group.
    pub(crate) posts: Vec<Post>,
}

crate::clone_by_field!(Effects {
    material,
    values,
    overlay,
    normal_map,
    sway,
    depth_cue,
    cued,
    group,
    posts
});

impl Effects {
    /// How far they can move or spread a picture.
    pub(crate) fn reach(&self) -> f32 {
        self.sway.as_ref().map_or(0.0, Sway::reach)
            + self.material.as_ref().map_or(0.0, Material::padding)
            + self.post_padding()
    }

    pub(crate) fn post_padding(&self) -> f32 {
        // A NaN is dropped by `max`.
        let paddings = self.posts.iter().map(|post| post.effect.padding().max(0.0));
        paddings.sum::<f32>().min(Material::MAX_PADDING)
    }

    fn counts(&self) -> Counts {
        let group = self.group.as_ref();
        Counts {
            groups: group.is_some().into(),
            targets: group.is_some_and(|group| group.target.is_some()).into(),
            cued: self.cued.is_some().into(),
        }
    }

    fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                material: None,
                values: _,
                overlay: None,
                normal_map: None,
                sway: None,
                depth_cue: None,
                cued: None,
                group: None,
                posts: _,
            }
        )
    }
}

/// Numbers of nodes, so that a tree with none of a kind need not look for any.
#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    groups: usize,
    /// Groups with a target.
    targets: usize,
    cued: usize,
}

impl Counts {
    fn replace(&mut self, old: Self, new: Self) {
        self.groups = self.groups + new.groups - old.groups;
        self.targets = self.targets + new.targets - old.targets;
        self.cued = self.cued + new.cued - old.cued;
    }
}

/// A node has an entry exactly when it has `Flag::Effects`.
#[derive(Clone, Debug, Default)]
pub(crate) struct EffectTable {
    of_node: SideTable<Effects>,
    counts: Counts,
    pub(crate) shared: SharedValues,
    /// It is set by the tree's first group or post effect.
    pub(crate) compositor: Option<CompositorEntry>,
}

impl EffectTable {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.of_node.len() == 0
    }

    #[inline]
    pub(crate) fn has_groups(&self) -> bool {
        self.counts.groups > 0
    }

    #[inline]
    pub(crate) fn has_cued(&self) -> bool {
        self.counts.cued > 0
    }

    pub(super) fn cued_mut(&mut self, slot: u32) -> Option<&mut Cued> {
        self.of_node.get_mut(slot)?.cued.as_mut()
    }

    pub(crate) fn get(&self, slot: u32) -> Option<&Effects> {
        self.of_node.get(slot)
    }

    pub(crate) fn at(&self, index: usize) -> Option<&Effects> {
        self.of_node.value_at(index)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (NodeId, &Effects)> {
        self.of_node.iter()
    }

    pub(crate) fn is_group(&self, slot: u32) -> bool {
        (self.get(slot)).is_some_and(|effects| effects.group.is_some())
    }

    /// For changes that leave the node a group.
    pub(super) fn posts_mut(&mut self, slot: u32) -> Option<&mut Vec<Post>> {
        Some(&mut self.of_node.get_mut(slot)?.posts)
    }

    /// Returns whether the node has any effects afterwards.
    pub(super) fn edit(&mut self, node: NodeId, edit: impl FnOnce(&mut Effects)) -> bool {
        if self.get(node.slot).is_none() {
            self.of_node.insert(node, Effects::default());
        }
        let Some(effects) = self.of_node.get_mut(node.slot) else {
            return false;
        };
        let old = effects.counts();
        edit(effects);
        self.counts.replace(old, effects.counts());
        let is_empty = effects.is_empty();
        if is_empty {
            self.remove(node.slot);
        }
        !is_empty
    }

    /// `changed` is told each slot whose effects may look different, and whether it is or was a group.
    pub(crate) fn copy_from(&mut self, source: &Self, mut changed: impl FnMut(u32, bool)) {
        let Self {
            of_node,
            counts,
            shared,
            compositor,
        } = source;
        (self.counts, self.compositor) = (*counts, *compositor);
        (self.of_node).copy_from(of_node, |node, own| changed(node.slot, own.group.is_some()));
        // The blends of shaders and the places of nodes' own values are in the chunks.
        if !self.shared.has_shaders_of(shared) {
            of_node
                .iter()
                .for_each(|(node, _)| changed(node.slot, false));
        }
        self.shared.copy_from(shared);
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        if let Some(effects) = self.of_node.remove(slot) {
            self.counts.replace(effects.counts(), Counts::default());
        }
    }
}

impl Nodes {
    /// The groups that are drawn into textures, each with its row.
    pub(crate) fn group_targets(&self) -> impl Iterator<Item = (usize, &Group, &RenderTarget)> {
        let all = (self.effects.counts.targets > 0).then(|| self.effects.iter());
        all.into_iter().flatten().filter_map(|(node, effects)| {
            let group = effects.group.as_ref()?;
            Some((
                self.links.row(node.slot) as usize,
                group,
                group.target.as_ref()?,
            ))
        })
    }

    #[inline]
    pub(crate) fn effects_at(&self, row: usize) -> Option<&Effects> {
        (self.looks[row].has(Flag::Effects)).then(|| self.effects.get(self.slots[row]))?
    }

    #[inline]
    pub(crate) fn group_at(&self, row: usize) -> Option<&Group> {
        self.effects_at(row)?.group.as_ref()
    }
}
