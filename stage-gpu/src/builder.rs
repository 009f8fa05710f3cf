//! Turns a chunk's batches into vertices and calls.

use stage_core::glam::Vec2;
use stage_core::{Chunk, Items, Quad, RenderError, Vertex, Welder};

use crate::call::Layout;
use crate::clip::{Clipper, surrounds};
use crate::merge::Calls;
use crate::quads::{CROWD, Look, PAGE_QUADS, QUAD_INDICES, QuadPages, may_tile, polygon};
use crate::shaded::{ShadedPages, ShadedWriter, SlotChooser};
use crate::style::{LONG_RUN, Style, styled_batches};
use crate::triangles::{TrianglePages, TriangleVertex, fan};

/// The vertices of one chunk on their way to the device. Its memory serves every chunk in turn.
#[derive(Default)]
pub(crate) struct Builder {
    pub(crate) pages: Pages,
    pub(crate) clipper: Clipper,
    /// It is never cleared, so that tiles also meet across chunks.
    pub(crate) welder: Welder,
    pub(crate) slots: SlotChooser,
    /// The values of the shaded item in hand that are not in its vertices.
    pub(crate) overrides: Vec<(usize, f32)>,
}

#[derive(Default)]
pub(crate) struct Pages {
    pub(crate) quads: QuadPages,
    pub(crate) triangles: TrianglePages,
    pub(crate) shaded: ShadedPages,
}

impl Builder {
    /// Becomes the vertices of `chunk`, and fills `calls` with what draws them.
    pub(crate) fn build(
        &mut self,
        chunk: &Chunk<'_>,
        last_looks: Vec<Look>,
        calls: &mut Calls,
    ) -> Result<(), RenderError> {
        self.pages.quads.begin(last_looks);
        self.pages.triangles.clear();
        self.pages.shaded.clear();
        self.slots.clear();
        calls.clear();
        let mut shaded = ShadedWriter::default();
        for (batch, style) in styled_batches(chunk) {
            match (batch.items, batch.clip) {
                (Items::Quads(quads), None) if !follows_other_layout(calls) => {
                    self.add_quads(quads, style, calls);
                }
                (Items::Quads(quads), clip) => {
                    self.add_other_quads(&shaded, (quads, style, clip), calls);
                }
                (Items::Shaded(items), clip) => {
                    shaded.add(self, chunk, (items, style, clip), calls)?
                }
                (
                    Items::Triangles {
                        vertices, indices, ..
                    },
                    clip,
                ) => {
                    self.add_triangles(vertices, indices, clip, style, calls);
                }
                _ => return Err(RenderError::Unsupported("this kind of item".into())),
            }
        }
        Ok(())
    }

    /// A chunk can have a batch for each quad, so this is kept short for a batch of one.
    #[inline(always)]
    fn add_quads(&mut self, quads: &[Quad], style: Style, calls: &mut Calls) {
        let (pages, mut rest) = (&mut self.pages.quads, quads);
        let mut welds = None;
        while !rest.is_empty() {
            let (page, start) = (pages.len() / PAGE_QUADS, pages.len() % PAGE_QUADS);
            let part;
            (part, rest) = rest.split_at(rest.len().min(PAGE_QUADS - start));
            let indices = start * QUAD_INDICES.len()..(start + part.len()) * QUAD_INDICES.len();
            let slot = calls.add(Layout::Quads, page, indices, style);
            if quads.len() < CROWD {
                for quad in part {
                    pages.push(quad, self.welder.corners(quad), slot);
                }
            } else {
                // Unwelded first: this brings the quads into the cache far sooner than a sample does.
                pages.extend(part, slot);
                if *welds.get_or_insert_with(|| may_tile(quads)) {
                    pages.weld(part, &mut self.welder);
                }
            }
        }
    }

