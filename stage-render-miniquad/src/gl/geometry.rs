//! Turns a chunk's batches into vertices, in pages that 16-bit indices can address.

use std::ops::Range;

use stage_core::glam::Vec2;
use stage_core::{
    Batch, Blend, Chunk, Items, Quad, RenderError, TexelRect, Texture, Vertex, Welder,
};

use super::clip::Clipper;

/// Index 65,535 restarts a primitive on some devices, so it is never used.
const PAGE_VERTICES: usize = u16::MAX as usize;
const PAGE_QUADS: usize = PAGE_VERTICES / 4;
const QUAD_INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Four [`QuadVertex`] each, with indices that all pages share.
    Quads,
    /// [`TriangleVertex`], with indices of their own.
    Triangles,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct QuadVertex {
    pos: [f32; 2],
    color: [u8; 4],
    /// The corner of the source that it shows, then the opposite one: a texel and a clamp in one.
    source: [u16; 4],
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct TriangleVertex {
    pub(super) pos: [f32; 2],
    pub(super) color: [u8; 4],
    pub(super) source: [u16; 4],
    pub(super) texel: [f32; 2],
}

impl From<QuadVertex> for TriangleVertex {
    fn from(QuadVertex { pos, color, source }: QuadVertex) -> Self {
        Self {
            pos,
            color,
            source,
            texel: [source[0].into(), source[1].into()],
        }
    }
}

impl From<Vertex> for TriangleVertex {
    fn from(vertex: Vertex) -> Self {
        let source = [0, 0, u16::MAX, u16::MAX];
        Self {
            pos: vertex.pos.into(),
            color: vertex.color,
            source,
            texel: vertex.texel.into(),
        }
    }
}

/// One draw call.
pub(super) struct Run {
    pub(super) layout: Layout,
    /// Counted among the pages of its layout.
    pub(super) page: usize,
    pub(super) indices: Range<usize>,
    pub(super) texture: Option<Texture>,
    pub(super) blend: Blend,
}

/// The vertices of one chunk on their way to the device.
#[derive(Default)]
pub(super) struct Geometry {
    quads: Vec<[QuadVertex; 4]>,
    triangles: TrianglePages,
    clipper: Clipper,
    welder: Welder,
}

impl Geometry {
    /// The indices of a full page of quads.
    pub(super) fn quad_indices() -> Vec<u16> {
        (0..PAGE_QUADS as u16)
            .flat_map(|quad| QUAD_INDICES.map(|index| quad * 4 + index))
            .collect()
    }

    /// Becomes the vertices of `chunk`, and fills `runs` with the calls that draw them.
    pub(super) fn build(
        &mut self,
        chunk: &Chunk<'_>,
        runs: &mut Vec<Run>,
    ) -> Result<(), RenderError> {
        self.quads.clear();
        self.triangles.clear();
        runs.clear();
        for batch in chunk.batches() {
            match (batch.items, batch.clip) {
                (Items::Quads(quads), None) => self.add_quads(quads, &batch, runs),
                (Items::Quads(quads), Some(clip)) => {
                    let weld = may_tile(quads);
                    for quad in quads {
                        let corners = if weld {
                            self.welder.corners(quad)
                        } else {
                            quad.corners()
                        };
                        let polygon = expand(quad, corners).map(TriangleVertex::from);
                        self.triangles
                            .add_polygon(self.clipper.cut(&polygon, clip), &batch, runs);
                    }
                }
                (
                    Items::Triangles {
                        vertices, indices, ..
                    },
                    None,
                ) => {
                    let vertices = vertices.iter().map(|&vertex| vertex.into());
                    self.triangles
                        .add(vertices, indices.iter().copied(), &batch, runs);
                }
                (
                    Items::Triangles {
                        vertices, indices, ..
                    },
                    Some(clip),
                ) => {
                    for triangle in indices.as_chunks::<3>().0 {
                        let polygon = triangle.map(|index| vertices[usize::from(index)].into());
                        self.triangles
                            .add_polygon(self.clipper.cut(&polygon, clip), &batch, runs);
                    }
                }
                _ => return Err(RenderError::Unsupported("this kind of item".into())),
            }
        }
        Ok(())
    }

    pub(super) fn quad_pages(&self) -> impl Iterator<Item = &[QuadVertex]> {
        self.quads.chunks(PAGE_QUADS).map(<[_]>::as_flattened)
    }

    pub(super) fn triangle_pages(&self) -> impl Iterator<Item = (&[TriangleVertex], &[u16])> {
        let TrianglePages {
            vertices,
            indices,
            pages,
        } = &self.triangles;
        pages.iter().map(|page| {
            (
                &vertices[page.vertices.clone()],
                &indices[page.indices.clone()],
            )
        })
    }

    fn add_quads(&mut self, quads: &[Quad], batch: &Batch<'_>, runs: &mut Vec<Run>) {
        let mut first = self.quads.len();
        // Unwelded first: this pass brings the quads into the cache far sooner than a sample does.
        self.quads
            .extend(quads.iter().map(|quad| expand(quad, quad.corners())));
        if may_tile(quads) {
            for (vertices, quad) in self.quads[first..].iter_mut().zip(quads) {
                *vertices = expand(quad, self.welder.corners(quad));
            }
        }
        while first < self.quads.len() {
            let (page, start) = (first / PAGE_QUADS, first % PAGE_QUADS);
            let count = (self.quads.len() - first).min(PAGE_QUADS - start);
            let indices = start * QUAD_INDICES.len()..(start + count) * QUAD_INDICES.len();
            add_run(runs, Layout::Quads, page, indices, batch);
            first += count;
        }
    }
}

#[derive(Default)]
struct TrianglePages {
    vertices: Vec<TriangleVertex>,
    indices: Vec<u16>,
    pages: Vec<Page>,
}

struct Page {
    vertices: Range<usize>,
    indices: Range<usize>,
}

impl TrianglePages {
    fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.pages.clear();
    }

    fn add_polygon(&mut self, corners: &[TriangleVertex], batch: &Batch<'_>, runs: &mut Vec<Run>) {
        if corners.len() >= 3 {
            let fan = (2..corners.len() as u16).flat_map(|corner| [0, corner - 1, corner]);
            self.add(corners.iter().copied(), fan, batch, runs);
        }
    }

    fn add(
        &mut self,
        vertices: impl ExactSizeIterator<Item = TriangleVertex>,
        indices: impl Iterator<Item = u16>,
        batch: &Batch<'_>,
        runs: &mut Vec<Run>,
    ) {
        if self
            .pages
            .last()
            .is_none_or(|page| page.vertices.len() + vertices.len() > PAGE_VERTICES)
        {
            let empty_at = |end| end..end;
            self.pages.push(Page {
                vertices: empty_at(self.vertices.len()),
                indices: empty_at(self.indices.len()),
            });
        }
        let number = self.pages.len() - 1;
        let page = &mut self.pages[number];
        let (base, first_index) = (page.vertices.len() as u16, page.indices.len());
        self.vertices.extend(vertices);
        self.indices.extend(indices.map(|index| base + index));
        (page.vertices.end, page.indices.end) = (self.vertices.len(), self.indices.len());
        add_run(
            runs,
            Layout::Triangles,
            number,
            first_index..page.indices.len(),
            batch,
        );
    }
}

