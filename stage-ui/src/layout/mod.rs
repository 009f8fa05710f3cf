//! Works out only what a change has touched.
//!
//! A change climbs from its widget for as long as sizes differ, and stops at one that floats. Then the
//! widgets whose rectangles changed move their nodes.

mod cache;
mod place;
mod solver;
mod styles;
mod widths;

use std::collections::{BinaryHeap, VecDeque};

use stage_core::Rect;
use stage_core::glam::{BVec2, Vec2};
use taffy::{LayoutInput, RequestedAxis};

use self::cache::{Cache, agree};
pub(crate) use self::solver::GridAlgorithm;
use self::solver::Solver;
use crate::Result;
use crate::tree::{Cx, El, Tree};
use crate::widget::style::Float;

/// Showing a scroll bar or keeping the focus in view asks for another pass. Nesting needs a few.
const MOST_PASSES: usize = 16;

/// What layout keeps for one widget. Rectangles are in the parent's space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    /// As its node has it: scrolled, mirrored and on whole units.
    pub(crate) rect: Rect,
    /// As taffy gave it.
    pub(crate) exact: Rect,
    /// How far it is scrolled back from there.
    scrolled: Vec2,
    /// The children that are shown and do not float.
    flow: Vec<El>,
    /// It or something in its flow copes with less room.
    shrinks: BVec2,
    cache: Cache,
    is_dirty: bool,
    /// `flow` and `shrinks` are up to date.
    knows_flow: bool,
    is_moved: bool,
    /// It is painted and arranged for its style, so only a new size calls for that again.
    is_finished: bool,
}

/// What waits to be laid out.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayoutState {
    /// The deepest come first, so a parent asks only children that are up to date.
    dirty: BinaryHeap<(u8, El)>,
    floats: VecDeque<El>,
    moved: VecDeque<El>,
    questions: Vec<(LayoutInput, Vec2)>,
    /// The widgets whose role is to watch the layout.
    pub(crate) watchers: Vec<El>,
    /// Something was laid out since the focus and the pop-ups were last checked.
    pub(crate) has_changed: bool,
}

impl LayoutState {
    pub(crate) fn forget(&mut self, el: El) {
        self.watchers.retain(|&it| it != el);
        self.has_changed = true;
    }

    fn is_pending(&self) -> bool {
        !(self.dirty.is_empty() && self.floats.is_empty() && self.moved.is_empty())
    }
}

impl Tree {
    /// A widget's content may need another size.
    pub(crate) fn invalidate(&mut self, el: El) {
        if !std::mem::replace(&mut self[el].place.is_dirty, true) {
            let depth = self[el].depth;
            self.layout.dirty.push((depth, el));
        }
    }

    /// A widget came, went, or changed in a way that its parent reads directly.
    pub(crate) fn invalidate_in_parent(&mut self, el: El) {
        let Some(parent) = self[el].parent else {
            return;
        };
        if self[el].spec.style.float.is_some() {
            self.layout.floats.push_back(el);
        } else {
            self[parent].place.knows_flow = false;
            self.invalidate(parent);
        }
    }

    /// Anything about a widget may have changed.
    pub(crate) fn invalidate_style(&mut self, el: El) {
        let place = &mut self[el].place;
        place.cache.clear();
        (place.knows_flow, place.is_finished) = (false, false);
        self.invalidate(el);
        self.invalidate_in_parent(el);
        self.mark_moved(el);
    }

    /// Moves a widget that floats.
    pub(crate) fn set_float(&mut self, el: El, float: Float) {
        if self[el].spec.style.float.replace(float) != Some(float) {
            self.layout.floats.push_back(el);
        }
    }

    /// Sets the width or the height of a widget that floats.
    pub(crate) fn set_length(&mut self, el: El, axis: usize, length: crate::Length) {
        if std::mem::replace(&mut self[el].spec.style.size[axis], length) != length {
            self.invalidate_style(el);
        }
    }

    pub(crate) fn set_scrolled(&mut self, el: El, scrolled: Vec2) {
        if std::mem::replace(&mut self[el].place.scrolled, scrolled) != scrolled {
            self.mark_moved(el);
        }
    }

