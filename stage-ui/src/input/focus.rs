//! Which widget has the focus, and which may have it.

use stage_core::{NodeId, PointerState, Rect};

use crate::controls::list::List;
use crate::controls::scroll::Scroll;
use crate::theme::State;
use crate::tree::{Cx, El};
use crate::widget::style::Flow;
use crate::{Result, UiEvent};

/// Asks the focus to stay in view of a scroll that has moved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Follow {
    pub(crate) scroll: El,
    /// It goes to the last control in view or to the first, and not to the nearest.
    pub(crate) to_end: Option<bool>,
}

/// Where the focus last was, so that it can go to a neighbour when its widget does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Whereabouts {
    rect: Rect,
    /// Its outermost panel, row or column. In a HUD the focus stays within that, or goes back to the game.
    group: Option<NodeId>,
}

impl Cx<'_> {
    /// Whether a widget takes input now. The game may have hidden or disabled its node directly.
    pub(crate) fn is_usable(&self, el: El) -> bool {
        let element = &self.tree[el];
        element.alive
            && element.state != State::Disabled
            && self.tree.is_within(el, self.scope())
            && self.stage.world_visible(element.node) == Ok(true)
            && self.stage.pointer_state(element.node) != PointerState::Disabled
    }

    pub(crate) fn can_focus(&self, el: El) -> bool {
        self.tree[el].spec.role.focusable && self.is_usable(el) && self.suits_drag(el)
    }

    /// Visits `el` and its descendants in order, passing over what is hidden or disabled.
    pub(crate) fn each_shown(&self, el: El, visit: &mut dyn FnMut(El)) {
        let element = &self.tree[el];
        if !element.spec.hidden && !element.spec.disabled {
            visit(el);
            (element.children.iter()).for_each(|&child| self.each_shown(child, visit));
        }
    }

    /// The widgets in `within` that can take the focus, in order.
    pub(crate) fn focusable(&self, within: El) -> Vec<El> {
        let mut found = Vec::new();
        self.each_shown(within, &mut |el| {
            found.extend(self.can_focus(el).then_some(el))
        });
        found
    }

    /// Moves the focus, and scrolls it into view. Controls hear of it when the interface next settles.
    pub(crate) fn set_focus(&mut self, el: Option<El>) {
        let input = &mut self.tree.input;
        (input.focus, input.reveal) = (el, el);
        (input.wanted_focus, input.follow) = (None, None);
        (
            input.whereabouts,
            input.focus_is_default,
            input.focus_is_told,
        ) = (None, false, false);
    }

    pub(super) fn settle_focus(&mut self, has_changed: bool) -> Result {
        // A game that hides the whole interface for a while finds it as it was.
        if !self.stage.world_visible(self.tree[El::ROOT].node)? {
            self.tree.layout.has_changed |= has_changed;
            return Ok(());
        }
        if let Some(el) = self.tree.input.wanted_focus.take() {
            let first = self.focusable(el).first().copied();
            first.inspect(|&el| self.set_focus(Some(el)));
        }
        let is_lost = self.tree.input.focus.is_some_and(|el| !self.can_focus(el));
        if is_lost {
            self.tree.input.focus = None;
        }
        if self.tree.input.focus.is_none() && (has_changed || is_lost) {
            self.recover_focus();
        }
        self.follow_scroll();
        if let Some(el) = self.tree.input.reveal.take() {
            self.reveal(el)?;
        }
        let focus = self.tree.input.focus;
        if let Some(el) = focus {
            self.tree.input.whereabouts = Some(self.whereabouts_of(el));
            self.tree.input.focus_is_in_view = self.is_in_view(el);
        }
        let told = std::mem::replace(&mut self.tree.input.told_focus, focus);
        let is_told = std::mem::take(&mut self.tree.input.focus_is_told);
        if told != focus {
            for el in told.into_iter().chain(focus) {
                self.call(el, |it, cx| it.focus_changed(cx, el, Some(el) == focus))?;
            }
            focus
                .filter(|_| !is_told)
                .inspect(|&el| self.emit(el, UiEvent::Focused));
        }
        Ok(())
    }

    /// The focus goes to the nearest control, or to the first if it has never been here.
    fn recover_focus(&mut self) {
        let (scope, before) = (self.scope(), self.tree.input.whereabouts.take());
        let within = match self.tree.is_hud && scope == El::ROOT {
            true => before.and_then(|it| self.element_of(it.group?)),
            false => Some(scope),
        };
        let all = within.map(|it| self.focusable(it)).unwrap_or_default();
        let found = match before {
            Some(before) => self.nearest(&all, before.rect),
            None => (all.iter().find(|&&el| self.tree[el].spec.role.autofocus))
                .or(all.first())
                .copied(),
        };
        found.inspect(|&el| self.set_focus(Some(el)));
        self.tree.input.focus_is_default = before.is_none();
    }

    /// A list that has only now got its items may hold what should have had the first focus.
    pub(crate) fn choose_first_focus_again(&mut self) {
        if self.tree.input.focus_is_default && !(self.tree.is_hud && self.scope() == El::ROOT) {
            self.set_focus(None);
        }
    }

    fn whereabouts_of(&self, el: El) -> Whereabouts {
        let around = self
            .tree
            .lineage(el)
            .filter(|&it| self.tree[it].spec.style.flow != Flow::Stack);
        let group = around.last().filter(|_| !self.tree[el].spec.role.edits);
        Whereabouts {
            rect: self.tree.rect_in_root(el),
            group: group.map(|it| self.tree[it].node),
        }
    }

    /// Of two that are as near, the later one: after a removal it has moved up into the gap.
    fn nearest(&self, among: &[El], to: Rect) -> Option<El> {
        let distance = |el| {
            self.tree
                .rect_in_root(el)
                .center()
                .distance_squared(to.center())
        };
        (among.iter().rev().copied()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    fn is_in_view(&self, el: El) -> bool {
        let shown = self.tree.shown_rect(el, El::ROOT);
        !shown.is_empty() && shown == self.tree.rect_in_root(el)
    }

    /// Gives the focus to a control in `scroll` that shows whole, if the focus itself does not.
    pub(super) fn pull_focus_into(&mut self, scroll: El, to_end: Option<bool>) -> bool {
        let is_astray = |&el: &El| to_end.is_some() || !self.is_in_view(el);
        let focus = self
            .tree
            .input
            .focus
            .filter(|&el| self.tree.is_within(el, scroll));
        let Some(focus) = focus.filter(is_astray) else {
            return false;
        };
        let mut shown = self.focusable(scroll);
        shown.retain(|&el| self.is_in_view(el));
        let found = match to_end {
            Some(true) => shown.last().copied(),
            Some(false) => shown.first().copied(),
            None => self.nearest(&shown, self.tree.rect_in_root(focus)),
        };
        self.tree.input.focus = found.or(Some(focus));
        found.is_some()
    }

    /// It waits until a list has built the items that have come into view.
    fn follow_scroll(&mut self) {
        let is_ready = |follow: &Follow| {
            let content = Scroll::content(self.tree, follow.scroll).ok();
            let list = content.and_then(|content| self.tree.control::<List>(content));
            list.is_none_or(List::is_filled)
        };
        if let Some(Follow { scroll, to_end }) = self.tree.input.follow.filter(is_ready) {
            self.tree.input.follow = None;
            self.pull_focus_into(scroll, to_end);
        }
    }

    /// Scrolls each scroll around a widget, from the innermost.
    fn reveal(&mut self, el: El) -> Result {
        let mut next = self.tree[el].parent;
        while let Some(around) = next {
            self.call_as(around, |scroll: &mut Scroll, cx| {
                scroll.reveal(cx, around, el)
            })?;
            self.lay_out()?;
            next = self.tree[around].parent;
        }
        Ok(())
    }
}
