use std::sync::Arc;

use glam::Vec2;

use crate::{Blend, Color, Mesh, NonExhaustive, Region, Texture};

/// What a node shows.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// Its colour, over its size.
    #[default]
    Solid,
    /// Nothing, though it still clips and catches the pointer over its size.
    Nothing,
    /// A region of a texture, stretched over its size.
    Sprite(Region),
    /// A mesh, which has bounds of its own. Nodes can share one.
    Mesh(Arc<Mesh>),
}

impl From<Region> for Content {
    fn from(region: Region) -> Self {
        Self::Sprite(region)
    }
}

impl From<&Region> for Content {
    fn from(region: &Region) -> Self {
        Self::Sprite(region.clone())
    }
}

impl From<Texture> for Content {
    fn from(texture: Texture) -> Self {
        Self::Sprite(texture.into())
    }
}

impl From<Mesh> for Content {
    fn from(mesh: Mesh) -> Self {
        Self::Mesh(Arc::new(mesh))
    }
}

impl From<Arc<Mesh>> for Content {
    fn from(mesh: Arc<Mesh>) -> Self {
        Self::Mesh(mesh)
    }
}

/// Describes a node. Write the fields that you need, and end with `..Place::default()`.
///
/// A node's world transform is its parent's × translate(`pos`) × rotate × scale ×
/// translate(-`origin`), and it covers `[0, size)` of its own space.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// Where `origin` lies in the parent's space. x runs right and y down.
    pub pos: Vec2,
    /// The turn about `origin`, in radians. A positive turn takes +x toward +y.
    pub rotation: f32,
    /// The stretch about `origin`, which children share. One by default.
    pub scale: Vec2,
    /// The point of its own space that stays on `pos`. The top left corner by default.
    pub origin: Vec2,
    /// The area that it covers, which does not affect its children. A sprite added with a size
    /// of zero takes its region's.
    pub size: Vec2,
    /// What it shows.
    pub content: Content,
    /// Multiplies what it shows, and not its children. White by default.
    pub color: Color,
    /// Opacity from 0 to 1, multiplied down the tree. One by default.
    pub alpha: f32,
    /// How it meets what is under it.
    pub blend: Blend,
    /// Mirrors what it shows within its width, and not its children.
    pub flip_x: bool,
    /// Mirrors what it shows within its height, and not its children.
    pub flip_y: bool,
    /// If false, it and its subtree draw nothing and catch nothing. True by default.
    pub visible: bool,
    /// Higher layers draw on top. Added down the tree.
    pub layer: i32,
    /// Within a layer, greater depths draw behind. Added down the tree.
    pub depth: f32,
    /// Orders its children by their world y, and not as they were added.
    pub y_sort: bool,
    /// Cuts its descendants off at the edges of its size.
    pub clips: bool,
    /// If false, the pointer goes through it, though not through its children. True by default.
    pub pickable: bool,
    /// If false, it and its subtree still stop the pointer, but get no events. True by default.
    pub enabled: bool,
    /// What [`Stage::find`](crate::Stage::find) knows it by. Empty for none.
    pub name: String,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for Place {
    #[inline]
    fn default() -> Self {
        Self {
            pos: Vec2::ZERO,
            rotation: 0.0,
            scale: Vec2::ONE,
            origin: Vec2::ZERO,
            size: Vec2::ZERO,
            content: Content::Solid,
            color: Color::WHITE,
            alpha: 1.0,
            blend: Blend::Normal,
            flip_x: false,
            flip_y: false,
            visible: true,
            layer: 0,
            depth: 0.0,
            y_sort: false,
            clips: false,
            pickable: true,
            enabled: true,
            name: String::new(),
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl Place {
    /// Shows a texture or a region at its own size.
    pub fn sprite(region: impl Into<Region>) -> Self {
        let region = region.into();
        Self {
            size: region.size(),
            content: region.into(),
            ..Self::default()
        }
    }

    /// Shows a rectangle of one colour.
    pub fn solid(size: Vec2, color: Color) -> Self {
        Self {
            size,
            color,
            ..Self::default()
        }
    }

    /// Shows a mesh.
    pub fn mesh(mesh: impl Into<Arc<Mesh>>) -> Self {
        Self {
            content: Content::Mesh(mesh.into()),
            ..Self::default()
        }
    }

    /// The same at `pos`.
    #[must_use]
    pub fn at(self, pos: Vec2) -> Self {
        Self { pos, ..self }
    }

    /// The same with its origin in the middle of its size, or of its mesh if it has no size.
    #[must_use]
    pub fn centered(self) -> Self {
        let origin = match &self.content {
            Content::Mesh(mesh) if self.size == Vec2::ZERO && !mesh.is_empty() => {
                mesh.bounds().center()
            }
            Content::Sprite(region) if self.size == Vec2::ZERO => region.size() / 2.0,
            _ => self.size / 2.0,
        };
        Self { origin, ..self }
    }

    /// The same with a name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }
}
