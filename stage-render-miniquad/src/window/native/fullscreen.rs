//! Decides when to tell a game whether its window covers the display.

use std::time::Duration;

/// A window manager answers later, macOS animates, and either may ignore a request.
const TIME_TO_ANSWER: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct FullscreenWatch {
    actual: bool,
    /// The latest request that has had no answer, and when it was made.
    asked: Option<(bool, Duration)>,
}

impl FullscreenWatch {
    pub(super) fn ask(&mut self, fullscreen: bool, now: Duration) {
        self.asked = Some((fullscreen, now));
    }

    /// Returns the state if it is news: it has changed, or a request has come to nothing.
    pub(super) fn observe(&mut self, actual: bool, now: Duration) -> Option<bool> {
        let changed = std::mem::replace(&mut self.actual, actual) != actual;
        let Some((wanted, since)) = self.asked else {
            return changed.then_some(actual);
        };
        // Until then the game keeps its own word, which the answer to an older request would undo.
        let answered = actual == wanted || now >= since + TIME_TO_ANSWER;
        self.asked.take_if(|_| answered).map(|_| actual)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT: fn(u64) -> Duration = Duration::from_secs;

    #[test]
    fn a_change_that_the_player_makes_is_told_once() {
        let mut watch = FullscreenWatch::default();
        let told = [false, true, true, false].map(|actual| watch.observe(actual, AT(0)));
        assert_eq!(told, [None, Some(true), None, Some(false)]);
    }

    #[test]
    fn a_request_is_answered_when_it_is_granted_or_overdue() {
        let mut watch = FullscreenWatch::default();
        watch.ask(true, AT(0));
        assert_eq!(watch.observe(false, AT(1)), None);
        assert_eq!(watch.observe(true, AT(2)), Some(true));
        watch.ask(false, AT(10));
        let told = [11, 13, 14].map(|second| watch.observe(true, AT(second)));
        assert_eq!(told, [None, Some(true), None]);
    }
}
