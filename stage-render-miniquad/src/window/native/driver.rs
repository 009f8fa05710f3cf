//! Calls a handler's hooks, and sleeps between its frames.
//!
//! miniquad's own blocking loop is not used for drawing on demand: on X11 it waits for one more
//! event than it has, so a frame or a quit asked for by the last one never comes.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use stage_host::{Request, RequestError};

use super::System;
use super::callbacks::Sink;
use super::desktop::Desktop;
use super::fullscreen::FullscreenWatch;
use super::inbox;
use super::os::ThisDesktop;
use super::throttle::Throttle;
use crate::{
    Event, FrameOutcome, GlRenderer, Handler, RunError, Window, WindowError, WindowOptions,
};

/// Events wait while we sleep, so they may be this stale when a frame that was put off is drawn.
const LONGEST_RETRY: Duration = Duration::from_millis(20);
/// Keeps a handler that skips for no time at all from spinning.
const SHORTEST_NAP: Duration = Duration::from_millis(1);
/// No event ends a sleep, so even a window with nothing to draw looks for them this often.
const LONGEST_NAP: Duration = Duration::from_millis(50);

pub(super) enum Failure<E> {
    Error(RunError<E>),
    Panic(Box<dyn Any + Send>),
}

/// Where the first failure goes, for `run` to find once miniquad returns.
type Report<E> = Rc<Cell<Option<Failure<E>>>>;

pub(super) struct Driver<H: Handler> {
    /// `None` if the renderer could not start.
    window: Option<Window>,
    /// `None` once no more hooks may run.
    handler: Option<H>,
    report: Report<H::Error>,
    desktop: ThisDesktop,
    fullscreen: FullscreenWatch,
    throttle: Option<Throttle>,
    started: Instant,
}

impl<H: Handler> Driver<H> {
    pub(super) fn start(
        mut desktop: ThisDesktop,
        options: &WindowOptions,
        start: impl FnOnce(&mut Window) -> Result<H, H::Error>,
        report: Report<H::Error>,
    ) -> Self {
        desktop.attach(options);
        let system = System {
            pixel_size: desktop.pixel_size(),
            dpi_scale: desktop.dpi_scale(),
            requests: Vec::new(),
        };
        inbox::with(|inbox| inbox.open(system.pixel_size));
        let mut fullscreen = FullscreenWatch::default();
        if options.fullscreen {
            fullscreen.ask(true, Duration::ZERO);
        }
        let (mut window, mut handler, mut throttle) = (None, None, None);
        match GlRenderer::new() {
            Ok(renderer) => {
                throttle = options.vsync.then(|| Throttle::new(renderer.device_name()));
                let window = window.insert(Window::new(renderer, system, options));
                handler = guard(|| start(window))
                    .map_err(|failure| report.set(Some(failure)))
                    .ok();
            }
            Err(cause) => report.set(Some(Failure::Error(WindowError::NoGl(cause).into()))),
        }
        let mut driver = Self {
            window,
            handler,
            report,
            desktop,
            fullscreen,
            throttle,
            started: Instant::now(),
        };
        driver.carry_out_requests();
        driver.finish_if_over(None);
        driver
    }

    /// Calls a hook. Returns `None` if that was the last, or if the last has been.
    fn call<T>(
        &mut self,
        hook: impl FnOnce(&mut H, &mut Window) -> Result<T, H::Error>,
    ) -> Option<T> {
        let (handler, window) = self.handler.as_mut().zip(self.window.as_mut())?;
        let (value, failure) = match guard(|| hook(handler, window)) {
            Ok(value) => (Some(value), None),
            Err(failure) => (None, Some(failure)),
        };
        self.carry_out_requests();
        self.finish_if_over(failure);
        value.filter(|_| self.handler.is_some())
    }

    fn carry_out_requests(&mut self) {
        let Some(window) = &mut self.window else {
            return;
        };
        for mut request in window.system.requests.drain(..) {
            match &mut request {
                Request::Fullscreen(wanted) => self.fullscreen.ask(*wanted, self.started.elapsed()),
                // A handler's own requests have not been through a `WindowControl`.
                Request::Title(title) => *title = title.replace(char::is_control, " "),
                Request::Copy(text) if text.len() > Event::MAX_TEXT_BYTES => {
                    stage_host::warn(RequestError::TextTooLong(text.len()));
                    continue;
                }
                _ => {}
            }
            self.desktop.apply(request);
        }
    }

