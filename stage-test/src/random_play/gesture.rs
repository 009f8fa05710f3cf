//! One thing that a player does, with all of its events. Input is made and shrunk in these, so that
//! whatever goes down also comes up.

use stage::Controller;
use stage::input::{Binding, Composition, Event, TouchPhase};
use stage::prelude::*;

use crate::typing::{character_of, keys_for};
use crate::{Harness, Pressable};

/// A held key repeats after half a second, thirty times a second.
const REPEAT_DELAY: u64 = 30;
const REPEAT_PERIOD: u64 = 2;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Gesture {
    /// Counted from the first tick of random input.
    pub(super) start: u64,
    /// It lets go this many ticks later. It is never 0.
    pub(super) ticks: u64,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// Keys or pad controls that go down together, and how far a stick or a trigger goes.
    Hold(Vec<Binding>, f32),
    /// Goes down at one point, and comes up at the other.
    Press(Pointer, Vec2, Vec2),
    Point(Vec2),
    /// A point, and notches.
    Wheel(Vec2, Vec2),
    Text(Entry, String),
    Unfocus,
    Resize(UVec2),
    Send(Event),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pointer {
    Mouse(MouseButton),
    Finger,
}

/// How text gets in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Entry {
    Keys,
    Paste,
    InputMethod,
}

/// What only one gesture can use at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Control(Binding),
    Mouse,
    Finger,
    Text,
    Window,
}

const PASTE: [Key; 2] = [Key::LeftControl, Key::V];

impl Kind {
    /// How long it takes, unless it can be held for any time.
    fn fixed_ticks(&self) -> Option<u64> {
        match self {
            Self::Hold(..) | Self::Press(..) | Self::Unfocus => None,
            Self::Text(Entry::Keys, text) => Some(text.chars().count() as u64),
            _ => Some(1),
        }
    }

    /// Every key and button that it presses.
    pub(super) fn controls(&self) -> Vec<Binding> {
        match self {
            Self::Hold(controls, _) => controls.clone(),
            &Self::Press(Pointer::Mouse(button), ..) => vec![button.into()],
            Self::Wheel(_, notches) if notches.y > 0.0 => vec![Binding::WheelUp],
            Self::Wheel(_, notches) if notches.y < 0.0 => vec![Binding::WheelDown],
            Self::Text(Entry::Keys, text) => {
                text.chars().flat_map(keys_for).map(Into::into).collect()
            }
            Self::Text(Entry::Paste, _) => PASTE.map(Into::into).into(),
            _ => Vec::new(),
        }
    }

    pub(super) fn uses_keyboard(&self) -> bool {
        match self {
            Self::Hold(controls, _) => controls.iter().any(|it| matches!(it, Binding::Key(_))),
            other => matches!(other, Self::Text(..)),
        }
    }

    pub(super) fn parts(&self) -> Vec<Part> {
        let own = match self {
            Self::Hold(..) => None,
            Self::Press(Pointer::Finger, ..) => Some(Part::Finger),
            Self::Press(..) | Self::Point(_) | Self::Wheel(..) => Some(Part::Mouse),
            Self::Send(Event::MouseLeave) => Some(Part::Mouse),
            Self::Text(..) => Some(Part::Text),
            Self::Unfocus | Self::Resize(_) | Self::Send(_) => Some(Part::Window),
        };
        let controls = self.controls().into_iter().map(|control| match control {
            // A stick leans one way at a time.
            Binding::PadNegative(pad, axis) => Part::Control(Binding::PadPositive(pad, axis)),
            other => Part::Control(other),
        });
        controls.chain(own).collect()
    }
}

impl Gesture {
    pub(super) fn new(start: u64, ticks: u64, kind: Kind) -> Self {
        let ticks = kind.fixed_ticks().unwrap_or(ticks).max(1);
        Self { start, ticks, kind }
    }

    pub(super) fn end(&self) -> u64 {
        self.start + self.ticks
    }

