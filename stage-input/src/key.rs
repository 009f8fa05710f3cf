use std::{error::Error, fmt, str::FromStr};

use crate::Binding;

macro_rules! keys {
    ($($key:ident,)*) => {
        /// A key on the keyboard. `Kp` is the keypad, and `Back` is Android's back button.
        ///
        /// A key prints as its [name](Key::name) and parses from it in any letter case.
        ///
        /// On Linux a letter follows the keyboard's layout. Elsewhere, and in a page, it is the place
        /// that the letter has on a US keyboard. [`physical`](Key::physical) and
        /// [`logical`](Key::logical) choose one meaning for every system. `World1` and `World2` are
        /// extra keys of other layouts.
        ///
        /// ```
        /// use stage_input::Key;
        ///
        /// assert_eq!("space".parse(), Ok(Key::Space));
        /// assert_eq!(Key::Digit1.to_string(), "1");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "a key's name says it all")]
        pub enum Key {
            $($key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Key] = &[$(Key::$key,)*];

            fn variant_name(self) -> &'static str {
                match self {
                    $(Key::$key => stringify!($key),)*
                }
            }
        }
    };
}

keys! {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Up, Down, Left, Right, Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End,
    PageUp, PageDown,
    Apostrophe, Backslash, Comma, Equal, GraveAccent, LeftBracket, Minus, Period, RightBracket,
    Semicolon, Slash, World1, World2,
    LeftShift, LeftControl, LeftAlt, LeftSuper, RightShift, RightControl, RightAlt, RightSuper,
    CapsLock, ScrollLock, NumLock, PrintScreen, Pause, Menu, Back,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20,
    F21, F22, F23, F24, F25,
    Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9, KpDecimal, KpDivide, KpMultiply,
    KpSubtract, KpAdd, KpEnter, KpEqual,
}

const ALIASES: [(&str, Key); 5] = [
    ("Esc", Key::Escape),
    ("Return", Key::Enter),
    ("Shift", Key::LeftShift),
    ("Ctrl", Key::LeftControl),
    ("Alt", Key::LeftAlt),
];

impl Key {
    /// The name of the variant, or the bare digit for `Digit0` to `Digit9`.
    pub fn name(self) -> &'static str {
        self.variant_name().trim_start_matches("Digit")
    }

    /// The key in this place, whatever the layout: see [`Binding::Physical`].
    pub fn physical(self) -> Binding {
        Binding::Physical(self)
    }

    /// The key with this label, wherever it is: see [`Binding::Logical`].
    pub fn logical(self) -> Binding {
        Binding::Logical(self)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Key {
    type Err = ParseKeyError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        Key::ALL
            .iter()
            .flat_map(|&key| [(key.name(), key), (key.variant_name(), key)])
            .chain(ALIASES)
            .find_map(|(name, key)| name.eq_ignore_ascii_case(word).then_some(key))
            .ok_or_else(|| ParseKeyError { word: word.into() })
    }
}

/// A word that names no [`Key`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseKeyError {
    word: String,
}

impl fmt::Display for ParseKeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "no key is named {:?} (names look like Up, Space, A, 1, F5 or LeftShift)",
            self.word
        )
    }
}

impl Error for ParseKeyError {}
