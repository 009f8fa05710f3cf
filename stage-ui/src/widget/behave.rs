use crate::{Text, Widget};

/// Behaviour.
impl<Id> Widget<Id> {
    /// With false, it shows dimmed, and neither it nor its children take input.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.spec.disabled = !enabled;
        self
    }

    /// With false, it does not show and takes no room.
    pub fn visible(mut self, visible: bool) -> Self {
        self.spec.hidden = !visible;
        self
    }

    /// Lets it take the focus. The links of a label can then be chosen with Left and Right.
    pub fn focusable(self) -> Self {
        self.with_role(|role| (role.interactive, role.focusable) = (true, true))
    }

    /// Gives it the focus when it appears, in place of the first control.
    pub fn autofocus(self) -> Self {
        self.with_role(|role| role.autofocus = true)
    }

    /// Makes any widget act as a button, with [`Pressed`](crate::UiEvent::Pressed) events.
    pub fn pressable(self) -> Self {
        self.focusable().with_role(|role| role.pressable = true)
    }

    /// Shows this text once the mouse or the focus has rested on it, also while it is disabled.
    pub fn tooltip(mut self, text: impl Into<Text>) -> Self {
        self.spec.tooltip = Some(Box::new(text.into()));
        self
    }

    /// Reports what pointers and the wheel do in it and in its children, as
    /// [`Pointer`](crate::UiEvent::Pointer) and [`Wheel`](crate::UiEvent::Wheel) events.
    pub fn listens(self) -> Self {
        self.with_role(|role| role.listens = true)
    }

    /// Lets the player pick it up and drop it on any target, by pointer, keys or pad.
    pub fn draggable(self) -> Self {
        self.draggable_as(u32::MAX)
    }

    /// As [`draggable`](Self::draggable), for targets that accept one of these kinds. Each bit is a
    /// kind of the game's own choosing. With none, it cannot be picked up.
    pub fn draggable_as(self, kinds: u32) -> Self {
        self.focusable().with_role(|role| role.drag_kinds = kinds)
    }

    /// Lets the player drop anything on it.
    pub fn drop_target(self) -> Self {
        self.drop_target_for(u32::MAX)
    }

    /// Lets the player drop what is [one of these kinds](Self::draggable_as) on it.
    pub fn drop_target_for(self, kinds: u32) -> Self {
        self.focusable().with_role(|role| role.drop_kinds = kinds)
    }

    /// Keeps a [`modal`](crate::modal) open when the player goes back.
    pub fn persistent(self) -> Self {
        self.with_role(|role| role.persistent = true)
    }
}
