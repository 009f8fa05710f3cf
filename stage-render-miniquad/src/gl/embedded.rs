use std::fmt;
use std::marker::PhantomData;

use miniquad::{Backend, BufferId, PassAction, RenderingBackend, TextureId};
use stage_core::glam::UVec2;
use stage_core::{
    Blend, DrawList, Frame, Image, Pass, PassState, Rect, RenderError, RenderStats, Renderer,
    ResourceError, Resources, Screen,
};
use stage_gpu::{ChunkCache, shrink};

use super::buffers::Buffers;
use super::painter::Painter;
use super::target::{Destination, Target, clear};

const BLACK: [u8; 4] = [0, 0, 0, 255];
/// A device with no room for a frame of this side has some other fault than its size.
const SMALLEST_SHOWN_LIMIT: u32 = 1024;

/// Our OpenGL renderer, for a miniquad program of your own. The [module's page](crate::embed) shows one.
///
/// It borrows your context for each frame, so the two never disagree about OpenGL's state. Make one
/// and keep it: what it puts on the device stays until that context goes.
pub struct EmbeddedRenderer {
    pub(super) painter: Painter,
    pub(super) chunks: ChunkCache<BufferId>,
    /// miniquad swaps buffers whether or not a frame was drawn, so the picture is kept here.
    shown: Target,
    offscreen: Target,
    /// The longest side of a shown frame, once the device has had no room for one.
    shown_limit: u32,
    /// The frame that has begun and not ended.
    open: Option<Frame>,
    readable: bool,
    stats: RenderStats,
    /// OpenGL answers only on the thread that opened the window.
    _this_thread: PhantomData<*const ()>,
}

/// An [`EmbeddedRenderer`] with the context that it draws on.
pub struct BoundRenderer<'a> {
    state: &'a mut EmbeddedRenderer,
    gl: &'a mut dyn RenderingBackend,
}

impl EmbeddedRenderer {
    /// Makes its shaders and textures on `gl`. Call it outside any pass.
    ///
    /// It fails on miniquad's Metal backend, and on a driver that refuses the shaders.
    pub fn new(gl: &mut dyn RenderingBackend) -> Result<Self, RenderError> {
        if gl.info().backend != Backend::OpenGl {
            return Err(RenderError::Unsupported("miniquad's Metal backend".into()));
        }
        Self::on_opengl(gl).map_err(RenderError::Backend)
    }

    pub(super) fn on_opengl(gl: &mut dyn RenderingBackend) -> Result<Self, String> {
        Ok(Self {
            painter: Painter::new(gl)?,
            chunks: ChunkCache::new(&mut Buffers(gl)),
            shown: Target::new(gl),
            offscreen: Target::new(gl),
            shown_limit: u32::MAX,
            open: None,
            readable: false,
            stats: RenderStats::default(),
            _this_thread: PhantomData,
        })
    }

    /// The [`Renderer`] to draw a frame with. `gl` must be the context that this was made on, and
    /// must have no pass open.
    pub fn bind<'a>(&'a mut self, gl: &'a mut dyn RenderingBackend) -> BoundRenderer<'a> {
        BoundRenderer { state: self, gl }
    }

    /// Draws the last frame in the pass that you have open, stretched over its viewport. Where the
    /// game's background is transparent, what you drew before shows through.
    pub fn draw_picture(&mut self, gl: &mut dyn RenderingBackend) {
        self.painter.copier.show(gl, &self.shown, Blend::Normal);
    }

    /// The texture that holds the last frame, for a shader of your own. Its colours are
    /// premultiplied, and its first row is the top of the picture. It is the same on every frame.
    pub fn picture(&self) -> TextureId {
        self.shown.texture
    }

    /// As [`GlRenderer::set_shrink_to_fit`](crate::GlRenderer::set_shrink_to_fit).
    pub fn set_shrink_to_fit(&mut self, shrink: bool) {
        self.painter.textures.shrinks = shrink;
    }

    pub(super) fn show_pixels(
        &mut self,
        gl: &mut dyn RenderingBackend,
        size: UVec2,
        bytes: &[u8],
    ) -> Result<(), RenderError> {
        if !self.painter.textures.shrinks {
            self.painter.textures.check_size(size)?;
        }
        let length = u128::from(size.x) * u128::from(size.y) * 4;
        if bytes.is_empty() || bytes.len() as u128 != length {
            return Err(RenderError::Backend(
                ResourceError::WrongLength {
                    size,
                    length: bytes.len(),
                }
                .to_string(),
            ));
        }
        self.close_frame(gl);
        let (size, bytes) = shrink(size, bytes, self.painter.textures.max_side);
        self.shown.write(gl, size, &bytes);
        Ok(())
    }

    /// Copies the last shown frame to the window's back buffer.
    pub(super) fn present(&mut self, gl: &mut dyn RenderingBackend) {
        self.close_frame(gl);
        if !self.shown.blit(gl) {
            gl.begin_default_pass(PassAction::Nothing);
            self.painter.copier.show(gl, &self.shown, Blend::Replace);
            gl.end_render_pass();
        }
    }

