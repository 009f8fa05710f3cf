//! Where the cells of a grid lie.
//!
//! Every layout is the same in axial coordinates, in which a step across one side of a cell is the
//! same pair of numbers from every cell. Only shifted rows or columns number their cells otherwise.

use stage_core::glam::{IVec2, Vec2, ivec2, vec2};
use stage_core::{Rect, StateHash, StateHasher};

/// Which rows or columns of a staggered or hexagonal [`Lattice`] are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shifted {
    /// Rows 1, 3, 5 and so on lie further right. Hexagons then have a pointed top.
    OddRows,
    /// Rows 0, 2, 4 and so on lie further right.
    EvenRows,
    /// Columns 1, 3, 5 and so on lie further down. Hexagons then have a flat top.
    OddColumns,
    /// Columns 0, 2, 4 and so on lie further down.
    EvenColumns,
}

impl Shifted {
    fn is_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    fn is_even(self) -> bool {
        matches!(self, Self::EvenRows | Self::EvenColumns)
    }
}

/// The shape and the layout of a grid's cells: rectangles, diamonds or hexagons.
///
/// Cells are numbered as Tiled numbers them, and a level's `GridGeometry` converts into one. Each
/// `size` is the width and height of one whole cell. A lattice has no edge, so cells can be negative.
///
/// ```
/// use stage_collide::{Lattice, Shifted};
/// use stage_core::glam::{ivec2, vec2};
///
/// let hexagons = Lattice::hexagonal(vec2(28.0, 32.0), Shifted::OddRows, 16.0);
/// assert_eq!(hexagons.cell_center(ivec2(0, 1)), vec2(28.0, 40.0));
/// assert_eq!(hexagons.cell_at(vec2(30.0, 45.0)), ivec2(0, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    origin: Vec2,
    /// From the origin to the middle of cell (0, 0).
    first: Vec2,
    /// From a cell's middle, clockwise. The first `sides` are in use.
    corners: [Vec2; 6],
    sides: u8,
    shifted: Option<Shifted>,
}

/// The axial step across each side.
const ACROSS_4: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
const ACROSS_6: [IVec2; 6] = {
    let [up, right, down, left] = ACROSS_4;
    [up, right, IVec2::ONE, down, left, IVec2::NEG_ONE]
};

impl Lattice {
    /// Rectangles in rows and columns.
    pub fn orthogonal(size: Vec2) -> Self {
        Self::oblique(size, Vec2::ZERO)
    }

    /// Parallelograms. Each row lies `skew.x` to the right of the one before it, and each column
    /// `skew.y` below.
    pub fn oblique(size: Vec2, skew: Vec2) -> Self {
        let (x, y) = (size.with_y(skew.y) / 2.0, size.with_x(skew.x) / 2.0);
        Self::from_half(&[-x - y, x - y], x + y, None)
    }

    /// Diamonds, in a map that is itself a diamond.
    pub fn isometric(size: Vec2) -> Self {
        let half = size / 2.0;
        Self::from_half(&[vec2(0.0, -half.y), vec2(half.x, 0.0)], half, None)
    }

    /// Diamonds, in a map that is a rectangle.
    pub fn staggered(size: Vec2, shifted: Shifted) -> Self {
        let corners = Self::isometric(size).corners;
        Self::from_half(&corners[..2], size / 2.0, Some(shifted))
    }

    /// Hexagons. `side` is the length of their upright sides, or of their flat top.
    pub fn hexagonal(size: Vec2, shifted: Shifted, side: f32) -> Self {
        let (Vec2 { x, y }, side) = (size / 2.0, side / 2.0);
        let half = match shifted.is_columns() {
            true => [[-side, -y], [side, -y], [x, 0.0]],
            false => [[0.0, -y], [x, -side], [x, side]],
        };
        Self::from_half(&half.map(Vec2::from), size / 2.0, Some(shifted))
    }

    fn from_half(half: &[Vec2], mut first: Vec2, shifted: Option<Shifted>) -> Self {
        let mut corners = [Vec2::ZERO; 6];
        let whole = half.iter().copied().chain(half.iter().map(|&at| -at));
        corners.iter_mut().zip(whole).for_each(|(to, at)| *to = at);
        if let Some(shifted) = shifted.filter(|shifted| shifted.is_even()) {
            first[usize::from(shifted.is_columns())] *= 2.0;
        }
        Self {
            origin: Vec2::ZERO,
            first,
            corners,
            sides: 2 * half.len() as u8,
            shifted,
        }
    }

