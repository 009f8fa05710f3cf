//! A cheaper way to show a picture on llvmpipe, where a shader that copies it costs milliseconds.
//!
//! A blit between pictures of the same size and byte order is a plain copy of memory there.

#![expect(unsafe_code, reason = "miniquad has no blit, and no BGRA textures")]

use miniquad::{RawId, RenderPass, RenderingBackend, TextureId, gl};
use stage_core::glam::UVec2;

/// Proof that the device is llvmpipe's desktop OpenGL 3 or later, which has both.
#[derive(Clone, Copy)]
pub(super) struct Blit(());

impl Blit {
    pub(super) fn new(context: &dyn RenderingBackend, device_name: &str) -> Option<Self> {
        let version = context.info().gl_version_string;
        let suits = device_name.starts_with("llvmpipe") && version.starts_with(['3', '4']);
        suits.then_some(Self(()))
    }

    /// Gives a texture of this size the window's byte order. Its texels are lost.
    pub(super) fn match_window(
        self,
        context: &dyn RenderingBackend,
        texture: TextureId,
        size: UVec2,
    ) {
        const GL_BGRA: u32 = 0x80e1;
        const GL_TEXTURE_BINDING_2D: u32 = 0x8069;
        let (size, mut bound) = (size.as_ivec2(), 0);
        // SAFETY: the context is current, the query writes one integer, and a null pointer uploads
        // nothing. The binding that miniquad remembers is put back.
        unsafe {
            let RawId::OpenGl(name) = context.texture_raw_id(texture);
            gl::glGetIntegerv(GL_TEXTURE_BINDING_2D, &mut bound);
            gl::glBindTexture(gl::GL_TEXTURE_2D, name);
            let (kept, given) = (gl::GL_RGBA as i32, gl::GL_UNSIGNED_BYTE);
            let none = std::ptr::null();
            gl::glTexImage2D(
                gl::GL_TEXTURE_2D,
                0,
                kept,
                size.x,
                size.y,
                0,
                GL_BGRA,
                given,
                none,
            );
            gl::glBindTexture(gl::GL_TEXTURE_2D, bound as u32);
        }
    }

    /// Copies what `pass` draws on to a window of the same size, whose first row is its bottom.
    pub(super) fn show(self, context: &mut dyn RenderingBackend, pass: RenderPass, size: UVec2) {
        let [width, height] = size.as_ivec2().to_array();
        context.begin_pass(Some(pass), miniquad::PassAction::Nothing);
        // SAFETY: the context is current, and neither call takes a pointer. Ending the pass binds
        // the window again.
        unsafe {
            gl::glBindFramebuffer(gl::GL_DRAW_FRAMEBUFFER, 0);
            let (color, nearest) = (gl::GL_COLOR_BUFFER_BIT, gl::GL_NEAREST);
            gl::glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, color, nearest);
        }
        context.end_render_pass();
    }
}
