//! Stands in for `gamepads.rs` without its feature, and on the web, where pads come as the window's
//! own events.

use stage_input::Event;

pub(super) struct Gamepads;

impl Gamepads {
    pub(super) fn start() -> Self {
        Self
    }

    pub(super) fn notice(&mut self, _: Event, _: impl FnMut(Event)) {}

    pub(super) fn before_frame(&mut self, _: impl FnMut(Event)) {}

    pub(super) fn can_play(&self) -> bool {
        false
    }
}
