//! The picture of one frame.

use std::path::Path;
use std::time::Instant;

use stage_core::{Frame, Renderer};

use crate::{Controller, Error, Result, Runtime};

impl<G: Controller> Runtime<G> {
    pub(super) fn draw(&mut self, frame: Frame, alpha: f32, renderer: &mut dyn Renderer) -> Result {
        let (started, ctx) = (Instant::now(), &mut self.ctx);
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
        ctx.telemetry.add_drawing(started.elapsed(), stats);
        Ok(())
    }

    pub(super) fn draw_last_picture(&mut self, renderer: &mut dyn Renderer) -> Result {
        if self.ctx.app.stats && self.ctx.telemetry.frames == 0 {
            // The overlay tells of the frame before, so there has to be one.
            self.draw_at_rest(renderer)?;
            self.ctx.telemetry.end_frame(0.0);
        }
        // A headless run has not drawn yet, and should still meet any error in doing so.
        if self.ctx.app.screenshot.is_some() || self.ctx.app.headless {
            self.draw_at_rest(renderer)?;
        }
        #[cfg(feature = "png")]
        if let Some(path) = &self.ctx.app.screenshot {
            stage_assets::write_png(path, &renderer.read_pixels()?)?;
        }
        Ok(())
    }
}

/// Refuses before the run, and not after it, a path that plainly cannot be written.
pub(super) fn check_writable(path: &Path) -> Result {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let cause = match folder {
        _ if path.is_dir() => "it is a folder".into(),
        Some(folder) if !folder.is_dir() => format!("there is no folder {}", folder.display()),
        _ => return Ok(()),
    };
    Err(Error::new(format_args!(
        "cannot write {}: {cause}",
        path.display()
    )))
}
