//! The vertices of quads, in pages that 16-bit indices can address.

use stage_core::glam::Vec2;
use stage_core::{Quad, TexelRect, Welder};

use crate::call::{COORDINATES, PAGE_VERTICES, Source, source_bytes};
use crate::triangles::TriangleVertex;

pub(crate) const PAGE_QUADS: usize = PAGE_VERTICES / 4;
pub(crate) const QUAD_INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];

/// The indices of a full page of quads, which all pages share.
pub(crate) fn page_indices() -> Vec<u16> {
    (0..PAGE_QUADS as u16)
        .flat_map(|quad| QUAD_INDICES.map(|index| quad * 4 + index))
        .collect()
}

/// The `pos` of a quad's four vertices, as the device reads them.
pub(crate) type Positions = [[u8; 4]; 8];

/// All of a quad but where it is: its [`Source`] with its slot, then its colour.
///
/// These are plain bytes, so that a chunk's are compared with the last frame's in one `memcmp`.
pub(crate) type Look = [u8; 12];

#[derive(Default)]
pub(crate) struct QuadPages {
    /// These two have an entry for each quad.
    pub(crate) positions: Vec<Positions>,
    pub(crate) looks: Vec<Look>,
}

impl QuadPages {
    pub(crate) fn len(&self) -> usize {
        self.looks.len()
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.positions.truncate(len);
        self.looks.truncate(len);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, quad: &Quad, corners: [Vec2; 4], slot: Source) {
        self.positions.push(positions(corners));
        self.looks.push(look(quad, slot));
    }

    pub(crate) fn extend(&mut self, quads: &[Quad], slot: Source) {
        self.positions
            .extend(quads.iter().map(|quad| positions(quad.corners())));
        self.looks.extend(quads.iter().map(|quad| look(quad, slot)));
    }

    /// Joins the corners of the last quads that were added, which `quads` must be.
    pub(crate) fn weld(&mut self, quads: &[Quad], welder: &mut Welder) {
        let first = self.len() - quads.len();
        for (place, quad) in self.positions[first..].iter_mut().zip(quads) {
            *place = positions(welder.corners(quad));
        }
    }

    /// The vertices of the quad at `index`, in the other layout.
    pub(crate) fn as_triangles(&self, index: usize) -> [TriangleVertex; 4] {
        let numbers = self.positions[index].map(f32::from_ne_bytes);
        let corners = [0, 2, 4, 6].map(|x| Vec2::new(numbers[x], numbers[x + 1]));
        polygon(corners, &self.looks[index])
    }
}

#[inline(always)]
fn positions([a, b, c, d]: [Vec2; 4]) -> Positions {
    [a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y].map(f32::to_ne_bytes)
}

#[inline(always)]
pub(crate) fn look(quad: &Quad, slot: Source) -> Look {
    let TexelRect { min, max } = quad.source;
    let pair = |[x, y]: [u16; 2]| u64::from(x) | u64::from(y) << 16;
    let mut look = [0; 12];
    look[..8].copy_from_slice(&(pair(min) | pair(max) << 32 | slot).to_le_bytes());
    look[8..].copy_from_slice(&quad.color);
    look
}

/// The colour, and each vertex's `source`: the corner that it shows, then the opposite one.
#[inline(always)]
fn unpack(look: &Look) -> ([u8; 4], [Source; 4]) {
    const X: Source = COORDINATES & 0x0000_ffff_0000_ffff;
    const Y: Source = COORDINATES & !X;
    let [source @ .., red, green, blue, alpha] = *look;
    let source = u64::from_le_bytes(source);
    let differences = source ^ source.rotate_left(32);
    let swapping = |axes: Source| source ^ (differences & axes);
    (
        [red, green, blue, alpha],
        [source, swapping(X), swapping(X | Y), swapping(Y)],
    )
}

/// The `color` and `source` of a page of quads, on their way to the device.
#[derive(Default)]
pub(crate) struct AttributeStaging(Vec<[[[u8; 4]; 3]; 4]>);

impl AttributeStaging {
    /// Four vertices for each look, as the device reads them.
    pub(crate) fn expand(&mut self, looks: &[Look]) -> &[u8] {
        self.0.clear();
        self.0.extend(looks.iter().map(|look| {
            let (color, sources) = unpack(look);
            sources.map(|source| {
                let [shown, opposite] = source_bytes(source);
                [color, shown, opposite]
            })
        }));
        self.0.as_flattened().as_flattened().as_flattened()
    }
}

/// A quad as four vertices of the other layout.
#[inline]
pub(crate) fn polygon(corners: [Vec2; 4], look: &Look) -> [TriangleVertex; 4] {
    let (color, sources) = unpack(look);
    std::array::from_fn(|corner| {
        let source = sources[corner];
        TriangleVertex {
            pos: corners[corner].into(),
            color,
            source,
            texel: [0, 16].map(|shift| f32::from(((source & COORDINATES) >> shift) as u16)),
        }
    })
}

/// Fewer quads than this are always welded.
pub(crate) const CROWD: usize = 32;

/// Whether `quads` are worth welding. That costs several times as much as making their vertices,
/// so a crowd is spared unless a sample of it shows neighbours that lie side by side.
pub(crate) fn may_tile(quads: &[Quad]) -> bool {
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
