use stage_core::NodeId;
use stage_core::glam::Vec2;

use crate::NonExhaustive;

/// Describes how [`Level::build`](crate::Level::build) places a level in a tree.
#[derive(Clone, Debug, PartialEq)]
pub struct BuildOptions {
    /// The node to build under. By default the level is a root.
    pub parent: Option<NodeId>,
    /// A node for the actors of several levels, which stands in for `parent` and `layer`. Its
    /// children are in front of the ground of every level built with it, sort by y with all of their
    /// `y_sort` layers, and stay when a level goes. Each of those levels keeps its parallax.
    pub actors: Option<NodeId>,
    /// Where the level's top left corner goes. Its cells, objects, bounds and collision all move
    /// there, while `actors` stays at zero, so levels of one world share one space.
    pub offset: Vec2,
    /// Whether layers scroll by their parallax. True by default.
    pub parallax: bool,
    /// The tree's [`layer`](stage_core::Place::layer) for actors. The level takes the numbers next
    /// to it, one for each change of parallax behind and in front. Zero by default.
    pub layer: i32,
    /// The names of the layers, or groups, whose rows of tiles and objects sort by y with actors.
    pub y_sort: Vec<String>,
    /// The name of the layer, or group, that actors go just in front of. By default it is the
    /// foremost of `y_sort`, or else the foremost that has no parallax.
    pub actors_after: Option<String>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for BuildOptions {
    fn default() -> Self {
        Self {
            parent: None,
            actors: None,
            offset: Vec2::ZERO,
            parallax: true,
            layer: 0,
            y_sort: Vec::new(),
            actors_after: None,
            _non_exhaustive: NonExhaustive,
        }
    }
}
