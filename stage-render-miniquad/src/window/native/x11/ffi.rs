//! The parts of Xlib and its neighbours that miniquad does not declare. All are loaded at run time.

pub(super) use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};

pub(super) use miniquad::native::linux_x11::libx11::*;

pub(super) const KeyPress: c_int = 2;
pub(super) const KeyRelease: c_int = 3;
pub(super) const ButtonPress: c_int = 4;
pub(super) const ButtonRelease: c_int = 5;
pub(super) const MotionNotify: c_int = 6;
pub(super) const EnterNotify: c_int = 7;
pub(super) const LeaveNotify: c_int = 8;
pub(super) const FocusIn: c_int = 9;
pub(super) const FocusOut: c_int = 10;
pub(super) const KeymapNotify: c_int = 11;
pub(super) const SelectionClear: c_int = 29;
pub(super) const MappingNotify: c_int = 34;
pub(super) const GenericEvent: c_int = 35;
pub(super) const NotifyGrab: c_int = 1;
pub(super) const XA_ATOM: Atom = 4;
pub(super) const XA_RESOURCE_MANAGER: Atom = 23;
pub(super) const XA_STRING: Atom = 31;

pub(super) type Pointer = *mut c_void;
pub(super) type WireToEvent =
    Option<unsafe extern "C" fn(*mut Display, *mut XEvent, Pointer) -> c_int>;

miniquad::declare_module!(
    Xlib,
    "libX11.so.6",
    ...
    ...
    pub(super) fn XDefaultRootWindow(*mut Display) -> Window,
    pub(super) fn XCreateSimpleWindow(*mut Display, Window, c_int, c_int, c_uint, c_uint, c_uint, c_ulong, c_ulong) -> Window,
    pub(super) fn XSelectInput(*mut Display, Window, c_long) -> c_int,
    pub(super) fn XCheckMaskEvent(*mut Display, c_long, *mut XEvent) -> c_int,
    pub(super) fn XPutBackEvent(*mut Display, *mut XEvent) -> c_int,
    pub(super) fn XESetWireToEvent(*mut Display, c_int, WireToEvent) -> WireToEvent,
    pub(super) fn XGetEventData(*mut Display, *mut XGenericEventCookie) -> c_int,
    pub(super) fn XFreeEventData(*mut Display, *mut XGenericEventCookie),
    pub(super) fn XMoveResizeWindow(*mut Display, Window, c_int, c_int, c_uint, c_uint) -> c_int,
    pub(super) fn XWarpPointer(*mut Display, Window, Window, c_int, c_int, c_uint, c_uint, c_int, c_int) -> c_int,
    pub(super) fn XFreeCursor(*mut Display, Cursor) -> c_int,
    pub(super) fn XRefreshKeyboardMapping(*mut XMappingEvent) -> c_int,
    pub(super) fn XkbLookupKeySym(*mut Display, KeyCode, c_uint, *mut c_uint, *mut KeySym) -> c_int,
    pub(super) fn XSetLocaleModifiers(*const c_char) -> *mut c_char,
    pub(super) fn XOpenIM(*mut Display, Pointer, *mut c_char, *mut c_char) -> Pointer,
    pub(super) fn XCloseIM(Pointer) -> c_int,
    pub(super) fn XSetICFocus(Pointer),
    pub(super) fn XUnsetICFocus(Pointer),
    pub(super) fn Xutf8ResetIC(Pointer) -> *mut c_char,
    pub(super) fn XFilterEvent(*mut XEvent, Window) -> c_int,
    pub(super) fn Xutf8LookupString(Pointer, *mut XKeyEvent, *mut c_char, c_int, *mut KeySym, *mut c_int) -> c_int,
    ...
    pub(super) fn XSetIMValues(Pointer, ...) -> *mut c_char,
    pub(super) fn XCreateIC(Pointer, ...) -> Pointer,
    pub(super) fn XSetICValues(Pointer, ...) -> *mut c_char,
    pub(super) fn XVaCreateNestedList(c_int, ...) -> Pointer,
    ...
);

miniquad::declare_module!(
    Glx,
    "libGL.so.1",
    ...
    ...
    pub(super) fn glXGetCurrentDisplay() -> *mut Display,
    ...
    ...
);

