//! Which stretches of a cell's sides lie open, given the shapes round it.
//!
//! A point of a side is covered if a step outwards from it, as long as the tolerance, meets another
//! part. All is measured from the cell's anchor, so a neighbourhood gives the same bits anywhere.

use std::cmp::Ordering;

use stage_core::Rect;
use stage_core::glam::{Vec2, vec2};

use super::CellShape;
use super::cell_shape::CellPart;
use super::chunk::Piece;
use super::layout::{Layout, outward};
use crate::shape::touch;

/// A one-way part gives the sides whose normals lean toward its own side by more than this cosine.
const FACING: f32 = 0.1;

/// A shape near the cell that is being cut, or that cell's own.
#[derive(Clone, Copy)]
pub(super) struct Neighbor<'a> {
    pub(super) shape: &'a CellShape,
    /// From the anchor of the cell that is being cut.
    pub(super) offset: Vec2,
    /// How its cell compares with that one. Of two sides that coincide, the earlier is kept.
    pub(super) order: Ordering,
}

/// A stretch of a side, as distances from its start.
type Span = [f32; 2];

struct Side {
    start: Vec2,
    direction: Vec2,
}

impl Side {
    /// The stretch beside which a part is found, between two distances out from this side.
    fn beside(&self, part: &CellPart, offset: Vec2, [near, far]: [f32; 2]) -> Span {
        let seen = |corner: Vec2| {
            let from_start = corner + offset - self.start;
            vec2(
                from_start.dot(self.direction),
                from_start.dot(outward(self.direction)),
            )
        };
        let mut span = [f32::INFINITY, f32::NEG_INFINITY];
        let mut include = |along: f32| span = [span[0].min(along), span[1].max(along)];
        for [a, b] in part.sides().map(|ends| ends.map(seen)) {
            if (near..=far).contains(&a.y) {
                include(a.x);
            }
            for level in [near, far] {
                if (a.y < level) != (b.y < level) {
                    include(a.x + (b.x - a.x) * ((level - a.y) / (b.y - a.y)));
                }
            }
        }
        span
    }
}

/// Adds the open pieces of `own`, with a slot of zero. `near` includes that shape itself.
pub(super) fn cut(own: &CellShape, near: &[Neighbor<'_>], layout: &Layout, out: &mut Vec<Piece>) {
    let (tolerance, mut covered) = (layout.tolerance, Vec::new());
    for (index, part) in (0..).zip(own.parts()).filter(|(_, part)| !part.is_round()) {
        let count = part.corners.len();
        let is_short = |side: usize| {
            part.corners[side % count].distance(part.corners[(side + 1) % count]) < tolerance
        };
        for (number, [start, end]) in part.sides().enumerate() {
            let (direction, length) = (end - start).normalize_and_length();
            let faces_away = |side: Vec2| outward(direction).dot(side) <= FACING;
            // A lone short side is a slip, which welding closes. A row of them is a fine curve.
            let is_slip =
                is_short(number) && !is_short(number + 1) && !is_short(number + count - 1);
            if is_slip || length == 0.0 || part.one_way.is_some_and(faces_away) {
                continue;
            }
            let area = Rect::around([start, end]).grown(tolerance);
            covered.clear();
            covers(
                &Side { start, direction },
                area,
                (index, part),
                near,
                layout,
                &mut covered,
            );
            covered.retain(|&[from, to]| from.max(0.0) < to.min(length));
            covered.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            let shortest = if covered.is_empty() { 0.0 } else { tolerance };
            let point = |at: f32| {
                if at == length {
                    end
                } else {
                    start + direction * at
                }
            };
            let mut open = 0.0_f32;
            for &[from, to] in covered.iter().chain(&[[length; 2]]) {
                if from - open >= shortest {
                    out.push(Piece {
                        ends: [point(open), point(from)],
                        part: index,
                        slot: 0,
                    });
                }
                open = open.max(to);
            }
        }
    }
}

/// Lists what each other part covers of a side of the part `own`, which has the index `index`.
fn covers(
    side: &Side,
    area: Rect,
    (index, own): (u16, &CellPart),
    near: &[Neighbor<'_>],
    layout: &Layout,
    out: &mut Vec<Span>,
) {
    let (tolerance, epsilon) = (layout.tolerance, layout.epsilon);
    for neighbor in near {
        for (other_index, other) in (0_u16..).zip(neighbor.shape.parts()) {
            let order = neighbor.order.then(other_index.cmp(&index));
            let can_cover = other.one_way.is_none() || other.one_way == own.one_way;
            let is_near = touch(other.bounds.translated(neighbor.offset), area);
            if order.is_eq() || other.is_round() || !can_cover || !is_near {
                continue;
            }
            let wins_ties = order.is_lt() || other.one_way != own.one_way;
            let nearest = if wins_ties { -epsilon } else { epsilon };
            let mut span = side.beside(other, neighbor.offset, [nearest, tolerance]);
            if other.one_way.is_some() && neighbor.order.is_ne() {
                // A platform that rests on another leaves that one its top, as on a ladder.
                let below = side.beside(other, neighbor.offset, [-tolerance; 2]);
                span = [span[0].max(below[0]), span[1].min(below[1])];
            }
            out.push(span);
        }
    }
}
