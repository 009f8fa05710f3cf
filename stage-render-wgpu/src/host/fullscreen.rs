//! Follows whether the window covers the display. Systems send no event for that, and take a while.

use std::time::Duration;

/// How long after a request or a resize the state may still change.
const SETTLING: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Fullscreen {
    /// What the game takes it to be.
    believed: bool,
    /// The game has asked for that, and has had no answer.
    is_asked: bool,
    watch_until: Option<Duration>,
}

impl Fullscreen {
    pub(super) fn ask(&mut self, now: Duration, fullscreen: bool) {
        (self.believed, self.is_asked) = (fullscreen, true);
        self.watch(now);
    }

    /// It may be about to change.
    pub(super) fn watch(&mut self, now: Duration) {
        self.watch_until = Some(now + SETTLING);
    }

    pub(super) fn is_changing(&self) -> bool {
        self.is_asked
    }

    /// What to tell the game, if anything. `read` is called only while a change is likely.
    pub(super) fn poll(&mut self, now: Duration, read: impl FnOnce() -> bool) -> Option<bool> {
        self.watch_until?;
        let (is_last_look, actual) = (
            self.watch_until.take_if(|until| *until <= now).is_some(),
            read(),
        );
        let is_news = match self.is_asked {
            true => actual == self.believed || is_last_look,
            false => actual != self.believed,
        };
        is_news.then(|| {
            (self.believed, self.is_asked) = (actual, false);
            actual
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_hears_of_a_grant_a_refusal_and_a_change_that_it_did_not_ask_for() {
        let (mut state, at) = (Fullscreen::default(), Duration::from_secs);
        state.ask(at(0), true);
        assert_eq!(state.poll(at(1), || false), None);
        assert_eq!(state.poll(at(1), || true), Some(true));
        assert_eq!(state.poll(at(9), || true), None);

        state.ask(at(10), false);
        assert_eq!(state.poll(at(11), || true), None);
        assert_eq!(state.poll(at(12), || true), Some(true));
        assert_eq!(state.poll(at(13), || unreachable!()), None);

        state.watch(at(20));
        assert_eq!(state.poll(at(20), || false), Some(false));
    }
}
