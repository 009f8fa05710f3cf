//! A runtime as the hosts see it.

use std::time::Duration;

use stage_core::Renderer;
use stage_core::glam::UVec2;
use stage_host::{Guest, HostError, Request, WindowSettings, WindowSize};
use stage_input::Event;

use crate::platform::IN_PAGE;
use crate::{Controller, Error, Result, Runtime};

/// An hour at 60 Hz. No player is there to resume a game that stays paused so long.
const PATIENCE: u64 = 216_000;

impl<G: Controller> Guest for Runtime<G> {
    fn window_settings(&mut self) -> WindowSettings {
        let ctx = &mut self.session.ctx;
        let points = ctx.settings.window_size.unwrap_or(ctx.display.size);
        let pixels = ctx.display.fixed_surface.or(ctx.display.resumed_window);
        let pixels = pixels.map(WindowSize::Pixels);
        let mut settings = WindowSettings {
            size: pixels.unwrap_or(WindowSize::Points(points)),
            ..ctx.settings.window.clone()
        };
        ctx.window.amend(&mut settings);
        settings
    }

    fn opened(&mut self, pixel_size: UVec2) {
        let ctx = self.context();
        if ctx.settings.resume.is_some() && ctx.display.surface != Some(pixel_size) {
            // The game has already laid itself out, for the window of its recording.
            Runtime::push(self, Event::Resized(pixel_size.as_vec2()));
        }
        self.resize(pixel_size);
    }

    fn push(&mut self, event: Event) {
        Runtime::push(self, event);
    }

    fn frame(&mut self, now: Duration, renderer: &mut dyn Renderer) -> Result<bool, HostError> {
        let report = Runtime::frame(self, now, renderer).map_err(Error::into_host_error)?;
        Ok(report.rendered)
    }

    fn time_until_due(&self, now: Duration) -> Duration {
        Runtime::time_until_due(self, now)
    }

    fn take_frame_request(&mut self) -> bool {
        Runtime::take_frame_request(self)
    }

    fn next_request(&mut self) -> Option<Request> {
        let ctx = &mut self.session.ctx;
        let is_replaying = ctx.is_replaying();
        std::iter::from_fn(|| ctx.window.next_request(&ctx.screen))
            .find(|request| !is_replaying || only_shows(request))
    }

    fn step(&mut self) -> Result<(), HostError> {
        self.step_unattended().map_err(Error::into_host_error)
    }

    fn is_over(&self) -> bool {
        Runtime::is_over(self)
    }

    fn end(self: Box<Self>, renderer: Option<&mut dyn Renderer>) -> Result<(), HostError> {
        let outcome = match renderer {
            Some(renderer) => self.finish(renderer),
            None => self.abort(),
        };
        outcome.map_err(Error::into_host_error)
    }
}

/// Whoever watches a replay keeps their mouse, their clipboard and their close button.
fn only_shows(request: &Request) -> bool {
    matches!(
        request,
        Request::Title(_)
            | Request::Size(_)
            | Request::Fullscreen(_)
            | Request::Cursor(_)
            | Request::CursorVisible(_)
    )
}

impl<G: Controller> Runtime<G> {
    /// One step of a run that no player can help along.
    fn step_unattended(&mut self) -> Result {
        if self.context().settings.screenshot.is_none() {
            self.forgo_pictures();
        }
        let ticks = self.ticks();
        if self.paused_for == PATIENCE {
            return Err(Error::new(format_args!(
                "the game paused after {ticks} ticks, and nothing in a headless run resumed it"
            )));
        }
        if IN_PAGE {
            self.check_page_can_go_on()?;
        }
        Runtime::step(self, 1)?;
        let stuck = self.ticks() == ticks && !self.context().is_replaying();
        self.paused_for = if stuck { self.paused_for + 1 } else { 0 };
        Ok(())
    }

    /// A page does nothing else until the run is over: it takes no input, and finishes no fetch.
    fn check_page_can_go_on(&mut self) -> Result {
        let ctx = &mut self.session.ctx;
        ctx.assets.wait_all(&mut ctx.resources);
        if ctx.settings.ticks.is_none() && ctx.settings.replay.is_none() {
            Err(Error::usage(
                "a headless run in a page needs `ticks` or `replay`, or it would never end",
            ))
        } else if ctx.assets.pending_count() > 0 {
            Err(Error::new(
                "a headless run in a page cannot wait for a lazy file; `?headless` fetches them all first",
            ))
        } else {
            Ok(())
        }
    }
}
