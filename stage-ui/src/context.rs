use stage_core::Stage;
use stage_core::glam::Vec2;
use stage_input::Input;
use stage_text::Fonts;

use crate::UiState;

/// What an interface works with. The `Context` of `stage` is one, and so is [`Standalone`].
pub trait UiContext {
    /// Lends its parts, all at once.
    fn ui_parts(&mut self) -> UiParts<'_>;

    /// How many seconds the current tick counts for, also while the game's time is stopped.
    fn ui_seconds(&self) -> f32;
}

/// The parts of a [`UiContext`].
#[derive(Debug)]
#[non_exhaustive]
pub struct UiParts<'a> {
    /// The tree that holds the interface.
    pub stage: &'a mut Stage,
    /// The fonts of its labels.
    pub fonts: &'a mut Fonts,
    /// This tick's input. What the interface takes is consumed.
    pub input: &'a mut Input,
    /// The theme and the language.
    pub state: &'a mut UiState,
    /// The size of the screen, in logical units.
    pub screen: Vec2,
}

impl<'a> UiParts<'a> {
    /// Gathers them.
    pub fn new(
        stage: &'a mut Stage,
        fonts: &'a mut Fonts,
        input: &'a mut Input,
        state: &'a mut UiState,
        screen: Vec2,
    ) -> Self {
        Self {
            stage,
            fonts,
            input,
            state,
            screen,
        }
    }

    pub(crate) fn reborrow(&mut self) -> UiParts<'_> {
        UiParts::new(self.stage, self.fonts, self.input, self.state, self.screen)
    }
}

/// For a tree that is not its context's current one. No time passes in it.
impl UiContext for UiParts<'_> {
    fn ui_parts(&mut self) -> UiParts<'_> {
        self.reborrow()
    }

    fn ui_seconds(&self) -> f32 {
        0.0
    }
}

/// A context for using this crate without the runtime of `stage`.
///
/// On each tick, begin that of the input and of the tree, give the tree its
/// [pointer samples](Stage::update_pointers), and call [`Ui::update`](crate::Ui::update). After the
/// game's own changes, call [`refresh_interfaces`](crate::refresh_interfaces).
#[derive(Debug)]
#[non_exhaustive]
pub struct Standalone {
    /// The tree. Interfaces fill its [screen](Stage::set_screen_size).
    pub stage: Stage,
    /// The fonts.
    pub fonts: Fonts,
    /// The input.
    pub input: Input,
    /// The theme and the language.
    pub ui: UiState,
    /// The length of a tick, which is a sixtieth of a second at first.
    pub dt: f32,
}

impl Standalone {
    /// An empty tree on a screen of this size.
    pub fn new(screen: Vec2) -> Self {
        let mut stage = Stage::new();
        stage.set_screen_size(screen);
        Self {
            stage,
            fonts: Fonts::new(),
            input: Input::new(),
            ui: UiState::default(),
            dt: 1.0 / 60.0,
        }
    }
}

impl UiContext for Standalone {
    fn ui_parts(&mut self) -> UiParts<'_> {
        let screen = self.stage.screen_size();
        let Self {
            stage,
            fonts,
            input,
            ui,
            ..
        } = self;
        UiParts::new(stage, fonts, input, ui, screen)
    }

    fn ui_seconds(&self) -> f32 {
        self.dt
    }
}
