use std::time::Duration;

use crate::rate::Rate;

/// How frames become ticks. Rates are per second, from 0.001 to 10,000.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Ticks of one length, as many in a frame as have come due: none, one or several.
    Fixed {
        /// Ticks in a second.
        rate: f64,
    },
    /// One tick a frame, as long as the frame took.
    Variable,
    /// One tick a frame, of `1 / rate` seconds however long the frame took.
    Constant {
        /// Ticks in a second of simulated time.
        rate: f64,
    },
}

impl Default for Step {
    /// A fixed step of 60 Hz.
    fn default() -> Self {
        Self::Fixed {
            rate: Rate::DEFAULT,
        }
    }
}

/// What a [`GameLoop`](crate::GameLoop) is made from.
///
/// ```
/// use stage_loop::{LoopOptions, Step};
///
/// let options = LoopOptions {
///     step: Step::Fixed { rate: 120.0 },
///     max_frame_rate: Some(30.0),
///     ..LoopOptions::default()
/// };
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct LoopOptions {
    /// How frames become ticks.
    pub step: Step,
    /// The rate cap. A frame that comes too soon runs no tick and draws nothing, and its time goes
    /// to the next. `None` by default.
    pub max_frame_rate: Option<f64>,
    /// The most that one frame counts for, so that a stall does not end in a flood of ticks.
    /// 0.25 s by default. It is never less than one fixed step or two periods of the cap.
    pub max_frame_dt: Duration,
    /// The number of the first tick.
    pub start_tick: u64,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for LoopOptions {
    fn default() -> Self {
        Self {
            step: Step::default(),
            max_frame_rate: None,
            max_frame_dt: Duration::from_millis(250),
            start_tick: 0,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

/// Cannot be named from outside, so a literal must end in `..Default::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct NonExhaustive(());
