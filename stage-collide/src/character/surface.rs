use stage_core::glam::{IVec2, Vec2};
use stage_core::{StateHash, StateHasher};

use crate::ColliderId;

/// Something that a [`Character`](crate::Character) stands on, ran into or was pushed by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The collider that the surface belongs to.
    pub collider: ColliderId,
    /// The cell that was touched, if the collider is a grid. Of several, it is the one nearest to
    /// the middle of the character's side.
    pub cell: Option<IVec2>,
    /// Where they touch, in the world.
    pub point: Vec2,
    /// The unit vector that points out of the surface, towards the character.
    pub normal: Vec2,
    /// Whether it can be passed from behind, and [dropped through](crate::Character::drop_through).
    pub is_one_way: bool,
}

impl StateHash for Surface {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self {
            collider,
            cell,
            point,
            normal,
            is_one_way,
        } = self;
        hasher.add(&(collider, cell, point, normal, is_one_way));
    }
}

/// What one move touched.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Touched {
    pub(super) floor: Option<Surface>,
    pub(super) wall: Option<Surface>,
    pub(super) ceiling: Option<Surface>,
    pub(super) crusher: Option<Surface>,
}

impl Touched {
    pub(super) fn all(self) -> [Option<Surface>; 4] {
        [self.floor, self.wall, self.ceiling, self.crusher]
    }

    pub(super) fn map(self, change: impl Fn(Surface) -> Surface) -> Self {
        let [floor, wall, ceiling, crusher] = self.all().map(|surface| surface.map(&change));
        Self {
            floor,
            wall,
            ceiling,
            crusher,
        }
    }
}
