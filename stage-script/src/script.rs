use std::fmt;
use std::sync::Arc;

use crate::plan::Plan;
use crate::state::State;
use crate::{ScriptError, ScriptRunner, Step};

/// Steps that were checked, ready to be started any number of times. `E` is the game's own type of event.
///
/// It never changes. Its clones and its runners share its steps.
///
/// ```
/// use stage_script::{Script, ScriptRunner, Step};
///
/// let turret = Script::new([Step::wait(2.0).then(Step::event("fire")).forever()])?;
/// let turrets: Vec<ScriptRunner<&str>> = (0..1_000).map(|_| turret.start()).collect();
/// # Ok::<(), stage_script::ScriptError>(())
/// ```
pub struct Script<E = ()>(pub(crate) Arc<Plan<E>>);

impl<E> Script<E> {
    /// A script that runs `steps` one after another.
    ///
    /// # Errors
    ///
    /// If a target or a speed makes no sense, if a tween is additive, or if the steps are beyond
    /// [`MAX_DEPTH`](crate::MAX_DEPTH) or [`MAX_AT_ONCE`](crate::MAX_AT_ONCE).
    pub fn new(steps: impl IntoIterator<Item = Step<E>>) -> Result<Self, ScriptError> {
        Ok(Self(Arc::new(Plan::new(Step::sequence(steps).ops)?)))
    }

    /// A runner, whose first step begins with its first update.
    pub fn start(&self) -> ScriptRunner<E> {
        ScriptRunner {
            script: self.clone(),
            state: State::new(&self.0),
        }
    }
}

impl<E> Clone for Script<E> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    /// A snapshot nearly always has the same steps already, and counting references is not free.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.0, &source.0) {
            *self = source.clone();
        }
    }
}

impl<E: PartialEq> PartialEq for Script<E> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.ops == other.0.ops
    }
}

impl<E: fmt::Debug> fmt::Debug for Script<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Script").field(&self.0.ops).finish()
    }
}
