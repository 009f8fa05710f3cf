use stage_core::glam::Vec2;
use stage_core::{
    Color, NodeData, NodeId, Place, Resources, Stage, StageError, StateHash, StateHasher,
};

use crate::sealed::Sealed;
use crate::{Light, Lighting, Occluder, OccluderGrid, OutlineSource};

/// Adds lights and occluders to a [`Stage`], and asks how much light there is.
///
/// A node can have one light, one occluder and one grid, whatever else it shows. They go when it does.
pub trait StageLights: Sealed {
    /// Adds a node at `pos` that shows nothing and gives light.
    fn light_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        light: Light,
    ) -> Result<NodeId, StageError>;

    /// Makes a node give light from its position, or with `None` stops it.
    fn set_light(
        &mut self,
        node: NodeId,
        light: impl Into<Option<Light>>,
    ) -> Result<(), StageError>;

    /// A node's light. `None` if it has none, or is gone.
    fn light(&self, node: NodeId) -> Option<&Light>;

    /// A node's light, to change. `None` if it has none, or is gone.
    fn light_mut(&mut self, node: NodeId) -> Option<&mut Light>;

    /// Adds a node at `pos` that shows nothing and casts a shadow.
    fn occluder_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        occluder: Occluder,
    ) -> Result<NodeId, StageError>;

    /// Makes a node cast a shadow, or with `None` stops it.
    fn set_occluder(
        &mut self,
        node: NodeId,
        occluder: impl Into<Option<Occluder>>,
    ) -> Result<(), StageError>;

    /// A node's occluder. `None` if it has none, or is gone.
    fn occluder(&self, node: NodeId) -> Option<&Occluder>;

    /// Gives a node solid cells that cast shadows, or with `None` takes them away.
    fn set_occluder_grid(
        &mut self,
        node: NodeId,
        grid: impl Into<Option<OccluderGrid>>,
    ) -> Result<(), StageError>;

    /// A node's solid cells. `None` if it has none, or is gone.
    fn occluder_grid(&self, node: NodeId) -> Option<&OccluderGrid>;

    /// A node's solid cells, to change. `None` if it has none, or is gone.
    fn occluder_grid_mut(&mut self, node: NodeId) -> Option<&mut OccluderGrid>;

    /// The [light at a point](Lighting::light_at) of the world, under the tree's last [`Lighting`]
    /// that is not on a group. With none it is white, as the picture is then drawn as it is.
    fn light_at(&self, point: Vec2, resources: &Resources) -> Color;
}

impl StageLights for Stage {
    fn light_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        light: Light,
    ) -> Result<NodeId, StageError> {
        add(self, parent, pos, light)
    }

    fn set_light(
        &mut self,
        node: NodeId,
        light: impl Into<Option<Light>>,
    ) -> Result<(), StageError> {
        set(self, node, light.into())
    }

    fn light(&self, node: NodeId) -> Option<&Light> {
        self.data(node)
    }

    fn light_mut(&mut self, node: NodeId) -> Option<&mut Light> {
        self.data_mut(node)
    }

    fn occluder_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        occluder: Occluder,
    ) -> Result<NodeId, StageError> {
        add(self, parent, pos, occluder)
    }

    fn set_occluder(
        &mut self,
        node: NodeId,
        occluder: impl Into<Option<Occluder>>,
    ) -> Result<(), StageError> {
        set(self, node, occluder.into())
    }

    fn occluder(&self, node: NodeId) -> Option<&Occluder> {
        self.data(node)
    }

    fn set_occluder_grid(
        &mut self,
        node: NodeId,
        grid: impl Into<Option<OccluderGrid>>,
    ) -> Result<(), StageError> {
        set(self, node, grid.into())
    }

    fn occluder_grid(&self, node: NodeId) -> Option<&OccluderGrid> {
        self.data(node)
    }

    fn occluder_grid_mut(&mut self, node: NodeId) -> Option<&mut OccluderGrid> {
        self.data_mut(node)
    }

    fn light_at(&self, point: Vec2, resources: &Resources) -> Color {
        let effects = self.posts_on(None);
        let all = effects.filter_map(|(id, ..)| self.post::<Lighting>(id).ok());
        (all.last()).map_or(Color::WHITE, |own| own.light_at(self, point, resources))
    }
}

fn add(
    stage: &mut Stage,
    parent: Option<NodeId>,
    pos: Vec2,
    value: impl NodeData,
) -> Result<NodeId, StageError> {
    let node = stage.node_add(parent, Place::default().at(pos))?;
    stage.data_insert(node, value).map(|_| node)
}

fn set<T: NodeData>(stage: &mut Stage, node: NodeId, value: Option<T>) -> Result<(), StageError> {
    stage.node(node)?;
    match value {
        Some(value) => stage.data_insert(node, value)?,
        None => stage.data_remove(node),
    };
    Ok(())
}

/// Adds the lights and occluders of a tree to a state hash. A tree with none adds nothing.
pub fn hash_lights(stage: &Stage, hasher: &mut StateHasher) {
    stage.hash_data(hasher, Light::add_to);
    stage.hash_data(hasher, Occluder::add_to);
    stage.hash_data(hasher, OccluderGrid::add_to);
    stage.hash_data(hasher, OutlineSource::add_to);
}
