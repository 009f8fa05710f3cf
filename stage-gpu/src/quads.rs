//! The vertices of quads, in pages that 16-bit indices can address.

use stage_core::glam::{Vec2, Vec4, Vec4Swizzles};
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

/// All of a quad but where it is.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Look {
    /// With its slot.
    source: Source,
    color: [u8; 4],
}

impl Look {
    #[inline(always)]
    pub(crate) fn of(quad: &Quad, slot: Source) -> Self {
        let TexelRect { min, max } = quad.source;
        let pair = |[x, y]: [u16; 2]| u64::from(x) | u64::from(y) << 16;
        Self {
            source: pair(min) | pair(max) << 32 | slot,
            color: quad.color,
        }
    }

    /// Zero if they are the same. A loop can gather these with no branch.
    #[inline(always)]
    fn difference(self, other: Self) -> u64 {
        let colors = u32::from_ne_bytes(self.color) ^ u32::from_ne_bytes(other.color);
        (self.source ^ other.source) | u64::from(colors)
    }

    /// Each vertex's `source`: the corner that it shows, then the opposite one.
    #[inline(always)]
    fn sources(self) -> [Source; 4] {
        const X: Source = COORDINATES & 0x0000_ffff_0000_ffff;
        const Y: Source = COORDINATES & !X;
        let source = self.source;
        let swapping = |axes: Source| source ^ ((source ^ source.rotate_left(32)) & axes);
        [source, swapping(X), swapping(X | Y), swapping(Y)]
    }
}

#[derive(Default)]
pub(crate) struct QuadPages {
    pub(crate) positions: Vec<Positions>,
    /// The looks of the chunk's last build, overwritten as far as `positions` goes. Reading a
    /// moving crowd from memory is most of its cost, so they are compared in that same pass.
    looks: Vec<Look>,
    /// Whether any look was overwritten by another, or added.
    looks_changed: bool,
}

impl QuadPages {
    /// Starts on a chunk whose last build had these looks.
    pub(crate) fn begin(&mut self, looks: Vec<Look>) {
        self.positions.clear();
        (self.looks, self.looks_changed) = (looks, false);
    }

    /// Hands over a look for each quad, and says whether the device's copy of them is out of date.
    pub(crate) fn finish(&mut self) -> (Vec<Look>, bool) {
        self.looks.truncate(self.len());
        (std::mem::take(&mut self.looks), self.looks_changed)
    }

    pub(crate) fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, quad: &Quad, corners: [Vec2; 4], slot: Source) {
        let look = Look::of(quad, slot);
        if let Some(old) = self.looks.get_mut(self.positions.len()) {
            self.looks_changed |= std::mem::replace(old, look).difference(look) != 0;
        } else {
            self.looks.push(look);
            self.looks_changed = true;
        }
        self.positions.push(positions(corners));
    }

    /// Adds quads without welding them.
    pub(crate) fn extend(&mut self, quads: &[Quad], slot: Source) {
        let first = self.len();
        if let Some(old) = self.looks.get(first..first + quads.len()) {
            let mut differences = 0;
            self.positions
                .extend(quads.iter().zip(old).map(|(quad, old)| {
                    differences |= old.difference(Look::of(quad, slot));
                    unwelded(quad)
                }));
            if differences == 0 {
                return;
            }
        } else {
            self.positions.extend(quads.iter().map(unwelded));
        }
        self.looks.truncate(first);
        self.looks
            .extend(quads.iter().map(|quad| Look::of(quad, slot)));
        self.looks_changed = true;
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
        polygon(corners, self.looks[index])
    }
}

#[inline(always)]
fn positions([a, b, c, d]: [Vec2; 4]) -> Positions {
    [a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y].map(f32::to_ne_bytes)
}

/// The sums of [`Quad::corners`], two corners at a time.
#[inline(always)]
fn unwelded(quad: &Quad) -> Positions {
    let top = Vec4::from((quad.origin, quad.origin + quad.x_axis));
    let bottom = top.zwxy() + Vec4::from((quad.y_axis, quad.y_axis));
    positions([top.xy(), top.zw(), bottom.xy(), bottom.zw()])
}

/// The `color` and `source` of a page of quads, on their way to the device.
#[derive(Default)]
pub(crate) struct AttributeStaging(Vec<[[[u8; 4]; 3]; 4]>);

impl AttributeStaging {
    /// Four vertices for each look, as the device reads them.
    pub(crate) fn expand(&mut self, looks: &[Look]) -> &[u8] {
        self.0.clear();
        self.0.extend(looks.iter().map(|look| {
            look.sources().map(|source| {
                let [shown, opposite] = source_bytes(source);
                [look.color, shown, opposite]
            })
        }));
        self.0.as_flattened().as_flattened().as_flattened()
    }
}

/// A quad as four vertices of the other layout.
#[inline]
pub(crate) fn polygon(corners: [Vec2; 4], look: Look) -> [TriangleVertex; 4] {
    let sources = look.sources();
    std::array::from_fn(|corner| {
        let source = sources[corner];
        TriangleVertex {
            pos: corners[corner].into(),
            color: look.color,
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
    quads.len() < CROWD
        || (quads.windows(2).step_by(SAMPLE_STRIDE)).any(|pair| side_by_side(&pair[0], &pair[1]))
}

/// Whether their centres are about one side apart.
#[inline(always)]
fn side_by_side(a: &Quad, b: &Quad) -> bool {
    let [a_axes, b_axes] = [a, b].map(|quad| Vec4::from((quad.x_axis, quad.y_axis)));
    let center = |quad: &Quad, axes: Vec4| {
        Vec4::from((quad.origin, quad.origin)) + (axes + axes.zwxy()) * 0.5
    };
    let apart = (center(b, b_axes) - center(a, a_axes)).abs();
    // Each half of these is about one of the two axes.
    let sides = a_axes.abs().midpoint(b_axes.abs());
    let close = (apart - sides)
        .abs()
        .cmple(sides.max(sides.yxwz()) / 256.0)
        .bitmask();
    close & (close >> 1) & 0b0101 != 0
}
