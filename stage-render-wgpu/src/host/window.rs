//! The window, and what a game asks of it.

use std::sync::Arc;
use std::time::Duration;

use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{Image, Rect};
use stage_host::{HostError, Request, WindowSettings, WindowSize, warn};
use stage_input::{Composition, Event};
use window_clipboard::Clipboard;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::Icon;

use super::fullscreen::Fullscreen;
use super::mouse::{self, Mouse};
use super::x11::X11;
use super::{no_window, system};

pub(super) struct Window {
    /// It uses the window's display, and so is dropped first.
    clipboard: Result<Clipboard, String>,
    pub(super) inner: Arc<winit::window::Window>,
    pub(super) x11: Option<X11>,
    pub(super) mouse: Mouse,
    /// In the display's pixels. A minimised window can have none.
    pub(super) size: UVec2,
    is_composing: bool,
    scale: f32,
    high_dpi: bool,
    takes_text: bool,
    fullscreen: Fullscreen,
    /// The size in points that the game has asked for. It waits for a change of fullscreen.
    next_size: Option<UVec2>,
}

impl Window {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        settings: &WindowSettings,
    ) -> Result<Self, HostError> {
        let size = settings.size.to_pixels(1.0);
        let size: Size = match settings.size {
            WindowSize::Pixels(_) if settings.high_dpi => PhysicalSize::new(size.x, size.y).into(),
            _ => {
                let monitor = event_loop.primary_monitor();
                fitted(
                    size,
                    monitor.or_else(|| event_loop.available_monitors().next()),
                )
                .into()
            }
        };
        let icon = settings.icon.as_ref().and_then(|image| {
            Icon::from_rgba(image.bytes().into(), image.size().x, image.size().y).ok()
        });
        let attributes = winit::window::Window::default_attributes()
            .with_title(&settings.title)
            .with_inner_size(size)
            .with_resizable(settings.resizable)
            .with_fullscreen(mode(settings.fullscreen))
            .with_window_icon(icon);
        let inner = event_loop.create_window(system::named(attributes, &settings.app_id));
        let inner = Arc::new(inner.map_err(no_window)?);
        inner.set_ime_allowed(false);
        #[expect(
            unsafe_code,
            reason = "the clipboard takes the display by its raw handle"
        )]
        // SAFETY: the window keeps its display open, and is dropped after the clipboard.
        let clipboard = unsafe { Clipboard::connect(&inner) };
        let mut fullscreen = Fullscreen::default();
        if settings.fullscreen {
            fullscreen.ask(Duration::ZERO, true);
        }
        Ok(Self {
            clipboard: clipboard.map_err(|cause| cause.to_string()),
            x11: X11::of(&inner),
            mouse: Mouse::default(),
            size: pixels(inner.inner_size()),
            is_composing: false,
            scale: inner.scale_factor() as f32,
            high_dpi: settings.high_dpi,
            takes_text: false,
            fullscreen,
            next_size: None,
            inner,
        })
    }

    /// How many of the game's pixels make a point.
    pub(super) fn game_scale(&self) -> f32 {
        self.scale / self.stretch()
    }

    pub(super) fn game_size(&self) -> UVec2 {
        (self.size.as_vec2() / self.stretch())
            .round()
            .as_uvec2()
            .max(UVec2::ONE)
    }

    pub(super) fn to_game(&self, position: PhysicalPosition<f64>) -> Vec2 {
        vec2(position.x as f32, position.y as f32) / self.stretch()
    }

    pub(super) fn to_points(&self, position: PhysicalPosition<f64>) -> Vec2 {
        self.to_game(position) / self.game_scale()
    }

    pub(super) fn resized(
        &mut self,
        now: Duration,
        size: PhysicalSize<u32>,
        mut push: impl FnMut(Event),
    ) {
        self.fullscreen.watch(now);
        self.size = pixels(size);
        // A game keeps its layout while its window is minimised.
        if self.size.min_element() > 0 {
            push(Event::Resized(self.game_size().as_vec2()));
        }
    }

    pub(super) fn rescaled(&mut self, scale: f64, mut push: impl FnMut(Event)) {
        self.scale = scale as f32;
        push(Event::ScaleChanged(self.game_scale()));
    }

    pub(super) fn apply(
        &mut self,
        event_loop: &ActiveEventLoop,
        now: Duration,
        request: Request,
        mut push: impl FnMut(Event),
    ) {
        match request {
            Request::Title(title) => self.inner.set_title(&title),
            Request::Size(points) => self.next_size = Some(points),
            Request::Fullscreen(wanted) => {
                // winit ignores a request for what it believes to be so already.
                if let Some(actual) = self.x11.as_ref().and_then(X11::is_fullscreen)
                    && actual != wanted
                    && self.inner.fullscreen().is_some() == wanted
                {
                    self.inner.set_fullscreen(mode(actual));
                }
                self.inner.set_fullscreen(mode(wanted));
                self.fullscreen.ask(now, wanted);
            }
            Request::Cursor(cursor) => mouse::set_cursor(event_loop, &self.inner, &cursor),
            Request::CursorVisible(is_visible) => self.mouse.is_hidden = !is_visible,
            Request::MouseGrab(grab) => self.mouse.wants_grab = grab,
            Request::TextInput(caret) => self.set_caret(caret, push),
            Request::Copy(mut text) => {
                if cfg!(windows) {
                    text = text.replace("\r\n", "\n").replace('\n', "\r\n");
                }
                let clipboard = self
                    .clipboard
                    .as_mut()
                    .map_err(|cause| cause.as_str().into());
                if let Err(cause) = clipboard.and_then(|clipboard| clipboard.write(text)) {
                    warn(format_args!("nothing was copied: {cause}"));
                }
            }
            Request::Paste => {
                // A clipboard that holds no text is an error to the library.
                let text = self.clipboard.as_ref().ok().and_then(|it| it.read().ok());
                push(Event::Paste(text.unwrap_or_default()));
            }
            _ => {}
        }
    }

    /// Follows up the requests that take time. Call it after each frame.
    pub(super) fn update(&mut self, now: Duration, has_focus: bool, mut push: impl FnMut(Event)) {
        self.mouse.update(&self.inner, has_focus);
        let read = || match &self.x11 {
            Some(x11) => x11.is_fullscreen().unwrap_or_default(),
            None => self.inner.fullscreen().is_some(),
        };
        if let Some(fullscreen) = self.fullscreen.poll(now, read) {
            push(Event::FullscreenChanged(fullscreen));
        }
        if let Some(points) = self.next_size.take_if(|_| !self.fullscreen.is_changing()) {
            let size = fitted(points, self.inner.current_monitor());
            // On Wayland it takes effect at once, and no event follows.
            if let Some(size) = self.inner.request_inner_size(size) {
                self.resized(now, size, push);
            }
        }
    }

    pub(super) fn compose(&mut self, composition: Composition, mut push: impl FnMut(Event)) {
        let is_composing = self.takes_text && !composition.text.is_empty();
        if std::mem::replace(&mut self.is_composing, is_composing) || is_composing {
            push(Event::Composition(if is_composing {
                composition
            } else {
                Composition::default()
            }));
        }
    }

    fn set_caret(&mut self, caret: Option<Rect>, push: impl FnMut(Event)) {
        if std::mem::replace(&mut self.takes_text, caret.is_some()) != caret.is_some() {
            self.inner.set_ime_allowed(caret.is_some());
            self.compose(Composition::default(), push);
        }
        if let Some(caret) = caret {
            // Systems take small integers.
            let within = |corner: Vec2| {
                (corner * self.stretch())
                    .as_uvec2()
                    .min(self.size.min(UVec2::splat(Image::MAX_SIDE)))
            };
            let (corner, end) = (within(caret.min), within(caret.max));
            let size = end.saturating_sub(corner);
            (self.inner).set_ime_cursor_area(
                PhysicalPosition::new(corner.x, corner.y),
                PhysicalSize::new(size.x, size.y),
            );
        }
    }

    /// How many of the display's pixels make one of the game's.
    fn stretch(&self) -> f32 {
        if self.high_dpi { 1.0 } else { self.scale }
    }
}

/// A size in points, made smaller if scaling it would take the window off its display.
fn fitted(points: UVec2, monitor: Option<MonitorHandle>) -> LogicalSize<f32> {
    let size = monitor.map_or(points.as_vec2(), |monitor| {
        let (points, scale) = (WindowSize::Points(points), monitor.scale_factor() as f32);
        points
            .to_pixels_within(scale, pixels(monitor.size()))
            .as_vec2()
            / scale
    });
    LogicalSize::new(size.x, size.y)
}

fn mode(fullscreen: bool) -> Option<winit::window::Fullscreen> {
    fullscreen.then_some(winit::window::Fullscreen::Borderless(None))
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    uvec2(size.width, size.height)
}
