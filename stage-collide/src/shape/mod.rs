//! Shapes, and what can be asked of two of them.

mod casts;
mod convex;
mod difference;
mod escape;
mod index;
mod march;
mod placed;
mod point;
mod polygon;
mod queries;
mod results;

use std::sync::Arc;

use stage_core::glam::{Affine2, Vec2};
use stage_core::{Rect, StateHash, StateHasher};

pub use convex::Convex;
use index::Index;
pub(crate) use march::{March, widening};
pub use placed::{Detail, Part, PlacedShape};
pub(crate) use placed::{is_usable, rotated, touch};
pub use results::{Contact, Hit, Nearest};

use crate::error::{check_points, check_transform};
use crate::{CollideError, ColliderGrid};

/// The form of something that collides. It never changes, and a clone shares its corners.
///
/// [`at`](Self::at) puts it somewhere, to ask what it overlaps or would hit.
///
/// ```
/// use stage_collide::CollisionShape;
/// use stage_core::Rect;
/// use stage_core::glam::{Vec2, vec2};
///
/// let ball = CollisionShape::circle(Vec2::ZERO, 5.0)?;
/// let wall = CollisionShape::rect(Rect::new(20.0, -50.0, 10.0, 100.0))?;
///
/// let contact = ball.at(vec2(17.0, 0.0)).overlap(wall.at(Vec2::ZERO)).unwrap();
/// assert_eq!((contact.normal, contact.depth), (vec2(-1.0, 0.0), 2.0));
///
/// let hit = ball.at(Vec2::ZERO).sweep(vec2(1000.0, 0.0), wall.at(Vec2::ZERO)).unwrap();
/// assert_eq!((hit.distance, hit.point), (15.0, vec2(20.0, 0.0)));
/// # Ok::<(), stage_collide::CollideError>(())
/// ```
///
/// Each way to make one fails if the shape would have no area, or a segment no length, or if a number is
/// not finite or lies beyond [`MAX_COORDINATE`](Self::MAX_COORDINATE).
#[derive(Clone, Debug)]
pub struct CollisionShape(Kind);

#[derive(Clone, Debug)]
enum Kind {
    /// The commonest shape in large numbers, so it is reached through no pointer.
    Circle([Vec2; 1], f32),
    Figures(Arc<Figures>),
    Grid(ColliderGrid),
}

#[derive(Debug)]
struct Figures {
    outlines: Vec<Figure>,
    /// The convex parts of the outlines.
    parts: Vec<Figure>,
    index: Index,
    largest_radius: f32,
    checksum: u64,
}

/// Corners with a radius round them. Three or more are closed and run clockwise.
#[derive(Clone, Debug)]
struct Figure {
    points: Box<[Vec2]>,
    radius: f32,
}

impl Figure {
    fn new(points: impl Into<Box<[Vec2]>>, radius: f32) -> Self {
        Self {
            points: points.into(),
            radius,
        }
    }

    fn convex(&self) -> Convex<'_> {
        Convex::new(&self.points, self.radius)
    }
}

impl CollisionShape {
    /// The most corners that a polygon or a chain can have.
    pub const MAX_CORNERS: usize = 4096;

    /// How far from zero anything that collides can lie.
    pub const MAX_COORDINATE: f32 = 1e15;

    /// A box.
    pub fn rect(rect: Rect) -> Result<Self, CollideError> {
        check_points("a box", &[rect.min, rect.max])?;
        if rect.is_empty() {
            return Err(CollideError::Invalid(format!(
                "a box has no area: its size is {}",
                rect.size()
            )));
        }
        Ok(Self::from_convex(vec![Figure::new(rect.corners(), 0.0)]))
    }

    /// A disc.
    pub fn circle(center: Vec2, radius: f32) -> Result<Self, CollideError> {
        check_round("a circle", &[center], radius)?;
        Ok(Self(Kind::Circle([center], radius)))
    }

    /// All that lies within `radius` of the line between two points. If those are one, it is a circle.
    pub fn capsule(from: Vec2, to: Vec2, radius: f32) -> Result<Self, CollideError> {
        check_round("a capsule", &[from, to], radius)?;
        if from == to {
            return Self::circle(from, radius);
        }
        Ok(Self::from_convex(vec![Figure::new([from, to], radius)]))
    }

