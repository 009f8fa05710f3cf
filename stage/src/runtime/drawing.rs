//! The picture of one frame.

use stage_core::{Frame, Renderer};

use super::session::Session;
use crate::{Controller, Result};

impl<G: Controller> Session<G> {
    pub(crate) fn draw(&mut self, frame: Frame, alpha: f32, renderer: &mut dyn Renderer) -> Result {
        let (elapsed, ctx) = (crate::platform::stopwatch(), &mut self.ctx);
        (ctx.alpha, ctx.drawing) = (alpha, Some(frame.screen));
        #[cfg(feature = "paint")]
        ctx.canvases.begin_frame();
        #[cfg(feature = "text")]
        ctx.fonts.begin_frame(frame.screen.scale());
        renderer.begin_frame(&Frame {
            background: ctx.app.background,
            ..frame
        })?;
        self.game.render(ctx, renderer)?;
        #[cfg(all(feature = "text", feature = "paint"))]
        crate::ui::stats::render(ctx, renderer)?;
        let stats = renderer.end_frame()?;
        ctx.drawing = None;
        ctx.telemetry.add_drawing(elapsed(), stats);
        Ok(())
    }
}
