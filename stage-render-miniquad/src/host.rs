//! Runs a game in this crate's window, on the public API of the window and of `stage-host`.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use stage_core::Renderer;
use stage_host::{Driver, Host, HostError, WindowSize};

use crate::embed::Overlay;
use crate::{Event, FrameOutcome, Handler, RunError, Window, WindowOptions};

/// The [`Host`] that opens a miniquad window. It is what `stage` runs a game in by default.
#[derive(Debug, Default)]
#[must_use = "a host does nothing until it is run"]
pub struct GlHost {
    pub(crate) overlay: Option<Overlay>,
    #[cfg(feature = "soft")]
    soft: Option<stage_render_soft::SoftRenderer>,
}

impl GlHost {
    /// A host that draws with OpenGL.
    pub fn new() -> Self {
        Self::default()
    }

    /// A host that draws with the software renderer. OpenGL only shows its picture.
    #[cfg(feature = "soft")]
    pub fn software() -> Self {
        Self {
            soft: Some(stage_render_soft::SoftRenderer::new()),
            ..Self::default()
        }
    }

    fn renderer<'a>(&'a mut self, window: &'a mut Window) -> &'a mut dyn Renderer {
        #[cfg(feature = "soft")]
        if let Some(soft) = &mut self.soft {
            return soft;
        }
        window.renderer()
    }
}

impl Host for GlHost {
    fn run(self, driver: Driver) -> Result<(), HostError> {
        let settings = driver.settings();
        let options = WindowOptions {
            title: settings.title.clone(),
            app_id: settings.app_id.clone(),
            size: settings.size.to_pixels(1.0),
            size_in_pixels: matches!(settings.size, WindowSize::Pixels(_)),
            vsync: settings.vsync,
            fullscreen: settings.fullscreen,
            high_dpi: settings.high_dpi,
            resizable: settings.resizable,
            icon: settings.icon.clone(),
            ..WindowOptions::default()
        };
        let checked = settings.size.check();
        checked.map_err(|cause| HostError::NoWindow(cause.to_string()))?;
        // miniquad panics if no window opens. The game then has to be here still, to be shut down.
        let waiting = Rc::new(Cell::new(Some(driver)));
        let handed = Rc::clone(&waiting);
        let outcome = crate::run(options, move |window| {
            window.renderer().set_shrink_to_fit(true);
            let mut driver = handed.take();
            if let Some(driver) = &mut driver {
                driver.opened(window.pixel_size(), window.dpi_scale());
            }
            Ok(Running { host: self, driver })
        });
        drop(waiting.take());
        outcome.map_err(|error| match error {
            RunError::Handler(error) => error,
            RunError::Window(error) => HostError::NoWindow(error.to_string()),
        })
    }
}

struct Running {
    host: GlHost,
    /// `None` once it has finished.
    driver: Option<Driver>,
}

impl Handler for Running {
    type Error = HostError;

    fn event(&mut self, window: &mut Window, event: Event) -> Result<(), HostError> {
        if let Some(driver) = &mut self.driver {
            driver.push(event);
            if !driver.is_over() {
                window.keep_open();
            }
        }
        Ok(())
    }

    fn file_dropped(&mut self, _: &mut Window, path: &Path) -> Result<(), HostError> {
        self.driver.iter_mut().for_each(|it| it.drop_file(path));
        Ok(())
    }

    fn frame(&mut self, window: &mut Window, now: Duration) -> Result<FrameOutcome, HostError> {
        let Some(driver) = &mut self.driver else {
            return Ok(FrameOutcome::Skipped(Duration::ZERO));
        };
        if let Some(overlay) = &self.host.overlay {
            overlay.before_frame(window.renderer());
        }
        let turn = driver.frame(now, self.host.renderer(window))?;
        #[cfg(feature = "soft")]
        if let Some(soft) = self.host.soft.as_ref().filter(|_| turn.drawn) {
            (window.renderer()).show_pixels(soft.size(), soft.premultiplied_bytes())?;
        }
        while let Some(request) = driver.next_request() {
            window.apply(request);
        }
        if driver.is_over() {
            window.quit();
        }
        Ok(if turn.drawn {
            FrameOutcome::Drawn
        } else {
            FrameOutcome::Skipped(turn.wait)
        })
    }

    fn shutdown(&mut self, window: &mut Window) -> Result<(), HostError> {
        let driver = self.driver.take();
        driver.map_or(Ok(()), |driver| driver.finish(self.host.renderer(window)))
    }
}
