//! Text fields, played through their keys and their pointer.

mod carets;
mod editing;
mod keys;
mod looks;
mod pointer;

use std::ops::Range;

use stage_core::{Rect, Rng};
use stage_input::{Composition, Event, Key};
use stage_ui::{UiEvent, UiRequests};

use crate::rig::Rig;

/// The id of the field under test.
const IT: &str = "field";
const CTRL: Key = Key::LeftControl;
const SHIFT: Key = Key::LeftShift;

type Events = Vec<UiEvent<&'static str>>;

fn typed(text: &str) -> Vec<Event> {
    text.chars().map(Event::Text).collect()
}

/// The keys go down in order, and up again in the same tick.
fn chord(keys: &[Key]) -> Vec<Event> {
    let ups = keys.iter().rev().map(|&key| Event::KeyUp(key));
    keys.iter()
        .map(|&key| Event::KeyDown(key))
        .chain(ups)
        .collect()
}

fn composing(text: &str) -> Vec<Event> {
    vec![Event::Composition(Composition::new(text, text.len()))]
}

fn below(rng: &mut Rng, count: usize) -> usize {
    (rng.next_u64() % count as u64) as usize
}

fn some_of(rng: &mut Rng, most: usize, pieces: &[&'static str]) -> Vec<&'static str> {
    (0..=below(rng, most))
        .map(|_| pieces[below(rng, pieces.len())])
        .collect()
}

/// What these tests do to the field [`IT`].
trait Typist {
    fn keys(&mut self, keys: &[Key]) -> Events;
    fn paste_text(&mut self, text: &str) -> Events;
    fn select(&mut self, bytes: Range<usize>);
    fn written(&self) -> &str;
    fn selected(&self) -> Range<usize>;
    /// What the latest tick asked of the window.
    fn asked(&self) -> UiRequests;
    /// Where the caret is on the screen.
    fn caret(&mut self) -> Rect;
}

impl Typist for Rig {
    fn keys(&mut self, keys: &[Key]) -> Events {
        self.tick(chord(keys))
    }

    fn paste_text(&mut self, text: &str) -> Events {
        self.keys(&[CTRL, Key::V]);
        assert!(self.asked().paste);
        self.tick([Event::Paste(text.into())])
    }

    fn select(&mut self, bytes: Range<usize>) {
        self.ui.select_text(&mut self.ctx, IT, bytes).unwrap();
    }

    fn written(&self) -> &str {
        self.get(IT).text().unwrap()
    }

    fn selected(&self) -> Range<usize> {
        self.get(IT).selection().unwrap()
    }

    fn asked(&self) -> UiRequests {
        self.ctx.ui.clone().answer_requests(UiRequests::clone)
    }

    fn caret(&mut self) -> Rect {
        self.tick([]);
        self.asked().caret.unwrap()
    }
}
