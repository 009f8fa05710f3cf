//! Cells in the order of the screen.
//!
//! A cell's slot is its place in a row that runs straight across the screen, and the number of that
//! row. Tiles are drawn, culled and sorted by slot, so every orientation shares that code. On
//! orthogonal and oblique grids, and where rows are staggered, a cell is its own slot.

use stage_core::Rect;
use stage_core::glam::{IVec2, Vec2, vec2};

use super::{Wide, narrowed, widened};
use crate::data::grid::{CHUNK, chunks_of};
use crate::data::span::Span;
use crate::{GridGeometry, Orientation, TileGrid};

/// Where a layer's tiles are drawn, in the space of its node.
#[derive(Clone, Copy)]
pub(crate) struct TileCorners {
    pub(crate) geometry: GridGeometry,
    /// Whether they move on to the next whole unit, which is less than one away.
    pub(crate) snaps: bool,
}

impl TileCorners {
    #[inline]
    pub(crate) fn of(self, cell: IVec2) -> Vec2 {
        if self.geometry.orientation == Orientation::Orthogonal {
            return cell.as_vec2() * self.geometry.cell_size;
        }
        let corner = self.geometry.tile_corner(cell);
        if self.snaps { corner.ceil() } else { corner }
    }
}

impl GridGeometry {
    /// Every cell whose [rectangle](Self::cell_rect) overlaps `area`, in the order of drawing.
    pub fn cells_in(self, area: Rect) -> impl Iterator<Item = IVec2> {
        let first = self.cell_rect(IVec2::ZERO);
        let reach = first.translated(-self.tile_corner(IVec2::ZERO));
        let is_usable = self.is_usable() && !area.is_empty();
        let slots = is_usable.then(|| self.slots_showing(area, reach));
        (slots.into_iter().flat_map(Span::cells))
            .filter_map(move |slot| self.cell_of_slot(slot))
            .filter(move |&cell| self.cell_rect(cell).overlaps(area))
    }

    /// `None` for a cell so far out that 32 bits cannot number its slot.
    #[inline]
    pub(crate) fn slot_of(self, cell: IVec2) -> Option<IVec2> {
        match self.orientation {
            Orientation::Orthogonal => Some(cell),
            _ => narrowed(self.wide_slot_of(cell)),
        }
    }

    pub(crate) fn cell_of_slot(self, slot: IVec2) -> Option<IVec2> {
        narrowed(self.wide_cell_of_slot(slot))
    }

    /// Adds those of these chunks of slots that may hold a tile of `grid`, some more than once.
    pub(crate) fn chunks_in_use(self, grid: &TileGrid, chunks: Span, found: &mut Vec<IVec2>) {
        for stored in grid.chunks_in(self.mapped(chunks, Self::wide_cell_of_slot)) {
            let (min, max) = (stored, stored);
            let slots = self.mapped(Span { min, max }, Self::wide_slot_of);
            found.extend(slots.intersection(chunks).cells());
        }
    }

    /// Holds the slots that may show in `area`, if each draws within `reach` of its
    /// [`tile_corner`](Self::tile_corner).
    pub(crate) fn slots_showing(self, area: Rect, reach: Rect) -> Span {
        let size = self.cell_size;
        let mut corners = Rect {
            min: area.min - reach.max + size,
            max: area.max - reach.min,
        };
        if self.orientation == Orientation::Orthogonal {
            return Span::under(corners, size);
        }
        corners.min -= size;
        let pitch = match (self.orientation, self.orientation.stagger()) {
            (Orientation::Oblique { skew }, _) => {
                let to_cells = self.sheared(skew).inverse();
                let points = corners.translated(-skew.with_y(0.0)).corners();
                return Span::under(Rect::around(points.map(|at| to_cells * at)), Vec2::ONE);
            }
            (_, Some((stagger, side))) if stagger.is_columns() => vec2(size.x + side, size.y / 2.0),
            (_, Some((_, side))) => vec2(size.x, (size.y + side) / 2.0),
            (_, None) => vec2(size.x, size.y / 2.0),
        };
        // Every other row lies half a slot to the right, which rounding down allows for.
        Span::under(corners, pitch)
    }

    /// The y at which a cell's row of slots sorts with actors, measured from the origin.
    ///
    /// The rows of diamonds and hexagons interlock. Only the line through a row's middle has all of
    /// the row before on one side, and all of the next row on the other.
    pub(crate) fn sorting_line(self, cell: IVec2) -> f32 {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique { .. } => {
                (cell.y as f32 + 1.0) * self.cell_size.y
            }
            _ => self.tile_corner(cell).y + self.cell_size.y / 2.0,
        }
    }

    fn wide_slot_of(self, cell: IVec2) -> Wide {
        let [x, y] = widened(cell);
        match (self.orientation, self.orientation.stagger()) {
            (Orientation::Isometric, _) => [(x - y) >> 1, x + y],
            (_, Some((stagger, _))) if stagger.is_columns() => [x >> 1, 2 * y + stagger.shift(x)],
            _ => [x, y],
        }
    }

    fn wide_cell_of_slot(self, slot: IVec2) -> Wide {
        let [x, y] = widened(slot);
        match (self.orientation, self.orientation.stagger()) {
            (Orientation::Isometric, _) => [((y + 1) >> 1) + x, (y >> 1) - x],
            (_, Some((stagger, _))) if stagger.is_columns() => [2 * x + stagger.shift(y), y >> 1],
            _ => [x, y],
        }
    }

    /// The chunks that hold what `map` makes of these chunks. Their corners reach furthest.
    fn mapped(self, chunks: Span, map: fn(Self, IVec2) -> Wide) -> Span {
        let min = chunks.min.saturating_mul(IVec2::splat(CHUNK));
        let max = chunks.max.saturating_mul(IVec2::splat(CHUNK)) | (CHUNK - 1);
        let (mut low, mut high) = (IVec2::MAX, IVec2::MIN);
        for corner in [min, max, min.with_x(max.x), min.with_y(max.y)] {
            let clamp = |line: i64| line.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            let corner = map(self, corner).map(clamp).into();
            (low, high) = (low.min(corner), high.max(corner));
        }
        chunks_of(Span {
            min: low,
            max: high,
        })
    }
}
