//! With libGL but no working driver, miniquad's request for a context fails, and Xlib ends the
//! process. So we ask first, on a connection of our own that may fail.

use std::ffi::{c_char, c_int, c_void};
use std::mem::ManuallyDrop;
use std::ptr::{null, null_mut};

use miniquad::native::module::Module;

type Pointer = *mut c_void;
type ErrorHandler = Option<extern "C" fn(Pointer, Pointer) -> c_int>;

const GLX_RGBA: c_int = 4;
const GLX_DOUBLEBUFFER: c_int = 5;

extern "C" fn ignore(_display: Pointer, _error: Pointer) -> c_int {
    0
}

/// Whether GLX gives a context. `None` if something else is missing, which miniquad can report.
#[expect(unsafe_code, reason = "miniquad has no way to ask this")]
pub(super) fn gives_a_context() -> Option<bool> {
    // Drivers do not survive being unloaded, and miniquad is about to load them anyway.
    let x11 = ManuallyDrop::new(Module::load("libX11.so.6").ok()?);
    let gl = ManuallyDrop::new(Module::load("libGL.so.1").ok()?);
    let init_threads: unsafe extern "C" fn() -> c_int = x11.get_symbol("XInitThreads").ok()?;
    let open: unsafe extern "C" fn(*const c_char) -> Pointer =
        x11.get_symbol("XOpenDisplay").ok()?;
    let close: unsafe extern "C" fn(Pointer) -> c_int = x11.get_symbol("XCloseDisplay").ok()?;
    let screen: unsafe extern "C" fn(Pointer) -> c_int = x11.get_symbol("XDefaultScreen").ok()?;
    let free: unsafe extern "C" fn(Pointer) -> c_int = x11.get_symbol("XFree").ok()?;
    let set_handler: unsafe extern "C" fn(ErrorHandler) -> ErrorHandler =
        x11.get_symbol("XSetErrorHandler").ok()?;
    let choose: unsafe extern "C" fn(Pointer, c_int, *const c_int) -> Pointer =
        gl.get_symbol("glXChooseVisual").ok()?;
    let create: unsafe extern "C" fn(Pointer, Pointer, Pointer, c_int) -> Pointer =
        gl.get_symbol("glXCreateContext").ok()?;
    let destroy: unsafe extern "C" fn(Pointer, Pointer) =
        gl.get_symbol("glXDestroyContext").ok()?;

    // SAFETY: these are the signatures in Xlib.h and glx.h, and their libraries stay loaded. Each
    // pointer is checked before it is passed on, and freed once.
    unsafe {
        init_threads();
        let display = Some(open(null())).filter(|display| !display.is_null())?;
        let previous = set_handler(Some(ignore));
        let visual = choose(
            display,
            screen(display),
            [GLX_RGBA, GLX_DOUBLEBUFFER, 0].as_ptr(),
        );
        let works = (!visual.is_null()).then(|| {
            let context = create(display, visual, null_mut(), 1);
            free(visual);
            if !context.is_null() {
                destroy(display, context);
            }
            !context.is_null()
        });
        close(display);
        set_handler(previous);
        works
    }
}
