//! A press, from where it went down to its end.

use stage_core::glam::Vec2;
use stage_core::{PointerButton::Primary, PointerEvent, PointerEventKind as Kind, PointerId};
use stage_input::MouseButton;

use super::Device;
use crate::Result;
use crate::tree::{Cx, El, Pointer};

/// A primary button or a finger that went down on the interface.
#[derive(Clone, Debug)]
pub(super) struct Press {
    pub(super) id: PointerId,
    pub(super) origin: Option<El>,
    /// The control that looks pressed, and that a click activates.
    pub(super) control: Option<El>,
    /// A widget that has taken the gesture over, as a scroll does from a button.
    pub(super) captor: Option<El>,
    pub(super) start: Vec2,
    pub(super) seconds: f32,
    is_over: bool,
    pub(super) has_ended: bool,
}

impl Press {
    pub(super) fn forget(&mut self, el: El) {
        for part in [&mut self.origin, &mut self.control, &mut self.captor] {
            part.take_if(|it| *it == el);
        }
    }

    pub(super) fn shown(&self) -> Option<El> {
        self.control.filter(|_| self.is_over && !self.has_ended)
    }

    /// What a finger is resting on.
    pub(super) fn touched(&self) -> Option<El> {
        (self.origin).filter(|_| self.id != PointerId::Mouse && self.captor.is_none())
    }
}

impl Cx<'_> {
    /// Gives `el` the rest of a pointer's gesture. What it pressed gets no click.
    pub(crate) fn capture(&mut self, pointer: PointerId, el: El) {
        let mut presses = self.tree.input.presses.iter_mut();
        if let Some(press) = presses.rfind(|press| press.id == pointer) {
            (press.captor, press.control) = (Some(el), None);
        }
    }

    pub(super) fn begin_press(&mut self, event: &PointerEvent, origin: El) {
        let control = self.tree.control_around(origin);
        let input = &mut self.tree.input;
        input.presses.push(Press {
            id: event.pointer,
            origin: Some(origin),
            control,
            captor: None,
            start: event.world,
            seconds: 0.0,
            is_over: true,
            has_ended: false,
        });
        (input.hides_focus, input.latest) = (true, Device::Pointer);
        input.focus_is_default = false;
        let takes_any =
            !self.tree.is_hud || self.scope() != El::ROOT || self.tree.input.focus.is_some();
        let focus = control.filter(|&el| self.can_focus(el));
        let edits = |el: Option<El>| el.is_some_and(|el| self.tree[el].spec.role.edits);
        let leaves_field = edits(self.tree.input.focus) && !edits(focus);
        // It is not scrolled into view, or it would slip from under the pointer.
        if leaves_field && self.tree.is_hud && self.scope() == El::ROOT {
            self.set_focus(None);
        } else if focus.is_some() && (takes_any || edits(focus)) {
            self.tree.input.focus = focus;
        }
    }

    /// A press can end with no event: its node was removed, or its scene sat that tick out.
    pub(super) fn end_presses(&mut self) -> Result {
        for index in 0..self.tree.input.presses.len() {
            let press = self.tree.input.presses[index].clone();
            let is_down = match press.id {
                PointerId::Touch(id) => {
                    (self.input.touches().iter()).any(|it| it.id == id && !it.released)
                }
                _ => self.input.held(MouseButton::Left),
            };
            // A slider stays pressed when the pointer strays, and a button does not.
            let is_sticky = press
                .control
                .is_some_and(|el| !self.tree[el].spec.role.pressable);
            let is_over = is_sticky || self.under(press.id).is_some();
            let own = &mut self.tree.input.presses[index];
            (own.is_over, own.seconds) = (is_over, own.seconds + self.dt);
            own.has_ended |= !is_down;
            if !is_down && !press.has_ended {
                self.click_heir(&press)?;
            }
            if let Some(origin) = press
                .captor
                .or(press.origin)
                .filter(|_| !is_down && !press.has_ended)
            {
                let pointer = Pointer {
                    id: press.id,
                    kind: Kind::Cancel(Primary),
                    origin,
                    world: press.start,
                    start: press.start,
                };
                if !self.drag_with(&pointer, Vec2::ZERO) {
                    self.bubble(origin, |cx, el| cx.offer(el, &pointer))?;
                }
            }
        }
        // Only now, since a finger that lifted and landed again has two presses with one id.
        for press in &self.tree.input.presses {
            if let PointerId::Touch(id) = press.id {
                self.input.consume_touch(id);
            }
        }
        self.tree.input.presses.retain(|press| !press.has_ended);
        self.state.requests.frame |= self
            .tree
            .input
            .presses
            .iter()
            .any(|it| it.touched().is_some());
        Ok(())
    }

    /// The tree tells of no click on a node that was built after the press, but the player meant one.
    fn click_heir(&mut self, press: &Press) -> Result {
        let lifted = match press.id {
            PointerId::Touch(id) => (self.input.touches().iter())
                .find(|it| it.id == id && !it.cancelled)
                .map(|it| it.pos),
            _ => (self.input.mouse_pos())
                .filter(|_| self.input.released(MouseButton::Left) && self.input.focused()),
        };
        let hit = lifted.and_then(|at| {
            self.tree
                .element_around(self.stage, self.stage.screen_pick(at)?.0)
        });
        let control = hit.and_then(|el| self.tree.control_around(el));
        match control
            .filter(|&el| press.origin.is_none() && press.control == Some(el) && self.is_usable(el))
        {
            Some(el) => self.activate(el).map(drop),
            None => Ok(()),
        }
    }
}
