//! The trees and poses that each contender is given.

use stage_core::glam::{Vec2, vec2};

pub const NODES: usize = 100_000;
/// The parent of each node in a rig: a body with three limbs, each with two tips.
const RIG: [Option<usize>; 10] = [
    None,
    Some(0),
    Some(1),
    Some(1),
    Some(0),
    Some(4),
    Some(4),
    Some(0),
    Some(7),
    Some(7),
];
pub const RIG_NODES: usize = RIG.len();
pub const CHAIN_NODES: usize = 1_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Flat,
    Rigs,
    Chains,
}

impl Shape {
    /// Nodes are numbered depth first.
    pub fn parent(self, node: usize) -> Option<usize> {
        match self {
            Self::Flat => None,
            Self::Rigs => RIG[node % RIG_NODES].map(|parent| node - node % RIG_NODES + parent),
            Self::Chains => (!node.is_multiple_of(CHAIN_NODES)).then(|| node - 1),
        }
    }
}

/// A position and an angle: cheap to make, and scrambled, so that no branch on them is predictable.
#[inline]
pub fn pose(node: usize, time: f32) -> (Vec2, f32) {
    let node = node as u32;
    let noise = (node.wrapping_mul(node).wrapping_mul(0x9e37_79b9) >> 22) as f32;
    let along = noise * 0.01;
    (
        vec2(along + time * 0.1, 5.0 - along),
        noise * 0.006 - 3.0 + time * 0.01,
    )
}

/// A tree whose nodes are known by number.
pub trait Tree {
    /// Makes node number `node` anew, in the pose that it has at time 0.
    fn add(&mut self, node: usize, parent: Option<usize>);
    /// Removes a node with its descendants.
    fn remove(&mut self, node: usize);
    fn move_all(&mut self, time: f32);
    fn move_rig_roots(&mut self, time: f32);
    fn move_these(&mut self, nodes: &[usize], time: f32);
    fn compose(&mut self);
    /// Gets ready to draw. Bevy, which runs here with no renderer, has nothing to do.
    fn list_for_drawing(&mut self) {}
    fn world_point(&self, node: usize, local: Vec2) -> Vec2;
    fn count(&mut self) -> usize;

    fn fill(&mut self, shape: Shape) {
        (0..NODES).for_each(|node| self.add(node, shape.parent(node)));
        self.compose();
    }

    /// Removes the rigs that make up `nodes`, and then adds them again.
    fn renew_rigs(&mut self, nodes: std::ops::Range<usize>) {
        nodes
            .clone()
            .step_by(RIG_NODES)
            .for_each(|root| self.remove(root));
        nodes.for_each(|node| self.add(node, Shape::Rigs.parent(node)));
    }
}