    fn set_exact(&mut self, el: El, exact: Rect) {
        if self[el].place.exact != exact {
            // Text wraps at the exact width, which can change where the rounded one does not.
            let is_resized = self[el].place.exact.size() != exact.size();
            self[el].place.is_finished &= !is_resized;
            self[el].place.exact = exact;
            self.mark_moved(el);
        }
    }

    fn mark_moved(&mut self, el: El) {
        if !std::mem::replace(&mut self[el].place.is_moved, true) {
            self.layout.moved.push_back(el);
        }
    }

    /// Returns whether its parent must now treat it differently.
    fn find_flow(&mut self, el: El) -> bool {
        let mut flow = std::mem::take(&mut self[el].place.flow);
        flow.clear();
        flow.extend(
            self[el].children.iter().filter(|&&child| {
                !self[child].spec.hidden && self[child].spec.style.float.is_none()
            }),
        );
        let of_children = flow.iter().map(|&child| self[child].place.shrinks);
        let style = &self[el].spec.style;
        let shrinks = of_children.fold(style.shrinks, |all, one| all | one) & !style.is_rigid;
        let place = &mut self[el].place;
        (place.flow, place.knows_flow) = (flow, true);
        std::mem::replace(&mut place.shrinks, shrinks) != shrinks
    }
}

impl Cx<'_> {
    /// Brings the whole interface up to date: its style, its layout, its focus and its looks.
    pub(crate) fn refresh(&mut self) -> Result {
        let mut result = self.follow_settings();
        let size = self.tree.fixed_size.unwrap_or(self.screen);
        self.tree.set_exact(El::ROOT, Rect::from_size(size));
        for _ in 0..MOST_PASSES {
            if self.tree.layout.is_pending() {
                result = result.and(self.lay_out());
            } else {
                result = result.and(self.settle());
                if !self.tree.layout.is_pending() {
                    break;
                }
            }
        }
        result
    }

    pub(crate) fn lay_out(&mut self) -> Result {
        if !self.tree.layout.is_pending() {
            return Ok(());
        }
        self.tree.layout.has_changed = true;
        let mut result = Ok(());
        while self.tree.layout.is_pending() {
            if let Some((depth, el)) = self.tree.layout.dirty.pop() {
                // An index that was reused since has an entry of its own.
                let element = &self.tree[el];
                if element.alive && element.place.is_dirty && element.depth == depth {
                    self.solve(el);
                }
            } else if let Some(el) = self.tree.layout.moved.pop_front() {
                result = result.and(self.move_node(el));
            } else if let Some(el) = self.tree.layout.floats.pop_front() {
                self.place_float(el);
            }
        }
        let mut index = 0;
        while let Some(&el) = self.tree.layout.watchers.get(index) {
            result = result.and(self.call(el, |control, cx| control.arrange(cx, el)));
            index += 1;
        }
        result
    }

    /// Asks a changed widget its parent's questions again, and passes the change on if an answer differs.
    fn solve(&mut self, el: El) {
        self.tree[el].place.is_dirty = false;
        if !self.tree[el].place.knows_flow && self.tree.find_flow(el) {
            self.tree[el].place.cache.clear();
            return self.tree.invalidate_in_parent(el);
        }
        let mut questions = std::mem::take(&mut self.tree.layout.questions);
        self.tree[el].place.cache.take(&mut questions);
        let (mut solver, mut widest) = (self.solver(), None);
        let keeps_height = !questions.is_empty()
            && questions.iter().all(|(asked, old)| {
                let new = solver.ask(el, *asked);
                let is_width = asked.axis == RequestedAxis::Horizontal;
                if is_width && new.x != old.x {
                    widest = Some(new.x.max(old.x).max(widest.unwrap_or(0.0)));
                }
                is_width || agree(asked, *old, new)
            });
        let is_settled =
            keeps_height && widest.is_none_or(|it| solver.place_with_new_width(el, it));
        self.tree.layout.questions = questions;
        match self.tree[el].parent {
            _ if is_settled || self.tree[el].spec.hidden => {}
            Some(parent) if self.tree[el].spec.style.float.is_none() => {
                self.tree.invalidate(parent);
            }
            _ => self.tree.invalidate_in_parent(el),
        }
    }

    fn solver(&mut self) -> Solver<'_> {
        Solver {
            tree: self.tree,
            fonts: self.fonts,
            layouts: &mut self.state.stats.layouts,
        }
    }
}
