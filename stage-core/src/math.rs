//! Trigonometry that gives the same bits on every platform.
//!
//! The standard library calls the system's maths library, whose last bits differ between
//! systems. A game that should replay exactly uses these instead.

use std::f32::consts::{FRAC_2_PI, TAU};

use glam::{Vec2, vec2};

/// Beyond this many radians the polynomial's range reduction loses precision.
pub(crate) const POLYNOMIAL_RANGE: f32 = 8192.0;

/// Adding this to a small number leaves its nearest integer in the low bits of the mantissa.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// The sine and cosine of any angle in radians, within 2e-7.
#[inline]
pub fn sin_cos(angle: f32) -> (f32, f32) {
    if angle.abs() <= POLYNOMIAL_RANGE {
        polynomial_sin_cos(angle)
    } else {
        libm::sincosf(angle)
    }
}

/// Has no branch, so that a loop over it vectorises. The coefficients are those of Cephes.
#[inline(always)]
pub(crate) fn polynomial_sin_cos(angle: f32) -> (f32, f32) {
    // A quarter turn in three parts, short enough for their multiples to be exact.
    const QUARTER: [f32; 3] = [1.570_312_5, 4.837_513e-4, 7.549_79e-8];
    const SIN: [f32; 3] = [-0.166_666_55, 8.332_161e-3, -1.951_529_6e-4];
    const COS: [f32; 3] = [4.166_664_6e-2, -1.388_731_6e-3, 2.443_315_7e-5];
    const SIGN: u32 = 1 << 31;

    let rounded = angle * FRAC_2_PI + ROUNDER;
    let quarters = rounded - ROUNDER;
    let rest = QUARTER
        .iter()
        .fold(angle, |rest, part| rest - quarters * part);
    let square = rest * rest;
    let series = |terms: [f32; 3]| terms[0] + square * (terms[1] + square * terms[2]);
    let sin = rest + rest * square * series(SIN);
    let cos = 1.0 + square * (square * series(COS) - 0.5);

    // An odd quarter takes (sin, cos) to (cos, -sin); two quarters negate both.
    let quadrant = rounded.to_bits();
    let (sin, cos) = (sin.to_bits(), cos.to_bits());
    let swap = (sin ^ cos) & (quadrant & 1).wrapping_neg();
    let (odd, half_turn) = (quadrant << 31, (quadrant << 30) & SIGN);
    (
        f32::from_bits(sin ^ swap ^ half_turn),
        f32::from_bits(cos ^ swap ^ half_turn ^ odd),
    )
}

/// The sine of an angle in radians.
#[inline]
pub fn sin(angle: f32) -> f32 {
    sin_cos(angle).0
}

/// The cosine of an angle in radians.
#[inline]
pub fn cos(angle: f32) -> f32 {
    sin_cos(angle).1
}

/// The angle from +x to the point `(x, y)`, in `[-π, π]`.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// e raised to `power`.
pub fn exp(power: f32) -> f32 {
    libm::expf(power)
}

/// `base` raised to `power`.
pub fn pow(base: f32, power: f32) -> f32 {
    libm::powf(base, power)
}

/// The unit vector that +x becomes after a turn by `angle`.
#[inline]
pub fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = sin_cos(angle);
    vec2(cos, sin)
}

/// The smallest turn that takes the angle `from` to the angle `to`, in `[-π, π]`.
#[inline]
pub fn shortest_turn(from: f32, to: f32) -> f32 {
    let turn = to - from;
    if turn.abs() <= POLYNOMIAL_RANGE {
        turn - TAU * ((turn / TAU + ROUNDER) - ROUNDER)
    } else {
        libm::remainderf(turn, TAU)
    }
}

/// Rounds halves the same way on both sides of zero, so that motion across it stays even.
#[inline]
pub(crate) fn snap(point: Vec2) -> Vec2 {
    (point + 0.5).floor()
}
