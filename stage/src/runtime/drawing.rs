//! The picture of one frame.

use stage_core::{Frame, RenderError, RenderPurpose, Renderer, Screen};

use super::session::Session;
use crate::{Controller, Result};

impl<G: Controller> Session<G> {
    pub(crate) fn draw(&mut self, frame: Frame, alpha: f32, renderer: &mut dyn Renderer) -> Result {
        let (elapsed, ctx) = (crate::platform::stopwatch(), &mut self.ctx);
        let frame = Frame {
            background: ctx.display.background,
            ..frame
        };
        let screen = begin_frame(renderer, frame)?;
        (ctx.alpha, ctx.drawing) = (alpha, Some(screen));
        #[cfg(feature = "paint")]
        ctx.canvases.begin_frame();
        #[cfg(feature = "text")]
        ctx.fonts.begin_frame(screen.scale());
        self.game.render(ctx, renderer)?;
        if ctx.purpose == RenderPurpose::Targets {
            ctx.drawing = None;
            return Ok(renderer.end_frame().map(drop)?);
        }
        #[cfg(all(feature = "text", feature = "paint"))]
        crate::ui::stats::render(ctx, renderer)?;
        let stats = renderer.end_frame()?;
        ctx.drawing = None;
        ctx.telemetry.add_drawing(elapsed(), stats);
        Ok(())
    }
}

/// Returns the screen that the frame began with. A window too large for the renderer gets fewer
/// pixels, which are stretched over it. An offscreen frame has the size that was asked for, or fails.
fn begin_frame(renderer: &mut dyn Renderer, mut frame: Frame) -> Result<Screen> {
    loop {
        let longest = frame.screen.pixel_size().max_element();
        match renderer.begin_frame(&frame) {
            Err(RenderError::TextureTooLarge { max_side, .. })
                if !frame.offscreen && (1..longest).contains(&max_side) =>
            {
                frame.screen = frame.screen.limited_to(max_side);
            }
            result => return Ok(result.map(|()| frame.screen)?),
        }
    }
}
