//! Calls to the OpenGL driver, for a turn whose window is open. macroquad shares our miniquad.

use std::ffi::CStr;

use stage_render_miniquad::embed::miniquad::gl;

/// What the driver calls the device.
pub fn name() -> String {
    const GL_RENDERER: u32 = 0x1f01;
    // SAFETY: with a current context, this query gives a terminated string.
    let name = unsafe { CStr::from_ptr(gl::glGetString(GL_RENDERER).cast()) };
    name.to_string_lossy().into_owned()
}

/// Returns when the device has drawn all that it was sent.
pub fn finish() {
    // SAFETY: the context is current, and the call takes no pointer.
    unsafe { gl::glFinish() };
}
