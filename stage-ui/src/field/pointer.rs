//! Placing the caret, selecting and scrolling with the mouse or a finger.

use std::ops::Range;

use stage_core::glam::{Vec2, vec2};
use stage_core::{
    PointerButton::Primary, PointerEventKind as Kind, PointerId, StateHash, StateHasher,
};
use stage_input::Key;

use super::selection::Selection;
use super::{Field, segments};
use crate::Result;
use crate::tree::{Cx, El, Pointer};

/// Presses that are this close in time and place count as a double or a triple click.
const DOUBLE_CLICK_SECONDS: f32 = 0.4;
const MOUSE_SLOP: f32 = 4.0;
const FINGER_SLOP: f32 = 16.0;
/// A selection that is dragged past an edge scrolls by this many times its distance in a second.
const SCROLL_RATE: f32 = 12.0;

/// Points are in the widget's space.
#[derive(Clone, Default)]
pub(super) struct Gesture {
    /// One selects by grapheme, two by word and three by paragraph.
    clicks: u8,
    pressed_at: Vec2,
    /// The seconds that are left for the next click of a series.
    patience: f32,
    hold: Option<Hold>,
}

#[derive(Clone)]
struct Hold {
    pointer: PointerId,
    at: Vec2,
    purpose: Purpose,
}

#[derive(Clone, PartialEq)]
enum Purpose {
    /// A finger that has not moved yet may tap, select or scroll.
    Unknown,
    /// What the press selected stays selected, whichever way the pointer goes.
    Select(Range<usize>),
    Scroll,
}

impl StateHash for Gesture {
    fn add_to(&self, hasher: &mut StateHasher) {
        let hold = self.hold.as_ref().map(|hold| match &hold.purpose {
            Purpose::Unknown => (hold.at, 0, 0, 0),
            Purpose::Select(first) => (hold.at, 1, first.start, first.end),
            Purpose::Scroll => (hold.at, 2, 0, 0),
        });
        hasher.add(&(self.clicks, self.pressed_at, self.patience, hold));
    }
}

impl Field {
    pub(super) fn follow_pointer(
        &mut self,
        cx: &mut Cx<'_>,
        el: El,
        pointer: &Pointer,
    ) -> Result<bool> {
        let at = cx.local(el, pointer.world);
        cx.tree.wake(el);
        if pointer.kind == Kind::Press(Primary) && cx.tree.input.focus == Some(el) {
            return self.press(cx, el, pointer.id, at).map(|()| true);
        }
        let Some(hold) = self
            .gesture
            .hold
            .as_mut()
            .filter(|it| it.pointer == pointer.id)
        else {
            return Ok(false);
        };
        let from = hold.at;
        if pointer.kind == Kind::DragStart(Primary) {
            self.gesture.patience = 0.0;
        }
        match (pointer.kind, &hold.purpose) {
            (Kind::DragStart(Primary), Purpose::Unknown) => {
                let stride = (at - from).abs();
                if stride.x > stride.y {
                    self.begin_selecting(cx, el, false)?;
                } else if self.view.as_ref().is_some_and(|view| view.scrolls_down()) {
                    hold.purpose = Purpose::Scroll;
                } else {
                    // It is for a scroll around the field.
                    self.gesture = Gesture::default();
                    return Ok(false);
                }
            }
            (Kind::Drag(Primary, _), Purpose::Scroll) => {
                hold.at = at;
                if let Some(view) = &mut self.view {
                    view.scroll_by(cx, vec2(0.0, from.y - at.y))?;
                }
            }
            (Kind::Drag(Primary, _), _) => {
                hold.at = at;
                self.select_to_pointer(cx)?;
            }
            (Kind::Release(Primary), Purpose::Unknown) => {
                self.begin_selecting(cx, el, false)?;
                self.gesture.hold = None;
            }
            (Kind::Release(Primary) | Kind::Cancel(Primary), _) => self.gesture.hold = None,
            _ => {}
        }
        Ok(true)
    }

