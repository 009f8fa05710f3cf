//! What miniquad has no safe call for.

#![expect(
    unsafe_code,
    reason = "these questions can only be put to OpenGL itself"
)]

use std::ffi::CStr;

use miniquad::{RenderingBackend, gl};

// Each function takes the context as proof that OpenGL is loaded and current on this thread.
// A renderer is never made on miniquad's Metal backend.

/// The longest side of a texture. A longer one would sample black, with no error.
pub(super) fn max_texture_side(_: &dyn RenderingBackend) -> u32 {
    let mut side = 0;
    // SAFETY: the context is current, and this query writes one integer.
    unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &mut side) };
    side.max(1) as u32
}

/// What the driver calls the device.
pub(super) fn name(_: &dyn RenderingBackend) -> String {
    const GL_RENDERER: u32 = 0x1f01;
    // SAFETY: the context is current.
    let name = unsafe { gl::glGetString(GL_RENDERER) };
    if name.is_null() {
        return String::new();
    }
    // SAFETY: OpenGL returns a terminated string that lives as long as the context.
    unsafe { CStr::from_ptr(name.cast()) }
        .to_string_lossy()
        .into_owned()
}

/// Whether the pass that has begun can be drawn in. It cannot if the device ran out of memory.
pub(super) fn pass_is_usable(_: &dyn RenderingBackend) -> bool {
    // SAFETY: the context is current, and the call takes no pointer.
    unsafe { gl::glCheckFramebufferStatus(gl::GL_FRAMEBUFFER) == gl::GL_FRAMEBUFFER_COMPLETE }
}
