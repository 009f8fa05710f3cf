use std::fmt;
use std::marker::PhantomData;

use miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, FilterMode, GlContext, PassAction,
    RenderingBackend, UniformsSource,
};
use stage_core::glam::UVec2;
use stage_core::{
    DrawList, Frame, Image, Rect, RenderError, RenderStats, Renderer, ResourceError, Resources,
};
use stage_gpu::{ChunkCache, MAX_TEXTURES};

use super::buffers::Buffers;
use super::device;
use super::pipelines::{Pipelines, Uniforms};
use super::shrink::shrink;
use super::target::Target;
use super::textures::Textures;

/// Keeps a sample that falls on the border of two texels from flickering between them.
const NEAREST_NUDGE: f32 = 1.0 / 1024.0;
/// A device with no room for a frame of this side has some other fault than its size.
const SMALLEST_SHOWN_LIMIT: u32 = 1024;

/// The [`Renderer`] of a [`Window`](crate::Window).
///
/// It keeps geometry and textures on the device and sends only what changed, so a still tree under
/// a moving camera uploads nothing. The window shows the last frame that was not offscreen.
pub struct GlRenderer {
    gl: GlContext,
    pipelines: Pipelines,
    chunks: ChunkCache<BufferId>,
    textures: Textures,
    /// miniquad swaps buffers whether or not a frame was drawn, so the picture is kept here.
    shown: Target,
    offscreen: Target,
    /// The longest side of a shown frame, once the device has had no room for one.
    shown_limit: u32,
    unit_square: BufferId,
    unit_square_indices: BufferId,
    device_name: String,
    /// The frame that has begun and not ended.
    open: Option<Frame>,
    readable: bool,
    stats: RenderStats,
    /// OpenGL answers only on the thread that opened the window.
    _this_thread: PhantomData<*const ()>,
}

