//! winit's names for keys, as ours.

use stage_host::KeyLabel;
use stage_input::Key;
use winit::keyboard::{self, KeyCode, KeyLocation, NamedKey, NativeKey};

/// X's keysyms for dead keys. The first is the grave accent.
const DEAD_KEYSYMS: std::ops::RangeInclusive<u32> = 0xfe50..=0xfe93;

/// The key that a US keyboard has in this place.
pub(super) fn place(code: KeyCode) -> Option<Key> {
    macro_rules! table {
        (same: $($same:ident)*; $($code:ident $key:ident,)*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$code => Some(Key::$key),)*
                _ => None,
            }
        };
    }
    table! {
        same: Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Space Enter
            Escape Tab Backspace Insert Delete Home End PageUp PageDown Backslash Comma Equal Minus
            Period Semicolon Slash CapsLock ScrollLock NumLock PrintScreen Pause F1 F2 F3 F4 F5 F6
            F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25;
        KeyA A, KeyB B, KeyC C, KeyD D, KeyE E, KeyF F, KeyG G, KeyH H, KeyI I, KeyJ J, KeyK K,
        KeyL L, KeyM M, KeyN N, KeyO O, KeyP P, KeyQ Q, KeyR R, KeyS S, KeyT T, KeyU U, KeyV V,
        KeyW W, KeyX X, KeyY Y, KeyZ Z,
        ArrowUp Up, ArrowDown Down, ArrowLeft Left, ArrowRight Right,
        Quote Apostrophe, Backquote GraveAccent, BracketLeft LeftBracket, BracketRight RightBracket,
        IntlBackslash World1, IntlRo World2, ContextMenu Menu, BrowserBack Back,
        ShiftLeft LeftShift, ControlLeft LeftControl, AltLeft LeftAlt, SuperLeft LeftSuper,
        ShiftRight RightShift, ControlRight RightControl, AltRight RightAlt, SuperRight RightSuper,
        Numpad0 Kp0, Numpad1 Kp1, Numpad2 Kp2, Numpad3 Kp3, Numpad4 Kp4, Numpad5 Kp5, Numpad6 Kp6,
        Numpad7 Kp7, Numpad8 Kp8, Numpad9 Kp9, NumpadDecimal KpDecimal, NumpadDivide KpDivide,
        NumpadMultiply KpMultiply, NumpadSubtract KpSubtract, NumpadAdd KpAdd, NumpadEnter KpEnter,
        NumpadEqual KpEqual,
    }
}

/// What the layout calls a key. `key` is its meaning with no modifier held.
pub(super) fn label(key: &keyboard::Key, location: KeyLocation) -> KeyLabel {
    let sided = |left, right| {
        KeyLabel::Key(if location == KeyLocation::Right {
            right
        } else {
            left
        })
    };
    match key {
        // Without Num Lock, the keypad would count as arrows.
        _ if location == KeyLocation::Numpad => KeyLabel::Unknown,
        keyboard::Key::Character(text) => {
            (text.chars().find(|&c| is_text(c))).map_or(KeyLabel::Unknown, KeyLabel::Char)
        }
        &keyboard::Key::Dead(Some(accent)) => KeyLabel::Char(accent),
        // Of the accents, only the grave has a key named for it.
        keyboard::Key::Unidentified(NativeKey::Xkb(keysym)) if DEAD_KEYSYMS.contains(keysym) => {
            KeyLabel::Char(if keysym == DEAD_KEYSYMS.start() {
                '`'
            } else {
                '^'
            })
        }
        // These are the keys that layouts and their options move.
        keyboard::Key::Named(NamedKey::Escape) => KeyLabel::Key(Key::Escape),
        keyboard::Key::Named(NamedKey::Backspace) => KeyLabel::Key(Key::Backspace),
        keyboard::Key::Named(NamedKey::CapsLock) => KeyLabel::Key(Key::CapsLock),
        keyboard::Key::Named(NamedKey::Control) => sided(Key::LeftControl, Key::RightControl),
        keyboard::Key::Named(NamedKey::Alt) => sided(Key::LeftAlt, Key::RightAlt),
        keyboard::Key::Named(NamedKey::Super) => sided(Key::LeftSuper, Key::RightSuper),
        _ => KeyLabel::Unknown,
    }
}

/// macOS gives its arrows and function keys characters for private use.
pub(super) fn is_text(c: char) -> bool {
    !c.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_follows_the_layout_but_not_num_lock_or_private_characters() {
        use KeyLocation::{Left, Numpad, Standard};
        let typing = |text: &str| keyboard::Key::Character(text.into());
        for (key, location, expected) in [
            (typing("ц"), Standard, KeyLabel::Char('ц')),
            (typing("\u{f704}"), Standard, KeyLabel::Unknown),
            (
                NamedKey::Control.into(),
                Left,
                KeyLabel::Key(Key::LeftControl),
            ),
            (NamedKey::ArrowUp.into(), Numpad, KeyLabel::Unknown),
            (NativeKey::Xkb(0xfe50).into(), Standard, KeyLabel::Char('`')),
        ] {
            assert_eq!(label(&key, location), expected, "{key:?}");
        }
    }
}
