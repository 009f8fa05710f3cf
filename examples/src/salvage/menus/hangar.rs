use stage::prelude::*;
use stage::scene::{Cover, Menu, MenuEvent, Widget};

use super::chart::Chart;
use super::title::MainMenu;
use super::widgets::{self, MIDDLE};
use crate::look::{NIGHT, PAPER};
use crate::salvage::kit::{BLUE, GOLD, Kit, QUIET, Turning};
use crate::salvage::{CAVERNS, MODELS, Mission, Model};

const CARD: Vec2 = vec2(156.0, 152.0);

/// The choice of ship.
#[derive(Default)]
pub(super) struct Hangar {
    menu: Menu<&'static Model>,
    /// Each ship on show, with its heading.
    stands: Vec<(NodeId, Turning, f32)>,
}

impl Hangar {
    fn add_card(&mut self, ctx: &mut Context, pos: Vec2, model: &'static Model) -> Result {
        let (kit, looks) = (
            Kit::of(ctx)?,
            widgets::card(ctx, Rect::from_pos_size(pos, CARD), model.name)?,
        );
        let (card, middle) = (Some(looks.area), CARD.x / 2.0);
        let frames = Turning::load(ctx, model.name)?;
        let ship = Place {
            scale: Vec2::splat(2.0),
            pickable: false,
            ..frames.place(0.0)
        };
        ctx.stage
            .node_add(card, kit.glow(BLUE, 0.45, 64.0)?.at(vec2(middle, 36.0)))?;
        self.stands.push((
            ctx.stage.node_add(card, ship.at(vec2(middle, 36.0)))?,
            frames,
            0.0,
        ));
        ctx.label_add(card, vec2(middle, 66.0), model.name, &kit.heading(PAPER))?;
        ctx.label_add(card, vec2(middle, 86.0), model.motto, &kit.text(QUIET, 0.5))?;

        let shares = [
            ("Speed", model.thrust / model.drag / 200.0),
            ("Turning", model.turn / 4.5),
            ("Hull", model.hull as f32 / 8.0),
            ("Magnet", model.magnet / 60.0),
        ];
        for ((caption, share), y) in shares.into_iter().zip([102.0, 113.0, 124.0, 135.0]) {
            ctx.label_add(card, vec2(13.0, y), caption, &kit.text(PAPER, 0.0))?;
            for pip in (0..8_u8).map(f32::from) {
                let color = if pip + 0.5 < share * 8.0 { BLUE } else { NIGHT };
                widgets::block(
                    ctx,
                    card,
                    Rect::new(65.0 + pip * 10.0, y + 2.0, 8.0, 5.0),
                    color,
                )?;
            }
        }
        self.menu.add(&mut ctx.stage, model, Widget::Button, looks);
        Ok(())
    }
}

impl Scene<Context> for Hangar {
    fn cover(&self) -> Cover {
        Cover::LiveOverlay
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let top = widgets::panel(ctx, vec2(344.0, 200.0), "Choose a ship", GOLD)?;
        for (model, x) in MODELS.iter().zip([MIDDLE - CARD.x - 4.0, MIDDLE + 4.0]) {
            self.add_card(ctx, vec2(x, top + 36.0), model)?;
        }
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        match widgets::work(ctx, &mut self.menu)? {
            Some(MenuEvent::Chosen(model)) => {
                _ = ctx.scenes.replace(Chart::new(Mission {
                    cavern: &CAVERNS[0],
                    model,
                }));
            }
            Some(MenuEvent::Back) => _ = ctx.scenes.replace(MainMenu::default()),
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for (model, (node, frames, heading)) in MODELS.iter().zip(&mut self.stands) {
            let turning = self.menu.focus() == Some(model);
            *heading = if turning {
                *heading + model.turn * 0.5 * ctx.dt()
            } else {
                0.0
            };
            ctx.stage
                .node_mut(*node)?
                .set_sprite(frames.frame(*heading));
        }
        Ok(())
    }
}
