use stage_core::{Rect, StateHash, StateHasher};

use crate::shape::{Detail, Part};

/// Cells that collide.
#[derive(Clone, Debug, PartialEq)]
pub struct ColliderGrid;

impl ColliderGrid {
    /// The rectangle around all its shapes.
    pub fn bounds(&self) -> Rect {
        Rect::NOTHING
    }

    pub(crate) fn each_part(&self, _: Rect, _: Detail, _: &mut dyn FnMut(Part<'_>)) {}
}

impl StateHash for ColliderGrid {
    fn add_to(&self, _: &mut StateHasher) {}
}
