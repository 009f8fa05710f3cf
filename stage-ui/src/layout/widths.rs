//! A shortcut for a widget in a column that changes only in width, as a label with a new text does.
//!
//! In a column that does not wrap, one child's width moves no other. It matters to the column only if
//! that child is the widest. So the siblings, however many, need not be laid out again.

use stage_core::Rect;
use stage_core::glam::vec2;
use taffy::{LayoutInput, RequestedAxis, RunMode};

use super::solver::Solver;
use crate::tree::El;
use crate::widget::style::Flow;

/// Widths that are nearer than this count as equal, which covers the rounding of their sums.
const SLACK: f32 = 0.5;

impl Solver<'_> {
    /// Gives `el` its new place, and returns whether that was enough. `widest` is the greatest of the
    /// widths that it used to answer and answers now, among those that differ.
    pub(super) fn place_with_new_width(&mut self, el: El, widest: f32) -> bool {
        let Some((column, question)) = self.unaffected_column(el, widest) else {
            return false;
        };
        // Alone in the column it gets the same size and x as among its siblings, but another y.
        let old = self.tree[el].place.exact;
        let flow = std::mem::replace(&mut self.tree[column].place.flow, vec![el]);
        self.flex(column, question);
        self.tree[column].place.flow = flow;
        let new = self.tree[el].place.exact;
        let (min, max) = (vec2(new.min.x, old.min.y), vec2(new.max.x, old.max.y));
        self.tree.set_exact(el, Rect { min, max });
        true
    }

    /// The parent and the question that laid it out, if it is a column whose own answers all still hold.
    fn unaffected_column(&self, el: El, widest: f32) -> Option<(El, LayoutInput)> {
        let (child, parent) = (&self.tree[el], self.tree[el].parent?);
        let (style, column) = (&child.spec.style, &self.tree[parent]);
        let has_own_height = style.grow == 0.0 && !child.place.shrinks.y;
        let is_column = column.spec.style.flow == Flow::Column && !column.spec.style.wraps;
        let is_in_flow = style.float.is_none() && !child.spec.hidden;
        if !has_own_height || !is_column || !is_in_flow || column.place.is_dirty {
            return None;
        }
        let (margin, padding) = (style.margin.unwrap_or_default(), column.padding());
        let needed = widest + margin.start + margin.end + padding.start + padding.end + SLACK;
        let mut layout = None;
        for (asked, answer) in column.place.cache.all()? {
            let is_given_width = asked.known_dimensions.width.is_some();
            if asked.run_mode == RunMode::PerformLayout {
                layout = is_given_width.then_some(*asked);
            } else if !is_given_width && asked.axis != RequestedAxis::Vertical && needed > answer.x
            {
                return None;
            }
        }
        Some((parent, layout?))
    }
}
