//! Pictures that no window shows: screenshots, the frames of clips, and what tests look at.

use stage_core::glam::UVec2;
use stage_core::{Frame, Image, RenderPurpose, RenderTarget, Renderer, Screen};
use stage_input::Event;
use stage_render_soft::SoftRenderer;

use super::session::Session;
use crate::{Controller, Result, Runtime};

#[derive(Default)]
pub(crate) struct Pictures {
    /// It lasts for the whole run, as the textures of targets live in it.
    renderer: Option<Box<SoftRenderer>>,
    /// The targets have been drawn since the game's hooks last ran.
    pub(crate) targets_are_current: bool,
    /// The host will ask for no picture, so no trail needs to be built up for one.
    are_unwanted: bool,
}

impl<G: Controller> Runtime<G> {
    /// Gives the game a surface of this many pixels, as a player does who resizes its window. Its
    /// [pictures](Self::screenshot) have that size from now on: see [`App::surface_size`](crate::App::surface_size).
    pub fn set_surface_size(&mut self, size: UVec2) -> Result {
        self.session.ctx.set_surface_size(size)?;
        self.push(Event::Resized(size.as_vec2()));
        Ok(())
    }

    pub(super) fn forgo_pictures(&mut self) {
        self.session.pictures.are_unwanted = true;
    }

    /// Draws the state after the latest tick off screen: at the logical size, or on the
    /// [surface](crate::App::surface_size) if the game was given one.
    pub fn draw_at_rest(&mut self, renderer: &mut dyn Renderer) -> Result {
        let frame = Frame {
            offscreen: true,
            ..Frame::new(self.context().picture_screen())
        };
        self.guard(|session| session.draw(frame, 1.0, renderer))
    }

    /// The picture of [`draw_at_rest`](Self::draw_at_rest), from the software renderer.
    ///
    /// In a game that is [stepped](Self::step), its trails are as if every tick had been drawn.
    pub fn screenshot(&mut self) -> Result<Image> {
        (self.session.picture_at_rest()).inspect_err(|_| self.failed = true)
    }

    pub(super) fn draw_last_picture(&mut self, renderer: &mut dyn Renderer) -> Result {
        if self.context().display.stats && self.context().telemetry.frames == 0 {
            // The overlay tells of the frame before, so there has to be one.
            self.draw_at_rest(renderer)?;
            self.session.ctx.telemetry.end_frame(0.0);
        }
        #[cfg(feature = "png")]
        if let Some(path) = self.context().settings.screenshot.clone()
            && self.session.has_drawn_only_pictures()
        {
            return Ok(stage_assets::write_png(path, &self.screenshot()?)?);
        }
        // A headless run has not drawn yet, and should still meet any error in doing so.
        if self.context().settings.screenshot.is_some() || self.context().settings.headless {
            self.draw_at_rest(renderer)?;
        }
        #[cfg(feature = "png")]
        if let Some(path) = &self.context().settings.screenshot {
            stage_assets::write_png(path, &renderer.read_pixels()?)?;
        }
        Ok(())
    }
}

impl<G: Controller> Session<G> {
    /// The state after the latest tick.
    fn picture_at_rest(&mut self) -> Result<Image> {
        // A target may show another that is drawn after it, as that was a frame ago.
        self.draw_targets_if(|_| true)?;
        self.picture(self.ctx.picture_screen(), 1.0)
    }

    pub(crate) fn picture(&mut self, screen: Screen, alpha: f32) -> Result<Image> {
        let renderer = self.draw_off_screen(screen, alpha, RenderPurpose::Picture)?;
        Ok(renderer.read_pixels()?)
    }

    /// Comes before each tick. A trail is made of every frame, and a run with no window has none, so
    /// this draws what a window would have drawn into the targets.
    pub(super) fn build_up_trails(&mut self) -> Result {
        let is_wanted =
            self.ctx.settings.clip.is_some() || (self.is_stepped && !self.pictures.are_unwanted);
        if is_wanted && !self.ctx.is_fast_forwarding {
            self.draw_targets_if(|target| target.trail_seconds().is_some())?;
        }
        Ok(())
    }

    /// Draws every target, if one of them passes the test.
    fn draw_targets_if(&mut self, test: fn(&RenderTarget) -> bool) -> Result {
        if !self.pictures.targets_are_current
            && (self.game.trees(&self.ctx)).any(|tree| tree.targets().any(test))
        {
            self.pictures.targets_are_current = true;
            self.draw_off_screen(self.ctx.picture_screen(), 1.0, RenderPurpose::Targets)?;
        }
        Ok(())
    }

    fn draw_off_screen(
        &mut self,
        screen: Screen,
        alpha: f32,
        purpose: RenderPurpose,
    ) -> Result<&mut SoftRenderer> {
        let frame = Frame {
            offscreen: true,
            ..Frame::new(screen)
        };
        let mut renderer = self.pictures.renderer.take().unwrap_or_default();
        self.ctx.purpose = purpose;
        let drawn = self.draw(frame, alpha, &mut *renderer);
        self.ctx.purpose = RenderPurpose::Frame;
        let renderer = self.pictures.renderer.insert(renderer);
        drawn.map(|()| &mut **renderer)
    }

    /// Whether only [`picture_at_rest`](Self::picture_at_rest) has what earlier ticks drew.
    #[cfg(feature = "png")]
    fn has_drawn_only_pictures(&self) -> bool {
        self.is_stepped && (self.game.trees(&self.ctx)).any(|tree| tree.targets().next().is_some())
    }
}
