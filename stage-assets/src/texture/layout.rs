//! Places for a set of pictures whose sizes are all known.

use std::cmp::Reverse;

use stage_core::glam::{UVec2, uvec2};

use super::bitmap::area;

/// The largest texture that phones and pages can be counted on to take.
const PAGE_SIDE: u32 = 4096;

/// Between neighbours lies a pixel for the copied edge of each.
const GAP: u32 = 2;

pub(crate) struct Layout {
    pub(crate) pages: Vec<UVec2>,
    /// The page and the corner of each picture.
    pub(crate) spots: Vec<(usize, UVec2)>,
}

impl Layout {
    /// A picture that is larger than a page gets a texture to itself.
    pub(crate) fn new(sizes: &[UVec2], longest_side: u64) -> Self {
        let side = longest_side.min(PAGE_SIDE.into()) as u32;
        let fitting = sizes.iter().filter(|size| size.max_element() <= side);
        let total: u64 = fitting.clone().map(|size| area(size + GAP)).sum();
        let widest = fitting.map(|size| size.x).max().unwrap_or(0);
        // A square wastes little, and the full width needs the fewest pages.
        let width = total.isqrt().clamp(widest.into(), side.into()) as u32;
        let square = Self::in_rows(sizes, width, side);
        match square.pages.len() {
            1 => square,
            _ => Self::in_rows(sizes, side, side),
        }
    }

    /// Fills rows of `width` from the tallest picture down.
    fn in_rows(sizes: &[UVec2], width: u32, side: u32) -> Self {
        let fits = |end: UVec2| end.max_element() <= side;
        let mut order: Vec<_> = sizes.iter().copied().enumerate().collect();
        order.sort_by_key(|&(_, size)| (!fits(size), Reverse(size.y)));
        let (mut pages, mut spots) = (Vec::new(), vec![(0, UVec2::ZERO); sizes.len()]);
        let (mut used, mut corner) = (UVec2::ZERO, UVec2::ZERO);
        for (index, size) in order {
            if used != UVec2::ZERO {
                if corner.x + size.x > width {
                    corner = uvec2(0, used.y + GAP);
                }
                if !fits(corner + size) {
                    pages.push(std::mem::take(&mut used));
                    corner = UVec2::ZERO;
                }
            }
            used = used.max(corner + size);
            spots[index] = (pages.len(), corner);
            corner.x += size.x + GAP;
        }
        pages.push(used);
        Self { pages, spots }
    }
}
