use stage_core::glam::{Vec2, vec2};

use crate::NonExhaustive;
use crate::error::{Result, check_point, check_range};

/// What holds for a whole world. The defaults suit a game that is measured in pixels.
///
/// ```
/// use stage_core::{Stage, glam::Vec2};
/// use stage_physics::{PhysicsSettings, StagePhysics};
///
/// let top_down = PhysicsSettings { gravity: Vec2::ZERO, ..Default::default() };
/// Stage::new().set_physics(top_down)?;
/// # Ok::<(), stage_physics::PhysicsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PhysicsSettings {
    /// The acceleration of every dynamic body, in units per second squared. It is 980 downwards.
    pub gravity: Vec2,
    /// How many of the game's units make a metre, which is 50 by default.
    ///
    /// It scales the solver's tolerances and what a [density](crate::Body::density) weighs, and
    /// nothing else. Bodies behave best from a tenth of a metre to ten metres across.
    pub units_per_meter: f32,
    /// How many times the solver runs in a step, from 1 to 64. It is 4 by default. More make tall
    /// stacks and long chains stiffer, and take longer.
    pub iterations: u32,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        Self {
            gravity: vec2(0.0, 980.0),
            units_per_meter: 50.0,
            iterations: 4,
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl PhysicsSettings {
    /// For a game whose unit is the metre, with the Earth's gravity.
    pub fn meters() -> Self {
        Self {
            gravity: vec2(0.0, 9.81),
            units_per_meter: 1.0,
            ..Self::default()
        }
    }

    pub(crate) fn check(&self) -> Result {
        check_point("gravity", self.gravity)?;
        check_range("units_per_meter", self.units_per_meter, 0.01..=10_000.0)?;
        check_range("iterations", self.iterations as f32, 1.0..=64.0)
    }
}
