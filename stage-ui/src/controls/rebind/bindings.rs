//! Reads and changes the game's bindings.

use stage_input::{Actions, Binding, Input};

use super::{Conflict, Rebind};
use crate::Command;

/// A list of bindings: an action's, or those of one side of an axis.
#[derive(Clone, Debug)]
pub(super) enum Target {
    Action(String),
    Negative(String),
    Positive(String),
}

impl Target {
    pub(super) fn name(&self) -> &str {
        let (Self::Action(name) | Self::Negative(name) | Self::Positive(name)) = self;
        name
    }

    fn all(actions: &Actions) -> impl Iterator<Item = Self> {
        let sides =
            |(name, _): (&str, _)| [Self::Negative, Self::Positive].map(|it| it(name.into()));
        let bound = || actions.iter().map(|(name, _)| name);
        let commands = Command::ALL.into_iter().map(Command::action);
        let unbound = commands.filter(move |&command| bound().all(|name| name != command));
        let of_actions = bound().map(String::from).chain(unbound.map(String::from));
        let of_actions = of_actions.map(Self::Action);
        of_actions.chain(actions.axes().flat_map(sides))
    }

    fn bindings<'a>(&self, actions: &'a Actions) -> &'a [Binding] {
        match self {
            // A command of menus has its usual bindings until the game gives it some.
            Self::Action(name) if actions.bindings(name).is_empty() => {
                let command = Command::ALL.into_iter().find(|it| it.action() == name);
                command.map_or(&[], Command::default_bindings)
            }
            Self::Action(name) => actions.bindings(name),
            Self::Negative(name) => actions.axis(name).map_or(&[], |axis| &axis.negative),
            Self::Positive(name) => actions.axis(name).map_or(&[], |axis| &axis.positive),
        }
    }

    fn set(&self, actions: &mut Actions, bindings: Vec<Binding>) {
        let mut axis = actions.axis(self.name()).cloned().unwrap_or_default();
        match self {
            Self::Action(name) => {
                actions.rebind(name, bindings);
                return;
            }
            Self::Negative(_) => axis.negative = bindings,
            Self::Positive(_) => axis.positive = bindings,
        }
        actions.set_axis(self.name(), axis);
    }

    /// Puts `old` in the place of each binding that `press` works, unless the list has it already.
    fn give_up(&self, input: &mut Input, press: Binding, old: Option<Binding>) {
        let own = self.bindings(input.actions());
        let mut spare = old.filter(|old| !own.contains(old));
        let kept = own
            .iter()
            .filter_map(|&it| match input.press_works(press, it) {
                true => spare.take(),
                false => Some(it),
            });
        let kept = kept.collect();
        self.set(input.actions_mut(), kept);
    }

    fn is_worked_by(&self, input: &Input, press: Binding) -> bool {
        (self.bindings(input.actions()).iter()).any(|&it| input.press_works(press, it))
    }
}

impl Rebind {
    fn is_on_device(&self, binding: Binding, is_pad: bool) -> bool {
        binding.is_on_pad() == is_pad && self.is_own_pad(binding)
    }

    /// The binding that the control shows for a pad, or for the keyboard and the mouse.
    pub(super) fn current(&self, actions: &Actions, is_pad: bool) -> Option<Binding> {
        let all = self.target.bindings(actions).iter().copied();
        (all.filter(|&it| self.is_on_device(it, is_pad))).nth(self.slot.unwrap_or(0))
    }

    /// The others that have the binding. Sharing that the game set up itself is no conflict.
    pub(super) fn conflicts(&self, input: &Input, press: Binding) -> Vec<Target> {
        if self.target.is_worked_by(input, press) {
            return Vec::new();
        }
        let is_of_menu = |target: &Target| target.name().starts_with("menu_");
        let competes = |other: &Target| match &self.among {
            Some(names) => names.iter().any(|name| name == other.name()),
            None => is_of_menu(other) == is_of_menu(&self.target),
        };
        let all = Target::all(input.actions());
        all.filter(|other| competes(other) && other.is_worked_by(input, press))
            .collect()
    }

    /// Binds a press of this tick, and returns the binding. With `None` it was refused.
    pub(super) fn assign(
        &self,
        input: &mut Input,
        press: Binding,
        conflicts: &[Target],
    ) -> Option<Binding> {
        let (new, is_pad) = (press.on_pad(self.pad), press.is_on_pad());
        let old = self.current(input.actions(), is_pad);
        let needs_it = |other: &Target| {
            let mut own = other.bindings(input.actions()).iter();
            own.all(|&it| !self.is_on_device(it, is_pad) || input.press_works(press, it))
        };
        match self.conflict {
            Conflict::Swap if old.is_none() && conflicts.iter().any(needs_it) => return None,
            Conflict::Refuse if !conflicts.is_empty() => return None,
            Conflict::Swap => conflicts
                .iter()
                .for_each(|it| it.give_up(input, press, old)),
            _ => {}
        }
        let own = self.target.bindings(input.actions());
        let mut spare = old;
        let mut bindings = Vec::from_iter(own.iter().filter_map(|&it| match self.slot {
            _ if Some(it) == old => Some(new),
            _ if !self.is_on_device(it, is_pad) => Some(it),
            None => None,
            // The action's other slot has it, so the two change places.
            Some(_) if input.press_works(press, it) => spare.take().or(Some(new)),
            Some(_) => Some(it),
        }));
        if !bindings.contains(&new) {
            bindings.push(new);
        }
        self.target.set(input.actions_mut(), bindings);
        Some(new)
    }
}
