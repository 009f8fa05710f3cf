//! Shapes, a nine-slice, a repeating sprite and particles. Click for a burst.

use std::f32::consts::{PI, TAU};

use stage::math::{direction, sin};
use stage::paint::{Cap, Emitter, Join, NineSlice, Repeat, SpawnArea};
use stage::prelude::*;
use stage::tree::{Blend, Ease};
use stage_examples::look::{self, ACCENTS, PAPER};

pub(crate) struct Paint {
    grass: NodeId,
    confetti: NodeId,
}

fn add_shapes(ctx: &mut Context) -> Result {
    look::panel(ctx, Rect::new(20.0, 20.0, 760.0, 170.0), "Shapes")?;
    let square = Rect::from_center_size(Vec2::ZERO, Vec2::splat(84.0));
    let star: Vec<_> = (0..10)
        .map(|point| direction(point as f32 * TAU / 10.0) * [50.0, 23.0][point % 2])
        .collect();
    let zigzag = [(-42.0, 34.0), (-18.0, -34.0), (8.0, 28.0), (42.0, -30.0)].map(Vec2::from);
    let shapes = [
        Shape::rect(square).fill(ACCENTS[0]),
        Shape::rounded_rect(square, 22.0)
            .fill(ACCENTS[1].with_alpha(0.25))
            .stroke(5.0, ACCENTS[1]),
        Shape::circle(Vec2::ZERO, 45.0)
            .fill(ACCENTS[2])
            .stroke(4.0, PAPER),
        Shape::polyline(&zigzag)
            .stroke(12.0, ACCENTS[3])
            .cap(Cap::Round)
            .join(Join::Round),
        Shape::polygon(&star)
            .fill(ACCENTS[4])
            .stroke(3.0, PAPER)
            .join(Join::Round),
    ];
    for (column, shape) in shapes.into_iter().enumerate() {
        let node = ctx
            .stage
            .shape_add(None, vec2(110.0 + 145.0 * column as f32, 115.0), shape)?;
        if column % 4 == 0 {
            ctx.stage.tween(node, Tween::turn_by(TAU, 12.0).forever())?;
        }
    }
    Ok(())
}

/// Returns the repeating sprite.
fn add_patches(ctx: &mut Context) -> Result<NodeId> {
    look::panel(ctx, Rect::new(20.0, 210.0, 300.0, 175.0), "Nine-slice")?;
    let frame = NineSlice::new(ctx.load::<Texture>("panel.png")?, [8; 4])?.scaled(3.0);
    let frame = ctx
        .stage
        .nine_slice_add(None, Rect::new(34.0, 246.0, 110.0, 70.0), frame)?;
    ctx.stage.tween(
        frame,
        Tween::size(vec2(272.0, 126.0), 1.5)
            .ease(Ease::InOutCubic)
            .yoyo()
            .forever(),
    )?;

    look::panel(
        ctx,
        Rect::new(20.0, 405.0, 300.0, 175.0),
        "Repeating sprite",
    )?;
    let grass = Repeat::new(ctx.load::<Texture>("grass.png")?);
    let grass = ctx
        .stage
        .repeat_add(None, Rect::new(34.0, 441.0, 136.0, 62.0), grass)?;
    ctx.stage.node_mut(grass)?.set_scale(Vec2::splat(2.0));
    Ok(grass)
}

/// Returns the emitter that answers clicks.
fn add_particles(ctx: &mut Context) -> Result<NodeId> {
    look::panel(
        ctx,
        Rect::new(340.0, 210.0, 440.0, 370.0),
        "Particles: click anywhere",
    )?;
    let glow: Texture = ctx.load("glow.png")?;
    ctx.resources.texture_set_filter(glow, Filter::Linear)?;
    let upward = |spread: f32| -PI / 2.0 - spread..-PI / 2.0 + spread;
    let fire = Emitter {
        rate: 130.0,
        life: 0.7..1.3,
        area: SpawnArea::Disc(22.0),
        direction: upward(0.25),
        speed: 40.0..90.0,
        gravity: vec2(0.0, -170.0),
        size: 40.0..64.0,
        size_over_life: vec![0.7, 1.0, 0.15],
        color_over_life: vec![
            ACCENTS[1].with_alpha(0.35),
            ACCENTS[0].with_alpha(0.5),
            Color::hex(0x8a2d3b).with_alpha(0.0),
        ],
        region: Some(glow.into()),
        ..Emitter::default()
    };
    let fountain = Emitter {
        rate: 150.0,
        life: 1.2..1.4,
        direction: upward(0.16),
        speed: 480.0..600.0,
        gravity: vec2(0.0, 720.0),
        size: 7.0..13.0,
        color_over_life: vec![PAPER, ACCENTS[3], ACCENTS[3], ACCENTS[3].with_alpha(0.0)],
        region: Some(glow.into()),
        ..Emitter::default()
    };
    for (x, emitter) in [(440.0, fire), (630.0, fountain)] {
        let node = ctx.stage.emitter_add(None, vec2(x, 530.0), emitter)?;
        ctx.stage.node_mut(node)?.set_blend(Blend::Add);
    }
    let confetti = Emitter {
        capacity: 1_000,
        speed: 80.0..420.0,
        drag: 3.0,
        gravity: vec2(0.0, 300.0),
        spin: -9.0..9.0,
        size: 4.0..9.0,
        color_over_life: ACCENTS
            .into_iter()
            .chain([ACCENTS[4].with_alpha(0.0)])
            .collect(),
        ..Emitter::default()
    };
    Ok(ctx.stage.emitter_add(None, Vec2::ZERO, confetti)?)
}

impl Game for Paint {
    fn ready(ctx: &mut Context) -> Result<Self> {
        add_shapes(ctx)?;
        Ok(Self {
            grass: add_patches(ctx)?,
            confetti: add_particles(ctx)?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let time = ctx.time() as f32;
        if let Some(grass) = ctx.stage.repeat_mut(self.grass) {
            grass.offset = vec2(time * 30.0, sin(time) * 20.0);
        }
        let click = ctx
            .input
            .mouse_pos()
            .filter(|_| ctx.input.pressed(MouseButton::Left));
        if let Some((pos, confetti)) = click.zip(ctx.stage.particles_mut(self.confetti)) {
            confetti.burst_at(pos, 120);
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    look::app("Paint").run::<Paint>()
}