impl GlRenderer {
    /// A window's context must be current.
    pub(crate) fn new() -> Result<Self, String> {
        let mut gl = GlContext::new();
        let corners: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        Ok(Self {
            pipelines: Pipelines::new(&mut gl)?,
            chunks: ChunkCache::new(&mut Buffers(&mut gl)),
            textures: Textures::new(&mut gl),
            shown: Target::new(&mut gl),
            offscreen: Target::new(&mut gl),
            shown_limit: u32::MAX,
            unit_square: gl.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&corners),
            ),
            unit_square_indices: gl.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&[0_u16, 1, 2, 0, 2, 3]),
            ),
            device_name: device::name(&gl),
            open: None,
            readable: false,
            stats: RenderStats::default(),
            _this_thread: PhantomData,
            gl,
        })
    }

    /// Shows pixels drawn elsewhere, in place of a frame. They are stretched over the window.
    ///
    /// `bytes` are red, green, blue and premultiplied alpha, row by row from the top.
    pub fn show_pixels(&mut self, size: UVec2, bytes: &[u8]) -> Result<(), RenderError> {
        if !self.textures.shrinks {
            self.textures.check_size(size)?;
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
        self.close_frame();
        let (size, bytes) = shrink(size, bytes, self.textures.max_side);
        self.shown.write(&mut self.gl, size, &bytes);
        Ok(())
    }

    /// What the driver calls the device, such as `llvmpipe (LLVM 15.0.6, 256 bits)`.
    pub fn device_name(&self) -> &str {
        &self.device_name
    }

    /// The longest side that a texture or a frame may have.
    pub fn max_texture_side(&self) -> u32 {
        self.textures.max_side
    }

    /// Lowers [`max_texture_side`](Self::max_texture_side), to try a game as on a lesser device.
    pub fn limit_texture_side(&mut self, max_side: u32) {
        self.textures.max_side = self.textures.max_side.min(max_side);
    }

    /// If true, a texture or a [software picture](Self::show_pixels) that is too large for the
    /// device is drawn from a smaller copy. By default it is [`RenderError::TextureTooLarge`].
    pub fn set_shrink_to_fit(&mut self, shrink: bool) {
        self.textures.shrinks = shrink;
    }

    /// How many chunks of geometry the device holds. One goes after 300 frames without it.
    #[doc(hidden)]
    pub fn chunk_count(&self) -> usize {
        self.chunks.chunk_count()
    }

    /// How many of the game's textures the device holds. One goes in the frame after its removal.
    #[doc(hidden)]
    pub fn texture_count(&self) -> usize {
        self.textures.count()
    }

    /// Copies the last shown frame to the window's back buffer.
    pub(crate) fn present(&mut self) {
        self.close_frame();
        let gl = &mut self.gl;
        if self.shown.blit(gl) {
            return gl.commit_frame();
        }
        gl.begin_default_pass(PassAction::Nothing);
        gl.apply_pipeline(&self.pipelines.copy);
        gl.apply_bindings_from_slice(
            &[self.unit_square],
            self.unit_square_indices,
            &[self.shown.texture],
        );
        gl.draw(0, 6, 1);
        gl.end_render_pass();
        gl.commit_frame();
    }

    /// Ends the open frame, if there is one, and returns it.
    fn close_frame(&mut self) -> Option<Frame> {
        let frame = self.open.take()?;
        self.gl.end_render_pass();
        self.gl.commit_frame();
        self.textures.end_frame(&mut self.gl);
        self.chunks.end_frame(&mut Buffers(&mut self.gl));
        Some(frame)
    }

    /// A frame that the device has no room for is too large, so that the host tries a smaller one.
    fn begin_shown(&mut self, size: UVec2) -> Result<(), RenderError> {
        if size.max_element() <= self.shown_limit {
            match self.shown.begin(&mut self.gl, size) {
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

    fn scissor(&mut self, pixels: Rect) {
        let (pos, size) = (pixels.min.as_ivec2(), pixels.size().as_ivec2());
        self.gl
            .apply_scissor_rect(pos.x, pos.y, size.x.max(0), size.y.max(0));
    }
}

impl Renderer for GlRenderer {
    fn begin_frame(&mut self, frame: &Frame) -> Result<(), RenderError> {
        self.close_frame();
        (self.readable, self.stats) = (false, RenderStats::default());
        let size = frame.screen.pixel_size();
        self.textures.check_size(size)?;
        if frame.offscreen {
            self.offscreen.begin(&mut self.gl, size)?;
        } else {
            self.begin_shown(size)?;
        }
        let background = frame.background.to_premultiplied();
        if background != [0, 0, 0, 255] {
            // Only a pipeline turns the scissor on.
            self.gl.apply_pipeline(&self.pipelines.copy);
            self.scissor(frame.screen.viewport());
            self.gl.clear(
                Some(background.map(|channel| f32::from(channel) / 255.0).into()),
                None,
                None,
            );
        }
        self.open = Some(frame.clone());
        Ok(())
    }

    fn draw(&mut self, list: &DrawList<'_>, resources: &Resources) -> Result<(), RenderError> {
        let screen = self
            .open
            .as_ref()
            .ok_or(RenderError::OutOfTurn("draw"))?
            .screen;
        self.scissor(screen.scissor(list.viewport()));
        self.textures.compare(resources);
        let gl = &mut self.gl;
        let mut applied = None;
        for chunk in list.chunks() {
            let to_pixels = screen.transform() * chunk.transform();
            let calls = self
                .chunks
                .prepare(&mut Buffers(gl), &chunk, &mut self.stats)?;
            for call in calls {
                let mut bound = [self.textures.white; MAX_TEXTURES];
                let mut uniforms = Uniforms {
                    axes: to_pixels.matrix2.to_cols_array(),
                    offset: to_pixels.translation.into(),
                    target_size: screen.pixel_size().as_vec2().into(),
                    textures: [[1.0, 1.0, 0.0]; MAX_TEXTURES],
                };
                for (slot, &texture) in call.textures.iter().enumerate() {
                    let held = self.textures.get(gl, texture, resources, &mut self.stats)?;
                    let nudge = match held.filter {
                        FilterMode::Nearest => NEAREST_NUDGE,
                        FilterMode::Linear => 0.0,
                    };
                    bound[slot] = held.id;
                    uniforms.textures[slot] = held.size.as_vec2().extend(nudge).into();
                }
                let pipeline = self.pipelines.get(gl, &call)?;
                if applied.replace(pipeline) != Some(pipeline) {
                    gl.apply_pipeline(&pipeline);
                }
                gl.apply_bindings_from_slice(call.vertex_buffers, *call.index_buffer, &bound);
                gl.apply_uniforms(UniformsSource::table(&uniforms));
                gl.draw(call.indices.start as i32, call.indices.len() as i32, 1);
            }
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        self.readable = self
            .close_frame()
            .ok_or(RenderError::OutOfTurn("end_frame"))?
            .offscreen;
        Ok(self.stats)
    }

    fn read_pixels(&mut self) -> Result<Image, RenderError> {
        if !self.readable {
            return Err(RenderError::OutOfTurn("read_pixels"));
        }
        self.offscreen.read(&mut self.gl)
    }
}

impl fmt::Debug for GlRenderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GlRenderer({:?})", self.device_name)
    }
}
