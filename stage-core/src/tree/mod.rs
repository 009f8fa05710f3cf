//! The nodes: how they are stored, changed and asked about.

pub(crate) mod axes;
mod compose;
mod data;
mod data_changes;
pub(crate) mod data_tables;
pub(crate) mod derived;
pub(crate) mod dirty;
mod edit;
mod find;
mod hash;
pub(crate) mod id;
mod layout;
pub(crate) mod links;
pub(crate) mod look;
pub(crate) mod node;
pub(crate) mod node_mut;
pub(crate) mod nodes;
pub(crate) mod order;
pub(crate) mod pose;
mod query;
mod resort;
pub(crate) mod side_table;
pub(crate) mod spans;
pub(crate) mod survey;
pub(crate) mod transform;
mod y_sort;
