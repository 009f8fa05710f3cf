use std::ops::{Bound, RangeBounds, RangeInclusive};

use crate::{NodeId, Stage, ViewId};

/// What a [`PostEffect`](crate::PostEffect) works on. A range of layers, a view and a node each convert into one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PostScope {
    /// The whole screen, once, after all views. That includes whatever was drawn before this tree,
    /// and in a game what is drawn on its canvases.
    Screen,
    /// These layers, in each view that shows any of them. A range with no start includes what lies behind the tree, such
    /// as the background. Any other is drawn on a clear picture first, as a group is. A range that starts under the
    /// [overlay](Stage::overlay_add) leaves that out.
    Layers(RangeInclusive<i32>),
    /// As `Layers`, in one view alone.
    View(ViewId, RangeInclusive<i32>),
    /// The subtree of this node, which becomes a [`Group`](crate::Group).
    Group(NodeId),
}

impl PostScope {
    /// The layers that it covers in a view, if any.
    pub fn layers_in(&self, view: ViewId) -> Option<RangeInclusive<i32>> {
        match self {
            // An open range means the world, which the other views have already shown.
            Self::Layers(layers)
                if view == ViewId::OVERLAY && *layers.start() < Stage::OVERLAY_LAYER =>
            {
                None
            }
            Self::Layers(layers) => Some(layers.clone()),
            Self::View(own, layers) if *own == view => Some(layers.clone()),
            _ => None,
        }
    }

    /// An effect wraps those before it in this order: those that end lower, then narrower ones.
    pub(super) fn nesting(&self) -> (i32, i32) {
        match self {
            Self::Layers(layers) | Self::View(_, layers) => (*layers.end(), !*layers.start()),
            Self::Screen | Self::Group(_) => (i32::MAX, i32::MAX),
        }
    }

    fn of_range(range: &impl RangeBounds<i32>) -> Self {
        let end = |bound: Bound<&i32>, open, inward: i32| match bound {
            Bound::Included(&layer) => layer,
            Bound::Excluded(&layer) => layer.saturating_add(inward),
            Bound::Unbounded => open,
        };
        Self::Layers(end(range.start_bound(), i32::MIN, 1)..=end(range.end_bound(), i32::MAX, -1))
    }
}

macro_rules! from_ranges {
    ($($range:ident $(<$layer:ty>)?),+) => {$(
        impl From<std::ops::$range$(<$layer>)?> for PostScope {
            fn from(range: std::ops::$range$(<$layer>)?) -> Self {
                Self::of_range(&range)
            }
        }
    )+};
}

from_ranges!(
    Range<i32>,
    RangeInclusive<i32>,
    RangeFrom<i32>,
    RangeTo<i32>,
    RangeToInclusive<i32>,
    RangeFull
);

impl From<ViewId> for PostScope {
    fn from(view: ViewId) -> Self {
        Self::View(view, i32::MIN..=i32::MAX)
    }
}

impl From<NodeId> for PostScope {
    fn from(node: NodeId) -> Self {
        Self::Group(node)
    }
}
