use stage_core::glam::Vec2;

use super::Wide;

/// The shape of a level's cells, and how they are laid out. The names are Tiled's.
///
/// In each case the cell size is the width and height of one whole cell on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles, in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds, in a map that is itself a diamond. A cell's x grows down and to the right, and its
    /// y grows down and to the left.
    Isometric,
    /// Diamonds, in a map that is a rectangle.
    Staggered(Stagger),
    /// Hexagons. They have a pointed top if rows are staggered, and a flat top if columns are.
    Hexagonal {
        /// Which rows or columns are shifted.
        stagger: Stagger,
        /// The length of the two upright sides, or of the flat top. In a regular hexagon it is half
        /// of the cell's longer measure.
        side: f32,
    },
    /// Parallelograms: rectangles of the cell size, sheared.
    Oblique {
        /// How far each row lies to the right of the one before it, and each column below the one
        /// before it.
        skew: Vec2,
    },
}

/// Which rows or columns of a staggered or hexagonal map are shifted by half a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on are shifted to the right.
    #[default]
    OddRows,
    /// Rows 0, 2, 4 and so on are shifted to the right.
    EvenRows,
    /// Columns 1, 3, 5 and so on are shifted down.
    OddColumns,
    /// Columns 0, 2, 4 and so on are shifted down.
    EvenColumns,
}

impl Orientation {
    /// The stagger and the side. A staggered map is a hexagonal one whose sides have no length.
    pub(crate) fn stagger(self) -> Option<(Stagger, f32)> {
        match self {
            Self::Staggered(stagger) => Some((stagger, 0.0)),
            Self::Hexagonal { stagger, side } => Some((stagger, side)),
            _ => None,
        }
    }

    /// Its name in messages.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered(_) => "staggered",
            Self::Hexagonal { .. } => "hexagonal",
            Self::Oblique { .. } => "oblique",
        }
    }
}

impl Stagger {
    pub(crate) fn is_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    /// 1 if this row or column is shifted, and otherwise 0.
    pub(super) fn shift(self, line: i64) -> i64 {
        (line & 1) ^ i64::from(matches!(self, Self::EvenRows | Self::EvenColumns))
    }

    /// Swaps x and y if columns are staggered, so that each formula is written only for rows.
    pub(crate) fn as_rows<T, V: From<[T; 2]> + Into<[T; 2]>>(self, pair: V) -> V {
        let [x, y] = pair.into();
        V::from(if self.is_columns() { [y, x] } else { [x, y] })
    }

    /// A cell as a number of half cells along its row from cell (0, 0), and that row. The two are
    /// both even or both odd.
    pub(super) fn doubled(self, cell: Wide) -> Wide {
        let [x, y] = self.as_rows::<i64, _>(cell);
        [2 * x + self.shift(y) - self.shift(0), y]
    }

    /// The inverse of [`doubled`](Self::doubled).
    pub(super) fn undoubled(self, [halves, row]: Wide) -> Wide {
        self.as_rows::<i64, _>([(halves + self.shift(0)) >> 1, row])
    }
}
