//! Drag and drop.

use stage_core::glam::Vec2;
use stage_core::{
    Content, NodeId, Place, PointerButton::Primary, PointerEventKind as Kind, PointerId, Rect,
};
use stage_text::Label;

use crate::controls::scroll::Scroll;
use crate::tree::{Cx, El, Pointer};
use crate::widget::style::Float;
use crate::{Command, Cue, Result, UiEvent, Widget};

/// A pointer that carries something this near the edge of a scroll moves that, at most this fast.
const EDGE: f32 = 24.0;
const EDGE_SPEED: f32 = 600.0;
/// What a pad carries is drawn this far from the focus, so that both show.
const LIFT: Vec2 = Vec2::new(10.0, -10.0);

#[derive(Clone, Debug)]
pub(super) struct Drag {
    /// `None` once it has been removed. Its node still names it in an event.
    source: Option<El>,
    item: NodeId,
    kinds: u32,
    /// The picture of what is carried.
    ghost: NodeId,
    target: Option<El>,
    /// `None` while keys or a pad carry it.
    hand: Option<Hand>,
}

#[derive(Clone, Copy, Debug)]
struct Hand {
    pointer: PointerId,
    screen: Vec2,
    /// These two are in the root's space: the pointer, and from there to the ghost's corner.
    at: Vec2,
    reach: Vec2,
}

impl Drag {
    pub(super) fn forget(&mut self, el: El) {
        self.source.take_if(|it| *it == el);
        self.target.take_if(|it| *it == el);
    }

    /// What is carried, and where it would land.
    pub(super) fn ends(&self) -> (Option<El>, Option<El>) {
        (self.source, self.target)
    }
}

