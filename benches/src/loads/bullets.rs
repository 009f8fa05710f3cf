//! Bullets that live for two seconds. The size is how many are fired in each second.

use stage::prelude::*;
use stage::scene::SpritePool;

use super::sprites::{Walker, spot, square, step_all};
use super::{Load, Script};

pub(super) const LOADS: &[Load] = &[
    Load::new("bullets a second, as nodes", 5_000, as_nodes),
    Load::new(
        "bullets a second, pooled by rising ids",
        5_000,
        |ctx, rate| pooled(ctx, rate, |serial| serial),
    ),
    Load::new(
        "bullets a second, pooled by hashed ids",
        5_000,
        |ctx, rate| pooled(ctx, rate, |serial| Rng::new(serial).next_u64()),
    ),
];

fn as_nodes(ctx: &mut Context, rate: usize) -> Result<Script> {
    let (texture, group) = (square(ctx, 4)?, ctx.stage.root_add(Place::default()));
    let mut bullets = Walker::crowd(ctx, Some(group), &[texture], 2 * rate)?;
    Ok(Script::on_tick(move |ctx| {
        for _ in 0..rate / 60 {
            let spent = bullets.swap_remove(ctx.rng.below(bullets.len()));
            ctx.stage.node_remove(spent.node)?;
        }
        while bullets.len() < 2 * rate {
            bullets.push(Walker::add(ctx, Some(group), texture)?);
        }
        step_all(&mut ctx.stage, &bullets)
    }))
}

struct Bullet {
    id: u64,
    pos: Vec2,
    velocity: Vec2,
}

fn pooled(ctx: &mut Context, rate: usize, id_of: fn(u64) -> u64) -> Result<Script> {
    let mut pool = SpritePool::new(None, Place::sprite(square(ctx, 4)?));
    let mut fired = 0;
    let mut fire = move |ctx: &mut Context| {
        fired += 1;
        Bullet {
            id: id_of(fired),
            pos: spot(ctx),
            velocity: ctx.rng.direction(),
        }
    };
    // Oldest first.
    let mut bullets: Vec<_> = (0..2 * rate).map(|_| fire(ctx)).collect();
    Ok(Script::on_tick(move |ctx| {
        bullets.drain(..rate / 60);
        bullets.resize_with(2 * rate, || fire(ctx));
        for bullet in &mut bullets {
            bullet.pos += bullet.velocity;
            pool.sprite(&mut ctx.stage, bullet.id)?.set_pos(bullet.pos);
        }
        pool.sweep(&mut ctx.stage);
        Ok(())
    }))
}
