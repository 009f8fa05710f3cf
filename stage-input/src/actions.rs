use std::collections::BTreeMap;

use crate::{Axis, Binding};

/// A game's named actions and axes, with what drives each. This is plain data, fit to be saved.
///
/// Actions and axes have separate names. One binding may drive several of them.
///
/// ```
/// use stage_input::{Actions, Key, MouseButton};
///
/// let mut actions = Actions::new();
/// actions.bind("fire", Key::Space).bind("fire", MouseButton::Left);
/// actions.rebind("fire", [Key::F]);
/// assert_eq!(actions.bindings("fire"), [Key::F.into()]);
/// ```
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Actions {
    actions: BTreeMap<String, Vec<Binding>>,
    axes: BTreeMap<String, Axis>,
}

impl Clone for Actions {
    fn clone(&self) -> Self {
        Self {
            actions: self.actions.clone(),
            axes: self.axes.clone(),
        }
    }

    /// Bindings seldom change, and a map cannot reuse its memory.
    fn clone_from(&mut self, source: &Self) {
        if self != source {
            *self = source.clone();
        }
    }
}

impl Actions {
    /// No actions and no axes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a binding to an action, making the action if it is new.
    pub fn bind(&mut self, action: &str, binding: impl Into<Binding>) -> &mut Self {
        let (bindings, binding) = (
            self.actions.entry(action.into()).or_default(),
            binding.into(),
        );
        if !bindings.contains(&binding) {
            bindings.push(binding);
        }
        self
    }

    /// Takes one binding from an action.
    pub fn unbind(&mut self, action: &str, binding: impl Into<Binding>) -> &mut Self {
        if let Some(bindings) = self.actions.get_mut(action) {
            let binding = binding.into();
            bindings.retain(|&other| other != binding);
        }
        self
    }

    /// Replaces all of an action's bindings, making the action if it is new.
    pub fn rebind(
        &mut self,
        action: &str,
        bindings: impl IntoIterator<Item = impl Into<Binding>>,
    ) -> &mut Self {
        self.actions.insert(action.into(), Vec::new());
        bindings
            .into_iter()
            .fold(self, |actions, binding| actions.bind(action, binding))
    }

    /// An action's bindings in the order they were added; none for an unknown name.
    pub fn bindings(&self, action: &str) -> &[Binding] {
        self.actions.get(action).map_or(&[], Vec::as_slice)
    }

    /// Every action with its bindings, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Binding])> {
        self.actions
            .iter()
            .map(|(name, bindings)| (name.as_str(), bindings.as_slice()))
    }

    /// Adds an axis, or replaces the one of that name.
    pub fn set_axis(&mut self, name: &str, axis: Axis) -> &mut Self {
        self.axes.insert(name.into(), axis);
        self
    }

    /// The axis of that name.
    pub fn axis(&self, name: &str) -> Option<&Axis> {
        self.axes.get(name)
    }

    /// The axis of that name, to rebind it.
    pub fn axis_mut(&mut self, name: &str) -> Option<&mut Axis> {
        self.axes.get_mut(name)
    }

    /// Every axis, in order of name.
    pub fn axes(&self) -> impl Iterator<Item = (&str, &Axis)> {
        self.axes.iter().map(|(name, axis)| (name.as_str(), axis))
    }
}
