use miniquad::{
    FilterMode, GlContext, PassAction, RenderPass, RenderingBackend, TextureId, TextureParams,
};
use stage_core::glam::UVec2;
use stage_core::{Image, RenderError};

#[cfg(target_os = "linux")]
use super::blit::Blit;
use super::device;

/// A texture to draw in. Its first row is the top of the picture, so nothing needs flipping but
/// the copy to the window.
pub(super) struct Target {
    pub(super) texture: TextureId,
    pass: RenderPass,
    size: UVec2,
    #[cfg(target_os = "linux")]
    blit: Option<Blit>,
}

impl Target {
    /// One black pixel.
    pub(super) fn new(gl: &mut GlContext) -> Self {
        let (min_filter, mag_filter) = (FilterMode::Nearest, FilterMode::Nearest);
        let params = TextureParams {
            width: 1,
            height: 1,
            min_filter,
            mag_filter,
            ..TextureParams::default()
        };
        let texture = gl.new_texture_from_data_and_format(&[0, 0, 0, 255], params);
        Self {
            texture,
            pass: gl.new_render_pass(texture, None),
            size: UVec2::ONE,
            #[cfg(target_os = "linux")]
            blit: Blit::new(gl, &device::name(gl)),
        }
    }

    /// Starts a pass that draws on it at `size`, cleared to opaque black.
    pub(super) fn begin(&mut self, gl: &mut GlContext, size: UVec2) -> Result<(), RenderError> {
        let resized = self.resize(gl, size);
        gl.begin_pass(Some(self.pass), PassAction::Nothing);
        if resized && !device::pass_is_usable(gl) {
            gl.end_render_pass();
            self.resize(gl, UVec2::ONE);
            return Err(RenderError::Backend(format!(
                "the device has no room for a {}x{} frame",
                size.x, size.y
            )));
        }
        gl.clear(Some((0.0, 0.0, 0.0, 1.0)), None, None);
        Ok(())
    }

    /// Takes premultiplied pixels, whose length the caller has checked.
    pub(super) fn write(&mut self, gl: &mut GlContext, size: UVec2, bytes: &[u8]) {
        self.resize(gl, size);
        gl.texture_update(self.texture, bytes);
    }

    /// Copies it to the window if that can be done without a shader, and returns whether it did.
    pub(super) fn blit(&self, _gl: &mut GlContext) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(blit) = self.blit
            && miniquad::window::screen_size() == self.size.as_vec2().into()
        {
            blit.show(_gl, self.pass, self.size);
            return true;
        }
        false
    }

    pub(super) fn read(&self, gl: &mut GlContext) -> Result<Image, RenderError> {
        // miniquad writes the whole texture without looking at the length.
        let mut bytes = vec![0; self.size.element_product() as usize * 4];
        gl.texture_read_pixels(self.texture, &mut bytes);
        Image::from_premultiplied(self.size, bytes)
            .map_err(|error| RenderError::Backend(error.to_string()))
    }

    fn resize(&mut self, gl: &mut GlContext, size: UVec2) -> bool {
        let changed = std::mem::replace(&mut self.size, size) != size;
        if changed {
            gl.texture_resize(self.texture, size.x, size.y, None);
            #[cfg(target_os = "linux")]
            if let Some(blit) = self.blit {
                blit.match_window(gl, self.texture, size);
            }
        }
        changed
    }
}
