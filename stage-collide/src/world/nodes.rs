//! Keeps colliders and their nodes in the same place.

use stage_core::glam::{Affine2, Vec2};
use stage_core::{NodeId, Stage, StageError, StateHash, StateHasher};

use super::{Body, Collider, ColliderId, CollisionWorld};
use crate::error::check_points;
use crate::shape::is_usable;
use crate::{CollideError, ColliderGrid};

/// What a collider knows of its node.
#[derive(Clone, Debug)]
pub(super) struct Link {
    /// The node's position at the last sync, in its parent and in the world.
    seen: Option<[Vec2; 2]>,
    /// Whether the collider has been moved since then, so that the node must follow.
    pub(super) leads: bool,
    /// Whether that move was a teleport.
    pub(super) jumps: bool,
    /// Whether it has no place, as its node is not yet seen, is scaled to nothing or is not finite.
    pub(super) is_suspended: bool,
}

impl Link {
    pub(super) fn new(collider: &Collider) -> Self {
        Self {
            seen: None,
            leads: false,
            jumps: false,
            // Until the first sync it would lie at zero, and meet whatever is there. That is
            // where a level's grid belongs, and the ground must be there in the first tick.
            is_suspended: collider.node.is_some()
                && !collider._is_placed
                && collider.transform == Affine2::IDENTITY
                && collider.shape.as_grid().is_none(),
        }
    }
}

impl StateHash for Link {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.seen, self.leads, self.jumps, self.is_suspended));
    }
}

impl CollisionWorld {
    /// Does the work of [`sync`](Self::sync) and then of [`step`](Self::step). Call it once in a tick, after
    /// things have moved.
    pub fn update(&mut self, stage: &mut Stage) -> Result<(), CollideError> {
        // What a tween did to a node is new to the characters, and must last until their next move.
        self.forget_motion();
        let synced = self.sync(stage);
        self.step_sensors();
        synced
    }

    /// Brings colliders and their nodes together. It can be called any number of times in a tick.
    ///
    /// - A collider that was moved in this world, as a character is, moves its node. If the game has
    ///   also set the node's position since the last call, the node wins.
    /// - Every other collider takes its node's position, rotation and scale, and a grid takes its
    ///   tile layer's changes.
    /// - A collider whose node is gone is removed.
    /// - A collider whose node is scaled to nothing meets nothing, until that changes.
    ///
    /// The same holds for a node whose pose is not finite, and the first of those is also returned as
    /// an error. All other colliders are synced even then.
    pub fn sync(&mut self, stage: &mut Stage) -> Result<(), CollideError> {
        let mut result = Ok(());
        // Nodes move first, as one may carry others that colliders follow.
        while self.move_nodes(stage) {}
        for slot in 0..self.slots.len() as u32 {
            let entry = &mut self.slots[slot as usize];
            let id = ColliderId {
                slot,
                generation: entry.generation,
            };
            let Some(body) = &mut entry.body else {
                continue;
            };
            (body.link.leads, body.link.jumps) = (false, false);
            let Some(node) = body.collider.node else {
                continue;
            };
            match follow(body, stage, node) {
                Ok(false) => {}
                Ok(true) => {
                    body.refresh(slot, &mut self.broad_phase);
                    self.motion.note(body);
                }
                Err(CollideError::Stage(StageError::StaleNode(_))) => _ = self.collider_remove(id),
                Err(error) => {
                    body.link.is_suspended = true;
                    body.refresh(slot, &mut self.broad_phase);
                    result = result.and(Err(error));
                }
            }
        }
        result
    }

    /// Moves nodes to the colliders that lead them. Returns whether one may have carried off another
    /// that was moved before it. Each further call settles one more level of the tree.
    fn move_nodes(&mut self, stage: &mut Stage) -> bool {
        let (mut has_led_child, mut is_unsettled) = (false, false);
        for body in self.slots.iter_mut().filter_map(|slot| slot.body.as_mut()) {
            if let (Some(node), true) = (body.collider.node, body.link.leads) {
                // A node that is gone or flattened is dealt with when its collider follows it.
                let has_moved = lead(body, stage, node).unwrap_or(false);
                let has_children = || {
                    stage
                        .children(node)
                        .is_ok_and(|mut all| all.next().is_some())
                };
                is_unsettled = is_unsettled || (has_led_child && has_moved && has_children());
                has_led_child = has_led_child || matches!(stage.parent(node), Ok(Some(_)));
            }
        }
        is_unsettled
    }
}

/// The node's transform, but with zero on its position and not on its top left corner.
pub(super) fn transform_of(stage: &Stage, node: NodeId) -> Result<Affine2, StageError> {
    let matrix = stage.world_transform(node)?.matrix2;
    Ok(Affine2::from_mat2_translation(
        matrix,
        stage.world_origin(node)?,
    ))
}

/// Returns whether the node moved.
fn lead(body: &mut Body, stage: &mut Stage, node: NodeId) -> Result<bool, StageError> {
    let now = stage.node(node)?.pos();
    if body.link.seen.is_some_and(|[pos, _]| pos != now) {
        (body.link.seen, body.link.leads) = (None, false);
        return Ok(false);
    }
    let pos = match stage.parent(node)? {
        Some(parent) => stage.to_local(parent, body.collider.pos())?,
        None => body.collider.pos(),
    };
    let mut edit = stage.node_mut(node)?;
    if body.link.jumps {
        edit.teleport(pos);
    } else {
        edit.set_pos(pos);
    }
    body.link.seen = Some([pos, stage.world_origin(node)?]);
    Ok(pos != now)
}

/// Returns whether the collider changed.
fn follow(body: &mut Body, stage: &Stage, node: NodeId) -> Result<bool, CollideError> {
    let (place, mut transform) = (stage.node(node)?, transform_of(stage, node)?);
    let Affine2 {
        matrix2,
        translation,
    } = transform;
    let points = [translation, matrix2.x_axis, matrix2.y_axis];
    check_points(
        format_args!("the pose of {node:?}, which a collider follows,"),
        &points,
    )?;
    if !is_usable(transform) {
        return Ok(!std::mem::replace(&mut body.link.is_suspended, true));
    }

    let seen = body.link.seen.replace([place.pos(), translation]);
    let was_suspended = std::mem::take(&mut body.link.is_suspended);
    // The way through a parent's space and back rounds, which would make a character creep.
    if !was_suspended && seen.is_some_and(|[_, origin]| origin == translation) {
        transform.translation = body.collider.pos();
    }
    let has_moved = transform != body.collider.transform;
    if was_suspended || (has_moved && (seen.is_none() || place.is_snapped())) {
        body.previous = transform;
        body.teleports = body.teleports.wrapping_add(1);
    }
    body.collider.transform = transform;

    let is_grid = body.collider.shape.as_grid().is_some();
    if let Some(grid) = is_grid.then(|| stage.data::<ColliderGrid>(node)).flatten() {
        body.collider.shape = grid.clone().into();
    }
    Ok(has_moved || was_suspended || is_grid)
}
