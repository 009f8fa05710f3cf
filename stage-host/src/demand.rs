use std::time::Duration;

/// Gamepads and signals send the window no events, so a game with nothing to draw looks for them
/// this often: while input is likely, and otherwise.
const ALERT_WAIT: Duration = Duration::from_millis(15);
const IDLE_WAIT: Duration = Duration::from_millis(100);
/// Input is likely for this long after a frame or an event.
const ALERT_FOR: Duration = Duration::from_secs(1);

/// Decides when a window that draws on demand gets a frame, and how long it sleeps between them.
///
/// A [`Driver`](crate::Driver) has one, so a host needs this only for a loop with no driver.
#[derive(Clone, Debug)]
pub struct Demand {
    /// The game runs a loop, and wants every frame.
    constant: bool,
    wanted: bool,
    last_busy: Duration,
}

impl Demand {
    /// The first frame is granted unasked. If `draw_on_demand` is false, so is every other.
    pub fn new(draw_on_demand: bool) -> Self {
        Self {
            constant: !draw_on_demand,
            wanted: true,
            last_busy: Duration::ZERO,
        }
    }

    /// Asks for one more frame.
    pub fn request(&mut self) {
        self.wanted = true;
    }

    /// Takes note of an event that needs no frame. More are likely, so the waits are short for a while.
    pub fn stay_alert(&mut self, now: Duration) {
        self.last_busy = now;
    }

    /// Grants the frame that was asked for, or says how long to wait before looking again. The wait is
    /// short while `pad_can_play`, as a gamepad has to be polled.
    pub fn wait(&mut self, now: Duration, pad_can_play: bool) -> Option<Duration> {
        if std::mem::take(&mut self.wanted) || self.constant {
            self.last_busy = now;
            None
        } else if pad_can_play || now.saturating_sub(self.last_busy) < ALERT_FOR {
            Some(ALERT_WAIT)
        } else {
            Some(IDLE_WAIT)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_comes_at_the_start_and_once_for_each_request() {
        let (mut demand, at) = (Demand::new(true), Duration::from_secs);
        assert_eq!(demand.wait(at(0), false), None);
        assert_eq!(demand.wait(at(0), false), Some(ALERT_WAIT));
        assert_eq!(demand.wait(at(5), false), Some(IDLE_WAIT));
        assert_eq!(demand.wait(at(5), true), Some(ALERT_WAIT));
        demand.request();
        demand.request();
        assert_eq!(demand.wait(at(6), false), None);
        assert_eq!(demand.wait(at(6), false), Some(ALERT_WAIT));
    }

    #[test]
    fn a_game_with_a_loop_never_waits() {
        let mut demand = Demand::new(false);
        assert!((0..3).all(|second| demand.wait(Duration::from_secs(second), false).is_none()));
    }
}
