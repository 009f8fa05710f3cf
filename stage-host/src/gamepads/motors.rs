//! Starts and stops rumbles. Linux times one by itself, but on Windows it lasts until it is stopped.

use std::collections::BTreeMap;
use std::time::Instant;

use gilrs_core::FfDevice;

use crate::Rumble;

/// A pad's two motors.
pub(super) trait Motor {
    fn set(&mut self, rumble: Rumble);
}

impl Motor for FfDevice {
    fn set(&mut self, rumble: Rumble) {
        let speed = |share: f32| (share * f32::from(u16::MAX)) as u16;
        self.set_ff_state(speed(rumble.strong), speed(rumble.weak), rumble.duration);
    }
}

/// By gilrs's number for each pad. A pad's motors are opened by its first rumble.
pub(super) struct Motors<M: Motor>(BTreeMap<usize, Open<M>>);

struct Open<M: Motor> {
    /// `None` for a pad that has none.
    motor: Option<M>,
    running_until: Option<Instant>,
}

impl<M: Motor> Default for Motors<M> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<M: Motor> Motors<M> {
    pub(super) fn start(
        &mut self,
        device: usize,
        rumble: Rumble,
        now: Instant,
        open: impl FnOnce() -> Option<M>,
    ) {
        let rumble = rumble.in_range();
        let open = self.0.entry(device).or_insert_with(|| Open {
            motor: open(),
            running_until: None,
        });
        // Linux takes a length of no milliseconds to mean for ever.
        if rumble.duration.as_millis() == 0 {
            open.stop();
        } else if let Some(motor) = &mut open.motor {
            motor.set(rumble);
            open.running_until = Some(now + rumble.duration);
        }
    }

    pub(super) fn stop_those_due(&mut self, now: Instant) {
        let is_due = |open: &&mut Open<M>| open.running_until.is_some_and(|end| end <= now);
        self.0.values_mut().filter(is_due).for_each(Open::stop);
    }

    pub(super) fn stop_all(&mut self) {
        self.0.values_mut().for_each(Open::stop);
    }

    pub(super) fn close(&mut self, device: usize) {
        self.0.remove(&device);
    }
}

impl<M: Motor> Open<M> {
    fn stop(&mut self) {
        if let (Some(motor), Some(_)) = (&mut self.motor, self.running_until.take()) {
            motor.set(Rumble::default());
        }
    }
}

impl<M: Motor> Drop for Open<M> {
    fn drop(&mut self) {
        self.stop();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};
    use std::time::Duration;

    use super::*;

    impl Motor for (usize, Sender<(usize, f32)>) {
        fn set(&mut self, rumble: Rumble) {
            self.1.send((self.0, rumble.strong)).unwrap();
        }
    }

    #[test]
    fn a_rumble_replaces_the_last_and_is_stopped_once_however_it_ends() {
        let (sender, receiver) = channel();
        let heard = || receiver.try_iter().collect::<Vec<_>>();
        let origin = Instant::now();
        let at = |seconds| origin + Duration::from_secs(seconds);
        let start = |motors: &mut Motors<_>, device, strong, seconds| {
            let open = || Some((device, sender.clone()));
            motors.start(device, Rumble::new(strong, 0.0, seconds), origin, open);
        };

        let mut motors = Motors::default();
        start(&mut motors, 0, 1.0, 1.0);
        start(&mut motors, 0, 0.5, 3.0);
        start(&mut motors, 1, 0.25, 2.0);
        motors.stop_those_due(at(1));
        assert_eq!(heard(), [(0, 1.0), (0, 0.5), (1, 0.25)]);
        for (seconds, stopped) in [(2, &[(1, 0.0)][..]), (3, &[(0, 0.0)]), (4, &[])] {
            motors.stop_those_due(at(seconds));
            assert_eq!(heard(), stopped);
        }

        start(&mut motors, 0, 1.0, 5.0);
        start(&mut motors, 0, 1.0, 0.0005);
        assert_eq!(heard(), [(0, 1.0), (0, 0.0)]);
        for end in [Motors::stop_all, |motors: &mut Motors<_>| motors.close(0)] {
            start(&mut motors, 0, 1.0, 5.0);
            end(&mut motors);
            assert_eq!(heard(), [(0, 1.0), (0, 0.0)]);
        }
        start(&mut motors, 1, 1.0, 5.0);
        drop(motors);
        assert_eq!(heard(), [(1, 1.0), (1, 0.0)]);
    }
}
