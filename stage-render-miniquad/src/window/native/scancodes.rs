//! The places of keys, by the numbers that a PC's keyboard sends.

use stage_input::Key::{self, *};

/// Windows and Linux number the keys of the first PC keyboards alike, from 1.
#[rustfmt::skip]
const FIRST_KEYS: [Key; 83] = [
    Escape, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal, Backspace,
    Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter,
    LeftControl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent,
    LeftShift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
    KpMultiply, LeftAlt, Space, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, NumLock, ScrollLock,
    Kp7, Kp8, Kp9, KpSubtract, Kp4, Kp5, Kp6, KpAdd, Kp1, Kp2, Kp3, Kp0, KpDecimal,
];

/// Each later key, with its code on Linux and its scan code on Windows, where 0x100 marks an extended one.
#[rustfmt::skip]
const LATER_KEYS: [(Key, u32, u32); 37] = [
    (NumLock, 69, 0x145), (Pause, 119, 0x045), (Pause, 119, 0x146), (PrintScreen, 99, 0x137),
    (World1, 86, 0x056), (F11, 87, 0x057), (F12, 88, 0x058),
    (KpEnter, 96, 0x11c), (KpDivide, 98, 0x135), (KpEqual, 117, 0x059),
    (RightControl, 97, 0x11d), (RightAlt, 100, 0x138),
    (LeftSuper, 125, 0x15b), (RightSuper, 126, 0x15c), (Menu, 127, 0x15d),
    (Home, 102, 0x147), (Up, 103, 0x148), (PageUp, 104, 0x149), (Left, 105, 0x14b), (Right, 106, 0x14d),
    (End, 107, 0x14f), (Down, 108, 0x150), (PageDown, 109, 0x151), (Insert, 110, 0x152), (Delete, 111, 0x153),
    (F13, 183, 0x064), (F14, 184, 0x065), (F15, 185, 0x066), (F16, 186, 0x067), (F17, 187, 0x068),
    (F18, 188, 0x069), (F19, 189, 0x06a), (F20, 190, 0x06b), (F21, 191, 0x06c), (F22, 192, 0x06d),
    (F23, 193, 0x06e), (F24, 194, 0x076),
];

/// `code` is as this system numbers it.
pub(super) fn place(code: u32) -> Option<Key> {
    place_on(cfg!(target_os = "windows"), code)
}

fn place_on(on_windows: bool, code: u32) -> Option<Key> {
    let later = LATER_KEYS.iter().find_map(|&(key, linux, windows)| {
        (code == if on_windows { windows } else { linux }).then_some(key)
    });
    later.or_else(|| FIRST_KEYS.get(code.checked_sub(1)? as usize).copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_systems_have_a_code_for_every_key_of_a_pc() {
        for on_windows in [false, true] {
            let found: Vec<_> = (0..0x200)
                .filter_map(|code| place_on(on_windows, code))
                .collect();
            let lacking = Key::ALL.iter().filter(|key| !found.contains(key));
            assert!(lacking.eq(&[World2, Back, F25]));
        }
        assert_eq!(
            [false, true].map(|it| place_on(it, 0x45)),
            [NumLock, Pause].map(Some)
        );
    }
}
