//! Calls a handler's hooks from the page's frames. It never sleeps: the browser sets the pace.

use std::mem::take;

use miniquad::EventHandler;
use stage_host::Keyboard;
use stage_input::vec2;
use stage_web::{canvas, page};

use super::System;
use super::events::{self, Report};
use crate::{
    Event, FrameOutcome, GlRenderer, Handler, RunError, Window, WindowError, WindowOptions,
};

pub(super) struct Driver<H> {
    /// `None` once no more hooks may run.
    open: Option<(H, Window)>,
    /// The canvas keeps its picture from frame to frame, but not through a change of size.
    blank: bool,
    keyboard: Keyboard,
}

impl<H> Default for Driver<H> {
    fn default() -> Self {
        Self {
            open: None,
            blank: true,
            keyboard: Keyboard::new(),
        }
    }
}

impl<H: Handler> Driver<H> {
    pub(super) fn start(
        options: &WindowOptions,
        start: impl FnOnce(&mut Window) -> Result<H, H::Error>,
    ) -> Result<Self, RunError<H::Error>> {
        let renderer = GlRenderer::new().map_err(WindowError::NoGl)?;
        let mut window = Window::new(renderer, System, options);
        // A canvas cannot open in fullscreen, and has to ask.
        window.fullscreen = false;
        window.set_fullscreen(options.fullscreen);
        let handler = start(&mut window).map_err(RunError::Handler)?;
        let mut driver = Self {
            open: Some((handler, window)),
            ..Self::default()
        };
        // It may have quit already.
        driver.call(|_, _| Ok(()));
        Ok(driver)
    }

    /// Calls a hook, and shuts down if that was the last.
    fn call(&mut self, hook: impl FnOnce(&mut H, &mut Window) -> Result<(), H::Error>) {
        let Some((handler, window)) = &mut self.open else {
            return;
        };
        let outcome = hook(handler, window);
        if outcome.is_err() || window.quitting || window.closing {
            match outcome.and(handler.shutdown(window)) {
                Ok(()) => page::end(""),
                Err(error) => page::fail(&error.to_string()),
            }
            self.open = None;
        }
    }

    fn event(&mut self, event: Event) {
        if event == Event::FocusLost {
            self.keyboard.clear();
        }
        self.call(|handler, window| {
            match event {
                Event::Resized(_) => window.request_frame(),
                Event::FullscreenChanged(fullscreen) => window.fullscreen = fullscreen,
                _ => {}
            }
            handler.event(window, event)
        });
    }

    /// The game's resources keep their pixels, so a new renderer catches up by itself.
    fn restore(&mut self) {
        let Some((_, window)) = &mut self.open else {
            return;
        };
        match GlRenderer::new() {
            Ok(renderer) => {
                *window.renderer() = renderer;
                // This is the event on which every handler draws anew.
                let size = window.pixel_size().as_vec2();
                self.event(Event::Resized(size));
            }
            Err(cause) => {
                page::fail(&WindowError::NoGl(cause).to_string());
                window.quit();
            }
        }
    }
}

impl<H: Handler> EventHandler for Driver<H> {
    fn update(&mut self) {
        let mut made = Vec::new();
        while let Some(line) = canvas::next_event() {
            match events::parse(&line) {
                Some(Report::Input(event)) => self.event(event),
                Some(Report::Press(key, label)) => {
                    self.keyboard.press(key, label, |event| made.push(event));
                }
                Some(Report::Release(key)) => self.keyboard.release(key, |event| made.push(event)),
                Some(Report::Text(text)) => {
                    made.extend(text.chars().filter(|c| !c.is_control()).map(Event::Text));
                }
                Some(Report::Restored) => self.restore(),
                // A page cannot refuse to go, so the handler is not asked.
                Some(Report::Unload) => self.call(|_, window| {
                    window.quit();
                    Ok(())
                }),
                None => {}
            }
            made.drain(..).for_each(|event| self.event(event));
        }
    }

    fn draw(&mut self) {
        let mut stale = take(&mut self.blank);
        self.call(|handler, window| {
            if window.demand.wait(canvas::time(), false).is_none() {
                let drawn = handler.frame(window, canvas::time())? == FrameOutcome::Drawn;
                if !drawn {
                    window.request_frame();
                }
                stale |= drawn;
            }
            if stale {
                window.renderer().present();
            }
            Ok(())
        });
    }

    fn resize_event(&mut self, width: f32, height: f32) {
        self.blank = true;
        // The page's events are older, and their positions are in the pixels of the old size.
        self.update();
        self.event(Event::Resized(vec2(width, height)));
    }
}
