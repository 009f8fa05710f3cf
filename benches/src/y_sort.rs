//! What y-sorting adds to a frame of 100,000 sprites, beside the sorts that a game would write.

use stage_core::glam::Vec2;
use stage_core::{Filter, Items, NodeId, Place, Rect, Rng, Stage, View, ViewId};

use crate::harness::{FRAMES, Result, check, race};
use crate::shape::NODES;
use crate::sprite;
use crate::table::{Row, Target};

/// Far enough from zero that every y stays positive, and so sorts as its bits do.
const FIELD: Rect = Rect::new(200.0, 200.0, 4_000.0, 4_000.0);

/// Something that needs the draw order. It returns whether all went as it should.
type Query = fn(&mut Stage) -> bool;

/// Puts keys in order, given last frame's. Each key is a y above a sprite's number.
type Sort = fn(&mut Vec<u64>, &[Vec2]);

const PEERS: [(&str, Sort); 3] = [
    ("`sort_by_key`", |keys, positions| {
        fill(keys, positions);
        keys.sort_by_key(|key| (key >> 32) as u32);
    }),
    ("`sort_unstable` on packed keys", |keys, positions| {
        fill(keys, positions);
        keys.sort_unstable();
    }),
    ("an insertion sort of the last order", |keys, positions| {
        for index in 0..keys.len() {
            let (key, mut place) = (key_of(keys[index] as u32, positions), index);
            while place > 0 && keys[place - 1] > key {
                keys[place] = keys[place - 1];
                place -= 1;
            }
            keys[place] = key;
        }
    }),
];

fn key_of(sprite: u32, positions: &[Vec2]) -> u64 {
    u64::from(positions[sprite as usize].y.to_bits()) << 32 | u64::from(sprite)
}

fn fill(keys: &mut Vec<u64>, positions: &[Vec2]) {
    keys.clear();
    keys.extend((0..positions.len() as u32).map(|sprite| key_of(sprite, positions)));
}

pub fn run() -> Result<Vec<Row>> {
    // A view that shows nothing puts the nodes in order and in chunks, but builds no chunk.
    let order: Query = |stage| {
        let hidden = View {
            visible: false,
            ..View::default()
        };
        stage.view_set(ViewId::MAIN, hidden).is_ok()
            && (stage.view_draw_list(ViewId::MAIN, 1.0)).is_ok_and(|list| list.is_empty())
    };
    let draw: Query = |stage| stage.draw_list().len() == NODES;
    let mut all = Vec::new();
    for (moving, movers, target) in [("all", NODES, 2.0), ("1%", NODES / 100, 8.0)] {
        let mut sorts = rows(&format!("the order, {moving} moving"), movers, order)?;
        sorts[0].target = Target::Ahead(target);
        all.extend(sorts);
        let drawn = rows(
            &format!("with its draw list, {moving} moving"),
            movers,
            draw,
        )?;
        all.extend(
            drawn
                .into_iter()
                .min_by(|a, b| a.theirs.total_cmp(&b.theirs)),
        );
    }
    Ok(all)
}

/// One for each peer.
///
/// No call only sorts, so our figure is a frame of a sorted tree less that of an unsorted one.
fn rows(work: &str, movers: usize, query: Query) -> Result<Vec<Row>> {
    let mut rng = Rng::new(1);
    let positions: Vec<_> = (0..NODES).map(|_| rng.point_in(FIELD)).collect();
    let steps: Vec<_> = (0..NODES).map(|_| rng.direction() * 2.0).collect();
    let stride = NODES / movers;
    let firsts: Vec<_> = (0..FRAMES).map(|_| rng.below(stride)).collect();
    let moved = |frame: usize| (firsts[frame]..NODES).step_by(stride);

    let mut trees = [tree(&positions, true)?, tree(&positions, false)?];
    let mut keys = Vec::new();
    PEERS[0].1(&mut keys, &positions);
    let mut peers = PEERS.map(|(_, sort)| (sort, keys.clone(), positions.clone()));
    let [sorted, unsorted, theirs @ ..] = race::<5>(|contender, frame| {
        if let Some((stage, ids)) = trees.get_mut(contender) {
            for node in moved(frame) {
                stage.node_mut(ids[node])?.move_by(steps[node]);
            }
            check(query(stage), "a sprite is missing")?;
        } else {
            let (sort, keys, positions) = &mut peers[contender - trees.len()];
            moved(frame).for_each(|node| positions[node] += steps[node]);
            sort(keys, positions);
        }
        Ok(())
    })?;

    let mut drawn = Vec::new();
    for batch in trees[0].0.draw_list().batches() {
        if let Items::Quads(quads) = batch.items {
            drawn.extend(quads.iter().map(|quad| quad.origin));
        }
    }
    for (_, keys, positions) in &peers {
        let expected = keys.iter().map(|&key| &positions[key as u32 as usize]);
        check(expected.eq(&drawn), format!("{work}: the orders differ"))?;
    }
    check(
        sorted > unsorted,
        format!("{work}: the sort was lost in the noise"),
    )?;
    let row = |(&(peer, _), theirs)| Row::ms(work, sorted - unsorted, peer, theirs, Target::None);
    Ok(PEERS.iter().zip(theirs).map(row).collect())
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
