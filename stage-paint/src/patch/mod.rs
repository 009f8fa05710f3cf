//! Regions laid over a rectangle of any size, piece by piece.

pub(crate) mod nine_slice;
pub(crate) mod repeat;
mod strip;

use stage_core::{Color, Mesh, NodeData, Rect};

/// What can be laid over a node's size.
pub(crate) trait Patch: NodeData + PartialEq {
    fn lay(&self, mesh: &mut Mesh, rect: Rect, color: Color);
}