    /// Sends the events that it has for a tick from its start to its end.
    pub(super) fn perform<G: Controller>(&self, test: &mut Harness<G>, now: u64) -> Result {
        let age = now - self.start;
        let events = match (&self.kind, age) {
            (Kind::Hold(controls, strength), _) => self.hold(controls, *strength, age)?,
            (&Kind::Press(pointer, from, to), _) => self.press(pointer, from, to, age),
            (Kind::Text(Entry::Keys, text), _) => {
                let nth = |index: u64| text.chars().nth(index as usize);
                let before = age.checked_sub(1).and_then(nth);
                let ups = before.into_iter().flat_map(keys_for).map(Event::KeyUp);
                let downs = nth(age).into_iter().flat_map(keys_for).map(Event::KeyDown);
                ups.chain(downs).chain(nth(age).map(Event::Text)).collect()
            }
            (Kind::Text(Entry::Paste, text), 0) => {
                test.runtime.set_clipboard(text);
                PASTE.map(Event::KeyDown).into()
            }
            (Kind::Text(Entry::Paste, _), _) => PASTE.map(Event::KeyUp).into(),
            (Kind::Text(Entry::InputMethod, text), 0) => {
                vec![Event::Composition(Composition::new(text, text.len()))]
            }
            (Kind::Text(Entry::InputMethod, text), _) => {
                let end = Event::Composition(Composition::default());
                [end]
                    .into_iter()
                    .chain(text.chars().map(Event::Text))
                    .collect()
            }
            (&Kind::Point(point), 0) => vec![Event::MouseMove(point)],
            (&Kind::Wheel(point, notches), 0) => {
                vec![Event::MouseMove(point), Event::Wheel(notches)]
            }
            (Kind::Unfocus, 0) => vec![Event::FocusLost],
            (Kind::Unfocus, _) if age == self.ticks => vec![Event::FocusGained],
            (&Kind::Resize(size), 0) => return test.resize(size).map(drop),
            (Kind::Send(event), 0) => vec![event.clone()],
            _ => Vec::new(),
        };
        events.into_iter().fold(test, Harness::send);
        Ok(())
    }

    fn hold(&self, controls: &[Binding], strength: f32, age: u64) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        if age == self.ticks {
            for &control in controls.iter().rev() {
                events.extend(Pressable::event_of(control, false)?);
            }
            return Ok(events);
        }
        if age == 0 {
            for &control in controls {
                events.extend(control.pad().map(Event::PadConnected));
                events.extend(match Pressable::event_of(control, true)? {
                    Some(Event::PadMove(pad, axis, all_the_way)) => {
                        Some(Event::PadMove(pad, axis, all_the_way * strength))
                    }
                    other => other,
                });
            }
        } else if let Some(&Binding::Key(key)) = controls.last()
            && age >= REPEAT_DELAY
            && age.is_multiple_of(REPEAT_PERIOD)
        {
            events.push(Event::KeyRepeat(key));
        } else {
            return Ok(events);
        }
        let typed = match *controls {
            [Binding::Key(key)] => character_of(key, false),
            [Binding::Key(Key::LeftShift), Binding::Key(key)] => character_of(key, true),
            _ => None,
        };
        events.extend(typed.map(Event::Text));
        Ok(events)
    }

    fn press(&self, pointer: Pointer, from: Vec2, to: Vec2, age: u64) -> Vec<Event> {
        let (is_first, is_last) = (age == 0, age == self.ticks);
        if !is_first && !is_last && from == to {
            return Vec::new();
        }
        // It arrives a tick before it lets go, if there is time.
        let share = age as f32 / (self.ticks - 1).max(1) as f32;
        let pos = from + (to - from) * share.min(1.0);
        let touch = |phase| Event::Touch { id: 0, phase, pos };
        match pointer {
            Pointer::Mouse(button) if is_first => {
                vec![Event::MouseMove(pos), Event::MouseDown(button)]
            }
            Pointer::Mouse(button) if is_last => {
                vec![Event::MouseMove(pos), Event::MouseUp(button)]
            }
            Pointer::Mouse(_) => vec![Event::MouseMove(pos)],
            Pointer::Finger if is_first => vec![touch(TouchPhase::Started)],
            Pointer::Finger if is_last => vec![touch(TouchPhase::Ended)],
            Pointer::Finger => vec![touch(TouchPhase::Moved)],
        }
    }
}
