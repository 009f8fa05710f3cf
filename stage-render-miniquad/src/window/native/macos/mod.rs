//! macOS. Input comes through miniquad's callbacks, and AppKit is asked for what they leave out.
//!
//! Whatever makes AppKit draw, such as a resize, is left to miniquad, which does it between frames.

mod cursor;
mod view;

use miniquad::conf::Conf;
use miniquad::native::apple::apple_util::{nsstring_to_string, str_to_nsstring};
use miniquad::native::apple::frameworks::{
    BOOL, NO, NSRect, NSStringPboardType, ObjcId, class, msg_send, nil, sel, sel_impl,
};
use miniquad::window;
use stage_core::glam::{UVec2, Vec2};
use stage_host::{KeyLabel, Request};
use stage_input::Event;

use super::callbacks::Witness;
use super::desktop::{Desktop, MouseWishes};
use super::inbox;
use crate::WindowOptions;

const KEY_DOWN: u64 = 10;
const FULLSCREEN_STYLE: u64 = 1 << 14;

pub(super) struct ThisDesktop {
    vsync: bool,
    mouse: MouseWishes,
    grabbed: bool,
}

impl Desktop for ThisDesktop {
    const WITNESS: Witness = Witness {
        label,
        keeps_focus: has_focus,
    };

    fn prepare(options: &WindowOptions, conf: &mut Conf) -> Self {
        // miniquad waits for the display in every loop but this one, which never blocks while each
        // frame asks for the next.
        conf.platform.blocking_event_loop = !options.vsync;
        Self {
            vsync: options.vsync,
            mouse: MouseWishes::default(),
            grabbed: false,
        }
    }

    fn attach(&mut self, options: &WindowOptions) {
        view::take_over();
        if options.size_in_pixels && !options.fullscreen && self.dpi_scale() != 1.0 {
            resize(options.size.as_vec2() / self.dpi_scale());
        }
    }

    fn poll(&mut self) {
        if !self.vsync {
            window::schedule_update();
        }
        let wanted = self.mouse.grab && has_focus();
        if std::mem::replace(&mut self.grabbed, wanted) != wanted {
            window::set_cursor_grab(wanted);
            inbox::with(|inbox| inbox.grabbed = wanted);
        }
    }

    fn apply(&mut self, request: Request) {
        match request {
            // SAFETY: a window takes a string for its title.
            Request::Title(title) => unsafe {
                msg_send![ns_window(), setTitle: str_to_nsstring(&title)]
            },
            Request::Size(size) if !self.is_fullscreen() => resize(size.as_vec2()),
            Request::Fullscreen(fullscreen) => window::set_fullscreen(fullscreen),
            Request::CursorVisible(visible) => window::show_mouse(visible),
            // SAFETY: these are the methods of a pasteboard. miniquad's own clipboard does nothing.
            Request::Copy(text) => unsafe {
                let _: isize = msg_send![pasteboard(), clearContents];
                let text = str_to_nsstring(&text);
                let _: BOOL = msg_send![pasteboard(), setString: text forType: NSStringPboardType];
            },
            Request::Paste => {
                // SAFETY: it gives a string, or nil.
                let text =
                    unsafe { string(msg_send![pasteboard(), stringForType: NSStringPboardType]) };
                inbox::with(|inbox| inbox.push(Event::Paste(text)));
            }
            Request::Cursor(_) => {
                self.mouse.note(request);
                cursor::show(&self.mouse);
            }
            other => self.mouse.note(other),
        }
    }

    fn dpi_scale(&self) -> f32 {
        window::dpi_scale()
    }

    fn is_fullscreen(&self) -> bool {
        // SAFETY: a window has a style, and nil gives 0.
        let style: u64 = unsafe { msg_send![ns_window(), styleMask] };
        style & FULLSCREEN_STYLE != 0
    }
}

fn ns_window() -> ObjcId {
    // SAFETY: miniquad never releases its view.
    unsafe { msg_send![window::apple_view(), window] }
}

fn pasteboard() -> ObjcId {
    // SAFETY: the class has this method.
    unsafe { msg_send![class!(NSPasteboard), generalPasteboard] }
}

fn has_focus() -> bool {
    // SAFETY: a window has this method, and nil gives NO.
    let is_key: BOOL = unsafe { msg_send![ns_window(), isKeyWindow] };
    is_key != NO
}

/// miniquad sets the size of the frame, which includes the title bar.
fn resize(points: Vec2) {
    // SAFETY: both have a frame.
    let (outer, inner): (NSRect, NSRect) = unsafe {
        (
            msg_send![ns_window(), frame],
            msg_send![window::apple_view(), frame],
        )
    };
    let title_bar = (outer.size.height - inner.size.height) as f32;
    let size = (points + Vec2::Y * title_bar)
        .round()
        .as_uvec2()
        .max(UVec2::ONE);
    window::set_window_size(size.x, size.y);
}

/// What the key of the event that is being sent types with no modifier.
fn label() -> KeyLabel {
    // SAFETY: only a key's event has characters, and the method is asked for, as it came with 10.15.
    let typed = unsafe {
        let app: ObjcId = msg_send![class!(NSApplication), sharedApplication];
        let event: ObjcId = msg_send![app, currentEvent];
        let kind: u64 = msg_send![event, type];
        let can_say: BOOL =
            msg_send![event, respondsToSelector: sel!(charactersByApplyingModifiers:)];
        if kind != KEY_DOWN || can_say == NO {
            return KeyLabel::Unknown;
        }
        string(msg_send![event, charactersByApplyingModifiers: 0_u64])
    };
    let typed = typed
        .chars()
        .next()
        .filter(|&character| inbox::is_text(character));
    typed.map_or(KeyLabel::Unknown, KeyLabel::Char)
}

/// # Safety
///
/// `text` is a string, or nil.
unsafe fn string(text: ObjcId) -> String {
    // SAFETY: the caller vouches for it. Text that is not Unicode gives null, as nil does.
    let bytes: *const u8 = unsafe { msg_send![text, UTF8String] };
    if text == nil || bytes.is_null() {
        return String::new();
    }
    nsstring_to_string(text)
}
