//! An input method such as IBus or Fcitx, through XIM. It sees keys only while text input is on.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_short, c_ushort};
use std::ptr::{null, null_mut};

use stage_core::Rect;

use super::super::inbox;
use super::connection::Connection;
use super::ffi::*;

const END: *const c_char = null();
const LC_CTYPE: c_int = 0;
const PREEDIT_CALLBACKS: c_ulong = 0x0002;
const PREEDIT_NOTHING: c_ulong = 0x0008;
const STATUS_NOTHING: c_ulong = 0x0400;
const ABSOLUTE_POSITION: c_int = 10;

unsafe extern "C" {
    fn setlocale(category: c_int, locale: *const c_char) -> *mut c_char;
}

thread_local! {
    /// The input context. It is null before one is made, and after its server has gone.
    static CONTEXT: Cell<Pointer> = const { Cell::new(null_mut()) };
    static PREEDIT: RefCell<Vec<char>> = RefCell::default();
}

#[derive(Default)]
pub(super) struct InputMethod {
    is_on: bool,
}

impl InputMethod {
    /// Turns it on, with its candidates under the caret, or off.
    pub(super) fn set_caret(&mut self, server: &Connection, caret: Option<Rect>) {
        let was_on = std::mem::replace(&mut self.is_on, caret.is_some());
        if self.is_on && !was_on && CONTEXT.get().is_null() {
            CONTEXT.set(connect(server));
        }
        let (x, context) = (server.more, CONTEXT.get());
        if context.is_null() || !(was_on || self.is_on) {
            return;
        }
        // SAFETY: the context is live. Each list of names and values ends in null.
        unsafe {
            let Some(caret) = caret else {
                (server.x.XFree)((x.Xutf8ResetIC)(context).cast());
                (x.XUnsetICFocus)(context);
                return edit_preedit(0, Vec::clear);
            };
            let spot = [caret.min.x as c_short, caret.max.y as c_short];
            let list = (x.XVaCreateNestedList)(0, c"spotLocation".as_ptr(), &raw const spot, END);
            (x.XSetICValues)(context, c"preeditAttributes".as_ptr(), list, END);
            (server.x.XFree)(list);
            if !was_on {
                (x.XSetICFocus)(context);
            }
        }
    }

    pub(super) fn is_composing(&self) -> bool {
        PREEDIT.with_borrow(|text| !text.is_empty())
    }

    /// Whether it has taken this event. Keys that it has no use for come again.
    pub(super) fn filter(&self, server: &Connection, event: &mut XEvent) -> bool {
        // SAFETY: every event has a type, and Xlib takes any event of our display.
        unsafe {
            let is_key = matches!(event.type_0, KeyPress | KeyRelease);
            (self.is_on || !is_key) && (server.more.XFilterEvent)(event, 0) != 0
        }
    }

    /// Types the text that this event brings.
    pub(super) fn commit(&self, server: &Connection, event: &mut XKeyEvent) {
        let mut read = |bytes: &mut [u8]| {
            let (text, room) = (bytes.as_mut_ptr().cast(), bytes.len() as c_int);
            let (look_up, mut symbol, mut status) = (server.more.Xutf8LookupString, 0, 0);
            // SAFETY: the context is live, and Xlib writes at most `room` bytes.
            let length =
                unsafe { look_up(CONTEXT.get(), event, text, room, &mut symbol, &mut status) };
            length.max(0) as usize
        };
        if !CONTEXT.get().is_null() {
            // With too little room, it says how much it needs.
            let mut bytes = vec![0; read(&mut [])];
            read(&mut bytes);
            inbox::with(|inbox| inbox.commit(&String::from_utf8_lossy(&bytes)));
        }
    }
}

