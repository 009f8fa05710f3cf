//! State hashes, by which a replay tells that it has gone astray.

pub(crate) mod hasher;
pub(crate) mod nodes;
mod version_1;
