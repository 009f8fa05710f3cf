use std::fmt;

use stage_core::{NodeId, Stage};

/// The node that a step acts on. A `&str` or a [`NodeId`] converts to one.
///
/// It is looked up whenever it is needed, so a script can name a node that is made half way through.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Actor {
    /// The node that has the runner as [node data](crate::StageScripts).
    Owner,
    /// The first node under the owner that has this name.
    Child(String),
    /// The first node in the tree that has this name.
    Named(String),
    /// This node. A script that holds a handle cannot be saved.
    #[cfg_attr(feature = "serde", serde(skip_deserializing))]
    #[cfg_attr(
        feature = "serde",
        serde(serialize_with = "crate::stored::refuse_handle")
    )]
    Node(NodeId),
}

impl Actor {
    /// The first node under the owner that has this name, such as an enemy's gun.
    pub fn child(name: impl Into<String>) -> Self {
        Self::Child(name.into())
    }

    pub(crate) fn find(&self, stage: &Stage, owner: Option<NodeId>) -> Option<NodeId> {
        match self {
            Self::Owner => owner,
            Self::Child(name) => stage.find_under(owner?, name).ok()?,
            Self::Named(name) => stage.find(name),
            Self::Node(node) => stage.contains(*node).then_some(*node),
        }
    }
}

impl From<NodeId> for Actor {
    fn from(node: NodeId) -> Self {
        Self::Node(node)
    }
}

impl From<&str> for Actor {
    fn from(name: &str) -> Self {
        Self::Named(name.into())
    }
}

impl From<String> for Actor {
    fn from(name: String) -> Self {
        Self::Named(name)
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Owner => f.write_str("the script's owner"),
            Self::Child(name) => write!(f, "the child {name:?}"),
            Self::Named(name) => write!(f, "the node {name:?}"),
            Self::Node(node) => write!(f, "{node:?}"),
        }
    }
}
