//! Where the cells of a grid lie, and which of them are next to each other.

pub(crate) mod orientation;
pub(crate) mod slots;
pub(crate) mod steps;

use stage_core::Rect;
use stage_core::glam::{IVec2, Mat2, UVec2, Vec2, vec2};

use crate::{Orientation, Stagger};

/// The geometry of a grid: from cells to points and back, and from a cell to those around it.
///
/// It is a small value that needs no level and no tree, and it has no edge, so cells can be
/// negative. [`Level::geometry`](crate::Level::geometry) and
/// [`TileLayer::geometry`](crate::TileLayer::geometry) give the one that their tiles lie on.
///
/// ```
/// use stage_core::glam::{ivec2, vec2};
/// use stage_level::{Adjacency, GridGeometry, Orientation, Stagger};
///
/// let pointed = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 16.0 };
/// let grid = GridGeometry::new(pointed, vec2(28.0, 32.0));
///
/// assert_eq!(grid.cell_center(ivec2(0, 1)), vec2(28.0, 40.0));
/// // The corners of a cell's rectangle belong to its neighbours.
/// assert_eq!(grid.cell_at(vec2(1.0, 1.0)), ivec2(-1, -1));
/// assert_eq!(grid.neighbors(ivec2(4, 4), Adjacency::Edges).count(), 6);
/// assert_eq!(grid.distance(ivec2(0, 0), ivec2(3, 2), Adjacency::Edges), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridGeometry {
    orientation: Orientation,
    cell_size: Vec2,
    origin: Vec2,
}

impl GridGeometry {
    /// A grid whose [`origin`](Self::origin) is at zero.
    ///
    /// If its cells have no area, its points mean nothing, but no method panics.
    pub const fn new(orientation: Orientation, cell_size: Vec2) -> Self {
        Self {
            orientation,
            cell_size,
            origin: Vec2::ZERO,
        }
    }

    /// The same with another [`origin`](Self::origin).
    #[must_use]
    pub const fn at(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    /// The shape and the layout of its cells.
    pub const fn orientation(self) -> Orientation {
        self.orientation
    }

    /// The width and height of one cell.
    pub const fn cell_size(self) -> Vec2 {
        self.cell_size
    }

    /// The top left corner of the rectangle of cell (0, 0), before any stagger or skew moves it.
    pub const fn origin(self) -> Vec2 {
        self.origin
    }

    /// The cell whose shape holds a point. A point on an edge is in one of the cells that meet there.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        let [width, height] = self.cell_size.to_array().map(f64::from);
        let [x, y] = [0, 1].map(|axis| f64::from(point[axis]) - f64::from(self.origin[axis]));
        let hexagon = |stagger, side| hexagon_at([x, y], [width, height], stagger, side);
        let cell = match self.orientation {
            Orientation::Orthogonal => {
                return ((point - self.origin) / self.cell_size).floor().as_ivec2();
            }
            Orientation::Isometric => {
                let (across, down) = ((x - width / 2.0) * height, y * width);
                [down + across, down - across].map(|area| area / (width * height))
            }
            Orientation::Staggered(stagger) => hexagon(stagger, 0.0),
            Orientation::Hexagonal { stagger, side } => hexagon(stagger, side.into()),
            Orientation::Oblique { skew } => {
                let [right, down] = skew.to_array().map(f64::from);
                [x * height - y * right, y * width - x * down]
                    .map(|area| area / (width * height - right * down))
            }
        };
        cell.map(|line| line.floor() as i32).into()
    }

    /// The middle of a cell, which is where an actor stands on it.
    pub fn cell_center(self, cell: IVec2) -> Vec2 {
        self.cell_rect(cell).center()
    }

    /// The upright rectangle around a cell. Unless the grid is orthogonal, it overlaps those of the
    /// cells around it.
    pub fn cell_rect(self, cell: IVec2) -> Rect {
        let rect = match self.orientation {
            Orientation::Oblique { skew } => {
                let corner = self.sheared(skew) * cell.as_vec2();
                let size = self.cell_size + skew.abs();
                Rect::from_pos_size(corner + skew.min(Vec2::ZERO), size)
            }
            _ => Rect::from_pos_size(self.tile_corner(cell), self.cell_size),
        };
        rect.translated(self.origin)
    }

