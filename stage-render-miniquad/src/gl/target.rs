use miniquad::{FilterMode, PassAction, RenderPass, RenderingBackend, TextureId, TextureParams};
use stage_core::glam::UVec2;
use stage_core::{Image, Rect, RenderError, Screen};

#[cfg(target_os = "linux")]
use super::blit::Blit;
use super::device;
use super::sampling::Sampling;

/// A texture to draw in. Its first row is the top of the picture, so nothing needs flipping but
/// the copy to the window.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) texture: TextureId,
    pass: RenderPass,
    pub(super) size: UVec2,
    pub(super) sampling: Sampling,
    #[cfg(target_os = "linux")]
    blit: Option<Blit>,
}

impl Target {
    /// One black pixel.
    pub(super) fn new(gl: &mut dyn RenderingBackend) -> Self {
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
            sampling: Sampling::Nearest,
            #[cfg(target_os = "linux")]
            blit: Blit::new(gl, &device::name(gl)),
        }
    }

    /// Gives it this size. If that is new, its picture is lost, and another pass may be bound.
    pub(super) fn make_room(
        &mut self,
        gl: &mut dyn RenderingBackend,
        size: UVec2,
    ) -> Result<(), RenderError> {
        if !self.resize(gl, size) {
            return Ok(());
        }
        self.bind(gl);
        if !device::pass_is_usable(gl) {
            gl.end_render_pass();
            self.resize(gl, UVec2::ONE);
            return Err(RenderError::Backend(format!(
                "the device has no room for a {}x{} picture",
                size.x, size.y
            )));
        }
        Ok(())
    }

    /// Turns drawing to all of it.
    pub(super) fn bind(&self, gl: &mut dyn RenderingBackend) {
        gl.begin_pass(Some(self.pass), PassAction::Nothing);
    }

    /// Takes premultiplied pixels, whose length the caller has checked.
    pub(super) fn write(&mut self, gl: &mut dyn RenderingBackend, size: UVec2, bytes: &[u8]) {
        self.resize(gl, size);
        gl.texture_update(self.texture, bytes);
    }

    /// Copies it to the window if that can be done without a shader, and returns whether it did.
    pub(super) fn blit(&self, _gl: &mut dyn RenderingBackend) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(blit) = self.blit
            && miniquad::window::screen_size() == self.size.as_vec2().into()
        {
            blit.show(_gl, self.pass, self.size);
            return true;
        }
        false
    }

    pub(super) fn read(&self, gl: &mut dyn RenderingBackend) -> Result<Image, RenderError> {
        // miniquad writes the whole texture without looking at the length.
        let mut bytes = vec![0; self.size.element_product() as usize * 4];
        gl.texture_read_pixels(self.texture, &mut bytes);
        Image::from_premultiplied(self.size, bytes)
            .map_err(|error| RenderError::Backend(error.to_string()))
    }

    fn resize(&mut self, gl: &mut dyn RenderingBackend, size: UVec2) -> bool {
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

/// Fills what is bound with a premultiplied colour, as far as the scissor allows.
pub(super) fn clear(gl: &mut dyn RenderingBackend, color: [u8; 4]) {
    let color = color.map(|channel| f32::from(channel) / 255.0);
    gl.clear(Some(color.into()), None, None);
}

/// Targets of one texel that wait to be used again. miniquad remembers each texture that it ever
/// made, so deleting them would leak a little with each.
#[derive(Default)]
pub(super) struct SpareTargets(Vec<Target>);

impl SpareTargets {
    /// Making a new one binds the window.
    pub(super) fn take(&mut self, gl: &mut dyn RenderingBackend) -> Target {
        self.0.pop().unwrap_or_else(|| Target::new(gl))
    }

    pub(super) fn take_sized(
        &mut self,
        gl: &mut dyn RenderingBackend,
        size: UVec2,
    ) -> Result<Target, RenderError> {
        let mut target = self.take(gl);
        let made = target
            .make_room(gl, size)
            .inspect_err(|_| self.0.push(target));
        made.map(|()| target)
    }

    pub(super) fn put_back(&mut self, gl: &mut dyn RenderingBackend, mut target: Target) {
        target.resize(gl, UVec2::ONE);
        self.0.push(target);
    }
}

/// Where a draw list goes: the frame's target or that of a pass.
pub(super) struct Destination {
    pub(super) target: Target,
    pub(super) screen: Screen,
    /// The pixels that may be drawn on.
    pub(super) scissor: Rect,
}

impl Destination {
    /// What a material knows as the size of the screen.
    pub(super) fn screen_size(&self) -> UVec2 {
        self.screen.viewport().size().as_uvec2()
    }

    pub(super) fn bind(&self, gl: &mut dyn RenderingBackend) {
        self.target.bind(gl);
        self.apply_scissor(gl);
    }

    pub(super) fn apply_scissor(&self, gl: &mut dyn RenderingBackend) {
        let (pos, size) = (self.scissor.min.as_ivec2(), self.scissor.size().as_ivec2());
        gl.apply_scissor_rect(pos.x, pos.y, size.x.max(0), size.y.max(0));
    }
}
