use std::fmt;

use stage_core::glam::UVec2;
use stage_core::{
    Blend, DrawList, Frame, Image, Pass, PassState, Rect, RenderError, RenderStats, Renderer,
    ResourceError, Resources, Screen,
};
use stage_gpu::{ChunkCache, check_size, shrink};
use wgpu::{Device, Queue, TextureFormat, TextureView};

use super::canvas::{Canvas, Destination};
use super::painter::Painter;
use super::presenter::Presenter;
use super::recorder::Recorder;
use super::scope::{catch, lost};
use crate::adapter;

/// If a frame of this side cannot be made, a smaller one is not worth trying.
const LEAST_SHOWN_SIDE: u32 = 1024;

/// A [`Renderer`] that draws with wgpu: every blend, material, group and post effect.
///
/// It keeps geometry and textures on the device, and sends only what changed. A frame is drawn in a
/// texture of its own, which [`copy_to`](Self::copy_to) or [`draw_over`](Self::draw_over) then puts on
/// yours. The [crate's page](crate) has an example.
///
/// An error of wgpu is returned as [`RenderError::Backend`], and never reaches the device's own
/// handler. The frame is then over, and the next one uploads everything again.
pub struct WgpuRenderer {
    painter: Painter,
    presenter: Presenter,
    /// The last frame that was not offscreen.
    shown: Option<Canvas>,
    offscreen: Option<Canvas>,
    /// The longest side of a shown frame. It falls when the device has no room for one.
    max_shown_side: u32,
    /// The frame that has begun and not ended.
    open: Option<(Frame, Canvas)>,
    is_readable: bool,
    device_name: String,
}

impl WgpuRenderer {
    /// A renderer on a device of yours, which needs no optional feature.
    pub fn new(device: &Device, queue: &Queue) -> Result<Self, RenderError> {
        let max_side = (device.limits().max_texture_dimension_2d).min(Image::MAX_SIDE);
        let info = device.adapter_info();
        let make = || {
            let recorder = Recorder::new(device, queue);
            Ok(Self {
                presenter: Presenter::new(&recorder)?,
                painter: Painter::new(recorder, max_side)?,
                shown: None,
                offscreen: None,
                max_shown_side: u32::MAX,
                open: None,
                is_readable: false,
                device_name: format!("{} on {:?}", info.name, info.backend),
            })
        };
        catch(device, make).map_err(RenderError::Backend)?
    }

    /// A renderer on a device of its own, with no window. It is for tests and screenshots.
    ///
    /// On a machine with no adapter, the error says what is missing.
    pub fn headless() -> Result<Self, RenderError> {
        let (_, device, queue) =
            adapter::open(&adapter::instance(), None).map_err(RenderError::Backend)?;
        Self::new(&device, &queue)
    }

    /// The device that it draws with.
    pub fn device(&self) -> &Device {
        &self.painter.recorder.device
    }

    /// The queue that it submits to.
    pub fn queue(&self) -> &Queue {
        &self.painter.recorder.queue
    }

    /// The adapter and its API, such as `llvmpipe (LLVM 15.0.6, 256 bits) on Vulkan`.
    pub fn device_name(&self) -> &str {
        &self.device_name
    }

    /// Stretches the last frame that was not offscreen over `view`, in place of what that holds.
    ///
    /// `format` is the view's, and can be any format of colours that the device draws in. The picture
    /// looks the same in all of them: an sRGB or a floating-point format is given linear light. The
    /// commands are submitted at once, so submit yours that come before them first.
    pub fn copy_to(
        &mut self,
        view: &TextureView,
        format: TextureFormat,
    ) -> Result<(), RenderError> {
        self.present((view, format), Blend::Replace)
    }

    /// As [`copy_to`](Self::copy_to), but what `view` holds shows through where the frame is not opaque.
    ///
    /// Give the frame a [`background`](Frame::background) of `Color::CLEAR`. The bars of a fitted screen
    /// stay black. The frame is laid on as one layer, so its blends and materials do not see `view`.
    pub fn draw_over(
        &mut self,
        view: &TextureView,
        format: TextureFormat,
    ) -> Result<(), RenderError> {
        self.present((view, format), Blend::Normal)
    }

    /// Takes a picture that was drawn elsewhere as the last shown frame.
    ///
    /// `bytes` are premultiplied RGBA, in rows from the top.
    pub fn show_pixels(&mut self, size: UVec2, bytes: &[u8]) -> Result<(), RenderError> {
        let (max_side, length) = (self.max_texture_side(), bytes.len());
        if !self.painter.textures.shrinks {
            check_size(size, max_side)?;
        }
        if length == 0 || length as u128 != 4 * u128::from(size.x) * u128::from(size.y) {
            let error = ResourceError::WrongLength { size, length };
            return Err(RenderError::Backend(error.to_string()));
        }
        self.close_frame()?;
        let (size, bytes) = shrink(size, bytes, max_side);
        self.guarded(|this| {
            let Recorder { device, queue, .. } = &this.painter.recorder;
            Canvas::keep(&mut this.shown, device, size)?.write(queue, 0, &bytes);
            // Otherwise each picture would wait in memory until something else is submitted.
            queue.submit([]).map(drop).ok_or_else(lost)
        })
    }

    /// The most pixels that a side of a texture or a frame may have.
    pub fn max_texture_side(&self) -> u32 {
        self.painter.textures.max_side
    }

    /// Lowers [`max_texture_side`](Self::max_texture_side), to see how a game does on a lesser device.
    pub fn limit_texture_side(&mut self, max_side: u32) {
        self.painter.textures.max_side = max_side.min(self.max_texture_side());
    }

