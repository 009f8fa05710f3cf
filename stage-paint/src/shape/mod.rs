mod contours;
mod fill;
mod fringe;
mod offset;
mod path;
mod rounded;
pub(crate) mod tessellator;
mod triangles;

use std::borrow::Cow;

use stage_core::glam::Vec2;
use stage_core::{Color, Mesh, Rect, StateHasher};

use tessellator::Tessellator;

/// How an open line ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cap {
    /// Flat, at its last point.
    #[default]
    Butt,
    /// Flat, half its width past its last point.
    Square,
    /// In a half circle.
    Round,
    // A new one goes last: state hashes hold these by number.
}

/// How the stroke of a polyline or a polygon turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// In a point, or as `Bevel` where that would be over four widths long.
    #[default]
    Miter,
    /// Cut off.
    Bevel,
    /// In an arc.
    Round,
    // A new one goes last: state hashes hold these by number.
}

#[derive(Clone, Debug, PartialEq)]
enum Form<'a> {
    Rounded(Rect, f32),
    Ellipse(Rect),
    Line([Vec2; 2]),
    Polyline(Cow<'a, [Vec2]>),
    Polygon(Cow<'a, [Vec2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Style {
    fill: Option<Color>,
    stroke: Option<(f32, Color)>,
    cap: Cap,
    join: Join,
    smooth: bool,
    tolerance: f32,
    magnification: f32,
}

/// An outline with a fill, a stroke or both. With neither it is white.
///
/// Show it with [`StagePaint::shape_add`](crate::StagePaint::shape_add),
/// [`Painter::shape`](crate::Painter::shape) or [`append_to`](Self::append_to). One with no area,
/// or with a number that is not finite, draws nothing.
///
/// ```
/// use stage_core::{Color, Mesh, Rect};
/// use stage_paint::Shape;
///
/// let mut mesh = Mesh::new();
/// let card = Rect::new(0.0, 0.0, 60.0, 90.0);
/// Shape::rounded_rect(card, 8.0).fill(Color::WHITE).stroke(2.0, Color::BLACK).append_to(&mut mesh);
/// // Half of the smoothed edge lies outside.
/// assert_eq!(mesh.bounds(), card.grown(0.5));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Shape<'a> {
    form: Form<'a>,
    style: Style,
}

impl<'a> Shape<'a> {
    /// A rectangle.
    pub fn rect(rect: Rect) -> Self {
        Self::rounded_rect(rect, 0.0)
    }

    /// A rectangle with round corners, whose radius is at most half its shorter side.
    pub fn rounded_rect(rect: Rect, radius: f32) -> Self {
        Self::of(Form::Rounded(rect, radius))
    }

    /// A circle.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::ellipse(center, Vec2::splat(radius))
    }

    /// An upright ellipse.
    pub fn ellipse(center: Vec2, radii: Vec2) -> Self {
        Self::of(Form::Ellipse(Rect {
            min: center - radii,
            max: center + radii,
        }))
    }

    /// A straight line, one unit wide unless it is given a [`stroke`](Self::stroke).
    pub fn line(from: Vec2, to: Vec2) -> Self {
        Self::of(Form::Line([from, to]))
    }

    /// An open line through points, one unit wide unless it is given a [`stroke`](Self::stroke).
    pub fn polyline(points: &'a [Vec2]) -> Self {
        Self::of(Form::Polyline(points.into()))
    }

    /// A closed outline, wound either way. It may be concave or cross itself, and its inside is
    /// all that it winds round (the non-zero rule).
    pub fn polygon(points: &'a [Vec2]) -> Self {
        Self::of(Form::Polygon(points.into()))
    }

    /// Fills it. A line has no inside, and takes this colour if it has no stroke.
    pub fn fill(mut self, color: Color) -> Self {
        self.style.fill = Some(color);
        self
    }

    /// Draws its outline: just inside a rectangle or an ellipse, which so keeps its size, and
    /// centred on a line or a polygon.
    pub fn stroke(mut self, width: f32, color: Color) -> Self {
        self.style.stroke = Some((width, color));
        self
    }

    /// Sets how a line ends.
    pub fn cap(mut self, cap: Cap) -> Self {
        self.style.cap = cap;
        self
    }

    /// Sets how a polyline or a polygon turns its corners.
    pub fn join(mut self, join: Join) -> Self {
        self.style.join = join;
        self
    }

    /// Leaves its edges hard, for pixel art. By default they fade out over one pixel.
    pub fn crisp(mut self) -> Self {
        self.style.smooth = false;
        self
    }

    /// Sets how many pixels a curve may stray from true. The default is 0.05.
    pub fn tolerance(mut self, pixels: f32) -> Self {
        self.style.tolerance = pixels;
        self
    }

    /// Says that each of its units will cover this many pixels, and not one.
    ///
    /// [`refresh_paint`](crate::refresh_paint) keeps a node's shape sharp from there up, so this
    /// is for a mesh of your own, a shape that is seen from far off, and a world in metres.
    pub fn magnified(mut self, pixels_per_unit: f32) -> Self {
        self.style.magnification = pixels_per_unit;
        self
    }

    /// Adds it to a mesh. For many shapes, a [`Painter`](crate::Painter) allocates less.
    pub fn append_to(&self, mesh: &mut Mesh) {
        Tessellator::default().draw(self, self.magnification(), mesh);
    }

    pub(crate) fn magnification(&self) -> f32 {
        usable_or(self.style.magnification, 1.0)
    }

    pub(crate) fn is_smooth(&self) -> bool {
        self.style.smooth
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        match &self.form {
            Form::Rounded(rect, radius) => hasher.add(&(0, rect, radius)),
            Form::Ellipse(rect) => hasher.add(&(1, rect)),
            Form::Line(ends) => hasher.add(&(2, ends)),
            Form::Polyline(points) => hasher.add(&(3, &**points)),
            Form::Polygon(points) => hasher.add(&(4, &**points)),
        };
        let Style {
            fill,
            stroke,
            cap,
            join,
            smooth,
            tolerance,
            magnification,
        } = self.style;
        hasher.add(&(fill, stroke, cap as u8, join as u8));
        hasher.add(&(smooth, tolerance, magnification));
    }

    pub(crate) fn into_owned(self) -> Shape<'static> {
        let form = match self.form {
            Form::Rounded(rect, radius) => Form::Rounded(rect, radius),
            Form::Ellipse(rect) => Form::Ellipse(rect),
            Form::Line(ends) => Form::Line(ends),
            Form::Polyline(points) => Form::Polyline(points.into_owned().into()),
            Form::Polygon(points) => Form::Polygon(points.into_owned().into()),
        };
        Shape {
            form,
            style: self.style,
        }
    }

    fn of(form: Form<'a>) -> Self {
        let style = Style {
            fill: None,
            stroke: None,
            cap: Cap::Butt,
            join: Join::Miter,
            smooth: true,
            tolerance: 0.05,
            magnification: 1.0,
        };
        Self { form, style }
    }
}

/// `value` if it is positive and finite.
pub(crate) fn usable_or(value: f32, fallback: f32) -> f32 {
    if value > 0.0 && value.is_normal() {
        value
    } else {
        fallback
    }
}
