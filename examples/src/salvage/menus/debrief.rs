use stage::prelude::*;
use stage::scene::{Cover, Menu, MenuEvent};

use super::{Title, widgets};
use crate::look::PAPER;
use crate::salvage::kit::{GOLD, GREEN, ORANGE, QUIET, clock};
use crate::salvage::{FlightScene, Mission, Records};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Next(Mission),
    Again,
    Leave,
}

/// Says how a flight ended, and offers the next.
pub(crate) struct Debrief {
    mission: Mission,
    /// The time taken, if it was won.
    seconds: Option<f32>,
    new_record: bool,
    menu: Menu<Item>,
}

impl Debrief {
    pub(crate) fn new(mission: Mission, seconds: Option<f32>, new_record: bool) -> Self {
        Self {
            mission,
            seconds,
            new_record,
            menu: Menu::new(),
        }
    }
}

impl Scene<Context> for Debrief {
    fn cover(&self) -> Cover {
        Cover::PausingOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let name = self.mission.cavern.name;
        let best = ctx
            .saves
            .load_or_default::<Records>(Records::SLOT)
            .best(self.mission);
        let (heading, color, summary) = match self.seconds {
            Some(seconds) => ("Docked!", GREEN, format!("{name} in {}", clock(seconds))),
            None => ("Wrecked", ORANGE, format!("{name} keeps its cargo")),
        };
        let (remark, tone) = match best {
            _ if self.new_record => ("A new best time!".into(), GOLD),
            Some(best) => (format!("Your best is {}", clock(best)), QUIET),
            None => ("To brake, turn and thrust".into(), QUIET),
        };
        let next = self.seconds.and(self.mission.next());
        let mut items = Vec::from_iter(next.map(|mission| (Item::Next(mission), "Next cavern")));
        items.extend([(Item::Again, "Fly again"), (Item::Leave, "Leave")]);

        let top = widgets::panel(
            ctx,
            vec2(192.0, 74.0 + 20.0 * items.len() as f32),
            heading,
            color,
        )?;
        widgets::line(ctx, top + 34.0, &summary, PAPER)?;
        widgets::line(ctx, top + 47.0, &remark, tone)?;
        self.menu = widgets::buttons(ctx, top + 66.0, &items)?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match widgets::work(ctx, &mut self.menu)? {
            Some(MenuEvent::Chosen(Item::Next(mission))) => {
                ctx.scenes.fade(0.5).reset(FlightScene::new(mission))
            }
            Some(MenuEvent::Chosen(Item::Again)) => ctx.scenes.fade(0.4).pop().restart(),
            Some(MenuEvent::Chosen(Item::Leave) | MenuEvent::Back) => {
                ctx.scenes.fade(0.5).reset(Title::after(self.mission))
            }
            _ => return Ok(()),
        };
        Ok(())
    }
}
