/// Divides by every usual tick rate, and by a million.
const SECOND: u64 = 256 * 27 * 15_625 * 7 * 11;

/// A level's time, added up in integers.
#[derive(Clone, Copy, Default)]
pub(super) struct Clock(u128);

impl Clock {
    pub(super) fn advance(&mut self, dt: f32) {
        if dt.is_finite() && dt > 0.0 {
            self.0 = self.0.saturating_add(units(dt.min(1e9).into()));
        }
    }

    pub(super) fn millis(self) -> u64 {
        (self.0 / u128::from(SECOND / 1000)) as u64
    }
}

/// An `f32` holds neither 1/60 nor 0.35, so a delta is read as the one that it is a rounding of.
fn units(dt: f64) -> u128 {
    let stands_for = |exact: f64| (exact - dt).abs() <= dt * f64::from(f32::EPSILON);
    let (rate, millis) = ((1.0 / dt).round(), (dt * 1000.0).round());
    if stands_for(1.0 / rate) {
        u128::from(SECOND).div_ceil(rate as u128)
    } else if stands_for(millis / 1000.0) {
        u128::from(SECOND / 1000) * millis as u128
    } else {
        (dt * SECOND as f64).ceil() as u128
    }
}
