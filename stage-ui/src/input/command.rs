use stage_core::glam::Vec2;
use stage_input::{Binding, Input, Key, PadAxis, PadButton};

/// What keys and pads can tell an interface.
///
/// Each has the usual keys and buttons until the game binds its [`action`](Self::action). The first six
/// are the actions of a `Menu` too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `menu_up`: Up, or up on the d-pad or the left stick.
    Up,
    /// `menu_down`: likewise.
    Down,
    /// `menu_left`: likewise.
    Left,
    /// `menu_right`: likewise.
    Right,
    /// `menu_confirm`: Enter, Space, or the pad's south button.
    Confirm,
    /// `menu_back`: Escape, or the pad's east button.
    Back,
    /// `menu_next`: Tab.
    Next,
    /// `menu_previous`: Shift and Tab.
    Previous,
    /// `menu_page_up`: Page Up, or the left trigger.
    PageUp,
    /// `menu_page_down`: Page Down, or the right trigger.
    PageDown,
    /// `menu_first`: Home.
    First,
    /// `menu_last`: End.
    Last,
    /// `menu_previous_tab`: the left bumper.
    PreviousTab,
    /// `menu_next_tab`: the right bumper.
    NextTab,
    /// `menu_grab`: G, or the pad's west button. It picks up what Confirm would press.
    Grab,
}

impl Command {
    pub(crate) const ALL: [Self; 15] = {
        use Command::*;
        [
            Up,
            Down,
            Left,
            Right,
            Confirm,
            Back,
            Next,
            Previous,
            PageUp,
            PageDown,
            First,
            Last,
            PreviousTab,
            NextTab,
            Grab,
        ]
    };
    pub(crate) const DIRECTIONS: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The name of its action.
    pub fn action(self) -> &'static str {
        self.description().0
    }

    /// What gives it, unless the game has bound its action: keys first, and then a pad's controls.
    pub fn default_bindings(self) -> &'static [Binding] {
        self.description().1
    }

    fn description(self) -> (&'static str, &'static [Binding]) {
        use Binding::{Key as K, Logical, Pad, PadNegative as Minus, PadPositive as Plus};
        use PadAxis::{LeftTrigger, LeftX, LeftY, RightTrigger};
        use PadButton as B;

        match self {
            Self::Up => (
                "menu_up",
                &[K(Key::Up), Pad(None, B::Up), Minus(None, LeftY)],
            ),
            Self::Down => (
                "menu_down",
                &[K(Key::Down), Pad(None, B::Down), Plus(None, LeftY)],
            ),
            Self::Left => (
                "menu_left",
                &[K(Key::Left), Pad(None, B::Left), Minus(None, LeftX)],
            ),
            Self::Right => (
                "menu_right",
                &[K(Key::Right), Pad(None, B::Right), Plus(None, LeftX)],
            ),
            Self::Confirm => (
                "menu_confirm",
                &[
                    K(Key::Enter),
                    K(Key::KpEnter),
                    K(Key::Space),
                    Pad(None, B::South),
                ],
            ),
            Self::Back => ("menu_back", &[K(Key::Escape), Pad(None, B::East)]),
            Self::Next => ("menu_next", &[K(Key::Tab)]),
            Self::Previous => ("menu_previous", &[]),
            Self::PageUp => ("menu_page_up", &[K(Key::PageUp), Plus(None, LeftTrigger)]),
            Self::PageDown => (
                "menu_page_down",
                &[K(Key::PageDown), Plus(None, RightTrigger)],
            ),
            Self::First => ("menu_first", &[K(Key::Home)]),
            Self::Last => ("menu_last", &[K(Key::End)]),
            Self::PreviousTab => ("menu_previous_tab", &[Pad(None, B::LeftBumper)]),
            Self::NextTab => ("menu_next_tab", &[Pad(None, B::RightBumper)]),
            Self::Grab => ("menu_grab", &[Logical(Key::G), Pad(None, B::West)]),
        }
    }

    pub(super) fn repeats(self) -> bool {
        !matches!(self, Self::Confirm | Self::Back | Self::Grab)
    }

    /// The key that closed a dialog is still down in the next tick, and must not make the hero jump.
    pub(super) fn consume_until_released(self, input: &mut Input) {
        let (action, defaults) = self.description();
        match input.actions().bindings(action) {
            [] => defaults
                .iter()
                .for_each(|&it| input.consume_until_released(it)),
            _ => input.consume_until_released(action),
        }
    }

    /// Whether it was given in this tick.
    pub(super) fn is_given(self, input: &Input) -> bool {
        let repeats = self.repeats();
        let (action, defaults) = self.description();
        match input.actions().bindings(action) {
            [] => (defaults.iter())
                .any(|&it| input.pressed(it) || (repeats && input.pressed_or_repeated(it))),
            _ => input.pressed(action) || (repeats && input.pressed_or_repeated(action)),
        }
    }

    /// Hides its keys and buttons from the game for the rest of the tick, also from axes.
    pub(super) fn consume(self, input: &mut Input) {
        let (action, defaults) = self.description();
        match input.actions().bindings(action) {
            [] => defaults.iter().for_each(|&it| input.consume_held(it)),
            _ => input.consume_held(action),
        }
    }

    pub(crate) fn direction(self) -> Option<Vec2> {
        let index = Self::DIRECTIONS.iter().position(|&it| it == self)?;
        Some([Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X][index])
    }
}
