//! The nodes: how they are stored, changed and asked about.
//!
//! Nothing here imports the modules that draw, pick or order nodes, and the imports here form no
//! circle. The columns and their parts come first, `nodes` joins them, and the rest work on that.

pub(crate) mod axes;
mod compose;
pub(crate) mod current;
mod data;
mod data_changes;
pub(crate) mod data_tables;
pub(crate) mod derived;
pub(crate) mod dirty;
mod edit;
mod find;
pub(crate) mod id;
pub(crate) mod journal;
mod layout;
pub(crate) mod links;
pub(crate) mod look;
pub(crate) mod names;
pub(crate) mod node;
pub(crate) mod node_mut;
pub(crate) mod nodes;
pub(crate) mod pose;
mod query;
mod restore;
mod set_poses;
pub(crate) mod siblings;
pub(crate) mod side_table;
pub(crate) mod spans;
pub(crate) mod transform;
