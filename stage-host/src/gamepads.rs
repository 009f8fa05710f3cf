//! Reads gamepads for the driver.

mod players;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use gilrs::{Axis, EventType, Gamepad, Gilrs, GilrsBuilder};
use stage_input::{Event, PadId};

use crate::Rumble;
use players::Players;

#[derive(Default)]
pub(crate) struct Gamepads {
    /// `None` if it could not start.
    gilrs: Option<Gilrs>,
    players: Players,
    /// These send no event of their own, and wait here for the first frame.
    present_at_start: VecDeque<usize>,
}

impl Gamepads {
    pub(crate) fn start() -> Self {
        // Dead zones belong to the game's axes, and rumble would cost a thread.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .with_force_feedback(false)
            .build();
        if let Err(cause) = &gilrs {
            let message = "cannot read gamepads, so the game goes on without them";
            crate::warn(format_args!("{message}: {cause}"));
        }
        let present = gilrs.iter().flat_map(Gilrs::gamepads);
        Self {
            present_at_start: present.map(|(id, _)| id.into()).collect(),
            gilrs: gilrs.ok(),
            players: Players::default(),
        }
    }

    /// Takes note of an event that the window has sent to the game.
    pub(crate) fn notice(&mut self, event: Event, mut push: impl FnMut(Event)) {
        self.players.follow_focus(event, &mut push);
    }

    /// Pushes what the pads did.
    pub(crate) fn before_frame(&mut self, mut push: impl FnMut(Event)) {
        while let Some(device) = self.present_at_start.pop_front() {
            self.players
                .translate(device, EventType::Connected, &mut push);
        }
        while let Some(gilrs) = &mut self.gilrs
            && let Some(gilrs::Event { id, event, .. }) = gilrs.next_event()
        {
            if !is_ambiguous(event, gilrs.connected_gamepad(id)) {
                self.players.translate(id.into(), event, &mut push);
            }
        }
    }

    pub(crate) fn rumble(&mut self, _: PadId, _: Rumble) {}

    /// Whether a pad's input would reach the game.
    pub(crate) fn can_play(&self) -> bool {
        self.players.can_play()
    }
}

/// On a pad with no known layout, the Z axes are its triggers only if it has a right stick besides.
/// Otherwise they may be that stick, which at rest would read as two triggers half pulled.
fn is_ambiguous(event: EventType, pad: Option<Gamepad<'_>>) -> bool {
    matches!(
        event,
        EventType::AxisChanged(Axis::LeftZ | Axis::RightZ, ..)
    ) && pad.is_none_or(|pad| pad.axis_code(Axis::RightStickY).is_none())
}
