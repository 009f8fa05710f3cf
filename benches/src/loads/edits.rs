//! One change in each tick, to a large tree that is otherwise still.

use stage::input::Event;
use stage::prelude::*;

use super::sprites::{Walker, spot, square};
use super::{Load, Script};

const COUNT: usize = 100_000;
const GROUP: usize = 100;

const STILL: Load = Load::new("still sprites", COUNT, |ctx, count| {
    Field::each_tick(ctx, count, |_, _| Ok(()))
});

pub(super) const ONE_MOVES: Load = Load::new("sprites, of which one moves", COUNT, |ctx, count| {
    Field::each_tick(ctx, count, |ctx, field| {
        let node = *field.any_sprite(ctx);
        ctx.stage.node_mut(node)?.move_by(Vec2::X);
        Ok(())
    })
});

pub(super) const LOADS: &[Load] = &[
    STILL,
    Load::new("still sprites, recorded", COUNT, STILL.build)
        .recorded()
        .at_most(10.0, &ONE_MOVES),
    Load::new("still sprites under the mouse", COUNT, |ctx, count| {
        Field::each_tick(ctx, count, hover)
    }),
    ONE_MOVES,
    Load::new("sprites, of which one blinks", COUNT, |ctx, count| {
        Field::each_tick(ctx, count, blink)
    }),
    Load::new(
        "sprites, of which one changes depth",
        COUNT,
        |ctx, count| Field::each_tick(ctx, count, change_depth),
    )
    .at_most(10.0, &ONE_MOVES),
    Load::new(
        "sprites, of which one changes layer",
        COUNT,
        |ctx, count| Field::each_tick(ctx, count, change_layer),
    )
    .at_most(10.0, &ONE_MOVES),
    Load::new(
        "sprites, of which one is reparented",
        COUNT,
        |ctx, count| Field::each_tick(ctx, count, reparent),
    )
    .at_most(10.0, &ONE_MOVES),
    Load::new("sprites, of which one is reordered", COUNT, |ctx, count| {
        Field::each_tick(ctx, count, reorder)
    })
    .at_most(10.0, &ONE_MOVES),
    Load::new("sprites, of which one is replaced", COUNT, |ctx, count| {
        Field::each_tick(ctx, count, replace)
    })
    .at_most(10.0, &ONE_MOVES),
    Load::new("siblings, all reordered", 1_000, shuffled),
];

/// A square of sprites in groups, far larger than the screen.
struct Field {
    groups: Vec<NodeId>,
    sprites: Vec<NodeId>,
}

impl Field {
    fn each_tick(
        ctx: &mut Context,
        count: usize,
        change: fn(&mut Context, &mut Self) -> Result,
    ) -> Result<Script> {
        let (sprite, columns) = (Place::sprite(square(ctx, 8)?), count.isqrt());
        let mut field = Self {
            groups: Vec::new(),
            sprites: Vec::new(),
        };
        let add_group = || ctx.stage.root_add(Place::default());
        field.groups.resize_with(count / GROUP, add_group);
        for number in 0..count {
            let cell = uvec2((number % columns) as u32, (number / columns) as u32);
            let place = sprite.clone().at(cell.as_vec2() * 16.0);
            let group = field.groups[number / GROUP];
            field.sprites.push(ctx.stage.node_add(Some(group), place)?);
        }
        Ok(Script::on_tick(move |ctx| change(ctx, &mut field)))
    }

    fn any_sprite(&mut self, ctx: &mut Context) -> &mut NodeId {
        let number = ctx.rng.below(self.sprites.len());
        &mut self.sprites[number]
    }

    fn any_group(&self, ctx: &mut Context) -> Option<NodeId> {
        ctx.rng.choose(&self.groups).copied()
    }
}

fn hover(ctx: &mut Context, _: &mut Field) -> Result {
    let event = Event::MouseMove(spot(ctx));
    ctx.input.push(event);
    Ok(())
}

fn blink(ctx: &mut Context, field: &mut Field) -> Result {
    let node = *field.any_sprite(ctx);
    let was_visible = ctx.stage.node(node)?.visible();
    ctx.stage.node_mut(node)?.set_visible(!was_visible);
    Ok(())
}

fn change_depth(ctx: &mut Context, field: &mut Field) -> Result {
    let (node, depth) = (*field.any_sprite(ctx), ctx.rng.unit());
    ctx.stage.node_mut(node)?.set_depth(depth);
    Ok(())
}

fn change_layer(ctx: &mut Context, field: &mut Field) -> Result {
    let node = *field.any_sprite(ctx);
    ctx.stage.node_mut(node)?.set_layer(1);
    Ok(())
}

fn reparent(ctx: &mut Context, field: &mut Field) -> Result {
    let (node, group) = (*field.any_sprite(ctx), field.any_group(ctx));
    ctx.stage.node_reparent(node, group)?;
    Ok(())
}

fn reorder(ctx: &mut Context, field: &mut Field) -> Result {
    let node = *field.any_sprite(ctx);
    ctx.stage.node_reorder(node, 0)?;
    Ok(())
}

fn replace(ctx: &mut Context, field: &mut Field) -> Result {
    let (group, sprite) = (field.any_group(ctx), field.any_sprite(ctx));
    let twin = ctx.stage.node(*sprite)?.place();
    ctx.stage.node_remove(*sprite)?;
    *sprite = ctx.stage.node_add(group, twin)?;
    Ok(())
}

fn shuffled(ctx: &mut Context, count: usize) -> Result<Script> {
    let texture = square(ctx, 8)?;
    let mut deck = Walker::crowd(ctx, None, &[texture], count)?;
    Ok(Script::on_tick(move |ctx| {
        ctx.rng.shuffle(&mut deck);
        for (rank, card) in deck.iter().enumerate() {
            ctx.stage.node_reorder(card.node, rank)?;
        }
        Ok(())
    }))
}
