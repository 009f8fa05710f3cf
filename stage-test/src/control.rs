use stage::input::{Actions, Binding, Event, PadButton, PadId};
use stage::prelude::*;

/// What a test can press: a key, a button, a [`Binding`], or an action by its name.
///
/// An action is pressed through its first binding, so the test goes the way that a player's input
/// does, and follows any rebinding.
#[derive(Clone, Debug)]
pub struct Pressable(Target);

#[derive(Clone, Debug)]
enum Target {
    Binding(Binding),
    Action(String),
}

macro_rules! from_bindings {
    ($($type:ty),*) => {$(
        impl From<$type> for Pressable {
            fn from(binding: $type) -> Self {
                Self(Target::Binding(binding.into()))
            }
        }
    )*};
}

from_bindings!(Binding, Key, MouseButton, PadButton);

impl From<&str> for Pressable {
    fn from(action: &str) -> Self {
        Self(Target::Action(action.into()))
    }
}

impl Pressable {
    /// The event that takes it down or up. The wheel has none for up.
    pub(crate) fn event(self, actions: &Actions, down: bool) -> Result<Option<Event>> {
        let binding = match self.0 {
            Target::Binding(binding) => binding,
            Target::Action(name) => *actions.bindings(&name).first().ok_or_else(|| {
                let bound: Vec<_> = actions.iter().map(|(name, _)| name).collect();
                Error::new(format_args!(
                    "nothing is bound to the action {name:?}; the game has {bound:?}"
                ))
            })?,
        };
        Self::event_of(binding, down)
    }

    /// Every binding that it stands for.
    #[cfg(feature = "random-play")]
    pub(crate) fn bindings<'a>(&'a self, actions: &'a Actions) -> &'a [Binding] {
        match &self.0 {
            Target::Binding(binding) => std::slice::from_ref(binding),
            Target::Action(name) => actions.bindings(name),
        }
    }

    pub(crate) fn event_of(binding: Binding, down: bool) -> Result<Option<Event>> {
        let pad = binding.pad().unwrap_or(PadId(0));
        let either = |pressed, released| Some(if down { pressed } else { released });
        let strength = f32::from(down);
        Ok(match binding {
            Binding::Key(key) | Binding::Physical(key) | Binding::Logical(key) => {
                either(Event::KeyDown(key), Event::KeyUp(key))
            }
            Binding::Mouse(button) => either(Event::MouseDown(button), Event::MouseUp(button)),
            Binding::WheelUp => down.then_some(Event::Wheel(Vec2::Y)),
            Binding::WheelDown => down.then_some(Event::Wheel(Vec2::NEG_Y)),
            Binding::Pad(_, button) => {
                either(Event::PadDown(pad, button), Event::PadUp(pad, button))
            }
            Binding::PadPositive(_, axis) => Some(Event::PadMove(pad, axis, strength)),
            Binding::PadNegative(_, axis) => Some(Event::PadMove(pad, axis, -strength)),
            other => {
                return Err(Error::new(format_args!(
                    "the harness cannot press {other:?}"
                )));
            }
        })
    }
}
