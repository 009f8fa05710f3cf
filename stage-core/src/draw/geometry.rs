//! Quads and triangles in order, in runs that share a style. Meshes and chunks both hold one.

use std::ops::Range;

use glam::{BVec4A, Vec4, Vec4Swizzles};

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
    /// A run of the chunk's `ShadedStore`. Meshes have none.
    Shaded(usize),
}

#[derive(Debug, PartialEq)]
pub(crate) struct Geometry<Style> {
    quads: Vec<Quad>,
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    runs: Vec<(Style, Span)>,
    bounds: Rect,
}

crate::clone_by_field!(Geometry<Style> { quads, vertices, indices, runs, bounds });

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
        // Nearly every quad can be, so all are added and checked together, with no branch.
        let start = self.quads.len();
        let (mut extent, mut sum, mut have_area) = (Extent::NOTHING, Vec4::ZERO, BVec4A::TRUE);
        #[expect(
            clippy::manual_inspect,
            reason = "only `map` tells `extend` its exact length"
        )]
        self.quads.extend(quads.map(|quad| {
            let [top, bottom] = corners(&quad);
            (extent, sum) = (extent.with([top, bottom]), sum + bottom);
            have_area &= has_area(&quad);
            quad
        }));
        if !(sum.is_finite() && have_area.all()) {
            extent = self.drop_unseen_quads(start);
        }
        self.bounds = self.bounds.union(extent.rect());
        let end = self.quads.len();
        match self.runs.last_mut() {
            _ if start == end => {}
            Some((last, Span::Quads(quads))) if *last == style => quads.end = end,
            _ => self.runs.push((style, Span::Quads(start..end))),
        }
        end - start
    }

    /// Removes the quads from `start` on that have no area or are not finite. Returns the extent of the rest.
    #[cold]
    fn drop_unseen_quads(&mut self, start: usize) -> Extent {
        let is_seen = |quad: &Quad| corners(quad)[1].is_finite() && has_area(quad).all();
        self.quads
            .extract_if(start.., |quad| !is_seen(quad))
            .for_each(drop);
        (self.quads[start..].iter().map(corners)).fold(Extent::NOTHING, Extent::with)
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
            Items::Shaded(_) => false,
        }
    }

    pub(crate) fn push_shaded_run(&mut self, style: Style, run: usize) {
        self.runs.push((style, Span::Shaded(run)));
    }

    pub(crate) fn ends_in_shaded_run(&self, style: Style) -> bool {
        matches!(self.runs.last(), Some((last, Span::Shaded(_))) if *last == style)
    }

    pub(crate) fn grow_bounds(&mut self, bounds: Rect) {
        self.bounds = self.bounds.union(bounds);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub(crate) fn styles(&self) -> impl Iterator<Item = Style> {
        self.runs.iter().map(|(style, _)| *style)
    }

    /// `shaded` gives the items of a shaded run by its number.
    #[inline]
    pub(crate) fn runs<'a>(
        &'a self,
        shaded: impl Fn(usize) -> Items<'a> + Clone,
    ) -> impl ExactSizeIterator<Item = (Style, Items<'a>)> + Clone {
        self.runs.iter().map(move |(style, span)| {
            let items = match span.clone() {
                Span::Shaded(run) => shaded(run),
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

/// The bounds of points that come in pairs: the first of each pair in two lanes, and the second in two.
#[derive(Clone, Copy)]
struct Extent {
    min: Vec4,
    max: Vec4,
}

impl Extent {
    const NOTHING: Self = Self {
        min: Vec4::INFINITY,
        max: Vec4::NEG_INFINITY,
    };

    #[inline(always)]
    fn with(self, [top, bottom]: [Vec4; 2]) -> Self {
        Self {
            min: self.min.min(top.min(bottom)),
            max: self.max.max(top.max(bottom)),
        }
    }

    #[inline(always)]
    fn rect(self) -> Rect {
        Rect {
            min: self.min.xy().min(self.min.zw()),
            max: self.max.xy().max(self.max.zw()),
        }
    }
}

/// The two at the top and the two at the bottom. If the second pair is finite, so is all of the quad.
#[inline(always)]
fn corners(quad: &Quad) -> [Vec4; 2] {
    let top = Vec4::from((quad.origin, quad.origin + quad.x_axis));
    [top, top + Vec4::from((quad.y_axis, quad.y_axis))]
}

/// Every lane has the answer.
#[inline(always)]
fn has_area(quad: &Quad) -> BVec4A {
    let axes = Vec4::from((quad.x_axis, quad.y_axis));
    let products = axes * axes.wzyx();
    products.cmpne(products.yxwz())
}
