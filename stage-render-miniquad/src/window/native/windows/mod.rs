//! Windows. Our procedure stands in front of miniquad's, which keeps the close button and the frames
//! that are drawn while the window is dragged.

mod cursor;
mod frame;
mod input_method;
mod messages;
mod pointer;

use std::ptr::null_mut;

use miniquad::conf::Conf;
use miniquad::window;
use stage_core::glam::UVec2;
use stage_host::{Request, WindowSize};
use stage_input::Event;
use winapi::shared::minwindef::{BOOL, LPARAM};
use winapi::shared::windef::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, HWND};
use winapi::um::processthreadsapi::GetCurrentThreadId;
use winapi::um::winuser::*;

use self::frame::Frame;
use self::pointer::Mouse;
use super::callbacks::Witness;
use super::desktop::{Desktop, wanted_pixels};
use super::inbox;
use crate::WindowOptions;

/// The dots in an inch at 100%.
const USUAL_DPI: f32 = 96.0;

pub(super) struct ThisDesktop {
    /// Null until it has opened. Windows checks every handle, so a stale one is only an error.
    window: HWND,
    frame: Frame,
    mouse: Mouse,
}

impl Desktop for ThisDesktop {
    const WITNESS: Witness = Witness::SILENT;

    fn prepare(options: &WindowOptions, conf: &mut Conf) -> Self {
        // SAFETY: neither takes a pointer. The first fails, and rightly, if a manifest has decided.
        let dpi = unsafe {
            if options.high_dpi {
                SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
            }
            GetDpiForSystem()
        };
        let size = wanted_pixels(
            options,
            dpi as f32 / USUAL_DPI,
            frame::display_size(null_mut()),
        );
        (conf.window_width, conf.window_height) = size.as_ivec2().into();
        // If miniquad knows of a scale, it divides the size by that and multiplies it again, and loses
        // a pixel. Its fullscreen has no way back.
        (conf.high_dpi, conf.fullscreen) = (false, false);
        Self {
            window: null_mut(),
            frame: Frame::default(),
            mouse: Mouse::default(),
        }
    }

    fn attach(&mut self, options: &WindowOptions) {
        self.window = find_window();
        messages::take_over(self.window);
        input_method::set_caret(self.window, None);
        // It may have opened on a display with another scale than the main one.
        let size = wanted_pixels(options, self.dpi_scale(), frame::display_size(self.window));
        self.frame.resize(self.window, size);
        self.frame.set_fullscreen(self.window, options.fullscreen);
    }

    fn poll(&mut self) {
        // miniquad would miss a change that is undone before it looks.
        let size = self.pixel_size();
        inbox::with(|inbox| inbox.resize(size));
        self.mouse.update_grab(self.window);
    }

    fn apply(&mut self, request: Request) {
        match request {
            // SAFETY: the title ends in a zero.
            Request::Title(title) => unsafe {
                let title: Vec<_> = title.encode_utf16().chain([0]).collect();
                SetWindowTextW(self.window, title.as_ptr());
            },
            Request::Size(size) => {
                let display = frame::display_size(self.window);
                let size = WindowSize::Points(size).to_pixels_within(self.dpi_scale(), display);
                self.frame.resize(self.window, size);
            }
            Request::Fullscreen(fullscreen) => self.frame.set_fullscreen(self.window, fullscreen),
            Request::TextInput(caret) => input_method::set_caret(self.window, caret),
            // A game's lines end as they do on every other system.
            Request::Copy(text) => {
                window::clipboard_set(&text.replace("\r\n", "\n").replace('\n', "\r\n"));
            }
            Request::Paste => {
                let text = window::clipboard_get().unwrap_or_default();
                inbox::with(|inbox| inbox.push(Event::Paste(text.replace("\r\n", "\n"))));
            }
            Request::Cursor(_) | Request::CursorVisible(_) | Request::MouseGrab(_) => {
                self.mouse.apply(self.window, request);
            }
            _ => {}
        }
    }

    fn dpi_scale(&self) -> f32 {
        // SAFETY: it takes any handle, and gives 0 for a bad one.
        match unsafe { GetDpiForWindow(self.window) } {
            0 => 1.0,
            dpi => dpi as f32 / USUAL_DPI,
        }
    }

    fn is_fullscreen(&self) -> bool {
        frame::is_fullscreen(self.window)
    }

    fn pixel_size(&self) -> UVec2 {
        frame::inner_size(self.window).max(UVec2::ONE)
    }
}

/// miniquad does not tell its handle, but only its window has this class.
fn find_window() -> HWND {
    unsafe extern "system" fn visit(window: HWND, found: LPARAM) -> BOOL {
        let mut name = [0; 16];
        // SAFETY: at most 16 units are written, and `found` points at the caller's handle.
        unsafe {
            let length = GetClassNameW(window, name.as_mut_ptr(), 16) as usize;
            if "MINIQUADAPP"
                .encode_utf16()
                .eq(name.into_iter().take(length))
            {
                *(found as *mut HWND) = window;
            }
        }
        1
    }
    let mut found: HWND = null_mut();
    // SAFETY: `visit` is called only before this returns.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(visit), &raw mut found as LPARAM) };
    found
}

/// A struct for Windows to fill in.
///
/// # Safety
///
/// `T` is plain data, whose first field is its size as 32 bits.
unsafe fn sized<T>() -> T {
    // SAFETY: the caller vouches for the type.
    unsafe {
        let mut value: T = std::mem::zeroed();
        *(&raw mut value).cast() = size_of::<T>() as u32;
        value
    }
}
