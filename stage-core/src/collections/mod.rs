//! Containers and searches that know nothing of nodes.

pub(crate) mod bits;
pub(crate) mod block_list;
pub(crate) mod change_set;
pub(crate) mod grid;
pub(crate) mod key_sort;
pub(crate) mod scan;
pub(crate) mod scratch;
pub(crate) mod versions;
