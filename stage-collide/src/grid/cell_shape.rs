//! What one cell of a grid holds.

use std::fmt;
use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{Rect, StateHash, StateHasher};

use crate::{CollideError, CollisionShape, Convex};

/// What a cell of a [`ColliderGrid`](crate::ColliderGrid) holds. Make one for each kind of tile, and
/// put it in as many cells as you like: clones share their memory.
///
/// It is measured from the top left corner of the rectangle round its cell, and may reach beyond it.
///
/// ```
/// use stage_collide::{CellShape, CollisionShape};
/// use stage_core::Rect;
/// use stage_core::glam::{Vec2, vec2};
///
/// let ramp = CollisionShape::polygon([vec2(0.0, 16.0), vec2(16.0, 0.0), vec2(16.0, 16.0)])?;
/// let plank = CollisionShape::rect(Rect::new(0.0, 0.0, 16.0, 4.0))?;
/// let (ramp, plank) = (CellShape::solid(&ramp)?, CellShape::one_way(&plank, Vec2::NEG_Y)?);
/// assert_eq!(plank.bounds(), Rect::new(0.0, 0.0, 16.0, 4.0));
/// assert_eq!(CellShape::combined([ramp, plank])?.bounds(), Rect::new(0.0, 0.0, 16.0, 16.0));
/// # Ok::<(), stage_collide::CollideError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct CellShape(Arc<Parts>);

#[derive(PartialEq)]
struct Parts {
    /// It comes first, so that shapes which differ are told apart at once.
    checksum: u64,
    bounds: Rect,
    parts: Vec<CellPart>,
}

// Every number is finite. With this, an `Arc` is equal to its clone without a look inside.
impl Eq for Parts {}

#[derive(Clone, PartialEq)]
pub(super) struct CellPart {
    /// Clockwise on the screen.
    pub(super) corners: Vec<Vec2>,
    pub(super) radius: f32,
    pub(super) one_way: Option<Vec2>,
    pub(super) bounds: Rect,
}

impl CellPart {
    /// Whether it is a circle or a capsule, which has no edges to share.
    pub(super) fn is_round(&self) -> bool {
        self.radius > 0.0
    }

    pub(super) fn convex(&self, anchor: Vec2) -> Convex<'_> {
        Convex::new(&self.corners, self.radius).translated(anchor)
    }

    /// Its sides, in order. A line has two, back to back.
    pub(super) fn sides(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&a, &b)| [a, b])
    }
}

impl CellShape {
    /// A shape that stops everything. It cannot be a grid itself.
    pub fn solid(shape: &CollisionShape) -> Result<Self, CollideError> {
        Self::of(shape, None)
    }

    /// A shape that stops only what comes against one `side`, which is `Vec2::NEG_Y` for a platform.
    pub fn one_way(shape: &CollisionShape, side: Vec2) -> Result<Self, CollideError> {
        let unit = side.try_normalize().ok_or_else(|| {
            CollideError::Invalid(format!("the side of a one-way cell cannot be {side}"))
        })?;
        Self::of(shape, Some(unit))
    }

    /// Several shapes in one cell. Each stays solid or one-way.
    pub fn combined(shapes: impl IntoIterator<Item = Self>) -> Result<Self, CollideError> {
        let parts = shapes.into_iter().flat_map(|shape| shape.0.parts.clone());
        Self::from_parts(parts.collect())
    }

    /// The upright rectangle round it.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    pub(super) fn parts(&self) -> &[CellPart] {
        &self.0.parts
    }

    /// The same for clones, for as long as one of them lives.
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    fn of(shape: &CollisionShape, one_way: Option<Vec2>) -> Result<Self, CollideError> {
        let part = |convex: Convex<'_>| CellPart {
            corners: convex.corners().collect(),
            radius: convex.radius(),
            one_way,
            bounds: convex.bounds(),
        };
        Self::from_parts(shape.parts().map(part).collect())
    }

    fn from_parts(parts: Vec<CellPart>) -> Result<Self, CollideError> {
        if !(1..=u16::MAX.into()).contains(&parts.len()) {
            return Err(CollideError::Invalid(format!(
                "the shape of a cell needs 1 to {} convex parts and cannot be a grid; this has {}",
                u16::MAX,
                parts.len()
            )));
        }
        let (mut hasher, mut bounds) = (StateHasher::new(), Rect::NOTHING);
        for part in &parts {
            hasher.add(&(&part.corners, part.radius, part.one_way));
            bounds = bounds.union(part.bounds);
        }
        Ok(Self(Arc::new(Parts {
            checksum: hasher.finish(),
            bounds,
            parts,
        })))
    }
}

impl StateHash for CellShape {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0.checksum);
    }
}

impl fmt::Debug for CellShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (parts, bounds) = (self.parts().len(), self.bounds());
        write!(f, "CellShape({parts} parts in {bounds:?})")
    }
}
