use std::collections::VecDeque;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use stage_core::Renderer;
use stage_core::glam::UVec2;
use stage_input::Event;

use crate::gamepads::Gamepads;
use crate::interrupt::{self, Interrupt};
use crate::settings::one_line;
use crate::{Demand, Guest, HostError, Request, WindowSettings, dropped, warn};

/// A game, with all that is the same on every host: gamepads, signals, closing, and when to draw.
///
/// While one lives, Ctrl-C and `SIGTERM` end the run in order. One that is dropped before
/// [`finish`](Self::finish) still shuts its game down, unless that game has panicked.
pub struct Driver {
    /// Out of here while it runs, so that after a panic there is nothing to call again.
    guest: Option<Box<dyn Guest>>,
    settings: WindowSettings,
    demand: Demand,
    /// Started by the first frame, so that a headless run touches no device.
    gamepads: Option<Gamepads>,
    interrupt: Interrupt,
    requests: VecDeque<Request>,
    dpi_scale: f32,
    asks_before_closing: bool,
    accepts_files: bool,
    file_budget: usize,
    is_closed: bool,
}

/// What came of [`Driver::frame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The renderer holds a new picture, which the host should show.
    pub drawn: bool,
    /// How long the host may sleep, unless an event comes first. After a drawn frame it is zero, and
    /// the display sets the pace.
    pub wait: Duration,
}

impl Driver {
    /// Takes over a game that has started.
    pub fn new(mut guest: impl Guest + 'static) -> Self {
        let settings = guest.window_settings();
        Self {
            guest: Some(Box::new(guest)),
            demand: Demand::new(settings.draw_on_demand),
            settings: WindowSettings {
                title: one_line(&settings.title),
                app_id: one_line(&settings.app_id),
                ..settings
            },
            gamepads: None,
            interrupt: Interrupt::listen(),
            requests: VecDeque::new(),
            dpi_scale: 1.0,
            asks_before_closing: false,
            accepts_files: false,
            file_budget: dropped::BYTES_PER_FRAME,
            is_closed: false,
        }
    }

    /// The window that the game wants to open with.
    pub fn settings(&self) -> &WindowSettings {
        &self.settings
    }

    /// Says how many pixels the window has opened with, and how many of them make a point. Call it
    /// before the first frame, and push later changes as events.
    pub fn opened(&mut self, pixel_size: UVec2, dpi_scale: f32) {
        if let Some(guest) = &mut self.guest {
            guest.opened(pixel_size);
        }
        self.push(Event::ScaleChanged(dpi_scale));
    }

    /// Passes an event to the game. Positions and sizes are in pixels.
    ///
    /// Push [`Event::CloseRequested`] like any other, and keep the window open until the game
    /// [is over](Self::is_over).
    pub fn push(&mut self, mut event: Event) {
        match event {
            Event::CloseRequested => self.is_closed |= !self.asks_before_closing,
            Event::FileDropped(_) if !self.accepts_files => return,
            Event::ScaleChanged(scale) if scale == self.dpi_scale => return,
            Event::ScaleChanged(scale) => self.dpi_scale = scale,
            Event::Paste(ref text) if text.len() > Event::MAX_TEXT_BYTES => {
                let cause = crate::RequestError::TextTooLong(text.len());
                warn(format_args!("nothing was pasted: {cause}"));
                return self.push(Event::Paste(String::new()));
            }
            Event::Paste(ref mut text) => *text = text.replace("\r\n", "\n"),
            _ => {}
        }
        self.demand.request();
        let Some(guest) = &mut self.guest else { return };
        let for_pads = matches!(
            event,
            Event::FocusLost | Event::FocusGained | Event::KeyDown(_) | Event::MouseDown(_)
        );
        let copy = for_pads.then(|| event.clone());
        guest.push(event);
        if let Some(event) = copy {
            let gamepads = self.gamepads.get_or_insert_with(Gamepads::start);
            gamepads.notice(event, |event| guest.push(event));
        }
    }

