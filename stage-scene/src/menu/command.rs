use stage_input::{Binding, Input, Key, PadAxis, PadButton};

/// What a player can tell a [`Menu`](crate::Menu).
///
/// Each has the usual keys and pad buttons until the game binds its [`action`](Self::action). The
/// left stick counts as the pad's directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuCommand {
    /// `menu_up`: Up, or up on the pad.
    Up,
    /// `menu_down`: Down, Tab, or down on the pad.
    Down,
    /// `menu_left`: Left, or left on the pad.
    Left,
    /// `menu_right`: Right, or right on the pad.
    Right,
    /// `menu_confirm`: Enter, Space, or the pad's south button.
    Confirm,
    /// `menu_back`: Escape, or the pad's east button.
    Back,
}

impl MenuCommand {
    /// The name of its action.
    pub fn action(self) -> &'static str {
        self.description().0
    }

    /// Whether it was given in this tick. If so, the press is consumed. Directions repeat.
    pub fn take(self, input: &mut Input) -> bool {
        let (action, keys, button) = self.description();
        let repeats = !matches!(self, Self::Confirm | Self::Back);
        if !input.actions().bindings(action).is_empty() {
            return (repeats && input.pressed_or_repeated(action)) | input.consume(action);
        }
        let mut usual = keys
            .iter()
            .map(|&key| Binding::from(key))
            .chain([button.into()])
            .chain(self.stick());
        usual
            .any(|binding| (repeats && input.pressed_or_repeated(binding)) | input.consume(binding))
    }

    fn stick(self) -> Option<Binding> {
        match self {
            Self::Up => Some(PadAxis::LeftY.negative()),
            Self::Down => Some(PadAxis::LeftY.positive()),
            Self::Left => Some(PadAxis::LeftX.negative()),
            Self::Right => Some(PadAxis::LeftX.positive()),
            Self::Confirm | Self::Back => None,
        }
    }

    fn description(self) -> (&'static str, &'static [Key], PadButton) {
        match self {
            Self::Up => ("menu_up", &[Key::Up], PadButton::Up),
            Self::Down => ("menu_down", &[Key::Down, Key::Tab], PadButton::Down),
            Self::Left => ("menu_left", &[Key::Left], PadButton::Left),
            Self::Right => ("menu_right", &[Key::Right], PadButton::Right),
            Self::Confirm => (
                "menu_confirm",
                &[Key::Enter, Key::KpEnter, Key::Space],
                PadButton::South,
            ),
            Self::Back => ("menu_back", &[Key::Escape], PadButton::East),
        }
    }
}
