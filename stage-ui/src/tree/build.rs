//! Adding widgets to a tree, and taking them out.

use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{Content, NodeId, Place, Stage};

use super::{Control, Cx, El, Element, Member, Root, Tree};
use crate::error::MAX_DEPTH;
use crate::widget::Spec;
use crate::widget::style::Flow;
use crate::{Anchor, Class, Result, UiError, UiParts, Widget};

impl Tree {
    /// Adds an empty interface: under a node and of a fixed size, or else over the screen.
    pub(crate) fn add_to(
        parts: &mut UiParts<'_>,
        within: Option<(NodeId, Vec2)>,
        is_hud: bool,
    ) -> Result<NodeId> {
        let mut place = blank();
        if within.is_none() {
            parts.stage.overlay_add();
            place.layer = Stage::OVERLAY_LAYER;
        }
        let root = parts.stage.node_add(within.map(|it| it.0), place)?;
        let mut spec = Widget::<()>::new("screen").spec;
        spec.style.flow = Flow::Stack;
        let tree = Self {
            elements: vec![Element::new(root, None, 0, spec, None, Arc::default())],
            free: Vec::new(),
            fixed_size: within.map(|it| it.1),
            is_hud,
            theme: parts.state.shared_theme().clone(),
            has_own_theme: false,
            styled_for: Default::default(),
            layout: Default::default(),
            input: Default::default(),
            events: Vec::new(),
            census: Default::default(),
            error: None,
            scratch: String::new(),
        };
        let el = El::ROOT;
        parts.stage.data_insert(root, Member { root, el })?;
        parts.state.widgets_added += 1;
        parts.stage.data_insert(root, Root::new(tree))?;
        super::with_tree(parts.reborrow(), root, |cx| cx.renew())?;
        Ok(root)
    }

    pub(crate) fn check_spec(&self, spec: &Spec) -> Result {
        match spec.class.as_deref() {
            Some(name) if self.theme.class(name).is_none() => {
                Err(UiError::UnknownClass(name.into()))
            }
            _ => spec.check(),
        }
    }

    /// Finds what is wrong with a widget that is to lie at this depth, before any of it is added.
    pub(crate) fn check_widget<Id>(&self, widget: &Widget<Id>, depth: usize) -> Result {
        if depth > MAX_DEPTH {
            return Err(UiError::TooDeep);
        }
        self.check_spec(&widget.spec)?;
        widget.control.iter().try_for_each(|it| it.check())?;
        (widget.children.iter()).try_for_each(|child| self.check_widget(child, depth + 1))
    }

    /// A class that a new theme lacks gives way to that of the widget's kind.
    pub(super) fn class_for(&self, spec: &Spec) -> Arc<Class> {
        let mut names = spec.class.as_deref().into_iter().chain([spec.kind]);
        let class = names.find_map(|name| self.theme.shared_class(name));
        class.cloned().unwrap_or_default()
    }

    /// Every child of a stack floats.
    pub(crate) fn fit_to_parent(&self, parent: El, spec: &mut Spec) {
        if self[parent].spec.style.flow == Flow::Stack {
            let anchor = match spec.style.flow {
                Flow::Stack if spec.style.size == <[_; 2]>::default() => Anchor::FILL,
                _ if self[parent].spec.style.stretches_children => Anchor::FILL,
                _ => Anchor::CENTER,
            };
            spec.style.float.get_or_insert(anchor.into());
        }
    }

    fn free_subtree(&mut self, el: El) {
        for child in std::mem::take(&mut self[el].children) {
            self.free_subtree(child);
        }
        self.input.forget(el);
        self.layout.forget(el);
        (self[el].alive, self[el].control) = (false, None);
        self.free.push(el);
    }
}

impl Element {
    fn new(
        node: NodeId,
        parent: Option<El>,
        depth: u8,
        spec: Spec,
        control: Option<Box<dyn Control>>,
        class: Arc<Class>,
    ) -> Self {
        Self {
            node,
            parent,
            children: Vec::new(),
            depth,
            alive: true,
            spec,
            control,
            class,
            state: Default::default(),
            text: Default::default(),
            right_to_left: false,
            is_painted: false,
            place: Default::default(),
        }
    }
}

fn blank() -> Place {
    Place {
        content: Content::Nothing,
        pickable: false,
        ..Place::default()
    }
}

