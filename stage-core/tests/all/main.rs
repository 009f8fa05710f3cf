//! Tests of the public API.
#![cfg(test)]

mod additive;
mod cameras;
mod chunks;
mod clones;
mod contract;
mod data_changes;
mod deep;
mod depth_cue;
mod effects;
mod facings;
mod handles;
mod masks;
mod model;
mod model_queries;
mod motion;
mod naive;
mod node_hash;
mod order;
mod origins;
mod picking;
mod pictures;
mod pointer;
mod sequences;
mod set_poses;
mod shown;
mod snapping;
mod snapshot_differences;
mod snapshot_edits;
mod snapshots;
#[cfg(feature = "serde")]
mod stored;
mod support;
mod tree;
mod tweened_effects;
mod tweens;
mod values;
