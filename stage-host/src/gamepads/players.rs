//! Turns what gilrs reports into input events. It touches no device.

use std::mem::replace;

use gilrs::{Axis, Button, EventType};
use stage_input::{Event, PadAxis, PadButton, PadId};

const AXES: [PadAxis; 6] = [
    PadAxis::LeftX,
    PadAxis::LeftY,
    PadAxis::RightX,
    PadAxis::RightY,
    PadAxis::LeftTrigger,
    PadAxis::RightTrigger,
];

/// How far a d-pad that is an axis must lean to count as pressed.
const HAT_THRESHOLD: f32 = 0.5;

pub(super) struct Players {
    /// By player number. An unplugged pad keeps its seat until another needs it.
    seats: Vec<Seat>,
    focused: bool,
}

struct Seat {
    pad: PadId,
    /// gilrs's number, which it gives again to a pad that returns.
    device: usize,
    connected: bool,
    /// In the order of [`AXES`].
    axes: [f32; AXES.len()],
    /// The buttons that the d-pad's two axes hold.
    hat: [Option<PadButton>; 2],
}

impl Default for Players {
    fn default() -> Self {
        Self {
            seats: Vec::new(),
            focused: true,
        }
    }
}

impl Players {
    pub(super) fn can_play(&self) -> bool {
        self.focused && self.seats.iter().any(|seat| seat.connected)
    }

    /// The input itself lets go of everything when the focus goes, as it does on an unplug.
    pub(super) fn follow_focus(&mut self, event: Event, push: &mut impl FnMut(Event)) {
        match event {
            Event::FocusLost => self.focused = false,
            // macOS reports a loss when the window is moved, so a press also counts as focus.
            Event::FocusGained | Event::KeyDown(_) | Event::MouseDown(_) if !self.focused => {
                self.focused = true;
                // A stick that is held against its rim has nothing new to report.
                for seat in self.seats.iter().filter(|seat| seat.connected) {
                    let pushed = AXES.into_iter().zip(seat.axes).filter(|&(_, v)| v != 0.0);
                    pushed.for_each(|(axis, value)| push(Event::PadMove(seat.pad, axis, value)));
                }
            }
            _ => {}
        }
    }

    pub(super) fn translate(
        &mut self,
        device: usize,
        event: EventType,
        push: &mut impl FnMut(Event),
    ) {
        let mut seats = self.seats.iter_mut();
        let seat = seats.find(|seat| seat.connected && seat.device == device);
        match (seat, event) {
            (None, EventType::Connected) => {
                if let Some(pad) = self.seat(device) {
                    push(Event::PadConnected(pad));
                }
            }
            (None, _) => {}
            (Some(seat), EventType::Disconnected) => {
                seat.connected = false;
                push(Event::PadDisconnected(seat.pad));
            }
            (Some(seat), _) if self.focused => seat.apply(event, push),
            (Some(seat), _) => seat.apply(event, &mut |_| {}),
        }
    }

    /// Gives a pad the number that it had, or else the lowest free one.
    fn seat(&mut self, device: usize) -> Option<PadId> {
        let index = (self.seats.iter().position(|seat| seat.device == device))
            .or_else(|| self.seats.iter().position(|seat| !seat.connected))
            .unwrap_or(self.seats.len());
        let pad = PadId(index.try_into().ok()?);
        let seat = Seat {
            pad,
            device,
            connected: true,
            axes: [0.0; AXES.len()],
            hat: [None; 2],
        };
        match self.seats.get_mut(index) {
            Some(free) => *free = seat,
            None => self.seats.push(seat),
        }
        Some(pad)
    }
}

impl Seat {
    /// gilrs has y up, and reports a known pad's triggers as buttons with a value.
    fn apply(&mut self, event: EventType, push: &mut impl FnMut(Event)) {
        use {PadAxis::*, PadButton::*};
        match event {
            EventType::ButtonPressed(button, _) => {
                if let Some(button) = pad_button(button) {
                    push(Event::PadDown(self.pad, button));
                }
            }
            EventType::ButtonReleased(button, _) => {
                if let Some(button) = pad_button(button) {
                    push(Event::PadUp(self.pad, button));
                }
            }
            EventType::ButtonChanged(button, value, _) => match button {
                Button::LeftTrigger2 => self.set_axis(LeftTrigger, value, push),
                Button::RightTrigger2 => self.set_axis(RightTrigger, value, push),
                _ => {}
            },
            EventType::AxisChanged(axis, value, _) => match axis {
                Axis::LeftStickX => self.set_axis(LeftX, value, push),
                Axis::LeftStickY => self.set_axis(LeftY, -value, push),
                Axis::RightStickX => self.set_axis(RightX, value, push),
                Axis::RightStickY => self.set_axis(RightY, -value, push),
                Axis::LeftZ => self.set_axis(LeftTrigger, (value + 1.0) / 2.0, push),
                Axis::RightZ => self.set_axis(RightTrigger, (value + 1.0) / 2.0, push),
                Axis::DPadX => self.set_hat(0, [Left, Right], value, push),
                Axis::DPadY => self.set_hat(1, [Down, Up], value, push),
                Axis::Unknown => {}
            },
            _ => {}
        }
    }

    fn set_axis(&mut self, axis: PadAxis, value: f32, push: &mut impl FnMut(Event)) {
        // A device that claims a range of nothing gives NaN. Adding zero turns -0 into 0.
        let value = if value.is_nan() { 0.0 } else { value + 0.0 };
        for (known, last) in AXES.into_iter().zip(&mut self.axes) {
            if known == axis && replace(last, value) != value {
                push(Event::PadMove(self.pad, axis, value));
            }
        }
    }

    fn set_hat(
        &mut self,
        index: usize,
        [negative, positive]: [PadButton; 2],
        value: f32,
        push: &mut impl FnMut(Event),
    ) {
        let side = if value < 0.0 { negative } else { positive };
        let held = (value.abs() >= HAT_THRESHOLD).then_some(side);
        let before = replace(&mut self.hat[index], held);
        if before != held {
            let up = before.map(|button| Event::PadUp(self.pad, button));
            let down = held.map(|button| Event::PadDown(self.pad, button));
            up.into_iter().chain(down).for_each(push);
        }
    }
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        Button::LeftTrigger2 | Button::RightTrigger2 | Button::C | Button::Z | Button::Unknown => {
            return None;
        }
    })
}
