use std::sync::Arc;

use crate::{Mesh, Rect};

/// What picks and bounds see of a [`Mesh`], on a node that has no size of its own.
///
/// A mesh that is made for a frame depends on the display, and is never made in a headless run.
/// Give it a footprint from the game's own state, and drawing cannot change what a tick sees.
///
/// ```
/// use stage_core::{Color, Footprint, Mesh, Place, Rect, Stage, glam::vec2};
///
/// let mut glow = Mesh::new();
/// glow.push_rect(Rect::new(-50.0, -50.0, 100.0, 100.0), Color::WHITE);
/// glow.set_footprint(Footprint::Rect(Rect::new(-5.0, -5.0, 10.0, 10.0)));
///
/// let mut stage = Stage::new();
/// let lamp = stage.root_add(Place::mesh(glow));
/// assert_eq!([stage.pick(vec2(0.0, 0.0)), stage.pick(vec2(20.0, 0.0))], [Some(lamp), None]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Footprint {
    /// The mesh's own quads and triangles.
    #[default]
    Own,
    /// A rectangle in the mesh's space.
    Rect(Rect),
    /// The quads and triangles of another mesh, which is not drawn.
    Mesh(Arc<Mesh>),
}

impl Footprint {
    /// It has no bounds, and catches nothing.
    pub const NOTHING: Self = Self::Rect(Rect::NOTHING);
}

/// Node data which says that other data, and not its content, holds what a node shows.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum LiveContent {
    /// A copy of the content alone would lose this thing, such as "a layer of tiles".
    Lasting(&'static str),
    /// What it shows is gone in a moment, as particles are, so a copy does without.
    Fleeting,
}
