//! The shapes of objects, in a level or on a tile.

use stage_collide::{CollideError, Collider, CollisionShape};
use stage_core::glam::Affine2;
use stage_core::{NodeId, Rect, Stage};

use super::tiles::drawn_shapes;
use crate::error::quoted;
use crate::live::Running;
use crate::{BuiltObject, LevelError, Object, ObjectShape};

impl Object {
    /// What it covers, placed and turned in the space of its `pos`.
    ///
    /// A polyline is a chain, an ellipse that is no circle is a polygon of 32 corners, and a tile, a
    /// picture or a text is the rectangle of its size. A point, like any other shape with no area,
    /// is an error.
    pub fn collision_shape(&self) -> Result<CollisionShape, LevelError> {
        (self.shape_after(self.placement())).map_err(|error| self.fault(error))
    }

    /// Its shape, from the space of its position and its turn into another.
    pub(super) fn shape_after(&self, to: Affine2) -> Result<CollisionShape, CollideError> {
        let area = Rect::around([-self.anchor, 1.0 - self.anchor].map(|at| at * self.size));
        let (half, place) = (area.size() / 2.0, |point| to.transform_point2(point));
        let radius = half.min_element();
        let is_circle = self.shape == ObjectShape::Ellipse && half.x == half.y;
        let scale = even_scale(to).filter(|_| is_circle || self.shape == ObjectShape::Capsule);
        match (&self.shape, scale) {
            (ObjectShape::Point, _) => Err(CollideError::Invalid("a point has no area".into())),
            (ObjectShape::Polygon(points), _) => {
                CollisionShape::polygon(points.iter().copied().map(place))
            }
            (ObjectShape::Polyline(points), _) => {
                CollisionShape::chain(points.iter().copied().map(place))
            }
            _ if area.is_empty() || !self.size.is_finite() => Err(CollideError::Invalid(format!(
                "a size of {} x {} has no area",
                self.size.x, self.size.y
            ))),
            (_, Some(scale)) => {
                let [from, to] =
                    [-1.0, 1.0].map(|way| place(area.center() + way * (half - radius)));
                CollisionShape::capsule(from, to, radius * scale)
            }
            (shape, None) => {
                let outline = shape.outline(area.size());
                let outline =
                    outline.unwrap_or_else(|| Rect::from_size(area.size()).corners().into());
                CollisionShape::polygon(outline.into_iter().map(|at| place(area.min + at)))
            }
        }
    }

    /// Its name in messages.
    pub(super) fn title(&self) -> String {
        match (self.name.is_empty(), self.id) {
            (false, _) => format!("the object {}", quoted(&self.name)),
            (true, 0) => format!("the object at {}", self.pos),
            (true, id) => format!("the object with id {id}"),
        }
    }

    fn fault(&self, error: CollideError) -> LevelError {
        LevelError::Invalid(format!("{} cannot collide: {error}", self.title()))
    }
}

impl BuiltObject {
    /// A collider with its [shape](Object::collision_shape), which follows its node.
    ///
    /// An object that shows a tile takes the shapes that were drawn on that tile, if it has any,
    /// stretched and mirrored as the picture is.
    pub fn collider(&self, stage: &Stage) -> Result<Collider, LevelError> {
        let shape = match self.shapes_of_tile(stage)? {
            shapes if shapes.is_empty() => self.shape_after(Affine2::IDENTITY),
            shapes => CollisionShape::compound(shapes),
        };
        on_node(shape.map_err(|error| self.fault(error))?, stage, self.node)
    }

    fn shapes_of_tile(&self, stage: &Stage) -> Result<Vec<CollisionShape>, LevelError> {
        let node = stage.node(self.node)?;
        let mut ancestors = std::iter::successors(Some(self.node), |&it| stage.parent(it).ok()?);
        let level = ancestors.find_map(|it| stage.data::<Option<Running>>(it)?.as_ref());
        let (&ObjectShape::Tile(tile), Some(level)) = (&self.shape, level) else {
            return Ok(Vec::new());
        };
        let area = Rect::from_pos_size(-node.origin(), node.size());
        let to_node = area.unit_transform() * tile.orientation();
        let shapes = drawn_shapes(&level.palette, tile, area.size(), to_node, |_| true)?;
        Ok(shapes.into_iter().map(|(_, shape)| shape).collect())
    }
}

/// A collider that follows a node, and is already where that is.
pub(super) fn on_node(
    shape: CollisionShape,
    stage: &Stage,
    node: NodeId,
) -> Result<Collider, LevelError> {
    let (matrix, origin) = (
        stage.world_transform(node)?.matrix2,
        stage.world_origin(node)?,
    );
    Ok(Collider {
        transform: Affine2::from_mat2_translation(matrix, origin),
        ..Collider::new(shape).at(origin).following(node)
    })
}

/// Its scale, if it keeps circles round.
fn even_scale(transform: Affine2) -> Option<f32> {
    let (x, y) = (transform.x_axis, transform.y_axis);
    let square = x.length_squared();
    let error = (square - y.length_squared()).abs().max(x.dot(y).abs());
    (error <= 1e-5 * square).then(|| square.sqrt())
}