    pub(super) fn screen(&self) -> Result<Screen, RenderError> {
        Ok((self.open.as_ref().ok_or(RenderError::OutOfTurn("screen"))?).screen)
    }

    /// Ends the open frame, if there is one, and returns it.
    fn close_frame(&mut self, gl: &mut dyn RenderingBackend) -> Option<Frame> {
        let frame = self.open.take()?;
        gl.end_render_pass();
        gl.commit_frame();
        self.painter.end_frame(gl);
        self.chunks.end_frame(&mut Buffers(gl));
        Some(frame)
    }

    /// A frame that the device has no room for is too large, so that the host tries a smaller one.
    fn make_room_to_show(
        &mut self,
        gl: &mut dyn RenderingBackend,
        size: UVec2,
    ) -> Result<(), RenderError> {
        if size.max_element() <= self.shown_limit {
            match self.shown.make_room(gl, size) {
                Err(_) if size.max_element() > SMALLEST_SHOWN_LIMIT => {
                    self.shown_limit = size.max_element() / 2;
                }
                result => return result,
            }
        }
        Err(RenderError::TextureTooLarge {
            size,
            max_side: self.shown_limit,
        })
    }

    /// Where drawing goes now, within a `viewport` in logical units. `call` is for the error.
    fn destination(
        &self,
        call: &'static str,
        viewport: Option<Rect>,
    ) -> Result<Destination, RenderError> {
        let frame = self.open.as_ref().ok_or(RenderError::OutOfTurn(call))?;
        let (target, screen) = match self.painter.textures.passes.innermost() {
            Some((pass, &target)) => (target, Screen::exact(pass.size)),
            None if frame.offscreen => (self.offscreen, frame.screen),
            None => (self.shown, frame.screen),
        };
        Ok(Destination {
            target,
            screen,
            scissor: screen.scissor(viewport),
        })
    }
}

impl Renderer for BoundRenderer<'_> {
    fn begin_frame(&mut self, frame: &Frame) -> Result<(), RenderError> {
        let (state, gl) = (&mut *self.state, &mut *self.gl);
        state.close_frame(gl);
        (state.readable, state.stats) = (false, RenderStats::default());
        let size = frame.screen.pixel_size();
        state.painter.textures.check_size(size)?;
        if frame.offscreen {
            state.offscreen.make_room(gl, size)?;
        } else {
            state.make_room_to_show(gl, size)?;
        }
        state.open = Some(frame.clone());
        let surface = state.destination("begin_frame", None)?;
        surface.target.bind(gl);
        state.painter.copier.prepare_to_clear(gl)?;
        clear(gl, BLACK);
        let background = frame.background.to_premultiplied();
        if background != BLACK {
            surface.apply_scissor(gl);
            clear(gl, background);
        }
        Ok(())
    }

    fn draw(&mut self, list: &DrawList<'_>, resources: &Resources) -> Result<(), RenderError> {
        let (state, gl) = (&mut *self.state, &mut *self.gl);
        let to = state.destination("draw", list.viewport())?;
        state.painter.begin_list(gl, &to, resources);
        for chunk in list.chunks() {
            let to_pixels = to.screen.transform() * chunk.transform();
            for call in (state.chunks).prepare(&mut Buffers(gl), &chunk, &mut state.stats)? {
                (state.painter).draw(gl, &call, (&to, to_pixels), resources, &mut state.stats)?;
            }
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        let state = &mut *self.state;
        let is_in_pass = state.painter.textures.passes.innermost().is_some();
        let frame = state.close_frame(self.gl).filter(|_| !is_in_pass);
        state.readable = frame.ok_or(RenderError::OutOfTurn("end_frame"))?.offscreen;
        Ok(state.stats)
    }

    fn screen(&self) -> Result<Screen, RenderError> {
        self.state.screen()
    }

    fn begin_pass(&mut self, pass: &Pass, _: &Resources) -> Result<PassState, RenderError> {
        let state = &mut *self.state;
        let outer = state.destination("begin_pass", None)?.target;
        (state.painter).begin_pass(self.gl, pass, &outer, &mut state.stats)
    }

    fn end_pass(&mut self) -> Result<(), RenderError> {
        self.state.painter.textures.passes.end()?;
        self.state.destination("end_pass", None)?.bind(self.gl);
        Ok(())
    }

    fn read_pixels(&mut self) -> Result<Image, RenderError> {
        if !self.state.readable {
            return Err(RenderError::OutOfTurn("read_pixels"));
        }
        self.state.offscreen.read(self.gl)
    }
}

impl fmt::Debug for EmbeddedRenderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmbeddedRenderer").finish_non_exhaustive()
    }
}

impl fmt::Debug for BoundRenderer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoundRenderer").finish_non_exhaustive()
    }
}
