use crate::Binding;

/// Tells gamepads apart. The host chooses the numbers, usually from 0 in order of connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PadId(pub u8);

/// A gamepad button, named for where it is and not for what is printed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PadButton {
    /// The bottom face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// Up on the d-pad.
    Up,
    /// Down on the d-pad.
    Down,
    /// Left on the d-pad.
    Left,
    /// Right on the d-pad.
    Right,
    /// The left shoulder button.
    LeftBumper,
    /// The right shoulder button.
    RightBumper,
    /// A click of the left stick.
    LeftStick,
    /// A click of the right stick.
    RightStick,
    /// The left of the middle buttons.
    Select,
    /// The right of the middle buttons.
    Start,
    /// The button with the maker's logo.
    Home,
}

/// An analogue part of a gamepad. Sticks go from -1 to 1, x right and y down; triggers from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PadAxis {
    /// The left stick, sideways.
    LeftX,
    /// The left stick, up and down.
    LeftY,
    /// The right stick, sideways.
    RightX,
    /// The right stick, up and down.
    RightY,
    /// The left trigger.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
}

impl PadAxis {
    /// The stick pushed right or down, or the trigger pulled, on any pad.
    pub const fn positive(self) -> Binding {
        Binding::PadPositive(None, self)
    }

    /// The stick pushed left or up, on any pad.
    pub const fn negative(self) -> Binding {
        Binding::PadNegative(None, self)
    }
}

/// Read as a button, an axis goes down at `PRESS_AT` and up below `RELEASE_BELOW`. The gap keeps
/// a trembling thumb from making a stream of presses.
pub(crate) const PRESS_AT: f32 = 0.5;
pub(crate) const RELEASE_BELOW: f32 = 0.4;
