//! Time as integers.
//!
//! An `f32` cannot hold 0.1 or 1/60, so each is first read back as the fraction that it stands
//! for. Where that is no whole number of units, steps round up and durations down, so that a
//! moment is never missed by a hair.

/// A time in units of 1/`SECOND`.
pub type Time = u128;

/// Divides by every usual frame and tick rate, and by a thousand.
pub(super) const SECOND: Time = 512 * 27 * 3125 * 49 * 11 * 13;

/// A moment that no clock reaches.
pub const NEVER: Time = Time::MAX;

/// A fraction that is not negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ratio {
    above: u64,
    below: u64,
}

impl Ratio {
    pub(super) const ONE: Self = Self { above: 1, below: 1 };

    /// The simple fraction that `value` is a rounding of. Zero for NaN and negative numbers.
    pub(super) fn of(value: f32) -> Self {
        const LIMIT: f64 = 1e12;
        if value.is_nan() || f64::from(value) < 1.0 / LIMIT {
            return Self { above: 0, below: 1 };
        }
        let exact = f64::from(value).min(LIMIT);
        let thousandths = (exact * 1000.0 + 0.5) as u64;
        if (thousandths as f64 / 1000.0) as f32 == value {
            return Self {
                above: thousandths,
                below: 1000,
            };
        }

        // The convergents of its continued fraction, up to the first that is near enough. Their
        // terms grow at least as fast as Fibonacci's, so that takes under twenty rounds.
        let (mut before, mut latest, mut rest) = ((0.0, 1.0), (1.0, 0.0), exact);
        loop {
            let whole = rest.floor();
            let next = (whole * latest.0 + before.0, whole * latest.1 + before.1);
            if (next.0 / next.1 - exact).abs() <= exact * f64::from(f32::EPSILON) || rest == whole {
                return Self {
                    above: next.0 as u64,
                    below: next.1 as u64,
                };
            }
            (before, latest, rest) = (latest, next, 1.0 / (rest - whole));
        }
    }

    /// This share of a step.
    pub(super) fn scale(self, step: Time) -> Time {
        if self.above == self.below {
            return step;
        }
        step.saturating_mul(self.above.into())
            .div_ceil(self.below.into())
    }

    /// How long `time` takes at this speed.
    pub(super) fn stretch(self, time: Time) -> Time {
        let stretched = time.saturating_mul(self.below.into());
        stretched.checked_div(self.above.into()).unwrap_or(NEVER)
    }

    pub(super) fn to_f32(self) -> f32 {
        (self.above as f64 / self.below as f64) as f32
    }
}

/// A delta given in seconds.
pub fn step(seconds: f32) -> Time {
    Ratio::of(seconds).scale(SECOND)
}

/// A duration given in seconds.
pub fn duration(seconds: f32) -> Time {
    let Ratio { above, below } = Ratio::of(seconds);
    SECOND * Time::from(above) / Time::from(below)
}

/// How long one of `rate` things a second lasts.
pub(super) fn period(rate: f32) -> Time {
    let Ratio { above, below } = Ratio::of(rate);
    (SECOND * Time::from(below))
        .checked_div(above.into())
        .unwrap_or_else(|| duration(f32::MAX))
}

pub(super) fn seconds(time: Time) -> f32 {
    share(time, SECOND)
}

/// `part / whole`, and 1 where the whole is nothing.
#[inline]
pub(crate) fn share(part: Time, whole: Time) -> f32 {
    if whole == 0 {
        1.0
    } else if let (Ok(part), Ok(whole)) = (i64::try_from(part), i64::try_from(whole)) {
        // The same bits, from one instruction each. It holds for about a year.
        (part as f64 / whole as f64) as f32
    } else {
        long_share(part, whole)
    }
}

#[cold]
#[inline(never)]
fn long_share(part: Time, whole: Time) -> f32 {
    (part as f64 / whole as f64) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rate_up_to_a_thousand_makes_a_second() {
        for rate in 1..=1000_u16 {
            let (step, count) = (step(1.0 / f32::from(rate)), Time::from(rate));
            assert!((SECOND..SECOND + count).contains(&(step * count)), "{rate}");
            assert!(period(rate.into()) * count <= SECOND, "{rate}");
        }
    }

    #[test]
    fn every_whole_millisecond_is_exact() {
        for millis in 0..=u16::MAX {
            assert_eq!(
                duration(f32::from(millis) / 1000.0),
                SECOND / 1000 * Time::from(millis)
            );
        }
    }

    #[test]
    fn any_float_gives_a_fraction_next_to_it() {
        for value in (0..=u32::MAX).step_by(40_009).map(f32::from_bits) {
            let got = Ratio::of(value).to_f32();
            let want = if value > 1e-12 { value.min(1e12) } else { 0.0 };
            assert!(
                (got - want).abs() <= want * 2.0 * f32::EPSILON,
                "{value}: {got}"
            );
        }
    }
}
