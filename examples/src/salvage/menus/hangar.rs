use stage::Cloner;
use stage::prelude::*;
use stage::ui::{Align, Ui, UiEvent, Widget, column, label, row, spacer};

use super::chart::Chart;
use super::title::MainMenu;
use super::widgets::{self, block, line};
use crate::look::{NIGHT, PAPER};
use crate::salvage::kit::{BLUE, GOLD, Kit, QUIET, Turning};
use crate::salvage::{CAVERNS, MODELS, Mission};

const CARD: Vec2 = vec2(156.0, 152.0);

/// The choice of ship.
#[derive(Clone, Default)]
pub(super) struct Hangar {
    /// A card's id is the index of its model.
    ui: Ui<usize>,
    /// Each ship on show, with its heading.
    stands: Vec<(NodeId, Turning, f32)>,
}

fn card(index: usize) -> Widget<usize> {
    let model = &MODELS[index];
    let shares = [
        ("Speed", model.thrust / model.drag / 200.0),
        ("Turning", model.turn / 4.5),
        ("Hull", model.hull as f32 / 8.0),
        ("Magnet", model.magnet / 60.0),
    ];
    let bars = shares.map(|(caption, share)| {
        let color = |pip| {
            if f32::from(pip) + 0.5 < share * 8.0 {
                BLUE
            } else {
                NIGHT
            }
        };
        let pips = (0..8_u8).map(|pip| block(color(pip), 8.0, 5.0));
        (row([label(caption).grow()]).children(pips))
            .align(Align::Center)
            .height(11.0)
    });
    let content = [
        spacer(),
        line(model.name, PAPER).text_size(16.0),
        line(model.motto, QUIET).height(14.0),
        column(bars).gap(0.0).padding(vec2(7.0, 1.0)),
    ];
    widgets::card(index, CARD, content)
}

impl Scene<Context> for Hangar {
    fn cover(&self) -> Cover {
        Cover::LiveOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let cards = row((0..MODELS.len()).map(card)).gap(8.0);
        self.ui = widgets::dialog(ctx, "Choose a ship", GOLD, [cards])?;
        let (kit, stand) = (Kit::of(ctx)?, vec2(CARD.x / 2.0, 36.0));
        for (index, model) in MODELS.iter().enumerate() {
            let card = Some(self.ui.node(&ctx.stage, index)?);
            let frames = Turning::load(ctx, model.name)?;
            let ship = Place {
                scale: Vec2::splat(2.0),
                pickable: false,
                ..frames.place(0.0)
            };
            (ctx.stage).node_add(card, kit.glow(BLUE, 0.45, 64.0)?.at(stand))?;
            let ship = ctx.stage.node_add(card, ship.at(stand))?;
            self.stands.push((ship, frames, 0.0));
        }
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match widgets::answer(ctx, &mut self.ui)? {
            Some(UiEvent::Pressed(index)) => {
                let (cavern, model) = (&CAVERNS[0], &MODELS[index]);
                ctx.scenes.replace(Chart::new(Mission { cavern, model }));
            }
            Some(UiEvent::Back) => _ = ctx.scenes.replace(MainMenu::default()),
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let focus = self.ui.focused(&ctx.stage);
        for (index, (node, frames, heading)) in self.stands.iter_mut().enumerate() {
            *heading = if focus == Some(index) {
                *heading + MODELS[index].turn * 0.5 * ctx.dt()
            } else {
                0.0
            };
            ctx.stage
                .node_mut(*node)?
                .set_sprite(frames.frame(*heading));
        }
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}
