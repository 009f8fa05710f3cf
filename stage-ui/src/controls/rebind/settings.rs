use stage_input::{Binding, PadId};

use super::bindings::Target;
use crate::Text;

/// Says what a [`rebind`](crate::rebind) control changes, and how.
///
/// It listens to the keyboard and the mouse, unless it is told otherwise.
///
/// ```
/// use stage_ui::{Conflict, Rebind};
///
/// let jump = Rebind::action("jump").for_pad().on_conflict(Conflict::Refuse);
/// let walk_left = Rebind::axis_negative("walk").slot(1).prompt("Choose a key");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rebind {
    pub(super) target: Target,
    pub(super) takes_keys: bool,
    pub(super) takes_mouse: bool,
    pub(super) takes_pads: bool,
    pub(super) pad: Option<PadId>,
    pub(super) slot: Option<usize>,
    pub(super) conflict: Conflict,
    pub(super) among: Option<Vec<String>>,
    pub(super) cancel: Option<String>,
    pub(super) timeout: f32,
    pub(super) prompt: Option<Text>,
    pub(super) unbound: Text,
    pub(super) name: fn(Binding) -> Text,
}

/// What happens when the player chooses a key or a button that another action or axis has.
/// In each case there is a [`BindingConflict`](crate::UiEvent::BindingConflict) event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conflict {
    /// The other one gets the binding that this one had. If this one had none to give, and the
    /// other would be left with none on that device, nothing changes.
    #[default]
    Swap,
    /// Nothing changes.
    Refuse,
    /// Both have it.
    Share,
}

impl Rebind {
    /// For the action of this name.
    pub fn action(name: &str) -> Self {
        Self::new(Target::Action(name.into()))
    }

    /// For what pulls an axis towards -1.
    pub fn axis_negative(name: &str) -> Self {
        Self::new(Target::Negative(name.into()))
    }

    /// For what pulls an axis towards 1.
    pub fn axis_positive(name: &str) -> Self {
        Self::new(Target::Positive(name.into()))
    }

    fn new(target: Target) -> Self {
        Self {
            target,
            takes_keys: true,
            takes_mouse: true,
            takes_pads: false,
            pad: None,
            slot: None,
            conflict: Conflict::default(),
            among: None,
            cancel: None,
            timeout: 5.0,
            prompt: None,
            unbound: "-".into(),
            name: |binding| binding.to_string().into(),
        }
    }

    /// Listens to gamepads in place of the keyboard and the mouse.
    pub fn for_pad(mut self) -> Self {
        (self.takes_keys, self.takes_mouse, self.takes_pads) = (false, false, true);
        self
    }

    /// As [`for_pad`](Self::for_pad), for one player's pad. The binding is limited to that pad.
    pub fn on_pad(mut self, pad: PadId) -> Self {
        self.pad = Some(pad);
        self.for_pad()
    }

    /// Listens to gamepads too, and shows both bindings, as in "Space / Pad South".
    pub fn with_pad(mut self) -> Self {
        self.takes_pads = true;
        self
    }

    /// Takes no mouse button and no turn of the wheel. They cancel.
    pub fn without_mouse(mut self) -> Self {
        self.takes_mouse = false;
        self
    }

    /// Shows and replaces only the device's binding with this index, for a first and a second key.
    /// Otherwise it shows the first, and replaces them all.
    pub fn slot(mut self, index: usize) -> Self {
        self.slot = Some(index);
        self
    }

    /// Sets what happens when another action or axis has the binding. They swap by default.
    pub fn on_conflict(mut self, conflict: Conflict) -> Self {
        self.conflict = conflict;
        self
    }

    /// Looks for conflicts only in the actions and axes with these names, such as those for driving.
    ///
    /// By default it looks in all of them, except that the [menu's](crate::Command) and the game's
    /// never conflict with each other.
    pub fn among(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.among = Some(names.into_iter().map(Into::into).collect());
        self
    }

    /// Lets this action cancel, as Escape does. Its bindings then cannot be given away.
    pub fn cancel_with(mut self, action: &str) -> Self {
        self.cancel = Some(action.into());
        self
    }

    /// Sets how many seconds it listens for, which is 5 by default. It can be infinite.
    pub fn timeout(mut self, seconds: f32) -> Self {
        self.timeout = seconds;
        self
    }

    /// Sets what it says while it listens, in place of the English "Press a key".
    pub fn prompt(mut self, text: impl Into<Text>) -> Self {
        self.prompt = Some(text.into());
        self
    }

    /// Sets what it says when there is no binding, in place of a dash.
    pub fn unbound(mut self, text: impl Into<Text>) -> Self {
        self.unbound = text.into();
        self
    }

    /// Sets how a binding is written: as a message of the game's, say, or as a picture in rich text.
    pub fn names(mut self, name: fn(Binding) -> Text) -> Self {
        self.name = name;
        self
    }

    pub(super) fn takes(&self, press: Binding) -> bool {
        match press {
            Binding::Physical(_) => self.takes_keys,
            _ if press.is_on_pad() => self.takes_pads && self.is_own_pad(press),
            _ => self.takes_mouse,
        }
    }

    /// False for a control of another player's pad.
    pub(super) fn is_own_pad(&self, binding: Binding) -> bool {
        (self.pad.zip(binding.pad())).is_none_or(|(own, pad)| own == pad)
    }

    pub(super) fn prompt_text(&self) -> Text {
        let usual = match (self.takes_keys, self.takes_pads) {
            (true, true) => "Press a key or button",
            (true, false) => "Press a key",
            (false, _) => "Press a button",
        };
        self.prompt.clone().unwrap_or_else(|| usual.into())
    }
}
