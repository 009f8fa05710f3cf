use stage::prelude::*;
use stage::scene::{Cover, Menu, MenuEvent};

use super::options::Options;
use super::{Title, widgets};
use crate::salvage::Mission;
use crate::salvage::kit::GOLD;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    Restart,
    Options,
    Leave,
}

/// Freezes the flight, which still shows.
pub(crate) struct Pause {
    mission: Mission,
    menu: Menu<Item>,
}

impl Pause {
    pub(crate) fn new(mission: Mission) -> Self {
        Self {
            mission,
            menu: Menu::new(),
        }
    }
}

impl Scene<Context> for Pause {
    fn cover(&self) -> Cover {
        Cover::PausingOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let top = widgets::panel(ctx, vec2(144.0, 122.0), "Paused", GOLD)?;
        let items = [
            (Item::Resume, "Resume"),
            (Item::Restart, "Restart"),
            (Item::Options, "Options"),
            (Item::Leave, "Leave"),
        ];
        self.menu = widgets::buttons(ctx, top + 36.0, &items)?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        let event = match ctx.input.consume("pause") {
            true => Some(MenuEvent::Back),
            false => widgets::work(ctx, &mut self.menu)?,
        };
        match event {
            Some(MenuEvent::Chosen(Item::Resume) | MenuEvent::Back) => ctx.scenes.pop(),
            Some(MenuEvent::Chosen(Item::Restart)) => ctx.scenes.fade(0.4).pop().restart(),
            Some(MenuEvent::Chosen(Item::Options)) => {
                ctx.scenes.replace(Options::new(Some(self.mission)))
            }
            Some(MenuEvent::Chosen(Item::Leave)) => {
                ctx.scenes.fade(0.5).reset(Title::after(self.mission))
            }
            _ => return Ok(()),
        };
        Ok(())
    }
}
