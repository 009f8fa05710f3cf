//! What the controls share that have one of several options selected.

use std::sync::Arc;

use super::label::Label;
use crate::error::check_index;
use crate::tree::{Cx, El, Value};
use crate::{Cue, Result, Text, UiEvent};

#[derive(Clone)]
pub(super) struct Options {
    pub(super) texts: Arc<[Text]>,
    pub(super) selected: usize,
}

impl Options {
    pub(super) fn new(texts: impl IntoIterator<Item: Into<Text>>, selected: usize) -> Self {
        let texts = texts.into_iter().map(Into::into).collect();
        Self { texts, selected }
    }

    pub(super) fn check(&self) -> Result {
        check_index(self.selected, self.texts.len())
    }

    /// Takes a value from the game. `None` if that is no index, and otherwise whether it is a new one.
    pub(super) fn set(&mut self, value: Value<'_>) -> Result<Option<bool>> {
        let Value::Index(index) = value else {
            return Ok(None);
        };
        check_index(index, self.texts.len())?;
        Ok(Some(std::mem::replace(&mut self.selected, index) != index))
    }

    /// Takes the player's choice.
    pub(super) fn choose(&mut self, cx: &mut Cx<'_>, el: El, index: usize) -> Result {
        if self.set(Value::Index(index))? == Some(true) {
            cx.emit(el, |node| UiEvent::Selected(node, index));
            cx.cue(Cue::Change);
        }
        Ok(())
    }

    /// The option before or after the selected one, going round at the ends.
    pub(super) fn neighbor(&self, forward: bool) -> usize {
        let count = self.texts.len();
        (self.selected + if forward { 1 } else { count - 1 }) % count
    }

    /// Has a label say the selected option.
    pub(super) fn show_in(&self, cx: &mut Cx<'_>, el: El) -> Result {
        let text = self.texts[self.selected].clone();
        (cx.call_as(el, |label: &mut Label, cx| label.set(cx, el, text))).map(drop)
    }
}

/// The methods of a control with a field `options`, whose `start` shows which is selected.
macro_rules! holds_options {
    () => {
        fn check(&self) -> Result {
            self.options.check()
        }

        fn value(&self) -> Value<'_> {
            Value::Index(self.options.selected)
        }

        fn set_value(&mut self, cx: &mut Cx<'_>, el: El, value: Value<'_>) -> Result<bool> {
            let is_new = self.options.set(value)?;
            if is_new == Some(true) {
                self.start(cx, el)?;
            }
            Ok(is_new.is_some())
        }
    };
}

pub(super) use holds_options;
