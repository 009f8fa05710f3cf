//! What y-sorting adds to a frame of 100,000 sprites, beside the standard stable sort.

use stage_core::glam::Vec2;
use stage_core::{Filter, Items, NodeId, Place, Rect, Rng, Stage};

use crate::harness::{FRAMES, Result, check, race};
use crate::sprite;
use crate::table::{Row, Target};
use crate::tree::NODES;

/// Far enough from zero that every y stays positive, and so sorts as its bits do.
const FIELD: Rect = Rect::new(200.0, 200.0, 4_000.0, 4_000.0);

/// Something that needs the draw order, given a point that lies on a sprite.
type Query = fn(&mut Stage, Vec2) -> bool;

pub fn run() -> Result<Vec<Row>> {
    let pick: Query = |stage, point| {
        stage.compose();
        stage.pick(point).is_some()
    };
    let draw: Query = |stage, _| stage.draw_list().len() == NODES;
    Ok(vec![
        row("the order, all moving", NODES, pick, Target::Ahead(2.0))?,
        row(
            "the order, 1% moving",
            NODES / 100,
            pick,
            Target::Ahead(8.0),
        )?,
        row("with its draw list, all moving", NODES, draw, Target::None)?,
        row(
            "with its draw list, 1% moving",
            NODES / 100,
            draw,
            Target::None,
        )?,
    ])
}

/// No call only sorts, so our figure is a frame of a sorted tree less that of an unsorted one.
fn row(work: &str, movers: usize, query: Query, target: Target) -> Result<Row> {
    let mut rng = Rng::new(1);
    let mut positions: Vec<_> = (0..NODES).map(|_| rng.point_in(FIELD)).collect();
    // One is in front with or without the sort, so that a pick finds it at once.
    positions[NODES - 1] = FIELD.max * 2.0;
    let steps: Vec<_> = (0..NODES).map(|_| rng.direction() * 2.0).collect();
    let stride = NODES / movers;
    let firsts: Vec<_> = (0..FRAMES).map(|_| rng.below(stride)).collect();
    let moved = |frame: usize| (firsts[frame]..NODES).step_by(stride);

    let mut trees = [tree(&positions, true)?, tree(&positions, false)?];
    let mut keys: Vec<(u32, u32)> = Vec::new();
    let [sorted, unsorted, theirs] = race(|contender, frame| {
        if let Some((stage, ids)) = trees.get_mut(contender) {
            for node in moved(frame) {
                stage.node_mut(ids[node])?.move_by(steps[node]);
            }
            let point = stage.node(ids[NODES - 1])?.pos() + 4.0;
            check(query(stage, point), "a sprite is missing")?;
        } else {
            moved(frame).for_each(|node| positions[node] += steps[node]);
            keys.clear();
            keys.extend(positions.iter().map(|pos| pos.y.to_bits()).zip(0..));
            keys.sort_by_key(|&(y, _)| y);
        }
        Ok(())
    })?;

    let mut drawn = Vec::new();
    for batch in trees[0].0.draw_list().batches() {
        if let Items::Quads(quads) = batch.items {
            drawn.extend(quads.iter().map(|quad| quad.origin));
        }
    }
    let expected = keys.iter().map(|&(_, node)| positions[node as usize]);
    check(expected.eq(drawn), format!("{work}: the orders differ"))?;
    check(
        sorted > unsorted,
        format!("{work}: the sort was lost in the noise"),
    )?;
    Ok(Row::ms(
        work,
        sorted - unsorted,
        "`sort_by_key`",
        theirs,
        target,
    ))
}

fn tree(positions: &[Vec2], y_sort: bool) -> Result<(Stage, Vec<NodeId>)> {
    let (_, texture) = sprite::texture(8, Filter::Nearest)?;
    let mut stage = Stage::new();
    let parent = stage.root_add(Place {
        y_sort,
        ..Place::default()
    });
    let add = |&pos| stage.node_add(Some(parent), Place::sprite(texture).at(pos));
    let ids = positions
        .iter()
        .map(add)
        .collect::<std::result::Result<_, _>>()?;
    Ok((stage, ids))
}
