use stage::Cloner;
use stage::prelude::*;
use stage::ui::{Ui, UiEvent};

use super::options::Options;
use super::{Title, widgets};
use crate::salvage::Mission;
use crate::salvage::kit::GOLD;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Resume,
    Restart,
    Options,
    Leave,
}

/// Freezes the flight, which still shows.
#[derive(Clone)]
pub(crate) struct Pause {
    mission: Mission,
    ui: Ui<Item>,
}

impl Pause {
    pub(crate) fn new(mission: Mission) -> Self {
        Self {
            mission,
            ui: Ui::default(),
        }
    }
}

impl Scene<Context> for Pause {
    fn cover(&self) -> Cover {
        Cover::PausingOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let items = [
            (Item::Resume, "Resume"),
            (Item::Restart, "Restart"),
            (Item::Options, "Options"),
            (Item::Leave, "Leave"),
        ];
        self.ui = widgets::dialog(ctx, "Paused", GOLD, [widgets::buttons(items)])?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        let event = match ctx.input.consume("pause") {
            true => Some(UiEvent::Back),
            false => widgets::answer(ctx, &mut self.ui)?,
        };
        match event {
            Some(UiEvent::Pressed(Item::Resume) | UiEvent::Back) => ctx.scenes.pop(),
            Some(UiEvent::Pressed(Item::Restart)) => ctx.scenes.fade(0.4).pop().restart(),
            Some(UiEvent::Pressed(Item::Options)) => {
                ctx.scenes.replace(Options::new(Some(self.mission)))
            }
            Some(UiEvent::Pressed(Item::Leave)) => {
                ctx.scenes.fade(0.5).reset(Title::after(self.mission))
            }
            _ => return Ok(()),
        };
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}
