//! One body, and how it keeps in step with its node.

use rapier2d::prelude::{ColliderHandle, Pose, RigidBodyHandle};
use stage_collide::ColliderGrid;
use stage_core::glam::{Affine2, Mat2, Vec2};
use stage_core::{NodeId, Stage, math};

use crate::colliders::Parent;
use crate::convert::{facing, from_vector, pose_facing};
use crate::error::{MAX_LENGTH, Result, invalid};
use crate::placement::{Placement, move_node, parent_transform, same_stretch};
use crate::shape::{self, Placed};
use crate::tiles::{self, Tiles};
use crate::world::Engine;
use crate::{Body, BodyKind};

#[derive(Clone)]
pub(crate) struct BodyState {
    pub(crate) handle: RigidBodyHandle,
    /// Its velocities are zero unless it is kinematic. Those of a dynamic body are rapier's.
    pub(crate) body: Body,
    pub(crate) colliders: Colliders,
    /// From its shape's space to its own.
    pub(crate) stretch: Mat2,
    /// Its node and its pose when the two last agreed.
    pub(crate) agreed: (Placement, Pose),
    /// Where a kinematic body is to be at the end of the tick, if it moves.
    pub(crate) target: Option<Pose>,
    /// Whether its node is in the world's list of that name.
    pub(crate) unindexed: bool,
    pub(crate) cannot_follow: bool,
    pub(crate) cannot_lead: bool,
}

#[derive(Clone)]
pub(crate) enum Colliders {
    None,
    One(ColliderHandle),
    Tiles(Box<Tiles>),
}

/// A body's shape, checked and ready to be put in place of the one that it has.
pub(crate) enum Form {
    Shape(Placed),
    Grid(ColliderGrid),
}

impl Form {
    pub(crate) fn of(
        stage: &Stage,
        node: NodeId,
        body: &Body,
        stretch: Mat2,
        engine: &Engine,
    ) -> Result<Self> {
        if let Some(grid) = grid_of(stage, node, body) {
            if body.kind == BodyKind::Dynamic {
                return invalid("a body of tiles can be fixed or kinematic, but not dynamic");
            }
            tiles::check(grid, stretch)?;
            return Ok(Self::Grid(grid.clone()));
        }
        let stretch = Affine2::from_mat2(stretch);
        let parts = body.shape.parts().map(|part| part.transformed(stretch));
        let placed = shape::to_rapier(parts, engine.settings.units_per_meter)?;
        let least = shape::SMALLEST * engine.settings.units_per_meter;
        let has_area = placed.1.mass_properties(1.0).mass() >= least * least;
        if body.kind == BodyKind::Dynamic && !has_area {
            return invalid("a dynamic body needs a shape with an area: use a capsule for a rod");
        }
        Ok(Self::Shape(placed))
    }
}

/// A body of tiles takes its node's current grid, as a collider does.
pub(crate) fn grid_of<'a>(
    stage: &'a Stage,
    node: NodeId,
    body: &'a Body,
) -> Option<&'a ColliderGrid> {
    let given = body.shape.as_grid()?;
    Some(stage.data(node).unwrap_or(given))
}

impl BodyState {
    pub(crate) fn mark_unindexed(&mut self, node: NodeId, unindexed: &mut Vec<NodeId>) {
        if !std::mem::replace(&mut self.unindexed, true) {
            unindexed.push(node);
        }
    }

    /// Gives it a form, with the stretch and the settings that it has now.
    pub(crate) fn set_form(&mut self, node: NodeId, form: Form, engine: &mut Engine) {
        let parent = Parent {
            node,
            handle: self.handle,
            body: &self.body,
            stretch: self.stretch,
        };
        match (&self.colliders, form) {
            (&Colliders::One(handle), Form::Shape((pose, shape))) => {
                if let Some(collider) = engine.rapier.colliders.get_mut(handle) {
                    collider.set_shape(shape);
                    collider.set_position_wrt_parent(pose);
                }
                engine.configure(parent, handle, None);
                engine.wake_around(handle);
            }
            (_, form) => {
                match &self.colliders {
                    Colliders::None => {}
                    Colliders::One(handle) => _ = engine.rapier.remove_collider(*handle),
                    Colliders::Tiles(tiles) => tiles.remove(engine),
                }
                self.colliders = match form {
                    Form::Shape(shape) => {
                        Colliders::One(engine.collider_add(parent, shape, None, false))
                    }
                    Form::Grid(grid) => Colliders::Tiles(Tiles::new(grid, parent, engine).into()),
                };
            }
        }
        // Rapier would leave this to the next step, and an impulse before that would be lost.
        if let Some(body) = engine.rapier.bodies.get_mut(self.handle) {
            body.recompute_mass_properties_from_colliders(&engine.rapier.colliders);
        }
    }

