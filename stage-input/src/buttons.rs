use crate::Binding;

/// Where a button or an action stands in this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub(crate) held: bool,
    pub(crate) pressed: bool,
    pub(crate) released: bool,
    pub(crate) repeated: bool,
}

impl State {
    pub(crate) fn begin_tick(&mut self) {
        *self = State {
            held: self.held,
            ..State::default()
        };
    }

    pub(crate) fn apply(&mut self, edge: Edge) {
        match edge {
            Edge::Press => (self.held, self.pressed) = (true, true),
            Edge::Repeat => self.repeated = true,
            Edge::Release => (self.held, self.released) = (false, true),
        }
    }

    /// Two things that hold one action. An edge of either counts, unless the other is down throughout.
    pub(crate) fn merged(self, other: State) -> State {
        let is_steady = |state: State| state.held && !state.pressed && !state.released;
        let edge = |own, others| own && !is_steady(other) || others && !is_steady(self);
        State {
            held: self.held || other.held,
            pressed: edge(self.pressed, other.pressed),
            released: edge(self.released, other.released),
            repeated: self.repeated || other.repeated,
        }
    }

    pub(crate) fn consume(&mut self) {
        (self.pressed, self.repeated) = (false, false);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edge {
    Press,
    Repeat,
    Release,
}

/// The buttons of every device that are held or have an edge in this tick, oldest first. A player
/// has few fingers, so a list is the quickest set, and its order is the same on every run.
#[derive(Debug)]
pub(crate) struct Buttons(Vec<(Binding, State)>);

crate::reuse::clone_reusing_memory!(Buttons: 0);

impl Buttons {
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(96))
    }

    pub(crate) fn begin_tick(&mut self) {
        self.0.retain_mut(|(_, state)| {
            state.begin_tick();
            state.held
        });
    }

    pub(crate) fn apply(&mut self, button: Binding, edge: Edge) {
        let index = self.0.iter().position(|&(other, _)| other == button);
        let index = index.unwrap_or_else(|| {
            self.0.push((button, State::default()));
            self.0.len() - 1
        });
        self.0[index].1.apply(edge);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Binding, State)> {
        self.0.iter().copied()
    }

    /// Whether `test` holds for any button that `binding` stands for.
    pub(crate) fn any(&self, binding: Binding, test: impl Fn(State) -> bool) -> bool {
        self.iter()
            .any(|(button, state)| binding.covers(button) && test(state))
    }

    pub(crate) fn held(&self, binding: Binding) -> bool {
        self.any(binding, |state| state.held)
    }

    pub(crate) fn consume(&mut self, binding: Binding) {
        for (button, state) in &mut self.0 {
            if binding.covers(*button) {
                state.consume();
            }
        }
    }
}
