//! Stands in for `x11.rs` on systems with no X server.

use winit::keyboard::{Key, PhysicalKey};

pub(super) enum X11 {}

impl X11 {
    pub(super) fn of(_: &winit::window::Window) -> Option<Self> {
        None
    }

    pub(super) fn has_focus(&self) -> Option<bool> {
        match *self {}
    }

    pub(super) fn in_first_layout(&self, _: PhysicalKey) -> Option<Key> {
        match *self {}
    }

    pub(super) fn is_fullscreen(&self) -> Option<bool> {
        match *self {}
    }
}
