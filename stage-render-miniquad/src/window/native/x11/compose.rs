//! Dead keys and the Compose key, by xkbcommon and the player's own table of sequences.

use std::env;
use std::ffi::{CStr, CString};

use super::ffi::*;
use super::keysyms;

const LOG_ONLY_CRITICAL: c_int = 10;
const FEED_IGNORED: c_int = 0;
const COMPOSING: c_int = 1;
const COMPOSED: c_int = 2;
const CANCELLED: c_int = 3;

pub(super) struct Composer {
    xkb: &'static Xkb,
    /// Made at the first key that begins a sequence, as a table has thousands of lines. The inner
    /// `None` is a system with no table. A process has one window, so it is never freed.
    state: Option<Option<Pointer>>,
    /// What stands for the keys of the sequence so far.
    pending: String,
}

impl Composer {
    pub(super) fn new(xkb: &'static Xkb) -> Self {
        Self {
            xkb,
            state: None,
            pending: String::new(),
        }
    }

    pub(super) fn pending(&self) -> &str {
        &self.pending
    }

    pub(super) fn reset(&mut self) {
        self.pending.clear();
        if let Some(state) = self.state.flatten() {
            // SAFETY: the state is live.
            unsafe { (self.xkb.xkb_compose_state_reset)(state) };
        }
    }

    /// What a key types, given the `character` that it would type alone.
    pub(super) fn feed(&mut self, symbol: u32, character: Option<char>) -> Typed {
        let mark = keysyms::accent(symbol).or((symbol == keysyms::COMPOSE).then_some('·'));
        if mark.is_some() {
            self.state.get_or_insert_with(|| load(self.xkb));
        }
        let Some(state) = self.state.flatten() else {
            return Typed::from(character);
        };
        // SAFETY: the state is live. xkbcommon ends the text with a zero, within the room given.
        unsafe {
            // A modifier, such as the Shift for a capital, is no part of a sequence.
            if (self.xkb.xkb_compose_state_feed)(state, symbol) == FEED_IGNORED {
                return Typed::from(None);
            }
            let typed = match (self.xkb.xkb_compose_state_get_status)(state) {
                COMPOSING => {
                    self.pending.extend(character.or(mark));
                    return Typed::from(None);
                }
                COMPOSED => {
                    let mut typed = Typed::from(None);
                    let (text, room) = (typed.0.as_mut_ptr().cast(), typed.0.len());
                    (self.xkb.xkb_compose_state_get_utf8)(state, text, room);
                    typed
                }
                // As in other X programs, a sequence that means nothing types nothing.
                CANCELLED => Typed::from(None),
                _ => Typed::from(character),
            };
            self.pending.clear();
            typed
        }
    }
}

/// A short C string, so that a key costs no allocation.
pub(super) struct Typed([u8; 256]);

impl Typed {
    fn from(character: Option<char>) -> Self {
        let mut bytes = [0; 256];
        character.unwrap_or('\0').encode_utf8(&mut bytes);
        Self(bytes)
    }

    pub(super) fn chars(&self) -> impl Iterator<Item = char> {
        let text = CStr::from_bytes_until_nul(&self.0).unwrap_or_default();
        text.to_str().unwrap_or_default().chars()
    }
}

fn load(xkb: &Xkb) -> Option<Pointer> {
    let live = |pointer: Pointer| Some(pointer).filter(|pointer| !pointer.is_null());
    let named = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| env::var(name).unwrap_or_default());
    // xkbcommon reads only tables in UTF-8, and nearly every locale has that of `en_US`.
    let own = named.into_iter().find(|name| !name.is_empty());
    let own = own.filter(|name| name.to_uppercase().contains(".UTF"));
    // SAFETY: each result is checked before it is passed on, and the locale is a C string.
    unsafe {
        let context = live((xkb.xkb_context_new)(0))?;
        (xkb.xkb_context_set_log_level)(context, LOG_ONLY_CRITICAL);
        let table = own
            .into_iter()
            .chain(["en_US.UTF-8".into()])
            .find_map(|locale| {
                let locale = CString::new(locale).ok()?;
                live((xkb.xkb_compose_table_new_from_locale)(
                    context,
                    locale.as_ptr(),
                    0,
                ))
            })?;
        live((xkb.xkb_compose_state_new)(table, 0))
    }
}