    /// Reads a file that was dropped on the window and passes it on, if the game takes files. What
    /// cannot be read, such as a folder, arrives with the reason.
    pub fn drop_file(&mut self, path: &Path) {
        if self.accepts_files {
            let file = dropped::read(path, &mut self.file_budget);
            self.push(Event::FileDropped(Box::new(file)));
        }
    }

    /// Asks for a frame though nothing has happened, as when the window has lost its picture.
    pub fn request_frame(&mut self) {
        self.demand.request();
    }

    /// Offers the game a frame. `now` is from any clock that never runs backwards.
    ///
    /// Call it as often as you like: the game draws only when it has something to show.
    pub fn frame(&mut self, now: Duration, renderer: &mut dyn Renderer) -> Result<Turn, HostError> {
        self.requests.clear();
        let idle = |wait| Turn { drawn: false, wait };
        let goes_on = !self.is_over();
        let Some(mut guest) = self.guest.take_if(|_| goes_on) else {
            return Ok(idle(Duration::ZERO));
        };
        let gamepads = self.gamepads.get_or_insert_with(Gamepads::start);
        gamepads.before_frame(|event| {
            guest.push(event);
            self.demand.request();
        });
        let turn = match self.demand.wait(now, gamepads.can_play()) {
            Some(wait) => Ok(idle(wait)),
            None => self.run_frame(&mut *guest, now, renderer),
        };
        self.guest = Some(guest);
        turn
    }

    fn run_frame(
        &mut self,
        guest: &mut dyn Guest,
        now: Duration,
        renderer: &mut dyn Renderer,
    ) -> Result<Turn, HostError> {
        let drawn = guest.frame(now, renderer)?;
        self.file_budget = dropped::BYTES_PER_FRAME;
        if guest.take_frame_request() || !drawn {
            self.demand.request();
        }
        while let Some(request) = guest.next_request() {
            match (&request, &mut self.gamepads) {
                (&Request::AskBeforeClosing(ask), _) => self.asks_before_closing = ask,
                (&Request::AcceptFiles(accept), _) => self.accepts_files = accept,
                (&Request::Rumble(pad, rumble), Some(pads)) => pads.rumble(pad, rumble),
                _ => {}
            }
            self.requests.push_back(request);
        }
        let wait = if drawn || guest.is_over() {
            Duration::ZERO
        } else {
            guest.time_until_due(now)
        };
        Ok(Turn { drawn, wait })
    }

    /// Takes the next thing that the game asked of its window in the latest frame. What is left when
    /// the next frame is offered is dropped.
    pub fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// Runs one tick at once and draws nothing, for a host with no window. Do not mix it with
    /// [`frame`](Self::frame).
    pub fn step(&mut self) -> Result<(), HostError> {
        let Some(mut guest) = self.guest.take() else {
            return Ok(());
        };
        let outcome = guest.step();
        self.guest = Some(guest);
        outcome
    }

    /// Whether the game has quit or failed, its window was closed, or a signal has come.
    pub fn is_over(&self) -> bool {
        self.is_closed
            || interrupt::is_asked()
            || self.guest.as_ref().is_none_or(|guest| guest.is_over())
    }

    /// Shuts the game down. The renderer must still work, as it may draw a screenshot.
    ///
    /// After a signal this returns [`HostError::Interrupted`].
    pub fn finish(mut self, renderer: &mut dyn Renderer) -> Result<(), HostError> {
        let guest = self.guest.take();
        let outcome = guest.map_or(Ok(()), |guest| guest.end(Some(renderer)));
        self.interrupt.ending(outcome)
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        if let Some(guest) = self.guest.take().filter(|_| !std::thread::panicking()) {
            // The host is on its way out with an earlier error, which is the one to tell.
            guest.end(None).ok();
        }
    }
}

impl fmt::Debug for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver")
            .field("title", &self.settings.title)
            .finish_non_exhaustive()
    }
}
