use stage::Cloner;
use stage::prelude::*;
use stage::ui::{Edges, Ui, UiEvent, Widget, image, row};

use super::hangar::Hangar;
use super::widgets::{self, line};
use crate::look::{MIST, NIGHT, PAPER};
use crate::salvage::kit::{GOLD, GREEN, QUIET, clock};
use crate::salvage::{CAVERNS, FlightScene, Mission, Records};

/// The choice of cavern.
#[derive(Clone)]
pub(super) struct Chart {
    /// The chosen ship, and the cavern to start the focus on.
    suggested: Mission,
    /// A card's id is the index of its cavern.
    ui: Ui<usize>,
}

impl Chart {
    pub(super) fn new(suggested: Mission) -> Self {
        Self {
            suggested,
            ui: Ui::default(),
        }
    }

    fn mission(&self, index: usize) -> Mission {
        Mission {
            cavern: &CAVERNS[index],
            ..self.suggested
        }
    }

    fn card(&self, ctx: &mut Context, index: usize) -> Result<Widget<usize>> {
        let (mission, cavern) = (self.mission(index), &CAVERNS[index]);
        let records: Records = ctx.saves.load_or_default(Records::SLOT);
        let best = match records.best(mission) {
            Some(best) => line(&format!("Best {}", clock(best)), GREEN),
            None => line("Not flown", MIST),
        };
        let map = image(ctx.load::<Texture>(&format!("{}-chart.png", cavern.stem))?);
        let content = [
            map.color(NIGHT)
                .min_height(60.0)
                .margin(Edges::new(0.0, 0.0, 0.0, 5.0)),
            line(cavern.name, PAPER),
            line(cavern.grade, QUIET),
            best.grow(),
        ];
        let card = widgets::card(index, vec2(108.0, 116.0), content);
        Ok(if mission == self.suggested {
            card.autofocus()
        } else {
            card
        })
    }
}

impl Scene<Context> for Chart {
    fn cover(&self) -> Cover {
        Cover::LiveOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let cards = (0..CAVERNS.len()).map(|index| self.card(ctx, index));
        let cards = row(cards.collect::<Result<Vec<_>>>()?).gap(8.0);
        let ship = line(&format!("Flying the {}", self.suggested.model.name), QUIET);
        let content = [cards, ship.height(12.0)];
        self.ui = widgets::dialog(ctx, "Choose a cavern", GOLD, content)?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match widgets::answer(ctx, &mut self.ui)? {
            Some(UiEvent::Pressed(index)) => {
                _ = (ctx.scenes.fade(0.5)).reset(FlightScene::new(self.mission(index)));
            }
            Some(UiEvent::Back) => _ = ctx.scenes.replace(Hangar::default()),
            _ => {}
        }
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}
