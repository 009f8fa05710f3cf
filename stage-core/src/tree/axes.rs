//! Turns bases into matrices, a block at a time, so that their sines vectorise.

use glam::{Vec4, Vec4Swizzles};

use super::pose::Basis;
use super::transform::BLOCK;
use crate::math::{self, POLYNOMIAL_RANGE};

const LANES: usize = 4;

/// The working memory for one block.
pub(crate) struct AxesBuilder {
    angles: [f32; BLOCK],
    sines: [f32; BLOCK],
    cosines: [f32; BLOCK],
}

impl AxesBuilder {
    pub(crate) fn new() -> Self {
        Self {
            angles: [0.0; BLOCK],
            sines: [0.0; BLOCK],
            cosines: [0.0; BLOCK],
        }
    }

    /// Writes the axes of these rows, of which there are at most `BLOCK`.
    pub(crate) fn build_at(&mut self, rows: &[u32], bases: &[Basis], axes: &mut [Vec4]) {
        self.find_sines(rows.iter().map(|&row| bases[row as usize].rotation));
        for (&row, (&sin, &cos)) in rows.iter().zip(self.sines.iter().zip(&self.cosines)) {
            axes[row as usize] = bases[row as usize].axes_at(sin, cos);
        }
    }

    /// Writes the axes of all the bases of a block.
    pub(crate) fn build(&mut self, bases: &[Basis], axes: &mut [Vec4]) {
        self.find_sines(bases.iter().map(|basis| basis.rotation));
        let (fours, rest) = bases.as_chunks::<LANES>();
        let (four_axes, rest_axes) = axes.as_chunks_mut();
        let turns = (self.sines.as_chunks().0.iter()).zip(self.cosines.as_chunks().0);
        for ((axes, bases), (&sin, &cos)) in four_axes.iter_mut().zip(fours).zip(turns) {
            *axes = four_at_once(bases, Vec4::from_array(sin), Vec4::from_array(cos));
        }
        for ((axes, basis), at) in rest_axes.iter_mut().zip(rest).zip(fours.len() * LANES..) {
            *axes = basis.axes_at(self.sines[at], self.cosines[at]);
        }
    }

    #[inline(always)]
    fn find_sines(&mut self, angles: impl Iterator<Item = f32>) {
        let mut count = 0usize;
        for (slot, angle) in self.angles.iter_mut().zip(angles) {
            (*slot, count) = (angle, count + 1);
        }
        // Whole vectors, so that a short run has no scalar tail. Spare lanes hold old angles.
        let angles = &self.angles[..count.next_multiple_of(LANES).min(BLOCK)];
        let mut out_of_range = false;
        for (&angle, (sin, cos)) in angles
            .iter()
            .zip(self.sines.iter_mut().zip(&mut self.cosines))
        {
            out_of_range |= angle.abs() > POLYNOMIAL_RANGE;
            (*sin, *cos) = math::polynomial_sin_cos(angle);
        }
        if out_of_range {
            for (at, &angle) in angles.iter().enumerate() {
                (self.sines[at], self.cosines[at]) = math::sin_cos(angle);
            }
        }
    }
}

/// As [`Basis::axes_at`], with fewer shuffles for each.
#[inline(always)]
fn four_at_once(bases: &[Basis; LANES], sin: Vec4, cos: Vec4) -> [Vec4; LANES] {
    let pair = |x_axes: Vec4, y_axes: Vec4, first: usize| {
        let scales = Vec4::from((bases[first].scale, bases[first + 1].scale));
        [
            Vec4::from((x_axes.xy(), y_axes.xy())) * scales.xxyy(),
            Vec4::from((x_axes.zw(), y_axes.zw())) * scales.zzww(),
        ]
    };
    let low = |a: Vec4, b: Vec4| Vec4::new(a.x, b.x, a.y, b.y);
    let high = |a: Vec4, b: Vec4| Vec4::new(a.z, b.z, a.w, b.w);
    let [a, b] = pair(low(cos, sin), low(-sin, cos), 0);
    let [c, d] = pair(high(cos, sin), high(-sin, cos), 2);
    [a, b, c, d]
}
