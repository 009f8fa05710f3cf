//! Fills any outlines, and finds the true boundary of what they cover.

use lyon_tessellation::math::point;
use lyon_tessellation::path::iterator::FromPolyline;
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, math};

use super::contours::{Contours, corners};
use super::triangles::{Ink, Triangles};

#[derive(Default)]
pub(super) struct Filler {
    lyon: FillTessellator,
    buffers: VertexBuffers<Vec2, u32>,
    /// From one vertex to another. An edge that was walked leads to `WALKED`.
    edges: Vec<[u32; 2]>,
}

const WALKED: u32 = u32::MAX;

impl Filler {
    /// Covers what `outlines` wind round, each point once. `boundary` becomes the edge of that.
    pub(super) fn fill(
        &mut self,
        outlines: &Contours,
        paint: Option<(Ink, &mut Triangles)>,
        boundary: &mut Contours,
    ) {
        boundary.clear();
        let points = outlines.points();
        if let Some(clockwise) = convex_winding(outlines) {
            boundary.add(points.iter().copied());
            if !clockwise {
                boundary.reverse();
            }
            if let Some((ink, out)) = paint {
                let first = out.next();
                out.vertices(points.iter().copied(), ink);
                out.fill_convex(first);
            }
        } else if self.tessellate(outlines) {
            self.find_edges();
            self.walk_edges(boundary);
            if let Some((ink, out)) = paint {
                let first = out.next();
                out.vertices(self.buffers.vertices.iter().copied(), ink);
                for corners in self.buffers.indices.as_chunks().0 {
                    out.triangle(corners.map(|index| first + index));
                }
            }
        }
    }

    fn tessellate(&mut self, outlines: &Contours) -> bool {
        // lyon's thresholds are absolute, so it is given every shape at one size and on a grid.
        const SIZE: f32 = 1024.0;
        const GRID: f32 = 512.0;
        let bounds = Rect::around(outlines.points().iter().copied());
        let extent = bounds.size().max_element();
        // A power of two, so that round numbers stay round.
        let scale = SIZE / 2.0 / f32::from_bits(extent.to_bits() & f32::INFINITY.to_bits());
        if bounds.is_empty()
            || !scale.is_normal()
            || !outlines.points().iter().all(|point| point.is_finite())
        {
            return false;
        }
        let snap = |&pos: &Vec2| {
            let snapped = ((pos - bounds.min) * scale * GRID).round() / GRID;
            point(snapped.x, snapped.y)
        };
        let events = outlines
            .iter()
            .flat_map(|outline| FromPolyline::closed(outline.iter().map(snap)));

        self.buffers.clear();
        let mut output = BuffersBuilder::new(&mut self.buffers, |vertex: FillVertex<'_>| {
            bounds.min + vec2(vertex.position().x, vertex.position().y) / scale
        });
        let options = FillOptions::non_zero().with_tolerance(0.25 / GRID);
        self.lyon.tessellate(events, &options, &mut output).is_ok()
    }

    /// Lists the edges that only one triangle has, in order of their first vertex.
    fn find_edges(&mut self) {
        let edges = &mut self.edges;
        edges.clear();
        // lyon winds every triangle anticlockwise.
        edges.extend(
            self.buffers
                .indices
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[a, b, c]| [[b, a], [c, b], [a, c]]),
        );
        edges.sort_unstable_by_key(|&[from, to]| (from.min(to), from.max(to)));
        let mut kept = 0;
        for index in 0..edges.len() {
            let [from, to] = edges[index];
            if kept > 0 && edges[kept - 1] == [to, from] {
                kept -= 1;
            } else {
                edges[kept] = [from, to];
                kept += 1;
            }
        }
        edges.truncate(kept);
        edges.sort_unstable();
    }

    fn walk_edges(&mut self, boundary: &mut Contours) {
        let (edges, vertices) = (&mut self.edges, &self.buffers.vertices);
        let pos = |index: u32| vertices[index as usize];
        for start in 0..edges.len() {
            let home = edges[start][0];
            let mut next = Some(start).filter(|&start| edges[start][1] != WALKED);
            while let Some(edge) = next {
                let [from, to] = edges[edge];
                edges[edge][1] = WALKED;
                boundary.push(pos(from));
                // Where two lobes touch, the tightest turn stays with the same one.
                let turn = |edge: usize| {
                    let (arrive, leave) = (pos(to) - pos(from), pos(edges[edge][1]) - pos(to));
                    math::atan2(arrive.perp_dot(leave), arrive.dot(leave))
                };
                next = (edges.partition_point(|edge| edge[0] < to)..edges.len())
                    .take_while(|&edge| edges[edge][0] == to && to != home)
                    .filter(|&edge| edges[edge][1] != WALKED)
                    .max_by(|&a, &b| turn(a).total_cmp(&turn(b)));
            }
            boundary.close();
        }
    }
}

/// If there is just one outline and it is convex, whether it runs clockwise.
fn convex_winding(outlines: &Contours) -> Option<bool> {
    let outline = outlines
        .iter()
        .next()
        .filter(|first| first.len() == outlines.points().len())?;
    let (mut right, mut left, mut tops) = (false, false, 0);
    for [before, at, after] in corners(outline) {
        let (arrive, leave) = (at - before, after - at);
        let turn = arrive.perp_dot(leave);
        if !turn.is_finite() || (turn == 0.0 && arrive.dot(leave) < 0.0) {
            return None;
        }
        (right, left) = (right || turn > 0.0, left || turn < 0.0);
        // A star also turns only one way, but has more than one top.
        tops += usize::from(arrive.y < 0.0 && leave.y >= 0.0);
    }
    (right != left && tops == 1).then_some(right)
}
