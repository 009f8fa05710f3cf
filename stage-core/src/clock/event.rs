use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use crate::{NodeId, TweenId};

/// Something that a clock did. See [`Stage::clock_events`](crate::Stage::clock_events).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClockEvent {
    /// A sequence reached or passed a frame with a [`marker`](crate::Sequence::marker).
    #[non_exhaustive]
    Marker {
        /// The node that plays it.
        node: NodeId,
        /// The name of the sequence.
        sequence: ClockName,
        /// The frame, counted from 0 in the order that the frames were given.
        frame: usize,
        /// The name of the marker.
        name: ClockName,
    },
    /// A sequence went round again, once or more.
    #[non_exhaustive]
    SequenceLooped {
        /// The node that plays it.
        node: NodeId,
        /// The name of the sequence.
        sequence: ClockName,
    },
    /// The time of a sequence's last frame ran out. The node goes on showing that frame.
    #[non_exhaustive]
    SequenceEnded {
        /// The node that played it.
        node: NodeId,
        /// The name of the sequence.
        sequence: ClockName,
    },
    /// A tween landed, with all of its repeats and links. One that was cancelled or replaced
    /// does not.
    #[non_exhaustive]
    TweenEnded {
        /// The node that it changed.
        node: NodeId,
        /// What [`Stage::tween`](crate::Stage::tween) returned for it.
        tween: TweenId,
    },
}

impl ClockEvent {
    /// The node whose clock it was. It may have been removed since.
    pub fn node(&self) -> NodeId {
        match *self {
            Self::Marker { node, .. }
            | Self::SequenceLooped { node, .. }
            | Self::SequenceEnded { node, .. }
            | Self::TweenEnded { node, .. } => node,
        }
    }

    /// Whether this is the end of the tween `id`.
    pub fn ends(&self, id: TweenId) -> bool {
        matches!(*self, Self::TweenEnded { tween, .. } if tween == id)
    }
}

/// The name of a sequence or a marker. It compares with a `&str`, and clones without allocating.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClockName(Arc<str>);

impl ClockName {
    pub(super) fn new(name: &str) -> Self {
        Self(name.into())
    }

    /// The name, to match on.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for ClockName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for ClockName {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for ClockName {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Debug for ClockName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Display for ClockName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
