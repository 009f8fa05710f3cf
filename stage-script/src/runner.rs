use stage_core::Stage;

use crate::plan::ROOT;
use crate::run::Run;
use crate::state::{self, State};
use crate::step::Op;
use crate::{Script, ScriptError};

/// One run through a [`Script`], made by [`Script::start`].
///
/// In each tick, call [`update`](Self::update), and then [`next_event`](Self::next_event) until it
/// gives `None`. The script stands still at each event until the game asks for the next, so the steps
/// after an event see what the game did about it.
///
/// ```
/// use stage_core::glam::vec2;
/// use stage_core::{Place, Stage};
/// use stage_script::{Script, Step};
///
/// let mut stage = Stage::new();
/// let walk = Step::move_to("cat", vec2(500.0, 0.0), 10.0);
/// let mut intro = Script::new([Step::wait(3.0), Step::event("add the cat"), walk])?.start();
///
/// intro.skip();
/// intro.update(&mut stage, 1.0 / 60.0)?;
/// while let Some(_add_the_cat) = intro.next_event(&mut stage)? {
///     stage.root_add(Place::default().named("cat"));
/// }
/// assert_eq!(stage.node(stage.find("cat").unwrap())?.pos().x, 500.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq)]
#[must_use = "a runner does nothing until it is updated"]
pub struct ScriptRunner<E = ()> {
    pub(crate) script: Script<E>,
    pub(crate) state: State,
}

impl<E> ScriptRunner<E> {
    /// Runs the script for `dt` seconds, or as far as its next event. A delta that is negative or
    /// not finite counts as zero.
    ///
    /// # Errors
    ///
    /// If a step cannot begin, as when its actor or its animation is unknown. That step is left out,
    /// and the next call goes on after it with no time lost.
    pub fn update(&mut self, stage: &mut Stage, dt: f32) -> Result<(), ScriptError> {
        self.state.add_time(&self.script.0, state::time_of(dt));
        self.until_event(stage).map(drop)
    }

    /// Runs the script on, within the time that updates have given it, and returns its next event.
    ///
    /// # Errors
    ///
    /// As for [`update`](Self::update).
    pub fn next_event(&mut self, stage: &mut Stage) -> Result<Option<E>, ScriptError>
    where
        E: Clone,
    {
        Ok(self
            .until_event(stage)?
            .and_then(|step| self.take_event(step)))
    }

    /// Ends every step that is [waiting for](crate::Step::wait_for) this signal. If none is, the
    /// signal is kept for the next that does, once however often it is given.
    ///
    /// Returns false, and does nothing, if the script has finished or has no such step anywhere.
    pub fn signal(&mut self, name: &str) -> bool {
        let plan = &*self.script.0;
        let Some(signal) = plan.signal(name).filter(|_| !self.is_finished()) else {
            return false;
        };
        self.state.signals[signal] = !self.is_waiting_for(name);
        for index in 0..self.state.slots.len() {
            if let Some(step) = self.state.waiter(plan, index, name) {
                self.state.end(plan, step);
            }
        }
        true
    }

    /// Whether a step is waiting for this signal now.
    pub fn is_waiting_for(&self, signal: &str) -> bool {
        let waits = |index| self.state.waiter(&self.script.0, index, signal).is_some();
        (0..self.state.slots.len()).any(waits)
    }

    /// Has the next calls to [`update`](Self::update) and [`next_event`](Self::next_event) run all
    /// that is left of the script, even if it was paused.
    ///
    /// Nodes end as they would have, and the events come in their order, but for the
    /// [skippable](crate::Step::skippable_event) ones. When time alone would never end the script,
    /// a wait for a signal ends as if it had been given. Failing that, an endless loop ends with
    /// the round that it is in, and an endless tween or wait ends where it is.
    pub fn skip(&mut self) {
        if !self.is_finished() {
            let clock = &mut self.state.clock;
            (clock.skipping, clock.started, clock.paused) = (true, true, false);
        }
    }

    /// Whether it was skipped, and has yet to finish. An event that it gives now is part of the skip.
    pub fn is_skipping(&self) -> bool {
        self.state.clock.skipping
    }

    /// Holds it where it is, or lets it go on. Animations that it has started belong to the tree,
    /// and play on.
    pub fn set_paused(&mut self, paused: bool) {
        self.state.clock.paused = paused && !self.is_finished();
    }

    /// Whether it is held.
    pub fn is_paused(&self) -> bool {
        self.state.clock.paused
    }

    /// Finishes it where it is. Nodes stay as they are, and no more events come.
    pub fn cancel(&mut self) {
        self.state.end(&self.script.0, ROOT);
    }

    /// Whether its last step has ended, or it was cancelled.
    pub fn is_finished(&self) -> bool {
        self.state.is_finished()
    }

    fn until_event(&mut self, stage: &mut Stage) -> Result<Option<usize>, ScriptError> {
        let (plan, state, owner) = (&*self.script.0, &mut self.state, None);
        Run {
            plan,
            state,
            stage,
            owner,
        }
        .until_event()
    }

    /// Gives the event of the step that the script stands at, and lets it go past.
    pub(crate) fn take_event(&mut self, step: usize) -> Option<E>
    where
        E: Clone,
    {
        self.state.end(&self.script.0, step);
        match &self.script.0.ops[step] {
            Op::Event(event) | Op::SkippableEvent(event) => Some(event.clone()),
            _ => None,
        }
    }
}

impl<E> Clone for ScriptRunner<E> {
    fn clone(&self) -> Self {
        Self {
            script: self.script.clone(),
            state: self.state.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.script.clone_from(&source.script);
        self.state.clone_from(&source.state);
    }
}
