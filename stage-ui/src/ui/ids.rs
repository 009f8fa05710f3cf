use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::hash::Hash;

use stage_core::{NodeId, Stage};

use crate::input::holders::Holder;
use crate::tree::{Cx, El};
use crate::{Result, UiError, Widget};

/// What can name a widget: usually an enum of the game's, or a `&'static str`.
pub trait WidgetId: Copy + Eq + Hash + Debug {}

impl<T: Copy + Eq + Hash + Debug> WidgetId for T {}

/// Ids and nodes, both ways. An entry whose node is gone counts for nothing, and is dropped in time.
#[derive(Clone, Debug)]
pub(super) struct Ids<Id> {
    nodes: HashMap<Id, NodeId>,
    ids: HashMap<NodeId, Id>,
    /// How many entries the last sweep left.
    swept: usize,
}

impl<Id> Default for Ids<Id> {
    fn default() -> Self {
        Self {
            nodes: HashMap::new(),
            ids: HashMap::new(),
            swept: 0,
        }
    }
}

impl<Id: WidgetId> Ids<Id> {
    pub(super) fn node(&self, stage: &Stage, id: Id) -> Option<NodeId> {
        (self.nodes.get(&id).copied()).filter(|&node| stage.contains(node))
    }

    pub(super) fn element(&self, cx: &Cx<'_>, id: Id) -> Result<El> {
        let el = self.node(cx.stage, id).and_then(|node| cx.element_of(node));
        el.ok_or_else(|| super::unknown(id))
    }

    /// The id of a node or of its nearest ancestor that has one. A node that was just removed keeps its own.
    pub(super) fn around(&self, stage: &Stage, node: NodeId) -> Option<Id> {
        let mut lineage = std::iter::once(node).chain(stage.ancestors(node).into_iter().flatten());
        lineage.find_map(|node| self.ids.get(&node).copied())
    }

    /// Adds widgets to `parent` from an index on, in place of `old`, and returns the last one.
    ///
    /// All that can be checked is checked before anything is removed. The focus stays with its id.
    pub(super) fn exchange(
        &mut self,
        cx: &mut Cx<'_>,
        (parent, index): (El, usize),
        old: &[El],
        new: Vec<Widget<Id>>,
    ) -> Result<Option<El>> {
        let (depth, mut seen) = (usize::from(cx.tree[parent].depth) + 1, HashSet::new());
        let gone: HashSet<_> = old.iter().map(|el| el.0).collect();
        let stays = |el: El| !cx.tree.lineage(el).any(|it| gone.contains(&it.0));
        for widget in &new {
            cx.tree.check_widget(widget, depth)?;
            each_id(widget, &mut |id| {
                let holder = self.node(cx.stage, id).and_then(|node| cx.element_of(node));
                let is_taken = holder.is_some_and(stays) || !seen.insert(id);
                (!is_taken)
                    .then_some(())
                    .ok_or_else(|| UiError::DuplicateId(format!("{id:?}")))
            })?;
        }
        let holders = self.holders_among(cx, old.iter().copied());
        old.iter().rev().for_each(|&el| cx.remove(el));
        self.sweep(cx.stage);
        let mut last = None;
        for (offset, widget) in new.into_iter().enumerate() {
            let named = &mut |id, node| {
                self.nodes.insert(id, node);
                self.ids.insert(node, id);
            };
            last = Some(cx.insert(parent, index.saturating_add(offset), widget, named)?);
        }
        self.hand_over(cx, holders);
        Ok(last)
    }

    /// What refers to an id within one of these widgets, which are about to be built anew.
    pub(super) fn holders_among(
        &self,
        cx: &Cx<'_>,
        among: impl Iterator<Item = El> + Clone,
    ) -> Vec<(Holder, Id)> {
        let named = |(holder, el)| {
            let branch = among.clone().find(|&it| cx.tree.is_within(el, it))?;
            let mut inside = cx
                .tree
                .lineage(el)
                .take_while(|&it| cx.tree.is_within(it, branch));
            Some((
                holder,
                *inside.find_map(|it| self.ids.get(&cx.tree[it].node))?,
            ))
        };
        cx.holders().filter_map(named).collect()
    }

    pub(super) fn hand_over(&self, cx: &mut Cx<'_>, holders: Vec<(Holder, Id)>) {
        for (holder, id) in holders {
            if let Ok(el) = self.element(cx, id) {
                cx.hand_over(holder, el);
            }
        }
    }

    fn sweep(&mut self, stage: &Stage) {
        if self.ids.len() > self.swept * 2 + 64 {
            self.nodes.retain(|_, node| stage.contains(*node));
            self.ids.retain(|node, _| stage.contains(*node));
            self.swept = self.ids.len();
        }
    }
}

fn each_id<Id: Copy>(widget: &Widget<Id>, visit: &mut impl FnMut(Id) -> Result) -> Result {
    widget.id.map_or(Ok(()), &mut *visit)?;
    (widget.children.iter()).try_for_each(|child| each_id(child, visit))
}
