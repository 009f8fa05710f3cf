//! The window's size, and fullscreen.

use std::mem::zeroed;
use std::ptr::null_mut;

use stage_core::glam::{UVec2, ivec2};
use winapi::shared::windef::{HWND, RECT};
use winapi::um::winuser::*;

use super::sized;

const QUIETLY: u32 = SWP_NOZORDER | SWP_NOACTIVATE;

#[derive(Default)]
pub(super) struct Frame {
    /// What to go back to, while it is fullscreen.
    windowed: Option<Windowed>,
}

struct Windowed {
    style: u32,
    placement: WINDOWPLACEMENT,
    /// A size that was asked for meanwhile.
    size: Option<UVec2>,
}

impl Frame {
    pub(super) fn resize(&mut self, window: HWND, size: UVec2) {
        if let Some(windowed) = &mut self.windowed {
            windowed.size = Some(size);
        } else if size != inner_size(window) {
            let (right, bottom) = size.as_ivec2().into();
            let mut outer = RECT {
                left: 0,
                top: 0,
                right,
                bottom,
            };
            // SAFETY: the only pointer is to that rectangle.
            unsafe {
                if IsZoomed(window) != 0 {
                    ShowWindow(window, SW_RESTORE);
                }
                let (extended, dpi) =
                    (GetWindowLongW(window, GWL_EXSTYLE), GetDpiForWindow(window));
                AdjustWindowRectExForDpi(&mut outer, style(window), 0, extended as u32, dpi);
            }
            place(window, outer, SWP_NOMOVE);
        }
    }

    pub(super) fn set_fullscreen(&mut self, window: HWND, fullscreen: bool) {
        if fullscreen && self.windowed.is_none() {
            // SAFETY: a placement begins with its size.
            let mut placement = unsafe { sized() };
            // SAFETY: the only pointer is to that placement.
            unsafe { GetWindowPlacement(window, &mut placement) };
            let style = style(window);
            self.windowed = Some(Windowed {
                style,
                placement,
                size: None,
            });
            set_style(
                window,
                style & !(WS_OVERLAPPEDWINDOW | WS_MAXIMIZE) | WS_POPUP | WS_SYSMENU,
            );
            cover_display(window);
        } else if let Some(windowed) = self.windowed.take_if(|_| !fullscreen) {
            set_style(window, windowed.style & !WS_MAXIMIZE);
            // SAFETY: the placement is one that Windows gave.
            unsafe {
                SetWindowPlacement(window, &windowed.placement);
                let only_frame = SWP_NOMOVE | SWP_NOSIZE | SWP_FRAMECHANGED;
                place(window, zeroed(), only_frame);
            }
            windowed.size.inspect(|&size| self.resize(window, size));
        }
    }
}

/// Only a window that covers its display has no title bar.
pub(super) fn is_fullscreen(window: HWND) -> bool {
    style(window) & WS_POPUP != 0
}

pub(super) fn cover_display(window: HWND) {
    if let Some(display) = display(window) {
        place(window, display, SWP_FRAMECHANGED);
    }
}

pub(super) fn display_size(window: HWND) -> UVec2 {
    let size = |it: RECT| ivec2(it.right - it.left, it.bottom - it.top).as_uvec2();
    display(window).map_or(UVec2::MAX, size)
}

/// The display that has most of the window, or the main one for null.
fn display(window: HWND) -> Option<RECT> {
    let otherwise = match window.is_null() {
        true => MONITOR_DEFAULTTOPRIMARY,
        false => MONITOR_DEFAULTTONEAREST,
    };
    // SAFETY: a monitor's description begins with its size.
    unsafe {
        let mut display: MONITORINFO = sized();
        let is_known = GetMonitorInfoW(MonitorFromWindow(window, otherwise), &mut display) != 0;
        is_known.then_some(display.rcMonitor)
    }
}

pub(super) fn place(window: HWND, outer: RECT, flags: u32) {
    let (width, height) = (outer.right - outer.left, outer.bottom - outer.top);
    // SAFETY: it takes no pointer.
    unsafe {
        SetWindowPos(
            window,
            null_mut(),
            outer.left,
            outer.top,
            width,
            height,
            flags | QUIETLY,
        )
    };
}

pub(super) fn inner_size(window: HWND) -> UVec2 {
    // SAFETY: a rectangle is plain numbers.
    unsafe {
        let mut inner = zeroed();
        GetClientRect(window, &mut inner);
        ivec2(inner.right, inner.bottom).as_uvec2()
    }
}

fn style(window: HWND) -> u32 {
    // SAFETY: it takes no pointer.
    unsafe { GetWindowLongW(window, GWL_STYLE) as u32 }
}

fn set_style(window: HWND, style: u32) {
    // SAFETY: it takes no pointer.
    unsafe { SetWindowLongW(window, GWL_STYLE, style as i32) };
}
