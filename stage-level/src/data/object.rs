use stage_core::glam::{Affine2, Vec2};
use stage_core::{Rect, math};

use crate::{NonExhaustive, Properties, TextFormat, Tile};

/// The form of an [`Object`]. Only a tile is drawn when a level is built.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// The rectangle of its size.
    #[default]
    Rect,
    /// The ellipse within its size.
    Ellipse,
    /// The rectangle of its size, with its shorter sides rounded off.
    Capsule,
    /// Its position alone.
    Point,
    /// A closed outline, measured from its position before it is turned.
    Polygon(Vec<Vec2>),
    /// An open line, measured as a polygon is.
    Polyline(Vec<Vec2>),
    /// A tile, stretched over its size. It can be mirrored, but not transposed.
    Tile(Tile),
    /// Text to show within its size, as its [`text_format`](Object::text_format) says. It is drawn
    /// once the game calls `BuiltLevel::labels_add`.
    Text(String),
    /// The rectangle of its size, which shows a picture.
    Picture(Box<crate::Picture>),
}

impl ObjectShape {
    /// A rectangle, an ellipse or a capsule as a polygon, from its top left corner. `None` for any
    /// other shape, and for one with no size.
    #[cfg(any(feature = "collide", feature = "tiled"))]
    pub(crate) fn outline(&self, size: Vec2) -> Option<Vec<Vec2>> {
        use std::f32::consts::TAU;
        const CURVE_POINTS: u32 = 32;

        let half = size.abs() / 2.0;
        let radii = match self {
            _ if size == Vec2::ZERO => return None,
            Self::Rect => return Some(Rect::from_size(size).corners().into()),
            Self::Ellipse => half,
            Self::Capsule => Vec2::splat(half.min_element()),
            _ => return None,
        };
        let point = |index: u32| {
            let way = math::direction((index as f32 + 0.5) * TAU / CURVE_POINTS as f32);
            size / 2.0 + (half - radii) * way.signum() + radii * way
        };
        Some((0..CURVE_POINTS).map(point).collect())
    }
}

/// Describes something placed freely in a level: a prop, a spawn point, a trigger, a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// The number by which properties refer to it; 0 for none.
    pub id: u32,
    /// The text by which an [`EntityRef`](crate::EntityRef) refers to it; empty for none.
    pub iid: String,
    /// Words that say more of what it is than its one class can.
    pub tags: Vec<String>,
    /// Its name, which need not be unique.
    pub name: String,
    /// What sort of thing it is.
    pub class: String,
    /// Where its anchor lies.
    pub pos: Vec2,
    /// Its width and height. A tile with a size of zero takes its own.
    pub size: Vec2,
    /// The point of its size that lies on `pos`, from (0, 0) at the top left to (1, 1).
    pub anchor: Vec2,
    /// The turn about `pos`, in radians.
    pub rotation: f32,
    /// Its form.
    pub shape: ObjectShape,
    /// How it looks, if it is text. `None` is the default format.
    pub text_format: Option<Box<TextFormat>>,
    /// True by default.
    pub visible: bool,
    /// Opacity from 0 to 1. One by default.
    pub alpha: f32,
    /// Whatever else the game wants to know.
    pub properties: Properties,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: 0,
            iid: String::new(),
            tags: Vec::new(),
            name: String::new(),
            class: String::new(),
            pos: Vec2::ZERO,
            size: Vec2::ZERO,
            anchor: Vec2::ZERO,
            rotation: 0.0,
            shape: ObjectShape::Rect,
            text_format: None,
            visible: true,
            alpha: 1.0,
            properties: Properties::new(),
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl Object {
    /// A named point.
    pub fn point(name: impl Into<String>, pos: Vec2) -> Self {
        Self {
            shape: ObjectShape::Point,
            ..Self::rect(name, Rect { min: pos, max: pos })
        }
    }

    /// A named rectangle.
    pub fn rect(name: impl Into<String>, rect: Rect) -> Self {
        Self {
            name: name.into(),
            pos: rect.min,
            size: rect.size(),
            ..Self::default()
        }
    }

    /// A rectangle over the cell of each character that `legend` lists, row by row from (0, 0). The
    /// legend's word is both its name and its class.
    ///
    /// It finds a start or the coins in the rows that [`TileGrid::from_rows`](crate::TileGrid::from_rows)
    /// takes its tiles from.
    ///
    /// ```
    /// use stage_core::{Rect, glam::vec2};
    /// use stage_level::Object;
    ///
    /// let marks = Object::from_rows(["é.o", "#S#"], vec2(16.0, 8.0), &[('S', "start"), ('o', "coin")]);
    /// let found: Vec<_> = marks.iter().map(|mark| (&*mark.class, mark.bounds())).collect();
    /// assert_eq!(found, [("coin", Rect::new(32.0, 0.0, 16.0, 8.0)), ("start", Rect::new(16.0, 8.0, 16.0, 8.0))]);
    /// assert_eq!(marks[1].name, "start");
    /// ```
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        cell_size: Vec2,
        legend: &[(char, &str)],
    ) -> Vec<Self> {
        let mut objects = Vec::new();
        for (y, row) in rows.into_iter().enumerate() {
            for (x, symbol) in row.as_ref().chars().enumerate() {
                if let Some(&(_, word)) = legend.iter().find(|(listed, _)| *listed == symbol) {
                    let corner = Vec2::new(x as f32, y as f32) * cell_size;
                    objects.push(Self {
                        class: word.into(),
                        ..Self::rect(word, Rect::from_pos_size(corner, cell_size))
                    });
                }
            }
        }
        objects
    }

    /// A named tile at its own size, with its bottom left corner on `pos`.
    pub fn tile(name: impl Into<String>, tile: Tile, pos: Vec2) -> Self {
        Self {
            anchor: Vec2::Y,
            shape: ObjectShape::Tile(tile),
            ..Self::point(name, pos)
        }
    }

    /// The points of a polygon or a polyline, or else the corners of its size, placed and turned.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        let place = self.placement();
        let area = Rect::from_pos_size(-self.anchor * self.size, self.size);
        let (points, corners): (&[Vec2], _) = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => (points, 0),
            ObjectShape::Point => (&[Vec2::ZERO], 0),
            _ => (&[], 4),
        };
        let corners = area.corners().into_iter().take(corners);
        points
            .iter()
            .copied()
            .chain(corners)
            .map(move |point| place.transform_point2(point))
    }

    /// The upright rectangle around its [`points`](Self::points).
    pub fn bounds(&self) -> Rect {
        Rect::around(self.points())
    }

    /// Its turn, and the move to its position.
    pub(crate) fn placement(&self) -> Affine2 {
        let axis = math::direction(self.rotation);
        Affine2::from_cols(axis, axis.perp(), self.pos)
    }
}
