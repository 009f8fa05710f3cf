use std::time::Duration;

/// Something that happens regularly. Held in millionths of a hertz, because the period of 60 Hz is
/// no whole number of nanoseconds and would drift.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    micro_hertz: u64,
}

impl Rate {
    pub(crate) const MIN: f64 = 0.001;
    pub(crate) const MAX: f64 = 10_000.0;
    pub(crate) const DEFAULT: f64 = 60.0;

    pub(crate) fn new(hertz: f64) -> Option<Self> {
        let micro_hertz = (hertz * 1e6).round() as u64;
        (Self::MIN..=Self::MAX)
            .contains(&hertz)
            .then_some(Self { micro_hertz })
    }

    pub(crate) fn micro_hertz(self) -> u128 {
        self.micro_hertz.into()
    }

    pub(crate) fn period_secs(self) -> f64 {
        1e6 / self.micro_hertz as f64
    }

    /// The first nanosecond at which `count` whole periods have passed.
    pub(crate) fn time_of(self, count: u64) -> Duration {
        let nanos = (u128::from(count) * 10_u128.pow(15)).div_ceil(self.micro_hertz());
        u64::try_from(nanos / 1_000_000_000).map_or(Duration::MAX, |seconds| {
            Duration::new(seconds, (nanos % 1_000_000_000) as u32)
        })
    }
}
