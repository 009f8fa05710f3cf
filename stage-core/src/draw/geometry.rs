//! Quads and triangles in order, in runs that share a style. Meshes and chunks both hold one.

use std::ops::Range;

use glam::{Vec4, Vec4Swizzles};

use super::items::tinted;
use crate::{Items, Quad, Rect, Vertex};

/// Index 65,535 restarts a primitive on some devices, so it is never used.
pub(crate) const MAX_RUN_VERTICES: usize = u16::MAX as usize;

#[derive(Clone, Debug, PartialEq)]
enum Span {
    Quads(Range<usize>),
    Triangles {
        vertices: Range<usize>,
        indices: Range<usize>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Geometry<Style> {
    quads: Vec<Quad>,
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    runs: Vec<(Style, Span)>,
    bounds: Rect,
}

impl<Style> Default for Geometry<Style> {
    fn default() -> Self {
        Self {
            quads: Vec::new(),
            vertices: Vec::new(),
            indices: Vec::new(),
            runs: Vec::new(),
            bounds: Rect::NOTHING,
        }
    }
}

impl<Style: Copy + PartialEq> Geometry<Style> {
    pub(crate) fn clear(&mut self) {
        self.quads.clear();
        self.vertices.clear();
        self.indices.clear();
        self.runs.clear();
        self.bounds = Rect::NOTHING;
    }

    pub(crate) fn reserve_quads(&mut self, count: usize) {
        self.quads.reserve(count);
    }

    pub(crate) fn quad_capacity(&self) -> usize {
        self.quads.capacity()
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Roughly what it costs to build and upload, in quads.
    pub(crate) fn weight(&self) -> usize {
        self.quads.len() + self.vertices.len().div_ceil(4)
    }

    /// Adds the quads that can be seen, and returns how many those were.
    #[inline]
    pub(crate) fn push_quads(&mut self, style: Style, quads: impl Iterator<Item = Quad>) -> usize {
        // In a local, its length stays in a register.
        let mut all = std::mem::take(&mut self.quads);
        let (start, mut edges) = (all.len(), Vec4::from((self.bounds.min, -self.bounds.max)));
        for quad in quads {
            if let Some(around) = edges_of(&quad) {
                edges = edges.min(around);
                all.push(quad);
            }
        }
        let end = all.len();
        (self.quads, self.bounds.min, self.bounds.max) = (all, edges.xy(), -edges.zw());
        match self.runs.last_mut() {
            _ if start == end => {}
            Some((last, Span::Quads(quads))) if *last == style => quads.end = end,
            _ => self.runs.push((style, Span::Quads(start..end))),
        }
        end - start
    }

    /// Returns false, and adds nothing, if there is no triangle or a vertex is not finite.
    ///
    /// The caller has checked the indices, and gives at most `MAX_RUN_VERTICES` vertices.
    pub(crate) fn push_triangles(
        &mut self,
        style: Style,
        vertices: impl Iterator<Item = Vertex>,
        indices: impl Iterator<Item = u16>,
    ) -> bool {
        let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
        self.vertices.extend(vertices);
        self.indices.extend(indices);
        let added = &self.vertices[first_vertex..];
        let finite = added
            .iter()
            .all(|vertex| vertex.pos.is_finite() && vertex.texel.is_finite());
        if !finite || self.indices.len() == first_index {
            self.vertices.truncate(first_vertex);
            self.indices.truncate(first_index);
            return false;
        }
        self.bounds = self
            .bounds
            .union(Rect::around(added.iter().map(|vertex| vertex.pos)));
        let (vertex_end, index_end) = (self.vertices.len(), self.indices.len());
        match self.runs.last_mut() {
            Some((last, Span::Triangles { vertices, indices }))
                if *last == style && vertex_end - vertices.start <= MAX_RUN_VERTICES =>
            {
                let base = vertices.len() as u16;
                self.indices[first_index..]
                    .iter_mut()
                    .for_each(|index| *index += base);
                (vertices.end, indices.end) = (vertex_end, index_end);
            }
            _ => {
                let span = Span::Triangles {
                    vertices: first_vertex..vertex_end,
                    indices: first_index..index_end,
                };
                self.runs.push((style, span));
            }
        }
        true
    }

    /// Adds `items` moved by `transform` and multiplied by `tint`. Returns whether any was added.
    pub(crate) fn push_items(
        &mut self,
        style: Style,
        items: Items<'_>,
        transform: glam::Affine2,
        tint: [u8; 4],
    ) -> bool {
        match items {
            Items::Quads(quads) => {
                let moved = quads.iter().map(|quad| {
                    Quad::new(
                        transform * quad.transform(),
                        quad.source,
                        tinted(quad.color, tint),
                    )
                });
                self.push_quads(style, moved) > 0
            }
            Items::Triangles { vertices, indices } => {
                let moved = vertices.iter().map(|vertex| Vertex {
                    pos: transform.transform_point2(vertex.pos),
                    texel: vertex.texel,
                    color: tinted(vertex.color, tint),
                });
                self.push_triangles(style, moved, indices.iter().copied())
            }
        }
    }

    pub(crate) fn runs(&self) -> impl ExactSizeIterator<Item = (Style, Items<'_>)> + Clone {
        self.runs.iter().map(|(style, span)| {
            let items = match span.clone() {
                Span::Quads(quads) => Items::Quads(&self.quads[quads]),
                Span::Triangles { vertices, indices } => Items::Triangles {
                    vertices: &self.vertices[vertices],
                    indices: &self.indices[indices],
                },
            };
            (*style, items)
        })
    }
}

/// The least x and y of a quad, then the greatest negated, so that one minimum joins two of them.
///
/// `None` if it has no area or is not finite, and so is never drawn.
#[inline(always)]
fn edges_of(quad: &Quad) -> Option<Vec4> {
    const SIGNS: Vec4 = Vec4::new(1.0, 1.0, -1.0, -1.0);
    let axes = Vec4::from((quad.x_axis, quad.y_axis));
    let reach = |axis: Vec4| Vec4::ZERO.min(axis * SIGNS);
    let edges =
        Vec4::from((quad.origin, quad.origin)) * SIGNS + reach(axes.xyxy()) + reach(axes.zwzw());
    // Zero times anything but a finite number is NaN, which equals nothing.
    let (finite, products) = ((edges * 0.0).cmpeq(axes * 0.0), axes * axes.wzyx());
    (finite & products.cmpne(products.yxwz()))
        .all()
        .then_some(edges)
}
