//! Brings a script to its end at once.
//!
//! Time passes as usual for as long as that brings the end nearer. Only when it does not is one
//! wait or loop cut short, so a loop that runs beside a walk gives all the events that it would have.

use stage_core::manual_clock::{self, Time};

use super::Run;
use crate::plan::ROOT;
use crate::state::Phase;
use crate::step::Op;

impl<E> Run<'_, E> {
    /// Gets a settled script to its next moment.
    pub(super) fn skip_on(&mut self) {
        if self.is_stuck(ROOT) {
            self.release();
        } else {
            let time = self.time_to_next_moment();
            self.skip_animations(time);
            self.pass(time);
        }
    }

    /// Whether time alone brings a step no nearer to its end.
    fn is_stuck(&self, step: usize) -> bool {
        let slots = &self.state.slots;
        let slot = &slots[self.plan.slot(step)];
        match self.plan.ops[step] {
            _ if !slot.is_under_way() => true,
            Op::Forever if slot.phase != Phase::LastRound => true,
            Op::Forever | Op::Repeat(_) | Op::Sequence(_) => {
                self.is_stuck(slots[self.plan.slot(step + 1)].step)
            }
            Op::Parallel(_) | Op::Race(_) => self.plan.members(step).all(|it| self.is_stuck(it)),
            _ => self.time_left(slot).is_none(),
        }
    }

    /// Ends the first wait for a signal that holds the script up, or else the first endless step.
    fn release(&mut self) {
        let (mut index, mut first) = (0, None);
        while let Some(slot) = self.state.slots.get(index) {
            index += 1;
            match self.plan.ops[slot.step] {
                _ if !slot.is_under_way() => {}
                Op::WaitFor(_) => return self.state.end(self.plan, slot.step),
                Op::Forever if slot.phase != Phase::LastRound => {
                    first = first.or(Some(slot.step));
                    // Ending what it holds would only start its next round.
                    index = self.plan.layouts[slot.step].slots.end;
                }
                _ if slot.length > 0 => first = first.or(Some(slot.step)),
                _ => {}
            }
        }
        let step = first.unwrap_or(ROOT);
        match self.plan.ops[step] {
            Op::Forever => self.slot(step).phase = Phase::LastRound,
            _ => self.state.end(self.plan, step),
        }
    }

    /// Animations are on the tree's clock, which does not know of the skip.
    fn skip_animations(&mut self, time: Time) {
        let actors = self.plan.animated_actors.iter();
        let mut nodes: Vec<_> = actors
            .filter_map(|it| it.find(self.stage, self.owner))
            .collect();
        nodes.sort_unstable();
        nodes.dedup();
        for node in nodes {
            manual_clock::skip_sequence(self.stage, node, time);
        }
    }
}