    /// The four or six corners of a cell, clockwise on the screen.
    pub fn cell_corners(self, cell: IVec2) -> impl ExactSizeIterator<Item = Vec2> + Clone {
        let (mut corners, center) = ([Vec2::ZERO; 6], self.cell_center(cell));
        let Vec2 { x, y } = self.cell_size / 2.0;
        // Every shape is the same after half a turn, so half of its corners give the rest.
        let half: &[Vec2] = match self.orientation {
            Orientation::Orthogonal => &[vec2(-x, -y), vec2(x, -y)],
            Orientation::Isometric | Orientation::Staggered(_) => &[vec2(0.0, -y), vec2(x, 0.0)],
            Orientation::Hexagonal { stagger, side } if stagger.is_columns() => {
                &[vec2(-side / 2.0, -y), vec2(side / 2.0, -y), vec2(x, 0.0)]
            }
            Orientation::Hexagonal { side, .. } => {
                &[vec2(0.0, -y), vec2(x, -side / 2.0), vec2(x, side / 2.0)]
            }
            Orientation::Oblique { skew } => {
                &[vec2(-0.5, -0.5), vec2(0.5, -0.5)].map(|corner| self.sheared(skew) * corner)
            }
        };
        for (index, &corner) in half.iter().enumerate() {
            (corners[index], corners[index + half.len()]) = (center + corner, center - corner);
        }
        corners.into_iter().take(2 * half.len())
    }

    /// The rectangle around a map of so many columns and rows, which starts at cell (0, 0).
    pub fn bounds(self, size: UVec2) -> Rect {
        if self.orientation == Orientation::Orthogonal || size.min_element() == 0 {
            return Rect::from_pos_size(self.origin, size.as_vec2() * self.cell_size);
        }
        let last = (size - 1).min(IVec2::MAX.as_uvec2()).as_ivec2();
        // The second row and column are there because one of the first two is shifted.
        let ends = |last: i32| [0, last.min(1), last];
        let mut bounds = self.cell_rect(IVec2::ZERO);
        for y in ends(last.y) {
            for x in ends(last.x) {
                bounds = bounds.union(self.cell_rect(IVec2::new(x, y)));
            }
        }
        bounds
    }

    /// Whether its cells have an area, and follow each other in the order of their numbers.
    pub(crate) fn is_usable(self) -> bool {
        let measure = match self.orientation {
            Orientation::Hexagonal { stagger, side } => stagger.as_rows(self.cell_size).y + side,
            Orientation::Oblique { skew } => self.sheared(skew).determinant().abs(),
            _ => 1.0,
        };
        let measures = self.cell_size.extend(measure);
        self.origin.is_finite() && measures.is_finite() && measures.min_element() > 0.0
    }

    /// The top left corner of the box that a cell's tile stands in, measured from the origin. The
    /// box has the cell's size.
    pub(crate) fn tile_corner(self, cell: IVec2) -> Vec2 {
        let ([x, y], size) = (widened(cell), self.cell_size);
        if let Some((stagger, side)) = self.orientation.stagger() {
            let ([x, y], size) = (stagger.as_rows::<i64, _>([x, y]), stagger.as_rows(size));
            let halves = vec2((2 * x + stagger.shift(y)) as f32, y as f32);
            return stagger.as_rows(halves * vec2(size.x, size.y + side) / 2.0);
        }
        match self.orientation {
            Orientation::Isometric => vec2((x - y) as f32, (x + y) as f32) * size / 2.0,
            Orientation::Oblique { skew } => self.sheared(skew) * cell.as_vec2() + skew.with_y(0.0),
            _ => cell.as_vec2() * size,
        }
    }

    /// From the cells of an oblique grid to points.
    fn sheared(self, skew: Vec2) -> Mat2 {
        Mat2::from_cols(self.cell_size.with_y(skew.y), self.cell_size.with_x(skew.x))
    }
}

/// A cell, with room to count past the last one.
type Wide = [i64; 2];

fn widened(cell: IVec2) -> Wide {
    cell.to_array().map(i64::from)
}

/// `None` for a cell that 32 bits cannot number.
fn narrowed([x, y]: Wide) -> Option<IVec2> {
    Some(IVec2::new(x.try_into().ok()?, y.try_into().ok()?))
}

/// The cell of a point, not yet rounded down.
fn hexagon_at(point: [f64; 2], size: [f64; 2], stagger: Stagger, side: f64) -> [f64; 2] {
    let [[x, y], [width, height]] = [point, size].map(|pair| stagger.as_rows::<f64, _>(pair));
    let (pitch, tip) = ((height + side) / 2.0, (height - side) / 2.0);
    let column = |row: f64| x / width - stagger.shift(row as i64) as f64 / 2.0;
    let mut row = (y / pitch).floor();
    // A row's top edge is a zigzag: highest over the middle of a cell, and `tip` lower at its sides.
    let drop = 2.0 * tip * (column(row) - column(row).floor() - 0.5).abs();
    let down = y - row * pitch;
    if down < drop {
        row -= 1.0;
    } else if down >= height - drop {
        // Only a side longer than the cell, which makes `tip` negative, comes here.
        row += 1.0;
    }
    stagger.as_rows::<f64, _>([column(row), row])
}
