use glam::Vec2;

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
    /// The corners met lately, by position, with the newest first.
    buckets: Vec<[Vec2; 4]>,
}

impl Default for Welder {
    fn default() -> Self {
        Self {
            buckets: vec![[Vec2::NAN; 4]; 1 << BUCKET_BITS],
        }
    }
}

impl Welder {
    /// Forgets every corner, so that a picture does not depend on the one before it.
    pub fn clear(&mut self) {
        self.buckets.fill([Vec2::NAN; 4]);
    }

    /// The corners of `quad`, each replaced by an earlier one that is all but the same.
    pub fn corners(&mut self, quad: &Quad) -> [Vec2; 4] {
        let shortest = quad
            .x_axis
            .abs()
            .max_element()
            .min(quad.y_axis.abs().max_element());
        quad.corners().map(|corner| {
            let rounding = (corner.abs() + LEAST_MAGNITUDE) * (4.0 * f32::EPSILON);
            self.weld(corner, rounding.min(Vec2::splat(shortest / 256.0)))
        })
    }

    fn weld(&mut self, corner: Vec2, reach: Vec2) -> Vec2 {
        let (low, high) = (cell(corner - reach), cell(corner + reach));
        let find = |cell| {
            let mut known = self.buckets[bucket(cell)].into_iter();
            known.find(|&known| (known - corner).abs().cmple(reach).all())
        };
        let found = if low == high {
            find(low)
        } else {
            [low, high, [low[0], high[1]], [high[0], low[1]]]
                .into_iter()
                .find_map(find)
        };
        found.unwrap_or_else(|| {
            let known = &mut self.buckets[bucket(cell(corner))];
            *known = [corner, known[0], known[1], known[2]];
            corner
        })
    }
}

/// Cells are 256 steps of an `f32` wide, with round numbers in their middles.
fn cell(point: Vec2) -> [u32; 2] {
    point
        .to_array()
        .map(|value| ((value.abs() + LEAST_MAGNITUDE).to_bits() + 128) >> 8)
}

fn bucket([x, y]: [u32; 2]) -> usize {
    let mixed = (u64::from(x) << 32 | u64::from(y)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - BUCKET_BITS)) as usize
}