miniquad::declare_module!(
    Xkb,
    "libxkbcommon.so.0",
    ...
    ...
    pub(super) fn xkb_keysym_to_utf32(u32) -> u32,
    pub(super) fn xkb_context_new(c_int) -> Pointer,
    pub(super) fn xkb_context_set_log_level(Pointer, c_int),
    pub(super) fn xkb_compose_table_new_from_locale(Pointer, *const c_char, c_int) -> Pointer,
    pub(super) fn xkb_compose_state_new(Pointer, c_int) -> Pointer,
    pub(super) fn xkb_compose_state_feed(Pointer, u32) -> c_int,
    pub(super) fn xkb_compose_state_reset(Pointer),
    pub(super) fn xkb_compose_state_get_status(Pointer) -> c_int,
    pub(super) fn xkb_compose_state_get_utf8(Pointer, *mut c_char, usize) -> c_int,
    ...
    ...
);

#[repr(C)]
pub(super) struct XcursorImage {
    version: c_uint,
    size: c_uint,
    width: c_uint,
    height: c_uint,
    pub(super) xhot: c_uint,
    pub(super) yhot: c_uint,
    delay: c_uint,
    pub(super) pixels: *mut u32,
}

miniquad::declare_module!(
    Xcursor,
    "libXcursor.so.1",
    ...
    ...
    pub(super) fn XcursorLibraryLoadCursor(*mut Display, *const c_char) -> Cursor,
    pub(super) fn XcursorImageCreate(c_int, c_int) -> *mut XcursorImage,
    pub(super) fn XcursorImageLoadCursor(*mut Display, *const XcursorImage) -> Cursor,
    pub(super) fn XcursorImageDestroy(*mut XcursorImage),
    ...
    ...
);

#[repr(C)]
pub(super) struct XIEventMask {
    pub(super) deviceid: c_int,
    pub(super) mask_len: c_int,
    pub(super) mask: *const u8,
}

#[repr(C)]
pub(super) struct XIValuatorState {
    pub(super) mask_len: c_int,
    pub(super) mask: *const u8,
    values: *const f64,
}

#[repr(C)]
pub(super) struct XIRawEvent {
    type_0: c_int,
    serial: c_ulong,
    send_event: c_int,
    display: *mut Display,
    extension: c_int,
    evtype: c_int,
    time: Time,
    deviceid: c_int,
    pub(super) sourceid: c_int,
    detail: c_int,
    flags: c_int,
    pub(super) valuators: XIValuatorState,
    pub(super) raw_values: *const f64,
}

#[repr(C)]
pub(super) struct XIDeviceInfo {
    deviceid: c_int,
    name: *const c_char,
    use_0: c_int,
    attachment: c_int,
    enabled: c_int,
    pub(super) num_classes: c_int,
    /// Every class begins with its type.
    pub(super) classes: *const *const c_int,
}

#[repr(C)]
pub(super) struct XIValuatorClassInfo {
    type_0: c_int,
    sourceid: c_int,
    pub(super) number: c_int,
    label: Atom,
    min: f64,
    max: f64,
    value: f64,
    resolution: c_int,
    pub(super) mode: c_int,
}

miniquad::declare_module!(
    Xi,
    "libXi.so.6",
    ...
    ...
    pub(super) fn XIQueryVersion(*mut Display, *mut c_int, *mut c_int) -> c_int,
    pub(super) fn XISelectEvents(*mut Display, Window, *const XIEventMask, c_int) -> c_int,
    pub(super) fn XIQueryDevice(*mut Display, c_int, *mut c_int) -> *mut XIDeviceInfo,
    pub(super) fn XIFreeDeviceInfo(*mut XIDeviceInfo),
    ...
    ...
);

/// Keeps a library for good. An extension leaves hooks in Xlib, which outlive any use of ours.
pub(super) fn keep<T, E>(loaded: Result<T, E>) -> Option<&'static T> {
    Some(Box::leak(Box::new(loaded.ok()?)))
}

pub(super) fn blank_event() -> XEvent {
    XEvent { pad: [0; 24] }
}