    fn press(&mut self, cx: &mut Cx<'_>, el: El, pointer: PointerId, at: Vec2) -> Result {
        let is_mouse = pointer == PointerId::Mouse;
        let (last, slop) = (
            &self.gesture,
            if is_mouse { MOUSE_SLOP } else { FINGER_SLOP },
        );
        let is_series = last.patience > 0.0 && last.pressed_at.distance(at) <= slop;
        self.gesture = Gesture {
            clicks: if is_series { last.clicks % 3 + 1 } else { 1 },
            pressed_at: at,
            patience: DOUBLE_CLICK_SECONDS,
            hold: Some(Hold {
                pointer,
                at,
                purpose: Purpose::Unknown,
            }),
        };
        let had_focus = std::mem::replace(&mut self.has_focus, true);
        self.keys.has_stray_press = false;
        self.keys.is_new |= !had_focus && is_mouse;
        let is_held = |key| cx.input.held(key);
        let shift =
            (had_focus && self.keys.shift) || is_held(Key::LeftShift) || is_held(Key::RightShift);
        // A swipe that only starts on a field must not open a phone's keyboard.
        if is_mouse || self.gesture.clicks > 1 {
            self.begin_selecting(cx, el, shift && self.gesture.clicks == 1)?;
        }
        Ok(())
    }

    fn begin_selecting(&mut self, cx: &mut Cx<'_>, el: El, extends: bool) -> Result {
        if cx.tree.input.focus != Some(el) {
            return Ok(());
        }
        if self.editor.is_composing() {
            self.editor.commit_composition();
            self.keys.restart_input_method(cx.input);
            self.tell(cx, el);
            self.show(cx, el)?;
        }
        let anchor = self.editor.selection().anchor;
        let first = match self.unit_at(self.gesture.pressed_at) {
            Some(unit) if !extends => unit.range(),
            _ => anchor..anchor,
        };
        if let Some(hold) = &mut self.gesture.hold {
            hold.purpose = Purpose::Select(first);
        }
        // The caret moves first, or the text would scroll to where that was.
        self.select_to_pointer(cx)?;
        self.set_editing(cx, el, true)
    }

    /// The caret, the word or the paragraph that is at a point.
    fn unit_at(&self, point: Vec2) -> Option<Selection> {
        let (view, text) = (self.view.as_ref()?, self.editor.text());
        let (carets, point) = (view.carets(text)?, view.to_text(point));
        let Range { start, end } = match self.gesture.clicks {
            2 => segments::word_at(text, carets.grapheme_at_point(point)),
            3 => segments::paragraph_at(text, carets.grapheme_at_point(point)),
            _ => return Some(carets.at_point(point).into()),
        };
        Some(Selection::spanning(start, end))
    }

    fn select_to_pointer(&mut self, cx: &mut Cx<'_>) -> Result {
        let Some(Hold {
            at,
            purpose: Purpose::Select(first),
            ..
        }) = &self.gesture.hold
        else {
            return Ok(());
        };
        let Some(unit) = self.unit_at(*at).filter(|_| !self.editor.is_composing()) else {
            return Ok(());
        };
        self.editor.select(match unit.range().start {
            start if start >= first.start => Selection {
                anchor: first.start,
                ..unit
            },
            _ if unit.is_empty() => Selection {
                anchor: first.end,
                ..unit
            },
            start => Selection::spanning(first.end, start),
        });
        (self.column, self.idle) = (None, 0.0);
        (self.view.iter_mut()).try_for_each(|view| view.mark(cx, &self.editor, true))
    }

    /// A press on anything else ends the editing, which is how a phone's keyboard is put away.
    pub(super) fn follow_stray_press(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        if !std::mem::take(&mut self.keys.has_stray_press) || cx.tree.input.focus != Some(el) {
            return Ok(());
        }
        if cx.tree.is_hud && cx.scope() == El::ROOT {
            cx.set_focus(None);
        }
        self.set_editing(cx, el, false)
    }

    /// Scrolls while a selection is held past an edge.
    pub(super) fn follow_drag(&mut self, cx: &mut Cx<'_>) -> Result {
        self.gesture.patience = (self.gesture.patience - cx.dt).max(0.0);
        self.gesture.hold.take_if(|_| !self.has_focus);
        if let (
            Some(view),
            Some(Hold {
                at,
                purpose: Purpose::Select(_),
                ..
            }),
        ) = (&mut self.view, &self.gesture.hold)
            && *at != self.gesture.pressed_at
            && view.scroll_by(cx, view.overshoot(*at) * SCROLL_RATE * cx.dt)?
        {
            self.select_to_pointer(cx)?;
        }
        Ok(())
    }
}
