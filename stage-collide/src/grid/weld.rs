//! From a chunk's pieces to its edges. Each end is paired with the start that follows it, the two
//! are brought to one point, and pieces in a straight line become one edge.
//!
//! Two chunks work out the joints between them separately. They agree to the bit, as a joint
//! depends only on the pieces within [`INFLUENCE`] of it, which both see in the same order.

use stage_core::Rect;
use stage_core::glam::Vec2;

use super::chunk::{Chunk, Edge};
use super::layout::{Layout, narrow, outward};
use super::store::Store;
use crate::shape::touch;

// These distances are in tolerances.
/// How far apart the two ends of a joint can be. A solid's outline is closed, so the nearest start
/// is the right one, even where dropped slivers left a wide gap.
const SOLID_GAP: f32 = 4.0;
const ONE_WAY_GAP: f32 = 1.5;
pub(super) const FARTHEST_MOVE: f32 = 8.0;
/// In each round, an end and a start are paired if each is the other's best choice among those left.
const ROUNDS: usize = 3;
pub(super) const INFLUENCE: f32 = (2 * ROUNDS + 1) as f32 * SOLID_GAP;

/// The sine of the largest angle between pieces that are merged.
const STRAIGHT: f32 = 2e-5;
/// The sine of the largest angle between pieces that are not extended to where they cross.
const PARALLEL: f32 = 1e-3;

type Point = [f64; 2];

/// A piece in the grid's space.
struct Placed {
    ends: [Point; 2],
    direction: Vec2,
    length: f32,
    one_way: Option<Vec2>,
    /// `None` for one of another chunk.
    slot: Option<u8>,
}

/// For each piece, the one before it and the one after it.
type Links = Vec<[Option<usize>; 2]>;

pub(super) fn edges(store: &Store, chunk: &Chunk) -> Vec<Edge> {
    if chunk.pieces.is_empty() {
        return Vec::new();
    }
    let pieces = gather(store, chunk);
    let meetings = meetings(&pieces, &store.layout);
    let links = pair(&pieces, &meetings);
    let mut ends: Vec<_> = pieces.iter().map(|piece| piece.ends).collect();
    for &[from, to] in &meetings {
        let (a, b) = (&pieces[from], &pieces[to]);
        if links[from][1] == Some(to) {
            let joint = joint(a, b, &store.layout);
            (ends[from][1], ends[to][0]) = (joint, joint);
        } else if a.one_way.is_some() && links[from][1].is_none() && rises_to(a, 1, b) {
            ends[from][1] = b.ends[0];
        } else if b.one_way.is_some() && links[to][0].is_none() && rises_to(b, 0, a) {
            ends[to][0] = a.ends[1];
        }
    }
    merge(&pieces, &links, &ends, &store.layout)
}

fn gather(store: &Store, own: &Chunk) -> Vec<Placed> {
    let (layout, mut placed) = (&store.layout, Vec::new());
    let area = layout.padded(own.shape_bounds, INFLUENCE);
    for chunk in store.chunks_touching(area) {
        for piece in &chunk.pieces {
            let ends = (piece.ends).map(|end| layout.place(chunk.cell(piece.slot), end));
            if touch(Rect::around(ends.map(narrow)), area)
                && let Some(kind) = chunk.kind(piece.slot)
            {
                let (direction, length) = (piece.ends[1] - piece.ends[0]).normalize_and_length();
                placed.push(Placed {
                    ends,
                    direction,
                    length,
                    one_way: kind.shape.parts()[usize::from(piece.part)].one_way,
                    slot: (chunk.key == own.key).then_some(piece.slot),
                });
            }
        }
    }
    placed
}

/// Each piece whose end is near another's start, with that one. The best pairs come first.
fn meetings(pieces: &[Placed], layout: &Layout) -> Vec<[usize; 2]> {
    let widest = SOLID_GAP * layout.tolerance;
    // Along a slanted axis, so that the points of a level or an upright wall are spread out.
    let place = |[x, y]: Point| 0.96 * x + 0.28 * y;
    let places = pieces.iter().map(|piece| place(piece.ends[0]));
    let mut starts: Vec<_> = places.zip(0..).collect();
    starts.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut found = Vec::with_capacity(pieces.len());
    for (from, a) in pieces.iter().enumerate() {
        let [low, high] = [-2.0, 2.0].map(|way| place(a.ends[1]) + way * f64::from(widest));
        let later = &starts[starts.partition_point(|start| start.0 < low)..];
        for &(_, to) in later.iter().take_while(|start| start.0 <= high) {
            let b: &Placed = &pieces[to];
            let gap = offset(a.ends[1], b.ends[0]).length();
            let limit =
                (a.one_way.or(b.one_way)).map_or(widest, |_| ONE_WAY_GAP * layout.tolerance);
            if to != from && gap <= limit {
                found.push((rank(a, b, gap, layout), [from, to]));
            }
        }
    }
    found.sort_unstable();
    found.into_iter().map(|(_, pair)| pair).collect()
}

