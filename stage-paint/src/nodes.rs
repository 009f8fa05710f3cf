use stage_core::glam::Vec2;
use stage_core::{
    Footprint, LiveContent, Mesh, NodeData, NodeId, NodeMut, Place, Rect, Stage, StageError,
};

use crate::patch::Patch;
use crate::refresh::{Laid, Shown};
use crate::sealed::Sealed;
use crate::{Emitter, NineSlice, Particles, Repeat, Shape};

/// Adds shapes, nine-slices, repeating sprites and emitters to a [`Stage`], as one node each.
///
/// They are ordinary nodes that show a mesh: move, tint, tween and remove them as any other.
pub trait StagePaint: Sealed {
    /// Adds a node that shows a shape, with the shape's (0, 0) at `pos`.
    fn shape_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        shape: Shape<'_>,
    ) -> Result<NodeId, StageError>;

    /// Makes a node show a shape, in place of whatever it showed.
    fn shape_set(&mut self, node: NodeId, shape: Shape<'_>) -> Result<(), StageError>;

    /// Adds a node over `rect` that shows a nine-slice. To resize it, set or tween its size.
    fn nine_slice_add(
        &mut self,
        parent: Option<NodeId>,
        rect: Rect,
        slice: NineSlice,
    ) -> Result<NodeId, StageError>;

    /// Makes a node show a nine-slice over its size, in place of whatever it showed.
    fn nine_slice_set(&mut self, node: NodeId, slice: NineSlice) -> Result<(), StageError>;

    /// A node's nine-slice, to swap for another. `None` if it has none, or is gone.
    fn nine_slice_mut(&mut self, node: NodeId) -> Option<&mut NineSlice>;

    /// Adds a node over `rect` that shows a repeating sprite. To resize it, set or tween its size.
    fn repeat_add(
        &mut self,
        parent: Option<NodeId>,
        rect: Rect,
        repeat: Repeat,
    ) -> Result<NodeId, StageError>;

    /// A node's repeating sprite, to scroll or change. `None` if it has none, or is gone.
    fn repeat_mut(&mut self, node: NodeId) -> Option<&mut Repeat>;

    /// Adds a node at `pos` that shows particles and lets the pointer through.
    fn emitter_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        emitter: Emitter,
    ) -> Result<NodeId, StageError>;

    /// A node's particles. `None` if it has none, or is gone.
    fn particles(&self, node: NodeId) -> Option<&Particles>;

    /// A node's particles, to start, stop or change. `None` if it has none, or is gone.
    fn particles_mut(&mut self, node: NodeId) -> Option<&mut Particles>;

    /// Stops keeping a node's mesh up to date, so that it can be edited or replaced for good.
    fn paint_forget(&mut self, node: NodeId);
}

impl StagePaint for Stage {
    fn shape_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        shape: Shape<'_>,
    ) -> Result<NodeId, StageError> {
        let node = self.node_add(parent, Place::default().at(pos))?;
        self.shape_set(node, shape)?;
        Ok(node)
    }

    fn shape_set(&mut self, node: NodeId, shape: Shape<'_>) -> Result<(), StageError> {
        let seen_at = self.data(node).map(Shown::seen_at);
        let shown = Shown::new(shape, seen_at, &mut self.node_mut(node)?);
        drop_paint(self, node);
        self.data_insert(node, shown).map(drop)
    }

    fn nine_slice_add(
        &mut self,
        parent: Option<NodeId>,
        rect: Rect,
        slice: NineSlice,
    ) -> Result<NodeId, StageError> {
        patch_add(self, parent, rect, slice)
    }

    fn nine_slice_set(&mut self, node: NodeId, slice: NineSlice) -> Result<(), StageError> {
        let laid = Laid::new(slice, &mut self.node_mut(node)?);
        drop_paint(self, node);
        self.data_insert(node, laid).map(drop)
    }

    fn nine_slice_mut(&mut self, node: NodeId) -> Option<&mut NineSlice> {
        Some(&mut self.data_mut::<Laid<NineSlice>>(node)?.patch)
    }

    fn repeat_add(
        &mut self,
        parent: Option<NodeId>,
        rect: Rect,
        repeat: Repeat,
    ) -> Result<NodeId, StageError> {
        patch_add(self, parent, rect, repeat)
    }

    fn repeat_mut(&mut self, node: NodeId) -> Option<&mut Repeat> {
        Some(&mut self.data_mut::<Laid<Repeat>>(node)?.patch)
    }

    fn emitter_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        emitter: Emitter,
    ) -> Result<NodeId, StageError> {
        let (particles, mut mesh) = (Particles::new(emitter), Mesh::new());
        mesh.reserve_quads(particles.capacity());
        mesh.set_footprint(Footprint::NOTHING);
        let node = self.node_add(
            parent,
            Place {
                pos,
                pickable: false,
                ..Place::mesh(mesh)
            },
        )?;
        self.data_insert(node, particles)?;
        self.data_insert(node, LiveContent::Fleeting)?;
        Ok(node)
    }

    fn particles(&self, node: NodeId) -> Option<&Particles> {
        self.data(node)
    }

    fn particles_mut(&mut self, node: NodeId) -> Option<&mut Particles> {
        self.data_mut(node)
    }

    fn paint_forget(&mut self, node: NodeId) {
        release(self, node, Shown::release);
        release(self, node, Laid::<NineSlice>::release);
        release(self, node, Laid::<Repeat>::release);
        if self.particles(node).is_some() {
            release(self, node, Particles::release);
            self.data_remove::<LiveContent>(node);
        }
    }
}

/// Takes away whatever would rewrite a node's mesh.
fn drop_paint(stage: &mut Stage, node: NodeId) {
    stage.data_remove::<Shown>(node);
    stage.data_remove::<Laid<NineSlice>>(node);
    stage.data_remove::<Laid<Repeat>>(node);
    stage.data_remove::<Particles>(node);
    stage.data_remove::<LiveContent>(node);
}

fn release<T: NodeData>(stage: &mut Stage, node: NodeId, last: fn(T, &mut NodeMut<'_>)) {
    if let (Some(data), Ok(mut node)) = (stage.data_remove(node), stage.node_mut(node)) {
        last(data, &mut node);
    }
}

fn patch_add(
    stage: &mut Stage,
    parent: Option<NodeId>,
    rect: Rect,
    patch: impl Patch,
) -> Result<NodeId, StageError> {
    let node = stage.node_add(
        parent,
        Place {
            pos: rect.min,
            size: rect.size(),
            ..Place::default()
        },
    )?;
    let laid = Laid::new(patch, &mut stage.node_mut(node)?);
    stage.data_insert(node, laid)?;
    Ok(node)
}