    /// The same with the top left corner of the rectangle round cell (0, 0) at `origin`, before any
    /// shift or skew moves that cell.
    #[must_use]
    pub fn at(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    /// The cell that holds a point. A point on an edge is in one of the cells that meet there.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.locate(wide(point)).0
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        let [x, y] = self.center_of_axial(self.axial(cell));
        vec2(x as f32, y as f32)
    }

    /// The four or six corners of a cell, clockwise on the screen.
    pub fn cell_corners(&self, cell: IVec2) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<> {
        let center = self.cell_center(cell);
        let corners = self.corners.map(|corner| center + corner);
        corners.into_iter().take(self.sides())
    }

    /// Says why nothing can be built on it, if that is so.
    pub(crate) fn check(&self) -> Result<(), String> {
        let outline = self.outline();
        let edge = |side: usize| outline[(side + 1) % outline.len()] - outline[side];
        let turns = |side: usize| edge(side).perp_dot(edge((side + 1) % outline.len())) >= 0.0;
        let [x, y] = self.basis();
        let area = x.perp_dot(y);
        if !(self.origin + self.first).is_finite() || !area.is_finite() {
            Err("the size and the origin of a grid's cells must be finite".into())
        } else if !(area.is_normal() && area > 0.0) {
            Err("a grid's cells must have a positive width, height and area".into())
        } else if !(0..outline.len()).all(turns) {
            Err("the side of a hexagonal cell must be from zero to the cell's own size".into())
        } else {
            Ok(())
        }
    }

    pub(crate) fn sides(&self) -> usize {
        self.sides.into()
    }

    /// A cell's corners, measured from its middle.
    pub(crate) fn outline(&self) -> &[Vec2] {
        &self.corners[..self.sides()]
    }

