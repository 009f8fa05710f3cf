//! A `Stage`, posed in one call or one handle at a time.

use stage_core::glam::Vec2;
use stage_core::{NodeId, Place, Stage};

use super::Tree;
use crate::shape::{NODES, RIG_NODES, pose};

#[derive(Clone, Copy, PartialEq)]
pub enum Posing {
    /// With `set_poses`, as Bevy's side has one query.
    Together,
    ByHandle,
}

pub struct Ours {
    stage: Stage,
    ids: Vec<NodeId>,
    posing: Posing,
}

impl Ours {
    pub fn new(posing: Posing) -> Self {
        Self {
            stage: Stage::new(),
            ids: Vec::new(),
            posing,
        }
    }

    fn pose_each(&mut self, nodes: impl Iterator<Item = usize>, time: f32) {
        let poses = nodes.map(|node| {
            let (pos, angle) = pose(node, time);
            (self.ids[node], pos, angle)
        });
        if self.posing == Posing::Together {
            return self.stage.set_poses(poses).unwrap();
        }
        for (id, pos, angle) in poses {
            self.stage
                .node_mut(id)
                .unwrap()
                .set_pos(pos)
                .set_rotation(angle);
        }
    }
}

impl Tree for Ours {
    fn add(&mut self, node: usize, parent: Option<usize>) {
        let (pos, rotation) = pose(node, 0.0);
        let place = Place {
            pos,
            rotation,
            size: Vec2::splat(8.0),
            ..Place::default()
        };
        let id = self
            .stage
            .node_add(parent.map(|parent| self.ids[parent]), place)
            .unwrap();
        match self.ids.get_mut(node) {
            Some(slot) => *slot = id,
            None => self.ids.push(id),
        }
    }

    fn remove(&mut self, node: usize) {
        self.stage.node_remove(self.ids[node]).unwrap();
    }

    fn move_all(&mut self, time: f32) {
        self.pose_each(0..NODES, time);
    }

    fn move_rig_roots(&mut self, time: f32) {
        self.pose_each((0..NODES).step_by(RIG_NODES), time);
    }

    fn move_these(&mut self, nodes: &[usize], time: f32) {
        self.pose_each(nodes.iter().copied(), time);
    }

    fn compose(&mut self) {
        self.stage.compose();
    }

    fn list_for_drawing(&mut self) {
        assert_eq!(self.stage.draw_list().len(), NODES);
    }

    fn world_point(&self, node: usize, local: Vec2) -> Vec2 {
        self.stage.world_point(self.ids[node], local).unwrap()
    }

    fn count(&mut self) -> usize {
        self.stage.node_count()
    }
}
