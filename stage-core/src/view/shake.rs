use glam::{Vec2, vec2};

use crate::{NonExhaustive, Rng};

/// A camera's tremble, which dies away evenly.
#[derive(Clone, Debug, PartialEq)]
pub struct Shake {
    /// The furthest that the picture moves on each axis, in logical units. 8 by default.
    pub strength: f32,
    /// How long it lasts, in seconds. 0.4 by default.
    pub duration: f32,
    /// Changes of direction in a second. 30 by default.
    pub frequency: f32,
    /// The same seed gives the same shake.
    pub seed: u64,
    /// If true, it is cut short wherever it would show what lies outside the camera's
    /// [bounds](crate::Camera::set_bounds). False by default.
    pub within_bounds: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for Shake {
    fn default() -> Self {
        Self {
            strength: 8.0,
            duration: 0.4,
            frequency: 30.0,
            seed: 0,
            within_bounds: false,
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl Shake {
    /// How far the picture is moved at `time`; `None` once it is over.
    pub(super) fn offset(&self, time: f32) -> Option<Vec2> {
        let waypoint = |index: f32| {
            let mut rng = Rng::new(Rng::new(self.seed).next_u64() ^ index as u64);
            vec2(rng.range(-1.0..1.0), rng.range(-1.0..1.0))
        };
        let phase = time * self.frequency.abs();
        let wander = waypoint(phase).lerp(waypoint(phase + 1.0), phase.fract());
        let offset = wander * self.strength * (1.0 - time / self.duration);
        (time < self.duration && offset.is_finite()).then_some(offset)
    }
}
