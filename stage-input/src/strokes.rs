use crate::{Binding, Key};

/// One press of one key of the keyboard, under each of its names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub(crate) physical: Key,
    pub(crate) logical: Option<Key>,
    pub(crate) key: Option<Key>,
    /// It came from a bare [`Event::KeyDown`](crate::Event::KeyDown), and so ends with that key.
    pub(crate) implied: bool,
}

impl Stroke {
    /// A key that is where a US keyboard has it.
    pub(crate) fn implied_by(key: Key) -> Self {
        Self {
            physical: key,
            logical: Some(key),
            key: Some(key),
            implied: true,
        }
    }

    /// What it holds down. Its plain `key` has events of its own.
    pub(crate) fn bindings(self) -> impl Iterator<Item = Binding> {
        let logical = self.logical.map(Binding::Logical);
        std::iter::once(Binding::Physical(self.physical)).chain(logical)
    }

    fn names(self) -> impl Iterator<Item = Binding> {
        self.bindings().chain(self.key.map(Binding::Key))
    }
}

/// The strokes that are held, and those that ended in this tick, oldest first.
#[derive(Debug)]
pub(crate) struct Strokes {
    held: Vec<Stroke>,
    ended: Vec<Stroke>,
    /// Each place whose label was not that of a US keyboard when it was last pressed.
    labels: Vec<(Key, Key)>,
}

crate::reuse::clone_reusing_memory!(Strokes: held, ended, labels);

impl Strokes {
    pub(crate) fn new() -> Self {
        Self {
            held: Vec::with_capacity(32),
            ended: Vec::with_capacity(32),
            labels: Vec::with_capacity(64),
        }
    }

    pub(crate) fn begin_tick(&mut self) {
        self.ended.clear();
    }

    pub(crate) fn find(&self, test: impl Fn(&Stroke) -> bool) -> Option<Stroke> {
        self.held.iter().copied().find(test)
    }

    pub(crate) fn begin(&mut self, stroke: Stroke) {
        self.held.push(stroke);
        self.labels.retain(|&(place, _)| place != stroke.physical);
        let label = stroke.logical.filter(|&label| label != stroke.physical);
        (self.labels).extend(label.map(|label| (stroke.physical, label)));
    }

    pub(crate) fn label(&self, place: Key) -> Key {
        let known = self.labels.iter().find(|&&(other, _)| other == place);
        known.map_or(place, |&(_, label)| label)
    }

    pub(crate) fn end(&mut self, stroke: Stroke) {
        self.held.retain(|&other| other != stroke);
        if !self.ended.contains(&stroke) {
            self.ended.push(stroke);
        }
    }

    pub(crate) fn hold(&self, binding: Binding) -> bool {
        (self.held.iter()).any(|stroke| stroke.bindings().any(|own| own == binding))
    }

    /// Every name of the keys that `binding` has stood for in this tick.
    pub(crate) fn aliases(&self, binding: Binding) -> impl Iterator<Item = Binding> {
        (self.held.iter().chain(&self.ended))
            .filter(move |stroke| stroke.names().any(|name| name == binding))
            .flat_map(|stroke| stroke.names())
    }
}
