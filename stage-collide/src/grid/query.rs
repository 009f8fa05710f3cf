//! What a grid has in an area. Nothing here allocates.

use std::f32::consts::TAU;

use stage_core::glam::{IVec2, Vec2};
use stage_core::{Rect, math};

use super::ColliderGrid;
use super::cell_shape::CellPart;
use super::chunk::{Block, Chunk, Edge};
use super::weld::FARTHEST_MOVE;
use crate::Convex;
use crate::shape::{Detail, Part, touch};

/// A straight stretch of a grid's outline.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridEdge {
    /// It runs clockwise round its solid on the screen. Edges that meet have equal ends, and a
    /// line gives two edges, back to back.
    pub ends: [Vec2; 2],
    /// `None` if it runs along several cells.
    pub cell: Option<IVec2>,
    /// The side from which alone it stops things.
    pub one_way: Option<Vec2>,
}

impl GridEdge {
    pub(super) fn of(chunk: &Chunk, edge: &Edge) -> Self {
        Self {
            ends: edge.ends,
            cell: edge.slot.map(|slot| chunk.cell(slot)),
            one_way: edge.one_way,
        }
    }
}

impl ColliderGrid {
    /// The cell whose shape is at a point of the grid's space, or all but touches it. A shape that
    /// overhangs belongs to its own cell, wherever the point is.
    pub fn cell_near(&self, point: Vec2) -> Option<IVec2> {
        let margin = FARTHEST_MOVE * self.0.layout.tolerance;
        let mut nearest: Option<(f32, Option<IVec2>)> = None;
        let area = Rect::around([point]).grown(margin);
        self.each_part(area, Detail::Solid, &mut |part| {
            if let Some(contact) = Convex::point(point).contact(part.convex, margin)
                && nearest.is_none_or(|(depth, _)| contact.depth > depth)
            {
                nearest = Some((contact.depth, part.cell));
            }
        });
        nearest?.1
    }

    /// Visits what may touch an area of the grid's space, in an order that depends only on the cells.
    #[doc(hidden)]
    pub fn each_part(&self, area: Rect, detail: Detail, visit: &mut dyn FnMut(Part<'_>)) {
        if !touch(area, self.0.bounds) {
            return;
        }
        if detail == Detail::Solid {
            let block = self.0.cells_near(area);
            let chunks = (self.0.chunks_in(block)).filter(|chunk| touch(chunk.bounds, area));
            return chunks
                .for_each(|chunk| self.parts_in(chunk, block, area).for_each(&mut *visit));
        }
        self.0.chunks_touching(area).for_each(|chunk| {
            self.edges_in(chunk, area, &mut |edge| {
                visit(Part {
                    convex: Convex::new(&edge.ends, 0.0),
                    cell: edge.cell,
                    one_way: edge.one_way,
                });
            });
            if chunk.largest_radius > 0.0 {
                let parts = self.parts_in(chunk, self.0.cells_near(area), area);
                (parts.filter(|part| part.convex.radius() > 0.0)).for_each(&mut *visit);
            }
        });
    }

    /// Visits the outer edges that may touch an area. None ends there only because its chunk does.
    #[doc(hidden)]
    pub fn each_edge(&self, area: Rect, mut visit: impl FnMut(GridEdge)) {
        if touch(area, self.0.bounds) {
            (self.0.chunks_touching(area)).for_each(|chunk| self.edges_in(chunk, area, &mut visit));
        }
    }

    /// Visits the outline of all that is solid near an area as straight lines, clockwise, with 16
    /// of them round each circle or capsule.
    #[doc(hidden)]
    pub fn each_solid_line(&self, area: Rect, visit: &mut dyn FnMut([Vec2; 2])) {
        self.each_part(area, Detail::Outline, &mut |part| {
            let (mut corners, radius) = (part.convex.corners(), part.convex.radius());
            let (Some(first), None) = (corners.next(), part.one_way) else {
                return;
            };
            let last = corners.last().unwrap_or(first);
            if radius == 0.0 {
                return visit([first, last]);
            }
            let axis = (last - first).normalize_or(Vec2::X);
            let point = |index: u8| {
                let way = math::direction((f32::from(index % 16) + 0.5) * TAU / 16.0);
                axis.rotate(way) * radius + if way.x > 0.0 { last } else { first }
            };
            (0..16).for_each(|index| visit([point(index), point(index + 1)]));
        });
    }

    pub(super) fn parts_in<'a>(
        &'a self,
        chunk: &'a Chunk,
        block: Block,
        area: Rect,
    ) -> impl Iterator<Item = Part<'a>> {
        let block = chunk.narrowed(block, area, &self.0.layout);
        chunk.cells_in(block).flat_map(move |(cell, kind)| {
            let anchor = self.0.layout.anchor(cell);
            let is_near = move |part: &&CellPart| touch(part.bounds.translated(anchor), area);
            let parts = kind.shape.parts().iter().filter(is_near);
            parts.map(move |part| Part {
                convex: part.convex(anchor),
                cell: Some(cell),
                one_way: part.one_way,
            })
        })
    }

    /// An edge that crosses chunks within the area is given whole, by the first of them.
    fn edges_in(&self, chunk: &Chunk, area: Rect, visit: &mut dyn FnMut(GridEdge)) {
        for edge in &chunk.edges {
            let [a, b] = edge.ends;
            let (min, max) = (a.min(b), a.max(b));
            if !touch(Rect { min, max }, area) {
                continue;
            }
            let before = self.beyond(edge, 0, area);
            if before.is_some_and(|before| self.beyond(before, 1, area) == Some(edge)) {
                continue;
            }
            let (mut whole, mut last) = (GridEdge::of(chunk, edge), edge);
            while let Some(next) = self.beyond(last, 1, area) {
                (whole.ends[1], whole.cell, last) = (next.ends[1], None, next);
            }
            visit(whole);
        }
    }

    /// The edge of another chunk that goes straight on from an end of this one, within the area.
    fn beyond(&self, edge: &Edge, end: usize, area: Rect) -> Option<&Edge> {
        let joint = edge.ends[end];
        let spot = Rect {
            min: joint,
            max: joint,
        };
        if !edge.goes_on[end] || !touch(spot, area) {
            return None;
        }
        let mut others = (self.0.chunks_touching(spot)).flat_map(|chunk| &chunk.edges);
        others.find(|other| {
            (other.goes_on[1 - end] && other.ends[1 - end] == joint)
                && other.one_way == edge.one_way
                && is_straight(edge.ends[1 - end], joint, other.ends[end])
        })
    }
}

/// Whether the middle point is between the others, but for rounding. It is the same both ways.
fn is_straight(first: Vec2, middle: Vec2, last: Vec2) -> bool {
    let (a, b) = (first - middle, last - middle);
    let size = first.abs().max(last.abs()).max_element();
    a.dot(b) < 0.0 && a.perp_dot(b).abs() <= 2.0 * f32::EPSILON * size * first.distance(last)
}
