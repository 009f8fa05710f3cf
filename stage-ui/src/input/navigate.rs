//! Moving the focus in order, and by direction.

use stage_core::Rect;
use stage_core::glam::Vec2;

use crate::Result;
use crate::controls::list::List;
use crate::controls::scroll::Scroll;
use crate::tree::{Cx, El};

/// Being out of line costs this many times as much as being far, sideways and up or down. Rows are
/// what the eye follows, so sideways is the stricter.
const DRIFT_COST: [f32; 2] = [6.0, 1.0];
/// A control that is scrolled out of view comes after all that show.
const UNSEEN_COST: f32 = 1e7;

impl Cx<'_> {
    /// Tab and Shift+Tab. A list counts as its one current item, or there would be no way out of it.
    pub(super) fn focus_in_order(&mut self, forward: bool) -> bool {
        let focus = self.tree.input.focus;
        let mut order = self.focusable(self.scope());
        order.retain(|&el| {
            self.tree.lineage(el).all(|item| {
                let list = self.tree[item].parent;
                let list = list.filter(|&list| self.tree.control::<List>(list).is_some());
                list.is_none_or(|list| self.current_item(list) == Some(item))
            })
        });
        let count = order.len();
        let next = match order.iter().position(|&el| Some(el) == focus) {
            Some(index) if forward => order.get((index + 1) % count),
            Some(index) => order.get((index + count - 1) % count),
            None => order.first(),
        };
        next.inspect(|&&el| self.set_focus(Some(el))).is_some()
    }

    /// The item that holds the focus, or else the first in view that could.
    fn current_item(&self, list: El) -> Option<El> {
        let mut items = self.tree[list].children.iter().copied();
        let holds_focus =
            |&item: &El| (self.tree.input.focus).is_some_and(|it| self.tree.is_within(it, item));
        items.clone().find(holds_focus).or_else(|| {
            items.find(|&item| {
                !self.tree.shown_rect(item, El::ROOT).is_empty() && !self.focusable(item).is_empty()
            })
        })
    }

    /// Looks in the innermost scroll first, and leaves that only at its end. Up and Down wrap.
    pub(super) fn focus_toward(&mut self, direction: Vec2) -> Result {
        let (Some(focus), scope) = (self.tree.input.focus, self.scope()) else {
            return Ok(());
        };
        let around = self.tree.lineage(focus).take_while(|&el| el != scope);
        let scrolls: Vec<_> =
            (around.filter(|&el| self.tree.control::<Scroll>(el).is_some())).collect();
        for &scroll in &scrolls {
            let is_unseen = self.tree.shown_rect(focus, scroll).is_empty();
            if is_unseen && self.pull_focus_into(scroll, None) {
                return Ok(());
            }
            let viewport = self.tree.child(scroll, 0)?;
            let found = self.best(focus, viewport, direction);
            // Text between two controls must not be jumped over unread.
            let page = self.tree[viewport].size().dot(direction.abs());
            let is_near = found.is_some_and(|(_, gap)| gap < page);
            let step = |it: &mut Scroll, cx: &mut Self| it.step(cx, scroll, direction);
            if !is_near && self.call_as(scroll, step)? == Some(true) {
                return Ok(());
            }
            if let Some((el, _)) = found {
                self.set_focus(Some(el));
                return Ok(());
            }
        }
        let found = self.best(focus, scope, direction).map(|it| it.0);
        let found =
            found.or_else(|| (direction.x == 0.0).then(|| self.wrapped(focus, direction))?);
        found.inspect(|&el| self.set_focus(Some(el)));
        Ok(())
    }

    /// The control at the other end. A list has only built what shows, so it has no other end.
    fn wrapped(&self, focus: El, direction: Vec2) -> Option<El> {
        let is_in_list =
            |el| (self.tree.lineage(el)).any(|it| self.tree.control::<List>(it).is_some());
        let mut all = self.focusable(self.scope());
        all.retain(|&el| el != focus && !(is_in_list(el) && is_in_list(focus)));
        let from = self.tree.rect_in_root(focus);
        // Shown places first, then unscrolled ones: the last row of a scroll is still above a footer.
        let key = |el| {
            let (seen, whole) = (
                self.clamped_rect(el, El::ROOT).0,
                self.tree.rect_in_root(el),
            );
            let ahead = |rect: Rect| rect.center().dot(direction);
            let line = if is_in_list(el) { seen } else { whole };
            [
                ahead(seen),
                ahead(line),
                (whole.center().x - from.center().x).abs(),
            ]
        };
        let behind = all
            .into_iter()
            .filter(|&el| key(el)[1] < from.center().dot(direction));
        behind.min_by(|&a, &b| {
            key(a)
                .partial_cmp(&key(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        })
    }

    /// The best control in `within` to go to, and the gap to it.
    fn best(&self, focus: El, within: El, direction: Vec2) -> Option<(El, f32)> {
        let from = self.clamped_rect(focus, within).0;
        let axis = usize::from(direction.x == 0.0);
        let is_passed = |el| {
            // The scrolls around the focus that lie in `within` were searched already.
            let mut around = self.tree.lineage(focus).take_while(|&it| it != within);
            around
                .any(|it| self.tree.control::<Scroll>(it).is_some() && self.tree.is_within(el, it))
        };
        let scored = self.focusable(within).into_iter().filter_map(|el| {
            let (to, is_seen) = self.clamped_rect(el, within);
            let gap = gap_ahead(from, to, axis, direction[axis]);
            let is_nested = self.tree.is_within(el, focus) || self.tree.is_within(focus, el);
            let is_ahead = (to.center() - from.center()).dot(direction) > 0.0;
            // A button in a row that can itself be focused lies within it, and never beyond its edge.
            if el == focus || !is_ahead || (gap < -1.0 && !is_nested) || is_passed(el) {
                return None;
            }
            let across = 1 - axis;
            let drift = gap_ahead(from, to, across, 1.0).max(gap_ahead(from, to, across, -1.0));
            let off_center = (to.center() - from.center())[across].abs();
            let cost = gap.max(0.0) + drift.max(0.0) * DRIFT_COST[axis] + off_center / 1024.0;
            Some((el, gap, cost + if is_seen { 0.0 } else { UNSEEN_COST }))
        });
        let best = scored.min_by(|a, b| a.2.total_cmp(&b.2));
        best.map(|(el, gap, _)| (el, gap))
    }

    /// A widget's rectangle, pressed into each clip between it and `scope`, and whether any of it shows.
    fn clamped_rect(&self, el: El, scope: El) -> (Rect, bool) {
        let above = self.tree.lineage(el).take_while(|&it| it != scope).skip(1);
        let clips = above.filter(|&it| self.tree[it].spec.role.clips);
        let whole = self.tree.rect_in_root(el);
        let rect = clips.fold(whole, |rect, clip| {
            let Rect { min, max } = self.tree.rect_in_root(clip);
            Rect {
                min: rect.min.max(min).min(max),
                max: rect.max.max(min).min(max),
            }
        });
        (rect, rect == whole || !rect.is_empty())
    }
}

/// From the leading edge of `from` to the near edge of `to`. It is negative where they overlap.
fn gap_ahead(from: Rect, to: Rect, axis: usize, sign: f32) -> f32 {
    if sign > 0.0 {
        to.min[axis] - from.max[axis]
    } else {
        from.min[axis] - to.max[axis]
    }
}