    /// Takes in what the game has done to its node and to that node's tiles.
    pub(crate) fn follow(
        &mut self,
        stage: &Stage,
        node: NodeId,
        engine: &mut Engine,
        unindexed: &mut Vec<NodeId>,
    ) -> Result {
        let placement = Placement::of(stage, node)?;
        if placement != self.agreed.0 {
            if !placement.has_pose_of(&self.agreed.0) {
                let pose = placement.pose(node)?;
                let glides = self.body.kind == BodyKind::Kinematic && self.body.enabled;
                if glides && !stage.node(node)?.is_snapped() {
                    self.target = Some(pose);
                } else {
                    self.teleport(pose, engine);
                    self.mark_unindexed(node, unindexed);
                }
                self.agreed = (self.agreed.0.with_pose_of(&placement), pose);
            }
            let stretch = placement.stretch(node)?;
            if !same_stretch(stretch, self.stretch) {
                let form = Form::of(stage, node, &self.body, stretch, engine)?;
                self.stretch = stretch;
                self.set_form(node, form, engine);
                self.mark_unindexed(node, unindexed);
            }
            self.agreed.0 = placement;
        }
        if let Colliders::Tiles(tiles) = &mut self.colliders
            && let Some(grid) = grid_of(stage, node, &self.body)
        {
            let parent = Parent {
                node,
                handle: self.handle,
                body: &self.body,
                stretch: self.stretch,
            };
            tiles.update(grid, parent, engine)?;
        }
        Ok(())
    }

    pub(crate) fn teleport(&mut self, pose: Pose, engine: &mut Engine) {
        self.target = None;
        if let Some(body) = engine.rapier.bodies.get_mut(self.handle) {
            body.set_position(pose, true);
        }
        match &self.colliders {
            Colliders::None => {}
            Colliders::One(handle) => engine.wake_around(*handle),
            Colliders::Tiles(tiles) => tiles.place(pose, engine),
        }
    }

    /// Adds a kinematic body's own velocity to where its node sends it.
    pub(crate) fn aim(&mut self, engine: &Engine, dt: f32) {
        let moves = self.body.has_velocity() && self.body.enabled && dt > 0.0;
        if moves && let Some(body) = engine.rapier.bodies.get(self.handle) {
            let from = self.target.unwrap_or(*body.position());
            let pos = from_vector(from.translation) + self.body.velocity * dt;
            let pos = pos.clamp(Vec2::splat(-MAX_LENGTH), Vec2::splat(MAX_LENGTH));
            let mut x_axis = facing(&from);
            if self.body.angular_velocity != 0.0 {
                let turn = math::direction(self.body.angular_velocity * dt);
                x_axis = turn.rotate(x_axis).normalize();
            }
            self.target = Some(pose_facing(pos, x_axis));
        }
    }

    pub(crate) fn end_tick(&mut self, engine: &mut Engine, dt: f32) {
        self.unindexed = false;
        if dt > 0.0 {
            self.target = None;
        }
        // To borrow a body mutably costs rapier some caches, so look first.
        let bodies = &mut engine.rapier.bodies;
        let body = bodies.get(self.handle);
        let pushed = body.is_some_and(|body| {
            from_vector(body.user_force()) != Vec2::ZERO || body.user_torque() != 0.0
        });
        if pushed && let Some(body) = bodies.get_mut(self.handle) {
            body.reset_forces(false);
            body.reset_torques(false);
        }
    }

    /// Moves its node to where it is.
    pub(crate) fn lead(&mut self, stage: &mut Stage, node: NodeId, engine: &Engine) -> Result {
        let Some(body) = engine.rapier.bodies.get(self.handle) else {
            return Ok(());
        };
        let (pose, (placement, old_pose)) = (self.target.unwrap_or(*body.position()), self.agreed);
        let astray = self.cannot_follow || parent_transform(stage, node)? != placement.parent;
        if astray || pose != old_pose {
            move_node(
                stage,
                node,
                &pose,
                astray || pose.rotation != old_pose.rotation,
            )?;
            self.agreed = (Placement::of(stage, node)?, pose);
        }
        Ok(())
    }
}
