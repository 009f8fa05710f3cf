//! Stands in for `gamepads.rs` without its feature, and on the web, where pads come as the window's
//! own events.

use stage_input::{Event, PadId};

use crate::Rumble;

pub(crate) struct Gamepads;

impl Gamepads {
    pub(crate) fn start() -> Self {
        Self
    }

    pub(crate) fn notice(&mut self, _: Event, _: impl FnMut(Event)) {}

    pub(crate) fn before_frame(&mut self, _: impl FnMut(Event)) {}

    pub(crate) fn rumble(&mut self, _: PadId, _: Rumble) {}

    pub(crate) fn can_play(&self) -> bool {
        false
    }
}
