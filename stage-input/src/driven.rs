//! The actions and axes that controls on the screen drive.
//!
//! What was driven in one tick keeps its value into the next, so it reads steadily to code that runs
//! before the control does. If a whole tick passes with no call, it lets go.

use crate::buttons::State;

/// Entries are never removed, so that a name is allocated once.
#[derive(Debug, Default)]
pub(crate) struct Driven {
    actions: Vec<(String, DrivenAction)>,
    axes: Vec<(String, DrivenAxis)>,
}

impl Clone for Driven {
    fn clone(&self) -> Self {
        Self {
            actions: self.actions.clone(),
            axes: self.axes.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        copy_named(&mut self.actions, &source.actions);
        copy_named(&mut self.axes, &source.axes);
    }
}

/// A tuple's `clone_from` would allocate each name anew.
fn copy_named<T: Copy + Default>(list: &mut Vec<(String, T)>, source: &[(String, T)]) {
    list.resize_with(source.len(), Default::default);
    for (own, (name, value)) in list.iter_mut().zip(source) {
        own.0.clone_from(name);
        own.1 = *value;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DrivenAction {
    was_down: bool,
    /// Whether any control holds it, once one has said so in this tick.
    down: Option<bool>,
    pub(crate) tapped: bool,
    pub(crate) press_consumed: bool,
    pub(crate) hidden: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct DrivenAxis {
    previous: f32,
    sum: Option<f32>,
}

impl DrivenAction {
    pub(crate) fn drive(&mut self, down: bool) {
        self.down = Some(down || self.down == Some(true));
    }

    fn is_down(self) -> bool {
        self.down.unwrap_or(self.was_down)
    }

    fn state(self) -> State {
        let (was_down, held) = (self.was_down, self.is_down());
        State {
            held,
            pressed: (self.tapped || held && !was_down) && !self.press_consumed,
            released: match self.tapped {
                true => was_down || !held,
                false => was_down && !held,
            },
            repeated: false,
        }
    }
}

impl Driven {
    pub(crate) fn begin_tick(&mut self) {
        for (_, action) in &mut self.actions {
            *action = DrivenAction {
                was_down: action.is_down(),
                down: action.down.is_none().then_some(false),
                ..DrivenAction::default()
            };
        }
        for (_, axis) in &mut self.axes {
            axis.previous = axis.sum.take().unwrap_or(0.0);
        }
    }

    pub(crate) fn action(&self, name: &str) -> State {
        let action = find(&self.actions, name).filter(|action| !action.hidden);
        action.map(DrivenAction::state).unwrap_or_default()
    }

    pub(crate) fn action_entry(&mut self, name: &str) -> &mut DrivenAction {
        entry(&mut self.actions, name)
    }

    /// The action, if it has ever been driven.
    pub(crate) fn action_mut(&mut self, name: &str) -> Option<&mut DrivenAction> {
        let mut actions = self.actions.iter_mut();
        actions.find_map(|(own, action)| (own == name).then_some(action))
    }

    pub(crate) fn axis(&self, name: &str) -> f32 {
        let value = find(&self.axes, name).map(|axis| axis.sum.unwrap_or(axis.previous));
        value.unwrap_or(0.0).clamp(-1.0, 1.0)
    }

    pub(crate) fn drive_axis(&mut self, name: &str, value: f32) {
        let sum = entry(&mut self.axes, name).sum.get_or_insert(0.0);
        if !value.is_nan() {
            *sum += value.clamp(-1.0, 1.0);
        }
    }
}

fn find<T: Copy>(list: &[(String, T)], name: &str) -> Option<T> {
    (list.iter()).find_map(|(own, value)| (own == name).then_some(*value))
}

fn entry<'a, T: Default>(list: &'a mut Vec<(String, T)>, name: &str) -> &'a mut T {
    let index = list.iter().position(|(own, _)| own == name);
    let index = index.unwrap_or_else(|| {
        list.push((name.into(), T::default()));
        list.len() - 1
    });
    &mut list[index].1
}
