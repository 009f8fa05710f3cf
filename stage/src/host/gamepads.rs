//! Reads gamepads for the window host.

mod players;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use gilrs::{Axis, EventType, Gamepad, Gilrs, GilrsBuilder};
use stage_input::Event;

use players::Players;

/// Pads send the window no events, so a game with nothing to draw looks at them this often: while
/// one can be played, and otherwise.
const ALERT_WAIT: Duration = Duration::from_millis(15);
const IDLE_WAIT: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Gamepads {
    /// `None` if it could not start.
    gilrs: Option<Gilrs>,
    players: Players,
    /// These send no event of their own, and wait here for the first frame.
    present_at_start: VecDeque<usize>,
    on_demand: bool,
    frame_wanted: bool,
}

impl Gamepads {
    pub(super) fn start(draw_on_demand: bool) -> Self {
        // Dead zones belong to the game's axes, and rumble would cost a thread.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .with_force_feedback(false)
            .build();
        if let Err(cause) = &gilrs {
            let message = "cannot read gamepads, so the game goes on without them";
            crate::services::warn(format_args!("{message}: {cause}"));
        }
        let present = gilrs.iter().flat_map(Gilrs::gamepads);
        Self {
            present_at_start: present.map(|(id, _)| id.into()).collect(),
            on_demand: draw_on_demand && gilrs.is_ok(),
            gilrs: gilrs.ok(),
            players: Players::default(),
            frame_wanted: true,
        }
    }

    /// Takes note of an event that the window has sent to the game.
    pub(super) fn notice(&mut self, event: Event, mut push: impl FnMut(Event)) {
        self.frame_wanted = true;
        self.players.follow_focus(event, &mut push);
    }

    /// Pushes what the pads did. Returns a time to wait if the frame was asked for only to do this.
    pub(super) fn before_frame(&mut self, mut push: impl FnMut(Event)) -> Option<Duration> {
        while let Some(device) = self.present_at_start.pop_front() {
            self.report(device, EventType::Connected, &mut push);
        }
        while let Some(gilrs) = &mut self.gilrs
            && let Some(gilrs::Event { id, event, .. }) = gilrs.next_event()
        {
            if !is_ambiguous(event, gilrs.connected_gamepad(id)) {
                self.report(id.into(), event, &mut push);
            }
        }
        let wait = if self.players.can_play() {
            ALERT_WAIT
        } else {
            IDLE_WAIT
        };
        (self.on_demand && !self.frame_wanted).then_some(wait)
    }

    /// Whether to ask the window for another frame, given whether the game wants one.
    pub(super) fn after_frame(&mut self, game_wants_one: bool) -> bool {
        self.frame_wanted = game_wants_one;
        game_wants_one || self.on_demand
    }

    fn report(&mut self, device: usize, event: EventType, push: &mut impl FnMut(Event)) {
        self.players.translate(device, event, &mut |event| {
            self.frame_wanted = true;
            push(event);
        });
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
