use std::fmt;

use crate::{Key, MouseButton, PadAxis, PadButton, PadId};

/// Anything that can be down or up, and so can drive an action or one side of an axis.
///
/// Keys and buttons convert into it. A pad of `None` means any pad. It prints as a label for a
/// screen of controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Binding {
    /// A key, as the system names it: on Linux by its label, and elsewhere by its place. For a
    /// letter, [`Physical`](Self::Physical) and [`Logical`](Self::Logical) mean the same everywhere.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// The wheel turning away from the player: pressed and released in the same tick.
    WheelUp,
    /// The wheel turning towards the player.
    WheelDown,
    /// A gamepad button.
    Pad(Option<PadId>, PadButton),
    /// A stick pushed right or down, or a trigger. It goes down at 0.5 and up below 0.4.
    PadPositive(Option<PadId>, PadAxis),
    /// A stick pushed left or up.
    PadNegative(Option<PadId>, PadAxis),
    /// The key in the place that this one has on a US keyboard, whatever is printed on it. Use it for
    /// movement: the places of WASD are labelled ZQSD in France.
    Physical(Key),
    /// The key with this label, wherever the layout puts it. Use it for shortcuts such as Ctrl+Z.
    ///
    /// The top row counts as the digits even where they need Shift. On a layout with no Latin letters, such as Russian,
    /// each letter is in its US place, unless the layout has punctuation there.
    Logical(Key),
}

impl Binding {
    /// The pad that this is limited to.
    pub fn pad(self) -> Option<PadId> {
        match self {
            Self::Pad(pad, _) | Self::PadPositive(pad, _) | Self::PadNegative(pad, _) => pad,
            _ => None,
        }
    }

    /// Whether this is a button, a stick or a trigger of a gamepad.
    pub fn is_on_pad(self) -> bool {
        matches!(
            self,
            Self::Pad(..) | Self::PadPositive(..) | Self::PadNegative(..)
        )
    }

    /// The same binding on one pad only, or with `None` on any. Other devices are left as they are.
    #[must_use]
    pub fn on_pad(mut self, id: impl Into<Option<PadId>>) -> Self {
        if let Self::Pad(pad, _) | Self::PadPositive(pad, _) | Self::PadNegative(pad, _) = &mut self
        {
            *pad = id.into();
        }
        self
    }

    /// Whether this stands for `button`, which is on one certain device.
    pub(crate) fn covers(self, button: Binding) -> bool {
        self == button || self == button.on_pad(None)
    }
}

impl From<Key> for Binding {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Binding {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Binding {
    fn from(button: PadButton) -> Self {
        Self::Pad(None, button)
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key(key) | Self::Physical(key) | Self::Logical(key) => write!(f, "{key}"),
            Self::Mouse(button) => write!(f, "Mouse {button:?}"),
            Self::WheelUp => f.write_str("Wheel Up"),
            Self::WheelDown => f.write_str("Wheel Down"),
            Self::Pad(_, button) => write!(f, "Pad {button:?}"),
            Self::PadPositive(_, axis) => write!(f, "Pad {axis:?}+"),
            Self::PadNegative(_, axis) => write!(f, "Pad {axis:?}-"),
        }?;
        self.pad()
            .map_or(Ok(()), |PadId(id)| write!(f, " (pad {id})"))
    }
}
