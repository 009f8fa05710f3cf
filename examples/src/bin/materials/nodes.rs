//! The top row: effects on single nodes.

use std::f32::consts::TAU;

use stage::effects::{Dissolve, Outline, PaletteSwap, Shadow, StageEffects};
use stage::prelude::*;
use stage::tree::{Ease, Sequence, Sequences};
use stage_examples::look::{ACCENTS, MIST, NIGHT, PAPER};

use super::card;

/// The tones of the traveller's cloak, and three others for it.
const CLOAKS: [[u32; 4]; 4] = [
    [0x8a2d3b, 0xc94a3a, 0xf0743e, 0xffb072],
    [0x1c4a45, 0x2a7350, 0x48a356, 0x94d16a],
    [0x174a70, 0x1f7fa6, 0x3fc1d6, 0xc2fbf5],
    [0x6e2a63, 0xb04180, 0xe8699c, 0xffb8cf],
];

pub(crate) struct NodeCards {
    outlined: NodeId,
    flashing: NodeId,
}

fn top_card(ctx: &mut Context, column: u32, title: &str) -> Result<NodeId> {
    Ok(card(ctx, uvec2(column, 0), UVec2::ONE, title)?.0)
}

fn sprite(ctx: &mut Context, card: NodeId, art: impl Into<Region>, scale: f32) -> Result<NodeId> {
    let place = Place {
        scale: Vec2::splat(scale),
        ..Place::sprite(art.into()).centered().at(vec2(64.0, 68.0))
    };
    Ok(ctx.stage.node_add(Some(card), place)?)
}

impl NodeCards {
    pub(crate) fn add(ctx: &mut Context, lake: Texture) -> Result<Self> {
        let treasure = Sheet::grid(ctx.load::<Texture>("treasure.png")?, uvec2(48, 48))?;

        let card = top_card(ctx, 0, "Outline")?;
        let outlined = sprite(ctx, card, treasure.frame(0), 2.0)?;
        ctx.stage.node_mut(outlined)?.move_by(vec2(0.0, -14.0));
        ctx.stage.effect_add(outlined, Outline::new(PAPER, 1.0))?;
        let style = TextStyle::sized(20.0).colored(NIGHT).centered();
        let label = ctx.label_add(Some(card), vec2(64.0, 124.0), "Rare ring", &style)?;
        ctx.stage.effect_add(label, Outline::new(ACCENTS[1], 2.0))?;

        let card = top_card(ctx, 1, "Shadow")?;
        let table = Shape::rounded_rect(Rect::new(0.0, 0.0, 128.0, 140.0), 4.0).fill(MIST);
        ctx.stage.shape_add(Some(card), Vec2::ZERO, table)?;
        let key = sprite(ctx, card, treasure.frame(1), 2.0)?;
        ctx.stage.tween(key, Tween::turn_by(TAU, 9.0).forever())?;
        let shadow = Shadow {
            softness: 2.0,
            ..Shadow::new(vec2(4.0, 5.0))
        };
        ctx.stage.effect_add(key, shadow)?;

        let (card, robot) = (
            top_card(ctx, 2, "Flash")?,
            ctx.load::<Texture>("walker.png")?,
        );
        let flashing = sprite(
            ctx,
            card,
            Region::new(robot, UVec2::ZERO, uvec2(24, 32))?,
            3.0,
        )?;

        add_palettes(ctx)?;

        let (card, star) = (
            top_card(ctx, 4, "Dissolve")?,
            ctx.load::<Texture>("star.png")?,
        );
        let star = sprite(ctx, card, star, 1.25)?;
        let dissolve = Dissolve {
            size: 9.0,
            edge_color: ACCENTS[4],
            ..Dissolve::default()
        };
        ctx.stage.effect_add(star, dissolve)?;
        let burn = Tween::value("dissolve_amount", 1.0, 1.6).ease(Ease::InSine);
        ctx.stage.tween(star, burn.yoyo().forever())?;

        let card = top_card(ctx, 5, "Mask")?;
        let view = Region::new(lake, uvec2(30, 40), uvec2(128, 140))?;
        let view = ctx.stage.node_add(Some(card), Place::sprite(view))?;
        let mask = sprite(ctx, card, treasure.frame(3), 2.7)?;
        ctx.stage
            .tween(mask, Tween::turn_by(-TAU, 14.0).forever())?;
        ctx.stage.set_mask(view, Some(mask))?;

        Ok(Self { outlined, flashing })
    }

    pub(crate) fn play(&self, ctx: &mut Context, round: usize) -> Result {
        let outline = Outline::new(ACCENTS[(round + 3) % 5], 2.0);
        (ctx.stage).effect_tween(self.outlined, outline, 0.5, Ease::OutQuad)?;
        let color = [Color::hex(0xff4060), Color::WHITE][round % 2];
        ctx.stage.flash(self.flashing, color, 1.2)?;
        Ok(())
    }
}

fn add_palettes(ctx: &mut Context) -> Result {
    let card = top_card(ctx, 3, "Palette swap")?;
    let poses = Sheet::grid(ctx.load::<Texture>("valley/traveller.png")?, uvec2(32, 40))?;
    let walk = Sequences::new([("walk", Sequence::new(&poses.frames()[10..18], 10.0))])?;
    let places = [(34.0, 38.0), (98.0, 38.0), (34.0, 102.0), (98.0, 102.0)];
    for (cloak, pos) in CLOAKS.into_iter().zip(places) {
        let traveller = sprite(ctx, card, poses.frame(9), 2.0)?;
        ctx.stage.node_mut(traveller)?.set_pos(pos.into());
        ctx.stage.play(traveller, &walk, "walk")?;
        let [old, new] = [CLOAKS[0], cloak].map(|tones| tones.map(Color::hex));
        (ctx.stage).effect_add(traveller, PaletteSwap::new(old.into_iter().zip(new)))?;
    }
    Ok(())
}
