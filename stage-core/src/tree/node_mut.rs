use std::fmt;
use std::sync::Arc;

use glam::Vec2;

use super::look::Flag;
use super::node::getters;
use super::nodes::Nodes;
use crate::{Blend, Color, Content, Mesh, NodeId, Region, Stage, StageError};

/// Reads and changes one node. Setters chain, and setting a value that it has costs nothing more.
pub struct NodeMut<'a> {
    pub(crate) nodes: &'a mut Nodes,
    pub(crate) id: NodeId,
    pub(crate) row: usize,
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
        let row = self.links.resolve(id)?;
        // No cache can catch up while the `NodeMut` lives, so this one note serves all its setters.
        self.journal.get_mut().note_edit(id.slot);
        Ok(NodeMut {
            row,
            nodes: self,
            id,
        })
    }
}

/// Whether a field changed. Floats go by their bits, which spares a branch for NaN.
pub(super) trait Field: PartialEq {
    #[inline]
    fn differs(&self, other: &Self) -> bool {
        self != other
    }
}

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

/// As `setters`, for flags.
macro_rules! flag_setters {
    ($($setter:ident($field:ident: $flag:ident) $(=> $changed:ident)?;)*) => {$(
        #[doc = concat!("Sets its [`", stringify!($field), "`](crate::Place::", stringify!($field), ").")]
        #[inline]
        pub fn $setter(&mut self, $field: bool) -> &mut Self {
            let look = &mut self.nodes.looks[self.row];
            if look.has(Flag::$flag) != $field {
                look.flags = look.flags.with(Flag::$flag, $field);
                self.nodes.look_versions.touch(self.row);
                $(self.$changed();)?
            }
            self
        }
    )*};
}

impl NodeMut<'_> {
    getters!('_);

    setters! {
        set_pos(poses.pivots[].pos: Vec2) => pivot_changed;
        set_rotation(poses.bases[].rotation: f32) => basis_changed;
        set_origin(poses.pivots[].origin: Vec2) => origin_changed;
        set_size(looks[].size: Vec2) => size_changed;
        set_color(looks[].color: Color) => look_changed;
        set_alpha(looks[].alpha: f32) => alpha_changed;
        set_blend(looks[].blend: Blend) => look_changed;
        set_layer(looks[].layer: i32) => order_changed;
        set_depth(looks[].depth: f32) => depth_changed;
    }

    flag_setters! {
        set_flip_x(flip_x: FlipX) => size_changed;
        set_flip_y(flip_y: FlipY) => size_changed;
        set_visible(visible: Visible) => shown_or_hidden;
        set_y_sort(y_sort: YSort) => order_changed;
        set_clips(clips: Clips) => inherited_changed;
        set_pickable(pickable: Pickable) => bounds_changed;
        set_enabled(enabled: Enabled);
    }

    /// Sets its [`scale`](crate::Place::scale).
    #[inline]
    pub fn set_scale(&mut self, mut scale: Vec2) -> &mut Self {
        if self.nodes.effects.has_cued() {
            scale = self.cue_scale(scale);
        }
        if std::mem::replace(&mut self.nodes.poses.bases[self.row].scale, scale).differs(&scale) {
            self.basis_changed();
        }
        self
    }

    /// Sets its [`name`](crate::Place::name).
    pub fn set_name(&mut self, name: impl Into<String>) -> &mut Self {
        self.nodes.names.set(self.id, name.into());
        self
    }

    /// Sets its [`content`](crate::Place::content), and leaves its size.
    pub fn set_content(&mut self, content: impl Into<Content>) -> &mut Self {
        let content = content.into();
        let same = match (self.content(), &content) {
            (Content::Mesh(old), Content::Mesh(new)) => Arc::ptr_eq(old, new),
            (Content::Sprite(old), Content::Sprite(new)) => {
                old == new && (old.name_code().zip(new.name_code())).is_none_or(|(a, b)| a == b)
            }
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

    /// As [`edit_mesh`](Self::edit_mesh), from an empty mesh. What a snapshot shares is not copied first.
    #[doc(hidden)]
    pub fn remake_mesh<R>(&mut self, make: impl FnOnce(&mut Mesh) -> R) -> R {
        self.change_content(|content| {
            if let Content::Mesh(mesh) = content
                && let Some(mesh) = Arc::get_mut(mesh)
            {
                mesh.clear();
                return make(mesh);
            }
            let mut mesh = Mesh::new();
            let result = make(&mut mesh);
            *content = mesh.into();
            result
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
        self.content_changed();
        let look = &mut self.nodes.looks[self.row];
        let class = look.mesh_class();
        let result = change(&mut look.content);
        if look.mesh_class() != class {
            self.nodes.mark_order(self.row);
        }
        result
    }

    #[inline]
    fn pivot_changed(&mut self) {
        self.nodes.mark_pose(self.row);
    }

    #[inline]
    fn origin_changed(&mut self) {
        self.nodes.origins_in_use.set(self.row);
        self.pivot_changed();
    }

    #[inline]
    fn basis_changed(&mut self) {
        self.nodes.mark_basis(self.row);
    }

    #[inline]
    fn look_changed(&mut self) {
        self.nodes.look_versions.touch(self.row);
        self.nodes.dirty.look_changed_since_draw.set(self.row);
    }

    #[inline]
    fn inherited_changed(&mut self) {
        self.nodes.mark_inherited(self.row);
    }

    /// A group's alpha is read as its picture is drawn, so that picture can be kept while it fades.
    #[inline]
    fn alpha_changed(&mut self) {
        self.nodes.look_versions.touch(self.row);
        if self.nodes.group_at(self.row).is_none() {
            self.inherited_changed();
        }
    }

    #[inline]
    fn bounds_changed(&mut self) {
        self.nodes.mark_bounds(self.row);
    }

    /// What it shows changed. With no size of its own, so may its bounds have.
    #[inline]
    fn content_changed(&mut self) {
        self.look_changed();
        if !self.nodes.looks[self.row].has_area() {
            self.nodes.mark_bounds(self.row);
        }
    }

    #[inline]
    fn size_changed(&mut self) {
        self.nodes.mark_bounds(self.row);
        self.look_changed();
        if self.clips() {
            self.inherited_changed();
        }
    }

    fn order_changed(&mut self) {
        self.nodes.look_versions.touch(self.row);
        self.inherited_changed();
        self.nodes.mark_order(self.row);
    }

    fn depth_changed(&mut self) {
        self.order_changed();
        self.nodes.follow_depth_cues(self.id.slot);
    }

    fn shown_or_hidden(&mut self) {
        self.inherited_changed();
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
