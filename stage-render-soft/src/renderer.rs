use std::fmt;

use stage_core::glam::{Affine2, UVec2, Vec2};
use stage_core::{
    Color, DrawList, Frame, Image, Rect, RenderError, RenderStats, Renderer, Resources, Screen,
    Stage,
};

use crate::coverage::Area;
use crate::painter::Painter;

/// A [`Renderer`] that draws onto a canvas in memory, which takes the size of each frame.
#[derive(Default)]
pub struct SoftRenderer {
    painter: Painter,
    /// The frame that has begun and not ended.
    open: Option<Frame>,
    readable: bool,
    stats: RenderStats,
    /// Moves every item by this many pixels, which is how the suite finds edges.
    pub(crate) shift: Vec2,
}

impl SoftRenderer {
    /// A renderer with an empty canvas.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the canvas in pixels; zero before the first frame.
    pub fn size(&self) -> UVec2 {
        self.painter.size
    }

    /// The canvas: red, green, blue and premultiplied alpha, row by row from the top.
    pub fn premultiplied_bytes(&self) -> &[u8] {
        self.painter.pixels.as_flattened()
    }
}

impl Renderer for SoftRenderer {
    fn begin_frame(&mut self, frame: &Frame) -> Result<(), RenderError> {
        (self.open, self.readable, self.stats) = (None, false, RenderStats::default());
        let size = frame.screen.pixel_size();
        if size.max_element() > Image::MAX_SIDE {
            return Err(RenderError::TextureTooLarge {
                size,
                max_side: Image::MAX_SIDE,
            });
        }
        self.painter.clear(
            size,
            &area(frame.screen.viewport(), size),
            frame.background.to_premultiplied(),
        );
        self.open = Some(frame.clone());
        Ok(())
    }

    fn draw(&mut self, list: &DrawList<'_>, resources: &Resources) -> Result<(), RenderError> {
        let screen = self
            .open
            .as_ref()
            .ok_or(RenderError::OutOfTurn("draw"))?
            .screen;
        let area = area(screen.scissor(list.viewport()), self.size());
        let to_pixels = Affine2::from_translation(self.shift) * screen.transform();
        for batch in list.batches() {
            self.painter.draw(&batch, resources, to_pixels, &area)?;
            self.stats.batches += 1;
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        self.readable = self
            .open
            .take()
            .ok_or(RenderError::OutOfTurn("end_frame"))?
            .offscreen;
        Ok(self.stats)
    }

    fn read_pixels(&mut self) -> Result<Image, RenderError> {
        if !self.readable {
            return Err(RenderError::OutOfTurn("read_pixels"));
        }
        Image::from_premultiplied(self.size(), self.premultiplied_bytes().to_vec())
            .map_err(|error| RenderError::Backend(error.to_string()))
    }
}

impl fmt::Debug for SoftRenderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SoftRenderer({}x{})", self.size().x, self.size().y)
    }
}

/// Draws `stage` as it stands, through its views, on `background`.
///
/// `size` becomes the stage's screen size, with one pixel to each unit. A side of 0 counts as 1.
pub fn render_stage(
    stage: &mut Stage,
    resources: &Resources,
    size: UVec2,
    background: Color,
) -> Result<Image, RenderError> {
    let screen = Screen::exact(size);
    let mut renderer = SoftRenderer::new();
    renderer.begin_frame(&Frame {
        background,
        offscreen: true,
        ..Frame::new(screen)
    })?;
    stage.set_screen_size(screen.logical_size());
    stage.render(&mut renderer, resources, 1.0)?;
    renderer.end_frame()?;
    renderer.read_pixels()
}

/// The pixels of a rectangle with whole edges that lie on a canvas of `size`.
fn area(rect: Rect, size: UVec2) -> Area {
    let max = rect.max.as_uvec2().min(size);
    let min = rect.min.as_uvec2().min(max);
    Area {
        columns: min.x as usize..max.x as usize,
        rows: min.y as usize..max.y as usize,
    }
}
