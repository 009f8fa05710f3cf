use crate::pad::PRESS_AT;
use crate::{Event, TouchPhase};

/// A kind of thing that a player plays with. See [`Input::latest_device`](crate::Input::latest_device).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keys.
    Keyboard,
    /// The mouse's buttons and wheel.
    Mouse,
    /// A touch screen.
    Touch,
    /// Any gamepad.
    Pad,
}

impl Device {
    /// The device that an event shows the player to have taken up. A nudged mouse or a drifting stick
    /// shows nothing.
    pub(crate) fn used_in(event: &Event) -> Option<Self> {
        match *event {
            Event::KeyDown(_) | Event::PhysicalKeyDown { .. } => Some(Self::Keyboard),
            Event::MouseDown(_) | Event::Wheel(_) => Some(Self::Mouse),
            Event::Touch {
                phase: TouchPhase::Started,
                ..
            } => Some(Self::Touch),
            Event::PadDown(..) => Some(Self::Pad),
            Event::PadMove(.., value) if value.abs() >= PRESS_AT => Some(Self::Pad),
            _ => None,
        }
    }
}
