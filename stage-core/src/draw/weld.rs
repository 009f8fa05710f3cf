use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use crate::Quad;

const BUCKET_BITS: u32 = 12;
/// A corner near zero may be the difference of numbers this large, and carry their error.
const LEAST_MAGNITUDE: f32 = 1024.0;

/// For renderers: joins the corners of quads that differ only by rounding.
///
/// One tile ends at `origin + axis` and the next begins at its own `origin`. In `f32` the two can
/// be a few bits apart, and a pixel centre between them is then drawn twice or not at all. No
/// rounding rule can prevent that, as every rule has a boundary; remembering corners does.
#[derive(Clone, Debug)]
pub struct Welder {
    /// The corners met lately, by position.
    buckets: Box<[Bucket]>,
}

/// Four corners, with the newest first. Their x and y are apart, so that all are compared at once.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Bucket {
    xs: Vec4,
    ys: Vec4,
}

impl Bucket {
    const EMPTY: Self = Self {
        xs: Vec4::NAN,
        ys: Vec4::NAN,
    };

    /// The newest corner within `reach` of `corner`.
    #[inline(always)]
    fn find(&self, corner: Vec2, reach: Vec2) -> Option<Vec2> {
        let near = |known: Vec4, at: f32, reach: f32| (known - at).abs().cmple(Vec4::splat(reach));
        let hits = (near(self.xs, corner.x, reach.x) & near(self.ys, corner.y, reach.y)).bitmask();
        let newest = hits.trailing_zeros() as usize % 4;
        (hits != 0).then(|| Vec2::new(self.xs[newest], self.ys[newest]))
    }

    #[inline(always)]
    fn push(&mut self, corner: Vec2) {
        self.xs = self.xs.xxyz().with_x(corner.x);
        self.ys = self.ys.xxyz().with_x(corner.y);
    }
}

impl Default for Welder {
    fn default() -> Self {
        Self {
            buckets: vec![Bucket::EMPTY; 1 << BUCKET_BITS].into(),
        }
    }
}

impl Welder {
    /// Forgets every corner, so that a picture does not depend on the one before it.
    pub fn clear(&mut self) {
        self.buckets.fill(Bucket::EMPTY);
    }

    /// The corners of `quad`, each replaced by an earlier one that is all but the same.
    pub fn corners(&mut self, quad: &Quad) -> [Vec2; 4] {
        let shortest = quad
            .x_axis
            .abs()
            .max_element()
            .min(quad.y_axis.abs().max_element());
        let [a, b, c, d] = quad.corners();
        let x = Axis::new(Vec4::new(a.x, b.x, c.x, d.x), shortest);
        let y = Axis::new(Vec4::new(a.y, b.y, c.y, d.y), shortest);
        [
            self.weld::<0>(a, &x, &y),
            self.weld::<1>(b, &x, &y),
            self.weld::<2>(c, &x, &y),
            self.weld::<3>(d, &x, &y),
        ]
    }

    #[inline(always)]
    fn weld<const INDEX: usize>(&mut self, corner: Vec2, x: &Axis, y: &Axis) -> Vec2 {
        let reach = Vec2::new(x.reach[INDEX], y.reach[INDEX]);
        let (low, high) = ([x.low[INDEX], y.low[INDEX]], [x.high[INDEX], y.high[INDEX]]);
        if low != high {
            return self.weld_across_cells(corner, reach, low, high);
        }
        let known = &mut self.buckets[bucket(low)];
        known.find(corner, reach).unwrap_or_else(|| {
            known.push(corner);
            corner
        })
    }

    /// For the rare corner whose reach crosses into another cell.
    #[cold]
    fn weld_across_cells(
        &mut self,
        corner: Vec2,
        reach: Vec2,
        low: [u32; 2],
        high: [u32; 2],
    ) -> Vec2 {
        let found = [low, high, [low[0], high[1]], [high[0], low[1]]]
            .into_iter()
            .find_map(|cell| self.buckets[bucket(cell)].find(corner, reach));
        found.unwrap_or_else(|| {
            let [x, y, ..] = cells(corner.xyxy());
            self.buckets[bucket([x, y])].push(corner);
            corner
        })
    }
}

/// One coordinate of a quad's four corners.
struct Axis {
    /// How far rounding may have moved each.
    reach: Vec4,
    /// The cells at either end of that reach.
    low: [u32; 4],
    high: [u32; 4],
}

impl Axis {
    #[inline(always)]
    fn new(values: Vec4, shortest_side: f32) -> Self {
        let rounding = (values.abs() + LEAST_MAGNITUDE) * (4.0 * f32::EPSILON);
        let reach = rounding.min(Vec4::splat(shortest_side / 256.0));
        Self {
            reach,
            low: cells(values - reach),
            high: cells(values + reach),
        }
    }
}

/// Cells are 256 steps of an `f32` wide, with round numbers in their middles.
#[inline(always)]
fn cells(values: Vec4) -> [u32; 4] {
    let magnitudes = (values.abs() + LEAST_MAGNITUDE).to_array();
    magnitudes.map(|magnitude| magnitude.to_bits().wrapping_add(128) >> 8)
}

#[inline(always)]
fn bucket([x, y]: [u32; 2]) -> usize {
    let mixed = (u64::from(x) << 32 | u64::from(y)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - BUCKET_BITS)) as usize
}
