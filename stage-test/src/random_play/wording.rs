//! Input in words. What a key is bound to and what a click hits depend on the moment, so this is asked
//! while the input plays.

use stage::Controller;
use stage::input::{Binding, Event, PadId};
use stage::prelude::*;

use super::gesture::{Entry, Gesture, Kind, Pointer};
use super::player::concrete;
use super::targets;
use crate::Harness;

/// A line for a gesture that is about to begin, in a round that has `ticks_left`.
pub(super) fn describe<G: Controller>(
    gesture: &Gesture,
    test: &Harness<G>,
    ticks_left: u64,
) -> String {
    let place = |point: Vec2| match targets::name_at(test, point) {
        Some(name) => format!("{name} at ({}, {})", point.x, point.y),
        None => format!("({}, {})", point.x, point.y),
    };
    let ticks = gesture.ticks.min(ticks_left);
    let lasting = match ticks {
        1 => String::new(),
        _ => format!(" for {ticks} ticks"),
    };
    let deed = match gesture.kind {
        Kind::Hold(ref controls, strength) => {
            let verb = if ticks == 1 { "tap" } else { "hold" };
            let names: Vec<_> = controls.iter().map(|&it| control(it, test)).collect();
            let depth = match strength {
                1.0 => String::new(),
                _ => format!(" at {strength}"),
            };
            format!("{verb} {}{depth}{lasting}", names.join(" + "))
        }
        Kind::Press(pointer, from, to) => {
            let with = match pointer {
                Pointer::Mouse(MouseButton::Left) => String::new(),
                Pointer::Mouse(button) => format!(" with {}", Binding::from(button)),
                Pointer::Finger => " with a finger".into(),
            };
            if from == to {
                format!("click {}{with}{lasting}", place(from))
            } else {
                format!("drag {} to {}{with}{lasting}", place(from), place(to))
            }
        }
        Kind::Point(point) => format!("point to {}", place(point)),
        Kind::Wheel(point, Vec2 { x, y }) => {
            format!("turn the wheel by ({x}, {y}) over {}", place(point))
        }
        Kind::Text(Entry::Keys, ref text) => format!("type {text:?}"),
        Kind::Text(Entry::Paste, ref text) => format!("paste {text:?}"),
        Kind::Text(Entry::InputMethod, ref text) => format!("compose {text:?}"),
        Kind::Unfocus => format!("take the focus from the window{lasting}"),
        Kind::Resize(size) => format!("resize the window to {}x{}", size.x, size.y),
        Kind::Send(Event::MouseLeave) => "move the mouse out of the window".into(),
        Kind::Send(Event::PadDisconnected(PadId(id))) => format!("unplug pad {id}"),
        Kind::Send(ref event) => format!("send {event:?}"),
    };
    let ctx = test.context();
    let tick = ctx.tick() + u64::from(test.ticks() > 0);
    let pause = if ctx.is_paused() {
        "paused before "
    } else {
        ""
    };
    format!("{pause}tick {tick}: {deed}")
}

/// Its name, and those of the actions that it works.
fn control<G: Controller>(control: Binding, test: &Harness<G>) -> String {
    let actions: Vec<_> = targets::action_bindings(test.context().input.actions())
        .filter(|(_, bindings)| bindings.iter().any(|&it| concrete(it) == control))
        .map(|(name, _)| name)
        .collect();
    let shown = control.on_pad(control.pad().filter(|&pad| pad != PadId(0)));
    match actions[..] {
        [] => shown.to_string(),
        _ => format!("{shown} ({})", actions.join(", ")),
    }
}
