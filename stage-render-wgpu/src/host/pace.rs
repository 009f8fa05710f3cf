//! Decides when the game is offered a frame.

use std::time::Duration;

/// A window that shows nothing, or answers no request to redraw, gets a frame this often.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(50);

/// All times are from the start of the run.
#[derive(Default)]
pub(super) struct Pace {
    /// The least time between pictures. It is zero if presenting waits for the display, or should not.
    interval: Duration,
    /// No frame is offered before this.
    earliest: Duration,
    /// Nor before this, unless an event comes.
    wanted: Duration,
    /// Since when a request to redraw has gone unanswered.
    asked_at: Option<Duration>,
}

impl Pace {
    pub(super) fn new(interval: Duration) -> Self {
        Self {
            interval,
            ..Self::default()
        }
    }

    /// When to offer the next frame, if the window is not redrawn first.
    pub(super) fn due(&self) -> Duration {
        match self.asked_at {
            Some(asked_at) => asked_at + HIDDEN_INTERVAL,
            None => self.earliest.max(self.wanted),
        }
    }

    /// Something has happened that the game may want to draw.
    pub(super) fn wake(&mut self) {
        self.wanted = Duration::ZERO;
    }

    /// The game was offered a frame, and has nothing to do for `wait`.
    pub(super) fn offered(&mut self, now: Duration, wait: Duration) {
        // Signals are noticed only between frames.
        self.wanted = now + wait.min(Duration::from_millis(250));
        self.asked_at = self.asked_at.map(|_| now);
    }

    pub(super) fn asked_to_redraw(&mut self, now: Duration) {
        self.asked_at = Some(now);
    }

    /// Returns whether the redraw was asked for. If not, the system has lost the window's picture.
    pub(super) fn redrawing(&mut self) -> bool {
        self.asked_at.take().is_some()
    }

    pub(super) fn presented(&mut self, now: Duration, is_shown: bool) {
        self.earliest = match is_shown {
            // Counting from the last limit keeps a late wake-up from lowering the rate.
            true => (self.earliest + self.interval).clamp(now, now + self.interval),
            false => now + HIDDEN_INTERVAL,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn an_event_cuts_short_the_games_wait_but_not_the_displays() {
        let mut pace = Pace::new(ms(16));
        pace.presented(ms(2), true);
        pace.offered(ms(2), ms(100));
        assert_eq!(pace.due(), ms(102));
        pace.wake();
        assert_eq!(pace.due(), ms(16));
        pace.offered(ms(20), Duration::MAX);
        assert_eq!(pace.due(), ms(270));
    }

    #[test]
    fn late_frames_keep_the_rate_and_a_stall_is_not_made_up_for() {
        let mut pace = Pace::new(ms(16));
        let dues = [3, 21, 35, 500, 503].map(|now| {
            pace.presented(ms(now), true);
            pace.due()
        });
        assert_eq!(dues, [16, 32, 48, 500, 516].map(ms));
    }

    #[test]
    fn a_window_that_shows_nothing_neither_spins_nor_stops() {
        let mut pace = Pace::new(Duration::ZERO);
        pace.presented(ms(10), false);
        assert_eq!(pace.due(), ms(60));
        pace.asked_to_redraw(ms(60));
        assert_eq!(pace.due(), ms(110));
        pace.offered(ms(110), Duration::ZERO);
        assert_eq!(pace.due(), ms(160));
        assert!(pace.redrawing() && !pace.redrawing());
    }
}