    /// Whether a texture or a [picture](Self::show_pixels) that is too large is drawn from a smaller
    /// copy. Otherwise, and by default, it is [`RenderError::TextureTooLarge`].
    pub fn set_shrink_to_fit(&mut self, shrink: bool) {
        self.painter.textures.shrinks = shrink;
    }

    /// How many chunks, textures of the game, textures of passes and materials the device holds.
    #[doc(hidden)]
    pub fn held(&self) -> [usize; 4] {
        let Painter {
            chunks,
            textures,
            materials,
            ..
        } = &self.painter;
        let chunks = chunks.as_ref().map_or(0, ChunkCache::chunk_count);
        [
            chunks,
            textures.uploaded.count(),
            textures.passes.count(),
            materials.count(),
        ]
    }

    /// Runs `work`, and starts afresh if it makes the device fail.
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let device = self.device().clone();
        let failure = match catch(&device, || work(self)) {
            // Whatever is made on a lost device is invalid, and that is all that wgpu says.
            Err(_) if catch(&device, || self.queue().submit([]).is_none()) == Ok(true) => lost(),
            Err(cause) => RenderError::Backend(cause),
            Ok(Err(error)) if error == lost() => error,
            Ok(outcome) => return outcome,
        };
        (self.open, self.is_readable) = (None, false);
        // The first failure is the one to report.
        _ = catch(&device, || self.painter.forget());
        Err(failure)
    }

    /// Ends the open frame, if there is one, and returns it.
    fn close_frame(&mut self) -> Result<Option<Frame>, RenderError> {
        let Some((frame, _)) = self.open.take() else {
            return Ok(None);
        };
        self.guarded(|this| this.painter.end_frame())?;
        Ok(Some(frame))
    }

    fn present(
        &mut self,
        to: (&TextureView, TextureFormat),
        blend: Blend,
    ) -> Result<(), RenderError> {
        self.close_frame()?;
        let (recorder, picture) = (&self.painter.recorder, self.shown.as_ref());
        catch(&recorder.device, || {
            self.presenter.present(recorder, picture, to, blend)
        })
        .map_err(RenderError::Backend)?
    }

    fn canvas_for(&mut self, frame: &Frame) -> Result<Canvas, RenderError> {
        let (size, device) = (frame.screen.pixel_size(), &self.painter.recorder.device);
        check_size(size, self.painter.textures.max_side)?;
        if frame.offscreen {
            return Canvas::keep(&mut self.offscreen, device, size);
        }
        check_size(size, self.max_shown_side)?;
        Canvas::keep(&mut self.shown, device, size).map_err(|error| {
            if size.max_element() <= LEAST_SHOWN_SIDE {
                return error;
            }
            // A host answers this error with a smaller frame.
            self.max_shown_side = size.max_element() / 2;
            RenderError::TextureTooLarge {
                size,
                max_side: self.max_shown_side,
            }
        })
    }

    /// Where the named call draws, within a `viewport` in logical units.
    fn destination(
        &self,
        call: &'static str,
        viewport: Option<Rect>,
    ) -> Result<Destination, RenderError> {
        let (frame, canvas) = self.open.as_ref().ok_or(RenderError::OutOfTurn(call))?;
        let in_pass = self.painter.textures.passes.innermost();
        let (screen, canvas) = in_pass.map_or((frame.screen, canvas), |(pass, canvas)| {
            (Screen::exact(pass.size), canvas)
        });
        Ok(Destination {
            canvas: canvas.clone(),
            scissor: screen.scissor(viewport),
            screen,
        })
    }
}

impl Renderer for WgpuRenderer {
    fn begin_frame(&mut self, frame: &Frame) -> Result<(), RenderError> {
        self.close_frame()?;
        (self.is_readable, self.painter.stats) = (false, RenderStats::default());
        self.open = Some((frame.clone(), self.canvas_for(frame)?));
        let to = self.destination("begin_frame", None)?;
        self.guarded(|this| this.painter.clear(&to, frame.background))
    }

    fn draw(&mut self, list: &DrawList<'_>, resources: &Resources) -> Result<(), RenderError> {
        let to = self.destination("draw", list.viewport())?;
        self.guarded(|this| this.painter.draw_list(&to, list, resources))
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        let is_whole = self.painter.textures.passes.innermost().is_none();
        match self.close_frame()? {
            Some(frame) if is_whole => self.is_readable = frame.offscreen,
            _ => return Err(RenderError::OutOfTurn("end_frame")),
        }
        Ok(self.painter.stats)
    }

    fn read_pixels(&mut self) -> Result<Image, RenderError> {
        let canvas = self.offscreen.as_ref().filter(|_| self.is_readable);
        let canvas = canvas.ok_or(RenderError::OutOfTurn("read_pixels"))?;
        catch(self.device(), || canvas.read(self.device(), self.queue()))
            .map_err(RenderError::Backend)?
    }

    fn screen(&self) -> Result<Screen, RenderError> {
        let (frame, _) = self.open.as_ref().ok_or(RenderError::OutOfTurn("screen"))?;
        Ok(frame.screen)
    }

    fn begin_pass(&mut self, pass: &Pass, _: &Resources) -> Result<PassState, RenderError> {
        let outer = self.destination("begin_pass", None)?.canvas;
        self.guarded(|this| this.painter.begin_pass(pass, &outer))
    }

    fn end_pass(&mut self) -> Result<(), RenderError> {
        self.painter.textures.passes.end()
    }
}

impl fmt::Debug for WgpuRenderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WgpuRenderer")
            .field(&self.device_name)
            .finish()
    }
}
