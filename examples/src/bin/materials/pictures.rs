//! The cards on the right: effects on finished pictures. In a game they would cover layers.

use std::f32::consts::TAU;

use stage::effects::{Bloom, Blur, ColorGrade, Crt, Pixelate, Vignette, Wipe, WipeShape};
use stage::math::direction;
use stage::paint::Cap;
use stage::prelude::*;
use stage::tree::{Ease, Group, PostId};
use stage_examples::look::{ACCENTS, NIGHT};

use super::card;

pub(crate) struct PictureCards {
    blur: PostId,
    mosaic: PostId,
    veil: NodeId,
}

/// Adds a card with the lake in it. Returns the lake's sprite.
fn lake_card(ctx: &mut Context, cell: UVec2, title: &str, lake: Texture) -> Result<NodeId> {
    let (window, size) = card(ctx, cell, UVec2::ONE, title)?;
    let part = Region::new(lake, uvec2(270, 66), size.as_uvec2())?;
    Ok(ctx.stage.node_add(Some(window), Place::sprite(part))?)
}

impl PictureCards {
    pub(crate) fn add(ctx: &mut Context, lake: Texture) -> Result<Self> {
        let picture = lake_card(ctx, uvec2(3, 1), "Blur", lake)?;
        let blur = ctx.stage.post_add(picture, Blur::new(1.0))?;

        let picture = lake_card(ctx, uvec2(4, 1), "Pixelate", lake)?;
        let mosaic = ctx.stage.post_add(picture, Pixelate::new(2.0))?;

        let picture = lake_card(ctx, uvec2(5, 1), "CRT", lake)?;
        let crt = Crt {
            curvature: 0.8,
            ..Crt::default()
        };
        ctx.stage.post_add(picture, crt)?;

        let picture = lake_card(ctx, uvec2(3, 2), "Grade, vignette", lake)?;
        let moonlight = ColorGrade {
            contrast: 0.3,
            saturation: -0.9,
            shadows: Color::hex(0x081430),
            highlights: Color::hex(0xb8f4ff),
            ..ColorGrade::default()
        };
        ctx.stage.post_add(picture, moonlight)?;
        ctx.stage.post_add(picture, Vignette::new(0.7))?;

        let picture = lake_card(ctx, uvec2(4, 2), "Wipes", lake)?;
        let size = ctx.stage.node(picture)?.size();
        let veil = ctx
            .stage
            .node_add(Some(picture), Place::solid(size, NIGHT))?;

        add_comets(ctx)?;
        Ok(Self { blur, mosaic, veil })
    }

    pub(crate) fn play(&self, ctx: &mut Context, round: usize) -> Result {
        let (stage, side) = (&mut ctx.stage, round % 2);
        stage.post_tween(self.blur, Blur::new([5.0, 1.0][side]), 1.0, Ease::InOutSine)?;
        stage.post_tween(
            self.mosaic,
            Pixelate::new([6.0, 2.0][side]),
            0.6,
            Ease::InOutSine,
        )?;

        // Between scenes, this is `ctx.scenes.wipe(seconds, wipe)`.
        let wipe = Wipe {
            color: NIGHT,
            size: 20.0,
            ..Wipe::new(WipeShape::ALL[(round + 2) % WipeShape::ALL.len()])
        };
        let material = wipe.material()?.with("progress", 0.0)?;
        stage.node_mut(self.veil)?.set_material(&material);
        let close = Tween::value("progress", 1.0, 1.0).ease(Ease::InQuad);
        stage.tween(self.veil, close.yoyo())?;
        Ok(())
    }
}

/// Sparks that circle in a texture which keeps its old frames, with a bloom on what shows it.
fn add_comets(ctx: &mut Context) -> Result {
    let (window, size) = card(ctx, uvec2(5, 2), UVec2::ONE, "Trail, bloom")?;
    let sky = ctx.resources.target_add(size.as_uvec2(), Filter::Linear)?;
    ctx.stage.node_mut(window)?.set_color(NIGHT);
    let shown = ctx
        .stage
        .node_add(Some(window), Place::sprite(sky.texture()))?;
    let bloom = Bloom {
        threshold: 0.3,
        radius: 14.0,
        ..Bloom::new(2.5)
    };
    ctx.stage.post_add(shown, bloom)?;

    let comets = ctx.stage.root_add(Place::default());
    (ctx.stage.node_mut(comets)?).set_group(Group::drawn_into(sky.with_trail(1.0)));
    for (index, color) in ACCENTS.into_iter().enumerate() {
        let radius = 12.0 + 10.5 * index as f32;
        let arc = [0.0, 0.2, 0.4, 0.6].map(|angle| direction(angle) * radius);
        let head = Shape::polyline(&arc).stroke(4.0, color).cap(Cap::Round);
        let comet = ctx.stage.shape_add(Some(comets), size / 2.0, head)?;
        ctx.stage.node_mut(comet)?.set_rotation(index as f32 * 2.4);
        ctx.stage
            .tween(comet, Tween::turn_by(TAU, 1.0 + radius / 30.0).forever())?;
    }
    Ok(())
}
