//! One tick: from the nodes to the bodies, through rapier, and back to the nodes.

use rapier2d::math::Pose;
use stage_core::{NodeId, Stage, math};

use crate::contacts::EnteredSensors;
use crate::convert::{angle_of, facing, from_vector, pose_facing};
use crate::error::Result;
use crate::one_way::OneWayHooks;
use crate::world::{World, lend};
use crate::{BodyKind, PhysicsError};

/// A longer tick is cut into steps of at most this many seconds, as stacks and joints would give way.
const LONGEST_STEP: f32 = 1.0 / 29.0;
/// What is left of a tick after this many steps is dropped.
const MOST_STEPS: f32 = 8.0;
/// A shorter tick counts as none, since velocities are found by dividing by it.
const SHORTEST_STEP: f32 = 1e-6;

/// Moves a tree's physics on by `dt` seconds, and the nodes with it. The runtime in `stage` calls this
/// after each update. Without that runtime, call [`Stage::begin_tick`] at the start of each tick, and
/// this at its end.
///
/// A delta that is negative or not finite counts as zero. A tree with no physics costs nothing.
///
/// # Errors
///
/// The first of the step's [`errors`](crate::Physics::errors). The step is made all the same.
pub fn step_physics(stage: &mut Stage, dt: f32) -> std::result::Result<(), PhysicsError> {
    lend(stage, |stage, world| {
        world.errors.clear();
        world.contacts.events.clear();
        world.follow_nodes(stage);
        world.simulate(if dt.is_finite() { dt } else { 0.0 });
        world.move_nodes(stage);
        world.errors.first().cloned().map_or(Ok(()), Err)
    })
    .unwrap_or(Ok(()))
}

impl World {
    /// Takes in what the game has done to the nodes and their tiles.
    pub(crate) fn follow_nodes(&mut self, stage: &mut Stage) {
        stage.compose();
        let mut gone = Vec::new();
        for (&node, state) in &mut self.bodies {
            if !stage.contains(node) || !self.engine.rapier.bodies.contains(state.handle) {
                gone.push(node);
                continue;
            }
            let followed = state.follow(stage, node, &mut self.engine, &mut self.unindexed);
            report(&mut self.errors, &mut state.cannot_follow, node, followed);
        }
        for node in gone {
            self.body_remove(node);
        }
    }

    fn simulate(&mut self, dt: f32) {
        let dt = if dt < SHORTEST_STEP { 0.0 } else { dt };
        let dt = dt.min(LONGEST_STEP * MOST_STEPS);
        let steps = (dt / LONGEST_STEP).ceil().clamp(1.0, MOST_STEPS) as u32;
        self.engine.rapier.integration_parameters.dt = dt / steps as f32;
        for state in self.bodies.values_mut() {
            state.aim(&self.engine, dt);
        }
        for left in (1..=steps).rev() {
            self.drive_kinematic_bodies(left);
            self.suspend_idle_joints();
            self.step_rapier();
        }
        for state in self.bodies.values_mut() {
            state.end_tick(&mut self.engine, dt);
        }
        self.unindexed.clear();
    }

    /// Sends each its share of the way to its target, with this many steps left in the tick.
    fn drive_kinematic_bodies(&mut self, steps_left: u32) {
        let bodies = &mut self.engine.rapier.bodies;
        for state in self.bodies.values() {
            if let Some(target) = state.target
                && let Some(body) = bodies.get_mut(state.handle)
            {
                body.set_next_kinematic_position(match steps_left {
                    1 => target,
                    _ => between(body.position(), &target, 1.0 / steps_left as f32),
                });
            }
        }
    }

    fn step_rapier(&mut self) {
        let engine = &mut self.engine;
        let hooks = OneWayHooks {
            owners: &engine.owners,
            dt: engine.rapier.integration_parameters.dt,
            slop: engine.slop(),
            units_per_meter: engine.settings.units_per_meter,
        };
        let entered = EnteredSensors::default();
        engine.rapier.step_with_events(&hooks, &entered);
        self.contacts.update(engine, entered);

        let stopped = engine.rapier.quarantine().bodies();
        if stopped.is_empty() {
            return;
        }
        for (&node, state) in &mut self.bodies {
            if stopped.contains(&state.handle) {
                state.body.enabled = false;
                let text = "its motion ceased to be finite, so it was disabled";
                let cause = Box::new(PhysicsError::Invalid(text.into()));
                self.errors.push(PhysicsError::Body { node, cause });
            }
        }
    }

    /// Parents go first, so that a body under another is placed in its parent's new space.
    fn move_nodes(&mut self, stage: &mut Stage) {
        self.by_depth.clear();
        for (&node, state) in &self.bodies {
            let leads = state.body.kind == BodyKind::Dynamic || state.body.has_velocity();
            if leads && state.body.enabled {
                let depth = stage.ancestors(node).map_or(0, Iterator::count);
                self.by_depth.push((depth, node));
            }
        }
        self.by_depth.sort_unstable();
        for &(_, node) in &self.by_depth {
            if let Some(state) = self.bodies.get_mut(&node) {
                let moved = state.lead(stage, node, &self.engine);
                report(&mut self.errors, &mut state.cannot_lead, node, moved);
            }
        }
    }
}

/// Lists a fault when it begins, and not again for as long as it lasts.
fn report(errors: &mut Vec<PhysicsError>, faulty: &mut bool, node: NodeId, result: Result) {
    let was_faulty = std::mem::replace(faulty, result.is_err());
    if let (Err(cause), false) = (result, was_faulty) {
        let cause = Box::new(cause);
        errors.push(PhysicsError::Body { node, cause });
    }
}

fn between(from: &Pose, to: &Pose, share: f32) -> Pose {
    let pos = from_vector(from.translation).lerp(from_vector(to.translation), share);
    let angle = angle_of(facing(from));
    let turn = math::shortest_turn(angle, angle_of(facing(to)));
    pose_facing(pos, math::direction(angle + turn * share))
}
