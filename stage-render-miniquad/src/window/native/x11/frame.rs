//! The window as its window manager sees it: title, size, scale and fullscreen.

use std::ffi::CString;
use std::ptr::null_mut;

use stage_core::glam::{IVec2, UVec2, ivec2};

use super::connection::Connection;
use super::ffi::*;

pub(super) struct Frame {
    /// The size of a window that the player cannot resize.
    fixed_size: Option<IVec2>,
    fullscreen: bool,
    /// With no window manager we cover the screen ourselves, and keep the place and size to go back to.
    windowed: Option<(IVec2, IVec2)>,
}

impl Frame {
    pub(super) fn new(server: &Connection, resizable: bool) -> Self {
        Self {
            fixed_size: (!resizable).then(|| geometry(server, server.window).1),
            fullscreen: false,
            windowed: None,
        }
    }

    pub(super) fn is_fullscreen(&self) -> bool {
        self.fullscreen || self.windowed.is_some()
    }

    pub(super) fn resize(&mut self, server: &Connection, size: UVec2) {
        let size = size.as_ivec2();
        if let Some(fixed) = &mut self.fixed_size {
            *fixed = size;
            limit_size(server, Some(size).filter(|_| !self.fullscreen));
        }
        match &mut self.windowed {
            Some(windowed) => windowed.1 = size,
            // SAFETY: the display is open.
            None => unsafe {
                (server.x.XResizeWindow)(server.display, server.window, size.x, size.y);
            },
        }
    }

    pub(super) fn set_fullscreen(&mut self, server: &Connection, fullscreen: bool) {
        let is_managed = server.attributes(server.root).all_event_masks & SubstructureRedirectMask;
        if let Some(windowed) = self.windowed.take_if(|_| !fullscreen) {
            set_geometry(server, windowed);
        } else if is_managed != 0 {
            // Some window managers keep a window of a fixed size out of fullscreen.
            if fullscreen && self.fixed_size.is_some() {
                limit_size(server, None);
            }
            let (state, from_a_program) = (server.atom(c"_NET_WM_STATE_FULLSCREEN"), 1);
            let data = [fullscreen.into(), state, 0, from_a_program, 0];
            let message = server.message(server.window, c"_NET_WM_STATE", data);
            server.send(
                server.root,
                SubstructureRedirectMask | SubstructureNotifyMask,
                message,
            );
        } else if fullscreen {
            (self.windowed).get_or_insert_with(|| geometry(server, server.window));
            set_geometry(server, geometry(server, server.root));
        }
    }

    pub(super) fn property_changed(&mut self, server: &Connection, event: &XPropertyEvent) {
        if (event.window, event.atom) != (server.window, server.atom(c"_NET_WM_STATE")) {
            return;
        }
        let states = server.property(server.window, event.atom).atoms;
        let fullscreen = states.contains(&server.atom(c"_NET_WM_STATE_FULLSCREEN"));
        let has_left = std::mem::replace(&mut self.fullscreen, fullscreen) && !fullscreen;
        if let Some(size) = self.fixed_size.filter(|_| has_left) {
            self.resize(server, size.as_uvec2());
        }
    }
}

/// With several monitors, this is all of them together.
pub(super) fn screen_size(server: &Connection) -> UVec2 {
    geometry(server, server.root).1.as_uvec2()
}

fn geometry(server: &Connection, window: Window) -> (IVec2, IVec2) {
    let found = server.attributes(window);
    (ivec2(found.x, found.y), ivec2(found.width, found.height))
}

fn set_geometry(server: &Connection, (at, size): (IVec2, IVec2)) {
    let (set, size) = (server.more.XMoveResizeWindow, size.as_uvec2());
    // SAFETY: the display is open.
    unsafe { set(server.display, server.window, at.x, at.y, size.x, size.y) };
}

fn limit_size(server: &Connection, size: Option<IVec2>) {
    // SAFETY: hints are plain numbers, so zeros are valid.
    let mut hints: XSizeHints = unsafe { std::mem::zeroed() };
    (hints.flags, hints.win_gravity) = (PWinGravity, StaticGravity);
    if let Some(size) = size {
        hints.flags |= PMinSize | PMaxSize;
        (hints.min_width, hints.min_height) = size.into();
        (hints.max_width, hints.max_height) = size.into();
    }
    // SAFETY: the display is open, and Xlib copies the hints.
    unsafe { (server.x.XSetWMNormalHints)(server.display, server.window, &mut hints) };
}

pub(super) fn set_title(server: &Connection, title: &str) {
    let text = CString::new(title).unwrap_or_default();
    // SAFETY: the title is a C string, and what is null is left as it was.
    unsafe {
        #[rustfmt::skip]
        (server.x.Xutf8SetWMProperties)(
            server.display, server.window, text.as_ptr(), text.as_ptr(),
            null_mut(), 0, null_mut(), null_mut(), null_mut(),
        );
    }
    let utf8 = server.atom(c"UTF8_STRING");
    for name in [c"_NET_WM_NAME", c"_NET_WM_ICON_NAME"] {
        server.set_property(server.window, server.atom(name), utf8, title.as_bytes());
    }
}

/// Desktops publish their scale as the resource `Xft.dpi`.
pub(super) fn read_scale(server: &Connection) -> f32 {
    let resources = server.property(server.root, XA_RESOURCE_MANAGER).bytes;
    scale_in(&String::from_utf8_lossy(&resources))
}

fn scale_in(resources: &str) -> f32 {
    let entries = resources.lines().filter_map(|line| line.split_once(':'));
    let dpi = entries.rev().find(|(name, _)| name.trim() == "Xft.dpi");
    let dpi = dpi.and_then(|(_, value)| value.trim().parse::<f32>().ok());
    dpi.filter(|dpi| (24.0..=1536.0).contains(dpi))
        .unwrap_or(96.0)
        / 96.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_that_is_missing_or_absurd_is_one() {
        assert_eq!(scale_in("Xft.hinting:\t1\nXft.dpi:\t168\n"), 1.75);
        for resources in [
            "",
            "Xft.dpi: 0",
            "Xft.dpi: NaN",
            "Xft.dpi: 1e9",
            "Xft.dpis: 192",
        ] {
            assert_eq!(scale_in(resources), 1.0, "{resources}");
        }
    }
}