/// Lengthens the last run where it can: once cut, batches that differ only in their clip are one.
fn add_run(
    runs: &mut Vec<Run>,
    layout: Layout,
    page: usize,
    indices: Range<usize>,
    batch: &Batch<'_>,
) {
    let &Batch { texture, blend, .. } = batch;
    match runs.last_mut() {
        Some(last)
            if (last.layout, last.page, last.texture, last.blend)
                == (layout, page, texture, blend) =>
        {
            last.indices.end = indices.end;
        }
        _ => runs.push(Run {
            layout,
            page,
            indices,
            texture,
            blend,
        }),
    }
}

#[inline]
fn expand(quad: &Quad, corners: [Vec2; 4]) -> [QuadVertex; 4] {
    let TexelRect {
        min: [left, top],
        max: [right, bottom],
    } = quad.source;
    let vertex = |corner: usize, source| QuadVertex {
        pos: corners[corner].into(),
        color: quad.color,
        source,
    };
    [
        vertex(0, [left, top, right, bottom]),
        vertex(1, [right, top, left, bottom]),
        vertex(2, [right, bottom, left, top]),
        vertex(3, [left, bottom, right, top]),
    ]
}

/// Whether `quads` are worth welding. That costs several times as much as making their vertices,
/// so a crowd is spared unless a sample of it shows neighbours that lie side by side.
fn may_tile(quads: &[Quad]) -> bool {
    const CROWD: usize = 32;
    const SAMPLE_STRIDE: usize = 7;
    let center = |quad: &Quad| quad.origin + (quad.x_axis + quad.y_axis) * 0.5;
    quads.len() < CROWD
        || quads.windows(2).step_by(SAMPLE_STRIDE).any(|pair| {
            let apart = (center(&pair[1]) - center(&pair[0])).abs();
            let sides = [
                pair[0].x_axis.abs().midpoint(pair[1].x_axis.abs()),
                pair[0].y_axis.abs().midpoint(pair[1].y_axis.abs()),
            ];
            sides
                .iter()
                .any(|&side| apart.abs_diff_eq(side, side.max_element() / 256.0))
        })
}
