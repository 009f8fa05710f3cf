use stage_core::glam::{Affine2, BVec2, Vec2};
use stage_core::{Color, Content, Mesh, NodeMut, Rect, Region, math};

use crate::shape::tessellator::Tessellator;
use crate::shape::usable_or;
use crate::{NonExhaustive, Shape};

/// How [`Painter::sprite_with`] draws a sprite. Each field means what it does in a
/// [`Place`](stage_core::Place). End a literal with `..Stamp::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    /// Where `origin` lands.
    pub pos: Vec2,
    /// The turn about `origin`, in radians.
    pub rotation: f32,
    /// The stretch about `origin`. One by default.
    pub scale: Vec2,
    /// The point of the sprite that stays on `pos`. The top left corner by default.
    pub origin: Vec2,
    /// The size that it is stretched over, or zero for its own.
    pub size: Vec2,
    /// Multiplies its texels. White by default.
    pub color: Color,
    /// Mirrors it within its width.
    pub flip_x: bool,
    /// Mirrors it within its height.
    pub flip_y: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for Stamp {
    fn default() -> Self {
        Self {
            pos: Vec2::ZERO,
            rotation: 0.0,
            scale: Vec2::ONE,
            origin: Vec2::ZERO,
            size: Vec2::ZERO,
            color: Color::WHITE,
            flip_x: false,
            flip_y: false,
            _non_exhaustive: NonExhaustive,
        }
    }
}

/// Draws into a mesh call by call, each over the last. It keeps its memory from frame to frame.
///
/// ```
/// use stage_core::glam::vec2;
/// use stage_core::{Color, Place, Rect, Stage};
/// use stage_paint::Painter;
///
/// let (mut stage, mut painter) = (Stage::new(), Painter::new());
/// let hud = stage.root_add(Place::default());
///
/// // Each frame:
/// painter.rect(Rect::new(8.0, 8.0, 100.0, 6.0), Color::RED);
/// painter.circle_outline(vec2(160.0, 90.0), 12.0, 1.0, Color::WHITE);
/// painter.present(&mut stage.node_mut(hud)?);
///
/// assert_eq!(stage.draw_list().len(), 1);
/// assert!(painter.mesh().is_empty());
/// # Ok::<(), stage_core::StageError>(())
/// ```
#[derive(Debug)]
pub struct Painter {
    mesh: Mesh,
    tessellator: Tessellator,
    magnification: f32,
    smooth: bool,
}

impl Default for Painter {
    fn default() -> Self {
        Self {
            mesh: Mesh::new(),
            tessellator: Tessellator::default(),
            magnification: 1.0,
            smooth: true,
        }
    }
}

impl Painter {
    /// A painter with nothing drawn.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says how many pixels a unit covers, so that edges are sharp and curves round at that size.
    pub fn set_magnification(&mut self, pixels_per_unit: f32) {
        self.magnification = usable_or(pixels_per_unit, 1.0);
    }

    /// If false, every later shape is [`crisp`](Shape::crisp). True by default.
    pub fn set_smooth(&mut self, smooth: bool) {
        self.smooth = smooth;
    }

    /// What was drawn so far.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// What was drawn so far, to append text, a nine-slice or anything else to.
    pub fn mesh_mut(&mut self) -> &mut Mesh {
        &mut self.mesh
    }

    /// Forgets what was drawn.
    pub fn clear(&mut self) {
        self.mesh.clear();
    }

    /// Makes a node show what was drawn, and starts afresh. It copies nothing, and leaves a node
    /// that shows the same already untouched.
    pub fn present(&mut self, node: &mut NodeMut<'_>) {
        if !matches!(node.content(), Content::Mesh(shown) if **shown == self.mesh) {
            node.edit_mesh(|shown| std::mem::swap(shown, &mut self.mesh));
        }
        self.clear();
    }

    /// Draws any shape, with its own fill, stroke, caps and joins.
    pub fn shape(&mut self, shape: Shape<'_>) {
        let shape = if self.smooth { shape } else { shape.crisp() };
        self.tessellator.draw(
            &shape,
            shape.magnification() * self.magnification,
            &mut self.mesh,
        );
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.shape(Shape::rect(rect).fill(color));
    }

    /// Draws a border just inside a rectangle.
    pub fn rect_outline(&mut self, rect: Rect, width: f32, color: Color) {
        self.shape(Shape::rect(rect).stroke(width, color));
    }

    /// Fills a rectangle with round corners.
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, color: Color) {
        self.shape(Shape::rounded_rect(rect, radius).fill(color));
    }

    /// Draws a border just inside a rectangle with round corners.
    pub fn rounded_rect_outline(&mut self, rect: Rect, radius: f32, width: f32, color: Color) {
        self.shape(Shape::rounded_rect(rect, radius).stroke(width, color));
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.shape(Shape::circle(center, radius).fill(color));
    }

    /// Draws a ring just inside a circle.
    pub fn circle_outline(&mut self, center: Vec2, radius: f32, width: f32, color: Color) {
        self.shape(Shape::circle(center, radius).stroke(width, color));
    }

    /// Fills an ellipse.
    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, color: Color) {
        self.shape(Shape::ellipse(center, radii).fill(color));
    }

    /// Draws a ring just inside an ellipse.
    pub fn ellipse_outline(&mut self, center: Vec2, radii: Vec2, width: f32, color: Color) {
        self.shape(Shape::ellipse(center, radii).stroke(width, color));
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.shape(Shape::line(from, to).stroke(width, color));
    }

    /// Draws an open line through points.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.shape(Shape::polyline(points).stroke(width, color));
    }

    /// Fills a polygon.
    pub fn polygon(&mut self, points: &[Vec2], color: Color) {
        self.shape(Shape::polygon(points).fill(color));
    }

    /// Draws a closed line through points.
    pub fn polygon_outline(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.shape(Shape::polygon(points).stroke(width, color));
    }

    /// Draws a texture or a region at its own size, with its top left corner at `pos`.
    pub fn sprite(&mut self, region: impl Into<Region>, pos: Vec2) {
        let region = region.into();
        self.mesh.push_region(
            Rect::from_pos_size(pos, region.size()),
            &region,
            Color::WHITE,
        );
    }

    /// Draws a texture or a region turned, stretched, tinted or flipped.
    pub fn sprite_with(&mut self, region: impl Into<Region>, stamp: Stamp) {
        let region = region.into();
        let size = if stamp.size == Vec2::ZERO {
            region.size()
        } else {
            stamp.size
        };
        if Rect::from_size(size).is_empty() {
            return;
        }
        let flip = BVec2::new(stamp.flip_x, stamp.flip_y);
        let corner = (Vec2::select(flip, size, Vec2::ZERO) - stamp.origin) * stamp.scale;
        let span = Vec2::select(flip, -size, size) * stamp.scale;
        let heading = math::direction(stamp.rotation);
        let transform = Affine2::from_cols(
            heading * span.x,
            heading.perp() * span.y,
            stamp.pos + heading.rotate(corner),
        );
        self.mesh.push_quad(transform, Some(&region), stamp.color);
    }
}
