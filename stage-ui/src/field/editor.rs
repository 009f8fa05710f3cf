//! A field's text and selection, and every way to change them. Nothing here knows how text looks.

use std::borrow::Cow;
use std::ops::Range;

use stage_core::{StateHash, StateHasher};
use stage_input::Composition;
use stage_text::Fonts;

use super::history::{Cause, Change, History};
use super::rules::Rules;
use super::segments;
use super::selection::{Caret, Selection};

/// The text always keeps to the rules, and both ends of the selection are between graphemes.
#[derive(Clone, Debug, Default)]
pub(super) struct Editor {
    rules: Rules,
    text: String,
    selection: Selection,
    /// It is shown in place of the selection, and is no part of the text. It is empty if there is none.
    composition: Composition,
    history: History,
    /// How many of the graphemes that were typed last were refused.
    refused: usize,
    /// Counts the changes to the text.
    revision: u64,
}

impl Editor {
    pub(super) fn new(rules: Rules, text: &str) -> Self {
        let mut text = rules.clean(text);
        text.truncate(rules.fitting("", &text, ""));
        Self {
            rules,
            selection: Caret::after(text.len()).into(),
            text,
            ..Self::default()
        }
    }

    /// Takes text from the game, and returns whether that changed anything. The history starts anew.
    pub(super) fn set_text(&mut self, text: &str) -> bool {
        let new = (text != self.text).then(|| Self::new(self.rules, text));
        let Some(new) = new.filter(|new| new.text != self.text) else {
            return false;
        };
        let old = std::mem::replace(self, new);
        self.revision = old.revision + 1;
        self.compose(&old.composition);
        // A game that turns each letter into a capital must not move the caret.
        if self.text.len() == old.text.len() {
            self.select(old.selection);
        }
        true
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn selection(&self) -> Selection {
        self.selection
    }

    pub(super) fn selected_text(&self) -> &str {
        &self.text[self.selection.range()]
    }

    /// An end that is inside a grapheme, or past the text, moves back to a boundary.
    pub(super) fn select(&mut self, selection: impl Into<Selection>) {
        self.selection = selection.into();
        for end in [&mut self.selection.anchor, &mut self.selection.caret.at] {
            *end = segments::floor(&self.text, *end);
        }
        self.history.end_step();
        self.refused = 0;
    }

    pub(super) fn select_all(&mut self) {
        self.select(Selection::spanning(0, self.text.len()));
    }

    /// Replaces the selection with typed text.
    pub(super) fn type_text(&mut self, text: &str) {
        let (revision, refused) = (self.revision, self.refused);
        let cut_off = self.insert(text, Cause::Typing);
        self.refused = if self.revision == revision {
            refused + segments::grapheme_count(text)
        } else {
            cut_off
        };
    }

    /// Replaces the selection, as a step of its own to undo.
    pub(super) fn paste(&mut self, text: &str) {
        self.insert(text, Cause::Other);
        self.refused = 0;
    }

    /// Removes the selection, or if that is empty, the text between the caret and an offset.
    pub(super) fn erase_to(&mut self, at: usize) {
        let caret = self.selection.caret.at;
        match at {
            _ if !self.selection.is_empty() => {
                self.replace(self.selection.range(), "", Cause::Other)
            }
            _ if at < caret => self.replace(at..caret, "", Cause::Backspace),
            _ if at > caret => self.replace(caret..at, "", Cause::Delete),
            _ => {}
        }
        self.refused = 0;
    }

    pub(super) fn backspace(&mut self) {
        let previous = self.selection.caret.at.saturating_sub(1);
        self.erase_to(segments::floor(&self.text, previous));
    }

    pub(super) fn delete(&mut self) {
        self.erase_to(segments::grapheme_at(&self.text, self.selection.caret.at).end);
    }

    /// A phone's keyboard takes back the last grapheme that it typed, to put another in its place.
    /// If the field refused that one, the one before it must stay.
    pub(super) fn take_back(&mut self) {
        match self.refused.checked_sub(1) {
            Some(fewer) => self.refused = fewer,
            None => self.backspace(),
        }
    }

    pub(super) fn undo(&mut self) {
        let selection = self.history.undo(&mut self.text);
        self.travelled(selection);
    }

    pub(super) fn redo(&mut self) {
        let selection = self.history.redo(&mut self.text);
        self.travelled(selection);
    }

    fn travelled(&mut self, selection: Option<Selection>) {
        if let Some(selection) = selection {
            self.revision += 1;
            self.select(selection);
        }
    }

    /// Returns the number of graphemes that were allowed but found no room. If nothing gets in, the
    /// selection stays.
    fn insert(&mut self, text: &str, cause: Cause) -> usize {
        let (range, text) = (self.selection.range(), self.rules.clean(text));
        let (before, after) = (&self.text[..range.start], &self.text[range.end..]);
        let (fitting, rest) = text.split_at(self.rules.fitting(before, &text, after));
        if !fitting.is_empty() {
            self.replace(range, fitting, cause);
        }
        segments::grapheme_count(rest)
    }

    fn replace(&mut self, range: Range<usize>, new: &str, cause: Cause) {
        let (at, removed) = (range.start, self.text[range.clone()].to_owned());
        self.text.replace_range(range, new);
        // What meets here may now be one grapheme.
        let caret = match cause {
            _ if !new.is_empty() => Caret::after(segments::ceil(&self.text, at + new.len())),
            Cause::Delete => Caret::before(segments::floor(&self.text, at)),
            _ => Caret::after(segments::floor(&self.text, at)),
        };
        let change = Change {
            at,
            removed,
            inserted: new.to_owned(),
            before: self.selection,
            after: caret.into(),
        };
        self.history.record(change, cause);
        self.selection = caret.into();
        self.revision += 1;
    }
}

/// Input methods.
impl Editor {
    pub(super) fn is_composing(&self) -> bool {
        !self.composition.text.is_empty()
    }

