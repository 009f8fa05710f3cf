//! Changes to the shape of the tree.

use glam::Vec2;

use super::links::{NO_ROW, TOP};
use super::look::{Flag, Flags, Look};
use super::nodes::Nodes;
use super::pose::{Basis, Pivot, Pose};
use crate::{Content, NodeId, Place, Stage, StageError};

impl Stage {
    /// Adds a node as the last child of `parent`, or as the last root.
    #[inline]
    pub fn node_add(&mut self, parent: Option<NodeId>, place: Place) -> Result<NodeId, StageError> {
        let parent = self.nodes.links.resolve_parent(parent)?;
        Ok(self.add_under(parent, place))
    }

    /// Adds a node as the last root, which cannot fail.
    pub fn root_add(&mut self, place: Place) -> NodeId {
        self.add_under(TOP, place)
    }

    fn add_under(&mut self, parent: u32, place: Place) -> NodeId {
        let Place {
            pos,
            rotation,
            scale,
            origin,
            size,
            content,
            color,
            alpha,
            blend,
            flip_x,
            flip_y,
            visible,
            layer,
            depth,
            y_sort,
            clips,
            pickable,
            enabled,
            name,
            _non_exhaustive,
        } = place;
        let size = match &content {
            Content::Sprite(region) if size == Vec2::ZERO => region.size(),
            _ => size,
        };
        let pose = Pose {
            pivot: Pivot { pos, origin },
            basis: Basis { scale, rotation },
        };
        let look = Look {
            content,
            color,
            size,
            alpha,
            layer,
            depth,
            blend,
            flags: Flags::default()
                .with(Flag::FlipX, flip_x)
                .with(Flag::FlipY, flip_y)
                .with(Flag::Visible, visible)
                .with(Flag::YSort, y_sort)
                .with(Flag::Clips, clips)
                .with(Flag::Pickable, pickable)
                .with(Flag::Enabled, enabled),
        };

        let nodes = &mut self.nodes;
        let row = nodes.len();
        let node = nodes.links.allocate(row);
        nodes.attach(node.slot, parent, None);
        nodes.push_row(node.slot, nodes.links.row(parent), pose, look);
        if !name.is_empty() {
            nodes.names.set(node, name);
        }
        nodes.dirty.snapped_this_tick.set(row);
        nodes.dirty.look_changed_since_draw.set(row);
        nodes.mark_basis(row);
        nodes.mark_inherited(row);
        nodes.mark_order(row);
        nodes.follow_depth_cues(node.slot);
        node
    }

    /// Removes a node and its whole subtree, with their clocks and data.
    pub fn node_remove(&mut self, node: NodeId) -> Result<(), StageError> {
        self.nodes.links.resolve(node)?;
        self.remove_subtree(node.slot);
        Ok(())
    }

    fn remove_subtree(&mut self, root: u32) {
        let nodes = &mut self.nodes;
        nodes.detach(root);
        let (is_watched, mut next) = (nodes.is_watched(), Some(root));
        while let Some(slot) = next {
            let row = nodes.links.row(slot) as usize;
            (nodes.slots[row], nodes.parents[row]) = (TOP, NO_ROW);
            // Its row then shows nothing, and catches nothing.
            let look = &mut nodes.looks[row];
            if look.has(Flag::Effects) {
                nodes.effects.remove(slot);
            }
            (look.content, look.flags) = (Content::Nothing, Flags::default());
            nodes.look_versions.touch(row);
            nodes.names.remove(slot);
            self.data.forget(slot);
            nodes.mark_order(row);
            if is_watched {
                nodes.journal.get_mut().relinked.insert(slot);
                nodes.siblings.get_mut().note_removed(slot);
            }
            nodes.links.release(slot);
            next = nodes.links.next_under(root, slot);
        }
        // The next compose may compact the rows.
        nodes.uncomposed = true;
    }

    /// Removes every node. Views, their cameras and the post effects on layers stay.
    pub fn clear(&mut self) {
        while let Some(root) = self.nodes.links.first_child(TOP) {
            self.remove_subtree(root);
        }
    }

    /// Makes a node the last child of `parent`, or the last root. It keeps its local pose.
    pub fn node_reparent(
        &mut self,
        node: NodeId,
        parent: Option<NodeId>,
    ) -> Result<(), StageError> {
        let (row, parent) = self.check_reparent(node, parent)?;
        let nodes = &mut self.nodes;
        let parent_row = nodes.links.row(parent);
        nodes.detach(node.slot);
        nodes.attach(node.slot, parent, None);
        nodes.parents[row] = parent_row;
        nodes.spans.add_stray(parent_row);
        if parent != TOP && parent_row as usize > row {
            nodes.misplaced.push(node);
        }
        nodes.snap(node.slot);
        nodes.mark_pose(row);
        nodes.mark_inherited(row);
        nodes.mark_order(row);
        nodes.follow_depth_cues(node.slot);
        Ok(())
    }