impl Cx<'_> {
    /// Starts to carry a widget, if it can be carried.
    pub(super) fn pick_up(&mut self, el: El, by: Option<(&Pointer, Vec2)>) -> Result<bool> {
        let kinds = self.tree[el].spec.role.drag_kinds;
        if kinds == 0 || self.tree.input.drag.is_some() || !self.is_usable(el) {
            return Ok(false);
        }
        let rect = self.tree.rect_in_root(el);
        let ghost = Widget::new("carried")
            .left_to_right()
            .with_role(|role| role.layer = super::TOP_LAYER);
        let ghost = self.add(
            El::ROOT,
            ghost.with_style(|it| it.float = Some(Float::At(rect))),
        )?;
        let ghost = self.tree[ghost].node;
        self.copy_picture(self.tree[el].node, ghost)?;
        let hand = by.map(|(pointer, screen)| Hand {
            pointer: pointer.id,
            screen,
            at: self.local(El::ROOT, pointer.world),
            reach: rect.min - self.local(El::ROOT, pointer.start),
        });
        hand.inspect(|hand| self.capture(hand.pointer, el));
        self.tree.input.drag = Some(Drag {
            source: Some(el),
            item: self.tree[el].node,
            kinds,
            ghost,
            target: None,
            hand,
        });
        self.emit(el, UiEvent::DragStarted);
        self.cue(Cue::Grab);
        Ok(true)
    }

    /// Gives the ghost the sprites and the text that the source shows. The source stays where it is,
    /// as a scroll would cut it off.
    fn copy_picture(&mut self, source: NodeId, ghost: NodeId) -> Result {
        let nodes: Vec<_> = std::iter::once(source)
            .chain(self.stage.descendants(source)?)
            .collect();
        for node in nodes {
            let corner = self.stage.world_point(node, Vec2::ZERO)?;
            let pos = self.stage.to_local(source, corner).unwrap_or_default();
            let original = self.stage.node(node)?;
            if !self.stage.world_visible(node)? {
                continue;
            } else if let Some(label) = self.stage.data::<Label>(node) {
                let text = label
                    .rich_text()
                    .cloned()
                    .unwrap_or_else(|| label.text().into());
                let mut style = label.style().clone();
                style.anchor = Vec2::ZERO;
                (self.fonts).rich_label_add(self.stage, Some(ghost), pos, &text, &style)?;
            } else if let Content::Sprite(region) = original.content() {
                let copy = Place {
                    size: original.size(),
                    color: original.color(),
                    pickable: false,
                    ..Place::sprite(region.clone()).at(pos)
                };
                self.stage.node_add(Some(ghost), copy)?;
            }
        }
        Ok(())
    }

    /// Returns whether the event belongs to a drag.
    pub(super) fn drag_with(&mut self, pointer: &Pointer, screen: Vec2) -> bool {
        let is_by_pad = (self.tree.input.drag.as_ref()).is_some_and(|it| it.hand.is_none());
        if is_by_pad && pointer.kind == Kind::Press(Primary) {
            self.put_down(self.target_of(Some(pointer.origin)));
            self.capture(pointer.id, El::ROOT);
            return true;
        }
        let at = self.local(El::ROOT, pointer.world);
        let hand = self
            .tree
            .input
            .drag
            .as_mut()
            .and_then(|it| it.hand.as_mut());
        let Some(hand) = hand.filter(|hand| hand.pointer == pointer.id) else {
            return false;
        };
        (hand.screen, hand.at) = (screen, at);
        match pointer.kind {
            Kind::Release(Primary) => self.put_down(self.target_of(self.under_drag())),
            Kind::Cancel(Primary) => self.put_down(None),
            _ => {}
        }
        true
    }

    /// Returns whether the command belongs to a drag.
    pub(super) fn carry(&mut self, command: Command) -> Result<bool> {
        let Some(drag) = &self.tree.input.drag else {
            return Ok(false);
        };
        match (command, command.direction()) {
            (Command::Back, _) => self.put_down(None),
            _ if drag.hand.is_some() => {}
            (Command::Confirm | Command::Grab, _) => {
                self.put_down(self.target_of(self.tree.input.focus))
            }
            (_, Some(direction)) => self.focus_toward(direction)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn put_down(&mut self, target: Option<El>) {
        let Some(drag) = self.tree.input.drag.take() else {
            return;
        };
        self.element_of(drag.ghost).inspect(|&el| self.remove(el));
        let item = drag.item;
        match target.filter(|_| drag.source.is_some() && target != drag.source) {
            Some(target) => {
                self.emit(target, |target| UiEvent::Dropped { item, target });
                self.cue(Cue::Drop);
            }
            None => {
                self.tree.events.push(UiEvent::DragCancelled(item));
                self.cue(Cue::Back);
                if drag.hand.is_none() && drag.source.is_some() {
                    self.set_focus(drag.source);
                }
            }
        }
    }

    /// The widget under the pointer that carries something.
    pub(super) fn under_drag(&self) -> Option<El> {
        let hand = self.tree.input.drag.as_ref()?.hand?;
        (self.tree).element_around(self.stage, self.stage.screen_pick(hand.screen)?.0)
    }

    fn target_of(&self, el: Option<El>) -> Option<El> {
        let kinds = self.tree.input.drag.as_ref()?.kinds;
        let mut around = self.tree.lineage(el?);
        around.find(|&it| self.tree[it].spec.role.drop_kinds & kinds != 0 && self.is_usable(it))
    }

    /// While a pad carries something, the focus keeps to where that can go, and where it came from.
    pub(super) fn suits_drag(&self, el: El) -> bool {
        self.tree.input.drag.as_ref().is_none_or(|drag| {
            let accepts = self.tree[el].spec.role.drop_kinds & drag.kinds != 0;
            accepts || drag.hand.is_some() || drag.source == Some(el)
        })
    }

    pub(super) fn tick_drag(&mut self) -> Result {
        let hand = self.tree.input.drag.as_ref().and_then(|drag| drag.hand);
        let (Some(hand), Some(under)) = (hand, self.under_drag()) else {
            return Ok(());
        };
        let near_edge = |cx: &mut Self, el: El| {
            let Rect { min, max } = cx.tree.rect_in_root(el);
            let depth =
                (hand.at - max + EDGE).max(Vec2::ZERO) - (min + EDGE - hand.at).max(Vec2::ZERO);
            let by = depth / EDGE * EDGE_SPEED * cx.dt;
            let moved = cx.call_as(el, |scroll: &mut Scroll, cx| scroll.move_by(cx, el, by))?;
            Ok(moved == Some(true))
        };
        self.state.requests.frame |= self.bubble(under, near_edge)?;
        Ok(())
    }

    /// Moves the ghost, and ends a drag whose source has gone.
    pub(super) fn settle_drag(&mut self) {
        let Some(Drag {
            source,
            ghost,
            hand,
            ..
        }) = self.tree.input.drag.clone()
        else {
            return;
        };
        // The source may lie on a page of tabs that the player has left to find a target.
        let is_alive = source.is_some_and(|el| self.tree.is_within(el, self.scope()));
        let Some(ghost) = self.element_of(ghost).filter(|_| is_alive) else {
            return self.put_down(None);
        };
        let focus = self.tree.input.focus;
        let target = self.target_of(if hand.is_some() {
            self.under_drag()
        } else {
            focus
        });
        self.tree
            .input
            .drag
            .iter_mut()
            .for_each(|it| it.target = target);
        let corner = match (hand, focus) {
            (Some(hand), _) => hand.at + hand.reach,
            (None, Some(focus)) => self.tree.rect_in_root(focus).min + LIFT,
            (None, None) => return self.put_down(None),
        };
        let rect = Rect::from_pos_size(corner.round(), self.tree[ghost].size());
        self.tree.set_float(ghost, Float::At(rect));
    }
}