    /// The filter and the length limit wait for the result, since a composition often passes through
    /// letters that the result will not have, and more of them.
    pub(super) fn compose(&mut self, composition: &Composition) {
        let mut text = Rules::default().clean(&composition.text);
        text.truncate(segments::truncated(&text, Fonts::MAX_TEXT_BYTES - self.text.len()).len());
        let caret = segments::floor(&text, composition.caret);
        self.composition = Composition::new(text, caret);
    }

    /// Takes a composition as it stands, when the input method will not get to finish it.
    pub(super) fn commit_composition(&mut self) {
        let composition = std::mem::take(&mut self.composition);
        if !composition.text.is_empty() {
            self.type_text(&composition.text);
        }
    }

    /// The text with any composition in it.
    pub(super) fn shown_text(&self) -> Cow<'_, str> {
        let Range { start, end } = self.selection.range();
        if self.is_composing() {
            [
                &self.text[..start],
                &self.composition.text,
                &self.text[end..],
            ]
            .concat()
            .into()
        } else {
            self.text.as_str().into()
        }
    }

    /// Where the composition is in the [shown text](Self::shown_text).
    pub(super) fn shown_composition(&self) -> Range<usize> {
        let start = self.selection.range().start;
        start..start + self.composition.text.len()
    }

    /// The selection in the [shown text](Self::shown_text).
    pub(super) fn shown_selection(&self) -> Selection {
        if self.is_composing() {
            Caret::after(self.selection.range().start + self.composition.caret).into()
        } else {
            self.selection
        }
    }
}

impl StateHash for Editor {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self {
            rules,
            text,
            selection,
            composition,
            history,
            refused,
            revision: _,
        } = self;
        hasher.add(&(rules.multiline, rules.max_length, rules.filter.is_some()));
        hasher.add(&(text, selection, history, refused));
        hasher.add(&(&composition.text, composition.caret));
    }
}
