//! Which step follows which, at one moment.

use super::{MAX_ROUNDS, Run};
use crate::ScriptError;
use crate::state::Phase;
use crate::step::Op;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// It needs time or a signal.
    Running,
    Ended,
    /// The whole script waits for the game to take the event of this step.
    AtEvent(usize),
    /// The whole script can do no more in this update.
    Stopped,
}

impl<E> Run<'_, E> {
    /// Does all that a step can do without time passing. After an event or an error, another call
    /// goes on from there.
    pub(super) fn settle(&mut self, step: usize) -> Result<Status, ScriptError> {
        match self.slot(step).phase {
            Phase::Ended => return Ok(Status::Ended),
            Phase::Held => return Ok(Status::Running),
            Phase::Unused => (self.begin(step)).inspect_err(|_| self.state.end(self.plan, step))?,
            Phase::Running | Phase::LastRound => {}
        }
        let status = match self.plan.ops[step] {
            Op::Sequence(0) | Op::Race(0) | Op::Repeat(0) => Status::Ended,
            Op::Sequence(_) => self.settle_sequence(step)?,
            Op::Parallel(_) => self.settle_parallel(step)?,
            Op::Race(_) => self.settle_race(step)?,
            Op::Repeat(count) => self.settle_repeat(step, count)?,
            Op::Forever => self.settle_forever(step)?,
            Op::SkippableEvent(_) if self.state.clock.skipping => Status::Ended,
            Op::Event(_) | Op::SkippableEvent(_) => Status::AtEvent(step),
            _ if self.slot(step).elapsed < self.slot(step).length => Status::Running,
            _ => self.finish(step),
        };
        if status == Status::Ended {
            self.state.end(self.plan, step);
        }
        Ok(status)
    }

    fn settle_sequence(&mut self, step: usize) -> Result<Status, ScriptError> {
        // Its members all use one slot, which thus says which of them is on.
        let current = *self.slot(step + 1);
        let mut member = match current.phase {
            Phase::Unused => step + 1,
            _ => current.step,
        };
        while member < self.plan.layouts[step].next {
            match self.settle(member)? {
                Status::Ended => self.state.clear(self.plan, member),
                status => return Ok(status),
            }
            member = self.plan.layouts[member].next;
        }
        Ok(Status::Ended)
    }

    fn settle_parallel(&mut self, step: usize) -> Result<Status, ScriptError> {
        let mut all = Status::Ended;
        for member in self.plan.members(step) {
            match self.settle(member)? {
                Status::Ended => {}
                Status::Running => all = Status::Running,
                status => return Ok(status),
            }
        }
        Ok(all)
    }

    fn settle_race(&mut self, step: usize) -> Result<Status, ScriptError> {
        for member in self.plan.members(step) {
            match self.settle(member)? {
                Status::Running => {}
                status => return Ok(status),
            }
        }
        Ok(Status::Running)
    }

    fn settle_repeat(&mut self, step: usize, count: u32) -> Result<Status, ScriptError> {
        loop {
            let status = self.settle(step + 1)?;
            if status != Status::Ended || self.slot(step).rounds >= count - 1 {
                return Ok(status);
            }
            if !self.take_round() {
                return Ok(Status::Stopped);
            }
            self.slot(step).rounds += 1;
            self.state.go_round(self.plan, step);
        }
    }

    fn settle_forever(&mut self, step: usize) -> Result<Status, ScriptError> {
        loop {
            let status = self.settle(step + 1)?;
            if status != Status::Ended || self.slot(step).phase == Phase::LastRound {
                return Ok(status);
            }
            if self.slot(step).elapsed == 0 || !self.take_round() {
                self.slot(step).phase = Phase::Held;
                return Ok(Status::Running);
            }
            self.state.go_round(self.plan, step);
        }
    }

    fn take_round(&mut self) -> bool {
        let rounds = &mut self.state.clock.rounds;
        let is_allowed = *rounds < MAX_ROUNDS;
        *rounds += u32::from(is_allowed);
        is_allowed
    }
}
