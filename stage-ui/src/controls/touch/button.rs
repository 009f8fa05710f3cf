use super::finger::Finger;
use super::{group_of, set_held};
use crate::error::check_finite;
use crate::tree::{Control, Cx, El};
use crate::{Align, Result, Text, Widget, label};

/// Holds an action down while a finger or the mouse is on it. It goes in [`touch_controls`](crate::touch_controls).
///
/// An empty caption is left out, and [`child`](Widget::child) can add an icon.
pub fn touch_button<Id>(action: &str, caption: impl Into<Text>) -> Widget<Id> {
    button(Button::Action(action.into()), caption.into())
}

/// As [`touch_button`], to add `value` to an axis: -1 for a button that walks left, say.
pub fn touch_axis_button<Id>(axis: &str, value: f32, caption: impl Into<Text>) -> Widget<Id> {
    button(Button::Axis(axis.into(), value), caption.into())
}

fn button<Id>(control: Button, caption: Text) -> Widget<Id> {
    (Widget::new_row("touch_button").justify(Align::Center))
        .children((!caption.is_empty()).then(|| label(caption)))
        .with_role(|role| role.solid = true)
        .with_control(control)
}

#[derive(Clone)]
pub(super) enum Button {
    Action(String),
    Axis(String, f32),
}

impl Button {
    pub(super) fn drive<'a>(
        &self,
        cx: &mut Cx<'_>,
        el: El,
        fingers: impl Iterator<Item = &'a Finger>,
    ) -> Result {
        let (mut is_down, mut has_new, mut has_old) = (false, false, false);
        for finger in fingers {
            is_down |= finger.is_down;
            has_new |= finger.is_new;
            has_old |= !finger.is_new;
        }
        match self {
            Self::Action(action) => {
                // Also when the last finger left in this very tick, so that no quick press is lost.
                if has_new && !has_old {
                    cx.input.tap_action(action);
                }
                cx.input.drive_action(action, is_down);
            }
            Self::Axis(axis, value) => {
                cx.input
                    .drive_axis(axis, if is_down || has_new { *value } else { 0.0 });
            }
        }
        set_held(cx, el, is_down || has_new)
    }
}

impl Control for Button {
    fn check(&self) -> Result {
        match *self {
            Self::Action(_) => Ok(()),
            Self::Axis(_, value) => check_finite("the value of a touch button", value),
        }
    }

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        group_of(cx.tree, el).map(drop)
    }
}
