use stage_core::NodeId;
use stage_core::glam::{UVec2, Vec2};

use crate::{Level, Orientation};

/// How far the level of a layer reaches. A layer has no edge of its own, and a search needs one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    /// In the layer's cells. With `None`, the level is as large as the layers under `root`.
    pub(crate) size: Option<UVec2>,
    pub(crate) root: NodeId,
}

impl Extent {
    pub(crate) fn new(level: &Level, root: NodeId, cell_size: Vec2) -> Self {
        let scaled = level
            .size
            .map(|size| size.as_vec2() * (level.cell_size / cell_size));
        let is_orthogonal = level.orientation == Orientation::Orthogonal;
        let exact = level
            .pixel_size
            .filter(|_| is_orthogonal)
            .map(|size| size / cell_size);
        let size = exact.or(scaled).map(|cells| cells.ceil().as_uvec2());
        Self { size, root }
    }
}
