//! Which widget has the focus, and which may have it.

use stage_core::{PointerState, Rect};

use crate::controls::list::List;
use crate::controls::scroll::Scroll;
use crate::theme::State;
use crate::tree::{Cx, El};
use crate::{Result, UiEvent};

/// Asks the focus to stay in view of a scroll that has moved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Follow {
    pub(crate) scroll: El,
    /// It goes to the last control in view or to the first, and not to the nearest.
    pub(crate) to_end: Option<bool>,
}

impl Cx<'_> {
    /// The topmost open modal, or else the root. Nothing outside it takes input.
    pub(crate) fn scope(&self) -> El {
        let mut open = self.tree.input.open_modals.iter().rev();
        (open.find_map(|&(node, _)| self.element_of(node))).unwrap_or(El::ROOT)
    }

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
    }

    /// An opening modal takes the focus, and a closing one gives it back.
    pub(super) fn follow_modals(&mut self) {
        for index in (0..self.tree.input.open_modals.len()).rev() {
            let (node, owner) = self.tree.input.open_modals[index];
            if self
                .element_of(node)
                .is_some_and(|el| self.tree.is_shown(el))
            {
                continue;
            }
            let owner_el = owner.and_then(|node| self.element_of(node));
            let input = &mut self.tree.input;
            input.open_modals.remove(index);
            match input.open_modals.get_mut(index) {
                Some(above) => above.1 = owner,
                None => input.focus = owner_el,
            }
        }
        for index in 0..self.tree.input.modals.len() {
            let (el, input) = (self.tree.input.modals[index], &self.tree.input);
            let node = self.tree[el].node;
            if self.tree.is_shown(el) && input.open_modals.iter().all(|it| it.0 != node) {
                let owner = input.focus.map(|el| self.tree[el].node);
                let input = &mut self.tree.input;
                input.open_modals.push((node, owner));
                (input.focus, input.focus_rect) = (None, None);
            }
        }
        // They lie over each other in the order of opening, wherever they are in the tree.
        for index in 0..self.tree.input.open_modals.len() {
            if let Some(el) = self.element_of(self.tree.input.open_modals[index].0) {
                let before =
                    std::mem::replace(&mut self.tree[el].spec.role.layer, index as i32 + 1);
                if before != index as i32 + 1 {
                    self.sync_node(el).ok();
                }
            }
        }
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
        let wants_focus = !self.tree.is_hud || self.scope() != El::ROOT;
        if self.tree.input.focus.is_none() && wants_focus && (has_changed || is_lost) {
            self.recover_focus();
        }
        self.follow_scroll();
        if let Some(el) = self.tree.input.reveal.take() {
            self.reveal(el)?;
        }
        let focus = self.tree.input.focus;
        if let Some(el) = focus {
            self.tree.input.focus_rect = Some(self.tree.rect_in_root(el));
            self.tree.input.focus_is_in_view = self.is_in_view(el);
        }
        let told = std::mem::replace(&mut self.tree.input.told_focus, focus);
        if told != focus {
            for el in told.into_iter().chain(focus) {
                self.call(el, |it, cx| it.focus_changed(cx, el, Some(el) == focus))?;
            }
            focus.inspect(|&el| self.emit(el, UiEvent::Focused));
        }
        Ok(())
    }

    /// The focus goes to the nearest control, or to the first if it has never been here.
    fn recover_focus(&mut self) {
        let all = self.focusable(self.scope());
        let found = match self.tree.input.focus_rect {
            Some(rect) => self.nearest(&all, rect),
            None => (all.iter().find(|&&el| self.tree[el].spec.role.autofocus))
                .or(all.first())
                .copied(),
        };
        if found.is_none() {
            self.tree.input.focus_rect = None;
        }
        found.inspect(|&el| self.set_focus(Some(el)));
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
