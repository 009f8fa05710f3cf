use glam::Vec2;

use crate::{NodeId, NonExhaustive, math};

/// How a camera keeps a node in sight. Start from [`Follow::new`].
#[derive(Clone, Debug, PartialEq)]
pub struct Follow {
    /// The node whose origin is followed.
    pub target: NodeId,
    /// Added to the target's position, to look ahead or above. In world units.
    pub offset: Vec2,
    /// The size of a box in the middle of the view, within which the target moves freely. In world
    /// units.
    pub dead_zone: Vec2,
    /// The seconds in which the camera closes half the gap. At 0 it never lags.
    pub smoothing: f32,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Follow {
    /// Keeps `target` exactly in the middle.
    pub fn new(target: NodeId) -> Self {
        Self {
            target,
            offset: Vec2::ZERO,
            dead_zone: Vec2::ZERO,
            smoothing: 0.0,
            _non_exhaustive: NonExhaustive,
        }
    }

    pub(super) fn lags(&self) -> bool {
        self.smoothing > 0.0
    }

    /// Where a camera at `center` is after `dt`, with its target at `goal`.
    pub(super) fn step(&self, center: Vec2, goal: Vec2, dt: f32) -> Vec2 {
        let slack = Vec2::select(
            self.dead_zone.cmpgt(Vec2::ZERO),
            self.dead_zone / 2.0,
            Vec2::ZERO,
        );
        let wanted = center.max(goal - slack).min(goal + slack);
        if self.lags() {
            wanted + (center - wanted) * math::pow(0.5, dt / self.smoothing)
        } else {
            wanted
        }
    }
}
