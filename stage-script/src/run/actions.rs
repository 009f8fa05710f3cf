//! What single steps do to the tree.

use stage_core::manual_clock::{self, ManualTween, Time};
use stage_core::{NodeId, Sequences, StageError};

use super::Run;
use super::order::Status;
use crate::plan::ROOT;
use crate::state::Phase;
use crate::step::Op;
use crate::{Actor, ScriptError};

impl<E> Run<'_, E> {
    pub(super) fn begin(&mut self, step: usize) -> Result<(), ScriptError> {
        let (plan, op) = (self.plan, &self.plan.ops[step]);
        if step == ROOT {
            // A node that is removed before its first step is then not taken for a misspelt name.
            for (found, actor) in self.state.found.iter_mut().zip(&plan.actors) {
                *found = actor.find(self.stage, self.owner).is_some();
            }
        }
        let mut length = plan.length(step).unwrap_or(0);
        if let Op::WaitFor(name) = op
            && let Some(signal) = plan.signal(name)
            && std::mem::take(&mut self.state.signals[signal])
        {
            length = 0;
        }
        if let Some(actor) = op.actor()
            && let Some(node) = self.cast(actor)?
        {
            length = self.begin_on(op, actor, node)?.unwrap_or(length);
        }
        let slot = self.slot(step);
        (slot.step, slot.phase, slot.length) = (step, Phase::Running, length);
        plan.start_parts(step, length, &mut self.state.parts);
        self.show(step);
        Ok(())
    }

    /// The node of an actor. `None` if it had one, which is gone.
    fn cast(&mut self, actor: &Actor) -> Result<Option<NodeId>, ScriptError> {
        let node = actor.find(self.stage, self.owner);
        if let Ok(index) = self.plan.actors.binary_search(actor) {
            self.state.found[index] |= node.is_some();
            if !self.state.found[index] && !matches!(actor, Actor::Node(_)) {
                let (actor, owner) = (actor.clone(), self.owner);
                return Err(ScriptError::NoActor { actor, owner });
            }
        }
        Ok(node)
    }

    /// Returns the length of the step, if its node decides that.
    fn begin_on(
        &mut self,
        op: &Op<E>,
        actor: &Actor,
        node: NodeId,
    ) -> Result<Option<Time>, ScriptError> {
        let refused = |error: StageError| ScriptError::Stage(actor.clone(), error);
        match op {
            Op::Tween(_, tween) => {
                let node = self.stage.node_mut(node).map_err(refused)?;
                ManualTween(tween).check(&node).map_err(refused)?;
                Ok(None)
            }
            Op::MoveTo(_, to, speed) => {
                let from = self.stage.node(node).map_err(refused)?.pos();
                Ok(Some(manual_clock::duration(from.distance(*to) / speed)))
            }
            Op::Play(_, name) => {
                let sequences = self.sequences(actor, node)?;
                let playback = self.stage.play(node, &sequences, name).map_err(refused)?;
                if !manual_clock::is_endless(playback) {
                    (self.stage.play_from_start(node, &sequences, name)).map_err(refused)?;
                }
                Ok(None)
            }
            Op::PlayToEnd(_, name) => {
                let sequences = self.sequences(actor, node)?;
                let playback = self.stage.play_from_start(node, &sequences, name);
                Ok(Some(manual_clock::sequence_length(
                    playback.map_err(refused)?,
                )))
            }
            _ => Ok(None),
        }
    }

    fn sequences(&self, actor: &Actor, node: NodeId) -> Result<Sequences, ScriptError> {
        let sequences = self.stage.data(node).cloned();
        sequences.ok_or_else(|| ScriptError::NoSequences(actor.clone(), node))
    }

    /// Gives the actor of a tween or a move the values that it has by now.
    pub(super) fn show(&mut self, step: usize) {
        let (op, elapsed) = (&self.plan.ops[step], self.slot(step).elapsed);
        let (Op::Tween(actor, _) | Op::MoveTo(actor, ..)) = op else {
            return;
        };
        let parts = &mut self.state.parts[self.plan.layouts[step].parts.clone()];
        let node = actor.find(self.stage, self.owner);
        let mut node = node.and_then(|node| self.stage.node_mut(node).ok());
        manual_clock::show(parts, elapsed, node.as_mut());
        let Some(node) = &mut node else { return };
        if let Op::Tween(_, tween) = op {
            ManualTween(tween).show_uniforms(parts, node);
        }
        if self.state.clock.skipping {
            node.snap();
        }
    }

    /// Does what is left once the time of a step is up.
    pub(super) fn finish(&mut self, step: usize) -> Status {
        if let Op::Tween(actor, tween) = &self.plan.ops[step]
            && ManualTween(tween).removes_node()
            && let Some(node) = actor.find(self.stage, self.owner)
            && self.stage.node_remove(node).is_ok()
            && self.owner.is_some_and(|owner| !self.stage.contains(owner))
        {
            return Status::Stopped;
        }
        Status::Ended
    }
}