    /// Hands on all that has happened since the last frame.
    fn deliver_events(&mut self) {
        self.desktop.poll();
        let scale = self.desktop.dpi_scale();
        if (self.window.as_ref()).is_some_and(|window| window.dpi_scale() != scale) {
            self.deliver(Event::ScaleChanged(scale));
        }
        while let Some(report) = inbox::with(|inbox| inbox.next()) {
            match report {
                inbox::Report::Event(event) => self.deliver(event),
                inbox::Report::Dropped(path) => {
                    self.call(|handler, window| handler.file_dropped(window, &path));
                }
            }
        }
        let actual = self.desktop.is_fullscreen();
        if let Some(news) = self.fullscreen.observe(actual, self.started.elapsed()) {
            self.deliver(Event::FullscreenChanged(news));
        }
    }

    fn deliver(&mut self, event: Event) {
        let now = self.started.elapsed();
        self.call(|handler, window| {
            window.closing = event == Event::CloseRequested;
            window.demand.stay_alert(now);
            match event {
                Event::Resized(size) => {
                    window.system.pixel_size = size.as_uvec2();
                    window.request_frame();
                }
                Event::ScaleChanged(scale) => window.system.dpi_scale = scale,
                Event::FullscreenChanged(fullscreen) => window.fullscreen = fullscreen,
                _ => {}
            }
            handler.event(window, event)
        });
    }

    /// Shuts down here and now: miniquad drops its handler after OpenGL is gone, or never.
    fn finish_if_over(&mut self, mut failure: Option<Failure<H::Error>>) {
        if let (Some(handler), Some(window)) = (&mut self.handler, &mut self.window) {
            if failure.is_none() && !window.quitting && !window.closing {
                return;
            }
            if !matches!(failure, Some(Failure::Panic(_))) {
                failure = match guard(|| handler.shutdown(window)) {
                    Err(panic @ Failure::Panic(_)) => Some(panic),
                    result => failure.or(result.err()),
                };
            }
            self.report.set(failure);
            self.handler = None;
        }
        // Unlike `request_quit`, this does not wait for another event.
        miniquad::window::order_quit();
    }

    /// Asks for a frame until one is drawn, or until it is time to look for events again.
    fn offer_frame(&mut self) {
        let deadline = Instant::now() + LONGEST_RETRY;
        loop {
            let now = self.started.elapsed();
            let window = self.window.as_mut();
            if let Some(wait) = window.and_then(|window| window.demand.wait(now, false)) {
                return sleep(wait.min(LONGEST_NAP));
            }
            let outcome = self.call(|handler, window| {
                let outcome = handler.frame(window, now)?;
                if outcome != FrameOutcome::Drawn {
                    window.request_frame();
                }
                Ok(outcome)
            });
            let Some(FrameOutcome::Skipped(wait)) = outcome else {
                return;
            };
            if wait.max(SHORTEST_NAP) > deadline.saturating_duration_since(Instant::now()) {
                // Sleep off the start of a long wait. The end is for the next round, with fresh events.
                return sleep(
                    wait.saturating_sub(LONGEST_RETRY - SHORTEST_NAP)
                        .min(LONGEST_NAP),
                );
            }
            sleep(wait.max(SHORTEST_NAP));
        }
    }
}

impl<H: Handler> Sink for Driver<H> {
    fn turn(&mut self) {
        self.deliver_events();
        self.offer_frame();
        if let Some(window) = &mut self.window {
            window.renderer().present();
        }
        // The sleep goes where a swap would wait, so that the next frame has the freshest events.
        if let Some(throttle) = &mut self.throttle {
            sleep(throttle.delay(self.started.elapsed()));
        }
    }
}

/// A panic must not unwind into miniquad, as some systems call it through C.
fn guard<T, E>(hook: impl FnOnce() -> Result<T, E>) -> Result<T, Failure<E>> {
    let result = panic::catch_unwind(AssertUnwindSafe(hook)).map_err(Failure::Panic)?;
    result.map_err(|error| Failure::Error(RunError::Handler(error)))
}
