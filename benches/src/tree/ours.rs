//! A `Stage`, changed one handle at a time.

use stage_core::glam::Vec2;
use stage_core::{NodeId, Place, Stage};

use super::shape::{NODES, RIG_NODES, Tree, pose};

#[derive(Default)]
pub struct Ours {
    stage: Stage,
    ids: Vec<NodeId>,
}

impl Ours {
    /// In the loop, as Bevy's changes are in its query's.
    #[inline(always)]
    fn set_pose(&mut self, node: usize, time: f32) {
        let (pos, angle) = pose(node, time);
        self.stage
            .node_mut(self.ids[node])
            .unwrap()
            .set_pos(pos)
            .set_rotation(angle);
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
        (0..NODES).for_each(|node| self.set_pose(node, time));
    }

    fn move_rig_roots(&mut self, time: f32) {
        (0..NODES)
            .step_by(RIG_NODES)
            .for_each(|node| self.set_pose(node, time));
    }

    fn move_these(&mut self, nodes: &[usize], time: f32) {
        nodes.iter().for_each(|&node| self.set_pose(node, time));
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
