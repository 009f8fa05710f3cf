//! Particles and shapes.

use stage::paint::Emitter;
use stage::prelude::*;

use super::edits::ONE_MOVES;
use super::sprites::spot;
use super::{Load, Script};

const IN_VIEW: Load = Load::new("emitters of 60 particles", 300, |ctx, count| {
    emitters(ctx, count, 1.0)
});

pub(super) const LOADS: &[Load] = &[
    IN_VIEW,
    Load::new("emitters, 95% out of view", 300, |ctx, count| {
        emitters(ctx, count, 20.0)
    })
    .at_most(0.5, &IN_VIEW),
    Load::new("still shapes", 10_000, |ctx, count| {
        add_discs(ctx, count).map(|()| Script::default())
    })
    .at_most(3.0, &ONE_MOVES),
    Load::new("shapes under a zooming camera", 1_000, zooming),
];

/// They are spread over an area of this many screens.
fn emitters(ctx: &mut Context, count: usize, screens: f32) -> Result<Script> {
    let mut emitter = Emitter {
        rate: 60.0,
        ..Emitter::default()
    };
    for _ in 0..count {
        let pos = spot(ctx) * screens.sqrt();
        ctx.stage.emitter_add(None, pos, emitter.clone())?;
        emitter.seed += 1;
    }
    // After one life, each has all its particles.
    ctx.advance(emitter.life.end);
    Ok(Script::default())
}

fn add_discs(ctx: &mut Context, count: usize) -> Result {
    let disc = Shape::circle(Vec2::ZERO, 8.0).fill(Color::RED);
    for _ in 0..count {
        let pos = spot(ctx);
        ctx.stage.shape_add(None, pos, disc.clone())?;
    }
    Ok(())
}

fn zooming(ctx: &mut Context, count: usize) -> Result<Script> {
    add_discs(ctx, count)?;
    Ok(Script::on_tick(|ctx| {
        let camera = ctx.stage.camera_mut();
        camera.set_zoom(camera.zoom() + 0.02);
        Ok(())
    }))
}
