//! The mouse and fingers.

use stage_core::glam::{Vec2, vec2};
use stage_core::{PointerButton::Primary, PointerEvent, PointerEventKind as Kind, PointerId};
use stage_input::MouseButton;

use super::Device;
use super::press::Press;
use crate::theme::State;
use crate::tree::{Cx, El, Pointer};
use crate::{Cue, Result, UiEvent};

/// A finger that has rested this long carries what it is on, and does not scroll.
const HOLD_SECONDS: f32 = 0.3;
const LINES_PER_NOTCH: f32 = 3.5;
const BUTTONS: [MouseButton; 5] = {
    use MouseButton::*;
    [Left, Middle, Right, Back, Forward]
};

impl Cx<'_> {
    /// With `is_taken`, a control has had this tick's input, and only gestures under way go on.
    pub(super) fn read_pointers(&mut self, is_taken: bool) -> Result {
        let mut was_pressed = false;
        for index in 0..self.stage.pointer_events().len() {
            let event = self.stage.pointer_events()[index];
            let is_press = matches!(event.kind, Kind::Press(_));
            let origin = self.tree.element_around(self.stage, event.node);
            let is_open =
                |&el: &El| !is_press || (!is_taken && self.tree.is_within(el, self.scope()));
            if let Some(origin) = origin.filter(is_open) {
                was_pressed |= is_press && event.pointer == PointerId::Mouse;
                self.read_event(&event, origin)?;
            }
        }
        self.follow_hover();
        if !is_taken {
            self.read_wheel()?;
        }
        self.end_presses()?;
        self.claim_mouse(was_pressed);
        Ok(())
    }

    fn read_event(&mut self, event: &PointerEvent, origin: El) -> Result {
        if event.kind == Kind::Press(Primary) {
            self.begin_press(event, origin);
        }
        if !matches!(event.kind, Kind::Enter | Kind::Leave) {
            self.tell_listeners(Some(origin), None, event.kind);
        }
        let mut presses = self.tree.input.presses.iter_mut();
        let press = presses
            .rfind(|press| press.id == event.pointer)
            .map(|press| {
                press.has_ended |=
                    matches!(event.kind, Kind::Release(Primary) | Kind::Cancel(Primary));
                press.clone()
            });
        let pointer = Pointer {
            id: event.pointer,
            kind: event.kind,
            origin,
            world: event.world,
            start: press.as_ref().map_or(event.world, |press| press.start),
        };
        if self.drag_with(&pointer, event.screen) {
            return Ok(());
        }
        if let Some(captor) = press.as_ref().and_then(|press| press.captor) {
            return self.offer(captor, &pointer).map(drop);
        }
        let is_swipe = |press: &Press| press.id != PointerId::Mouse && press.seconds < HOLD_SECONDS;
        let may_carry = event.kind == Kind::DragStart(Primary);
        let carries_first = may_carry && !press.as_ref().is_some_and(is_swipe);
        let carry = |cx: &mut Self, el| cx.pick_up(el, Some((&pointer, event.screen)));
        let is_used = self.bubble(origin, |cx, el| {
            Ok(cx.offer(el, &pointer)? || (carries_first && carry(cx, el)?))
        })? || (may_carry && self.bubble(origin, carry)?);
        let clicked = press.and_then(|press| press.control);
        match clicked
            .filter(|&el| !is_used && event.kind == Kind::Click(Primary) && self.is_usable(el))
        {
            Some(el) => self.activate(el).map(drop),
            None => Ok(()),
        }
    }

    /// A gesture's end reaches a control that was disabled meanwhile too, so that it can let go.
    pub(super) fn offer(&mut self, el: El, pointer: &Pointer) -> Result<bool> {
        let is_end = matches!(
            pointer.kind,
            Kind::Release(_) | Kind::Cancel(_) | Kind::DragEnd(_)
        );
        if self.tree[el].state == State::Disabled && !is_end {
            return Ok(false);
        }
        self.call(el, |control, cx| control.pointer(cx, el, pointer))
    }

    /// Tells the listeners around `el`, but for those that are also around `except`.
    fn tell_listeners(&mut self, mut next: Option<El>, except: Option<El>, kind: Kind) {
        while let Some(el) = next.filter(|&el| except.is_none_or(|it| !self.tree.is_within(it, el)))
        {
            if self.tree[el].spec.role.listens && self.tree[el].state != State::Disabled {
                self.emit(el, |node| UiEvent::Pointer(node, kind));
            }
            next = self.tree[el].parent;
        }
    }

    pub(super) fn under(&self, pointer: PointerId) -> Option<El> {
        let el = self
            .tree
            .element_around(self.stage, self.stage.hovered(pointer)?);
        el.filter(|&el| self.tree.is_within(el, self.scope()))
    }

    fn follow_hover(&mut self) {
        let hover = self.under(PointerId::Mouse);
        let before = std::mem::replace(&mut self.tree.input.hover, hover);
        if before != hover {
            self.tell_listeners(before, hover, Kind::Leave);
            self.tell_listeners(hover, before, Kind::Enter);
        }
        if self.input.mouse_motion() != Vec2::ZERO
            || (hover.is_some() && self.tree.input.latest == Device::None)
        {
            self.tree.input.latest = Device::Pointer;
        }
        let control = hover.and_then(|el| self.tree.control_around(el));
        let is_new = std::mem::replace(&mut self.tree.input.hovered_control, control) != control;
        if is_new
            && self.tree.input.latest == Device::Pointer
            && control.is_some_and(|el| self.can_focus(el))
        {
            self.cue(Cue::Hover);
            control.inspect(|&el| self.emit(el, UiEvent::Hovered));
        }
    }

    fn read_wheel(&mut self) -> Result {
        let notches = self.input.wheel();
        let origin = self.tree.input.hover.or_else(|| self.under_drag());
        let Some(origin) = origin.filter(|_| notches != Vec2::ZERO) else {
            return Ok(());
        };
        self.tree.input.latest = Device::Pointer;
        let by = notches * vec2(1.0, -1.0) * LINES_PER_NOTCH * self.tree.theme.text.size;
        let offer = |cx: &mut Self, el: El| {
            if cx.tree[el].state == State::Disabled {
                return Ok(false);
            }
            let is_used = cx.call(el, |control, cx| control.scroll(cx, el, by, true))?;
            let listens = !is_used && cx.tree[el].spec.role.listens;
            if listens {
                cx.emit(el, |node| UiEvent::Wheel(node, notches));
            }
            Ok(is_used || listens)
        };
        self.bubble(origin, offer).map(drop)
    }

    /// The mouse belongs to where its button went down. So a drag that began in the world can end
    /// over the interface, and the game still hears of that.
    fn claim_mouse(&mut self, was_pressed: bool) {
        let is_held = BUTTONS.iter().any(|&button| self.input.held(button));
        let input = &mut self.tree.input;
        let is_ours = (input.owns_mouse).unwrap_or(was_pressed || input.hover.is_some());
        input.owns_mouse = is_held.then_some(is_ours);
        if is_ours || was_pressed {
            self.input.consume_mouse();
        }
    }
}
