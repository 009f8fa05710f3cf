use std::fmt;

use crate::{NodeId, SequenceError, ViewId};

/// Why a call on a [`Stage`](crate::Stage) was refused. The tree is then as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageError {
    /// The node was removed, or belongs to another tree.
    StaleNode(NodeId),
    /// The view was removed, or belongs to another tree.
    StaleView(ViewId),
    /// The node would become its own ancestor.
    Cycle(NodeId),
    /// The node's transform flattens it or is not finite, so it has no inverse.
    NotInvertible(NodeId),
    /// The node could keep its world pose only by a shear, which a pose cannot hold.
    WouldShear(NodeId),
    /// The view's camera has a zoom that is not positive, or a value that is not finite.
    BrokenCamera(ViewId),
    /// The main view can be hidden, but not removed.
    MainView,
    /// A tween of the node has a target that is not finite.
    BadTween(NodeId),
    /// A sequence could not be made or played.
    Sequence(Box<SequenceError>),
}

impl fmt::Display for StageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StaleNode(node) => write!(f, "{node:?} was removed, or belongs to another tree"),
            Self::StaleView(view) => write!(f, "{view:?} was removed, or belongs to another tree"),
            Self::Cycle(node) => write!(
                f,
                "{node:?} cannot go under itself or one of its descendants"
            ),
            Self::NotInvertible(node) => {
                write!(
                    f,
                    "{node:?} is scaled to nothing or has a pose that is not finite"
                )
            }
            Self::WouldShear(node) => write!(
                f,
                "{node:?} cannot keep its world pose: a turn under an uneven scale is a shear, \
                 which no position, rotation and scale can express"
            ),
            Self::BrokenCamera(view) => write!(
                f,
                "the camera of {view:?} needs a positive zoom and a finite position and rotation"
            ),
            Self::MainView => f.write_str("the main view can be hidden, but not removed"),
            Self::BadTween(node) => write!(f, "a tween of {node:?} needs a finite target"),
            Self::Sequence(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for StageError {}
