//! Numbers the pads, and passes on what they do while the window has the focus. It touches no device.

use stage_input::{Event, PadAxis, PadId};

use super::controls::Change;

const AXES: [PadAxis; 6] = [
    PadAxis::LeftX,
    PadAxis::LeftY,
    PadAxis::RightX,
    PadAxis::RightY,
    PadAxis::LeftTrigger,
    PadAxis::RightTrigger,
];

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

    /// The device that has this number, while its input reaches the game.
    pub(super) fn playing_device(&self, pad: PadId) -> Option<usize> {
        let seat = self.seats.get(usize::from(pad.0))?;
        (self.focused && seat.connected).then_some(seat.device)
    }

    pub(super) fn connect(&mut self, device: usize, push: &mut impl FnMut(Event)) {
        if self.seat_of(device).is_none()
            && let Some(pad) = self.seat(device)
        {
            push(Event::PadConnected(pad));
        }
    }

    pub(super) fn disconnect(&mut self, device: usize, push: &mut impl FnMut(Event)) {
        if let Some(seat) = self.seat_of(device) {
            seat.connected = false;
            push(Event::PadDisconnected(seat.pad));
        }
    }

    pub(super) fn apply(&mut self, device: usize, change: Change, push: &mut impl FnMut(Event)) {
        let Some(seat) = self.seat_of(device) else {
            return;
        };
        let event = match change {
            Change::Button(button, true) => Event::PadDown(seat.pad, button),
            Change::Button(button, false) => Event::PadUp(seat.pad, button),
            Change::Axis(axis, value) => {
                if let Some(index) = AXES.iter().position(|&known| known == axis) {
                    seat.axes[index] = value;
                }
                Event::PadMove(seat.pad, axis, value)
            }
        };
        if self.focused {
            push(event);
        }
    }

    fn seat_of(&mut self, device: usize) -> Option<&mut Seat> {
        (self.seats.iter_mut()).find(|seat| seat.connected && seat.device == device)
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
        };
        match self.seats.get_mut(index) {
            Some(free) => *free = seat,
            None => self.seats.push(seat),
        }
        Some(pad)
    }
}
