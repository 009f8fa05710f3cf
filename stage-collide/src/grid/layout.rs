//! Where a grid's shapes stand, and how near counts as touching.

use stage_core::Rect;
use stage_core::glam::{IVec2, Vec2};

use super::CellShape;
use super::chunk::Block;
use crate::Lattice;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) lattice: Lattice,
    /// From a cell's anchor, which is the top left corner of the rectangle round it, to its middle.
    half: Vec2,
    /// Gaps and steps below this are taken for slips of the hand.
    pub(super) tolerance: f32,
    /// Distances below this are taken for rounding.
    pub(super) epsilon: f32,
}

impl Layout {
    pub(super) fn new(lattice: Lattice) -> Self {
        let half = Rect::around(lattice.outline().iter().copied()).max;
        let size = 2.0 * half.min_element();
        // The limit keeps a step of half a pixel, however large the tiles.
        let tolerance = (size / 32.0).min(0.4).max(size / 2048.0);
        Self {
            lattice,
            half,
            tolerance,
            epsilon: tolerance / 256.0,
        }
    }

    /// The shorter side of the rectangle round a cell.
    pub(super) fn cell_size(&self) -> f32 {
        2.0 * self.half.min_element()
    }

    #[inline]
    pub(super) fn anchor(&self, cell: IVec2) -> Vec2 {
        narrow(self.place(cell, Vec2::ZERO))
    }

    /// A point of a cell in the grid's space, as exact far from zero as near it.
    #[inline]
    pub(super) fn place(&self, cell: IVec2, point: Vec2) -> [f64; 2] {
        let center = self.lattice.center_of_axial(self.lattice.axial(cell));
        [0, 1].map(|axis| center[axis] - f64::from(self.half[axis]) + f64::from(point[axis]))
    }

    #[inline]
    pub(super) fn bounds(&self, cell: IVec2, shape: &CellShape) -> Rect {
        shape.bounds().translated(self.anchor(cell))
    }

    /// A cell's corners, from its anchor.
    pub(super) fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.lattice.outline().iter().map(|&at| at + self.half)
    }

    pub(super) fn is_whole(&self, shape: &CellShape) -> bool {
        let [part] = shape.parts() else {
            return false;
        };
        let has = |corner| (part.corners.iter()).any(|at| at.abs_diff_eq(corner, self.epsilon));
        let is_plain = part.one_way.is_none() && !part.is_round();
        is_plain && part.corners.len() == self.lattice.sides() && self.corners().all(has)
    }

    /// An area with so many tolerances round it, and room for the rounding of points so far out.
    #[inline]
    pub(super) fn padded(&self, area: Rect, tolerances: f32) -> Rect {
        let slack = |at: Vec2| self.tolerance * tolerances + at.abs() * (4.0 * f32::EPSILON);
        let (min, max) = (area.min.min(Vec2::MAX), area.max.max(Vec2::MIN));
        Rect {
            min: min - slack(min),
            max: max + slack(max),
        }
    }

    /// Holds the cells whose shapes may touch `area`, if each lies within `reach` of its anchor.
    #[inline]
    pub(super) fn cells_reaching(&self, area: Rect, reach: Rect) -> Block {
        let (first, last) = self.lattice.cells_near(Rect {
            min: area.min - reach.max + self.half,
            max: area.max - reach.min + self.half,
        });
        Block(first, last)
    }
}

#[inline]
pub(super) fn narrow(point: [f64; 2]) -> Vec2 {
    point.map(|place| place as f32).into()
}

/// The outward normal of an edge that runs this way, clockwise round its shape.
#[inline]
pub(super) fn outward(direction: Vec2) -> Vec2 {
    -direction.perp()
}
