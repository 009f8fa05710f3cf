//! Keys, by their place and their label, and the text that they type.

use std::ptr::null_mut;

use miniquad::KeyMods;
use stage_core::Rect;
use stage_host::KeyLabel;
use stage_input::Key;

use super::super::{inbox, scancodes};
use super::compose::Composer;
use super::connection::Connection;
use super::ffi::*;
use super::input_method::InputMethod;
use super::keysyms;

/// X numbers a key as Linux does, plus this.
const FIRST_KEYCODE: c_uint = 8;
/// The bits of an event's state that say which of the player's layouts is in use.
const LAYOUT: c_uint = 0x6000;

pub(super) struct Keys {
    xkb: &'static Xkb,
    composer: Composer,
    input_method: InputMethod,
    /// Where the caret is, while text input is on.
    caret: Option<Rect>,
    /// The keycode and the place of each key that is down.
    held: Vec<(c_uint, Key)>,
}

impl Keys {
    pub(super) fn new(server: &Connection) -> Option<Self> {
        let xkb = keep(Xkb::try_load())?;
        // Without this a held key goes up before each repeat.
        // SAFETY: the display is open, and the last argument may be null.
        unsafe { (server.x.XkbSetDetectableAutoRepeat)(server.display, 1, null_mut()) };
        Some(Self {
            xkb,
            composer: Composer::new(xkb),
            input_method: InputMethod::default(),
            caret: None,
            held: Vec::with_capacity(Key::ALL.len()),
        })
    }

    /// Sees to releases, and says whether the input method has taken this event.
    pub(super) fn filter(&mut self, server: &Connection, event: &mut XEvent) -> bool {
        // SAFETY: every event has a type, and `xkey` is read only of a key's.
        unsafe {
            // It takes releases too, though the key may have gone down before it was on.
            if event.type_0 == KeyRelease {
                self.release(event.xkey.keycode);
            }
        }
        self.input_method.filter(server, event)
    }

    pub(super) fn press(&mut self, server: &Connection, mut event: XKeyEvent) {
        // An input method hands over its text as a press of no key.
        if event.keycode == 0 {
            return self.input_method.commit(server, &mut event);
        }
        self.type_text(server, &mut event);
        let [first, current] = [0, event.state & LAYOUT].map(|state| {
            let (look_up, keycode) = (server.more.XkbLookupKeySym, event.keycode as KeyCode);
            let (mut consumed, mut symbol) = (0, 0);
            // SAFETY: the display is open, and there is room for both results.
            unsafe { look_up(server.display, keycode, state, &mut consumed, &mut symbol) };
            self.label(symbol as u32)
        });
        // A key that no PC has, such as one that a macro makes up, is where its label says.
        let labelled = match first {
            KeyLabel::Key(key) => Some(key),
            KeyLabel::Char(character) => character.encode_utf8(&mut [0; 4]).parse().ok(),
            _ => None,
        };
        let place = scancodes::place(event.keycode.wrapping_sub(FIRST_KEYCODE)).or(labelled);
        if let Some(place) = place {
            if !self.held.contains(&(event.keycode, place)) {
                self.held.push((event.keycode, place));
            }
            inbox::with(|inbox| inbox.press_key(place, first, current));
        }
    }

    fn release(&mut self, keycode: c_uint) {
        self.release_where(|held| held == keycode);
    }

    /// Catches up with keys that went up while another program had the keyboard grabbed.
    pub(super) fn release_all_but(&mut self, down: [c_char; 32]) {
        self.release_where(|keycode| down[keycode as usize / 8 % 32] >> (keycode % 8) & 1 == 0);
    }

    fn release_where(&mut self, is_up: impl Fn(c_uint) -> bool) {
        for (_, place) in self.held.extract_if(.., |held| is_up(held.0)) {
            inbox::with(|inbox| inbox.release_key(place));
        }
    }

    pub(super) fn set_focus(&mut self, server: &Connection, focused: bool) {
        if !focused {
            self.held.clear();
            self.composer.reset();
        }
        inbox::with(|inbox| inbox.set_focus(focused));
        (self.input_method).set_caret(server, self.caret.filter(|_| focused));
    }

    pub(super) fn set_text_input(&mut self, server: &Connection, caret: Option<Rect>) {
        // An accent that was pressed in play must not land in a text field, nor the other way round.
        if self.caret.is_some() != caret.is_some() {
            self.composer.reset();
            inbox::with(|inbox| inbox.compose("", 0));
        }
        self.caret = caret;
        let focused = inbox::with(|inbox| inbox.has_focus());
        (self.input_method).set_caret(server, caret.filter(|_| focused));
    }

    fn type_text(&mut self, server: &Connection, event: &mut XKeyEvent) {
        let mut symbol = 0;
        // SAFETY: the event is of our display, and with no buffer only the symbol is written.
        unsafe { (server.x.XLookupString)(event, null_mut(), 0, &mut symbol, null_mut()) };
        let is_down = |mask| event.state as c_int & mask != 0;
        let mods = KeyMods {
            shift: is_down(ShiftMask),
            ctrl: is_down(ControlMask),
            alt: is_down(Mod1Mask),
            logo: is_down(Mod4Mask),
        };
        let typed = (self.composer).feed(symbol as u32, self.character(symbol as u32));
        let pending = self.composer.pending();
        inbox::with(|inbox| {
            if self.caret.is_some() && !self.input_method.is_composing() {
                inbox.compose(pending, pending.len());
            }
            typed
                .chars()
                .for_each(|character| inbox.type_char(character, mods));
        });
    }

    fn character(&self, symbol: u32) -> Option<char> {
        // SAFETY: it takes any number, and gives 0 for one that is no character.
        let character = char::from_u32(unsafe { (self.xkb.xkb_keysym_to_utf32)(symbol) });
        character.filter(|character| !character.is_control())
    }

    fn label(&self, symbol: u32) -> KeyLabel {
        let character = || self.character(symbol).or(keysyms::accent(symbol));
        (keysyms::named_key(symbol).map(KeyLabel::Key))
            .or_else(|| character().map(KeyLabel::Char))
            .unwrap_or(KeyLabel::Unknown)
    }
}
