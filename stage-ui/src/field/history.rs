//! Undo and redo.

use std::collections::VecDeque;

use stage_core::{StateHash, StateHasher};
use stage_text::Fonts;

use super::selection::Selection;

/// The oldest steps are forgotten past either of these. The largest step has half of the bytes.
const MAX_STEPS: usize = 200;
const MAX_BYTES: usize = 4 * Fonts::MAX_TEXT_BYTES;

/// What made a change. A run of typing, or of erasing in one direction, is undone as one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Typing,
    Backspace,
    Delete,
    Other,
}

/// The replacement of one part of the text.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub(super) at: usize,
    pub(super) removed: String,
    pub(super) inserted: String,
    pub(super) before: Selection,
    pub(super) after: Selection,
}

impl Change {
    /// Takes in the change that came next, if the two are one step.
    fn absorb(&mut self, next: &Self, cause: Cause) -> bool {
        let starts_word = self.inserted.ends_with(char::is_whitespace)
            && !next.inserted.starts_with(char::is_whitespace);
        match cause {
            Cause::Typing if next.at == self.at + self.inserted.len() && !starts_word => {
                self.inserted += &next.inserted;
            }
            Cause::Backspace if next.at + next.removed.len() == self.at => {
                self.removed.insert_str(0, &next.removed);
                self.at = next.at;
            }
            Cause::Delete if next.at == self.at => self.removed += &next.removed,
            _ => return false,
        }
        self.after = next.after;
        true
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    /// Oldest first. Those from `done` on have been undone.
    steps: VecDeque<Change>,
    done: usize,
    /// The cause of the last step, while more can be added to it.
    open: Option<Cause>,
    /// Of every change so far, so that a state hash need not read them all.
    digest: StateHasher,
}

impl History {
    pub(super) fn record(&mut self, change: Change, cause: Cause) {
        (self.digest).add(&(change.at, &change.removed, &change.inserted));
        (self.digest).add(&(change.before, self.done, self.open == Some(cause)));
        self.steps.truncate(self.done);
        let open = self.steps.back_mut().filter(|_| self.open == Some(cause));
        if !open.is_some_and(|last| last.absorb(&change, cause)) {
            self.steps.push_back(change);
        }
        while self.steps.len() > MAX_STEPS || self.bytes() > MAX_BYTES {
            self.steps.pop_front();
        }
        (self.done, self.open) = (self.steps.len(), Some(cause));
    }

    /// Makes the next change a step of its own.
    pub(super) fn end_step(&mut self) {
        self.open = None;
    }

    /// Takes back a step, and returns the selection from before it.
    pub(super) fn undo(&mut self, text: &mut String) -> Option<Selection> {
        self.end_step();
        self.done = self.done.checked_sub(1)?;
        let step = &self.steps[self.done];
        text.replace_range(step.at..step.at + step.inserted.len(), &step.removed);
        Some(step.before)
    }

    /// Makes an undone step again, and returns the selection from after it.
    pub(super) fn redo(&mut self, text: &mut String) -> Option<Selection> {
        let step = self.steps.get(self.done)?;
        self.done += 1;
        text.replace_range(step.at..step.at + step.removed.len(), &step.inserted);
        Some(step.after)
    }

    fn bytes(&self) -> usize {
        let bytes = |step: &Change| step.removed.len() + step.inserted.len();
        self.steps.iter().map(bytes).sum()
    }
}

impl StateHash for History {
    fn add_to(&self, hasher: &mut StateHasher) {
        let open = self.open.map(|cause| cause as u8);
        hasher.add(&(self.digest.finish(), self.done, open));
    }
}
