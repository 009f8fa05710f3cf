//! Tells lost focus from a grab of the keyboard, as by a volume key on X11.

use std::time::Instant;

use stage_host::Keyboard;
use stage_input::{Event, Key};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    /// A game takes it to have the focus until it hears otherwise.
    #[default]
    Unknown,
    Focused,
    /// winit says that the focus is lost, which the system has not confirmed. It says no more if
    /// the focus then does go. This holds when it said so.
    Doubted(Instant),
    Lost,
}

#[derive(Default)]
pub(super) struct Focus {
    state: State,
    /// The keys that were down when a grab began, and have not been seen down since it ended.
    unconfirmed: Vec<Key>,
}

impl Focus {
    pub(super) fn is_held(&self) -> bool {
        matches!(self.state, State::Focused | State::Doubted(_))
    }

    /// winit has reported a change.
    pub(super) fn change(
        &mut self,
        is_focused: bool,
        keyboard: &Keyboard,
        mut push: impl FnMut(Event),
    ) {
        self.state = match (self.state, is_focused) {
            // winit says so as a window is shown, before the system has had time to give it the focus.
            (state @ (State::Unknown | State::Lost), false) => state,
            (_, false) => State::Doubted(Instant::now()),
            (State::Doubted(_), true) => {
                self.unconfirmed = keyboard.held().collect();
                State::Focused
            }
            (_, true) => {
                push(Event::FocusGained);
                State::Focused
            }
        };
    }

    /// winit has found this key down, on getting the focus.
    pub(super) fn confirm(&mut self, key: Key) {
        self.unconfirmed.retain(|&other| other != key);
    }

    /// Call it after a change, and again before each frame. `is_only_grabbed` asks the system.
    pub(super) fn check(
        &mut self,
        keyboard: &mut Keyboard,
        is_only_grabbed: impl FnOnce() -> bool,
        mut push: impl FnMut(Event),
    ) {
        if let State::Doubted(since) = self.state
            && (since.elapsed() > Keyboard::LONGEST_GRAB || !is_only_grabbed())
        {
            self.state = State::Lost;
            keyboard.clear();
            push(Event::FocusLost);
        }
    }

    /// Releases the keys that went up during a grab. Call it once winit's events are all in.
    pub(super) fn release_missed(&mut self, keyboard: &mut Keyboard, mut push: impl FnMut(Event)) {
        for key in self.unconfirmed.drain(..) {
            keyboard.release(key, &mut push);
        }
    }
}

#[cfg(test)]
mod tests {
    use stage_host::KeyLabel;

    use super::*;

    #[test]
    fn a_grab_releases_only_the_keys_that_went_up_in_it_and_can_end_in_lost_focus() {
        let (mut focus, mut keyboard, mut seen) = (Focus::default(), Keyboard::new(), Vec::new());
        for is_focused in [false, true] {
            focus.change(is_focused, &keyboard, |event| seen.push(event));
            focus.check(&mut keyboard, || false, |event| seen.push(event));
        }
        for key in [Key::W, Key::D] {
            keyboard.press(key, KeyLabel::Unknown, drop);
        }
        focus.change(false, &keyboard, |event| seen.push(event));
        focus.check(&mut keyboard, || true, |event| seen.push(event));
        focus.change(true, &keyboard, |event| seen.push(event));
        focus.confirm(Key::W);
        focus.release_missed(&mut keyboard, |event| seen.push(event));

        focus.change(false, &keyboard, |event| seen.push(event));
        for is_only_grabbed in [true, false, false] {
            focus.check(&mut keyboard, || is_only_grabbed, |event| seen.push(event));
        }
        assert_eq!(
            seen,
            [Event::FocusGained, Event::KeyUp(Key::D), Event::FocusLost]
        );
        assert_eq!(keyboard.held().count(), 0);
    }
}
