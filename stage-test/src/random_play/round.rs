//! One run of the game, from its start to its end or its first failure.

use stage::Controller;
use stage::prelude::*;

use super::failure::{Cause, Failure, Phase};
use super::thumbnail::Thumbnail;
use super::{RandomPlay, panics};
use crate::Harness;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drawing {
    /// As in a window.
    EveryTick,
    /// As in a headless run.
    AtTheEnd,
    Never,
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) ticks: u64,
    pub(super) drawing: Drawing,
    /// A recording gives all the input, the setup's too. A panic is printed, for its backtrace.
    pub(super) is_replay: bool,
}

impl Rules {
    pub(super) fn new(ticks: u64, drawing: Drawing) -> Self {
        Self {
            ticks,
            drawing,
            is_replay: false,
        }
    }

    fn attempt<T>(self, work: impl FnOnce() -> Result<T>) -> Result<T, Cause> {
        let outcome = panics::catch(!self.is_replay, work).map_err(Cause::of_panic)?;
        outcome.map_err(|error| Cause::of_error(&error))
    }
}

pub(super) struct Round {
    pub(super) title: String,
    /// How many ticks and paused frames began, which is at least one.
    pub(super) ticks: u64,
    pub(super) failure: Option<Failure>,
}

impl<G: Controller> RandomPlay<'_, G> {
    /// Calls `input` before each tick, with the number of those before it. It is an error if the game
    /// cannot be played.
    pub(super) fn play(
        &self,
        app: App,
        rules: Rules,
        mut input: impl FnMut(&mut Harness<G>, u64) -> Result,
    ) -> Result<Round> {
        let mut test = rules.attempt(|| self.begin(app, rules)).map_err(|cause| {
            Error::new(format_args!("random play cannot start: {}", cause.message))
        })?;
        let title = test.context().window.title().into();
        let (mut renderer, mut ticks, mut outcome) = (Thumbnail::default(), 0, Ok(()));
        while outcome.is_ok() && ticks < rules.ticks && !test.is_over() {
            expect_saves_in_memory(&test)?;
            let now = ticks;
            ticks += 1;
            let mut draw = |test: &mut Harness<G>| match rules.drawing {
                Drawing::Never => Ok(()),
                Drawing::AtTheEnd if ticks < rules.ticks && !test.is_over() => Ok(()),
                _ => rules.attempt(|| test.runtime.draw_at_rest(&mut renderer)),
            };
            outcome = rules
                .attempt(|| input(&mut test, now).and_then(|()| test.runtime.step(1)))
                .map_err(|cause| (Phase::Tick, cause))
                .and_then(|()| (self.check(&test, rules)).map_err(|it| (Phase::Invariant, it)))
                .and_then(|()| draw(&mut test).map_err(|cause| (Phase::Draw, cause)));
        }

        let tick = test.context().tick();
        let ended = rules.attempt(|| match outcome {
            // This closes a recording, which would then leave out a tick that broke off.
            Ok(()) | Err((Phase::Invariant, _)) => test.runtime.abort(),
            Err(_) => {
                drop(test);
                Ok(())
            }
        });
        let outcome = outcome.and(ended.map_err(|cause| (Phase::Shutdown, cause)));
        let failure = (outcome.err()).map(|(phase, cause)| Failure { cause, phase, tick });
        Ok(Round {
            title,
            ticks,
            failure,
        })
    }

    fn begin(&self, app: App, rules: Rules) -> Result<Harness<G>> {
        let mut test = (self.start)(app)?;
        expect_saves_in_memory(&test)?;
        match (rules.is_replay, test.context().is_replaying()) {
            (false, false) => self.setup.iter().try_for_each(|play| play(&mut test))?,
            (false, true) => return Err(Error::new("the app plays a recording")),
            (true, false) => return Err(Error::new("`start` does not use the app that it gets")),
            (true, true) => {}
        }
        if test.is_over() {
            return Err(Error::new("the game is over before any input"));
        }
        Ok(test)
    }

    fn check(&self, test: &Harness<G>, rules: Rules) -> Result<(), Cause> {
        for (name, holds) in &self.invariants {
            if !rules.attempt(|| Ok(holds(test)))? {
                return Err(Cause::of_invariant(name));
            }
        }
        Ok(())
    }
}

/// A harness starts with its saves in memory, but a game can put others in their place.
fn expect_saves_in_memory<G: Controller>(test: &Harness<G>) -> Result {
    test.context().saves.folder().map_or(Ok(()), |folder| {
        Err(Error::new(format_args!(
            "the game has opened the saves in {}, which random input could overwrite; \
             give them to `App::saves` instead",
            folder.display()
        )))
    })
}
