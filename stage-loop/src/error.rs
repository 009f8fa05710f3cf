use std::{error::Error, fmt};

use crate::rate::Rate;
use crate::simulation::MAX_TIME_SCALE;

/// A number that time cannot run on. Each variant holds the number that was given.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LoopError {
    /// A step's rate is not from 0.001 to 10,000 a second.
    TickRate(f64),
    /// A cap's or a pacer's rate is not from 0.001 to 10,000 a second.
    FrameRate(f64),
    /// A time scale is not from -1,000 to 1,000.
    TimeScale(f32),
    /// [`LoopOptions::max_frame_dt`](crate::LoopOptions::max_frame_dt) is zero.
    ZeroMaxFrameDt,
    /// A timer's delay is negative or not finite.
    TimerDelay(f32),
    /// A repeating timer's period is under a microsecond or not finite.
    TimerPeriod(f32),
}

impl fmt::Display for LoopError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (min, max) = (Rate::MIN, Rate::MAX);
        match self {
            Self::TickRate(rate) => {
                write!(
                    f,
                    "the tick rate must be from {min} to {max} a second, not {rate:?}"
                )
            }
            Self::FrameRate(rate) => {
                write!(
                    f,
                    "the frame rate must be from {min} to {max} a second, not {rate:?}"
                )
            }
            Self::TimeScale(scale) => write!(
                f,
                "the time scale must be from -{MAX_TIME_SCALE} to {MAX_TIME_SCALE}, not {scale:?}"
            ),
            Self::ZeroMaxFrameDt => f.write_str("max_frame_dt must be longer than zero"),
            Self::TimerDelay(delay) => {
                write!(
                    f,
                    "a timer's delay must be finite and not negative, not {delay:?}"
                )
            }
            Self::TimerPeriod(period) => {
                write!(
                    f,
                    "a timer's period must be finite and at least a microsecond, not {period:?}"
                )
            }
        }
    }
}

impl Error for LoopError {}