    /// The axial step across each side. Side `n` runs from corner `n` to the next.
    pub(crate) fn side_steps(&self) -> &'static [IVec2] {
        if self.sides == 6 {
            &ACROSS_6
        } else {
            &ACROSS_4
        }
    }

    /// The cell beyond one of a cell's sides. Its own side for that edge is half a turn on.
    pub(crate) fn across(&self, cell: IVec2, side: usize) -> IVec2 {
        self.moved(cell, self.side_steps()[side])
    }

    /// The cell at an axial offset from another.
    #[inline]
    pub(crate) fn moved(&self, cell: IVec2, offset: IVec2) -> IVec2 {
        self.cell_of_axial(self.axial(cell).wrapping_add(offset))
    }

    /// From the middle of one cell to that of another, as exact far from zero as near it.
    pub(crate) fn between(&self, from: IVec2, to: IVec2) -> Vec2 {
        self.span(self.axial(to).wrapping_sub(self.axial(from)).as_vec2())
    }

    /// An axial offset in the world.
    #[inline]
    pub(crate) fn span(&self, offset: Vec2) -> Vec2 {
        let [x, y] = self.basis();
        x * offset.x + y * offset.y
    }

    /// The inverse of [`span`](Self::span).
    #[inline]
    pub(crate) fn unspan(&self, offset: Vec2) -> Vec2 {
        let [x, y] = self.basis();
        vec2(offset.perp_dot(y), x.perp_dot(offset)) / x.perp_dot(y)
    }

    /// The first and last column and row of a block that holds every cell that touches `area`.
    pub(crate) fn cells_near(&self, area: Rect) -> (IVec2, IVec2) {
        // Further out, axial coordinates would overflow.
        let far = Vec2::splat(self.basis()[0].length().min(self.basis()[1].length()) * 1e8);
        let near = |point: Vec2| self.cell_at(point.max(self.origin - far).min(self.origin + far));
        let cells = area.corners().map(near);
        let spare = IVec2::splat(self.shifted.is_some().into());
        (
            (cells.into_iter().fold(IVec2::MAX, IVec2::min)).saturating_sub(spare),
            (cells.into_iter().fold(IVec2::MIN, IVec2::max)).saturating_add(spare),
        )
    }

    /// The cell that holds a point, and where the point lies from its middle.
    #[inline]
    pub(crate) fn locate(&self, point: [f64; 2]) -> (IVec2, Vec2) {
        let ([[ux, uy], [vx, vy]], zero) = (self.basis().map(wide), self.zero());
        let (x, y, area) = (point[0] - zero[0], point[1] - zero[1], ux * vy - uy * vx);
        // Far beyond any grid, and near enough for a cell's number not to wrap round into one.
        let round = |share: f64| ((share / area + 0.5).floor() as i32).clamp(-1 << 29, 1 << 29);
        let mut axial = ivec2(round(x * vy - y * vx), round(ux * y - uy * x));
        let [center_x, center_y] = self.center_of_axial(axial);
        let mut local = vec2((point[0] - center_x) as f32, (point[1] - center_y) as f32);
        // That parallelogram overlaps the hexagons round its own.
        for _ in 0..if self.sides == 6 { 3 } else { 0 } {
            let Some(side) = (0..6).find(|&side| self.is_beyond(side, local)) else {
                break;
            };
            axial += ACROSS_6[side];
            local -= self.span(ACROSS_6[side].as_vec2());
        }
        (self.cell_of_axial(axial), local)
    }

    /// Whether a point lies over a hexagon's side, and between the rays through that side's ends.
    #[inline]
    fn is_beyond(&self, side: usize, local: Vec2) -> bool {
        let (from, to) = (self.corners[side], self.corners[(side + 1) % 6]);
        (to - from).perp_dot(local - from) < 0.0
            && from.perp_dot(local) >= 0.0
            && to.perp_dot(local) <= 0.0
    }

    #[inline]
    pub(crate) fn axial(&self, cell: IVec2) -> IVec2 {
        let Some(shifted) = self.shifted else {
            return cell;
        };
        let (is_columns, is_even) = (shifted.is_columns(), i32::from(shifted.is_even()));
        let [along, line] = if is_columns {
            [cell.y, cell.x]
        } else {
            cell.into()
        };
        // Half of the lines before this one are shifted.
        let ahead = along.wrapping_add((line >> 1) + (line & 1 & !is_even));
        let other = match self.sides {
            6 => line,
            _ if is_columns => ahead.wrapping_sub(line),
            _ => line.wrapping_sub(ahead),
        };
        if is_columns && self.sides == 6 {
            ivec2(other, ahead)
        } else {
            ivec2(ahead, other)
        }
    }

    #[inline]
    fn cell_of_axial(&self, axial: IVec2) -> IVec2 {
        let Some(shifted) = self.shifted else {
            return axial;
        };
        let (is_columns, is_even) = (shifted.is_columns(), i32::from(shifted.is_even()));
        let (ahead, line) = match (self.sides, is_columns) {
            (6, true) => (axial.y, axial.x),
            (6, false) => (axial.x, axial.y),
            (_, true) => (axial.x, axial.x.wrapping_sub(axial.y)),
            (_, false) => (axial.x, axial.x.wrapping_add(axial.y)),
        };
        let along = ahead.wrapping_sub((line >> 1) + (line & 1 & !is_even));
        if is_columns {
            ivec2(line, along)
        } else {
            ivec2(along, line)
        }
    }

    /// The two axial steps, in the world.
    #[inline]
    fn basis(&self) -> [Vec2; 2] {
        let [first, second, third, ..] = self.corners;
        [second + third, -first - second]
    }

    #[inline]
    fn zero(&self) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(self.origin[axis]) + f64::from(self.first[axis]))
    }

    #[inline]
    pub(crate) fn center_of_axial(&self, axial: IVec2) -> [f64; 2] {
        let ([u, v], zero) = (self.basis().map(wide), self.zero());
        [0, 1].map(|axis| zero[axis] + u[axis] * f64::from(axial.x) + v[axis] * f64::from(axial.y))
    }
}

#[inline]
pub(crate) fn wide(point: Vec2) -> [f64; 2] {
    point.to_array().map(f64::from)
}

impl StateHash for Lattice {
    fn add_to(&self, hasher: &mut StateHasher) {
        let shifted = self.shifted.map(|shifted| shifted as u8);
        hasher.add(&(self.origin, self.first, self.outline(), shifted));
    }
}
