use std::collections::BTreeMap;

use crate::buttons::{Buttons, Edge, State};
use crate::{Actions, Binding};

/// Where each action stands. Kept apart from the bindings, which a game may replace at any time.
#[derive(Debug, Default)]
pub(crate) struct ActionStates(BTreeMap<String, State>);

impl Clone for ActionStates {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        if self.0.keys().eq(source.0.keys()) {
            let states = self.0.values_mut().zip(source.0.values());
            states.for_each(|(own, state)| *own = *state);
        } else {
            *self = source.clone();
        }
    }
}

impl ActionStates {
    pub(crate) fn get(&self, action: &str) -> State {
        self.0.get(action).copied().unwrap_or_default()
    }

    /// Clears the edges, and catches up with any rebinding since the last tick.
    pub(crate) fn begin_tick(&mut self, actions: &Actions, buttons: &Buttons) {
        for (name, state) in &mut self.0 {
            state.begin_tick();
            release_if_let_go(state, actions.bindings(name), buttons);
        }
        for (name, _) in actions.iter() {
            if !self.0.contains_key(name) {
                self.0.insert(name.into(), State::default());
            }
        }
    }

    /// Follows an edge that `buttons` has just taken.
    pub(crate) fn apply(
        &mut self,
        button: Binding,
        edge: Edge,
        actions: &Actions,
        buttons: &Buttons,
    ) {
        for (name, bindings) in actions.iter() {
            if bindings.iter().any(|binding| binding.covers(button))
                && let Some(state) = self.0.get_mut(name)
            {
                match edge {
                    Edge::Press if !state.held => state.apply(edge),
                    Edge::Repeat if state.held => state.apply(edge),
                    Edge::Release => release_if_let_go(state, bindings, buttons),
                    Edge::Press | Edge::Repeat => {}
                }
            }
        }
    }

    pub(crate) fn consume(&mut self, action: &str) {
        if let Some(state) = self.0.get_mut(action) {
            state.consume();
        }
    }

    /// Drops each press and repeat whose buttons have all been consumed.
    pub(crate) fn follow_consumed(&mut self, actions: &Actions, buttons: &Buttons) {
        for (name, state) in &mut self.0 {
            let bindings = actions.bindings(name);
            state.pressed &= bindings.iter().any(|&b| buttons.any(b, |s| s.pressed));
            state.repeated &= bindings.iter().any(|&b| buttons.any(b, |s| s.repeated));
        }
    }
}

fn release_if_let_go(state: &mut State, bindings: &[Binding], buttons: &Buttons) {
    if state.held && !bindings.iter().any(|&binding| buttons.held(binding)) {
        state.apply(Edge::Release);
    }
}
