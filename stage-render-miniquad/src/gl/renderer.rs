use std::fmt;
use std::panic::AssertUnwindSafe;

use miniquad::{GlContext, RenderingBackend};
use stage_core::glam::UVec2;
use stage_core::{
    DrawList, Frame, Image, Pass, PassState, RenderError, RenderStats, Renderer, Resources, Screen,
};

use super::{BoundRenderer, EmbeddedRenderer, device};

/// Draw calls of a game's own.
pub(crate) type Drawing = Box<dyn FnMut(&mut dyn RenderingBackend)>;

/// The [`Renderer`] of a [`Window`](crate::Window).
///
/// It keeps geometry and textures on the device and sends only what changed, so a still tree under
/// a moving camera uploads nothing. The window shows the last frame that was not offscreen.
///
/// It draws materials, groups and post effects with no more than OpenGL 2.1 or WebGL 1 offers.
pub struct GlRenderer {
    gl: GlContext,
    state: EmbeddedRenderer,
    device_name: String,
    /// It catches its own panics, so none leaves it half done.
    overlay: AssertUnwindSafe<Option<Drawing>>,
}

impl GlRenderer {
    /// A window's context must be current.
    pub(crate) fn new() -> Result<Self, String> {
        let mut gl = GlContext::new();
        Ok(Self {
            state: EmbeddedRenderer::on_opengl(&mut gl)?,
            device_name: device::name(&gl),
            overlay: AssertUnwindSafe(None),
            gl,
        })
    }

    /// Shows pixels drawn elsewhere, in place of a frame. They are stretched over the window.
    ///
    /// `bytes` are red, green, blue and premultiplied alpha, row by row from the top.
    pub fn show_pixels(&mut self, size: UVec2, bytes: &[u8]) -> Result<(), RenderError> {
        self.state.show_pixels(&mut self.gl, size, bytes)
    }

    /// What the driver calls the device, such as `llvmpipe (LLVM 15.0.6, 256 bits)`.
    pub fn device_name(&self) -> &str {
        &self.device_name
    }

    /// The longest side that a texture or a frame may have.
    pub fn max_texture_side(&self) -> u32 {
        self.state.painter.textures.max_side
    }

    /// Lowers [`max_texture_side`](Self::max_texture_side), to try a game as on a lesser device.
    pub fn limit_texture_side(&mut self, max_side: u32) {
        let own = &mut self.state.painter.textures.max_side;
        *own = max_side.min(*own);
    }

    /// If true, a texture or a [software picture](Self::show_pixels) that is too large for the
    /// device is drawn from a smaller copy. By default it is [`RenderError::TextureTooLarge`].
    pub fn set_shrink_to_fit(&mut self, shrink: bool) {
        self.state.set_shrink_to_fit(shrink);
    }

    /// How many chunks of geometry the device holds. One goes after 300 frames without it.
    #[doc(hidden)]
    pub fn chunk_count(&self) -> usize {
        self.state.chunks.chunk_count()
    }

    /// How many of the game's textures the device holds. One goes in the frame after its removal.
    #[doc(hidden)]
    pub fn texture_count(&self) -> usize {
        self.state.painter.textures.count()
    }

    /// How many textures the device holds for passes. One goes after 8 frames without a pass.
    #[doc(hidden)]
    pub fn pass_texture_count(&self) -> usize {
        self.state.painter.textures.passes.count()
    }

    /// How many programs the device holds for materials and overlays.
    #[doc(hidden)]
    pub fn program_count(&self) -> usize {
        self.state.painter.shading.program_count()
    }

    /// Has `overlay` draw over every picture that is presented. It must not panic.
    pub(crate) fn set_overlay(&mut self, overlay: Drawing) {
        self.overlay.0 = Some(overlay);
    }

    pub(crate) fn has_overlay(&self) -> bool {
        self.overlay.is_some()
    }

    /// Copies the last shown frame to the window's back buffer.
    pub(crate) fn present(&mut self) {
        self.state.present(&mut self.gl);
        if let Some(overlay) = &mut self.overlay.0 {
            overlay(&mut self.gl);
        }
        self.gl.commit_frame();
    }

    fn bound(&mut self) -> BoundRenderer<'_> {
        self.state.bind(&mut self.gl)
    }
}

impl Renderer for GlRenderer {
    fn begin_frame(&mut self, frame: &Frame) -> Result<(), RenderError> {
        self.bound().begin_frame(frame)
    }

    fn draw(&mut self, list: &DrawList<'_>, resources: &Resources) -> Result<(), RenderError> {
        self.bound().draw(list, resources)
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        self.bound().end_frame()
    }

    fn screen(&self) -> Result<Screen, RenderError> {
        self.state.screen()
    }

    fn begin_pass(&mut self, pass: &Pass, resources: &Resources) -> Result<PassState, RenderError> {
        self.bound().begin_pass(pass, resources)
    }

    fn end_pass(&mut self) -> Result<(), RenderError> {
        self.bound().end_pass()
    }

    fn read_pixels(&mut self) -> Result<Image, RenderError> {
        self.bound().read_pixels()
    }
}

impl fmt::Debug for GlRenderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GlRenderer({:?})", self.device_name)
    }
}