    /// A line with no thickness, which stops things from both sides.
    pub fn segment(from: Vec2, to: Vec2) -> Result<Self, CollideError> {
        Self::lines("a segment", [from, to])
    }

    /// Segments from each point to the next. To close the chain, end with the first point again.
    pub fn chain(points: impl IntoIterator<Item = Vec2>) -> Result<Self, CollideError> {
        Self::lines("a chain", points)
    }

    /// A filled outline, wound either way. A concave one is split into convex parts, and one that
    /// crosses itself is an error.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Result<Self, CollideError> {
        let outline = polygon::clean(corners("a polygon", points)?)?;
        let parts = polygon::split(&outline)?
            .into_iter()
            .map(|part| Figure::new(part, 0.0));
        let parts: Vec<_> = parts.collect();

        Ok(Self::from_figures(vec![Figure::new(outline, 0.0)], parts))
    }

    /// Several shapes as one. They may overlap, and none can be a grid.
    pub fn compound(shapes: impl IntoIterator<Item = Self>) -> Result<Self, CollideError> {
        let (mut outlines, mut parts) = (Vec::new(), Vec::new());
        for shape in shapes {
            shape.refuse_grid("be part of a compound shape")?;
            outlines.extend(
                shape
                    .outlines()
                    .map(|(points, radius)| Figure::new(points, radius)),
            );
            parts.extend(
                shape
                    .part_figures()
                    .map(|(points, radius)| Figure::new(points, radius)),
            );
        }
        if parts.is_empty() {
            return Err(CollideError::Invalid(
                "a compound shape needs at least one shape".into(),
            ));
        }
        Ok(Self::from_figures(outlines, parts))
    }

    /// A new shape that is moved, turned, scaled or mirrored. What is round stays round, and grows by
    /// the larger scale. It fails for a grid, which only its collider's transform can move.
    pub fn transformed(&self, transform: Affine2) -> Result<Self, CollideError> {
        self.refuse_grid("be transformed")?;
        check_transform("a shape", transform)?;
        let moved = |(points, radius): (&[Vec2], f32)| {
            let convex = Convex::new(points, radius).transformed(transform);
            let points: Vec<_> = convex.corners().collect();
            match points[..] {
                [center] => Self::circle(center, convex.radius()),
                [from, to] if radius > 0.0 => Self::capsule(from, to, convex.radius()),
                [from, to] => Self::segment(from, to),
                _ => Self::polygon(points),
            }
        };
        let mut shapes = self.outlines().map(moved).collect::<Result<Vec<_>, _>>()?;
        match shapes.len() {
            1 => Ok(shapes.remove(0)),
            _ => Self::compound(shapes),
        }
    }

    /// The shape with its zero at `pos`, ready to be asked about.
    #[inline]
    pub fn at(&self, pos: Vec2) -> PlacedShape<'_> {
        PlacedShape::new(self, Affine2::from_translation(pos))
    }

    /// The upright rectangle around it, in its own space.
    pub fn bounds(&self) -> Rect {
        self.at(Vec2::ZERO).bounds()
    }

    /// The grid that it was made from, if it was.
    #[inline]
    pub fn as_grid(&self) -> Option<&ColliderGrid> {
        match &self.0 {
            Kind::Grid(grid) => Some(grid),
            _ => None,
        }
    }

    /// Its convex parts. A grid gives none.
    #[doc(hidden)]
    pub fn parts(&self) -> impl Iterator<Item = Convex<'_>> + Clone {
        self.part_figures()
            .map(|(points, radius)| Convex::new(points, radius))
    }

    /// What it was made from, with no concave polygon split: corners, and a radius round them. One
    /// corner is a circle, two are a segment or a capsule, and more are closed and run clockwise.
    /// A grid gives none.
    #[doc(hidden)]
    pub fn outlines(&self) -> impl Iterator<Item = (&[Vec2], f32)> + Clone {
        let outlines = self.figures().into_iter().flat_map(|all| &all.outlines);
        self.lone_circle()
            .into_iter()
            .chain(outlines.map(|figure| (&*figure.points, figure.radius)))
    }

    fn part_figures(&self) -> impl Iterator<Item = (&[Vec2], f32)> + Clone {
        let parts = self.figures().into_iter().flat_map(|all| &all.parts);
        self.lone_circle()
            .into_iter()
            .chain(parts.map(|figure| (&*figure.points, figure.radius)))
    }

    /// The whole of it, if it is one convex part.
    #[inline]
    pub(crate) fn as_convex(&self) -> Option<Convex<'_>> {
        match &self.0 {
            Kind::Circle(center, radius) => Some(Convex::new(center, *radius)),
            Kind::Figures(all) if all.parts.len() == 1 => Some(all.parts[0].convex()),
            _ => None,
        }
    }

    fn lone_circle(&self) -> Option<(&[Vec2], f32)> {
        match &self.0 {
            Kind::Circle(center, radius) => Some((center, *radius)),
            _ => None,
        }
    }

    fn figures(&self) -> Option<&Figures> {
        match &self.0 {
            Kind::Figures(all) => Some(all),
            _ => None,
        }
    }

    fn refuse_grid(&self, action: &str) -> Result<(), CollideError> {
        match self.as_grid() {
            Some(_) => Err(CollideError::Invalid(format!("a grid cannot {action}"))),
            None => Ok(()),
        }
    }

    fn lines(what: &str, points: impl IntoIterator<Item = Vec2>) -> Result<Self, CollideError> {
        let mut points = corners(what, points)?;
        points.dedup();
        if points.len() < 2 {
            return Err(CollideError::Invalid(format!(
                "{what} has no length: it needs two different points"
            )));
        }
        Ok(Self::from_convex(
            points
                .windows(2)
                .map(|ends| Figure::new(ends, 0.0))
                .collect(),
        ))
    }

    fn from_convex(parts: Vec<Figure>) -> Self {
        Self::from_figures(parts.clone(), parts)
    }

    fn from_figures(outlines: Vec<Figure>, parts: Vec<Figure>) -> Self {
        let mut hasher = StateHasher::new();
        for figure in &outlines {
            hasher.add(&(&*figure.points, figure.radius));
        }

        Self(Kind::Figures(Arc::new(Figures {
            largest_radius: parts.iter().map(|part| part.radius).fold(0.0, f32::max),
            index: Index::new(parts.iter().map(|part| part.convex().bounds()).collect()),
            parts,
            outlines,
            checksum: hasher.finish(),
        })))
    }
}

