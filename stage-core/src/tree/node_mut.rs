use std::fmt;
use std::sync::Arc;

use glam::Vec2;

use super::node::getters;
use super::nodes::Nodes;
use crate::draw::chunker::MeshClass;
use crate::{Blend, Color, Content, Mesh, NodeId, Region, Stage, StageError};

/// Reads and changes one node. Setters chain, and setting a value that it has costs nothing more.
pub struct NodeMut<'a> {
    nodes: &'a mut Nodes,
    id: NodeId,
    row: usize,
}

impl Stage {
    /// A node, to change.
    #[inline]
    pub fn node_mut(&mut self, node: NodeId) -> Result<NodeMut<'_>, StageError> {
        self.nodes.edit(node)
    }
}

impl Nodes {
    #[inline]
    pub(crate) fn edit(&mut self, id: NodeId) -> Result<NodeMut<'_>, StageError> {
        Ok(NodeMut {
            row: self.links.resolve(id)?,
            nodes: self,
            id,
        })
    }
}

/// Whether a field changed. Floats go by their bits, which spares a branch for NaN.
trait Field: PartialEq {
    #[inline]
    fn differs(&self, other: &Self) -> bool {
        self != other
    }
}

impl Field for bool {}
impl Field for i32 {}
impl Field for Blend {}
impl Field for Color {}

impl Field for f32 {
    #[inline]
    fn differs(&self, other: &Self) -> bool {
        self.to_bits() != other.to_bits()
    }
}

impl Field for Vec2 {
    #[inline]
    fn differs(&self, other: &Self) -> bool {
        self.x.differs(&other.x) || self.y.differs(&other.y)
    }
}

/// Each setter writes one field of a column and, if that changed it, calls the named method.
macro_rules! setters {
    ($($setter:ident($($column:ident).+[].$field:ident: $type:ty) => $changed:ident;)*) => {$(
        #[doc = concat!("Sets its [`", stringify!($field), "`](crate::Place::", stringify!($field), ").")]
        #[inline]
        pub fn $setter(&mut self, $field: $type) -> &mut Self {
            let old = std::mem::replace(&mut self.nodes.$($column).+[self.row].$field, $field);
            if old.differs(&$field) {
                self.$changed();
            }
            self
        }
    )*};
}

impl NodeMut<'_> {
    getters!('_);

    setters! {
        set_pos(poses.pivots[].pos: Vec2) => posed;
        set_rotation(poses.bases[].rotation: f32) => turned;
        set_scale(poses.bases[].scale: Vec2) => turned;
        set_origin(poses.pivots[].origin: Vec2) => posed;
        set_size(looks[].size: Vec2) => resized;
        set_color(looks[].color: Color) => repainted;
        set_alpha(looks[].alpha: f32) => restyled;
        set_blend(looks[].blend: Blend) => repainted;
        set_flip_x(looks[].flip_x: bool) => reshaped;
        set_flip_y(looks[].flip_y: bool) => reshaped;
        set_visible(looks[].visible: bool) => shown_or_hidden;
        set_layer(looks[].layer: i32) => restacked;
        set_depth(looks[].depth: f32) => restacked;
        set_y_sort(looks[].y_sort: bool) => restacked;
        set_clips(looks[].clips: bool) => restyled;
    }

    /// Sets its [`pickable`](crate::Place::pickable).
    pub fn set_pickable(&mut self, pickable: bool) -> &mut Self {
        self.nodes.looks[self.row].pickable = pickable;
        self
    }

    /// Sets its [`enabled`](crate::Place::enabled).
    pub fn set_enabled(&mut self, enabled: bool) -> &mut Self {
        self.nodes.looks[self.row].enabled = enabled;
        self
    }

    /// Sets its [`name`](crate::Place::name).
    pub fn set_name(&mut self, name: impl Into<String>) -> &mut Self {
        match name.into() {
            name if name.is_empty() => self.nodes.names.remove(self.id.slot),
            name => self.nodes.names.insert(self.id, name),
        };
        self
    }

    /// Sets its [`content`](crate::Place::content), and leaves its size.
    pub fn set_content(&mut self, content: impl Into<Content>) -> &mut Self {
        let content = content.into();
        let same = match (self.content(), &content) {
            (Content::Mesh(old), Content::Mesh(new)) => Arc::ptr_eq(old, new),
            (old, new) => old == new,
        };
        if !same {
            self.change_content(|old| *old = content);
        }
        self
    }

    /// Shows a texture or a region, and takes its size.
    pub fn set_sprite(&mut self, region: impl Into<Region>) -> &mut Self {
        let region = region.into();
        self.set_size(region.size()).set_content(region)
    }

    /// Changes its mesh in place, starting from an empty one if it shows none.
    ///
    /// A mesh that other nodes share is copied first.
    pub fn edit_mesh<R>(&mut self, edit: impl FnOnce(&mut Mesh) -> R) -> R {
        self.change_content(|content| match content {
            Content::Mesh(mesh) => edit(Arc::make_mut(mesh)),
            _ => {
                let mut mesh = Mesh::new();
                let result = edit(&mut mesh);
                *content = mesh.into();
                result
            }
        })
    }

    /// Adds `offset` to its position.
    #[inline]
    pub fn move_by(&mut self, offset: Vec2) -> &mut Self {
        self.set_pos(self.pos() + offset)
    }

    /// Adds `angle` to its rotation.
    #[inline]
    pub fn turn_by(&mut self, angle: f32) -> &mut Self {
        self.set_rotation(self.rotation() + angle)
    }

    /// Sets its position, and [`snap`](Self::snap)s it, so that it is never drawn on the way there.
    pub fn teleport(&mut self, pos: Vec2) -> &mut Self {
        self.set_pos(pos).snap()
    }

    /// Until the next tick, draws it and its subtree in their latest poses, uninterpolated.
    pub fn snap(&mut self) -> &mut Self {
        self.nodes.snap(self.id.slot);
        self
    }

    fn change_content<R>(&mut self, change: impl FnOnce(&mut Content) -> R) -> R {
        self.reshaped();
        let look = &mut self.nodes.looks[self.row];
        let class = MeshClass::of(look);
        let result = change(&mut look.content);
        if MeshClass::of(look) != class {
            self.nodes.mark_reordered();
        }
        result
    }

    #[inline]
    fn posed(&mut self) {
        self.nodes.mark_pose(self.row);
    }

    #[inline]
    fn turned(&mut self) {
        self.nodes.mark_basis(self.row);
    }

    #[inline]
    fn repainted(&mut self) {
        self.nodes.dirty.look_changed_since_draw.set(self.row);
    }

    #[inline]
    fn restyled(&mut self) {
        self.nodes.mark_inherited(self.row);
    }

    /// What it shows changed. With no size of its own, so may its bounds have.
    #[inline]
    fn reshaped(&mut self) {
        self.repainted();
        if !self.nodes.looks[self.row].has_area() {
            self.nodes.mark_bounds(self.row);
        }
    }

    #[inline]
    fn resized(&mut self) {
        self.nodes.mark_bounds(self.row);
        if self.clips() {
            self.restyled();
        } else {
            self.repainted();
        }
    }

    fn restacked(&mut self) {
        self.restyled();
        self.nodes.mark_reordered();
    }

    fn shown_or_hidden(&mut self) {
        self.restyled();
        if self.visible() {
            self.snap();
        }
    }
}

impl fmt::Debug for NodeMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NodeMut")
            .field(&self.id)
            .field(&self.place())
            .finish()
    }
}
