use stage::prelude::*;
use stage::scene::{Cover, Menu, MenuEvent, Widget};

use super::hangar::Hangar;
use super::widgets::{self, MIDDLE};
use crate::look::{MIST, NIGHT, PAPER};
use crate::salvage::kit::{GOLD, GREEN, Kit, QUIET, clock};
use crate::salvage::{CAVERNS, FlightScene, Mission, Records};

const CARD: Vec2 = vec2(108.0, 116.0);

/// The choice of cavern.
pub(super) struct Chart {
    /// The chosen ship, and the cavern to start the focus on.
    suggested: Mission,
    menu: Menu<Mission>,
}

impl Chart {
    pub(super) fn new(suggested: Mission) -> Self {
        Self {
            suggested,
            menu: Menu::new(),
        }
    }
}

impl Scene<Context> for Chart {
    fn cover(&self) -> Cover {
        Cover::LiveOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let kit = Kit::of(ctx)?;
        let records: Records = ctx.saves.load_or_default(Records::SLOT);
        let top = widgets::panel(ctx, vec2(364.0, 178.0), "Choose a cavern", GOLD)?;
        for (cavern, place) in CAVERNS.iter().zip([-1.0, 0.0, 1.0]) {
            let (mission, middle) = (
                Mission {
                    cavern,
                    ..self.suggested
                },
                CARD.x / 2.0,
            );
            let pos = vec2(MIDDLE + place * (CARD.x + 8.0) - middle, top + 36.0);
            let looks = widgets::card(ctx, Rect::from_pos_size(pos, CARD), cavern.name)?;
            let card = Some(looks.area);
            widgets::block(ctx, card, Rect::new(6.0, 6.0, CARD.x - 12.0, 60.0), NIGHT)?;
            let map = Place::sprite(ctx.load::<Texture>(&format!("{}-chart.png", cavern.stem))?);
            ctx.stage.node_add(
                card,
                Place {
                    pickable: false,
                    ..map.centered().at(vec2(middle, 36.0))
                },
            )?;

            let best = records
                .best(mission)
                .map_or(("Not flown".into(), MIST), |best| {
                    (format!("Best {}", clock(best)), GREEN)
                });
            for (y, (text, color)) in [
                (73.0, (cavern.name, PAPER)),
                (85.0, (cavern.grade, QUIET)),
                (100.0, (&best.0, best.1)),
            ] {
                ctx.label_add(card, vec2(middle, y), text, &kit.text(color, 0.5))?;
            }
            self.menu
                .add(&mut ctx.stage, mission, Widget::Button, looks);
        }
        self.menu.set_focus(&mut ctx.stage, self.suggested);
        widgets::line(
            ctx,
            top + 160.0,
            &format!("Flying the {}", self.suggested.model.name),
            QUIET,
        )?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match widgets::work(ctx, &mut self.menu)? {
            Some(MenuEvent::Chosen(mission)) => {
                _ = ctx.scenes.fade(0.5).reset(FlightScene::new(mission));
            }
            Some(MenuEvent::Back) => _ = ctx.scenes.replace(Hangar::default()),
            _ => {}
        }
        Ok(())
    }
}