/// Null if the player has no input method, or it is not running.
fn connect(server: &Connection) -> Pointer {
    // Xlib's built-in method only composes, which we do already.
    let named = std::env::var("XMODIFIERS").unwrap_or_default();
    if matches!(
        named.split_once("@im="),
        None | Some((_, "" | "none" | "local"))
    ) {
        return null_mut();
    }
    let x = server.more;
    let callback = |function: *const ()| [null(), function];
    let [gone, start, done, draw, caret] =
        [gone as _, start as _, done as _, draw as _, move_caret as _].map(callback);
    // SAFETY: each list of names and values ends in null. A callback is a pointer for its data and
    // a function with XIM's signature, and Xlib copies it.
    unsafe {
        // XIM takes its encoding from the C locale.
        setlocale(LC_CTYPE, c"".as_ptr());
        (x.XSetLocaleModifiers)(c"".as_ptr());
        let method = (x.XOpenIM)(server.display, null_mut(), null_mut(), null_mut());
        if method.is_null() {
            return null_mut();
        }
        (x.XSetIMValues)(method, c"destroyCallback".as_ptr(), &raw const gone, END);
        #[rustfmt::skip]
        let callbacks = (x.XVaCreateNestedList)(
            0,
            c"preeditStartCallback".as_ptr(), &raw const start,
            c"preeditDoneCallback".as_ptr(), &raw const done,
            c"preeditDrawCallback".as_ptr(), &raw const draw,
            c"preeditCaretCallback".as_ptr(), &raw const caret,
            END,
        );
        #[rustfmt::skip]
        let create = |style: c_ulong, name: *const c_char| (x.XCreateIC)(
            method,
            c"inputStyle".as_ptr(), style | STATUS_NOTHING,
            c"clientWindow".as_ptr(), server.window,
            name, callbacks,
            END,
        );
        let mut context = create(PREEDIT_CALLBACKS, c"preeditAttributes".as_ptr());
        if context.is_null() {
            // This one shows the composition in a window of its own.
            context = create(PREEDIT_NOTHING, END);
        }
        (server.x.XFree)(callbacks);
        if context.is_null() {
            (x.XCloseIM)(method);
        }
        context
    }
}

#[repr(C)]
struct Text {
    length: c_ushort,
    feedback: Pointer,
    is_wide: c_int,
    string: *const c_char,
}

/// `replaced` characters from `first` give way to `text`.
#[repr(C)]
struct Draw {
    caret: c_int,
    first: c_int,
    replaced: c_int,
    text: *const Text,
}

#[repr(C)]
struct Caret {
    position: c_int,
    direction: c_int,
}

/// `caret` counts characters.
fn edit_preedit(caret: c_int, edit: impl FnOnce(&mut Vec<char>)) {
    PREEDIT.with_borrow_mut(|text| {
        edit(text);
        let before = text.iter().take(caret.max(0) as usize);
        let caret = before.map(|character| character.len_utf8()).sum();
        inbox::with(|inbox| inbox.compose(&text.iter().collect::<String>(), caret));
    });
}

extern "C" fn gone(_: Pointer, _: Pointer, _: Pointer) {
    CONTEXT.set(null_mut());
    edit_preedit(0, Vec::clear);
}

/// The result is the longest text that we take, and -1 is any.
extern "C" fn start(_: Pointer, _: Pointer, _: Pointer) -> c_int {
    -1
}

extern "C" fn done(_: Pointer, _: Pointer, _: Pointer) {
    edit_preedit(0, Vec::clear);
}

extern "C" fn draw(_: Pointer, _: Pointer, change: &Draw) {
    // SAFETY: Xlib gives null or a text, whose string is null or ends in a zero.
    let new = unsafe {
        match change.text.as_ref() {
            None => Some("".into()),
            Some(text) if text.string.is_null() || text.is_wide != 0 => None,
            Some(text) => Some(CStr::from_ptr(text.string).to_string_lossy()),
        }
    };
    edit_preedit(change.caret, |text| {
        // With no string, only the underlining has changed.
        if let Some(new) = new {
            let first = text.len().min(change.first.max(0) as usize);
            let end = text.len().min(first + change.replaced.max(0) as usize);
            text.splice(first..end, new.chars());
        }
    });
}

extern "C" fn move_caret(_: Pointer, _: Pointer, caret: &Caret) {
    if caret.direction == ABSOLUTE_POSITION {
        edit_preedit(caret.position, |_| {});
    }
}

#[cfg(test)]
mod tests {
    use stage_input::{Composition, Event};

    use super::*;

    #[test]
    fn edits_in_characters_make_a_composition_with_a_caret_in_bytes() {
        for (first, replaced, string, caret, whole, offset) in [
            (0, 0, c"にほn", 3, "にほn", 7),
            (2, 1, c"ん", 1, "にほん", 3),
            (-4, 99, c"日本", 99, "日本", 6),
            (0, 2, c"", 0, "", 0),
        ] {
            let text = &Text {
                length: 0,
                feedback: null_mut(),
                is_wide: 0,
                string: string.as_ptr(),
            };
            draw(
                null_mut(),
                null_mut(),
                &Draw {
                    caret,
                    first,
                    replaced,
                    text,
                },
            );
            let expected =
                inbox::Report::Event(Event::Composition(Composition::new(whole, offset)));
            assert_eq!(inbox::with(|inbox| inbox.next()), Some(expected));
        }
    }
}