impl From<ColliderGrid> for CollisionShape {
    fn from(grid: ColliderGrid) -> Self {
        Self(Kind::Grid(grid))
    }
}

impl PartialEq for CollisionShape {
    fn eq(&self, other: &Self) -> bool {
        self.as_grid() == other.as_grid() && self.outlines().eq(other.outlines())
    }
}

impl StateHash for CollisionShape {
    fn add_to(&self, hasher: &mut StateHasher) {
        match &self.0 {
            Kind::Circle([center], radius) => hasher.add(&(0_u8, *center, *radius)),
            Kind::Figures(all) => hasher.add(&(1_u8, all.checksum)),
            Kind::Grid(grid) => hasher.add(&(2_u8, grid)),
        };
    }
}

fn corners(what: &str, points: impl IntoIterator<Item = Vec2>) -> Result<Vec<Vec2>, CollideError> {
    const MAX: usize = CollisionShape::MAX_CORNERS;
    let points: Vec<_> = points.into_iter().take(MAX + 1).collect();
    if points.len() > MAX {
        return Err(CollideError::Invalid(format!(
            "{what} can have at most {MAX} corners"
        )));
    }
    check_points(what, &points).map(|()| points)
}

fn check_round(what: &str, points: &[Vec2], radius: f32) -> Result<(), CollideError> {
    if !(radius > 0.0 && radius <= CollisionShape::MAX_COORDINATE) {
        return Err(CollideError::Invalid(format!(
            "{what} needs a radius above zero and at most {:e}, and was given {radius}",
            CollisionShape::MAX_COORDINATE
        )));
    }
    check_points(what, points)
}
