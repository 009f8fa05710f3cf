//! The state of a tree's physics, which is node data of a root of its own.

use std::collections::BTreeMap;
use std::fmt;

use rapier2d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyHandle};
use stage_core::glam::Vec2;
use stage_core::{NodeId, Place, Stage};

use crate::body_state::BodyState;
use crate::contacts::Contacts;
use crate::convert::to_vector;
use crate::error::{Result, invalid};
use crate::joint_access::JointState;
use crate::{JointId, PhysicsError, PhysicsSettings};

/// It is empty only while [`lend`] has the world out.
#[derive(Clone)]
struct Home(Option<Box<World>>);

#[derive(Clone)]
pub(crate) struct World {
    pub(crate) engine: Engine,
    pub(crate) bodies: BTreeMap<NodeId, BodyState>,
    /// The nodes whose bodies are tiles. Queries ask their grids, and not rapier.
    pub(crate) tile_nodes: Vec<NodeId>,
    /// The nodes whose bodies were added, moved or reshaped since the last step. Rapier's broad
    /// phase does not know yet where they are.
    pub(crate) unindexed: Vec<NodeId>,
    pub(crate) joints: BTreeMap<JointId, JointState>,
    pub(crate) joints_made: u64,
    /// A fixed body with no shape, for joints to the world.
    pub(crate) ground: Option<RigidBodyHandle>,
    pub(crate) contacts: Contacts,
    pub(crate) errors: Vec<PhysicsError>,
    /// Scratch: the nodes to move after a step, each after how many ancestors it has.
    pub(crate) by_depth: Vec<(usize, NodeId)>,
}

/// Rapier's world, and whose each of its colliders is.
pub(crate) struct Engine {
    pub(crate) rapier: PhysicsWorld,
    pub(crate) owners: Owners,
    pub(crate) settings: PhysicsSettings,
}

/// By the index of each collider's handle.
#[derive(Clone, Default)]
pub(crate) struct Owners(Vec<Option<Owner>>);

#[derive(Clone, Copy)]
pub(crate) struct Owner {
    pub(crate) collider: ColliderHandle,
    pub(crate) node: NodeId,
    /// The solid side, as a unit vector in the body's space.
    pub(crate) one_way: Option<Vec2>,
    pub(crate) layers: u32,
    /// The layers that it reports, which are none unless it is a sensor.
    pub(crate) senses: u32,
}

impl Owners {
    pub(crate) fn get(&self, collider: ColliderHandle) -> Option<&Owner> {
        let owner = self.0.get(collider.into_raw_parts().0 as usize)?.as_ref();
        owner.filter(|owner| owner.collider == collider)
    }

    pub(crate) fn set(&mut self, owner: Owner) {
        let index = owner.collider.into_raw_parts().0 as usize;
        if self.0.len() <= index {
            self.0.resize(index + 1, None);
        }
        self.0[index] = Some(owner);
    }
}

impl Clone for Engine {
    /// The two pipelines cannot be cloned, and hold only scratch memory.
    fn clone(&self) -> Self {
        let rapier = &self.rapier;
        Self {
            rapier: PhysicsWorld {
                gravity: rapier.gravity,
                integration_parameters: rapier.integration_parameters,
                physics_pipeline: Default::default(),
                collision_pipeline: Default::default(),
                islands: rapier.islands.clone(),
                broad_phase: rapier.broad_phase.clone(),
                narrow_phase: rapier.narrow_phase.clone(),
                bodies: rapier.bodies.clone(),
                colliders: rapier.colliders.clone(),
                impulse_joints: rapier.impulse_joints.clone(),
                multibody_joints: rapier.multibody_joints.clone(),
                soft_bodies: rapier.soft_bodies.clone(),
                ccd_solver: rapier.ccd_solver.clone(),
            },
            owners: self.owners.clone(),
            settings: self.settings.clone(),
        }
    }
}

impl Engine {
    fn apply(&mut self, settings: PhysicsSettings) {
        self.rapier.gravity = to_vector(settings.gravity);
        let parameters = &mut self.rapier.integration_parameters;
        parameters.length_unit = settings.units_per_meter;
        parameters.num_solver_iterations = settings.iterations as usize;
        self.settings = settings;
    }

    /// The gap under which two shapes count as touching.
    pub(crate) fn slop(&self) -> f32 {
        self.rapier.integration_parameters.allowed_linear_error()
    }
}

impl World {
    fn new() -> Self {
        let mut engine = Engine {
            rapier: PhysicsWorld::new(),
            owners: Owners::default(),
            settings: PhysicsSettings::default(),
        };
        engine.apply(PhysicsSettings::default());
        Self {
            engine,
            bodies: BTreeMap::new(),
            tile_nodes: Vec::new(),
            unindexed: Vec::new(),
            joints: BTreeMap::new(),
            joints_made: 0,
            ground: None,
            contacts: Contacts::default(),
            errors: Vec::new(),
            by_depth: Vec::new(),
        }
    }

    pub(crate) fn set_settings(&mut self, settings: PhysicsSettings) -> Result {
        let old = &self.engine.settings;
        if settings.units_per_meter != old.units_per_meter && !self.bodies.is_empty() {
            return invalid("units_per_meter must be set before the first body is added");
        }
        if settings.gravity != old.gravity {
            self.engine.rapier.wake_up_all(true);
        }
        self.engine.apply(settings);
        Ok(())
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("bodies", &self.bodies.len())
            .field("joints", &self.joints.len())
            .finish_non_exhaustive()
    }
}

fn home(stage: &Stage) -> Option<NodeId> {
    stage.data_iter::<Home>().next().map(|(node, _)| node)
}

pub(crate) fn world(stage: &Stage) -> Option<&World> {
    stage.data_iter::<Home>().next()?.1.0.as_deref()
}

pub(crate) fn world_mut(stage: &mut Stage) -> Option<&mut World> {
    stage.data_mut::<Home>(home(stage)?)?.0.as_deref_mut()
}

pub(crate) fn world_or_new(stage: &mut Stage) -> Result<&mut World> {
    let node = home(stage).unwrap_or_else(|| {
        stage.root_add(Place {
            name: "physics".into(),
            ..Place::default()
        })
    });
    if stage.data::<Home>(node).is_none() {
        stage.data_insert(node, Home(None))?;
    }
    let home = stage.data_mut::<Home>(node);
    let home = home.ok_or(stage_core::StageError::StaleNode(node))?;
    Ok(home.0.get_or_insert_with(|| Box::new(World::new())))
}

/// Calls `work` with the tree and its world side by side. `None` if the tree has no world.
pub(crate) fn lend<R>(
    stage: &mut Stage,
    work: impl FnOnce(&mut Stage, &mut World) -> R,
) -> Option<R> {
    let node = home(stage)?;
    let mut world = stage.data_mut::<Home>(node)?.0.take()?;
    let result = work(stage, &mut world);
    stage.data_mut::<Home>(node)?.0 = Some(world);
    Some(result)
}
