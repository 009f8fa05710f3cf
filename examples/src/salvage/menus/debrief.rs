use stage::Cloner;
use stage::prelude::*;
use stage::ui::{Ui, UiEvent, column};

use super::{Title, widgets};
use crate::look::PAPER;
use crate::salvage::kit::{GOLD, GREEN, ORANGE, QUIET, clock};
use crate::salvage::{FlightScene, Mission, Records};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Next,
    Again,
    Leave,
}

/// Says how a flight ended, and offers the next.
#[derive(Clone)]
pub(crate) struct Debrief {
    mission: Mission,
    /// The time taken, if it was won.
    seconds: Option<f32>,
    new_record: bool,
    ui: Ui<Item>,
}

impl Debrief {
    pub(crate) fn new(mission: Mission, seconds: Option<f32>, new_record: bool) -> Self {
        Self {
            mission,
            seconds,
            new_record,
            ui: Ui::default(),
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
        let mut items = Vec::from_iter(next.map(|_| (Item::Next, "Next cavern")));
        items.extend([(Item::Again, "Fly again"), (Item::Leave, "Leave")]);

        let lines = column([widgets::line(&summary, PAPER), widgets::line(&remark, tone)]);
        let content = [lines.min_width(168.0).height(28.0), widgets::buttons(items)];
        self.ui = widgets::dialog(ctx, heading, color, content)?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match widgets::answer(ctx, &mut self.ui)? {
            Some(UiEvent::Pressed(Item::Next)) => {
                let next = self.mission.next().unwrap_or(self.mission);
                ctx.scenes.fade(0.5).reset(FlightScene::new(next))
            }
            Some(UiEvent::Pressed(Item::Again)) => ctx.scenes.fade(0.4).pop().restart(),
            Some(UiEvent::Pressed(Item::Leave) | UiEvent::Back) => {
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