    /// Adds quads that are clipped, or that may save a call by taking the layout of the last.
    #[inline(never)]
    fn add_other_quads(
        &mut self,
        shaded: &ShadedWriter<'_>,
        (quads, style, clip): (&[Quad], Style, Option<&[Vec2]>),
        calls: &mut Calls,
    ) {
        let can_join = !style.stands_alone && calls.slot_in_last(style).is_some();
        let last = calls.list.last().filter(|_| can_join);
        match (last.map(|call| call.layout), clip) {
            (Some(Layout::Shaded), _) if shaded.takes_plain(quads) => {
                shaded.add_plain(self, (quads, style, clip), calls);
            }
            (Some(Layout::Triangles), _) | (_, Some(_)) => {
                self.add_quads_as_triangles(quads, clip, style, calls);
            }
            _ => self.add_quads(quads, style, calls),
        }
    }

    fn add_quads_as_triangles(
        &mut self,
        quads: &[Quad],
        clip: Option<&[Vec2]>,
        style: Style,
        calls: &mut Calls,
    ) {
        let welds = may_tile(quads);
        for quad in quads {
            let corners = if welds {
                self.welder.corners(quad)
            } else {
                quad.corners()
            };
            let whole = polygon(corners, Look::of(quad, 0));
            let kept = clip.map_or(&whole[..], |clip| self.clipper.cut(&whole, clip));
            self.pages.add_polygon(kept, style, calls);
        }
    }

    #[inline(never)]
    fn add_triangles(
        &mut self,
        vertices: &[Vertex],
        indices: &[u16],
        clip: Option<&[Vec2]>,
        style: Style,
        calls: &mut Calls,
    ) {
        // Most of what scrolls is wholly in sight, and its triangles can go on sharing their corners.
        let cuts = |clip: &&[Vec2]| !surrounds(clip, vertices.iter().map(|vertex| vertex.pos));
        let Some(clip) = clip.filter(cuts) else {
            let vertices = vertices.iter().map(|&vertex| vertex.into());
            return (self.pages).add_indexed(vertices, indices.iter().copied(), style, calls);
        };
        for triangle in indices.as_chunks::<3>().0 {
            let whole = triangle.map(|index| vertices[usize::from(index)].into());
            self.pages
                .add_polygon(self.clipper.cut(&whole, clip), style, calls);
        }
    }
}

#[inline(always)]
fn follows_other_layout(calls: &Calls) -> bool {
    (calls.list.last()).is_some_and(|call| call.layout != Layout::Quads)
}

impl Pages {
    fn add_polygon(&mut self, corners: &[TriangleVertex], style: Style, calls: &mut Calls) {
        if corners.len() >= 3 {
            self.add_indexed(corners.iter().copied(), fan(corners.len()), style, calls);
        }
    }

    fn add_indexed(
        &mut self,
        vertices: impl ExactSizeIterator<Item = TriangleVertex>,
        indices: impl ExactSizeIterator<Item = u16>,
        style: Style,
        calls: &mut Calls,
    ) {
        self.convert_last_call(style, calls);
        let (page, first) = self.triangles.make_room(vertices.len());
        let slot = calls.add(Layout::Triangles, page, first..first + indices.len(), style);
        self.triangles.push(vertices, indices, slot);
    }

    /// If the last call is a short run of quads, which triangles of this style could otherwise
    /// join, turns it into triangles.
    fn convert_last_call(&mut self, style: Style, calls: &mut Calls) {
        let can_join = calls.slot_in_last(style).is_some();
        let Some(call) = calls.list.last_mut() else {
            return;
        };
        let count = call.indices.len() / QUAD_INDICES.len();
        if call.layout != Layout::Quads || count >= LONG_RUN || !can_join {
            return;
        }
        let (page, first) = self.triangles.make_room(4 * count);
        // The quads of the last call are the last that were added. They already have their slots.
        let kept = self.quads.len() - count;
        for index in kept..self.quads.len() {
            let vertices = self.quads.as_triangles(index).into_iter();
            self.triangles.push(vertices, QUAD_INDICES.into_iter(), 0);
        }
        self.quads.positions.truncate(kept);
        (call.layout, call.page) = (Layout::Triangles, page);
        call.indices = first..first + call.indices.len();
    }
}
