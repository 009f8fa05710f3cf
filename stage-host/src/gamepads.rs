//! Reads gamepads for the driver, and shakes them.
//!
//! This uses only the platform layer of gilrs. Its upper layer drops the signs and inversions of a
//! layout, and its rumble needs a thread that never ends.

mod controls;
mod layout;
mod motors;
mod players;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use gilrs_core::{EvCode, EventType, FfDevice, Gilrs};
use stage_input::{Event, PadId};

use crate::Rumble;
use controls::Controls;
use motors::Motors;
use players::Players;

#[derive(Default)]
pub(crate) struct Gamepads {
    /// Before `gilrs`, so that the motors stop while their devices are open.
    motors: Motors<FfDevice>,
    /// `None` if it could not start.
    gilrs: Option<Gilrs>,
    /// By gilrs's number for each pad that is plugged in.
    controls: BTreeMap<usize, Controls<EvCode>>,
    players: Players,
    /// These send no event of their own, and wait here for the first frame.
    present_at_start: VecDeque<usize>,
}

impl Gamepads {
    pub(crate) fn start() -> Self {
        let gilrs = Gilrs::new().inspect_err(|cause| {
            let message = "cannot read gamepads, so the game goes on without them";
            crate::warn(format_args!("{message}: {cause}"));
        });
        let present = gilrs.iter().flat_map(|gilrs| {
            let is_connected =
                |&id: &usize| gilrs.gamepad(id).is_some_and(|pad| pad.is_connected());
            (0..gilrs.last_gamepad_hint()).filter(is_connected)
        });
        Self {
            present_at_start: present.collect(),
            gilrs: gilrs.ok(),
            ..Self::default()
        }
    }

    /// Takes note of an event that the window has sent to the game.
    pub(crate) fn notice(&mut self, event: Event, mut push: impl FnMut(Event)) {
        if event == Event::FocusLost {
            self.motors.stop_all();
        }
        self.players.follow_focus(event, &mut push);
    }

    /// Pushes what the pads did, and ends the rumbles whose time is up.
    pub(crate) fn before_frame(&mut self, mut push: impl FnMut(Event)) {
        while let Some(device) = self.present_at_start.pop_front() {
            self.take(device, EventType::Connected, &mut push);
        }
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            self.take(event.id, event.event, &mut push);
        }
        self.motors.stop_those_due(Instant::now());
    }

    fn take(&mut self, device: usize, event: EventType, push: &mut impl FnMut(Event)) {
        let pad = self.gilrs.as_ref().and_then(|gilrs| gilrs.gamepad(device));
        let (code, position) = match event {
            EventType::Connected => {
                let controls = || Controls::new(pad.map(layout::of).unwrap_or_default());
                self.controls.entry(device).or_insert_with(controls);
                return self.players.connect(device, push);
            }
            EventType::Disconnected => {
                self.controls.remove(&device);
                self.motors.close(device);
                return self.players.disconnect(device, push);
            }
            EventType::ButtonPressed(code) => (code, Some(1.0)),
            EventType::ButtonReleased(code) => (code, Some(0.0)),
            EventType::AxisValueChanged(value, code) => {
                let range = pad.and_then(|pad| pad.axis_info(code));
                let position =
                    |range: &gilrs_core::AxisInfo| controls::position(value, range.min, range.max);
                (code, range.and_then(position))
            }
            _ => return,
        };
        if let Some((controls, position)) = self.controls.get_mut(&device).zip(position) {
            controls.set(code, position, |change| {
                self.players.apply(device, change, push);
            });
        }
    }

    /// A game with no focus shakes nothing, as the pad may be playing another.
    pub(crate) fn rumble(&mut self, pad: PadId, rumble: Rumble) {
        if let Some(device) = self.players.playing_device(pad) {
            self.motors.start(device, rumble, Instant::now(), || {
                let pad = self.gilrs.as_ref()?.gamepad(device)?;
                pad.is_ff_supported().then(|| pad.ff_device())?
            });
        }
    }

    /// Whether a pad's input would reach the game.
    pub(crate) fn can_play(&self) -> bool {
        self.players.can_play()
    }
}
