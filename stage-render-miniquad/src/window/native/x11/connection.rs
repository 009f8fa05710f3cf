//! Our own connection to the X server, beside miniquad's.

use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::ffi::*;

static OURS: AtomicPtr<Display> = AtomicPtr::new(null_mut());
static OTHER_ERRORS: OnceLock<XErrorHandler> = OnceLock::new();

/// `display` is open for as long as this lives, which is all that most of Xlib asks for. A bad id of
/// a window or an atom is only an error from the server.
pub(super) struct Connection {
    /// What miniquad declares of Xlib, and the rest.
    pub(super) x: &'static LibX11,
    pub(super) more: &'static Xlib,
    pub(super) display: *mut Display,
    pub(super) root: Window,
    /// miniquad's window, once it has opened.
    pub(super) window: Window,
}

/// The value of a property. One of the two lists is empty.
#[derive(Default)]
pub(super) struct Property {
    pub(super) kind: Atom,
    pub(super) bytes: Vec<u8>,
    pub(super) atoms: Vec<Atom>,
}

/// What a property is a list of. Xlib keeps each item of 32 bits in a long.
pub(super) trait Item {
    const FORMAT: c_int;
}

impl Item for u8 {
    const FORMAT: c_int = 8;
}

impl Item for c_ulong {
    const FORMAT: c_int = 32;
}

impl Connection {
    /// `None` if something is missing, which miniquad then reports.
    pub(super) fn open() -> Option<Self> {
        let (x, more) = (keep(LibX11::try_load())?, keep(Xlib::try_load())?);
        // SAFETY: a null name means `DISPLAY`, and the result is checked before it is used.
        unsafe {
            (x.XInitThreads)();
            let display = Some((x.XOpenDisplay)(null())).filter(|display| !display.is_null())?;
            Some(Self {
                x,
                more,
                display,
                root: (more.XDefaultRootWindow)(display),
                window: 0,
            })
        }
    }

    /// Xlib ends the process at any error, and another program's window may go while we answer it.
    pub(super) fn survive_errors(&self) {
        unsafe extern "C" fn handle(display: *mut Display, error: *mut XErrorEvent) -> c_int {
            let other = OTHER_ERRORS.get().copied().flatten();
            let other = other.filter(|_| display != OURS.load(Ordering::SeqCst));
            // SAFETY: the handler that was there before gets what Xlib would have given it.
            other.map_or(0, |other| unsafe { other(display, error) })
        }
        OURS.store(self.display, Ordering::SeqCst);
        // SAFETY: `handle` has the signature of an error handler.
        OTHER_ERRORS.get_or_init(|| unsafe { (self.x.XSetErrorHandler)(Some(handle)) });
    }

    pub(super) fn atom(&self, name: &CStr) -> Atom {
        // SAFETY: the name is a C string. Xlib caches the answer.
        unsafe { (self.x.XInternAtom)(self.display, name.as_ptr(), 0) }
    }

    pub(super) fn select(&self, window: Window, mask: c_long) {
        // SAFETY: see the type.
        unsafe { (self.more.XSelectInput)(self.display, window, mask) };
    }

    pub(super) fn flush(&self) {
        // SAFETY: see the type.
        unsafe { (self.x.XFlush)(self.display) };
    }

    /// Waits until the server has done all that it was asked.
    pub(super) fn sync(&self) {
        // SAFETY: see the type.
        unsafe { (self.x.XSync)(self.display, 0) };
    }

    pub(super) fn next_event(&self) -> Option<XEvent> {
        let mut event = blank_event();
        // SAFETY: there is room for any event, and one is waiting, so this does not block.
        unsafe {
            ((self.x.XPending)(self.display) > 0).then(|| {
                (self.x.XNextEvent)(self.display, &mut event);
                event
            })
        }
    }

    pub(super) fn attributes(&self, window: Window) -> XWindowAttributes {
        // SAFETY: they are plain numbers and pointers, so zeros are valid, also after a failure.
        unsafe {
            let mut attributes = std::mem::zeroed();
            (self.x.XGetWindowAttributes)(self.display, window, &mut attributes);
            attributes
        }
    }

    /// Reads up to 4 MiB of a property. One that is not there is empty.
    pub(super) fn property(&self, window: Window, name: Atom) -> Property {
        let mut found = Property::default();
        let (mut format, mut count, mut rest, mut data) = (0, 0, 0, null_mut());
        // SAFETY: Xlib gives `count` items, which are bytes in format 8 and longs in format 32.
        unsafe {
            #[rustfmt::skip]
            (self.x.XGetWindowProperty)(
                self.display, window, name, 0, 1 << 20, 0, AnyPropertyType,
                &mut found.kind, &mut format, &mut count, &mut rest, &mut data,
            );
            if !data.is_null() {
                let count = count as usize;
                match format {
                    8 => found.bytes = std::slice::from_raw_parts(data, count).into(),
                    32 => found.atoms = std::slice::from_raw_parts(data.cast(), count).into(),
                    _ => {}
                }
                (self.x.XFree)(data.cast());
            }
        }
        found
    }

    /// Reads a property and deletes it, which tells its sender that it has arrived.
    pub(super) fn take_property(&self, window: Window, name: Atom) -> Property {
        let property = self.property(window, name);
        // SAFETY: see the type.
        unsafe { (self.x.XDeleteProperty)(self.display, window, name) };
        property
    }

    pub(super) fn set_property<T: Item>(
        &self,
        window: Window,
        name: Atom,
        kind: Atom,
        items: &[T],
    ) {
        let (data, count) = (items.as_ptr().cast(), items.len() as c_int);
        // SAFETY: Xlib reads `count` items of the size that the format stands for.
        unsafe {
            #[rustfmt::skip]
            (self.x.XChangeProperty)(
                self.display, window, name, kind, T::FORMAT, PropModeReplace, data, count,
            );
        }
    }

    pub(super) fn send(&self, to: Window, mask: c_long, mut event: XEvent) {
        // SAFETY: the event is whole, and Xlib copies it.
        unsafe { (self.x.XSendEvent)(self.display, to, 0, mask, &mut event) };
    }

    /// A client message about `window`.
    pub(super) fn message(&self, window: Window, kind: &CStr, data: [c_ulong; 5]) -> XEvent {
        let mut event = blank_event();
        event.xclient.type_0 = ClientMessage;
        event.xclient.window = window;
        event.xclient.message_type = self.atom(kind);
        event.xclient.format = 32;
        event.xclient.data.l = data.map(|word| word as c_long);
        event
    }

    /// Asks the owner of a selection to put it, as `kind`, in the property of the selection's name.
    pub(super) fn convert(&self, selection: Atom, kind: Atom, to: Window, time: Time) {
        // SAFETY: see the type.
        unsafe { (self.x.XConvertSelection)(self.display, selection, kind, selection, to, time) };
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: nothing uses the display after this.
        unsafe { (self.x.XCloseDisplay)(self.display) };
    }
}
