//! Turns the rectangles of a layout into the poses of nodes.

use stage_core::Rect;
use stage_core::glam::{BVec2, Vec2, vec2};

use crate::Result;
use crate::tree::{Cx, El};
use crate::widget::style::{Float, Flow};

/// Between a pop-up and the widget that it belongs to.
const POPUP_GAP: f32 = 4.0;

fn mirrored(rect: Rect, width: f32) -> Rect {
    Rect::from_pos_size(vec2(width - rect.max.x, rect.min.y), rect.size())
}

impl Cx<'_> {
    /// Lays out a widget that floats, in the room that its parent has now.
    pub(crate) fn place_float(&mut self, el: El) {
        let element = &self.tree[el];
        let (Some(parent), Some(float)) = (element.parent, element.spec.style.float) else {
            return;
        };
        if !element.alive || element.spec.hidden {
            return;
        }
        let exact = match float {
            Float::Within { share, fill } => {
                let room = self.room_of(el, parent, fill);
                let known = [0, 1].map(|axis| fill.test(axis).then_some(room.size()[axis]));
                let size = self.solver().lay_out_alone(el, room.size(), known);
                Rect::from_pos_size(room.min + (room.size() - size) * share, size)
            }
            Float::At(rect) => {
                let known = rect.size().to_array().map(Some);
                self.solver().lay_out_alone(el, rect.size(), known);
                rect
            }
            Float::Beside { owner, as_wide } => match self.tree.element_of(self.stage, owner) {
                Some(owner) => self.place_beside(el, owner, as_wide),
                None => return,
            },
        };
        self.tree.set_exact(el, exact);
    }

    /// A stack keeps its padding clear, except of another stack that fills it. In any other parent an
    /// anchor means the very edge, as a badge on a button needs.
    fn room_of(&self, el: El, parent: El, fill: BVec2) -> Rect {
        let is_stack = |el: El| self.tree[el].spec.style.flow == Flow::Stack;
        let is_backdrop = fill.all() && is_stack(el);
        let padding = (is_stack(parent) && !is_backdrop).then(|| self.tree[parent].padding());
        let margin = self.tree[el].spec.style.margin.or(padding);
        margin.unwrap_or_default().inside(self.tree[parent].size())
    }

    fn place_beside(&mut self, el: El, owner: El, as_wide: bool) -> Rect {
        let screen = self.tree[El::ROOT].size();
        let mut owner = self.tree.rect_in_root(owner);
        if self.is_mirrored(el) {
            owner = mirrored(owner, screen.x);
        }
        let (above, below) = (owner.min.y - POPUP_GAP, screen.y - owner.max.y - POPUP_GAP);
        let room = vec2(screen.x, above.max(below).max(0.0));
        let mut size = self.solver().lay_out_alone(el, room, [None; 2]);
        if as_wide && size.x < owner.size().x {
            size = (self.solver()).lay_out_alone(el, room, [Some(owner.size().x), None]);
        }
        let x = if as_wide {
            owner.min.x
        } else {
            owner.center().x - size.x / 2.0
        };
        let y = if size.y <= below {
            owner.max.y + POPUP_GAP
        } else {
            above - size.y
        };
        Rect::from_pos_size(vec2(x, y).min(screen - size).max(Vec2::ZERO), size)
    }

    fn is_mirrored(&self, el: El) -> bool {
        let element = &self.tree[el];
        let is_pinned = element.spec.style.left_to_right && element.spec.style.float.is_some();
        !is_pinned && (element.parent).is_some_and(|parent| self.tree[parent].right_to_left)
    }

    pub(super) fn move_node(&mut self, el: El) -> Result {
        let element = &mut self.tree[el];
        if !std::mem::take(&mut element.place.is_moved) || !element.alive {
            return Ok(());
        }
        let rect = self.rect_of(el);
        let element = &mut self.tree[el];
        let old = std::mem::replace(&mut element.place.rect, rect);
        let was_finished = std::mem::replace(&mut element.place.is_finished, true);
        if rect != old {
            // Its origin is its middle, so that it grows and turns in place. It moves by the difference,
            // which keeps any offset that the game has given it.
            let origin = |rect: Rect| match el {
                El::ROOT => Vec2::ZERO,
                _ => (rect.size() / 2.0).floor(),
            };
            (self.stage.node_mut(element.node)?)
                .move_by(rect.min + origin(rect) - old.min - origin(old))
                .set_origin(origin(rect))
                .set_size(rect.size())
                .snap();
        }
        if was_finished && rect.size() == old.size() {
            return Ok(());
        }
        for index in 0..self.tree[el].children.len() {
            let child = self.tree.child(el, index)?;
            if self.tree[child].spec.style.float.is_some() {
                self.tree.layout.floats.push_back(child);
            }
            self.tree.mark_moved(child);
        }
        self.repaint(el)?;
        match self.tree[el].spec.role.watches_layout {
            true => Ok(()),
            false => self.call(el, |control, cx| control.arrange(cx, el)),
        }
    }

    /// Edges are rounded, and not sizes, so that neighbours never part or overlap.
    fn rect_of(&self, el: El) -> Rect {
        let element = &self.tree[el];
        let Rect { min, max } = element.place.exact;
        let whole = |point: Vec2| (point + 0.5).floor();
        let (min, max) = (whole(min), whole(max));
        let rect = Rect { min, max }.translated(-element.place.scrolled.round());
        match element.parent {
            Some(parent) if self.is_mirrored(el) => mirrored(rect, self.tree[parent].size().x),
            _ => rect,
        }
    }
}