impl Cx<'_> {
    /// Adds a part of a control after the other children of `parent`.
    pub(crate) fn add(&mut self, parent: El, widget: Widget<()>) -> Result<El> {
        self.insert(parent, usize::MAX, widget, &mut |(), _| {})
    }

    /// Adds a widget before the child with this index, and tells `named` the node of each id in it.
    /// After an error, nothing of it is left.
    pub(crate) fn insert<Id>(
        &mut self,
        parent: El,
        index: usize,
        widget: Widget<Id>,
        named: &mut dyn FnMut(Id, NodeId),
    ) -> Result<El> {
        let depth = usize::from(self.tree[parent].depth) + 1;
        self.tree.check_widget(&widget, depth)?;
        let el = self.build(parent, widget, named)?;
        let siblings = &mut self.tree[parent].children;
        if index < siblings.len() - 1 {
            siblings[index..].rotate_right(1);
            let next = siblings[index + 1];
            let place = self.stage.sibling_index(self.tree[next].node)?;
            self.stage.node_reorder(self.tree[el].node, place)?;
        }
        self.tree.invalidate_in_parent(el);
        let started = self.restyle(el).and_then(|()| self.start(el));
        started.map(|()| el).inspect_err(|_| self.remove(el))
    }

    fn build<Id>(
        &mut self,
        parent: El,
        widget: Widget<Id>,
        named: &mut dyn FnMut(Id, NodeId),
    ) -> Result<El> {
        let el = self.build_one(parent, widget.spec, widget.control)?;
        if let Some(id) = widget.id {
            named(id, self.tree[el].node);
        }
        for child in widget.children {
            self.build(el, child, named)?;
        }
        Ok(el)
    }

    fn build_one(
        &mut self,
        parent: El,
        mut spec: Spec,
        control: Option<Box<dyn Control>>,
    ) -> Result<El> {
        let tree = &mut *self.tree;
        tree.fit_to_parent(parent, &mut spec);
        let node = self.stage.node_add(Some(tree[parent].node), blank())?;
        let (class, depth) = (tree.class_for(&spec), tree[parent].depth + 1);
        let element = Element::new(node, Some(parent), depth, spec, control, class);
        let el = tree.free.pop().unwrap_or(El(tree.elements.len() as u32));
        match tree.elements.get_mut(el.0 as usize) {
            Some(dead) => *dead = element,
            None => tree.elements.push(element),
        }
        tree[parent].children.push(el);
        tree.invalidate(el);
        if tree[el].spec.role.modal {
            tree.input.modals.push(el);
        }
        if tree[el].spec.role.watches_layout {
            tree.layout.watchers.push(el);
        }
        let root = tree[El::ROOT].node;
        self.stage.data_insert(node, Member { root, el })?;
        self.state.widgets_added += 1;
        self.sync_node(el).map(|()| el)
    }

    /// Children start first, so that a control finds its parts ready.
    fn start(&mut self, el: El) -> Result {
        for index in 0..self.tree[el].children.len() {
            self.start(self.tree.child(el, index)?)?;
        }
        if self.tree[el].spec.role.autofocus {
            self.tree.input.wanted_focus = Some(el);
        }
        self.call(el, |control, cx| control.start(cx, el))
    }

    /// Gives a widget's node the flags that its description asks for.
    pub(crate) fn sync_node(&mut self, el: El) -> Result {
        let Element { node, spec, .. } = &self.tree[el];
        let role = spec.role;
        let has_use = role.interactive || role.listens || role.has_links;
        let catches = role.solid || has_use || spec.tooltip.is_some();
        (self.stage.node_mut(*node)?)
            .set_pickable(catches)
            .set_visible(!spec.hidden)
            .set_clips(role.clips)
            .set_layer(role.layer);
        Ok(())
    }

    /// Removes a widget with its children and their nodes.
    pub(crate) fn remove(&mut self, el: El) {
        let Some(parent) = self.tree[el].parent.filter(|_| self.tree[el].alive) else {
            return;
        };
        self.tree.invalidate_in_parent(el);
        let siblings = &mut self.tree[parent].children;
        // From the end, which is where a container that is being emptied has it.
        if let Some(index) = siblings.iter().rposition(|&it| it == el) {
            siblings.remove(index);
        }
        self.stage.node_remove(self.tree[el].node).ok();
        self.tree.free_subtree(el);
    }

    pub(crate) fn remove_children(&mut self, el: El) {
        while let Some(&child) = self.tree[el].children.last() {
            self.remove(child);
        }
    }

    /// Catches up with nodes that the game has removed from the tree itself.
    pub(super) fn forget_removed(&mut self) {
        for el in (0..self.tree.elements.len() as u32).map(El) {
            if !self.stage.contains(self.tree[el].node) {
                self.remove(el);
            }
        }
    }
}
