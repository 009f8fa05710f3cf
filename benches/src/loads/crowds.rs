//! Sprites that all move in every tick.

use stage::prelude::*;
use stage::tree::{Ease, Sequence, Sequences, View, ViewId};

use super::sprites::{Walker, spot, square, step_all, white};
use super::{Load, Script};

const COUNT: usize = 10_000;

pub(super) const MOVING: Load = Load::new("moving sprites", COUNT, |ctx, count| {
    walking(ctx, Vec2::ZERO, 1, count)
});

pub(super) const LOADS: &[Load] = &[
    MOVING,
    Load::new("moving sprites, recorded", COUNT, MOVING.build).recorded(),
    Load::new("moving sprites over 16 textures", COUNT, |ctx, count| {
        walking(ctx, Vec2::ZERO, 16, count)
    }),
    Load::new("moving sprites in four views", COUNT, split_screen),
    Load::new("moving sprites a million units out", COUNT, far_out),
    Load::new("moving sprites with depth from y", COUNT, depth_from_y),
    Load::new(
        "animated, y-sorted enemies, 5% labels",
        COUNT,
        |ctx, count| enemies(ctx, count, None),
    ),
    Load::new("the same with health bars", COUNT, |ctx, count| {
        enemies(ctx, count, Some(Place::solid(vec2(16.0, 2.0), Color::RED)))
    }),
    Load::new("tweens", COUNT, tweens),
];

/// They are in one group, which lies at `origin`.
fn walking(ctx: &mut Context, origin: Vec2, textures: usize, count: usize) -> Result<Script> {
    let textures: Vec<_> = (0..textures)
        .map(|_| square(ctx, 8))
        .collect::<Result<_>>()?;
    let group = ctx.stage.root_add(Place::default().at(origin));
    let walkers = Walker::crowd(ctx, Some(group), &textures, count)?;
    Ok(Script::on_tick(move |ctx| {
        step_all(&mut ctx.stage, &walkers)
    }))
}

fn split_screen(ctx: &mut Context, count: usize) -> Result<Script> {
    let half = ctx.size() / 2.0;
    let quarter = |corner: Vec2| View {
        rect: Some(Rect::from_pos_size(corner * half, half)),
        ..View::default()
    };
    ctx.stage.view_set(ViewId::MAIN, quarter(Vec2::ZERO))?;
    let others = [Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| ctx.stage.view_add(quarter(corner)));
    for view in others.into_iter().chain([ViewId::MAIN]) {
        ctx.stage.view_camera_mut(view)?.teleport(half);
    }
    walking(ctx, Vec2::ZERO, 1, count)
}

fn far_out(ctx: &mut Context, count: usize) -> Result<Script> {
    let (origin, middle) = (Vec2::splat(1e6), ctx.size() / 2.0);
    ctx.stage.camera_mut().teleport(origin + middle);
    walking(ctx, origin, 1, count)
}

fn depth_from_y(ctx: &mut Context, count: usize) -> Result<Script> {
    let texture = square(ctx, 16)?;
    let walkers = Walker::crowd(ctx, None, &[texture], count)?;
    Ok(Script::on_tick(move |ctx| {
        walkers.iter().try_for_each(|walker| {
            let mut node = ctx.stage.node_mut(walker.node)?;
            let pos = node.pos() + walker.heading;
            node.set_pos(pos).set_depth(-pos.y);
            Ok(())
        })
    }))
}

fn enemies(ctx: &mut Context, count: usize, health_bar: Option<Place>) -> Result<Script> {
    let strip = white(ctx, uvec2(64, 16))?;
    let sheet = Sheet::grid(strip, UVec2::splat(16))?;
    let sequences = Sequences::new([("walk", Sequence::new(sheet.frames(), 10.0))])?;
    let field = ctx.stage.root_add(Place::default());
    ctx.stage.node_mut(field)?.set_y_sort(true);
    let enemies = Walker::crowd(ctx, Some(field), &[strip], count)?;
    for enemy in &enemies {
        let speed = ctx.rng.range(0.8..1.2);
        ctx.stage
            .play(enemy.node, &sequences, "walk")?
            .set_speed(speed);
        if let Some(bar) = &health_bar {
            ctx.stage.node_add(Some(enemy.node), bar.clone())?;
        }
    }
    // Each lasts a second, so those that are there at first end at an even rate.
    let numbers = count / 20;
    for number in 0..numbers {
        damage_number(ctx, number as f32 / numbers as f32)?;
    }
    Ok(Script::on_tick(move |ctx| {
        for _ in 0..numbers / 60 {
            damage_number(ctx, 1.0)?;
        }
        step_all(&mut ctx.stage, &enemies)
    }))
}

fn damage_number(ctx: &mut Context, life: f32) -> Result {
    let (damage, pos) = (ctx.rng.below(1_000), spot(ctx));
    let label = ctx.label_add(None, pos, damage, &TextStyle::default().centered())?;
    let rise = Tween::move_by(Vec2::NEG_Y * 30.0, life);
    for tween in [rise, Tween::alpha(0.0, life).then_remove()] {
        ctx.stage.tween(label, tween)?;
    }
    Ok(())
}

fn tweens(ctx: &mut Context, count: usize) -> Result<Script> {
    let texture = square(ctx, 8)?;
    for walker in Walker::crowd(ctx, None, &[texture], count)? {
        send_off(ctx, walker.node)?;
    }
    Ok(Script::on_tick(|ctx| {
        for arrival in ctx.stage.clock_events() {
            send_off(ctx, arrival.node())?;
        }
        Ok(())
    }))
}

fn send_off(ctx: &mut Context, node: NodeId) -> Result {
    let (goal, seconds) = (spot(ctx), ctx.rng.range(0.1..1.0));
    ctx.stage
        .tween(node, Tween::pos(goal, seconds).ease(Ease::InOutSine))?;
    Ok(())
}
