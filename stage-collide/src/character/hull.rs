//! The shape that a character moves with.

use stage_core::Rect;
use stage_core::glam::Vec2;

use crate::Convex;

pub(super) const MAX_CORNERS: usize = 32;

/// A character's convex shape, measured from its position.
///
/// Moves keep a thin gap, the skin, to everything, so that rounding never leads to an overlap. The
/// hull is smaller than the collider by that skin. The collider therefore rests exactly on a
/// floor, and fits a gap of exactly its own width.
#[derive(Clone, Debug)]
pub(crate) struct Hull {
    corners: [Vec2; MAX_CORNERS],
    count: usize,
    radius: f32,
    /// The direction of the first edge. A box has its sides along and across it, however it is turned.
    axis: Vec2,
}

impl Hull {
    /// `None` if the shape has too many corners.
    pub(super) fn new(shape: Convex<'_>) -> Option<Self> {
        let (mut corners, mut count) = ([Vec2::ZERO; MAX_CORNERS], 0);
        for corner in shape.corners() {
            *corners.get_mut(count)? = corner;
            count += 1;
        }
        let edge = corners[count.min(2).saturating_sub(1)] - corners[0];
        Some(Self {
            corners,
            count,
            radius: shape.radius(),
            axis: edge.normalize_or(Vec2::X),
        })
    }

    pub(super) fn has_area(&self) -> bool {
        (self.count > 2 || self.radius > 0.0) && self.thickness() > 0.0
    }

    fn corners(&self) -> &[Vec2] {
        &self.corners[..self.count]
    }

    pub(super) fn at(&self, pos: Vec2) -> Convex<'_> {
        Convex::new(self.corners(), self.radius).translated(pos)
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.corners().iter().copied()).grown(self.radius)
    }

    /// How far the hull reaches in a direction.
    pub(super) fn reach(&self, direction: Vec2) -> f32 {
        let reaches = self.corners().iter().map(|corner| corner.dot(direction));
        reaches.fold(f32::MIN, f32::max) + self.radius
    }

    pub(crate) fn width(&self, direction: Vec2) -> f32 {
        self.reach(direction) + self.reach(-direction)
    }

    /// The smaller of its two dimensions. Every tolerance is a share of this, so units do not matter.
    pub(super) fn thickness(&self) -> f32 {
        self.width(self.axis).min(self.width(self.axis.perp()))
    }

    /// The middle of the side, or the corner, that faces in a direction.
    pub(super) fn side_facing(&self, direction: Vec2, tolerance: f32) -> Vec2 {
        let least = self.reach(direction) - self.radius - tolerance;
        let side = self
            .corners()
            .iter()
            .filter(|corner| corner.dot(direction) >= least);
        Rect::around(side.copied()).center() + direction * self.radius
    }

    /// Scaling keeps any polygon convex, and is exact for a box.
    pub(super) fn shrink(&mut self, skin: f32) {
        if self.radius >= skin {
            self.radius -= skin;
            return;
        }
        for axis in [self.axis, self.axis.perp()] {
            let (ahead, behind) = (self.reach(axis), self.reach(-axis));
            let middle = (ahead - behind) / 2.0;
            let share = 2.0 * skin / (ahead + behind - 2.0 * self.radius);
            for corner in &mut self.corners[..self.count] {
                *corner -= axis * (corner.dot(axis) - middle) * share;
            }
        }
    }
}
