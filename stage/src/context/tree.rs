use stage_core::{PointerId, PointerSample, RenderPurpose, Renderer};
use stage_scene::feed_pointers;

use crate::subsystems::{self, FrameSettings};
use crate::{Context, Error, Result};

/// What the runtime does to each tree. A [`Controller`](crate::Controller) of your own calls these.
impl Context {
    /// Starts a tick in [`stage`](Self::stage): keeps its poses, and resolves the pointer.
    /// Input that has been consumed presses and clicks no node.
    pub fn begin_tick(&mut self) {
        self.stage.set_screen_size(self.size());
        self.stage.set_checks_version_1(self.checks_version_1);
        subsystems::before_tick(self);
        self.stage.begin_tick();
        let catch_up = self.missed_input.take().into_iter().flat_map(|mouse| {
            let moved = mouse.map(|pos| PointerSample::Move(PointerId::Mouse, pos));
            [PointerSample::CancelAll].into_iter().chain(moved)
        });
        feed_pointers(&mut self.stage, &self.input, catch_up, |_| false);
    }

    /// Moves the tweens, sequences, bodies, cameras, particles and tiles of [`stage`](Self::stage) on
    /// by `dt`.
    ///
    /// This follows each update, unless [`App::advance_clocks`](crate::App::advance_clocks) is off.
    pub fn advance(&mut self, dt: f32) {
        (self.stage).advance_with(dt, |stage| subsystems::before_cameras(stage, dt));
        subsystems::after_tick(self, dt);
    }

    /// Draws [`stage`](Self::stage) at `alpha`, and over it what was drawn on the canvases.
    /// Its effects on the [whole screen](stage_core::PostScope::Screen) come last.
    pub fn render(&mut self, renderer: &mut dyn Renderer, alpha: f32) -> Result {
        let frame = FrameSettings {
            alpha,
            pixels_per_unit: self.frame_scale()?,
        };
        let only_targets = self.purpose == RenderPurpose::Targets;
        if only_targets && self.stage.targets().next().is_none() {
            return Ok(());
        }
        self.stage.set_screen_size(self.size());
        subsystems::before_frame(self, frame)?;
        (self.stage).render_views(renderer, &self.resources, alpha, self.purpose)?;
        if only_targets {
            return Ok(());
        }
        self.telemetry.add_nodes(self.stage.node_count());
        #[cfg(all(feature = "text", feature = "paint"))]
        crate::ui::stats::outline_nodes(self)?;
        #[cfg(feature = "paint")]
        self.render_canvases(renderer, alpha)?;
        (self.stage).render_screen_effects(renderer, &self.resources, alpha)?;
        if self.settings.window.draw_on_demand && !self.is_halted() && self.stage.is_animated() {
            self.request_frame();
        }
        Ok(())
    }

    /// Pixels per logical unit in the frame being drawn.
    pub(crate) fn frame_scale(&self) -> Result<f32> {
        let outside =
            || Error::new("drawing works only within a frame: use the `draw` or `hud` hook");
        Ok(self.drawing.ok_or_else(outside)?.scale().max_element())
    }
}
