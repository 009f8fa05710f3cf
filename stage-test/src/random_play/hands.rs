//! The gestures that are under way. Making input up and playing it again both go through this, and so
//! send the same events.

use stage::Controller;
use stage::prelude::*;

use super::gesture::{Gesture, Kind};
use crate::Harness;

#[derive(Default)]
pub(super) struct Hands(Vec<Gesture>);

impl Hands {
    /// Sends a tick's events, given the gestures that begin in it.
    pub(super) fn play<G: Controller>(
        &mut self,
        test: &mut Harness<G>,
        now: u64,
        beginning: &[Gesture],
    ) -> Result {
        self.0.extend_from_slice(beginning);
        // Keys go to another window then, and losing the focus has let go of those that were down.
        if (self.0.iter()).any(|it| it.kind == Kind::Unfocus && it.end() > now) {
            self.0.retain(|it| !it.kind.uses_keyboard());
        }
        self.0.iter().try_for_each(|it| it.perform(test, now))?;
        self.0.retain(|it| it.end() > now);
        Ok(())
    }
}
