//! The life of a run: it opens the window, passes on winit's calls, and ends once.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use stage_host::{Driver, HostError, warn};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use super::WgpuHost;
use super::session::Session;

struct App {
    /// Until the window opens.
    host: Option<WgpuHost>,
    /// Until the game has been shut down.
    driver: Option<Driver>,
    session: Option<Session>,
    /// How the run ended, or the game's panic.
    outcome: Option<Result<Result<(), HostError>, Box<dyn Any + Send>>>,
}

pub(super) fn run(
    event_loop: EventLoop<()>,
    host: WgpuHost,
    driver: Driver,
) -> Result<(), HostError> {
    let mut app = App {
        host: Some(host),
        driver: Some(driver),
        session: None,
        outcome: None,
    };
    let looped = event_loop.run_app(&mut app);
    match app.outcome.take() {
        // The driver is dropped as this unwinds, and so leaves its game alone.
        Some(Err(payload)) => panic::resume_unwind(payload),
        Some(Ok(outcome)) => outcome,
        None => looped.map_err(|cause| HostError::backend(format!("lost the display: {cause}"))),
    }
}

impl App {
    /// Runs `work` unless the run is over, and ends the run if it then is.
    ///
    /// A panic is held until winit has returned, as it cannot unwind through the system's own code.
    fn step(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Self) -> Result<(), HostError>,
    ) {
        if self.outcome.is_some() {
            return;
        }
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| match work(self) {
            Ok(()) if self.driver.as_ref().is_some_and(Driver::is_over) => Some(self.finish()),
            Ok(()) => None,
            Err(error) => {
                // The first error is the one to tell.
                _ = self.finish();
                Some(Err(error))
            }
        }));
        self.outcome = outcome.transpose();
        if self.outcome.is_some() {
            event_loop.exit();
        }
    }

    fn in_session(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Session, &mut Driver) -> Result<(), HostError>,
    ) {
        self.step(event_loop, |app| {
            match (&mut app.session, &mut app.driver) {
                (Some(session), Some(driver)) => work(session, driver),
                _ => Ok(()),
            }
        });
    }

    fn finish(&mut self) -> Result<(), HostError> {
        match (self.driver.take(), &mut self.session) {
            (Some(driver), Some(session)) => driver.finish(session.renderer()),
            _ => Ok(()),
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.step(event_loop, |app| {
            if let (Some(host), Some(driver)) = (app.host.take(), &mut app.driver) {
                app.session = Some(Session::open(event_loop, host, driver)?);
            }
            Ok(())
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.in_session(event_loop, |session, driver| {
            session.window_event(event_loop, driver, event)
        });
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.in_session(event_loop, |session, driver| {
            session.device_event(driver, &event);
            Ok(())
        });
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.in_session(event_loop, |session, driver| {
            session.about_to_wait(event_loop, driver)
        });
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        // The system is ending the run, as for Quit in the Dock. The process may end when this
        // returns, so an error has to be told here.
        self.step(event_loop, |app| {
            if let Err(error) = app.finish() {
                warn(format_args!("{error}"));
            }
            Ok(())
        });
        // The surface must go while its display is still there.
        self.session = None;
    }
}
