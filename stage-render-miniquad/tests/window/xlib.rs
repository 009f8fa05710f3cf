//! Another X program, which does what xdotool cannot.
#![expect(unsafe_code, reason = "it calls Xlib")]
#![allow(non_snake_case, reason = "Xlib's names are kept")]

use std::ffi::{CStr, c_int, c_long, c_short, c_uint, c_ulong, c_ushort};
use std::mem::ManuallyDrop;

use miniquad::native::linux_x11::libx11::*;

use crate::harness::eventually;

#[repr(C)]
struct CursorOnScreen {
    at: [c_short; 2],
    size: [c_ushort; 2],
    hotspot: [c_ushort; 2],
    serial: c_ulong,
    pixels: *const c_ulong,
}

// These come with libXfixes, which links Xlib.
miniquad::declare_module!(
    More,
    "libXfixes.so.3",
    ...
    ...
    fn XCreateSimpleWindow(*mut Display, Window, c_int, c_int, c_uint, c_uint, c_uint, c_ulong, c_ulong) -> Window,
    fn XDefaultRootWindow(*mut Display) -> Window,
    fn XGrabKeyboard(*mut Display, Window, c_int, c_int, c_int, Time) -> c_int,
    fn XFixesGetCursorImage(*mut Display) -> *const CursorOnScreen,
    ...
    ...
);

/// The cursor that the server shows.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shown {
    pub(crate) hotspot: [u16; 2],
    /// Premultiplied, as `0xAARRGGBB`.
    pub(crate) pixels: Vec<u32>,
}

/// `display` is open while it lives, which is all that these calls ask for. Dropping it ends its grab.
pub(crate) struct Client {
    x: ManuallyDrop<LibX11>,
    more: ManuallyDrop<More>,
    display: *mut Display,
    root: Window,
    pub(crate) window: Window,
}

impl Client {
    pub(crate) fn connect() -> Self {
        let x = ManuallyDrop::new(LibX11::try_load().unwrap());
        let more = ManuallyDrop::new(More::try_load().unwrap());
        // SAFETY: the display is checked before it is used.
        unsafe {
            let display = (x.XOpenDisplay)(std::ptr::null());
            assert!(!display.is_null());
            let root = (more.XDefaultRootWindow)(display);
            let window = (more.XCreateSimpleWindow)(display, root, 0, 0, 1, 1, 0, 0, 0);
            Self {
                x,
                more,
                display,
                root,
                window,
            }
        }
    }

    pub(crate) fn atom(&self, name: &CStr) -> Atom {
        // SAFETY: see the type.
        unsafe { (self.x.XInternAtom)(self.display, name.as_ptr(), 0) }
    }

    /// As a desktop does while a volume key is down.
    pub(crate) fn grab_keyboard(&self) {
        let (grab, mode) = (self.more.XGrabKeyboard, GrabModeAsync);
        // SAFETY: see the type.
        let outcome = unsafe { grab(self.display, self.root, 0, mode, mode, 0) };
        assert_eq!(outcome, Success);
    }

    pub(crate) fn cursor(&self) -> Shown {
        // SAFETY: the image has as many pixels as its size says.
        unsafe {
            let image = &*(self.more.XFixesGetCursorImage)(self.display);
            let count = image.size.into_iter().map(usize::from).product();
            let pixels = std::slice::from_raw_parts(image.pixels, count);
            Shown {
                hotspot: image.hotspot,
                pixels: pixels.iter().map(|&pixel| pixel as u32).collect(),
            }
        }
    }

    /// Sends a client message about a window: to its owner, or to the window manager.
    pub(crate) fn tell(&self, window: Window, to_manager: bool, kind: &CStr, data: [c_ulong; 5]) {
        let mut event = XEvent { pad: [0; 24] };
        event.xclient.type_0 = ClientMessage;
        (event.xclient.window, event.xclient.format) = (window, 32);
        event.xclient.message_type = self.atom(kind);
        event.xclient.data.l = data.map(|word| word as c_long);
        match to_manager {
            true => self.send(self.root, SubstructureRedirectMask, event),
            false => self.send(window, NoEventMask, event),
        }
    }

    /// The data of the next client message, which must be of this kind.
    pub(crate) fn hear(&self, kind: &CStr) -> [c_long; 5] {
        // SAFETY: the event is a client message.
        unsafe {
            let message = self.next(ClientMessage).xclient;
            assert_eq!(message.message_type, self.atom(kind));
            message.data.l
        }
    }

    pub(crate) fn own(&self, selection: &CStr) {
        // SAFETY: see the type.
        unsafe {
            (self.x.XSetSelectionOwner)(self.display, self.atom(selection), self.window, 0);
            (self.x.XSync)(self.display, 0);
        }
    }

    /// Answers one request for the selection that it owns.
    pub(crate) fn serve(&self, text: &str) {
        // SAFETY: the event is a request, and the text has the length that is given.
        unsafe {
            let XSelectionRequestEvent {
                requestor,
                selection,
                target,
                property,
                ..
            } = self.next(SelectionRequest).xselectionrequest;
            let (change, length) = (self.x.XChangeProperty, text.len() as c_int);
            change(
                self.display,
                requestor,
                property,
                target,
                8,
                0,
                text.as_ptr(),
                length,
            );
            let mut answer = XEvent { pad: [0; 24] };
            let fields = &mut answer.xselection;
            (fields.type_0, fields.requestor, fields.selection) =
                (SelectionNotify, requestor, selection);
            (fields.target, fields.property) = (target, property);
            self.send(requestor, NoEventMask, answer);
        }
    }

    fn send(&self, to: Window, mask: c_long, mut event: XEvent) {
        // SAFETY: the event is whole.
        unsafe {
            (self.x.XSendEvent)(self.display, to, 0, mask, &mut event);
            (self.x.XSync)(self.display, 0);
        }
    }

    fn next(&self, kind: c_int) -> XEvent {
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: there is room for any event.
        eventually("an event", || unsafe {
            (self.x.XPending)(self.display) > 0 && {
                (self.x.XNextEvent)(self.display, &mut event);
                event.type_0 == kind
            }
        });
        event
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // SAFETY: nothing uses it after this.
        unsafe { (self.x.XCloseDisplay)(self.display) };
    }
}
