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
#[cfg_attr(
    not(feature = "bevy"),
    expect(dead_code, reason = "`scale` has only rigs")
)]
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
