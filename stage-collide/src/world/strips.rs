//! Finds all the pairs among rectangles of about one size, by sort and sweep in horizontal strips.
//!
//! It reads memory in order. Looking round each rectangle in the hash grid would jump about, which costs
//! twice as much once a world outgrows the processor's cache.

use stage_core::Rect;

use super::broad_phase::floor;

#[derive(Debug, Default)]
pub(super) struct Strips(Vec<Item>);

/// The part of a rectangle that lies in one strip.
#[derive(Clone, Copy, Debug)]
struct Item {
    /// The strip, and then the left edge.
    start: u64,
    /// The right edge, as the low half of `start`.
    end: u32,
    /// Negative infinity in all but the rectangle's first strip.
    top: f32,
    bottom: f32,
    slot: u32,
}

impl Strips {
    /// Gives each pair of slots whose rectangles touch, once. None should be many times as tall as `height`.
    pub(super) fn each_pair(
        &mut self,
        rects: impl Iterator<Item = (u32, Rect)>,
        height: f32,
        mut visit: impl FnMut(u32, u32),
    ) {
        let items = &mut self.0;
        items.clear();
        let mut count = 0;
        for (slot, rect) in rects {
            let (first, last) = (floor(rect.min.y / height), floor(rect.max.y / height));
            items.extend((first..last + 1).map(|strip| Item {
                start: u64::from(strip.cast_unsigned()) << 32 | u64::from(ordered(rect.min.x)),
                end: ordered(rect.max.x),
                top: if strip == first {
                    rect.min.y
                } else {
                    f32::NEG_INFINITY
                },
                bottom: rect.max.y,
                slot,
            }));
            count += 1;
        }
        // Room for the ticks in which more of them straddle two strips.
        items.reserve((count * 2_usize).saturating_sub(items.len()));
        items.sort_unstable_by_key(|item| item.start);
        for (index, item) in items.iter().enumerate() {
            let end = item.start >> 32 << 32 | u64::from(item.end);
            for other in items[index + 1..]
                .iter()
                .take_while(|other| other.start <= end)
            {
                // Two that share several strips are given in the first of those.
                let top = item.top.max(other.top);
                if (top > f32::NEG_INFINITY) & (top <= item.bottom.min(other.bottom)) {
                    visit(item.slot, other.slot);
                }
            }
        }
    }
}

/// Bits that sort as the number does.
fn ordered(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}
