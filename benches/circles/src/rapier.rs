//! The same circles in rapier, with no bodies and no solver.

use rapier2d::prelude::*;

use crate::{Swarm, Touches};

pub struct Rapier {
    swarm: Swarm,
    handles: Vec<ColliderHandle>,
    pipeline: CollisionPipeline,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
}

impl Rapier {
    pub fn new(count: usize) -> Self {
        let (swarm, mut colliders) = (Swarm::new(count), ColliderSet::new());
        let handles = swarm
            .radii
            .iter()
            .zip(&swarm.positions)
            .map(|(&radius, pos)| {
                let ball = ColliderBuilder::ball(radius).translation(Vector::new(pos.x, pos.y));
                colliders.insert(ball.active_collision_types(ActiveCollisionTypes::all()))
            });
        Self {
            handles: handles.collect(),
            swarm,
            pipeline: CollisionPipeline::new(),
            islands: IslandManager::new(),
            broad_phase: BroadPhaseBvh::new(),
            narrow_phase: NarrowPhase::new(),
            bodies: RigidBodySet::new(),
            colliders,
        }
    }

    pub fn tick(&mut self) -> Touches {
        self.swarm.advance();
        for (&handle, pos) in self.handles.iter().zip(&self.swarm.positions) {
            self.colliders[handle].set_translation(Vector::new(pos.x, pos.y));
        }
        self.pipeline.step(
            0.0,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &(),
            &(),
        );
        let deepest = self
            .narrow_phase
            .contact_pairs()
            .filter_map(ContactPair::find_deepest_contact);
        Touches::of(
            deepest
                .map(|(_, contact)| -contact.dist)
                .filter(|&depth| depth > 0.0),
        )
    }
}
