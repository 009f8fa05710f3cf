//! Seconds as integers that add up without drift.

use std::time::Duration;

/// One second. So fine that rounding a step to it would not cost a tick in a million years.
pub(crate) const SECOND: u128 = 10_u128.pow(24);

/// About 32 years. Longer times count as this, which keeps every sum far from overflow.
const LONGEST: Duration = Duration::from_secs(1_000_000_000);

// Time that passes is rounded up and time to wait down, so that a timer is never a tick late.

pub(crate) fn passed(seconds: f32) -> u128 {
    let (numerator, denominator) = fraction(seconds);
    (numerator * SECOND).div_ceil(denominator)
}

pub(crate) fn to_wait(seconds: f32) -> u128 {
    let (numerator, denominator) = fraction(seconds);
    numerator * SECOND / denominator
}

pub(crate) fn from_duration(duration: Duration) -> u128 {
    duration.min(LONGEST).as_nanos() * (SECOND / 1_000_000_000)
}

pub(crate) fn to_f32(time: u128) -> f32 {
    (time as f64 / SECOND as f64) as f32
}

/// The fraction that an `f32` stands for: 1/60 for 0.016666668. It is the first convergent of the
/// continued fraction that is within the float's own precision. What is not a positive time is 0.
fn fraction(seconds: f32) -> (u128, u128) {
    if !seconds.is_finite() || seconds < 1e-12 {
        return (0, 1);
    }
    let target = f64::from(seconds).min(LONGEST.as_secs_f64());
    let (mut before, mut best, mut rest) = ((0.0, 1.0), (1.0, 0.0), target);
    // Denominators grow at least as fast as Fibonacci numbers, so this ends within about 20 turns.
    loop {
        let whole = rest.floor();
        (before, best) = (best, (whole * best.0 + before.0, whole * best.1 + before.1));
        if (best.0 / best.1 - target).abs() <= target * f64::from(f32::EPSILON) {
            return (best.0 as u128, best.1 as u128);
        }
        rest = (rest - whole).recip();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_of_every_size_become_a_fraction_of_the_same_value() {
        for bits in (1e-12_f32.to_bits()..1e9_f32.to_bits()).step_by(1_009) {
            let seconds = f32::from_bits(bits);
            assert!(
                to_f32(passed(seconds)).to_bits().abs_diff(bits) <= 2,
                "{seconds}"
            );
        }
    }
}