    /// As [`node_reparent`](Self::node_reparent), but the node keeps its world pose.
    ///
    /// That is refused where it needs a shear, or where `parent` is scaled to nothing.
    pub fn node_reparent_in_place(
        &mut self,
        node: NodeId,
        parent: Option<NodeId>,
    ) -> Result<(), StageError> {
        let (row, _) = self.check_reparent(node, parent)?;
        let mut local = self.world_transform(node)?;
        if !local.is_finite() {
            return Err(StageError::NotInvertible(node));
        }
        if let Some(parent) = parent {
            let inverse = self.world_transform(parent)?.inverse();
            local = Some(inverse * local)
                .filter(|local| local.is_finite())
                .ok_or(StageError::NotInvertible(parent))?;
        }
        let pose = self.nodes.poses.get(row).matching(local);
        let pose = pose.ok_or(StageError::WouldShear(node))?;
        self.nodes.poses.set(row, pose);
        self.nodes.mark_basis(row);
        self.node_reparent(node, parent)?;
        // The new scale is the one that shows, and a depth cue is to have its part in that.
        let factor = self.nodes.cued_at(row).map(|cued| cued.factor);
        let factor = factor.filter(|&factor| factor > 0.0).unwrap_or(1.0);
        self.node_mut(node)?.set_scale(pose.basis.scale / factor);
        Ok(())
    }

    /// The node's row and the parent's slot.
    fn check_reparent(
        &self,
        node: NodeId,
        parent: Option<NodeId>,
    ) -> Result<(usize, u32), StageError> {
        let links = &self.nodes.links;
        let (row, parent) = (links.resolve(node)?, links.resolve_parent(parent)?);
        // An ancestor of `parent` is no more steps above it than it has descendants, so the walk
        // ends with the shorter of the two.
        let steps = std::iter::once(node.slot).chain(links.descendants(node.slot));
        if links
            .lineage(parent)
            .zip(steps)
            .any(|(ancestor, _)| ancestor == node.slot)
        {
            return Err(StageError::Cycle(node));
        }
        Ok((row, parent))
    }

    /// Moves a node among its siblings: 0 draws first, and an index past the end draws last.
    pub fn node_reorder(&mut self, node: NodeId, index: usize) -> Result<(), StageError> {
        let nodes = &mut self.nodes;
        let row = nodes.links.resolve(node)?;
        let parent = nodes.links.parent(node.slot);
        let nth =
            |nodes: &mut Nodes| (nodes.siblings.get_mut()).nth_child(&nodes.links, parent, index);
        let is_last = nodes.links.next_sibling(node.slot).is_none();
        if nth(nodes).map_or(is_last, |slot| slot == node.slot) {
            return Ok(());
        }
        nodes.detach(node.slot);
        let next = nth(nodes);
        nodes.attach(node.slot, parent, next);
        nodes.mark_order(row);
        Ok(())
    }
}

/// Every change of the links goes through these, which tell the caches.
impl Nodes {
    /// Makes a detached node a child of `parent`: before `next`, or else the last.
    #[inline(always)]
    fn attach(&mut self, slot: u32, parent: u32, next: Option<u32>) {
        self.layout_version.touch_all();
        self.links.attach(slot, parent, next);
        if self.is_watched() {
            self.note_attached(slot);
        }
    }

    #[inline]
    fn detach(&mut self, slot: u32) {
        if self.is_watched() {
            self.note_neighbours(slot);
            (self.siblings.get_mut()).note_detached(self.links.parent(slot), slot);
        }
        self.layout_version.touch_all();
        self.links.detach(slot);
    }

    /// Whether any cache wants to hear of a change of the links.
    #[inline]
    fn is_watched(&mut self) -> bool {
        let journal = self.journal.get_mut();
        journal.wants_edits() | journal.relinked.is_listing() | !self.siblings.get_mut().is_unused()
    }

    fn note_attached(&mut self, slot: u32) {
        self.siblings.get_mut().note_attached(&self.links, slot);
        self.journal.get_mut().relinked.insert(slot);
        self.note_neighbours(slot);
    }

    /// A node's hash says whether it has a child, and whether a sibling follows it.
    #[inline]
    fn note_neighbours(&mut self, slot: u32) {
        let journal = self.journal.get_mut();
        if journal.wants_edits() {
            journal.note_edit(slot);
            let linked_from = self.links.previous_sibling(slot);
            journal
                .since_hash
                .insert(linked_from.unwrap_or(self.links.parent(slot)));
        }
    }
}
