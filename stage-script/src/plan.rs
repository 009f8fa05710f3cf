//! A script's steps, checked, and where each keeps its state in a runner.
//!
//! Steps that can be under way together get separate slots, and the others share theirs. So the
//! size of a runner is fixed, and follows from how wide its script is and not from how long.

use std::ops::Range;
use std::sync::OnceLock;

use stage_core::manual_clock::{self, ManualTween, NEVER, Part, Time};

use crate::step::Op;
use crate::{Actor, ScriptError};

/// The most groups and loops that a step can lie within.
pub const MAX_DEPTH: usize = 32;

/// The most steps of a script that can be under way together, groups included. Their tweens can have
/// as many parts in all.
pub const MAX_AT_ONCE: usize = 4_096;

/// The step that holds all the others.
pub(crate) const ROOT: usize = 0;

/// A step is known by its index in `ops`.
pub(crate) struct Plan<E> {
    pub(crate) ops: Vec<Op<E>>,
    pub(crate) layouts: Vec<Layout>,
    /// Sorted, each once, as are the next two.
    pub(crate) actors: Vec<Actor>,
    pub(crate) animated_actors: Vec<Actor>,
    pub(crate) signals: Vec<String>,
    /// Of `ops`, so that hashing a thousand runners reads them once.
    pub(crate) hash: OnceLock<u64>,
}

#[derive(Clone, Default)]
pub(crate) struct Layout {
    /// The step after it and all that it holds.
    pub(crate) next: usize,
    /// Its own slot, and then those of all that it holds.
    pub(crate) slots: Range<usize>,
    /// The parts of its tween, or of those that it holds.
    pub(crate) parts: Range<usize>,
}

impl<E> Plan<E> {
    /// `ops` must be one whole step.
    pub(crate) fn new(ops: Vec<Op<E>>) -> Result<Self, ScriptError> {
        ops.iter().try_for_each(check)?;
        let mut layouts = Vec::with_capacity(ops.len());
        lay_out(&ops, &mut layouts, 0, (0, 0))?;
        let signals = ops.iter().filter_map(|op| match op {
            Op::WaitFor(signal) => Some(signal),
            _ => None,
        });
        Ok(Self {
            actors: sorted(ops.iter().filter_map(Op::actor)),
            animated_actors: sorted(ops.iter().filter_map(Op::animated_actor)),
            signals: sorted(signals),
            hash: OnceLock::new(),
            layouts,
            ops,
        })
    }

    pub(crate) fn slot(&self, step: usize) -> usize {
        self.layouts[step].slots.start
    }

    pub(crate) fn members(&self, step: usize) -> impl Iterator<Item = usize> {
        let end = self.layouts[step].next;
        let within = move |member: usize| (member < end).then_some(member);
        std::iter::successors(within(step + 1), move |&member| {
            within(self.layouts[member].next)
        })
    }

    pub(crate) fn signal(&self, name: &str) -> Option<usize> {
        (self.signals.binary_search_by(|own| own.as_str().cmp(name))).ok()
    }

    /// How long a step takes by itself, which is nothing for a group. `None` if the world decides.
    pub(crate) fn length(&self, step: usize) -> Option<Time> {
        match &self.ops[step] {
            Op::MoveTo(..) | Op::PlayToEnd(..) => None,
            Op::Tween(_, tween) => Some(ManualTween(tween).length()),
            Op::Wait(seconds) => Some(manual_clock::duration(*seconds)),
            Op::WaitForever | Op::WaitFor(_) => Some(NEVER),
            _ => Some(0),
        }
    }

    /// Writes the parts that a tween or a move starts with among those of a runner, and returns them.
    pub(crate) fn start_parts<'a>(
        &self,
        step: usize,
        length: Time,
        parts: &'a mut [Part],
    ) -> &'a mut [Part] {
        let own = &mut parts[self.layouts[step].parts.clone()];
        match &self.ops[step] {
            Op::Tween(_, tween) => own.copy_from_slice(ManualTween(tween).parts()),
            Op::MoveTo(_, to, _) => own.fill(manual_clock::move_part(*to, length)),
            _ => return &mut [],
        }
        own
    }
}

fn check<E>(op: &Op<E>) -> Result<(), ScriptError> {
    match op {
        Op::Tween(actor, tween) if ManualTween(tween).is_additive() => {
            Err(ScriptError::AdditiveTween(actor.clone()))
        }
        Op::Tween(actor, tween) if !ManualTween(tween).is_finite() => {
            Err(ScriptError::BadTarget(actor.clone()))
        }
        Op::MoveTo(actor, to, _) if !to.is_finite() => Err(ScriptError::BadTarget(actor.clone())),
        Op::MoveTo(actor, _, speed) if !(speed.is_finite() && *speed > 0.0) => {
            Err(ScriptError::BadSpeed(actor.clone()))
        }
        _ => Ok(()),
    }
}

/// Lays out the next step and its members from a slot and a part on, and returns where those end.
fn lay_out<E>(
    ops: &[Op<E>],
    layouts: &mut Vec<Layout>,
    depth: usize,
    (slot, part): (usize, usize),
) -> Result<(usize, usize), ScriptError> {
    // The root is not of the user's making.
    if depth > MAX_DEPTH + 1 {
        return Err(ScriptError::TooDeep);
    }
    let (step, op) = (layouts.len(), &ops[layouts.len()]);
    layouts.push(Layout::default());
    let own_parts = match op {
        Op::Tween(_, tween) => ManualTween(tween).parts().len(),
        Op::MoveTo(..) => 1,
        _ => 0,
    };
    let first = (slot + 1, part + own_parts);
    let mut end = first;
    for _ in 0..op.members() {
        let start = if let Op::Sequence(_) = op { first } else { end };
        let (slots, parts) = lay_out(ops, layouts, depth + 1, start)?;
        end = (end.0.max(slots), end.1.max(parts));
    }
    if end.0 > MAX_AT_ONCE + 1 || end.1 > MAX_AT_ONCE {
        return Err(ScriptError::TooWide);
    }
    layouts[step] = Layout {
        next: layouts.len(),
        slots: slot..end.0,
        parts: part..end.1,
    };
    Ok(end)
}

fn sorted<'a, T: Clone + Ord + 'a>(items: impl Iterator<Item = &'a T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items.into_iter().cloned().collect()
}