/// The nearer comes first, and then the one that turns further out, which keeps the outline on the
/// same open space where shapes meet in a point.
fn rank(a: &Placed, b: &Placed, gap: f32, layout: &Layout) -> (u32, i32) {
    let (cos, sin) = (
        a.direction.dot(b.direction),
        a.direction.perp_dot(b.direction),
    );
    // A line turns back along its other side only where nothing else is near.
    let (gap, turn) = match cos < 0.0 && sin.abs() < PARALLEL {
        true => (gap + layout.tolerance, 2.0),
        false => (gap, (1.0 - cos).copysign(sin)),
    };
    ((gap / (8.0 * layout.epsilon)) as u32, (turn * 1e6) as i32)
}

fn pair(pieces: &[Placed], meetings: &[[usize; 2]]) -> Links {
    let mut links: Links = vec![[None; 2]; pieces.len()];
    let mut left = meetings.to_vec();
    left.retain(|&[from, to]| pieces[from].one_way == pieces[to].one_way);
    for _ in 0..ROUNDS {
        let mut has_chosen = vec![[false; 2]; pieces.len()];
        for &[from, to] in &left {
            if !has_chosen[from][1] && !has_chosen[to][0] {
                (links[from][1], links[to][0]) = (Some(to), Some(from));
            }
            (has_chosen[from][1], has_chosen[to][0]) = (true, true);
        }
        left.retain(|&[from, to]| links[from][1].is_none() && links[to][0].is_none());
    }
    links
}

/// Where the end of `a` and the start of `b` are brought together. The outline only grows by it,
/// so that what rests on an edge is never inside a shape.
fn joint(a: &Placed, b: &Placed, layout: &Layout) -> Point {
    let (gap, sin) = (
        offset(a.ends[1], b.ends[0]),
        a.direction.perp_dot(b.direction),
    );
    // How far each one's end lies outside the other.
    let (a_out, b_out) = (
        -gap.dot(outward(b.direction)),
        gap.dot(outward(a.direction)),
    );
    if sin.abs() > PARALLEL {
        // Where their lines cross, both stay as they were drawn. An outer corner must grow no spike.
        let (a_gain, b_gain) = (-a_out / sin, -b_out / sin);
        let limit = layout.tolerance * if sin > 0.0 { 2.0 } else { FARTHEST_MOVE };
        let fits = |piece: &Placed, gain: f32, out: f32| {
            let loss = (piece.length * 0.45).min(limit);
            (-loss..=limit).contains(&gain) && (gain >= 0.0 || out <= layout.epsilon)
        };
        if fits(a, a_gain, a_out) && fits(b, b_gain, b_out) {
            return [0, 1].map(|axis| a.ends[1][axis] + f64::from(a.direction[axis] * a_gain));
        }
    }
    if b_out > a_out { b.ends[0] } else { a.ends[1] }
}

/// Whether an end of a platform lies a little below solid ground that goes on from it.
fn rises_to(platform: &Placed, end: usize, ground: &Placed) -> bool {
    let step = offset(platform.ends[end], ground.ends[1 - end]);
    ground.one_way.is_none()
        && platform.direction.dot(ground.direction) > 0.5
        && step.dot(outward(platform.direction)) > 0.0
}

fn merge(pieces: &[Placed], links: &Links, ends: &[[Point; 2]], layout: &Layout) -> Vec<Edge> {
    let direction = |index: usize| offset(ends[index][0], ends[index][1]).normalize_or_zero();
    let is_straight = |a: Vec2, b: Vec2, limit: f32| a.dot(b) > 0.0 && a.perp_dot(b).abs() < limit;
    let merged = |index: usize, end: usize| {
        let is_own = |&other: &usize| pieces[other].slot.is_some();
        (links[index][end].filter(is_own))
            .filter(|&other| is_straight(direction(index), direction(other), STRAIGHT))
    };
    let goes_on = |index: usize, end: usize| {
        links[index][end].is_some_and(|other| {
            let (own, other) = (&pieces[index], &pieces[other]);
            other.slot.is_none() && is_straight(own.direction, other.direction, PARALLEL)
        })
    };
    let mut edges = Vec::new();
    for (first, piece) in pieces.iter().enumerate() {
        // All that is left of a crevice whose other sides were too short to keep.
        let is_stray = piece.one_way.is_none()
            && links[first] == [None; 2]
            && piece.length < SOLID_GAP * layout.tolerance;
        if piece.slot.is_none() || is_stray || merged(first, 0).is_some() {
            continue;
        }
        let (mut last, mut slot) = (first, piece.slot);
        while let Some(next) = merged(last, 1) {
            (last, slot) = (next, slot.filter(|_| pieces[next].slot == slot));
        }
        edges.push(Edge {
            ends: [ends[first][0], ends[last][1]].map(narrow),
            one_way: piece.one_way,
            slot,
            goes_on: [goes_on(first, 0), goes_on(last, 1)],
        });
    }
    edges.retain(|edge| edge.ends[0] != edge.ends[1]);
    edges.shrink_to_fit();
    edges
}

fn offset(from: Point, to: Point) -> Vec2 {
    narrow([to[0] - from[0], to[1] - from[1]])
}
