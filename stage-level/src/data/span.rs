use stage_core::Rect;
use stage_core::glam::{IVec2, Vec2};

/// A rectangle of cells, or of chunks, that holds both of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) min: IVec2,
    pub(crate) max: IVec2,
}

impl Span {
    pub(crate) const ALL: Self = Self {
        min: IVec2::MIN,
        max: IVec2::MAX,
    };

    /// The cells of `size` that `rect` touches.
    pub(crate) fn under(rect: Rect, size: Vec2) -> Self {
        Self {
            min: (rect.min / size).floor().as_ivec2(),
            max: (rect.max / size).floor().as_ivec2(),
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    /// Row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = IVec2> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
    }
}

/// The area of one cell of `size`.
pub(crate) fn cell_rect(cell: IVec2, size: Vec2) -> Rect {
    Rect::from_pos_size(cell.as_vec2() * size, size)
}
