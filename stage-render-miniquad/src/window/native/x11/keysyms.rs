//! What X11's symbols for keys stand for.

use stage_input::Key::{self, *};

pub(super) const COMPOSE: u32 = 0xff20;
const FIRST_F: u32 = 0xffbe;
const FIRST_DEAD: u32 = 0xfe50;
/// The accents of the dead keys from grave to ogonek.
const ACCENTS: [char; 13] = [
    '`', '´', '^', '~', '¯', '˘', '˙', '¨', '˚', '˝', 'ˇ', '¸', '˛',
];

/// The keypad goes by the symbols that it has without Num Lock.
#[rustfmt::skip]
const NAMED: &[(u32, Key)] = &[
    (0xff08, Backspace), (0xff09, Tab), (0xff0d, Enter), (0xff13, Pause), (0xff14, ScrollLock),
    (0xff1b, Escape), (0xff50, Home), (0xff51, Left), (0xff52, Up), (0xff53, Right), (0xff54, Down),
    (0xff55, PageUp), (0xff56, PageDown), (0xff57, End), (0xff61, PrintScreen), (0xff63, Insert),
    (0xff67, Menu), (0xff7f, NumLock), (0xffe5, CapsLock), (0xffff, Delete),
    (0xff95, Kp7), (0xff96, Kp4), (0xff97, Kp8), (0xff98, Kp6), (0xff99, Kp2), (0xff9a, Kp9),
    (0xff9b, Kp3), (0xff9c, Kp1), (0xff9d, Kp5), (0xff9e, Kp0), (0xff9f, KpDecimal),
    (0xff8d, KpEnter), (0xffaa, KpMultiply), (0xffab, KpAdd), (0xffad, KpSubtract),
    (0xffaf, KpDivide), (0xffbd, KpEqual),
    (0xffe1, LeftShift), (0xffe2, RightShift), (0xffe3, LeftControl), (0xffe4, RightControl),
    (0xffeb, LeftSuper), (0xffec, RightSuper),
    // Meta counts as Alt, and so do both kinds of AltGr.
    (0xffe7, LeftAlt), (0xffe9, LeftAlt),
    (0xffe8, RightAlt), (0xffea, RightAlt), (0xff7e, RightAlt), (0xfe03, RightAlt),
];

/// The key of a symbol that is not a character.
pub(super) fn named_key(symbol: u32) -> Option<Key> {
    let named = NAMED.iter().find(|named| named.0 == symbol);
    named.map(|named| named.1).or_else(|| {
        let mut function_keys = Key::ALL.iter().filter(|key| (F1..=F25).contains(key));
        function_keys
            .nth(symbol.checked_sub(FIRST_F)? as usize)
            .copied()
    })
}

/// What stands for a dead key while it waits for the next. The rarer accents get a dot.
pub(super) fn accent(symbol: u32) -> Option<char> {
    let index = symbol
        .checked_sub(FIRST_DEAD)
        .filter(|index| *index <= 0x43)?;
    Some(ACCENTS.get(index as usize).copied().unwrap_or('·'))
}
