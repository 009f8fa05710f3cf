//! A game in its open window.
//!
//! While the game draws frame after frame, each is drawn and presented in a redraw, which asks for
//! the next. That keeps it going while Windows moves or resizes the window, when nothing else is
//! called. At other times frames are offered as the loop is about to wait.

use std::time::{Duration, Instant};

use stage_host::{Driver, HostError};
use stage_input::Event;
use winit::event::{DeviceEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use super::WgpuHost;
use super::events::Events;
use super::pace::Pace;
use super::surface::Surface;
use super::window::Window;
use crate::WgpuRenderer;

/// How the renderer's last frame stands with the window.
#[derive(Clone, Copy, PartialEq)]
enum Picture {
    Shown,
    /// It has just been drawn.
    Fresh,
    /// The window has lost it, or could not take it.
    Missing,
}

pub(super) struct Session {
    surface: Surface,
    window: Window,
    events: Events,
    pace: Pace,
    picture: Picture,
    is_occluded: bool,
    started: Instant,
}

impl Session {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        host: WgpuHost,
        driver: &mut Driver,
    ) -> Result<Self, HostError> {
        let vsync = driver.settings().vsync;
        let window = Window::open(event_loop, driver.settings())?;
        let surface = Surface::open(&window.inner, host, vsync)?;
        driver.opened(window.game_size(), window.game_scale());
        // A software driver does not wait for the display.
        let interval = Duration::from_secs(1) / 60 * u32::from(vsync && surface.is_software());
        Ok(Self {
            surface,
            window,
            events: Events::default(),
            pace: Pace::new(interval),
            picture: Picture::Shown,
            is_occluded: false,
            started: Instant::now(),
        })
    }

    pub(super) fn renderer(&mut self) -> &mut WgpuRenderer {
        &mut self.surface.renderer
    }

    pub(super) fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        driver: &mut Driver,
        event: WindowEvent,
    ) -> Result<(), HostError> {
        let now = self.started.elapsed();
        match event {
            WindowEvent::RedrawRequested => return self.redraw(event_loop, driver),
            WindowEvent::Resized(size) => {
                self.window
                    .resized(now, size, to_game(driver, &mut self.pace));
                self.lose_picture();
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                (self.window).rescaled(scale_factor, to_game(driver, &mut self.pace));
            }
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = is_occluded;
                self.lose_picture();
            }
            WindowEvent::DroppedFile(path) => {
                driver.drop_file(&path);
                self.pace.wake();
            }
            event => {
                (self.events).window_event(&mut self.window, event, to_game(driver, &mut self.pace))
            }
        }
        Ok(())
    }

    pub(super) fn device_event(&mut self, driver: &mut Driver, event: &DeviceEvent) {
        (self.events).device_event(&self.window, event, to_game(driver, &mut self.pace));
    }

    pub(super) fn about_to_wait(
        &mut self,
        event_loop: &ActiveEventLoop,
        driver: &mut Driver,
    ) -> Result<(), HostError> {
        self.events
            .settle(&self.window, to_game(driver, &mut self.pace));
        if self.started.elapsed() >= self.pace.due() {
            self.offer_frame(event_loop, driver)?;
            if self.picture != Picture::Shown {
                self.ask_to_redraw();
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.started + self.pace.due()));
        Ok(())
    }

    fn redraw(
        &mut self,
        event_loop: &ActiveEventLoop,
        driver: &mut Driver,
    ) -> Result<(), HostError> {
        if !self.pace.redrawing() {
            self.lose_picture();
        }
        if self.picture != Picture::Fresh && self.started.elapsed() >= self.pace.due() {
            self.offer_frame(event_loop, driver)?;
        }
        if self.picture == Picture::Shown {
            return Ok(());
        }
        let is_animating = self.picture == Picture::Fresh;
        let is_shown = !self.is_occluded && self.surface.present(self.window.size)?;
        self.picture = if is_shown {
            Picture::Shown
        } else {
            Picture::Missing
        };
        let now = self.started.elapsed();
        self.pace.presented(now, is_shown);
        if is_animating && now >= self.pace.due() {
            self.ask_to_redraw();
        }
        Ok(())
    }

    fn offer_frame(
        &mut self,
        event_loop: &ActiveEventLoop,
        driver: &mut Driver,
    ) -> Result<(), HostError> {
        let now = self.started.elapsed();
        let turn = driver.frame(now, &mut self.surface.renderer)?;
        self.pace.offered(now, turn.wait);
        if turn.drawn {
            self.picture = Picture::Fresh;
        }
        let now = self.started.elapsed();
        while let Some(request) = driver.next_request() {
            (self.window).apply(event_loop, now, request, to_game(driver, &mut self.pace));
        }
        (self.window).update(
            now,
            self.events.has_focus(),
            to_game(driver, &mut self.pace),
        );
        Ok(())
    }

    fn ask_to_redraw(&mut self) {
        self.pace.asked_to_redraw(self.started.elapsed());
        self.window.inner.request_redraw();
    }

    fn lose_picture(&mut self) {
        self.picture = Picture::Missing;
        self.pace.wake();
    }
}

fn to_game<'a>(driver: &'a mut Driver, pace: &'a mut Pace) -> impl FnMut(Event) + 'a {
    |event| {
        driver.push(event);
        pace.wake();
    }
}
