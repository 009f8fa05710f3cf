//! Which modals are open, and what they keep from the rest.

use stage_core::NodeId;

use super::focus::Whereabouts;
use crate::tree::{Cx, El};

#[derive(Clone, Copy, Debug)]
pub(super) struct OpenModal {
    node: NodeId,
    /// The widget that gets the focus back, and where to look for another if that has gone.
    pub(super) owner: Option<NodeId>,
    whereabouts: Option<Whereabouts>,
}

/// Node data of an open modal, by which the tree's other interfaces know of it.
#[derive(Clone, Copy)]
struct Blocker {
    root: NodeId,
}

impl Cx<'_> {
    /// The topmost open modal, or else the root. Nothing outside it takes input.
    pub(crate) fn scope(&self) -> El {
        let mut open = self.tree.input.open_modals.iter().rev();
        (open.find_map(|it| self.element_of(it.node))).unwrap_or(El::ROOT)
    }

    /// Whether the topmost modal of the whole tree belongs to another interface.
    pub(super) fn is_blocked(&self) -> bool {
        let stage = &*self.stage;
        let shown = stage
            .data_iter::<Blocker>()
            .filter(|it| stage.world_visible(it.0) == Ok(true));
        let top = shown.max_by_key(|(node, it)| {
            (
                stage.world_layer(*node).ok(),
                stage.sibling_index(it.root).ok(),
            )
        });
        top.is_some_and(|(_, it)| it.root != self.tree[El::ROOT].node)
    }

    /// An opening modal takes the focus, and a closing one gives it back.
    pub(super) fn follow_modals(&mut self) {
        for index in (0..self.tree.input.open_modals.len()).rev() {
            let modal = self.tree.input.open_modals[index];
            if self
                .element_of(modal.node)
                .is_some_and(|el| self.tree.is_shown(el))
            {
                continue;
            }
            self.stage.data_remove::<Blocker>(modal.node);
            let owner = modal.owner.and_then(|node| self.element_of(node));
            let input = &mut self.tree.input;
            input.open_modals.remove(index);
            match input.open_modals.get_mut(index) {
                Some(above) => (above.owner, above.whereabouts) = (modal.owner, modal.whereabouts),
                None => (input.focus, input.whereabouts) = (owner, modal.whereabouts),
            }
        }
        for index in 0..self.tree.input.modals.len() {
            let (el, input) = (self.tree.input.modals[index], &self.tree.input);
            let (node, root) = (self.tree[el].node, self.tree[El::ROOT].node);
            if self.tree.is_shown(el) && input.open_modals.iter().all(|it| it.node != node) {
                let owner = input.focus.map(|el| self.tree[el].node);
                let input = &mut self.tree.input;
                let whereabouts = input.whereabouts.take();
                input.open_modals.push(OpenModal {
                    node,
                    owner,
                    whereabouts,
                });
                input.focus = None;
                self.stack_modal(el, root);
            }
        }
    }

    /// Modals lie over each other in the order of opening, whichever interface they are in.
    fn stack_modal(&mut self, el: El, root: NodeId) {
        let layer = |node| self.stage.world_layer(node).unwrap_or_default();
        let highest = self
            .stage
            .data_iter::<Blocker>()
            .map(|(node, _)| layer(node))
            .max();
        let under = self.tree[el]
            .parent
            .map_or(0, |it| layer(self.tree[it].node));
        let above = highest.map_or(0, |it| it.saturating_sub(under));
        self.tree[el].spec.role.layer = above.clamp(0, super::TOP_LAYER / 2) + 1;
        self.sync_node(el).ok();
        self.stage
            .data_insert(self.tree[el].node, Blocker { root })
            .ok();
    }
}
