//! Units that each move and ask one question in a tick, among ten times as many still sprites.

use std::hint::black_box;

use stage::prelude::*;

use super::crowds::MOVING;
use super::sprites::{Walker, square, step_all};
use super::{Load, Script};

const UNITS: usize = 300;

type Question = fn(&Stage, NodeId) -> Result;

pub(super) const LOADS: &[Load] = &[
    Load::new("units that move and pick in turn", UNITS, |ctx, count| {
        in_turn(ctx, count, pick)
    })
    .at_most(4.0, &MOVING),
    Load::new(
        "units that move and ask bounds in turn",
        UNITS,
        |ctx, count| in_turn(ctx, count, bounds),
    )
    .at_most(1.0, &MOVING),
    Load::new("units that all move, then pick", UNITS, |ctx, count| {
        together(ctx, count, pick)
    }),
    Load::new(
        "units that all move, then ask bounds",
        UNITS,
        |ctx, count| together(ctx, count, bounds),
    ),
    Load::new(
        "units that all move, then pick a rectangle",
        UNITS,
        |ctx, count| together(ctx, count, neighbours),
    )
    .at_most(4.0, &MOVING),
    Load::new("names, of which 100 are looked up", 10_000, names).at_most(1.0, &MOVING),
];

fn units(ctx: &mut Context, count: usize) -> Result<Vec<Walker>> {
    let texture = square(ctx, 2)?;
    let mut all = Walker::crowd(ctx, None, &[texture], 11 * count)?;
    Ok(all.split_off(10 * count))
}

/// Each question comes straight after a move, with the tree not composed.
fn in_turn(ctx: &mut Context, count: usize, ask: Question) -> Result<Script> {
    let units = units(ctx, count)?;
    Ok(Script::on_tick(move |ctx| {
        units.iter().try_for_each(|unit| {
            unit.step(&mut ctx.stage)?;
            ask(&ctx.stage, unit.node)
        })
    }))
}

fn together(ctx: &mut Context, count: usize, ask: Question) -> Result<Script> {
    let units = units(ctx, count)?;
    Ok(Script::on_tick(move |ctx| {
        step_all(&mut ctx.stage, &units)?;
        ctx.stage.compose();
        units.iter().try_for_each(|unit| ask(&ctx.stage, unit.node))
    }))
}

fn pick(stage: &Stage, unit: NodeId) -> Result {
    let beside = stage.world_origin(unit)? - Vec2::splat(4.0);
    black_box(stage.pick(beside));
    Ok(())
}

fn bounds(stage: &Stage, unit: NodeId) -> Result {
    black_box(stage.subtree_bounds(unit)?);
    Ok(())
}

fn neighbours(stage: &Stage, unit: NodeId) -> Result {
    let (area, mut touching) = (stage.world_bounds(unit)?, Vec::new());
    stage.pick_rect(area, &mut touching);
    black_box(touching);
    Ok(())
}

fn names(ctx: &mut Context, count: usize) -> Result<Script> {
    let names: Vec<_> = (0..count).map(|id| format!("unit {id}")).collect();
    for name in &names {
        ctx.stage.root_add(Place::default().named(name));
    }
    // Every load must draw something.
    ctx.stage.root_add(Place::solid(Vec2::ONE, Color::WHITE));
    Ok(Script::on_tick(move |ctx| {
        for _ in 0..100 {
            let name = &names[ctx.rng.below(count)];
            if ctx.stage.find(name).is_none() {
                return Err(Error::new(format_args!("{name:?} was not found")));
            }
        }
        Ok(())
    }))
}
