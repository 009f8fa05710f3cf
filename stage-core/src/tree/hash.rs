//! The nodes in the fuller state hash, which recordings of version 2 hold.

use super::links::TOP;
use super::look::Look;
use crate::{Content, NodeData, Stage, StateHasher};

impl Stage {
    /// Adds the shape of the tree, each node's fields, and the frame that each sprite shows.
    ///
    /// It leaves out handles, node data and what meshes hold. With [`hash_clocks`](Self::hash_clocks)
    /// and [`hash_views`](Self::hash_views), it covers more than adding the `Stage` itself does.
    pub fn hash_nodes(&self, hasher: &mut StateHasher) {
        let (nodes, links) = (&self.nodes, &self.nodes.links);
        hasher.add(&self.node_count());
        for slot in links.descendants(TOP) {
            let row = links.row(slot) as usize;
            let (pivot, basis) = (nodes.poses.pivots[row], nodes.poses.bases[row]);
            hasher.add(&(pivot.pos, pivot.origin, basis.rotation, basis.scale));
            let name = nodes.names.get(slot);
            // In tree order, the first two decide the shape of the tree.
            let marks = [
                links.first_child(slot).is_some(),
                links.next_sibling(slot).is_some(),
                name.is_some(),
            ];
            hash_look(&nodes.looks[row], marks, hasher);
            if let Some(name) = name {
                hasher.add(name);
            }
        }
    }

    /// Calls `add` with each node's value of one type, in tree order.
    ///
    /// ```
    /// # use stage_core::{Place, Stage, StateHasher};
    /// #[derive(Clone)]
    /// struct Health(u32);
    ///
    /// let hash = |health| {
    ///     let (mut stage, mut hasher) = (Stage::new(), StateHasher::new());
    ///     let hero = stage.root_add(Place::default());
    ///     stage.data_insert(hero, Health(health)).ok();
    ///     stage.hash_data(&mut hasher, |health: &Health, hasher| _ = hasher.add(&health.0));
    ///     hasher.finish()
    /// };
    /// assert_ne!(hash(3), hash(2));
    /// ```
    pub fn hash_data<T: NodeData>(
        &self,
        hasher: &mut StateHasher,
        mut add: impl FnMut(&T, &mut StateHasher),
    ) {
        // The table's own order follows past removals, which no game can see in its state.
        let Some(table) = self.data.values::<T>() else {
            return;
        };
        let slots = self.nodes.links.descendants(TOP);
        let values = slots.filter_map(|slot| table.get(slot));
        values
            .take(table.len())
            .for_each(|value| add(value, hasher));
    }
}

fn hash_look(look: &Look, marks: [bool; 3], hasher: &mut StateHasher) {
    let &Look {
        ref content,
        color,
        size,
        alpha,
        layer,
        depth,
        blend,
        flip_x,
        flip_y,
        visible,
        y_sort,
        clips,
        pickable,
        enabled,
    } = look;
    let shows = match content {
        // Some nodes get their mesh only when they are drawn.
        Content::Nothing | Content::Mesh(_) => 0,
        Content::Solid => 1,
        Content::Sprite(_) => 2,
    };
    let flags = [flip_x, flip_y, visible, y_sort, clips, pickable, enabled];
    let bits = (flags.into_iter().chain(marks)).fold((blend as u32) << 4 | shows, |bits, flag| {
        bits << 1 | u32::from(flag)
    });
    hasher.add(&(color, size, alpha, layer, depth, bits));
    if let Content::Sprite(region) = content {
        hasher.add(region);
    }
}
