use std::fmt;

use stage_core::glam::{Affine2, Vec2};
use stage_core::{NodeId, Stage, StateHash, StateHasher};

use crate::error::{check_points, check_transform};
use crate::shape::rotated;
use crate::{CollideError, CollisionShape, NonExhaustive, PlacedShape};

/// A handle to a collider of one [`CollisionWorld`](crate::CollisionWorld), and of its clones. Once
/// the collider is removed it is an error to use.
///
/// How handles sort depends only on the calls that the world was given, so they can be the keys of a
/// `BTreeMap` in a game that replays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl fmt::Debug for ColliderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation {
            0 => write!(f, "collider #{}", self.slot),
            generation => write!(f, "collider #{}v{generation}", self.slot),
        }
    }
}

impl fmt::Display for ColliderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl StateHash for ColliderId {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.slot, self.generation));
    }
}

/// Describes a shape in a [`CollisionWorld`](crate::CollisionWorld): where it is, and what it meets.
///
/// ```
/// use stage_collide::{Collider, CollisionShape};
/// use stage_core::glam::{Vec2, vec2};
///
/// const PLAYER: u32 = 1 << 1;
/// const PICKUPS: u32 = 1 << 2;
///
/// let disc = CollisionShape::circle(Vec2::ZERO, 6.0)?;
/// let coin = Collider::new(disc).at(vec2(80.0, 40.0)).sensor().with_layers(PICKUPS).with_mask(PLAYER);
/// assert!(coin.placed().contains(vec2(84.0, 40.0)));
/// # Ok::<(), stage_collide::CollideError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    /// Its form.
    pub shape: CollisionShape,
    /// From its shape's space to the world.
    pub transform: Affine2,
    /// The layers that it is on, one for each bit. By default it is on the first alone.
    pub layers: u32,
    /// The layers that it looks for. By default that is all of them.
    pub mask: u32,
    /// If true it stops nothing, and reports what enters and leaves it.
    pub sensor: bool,
    /// If set, it stops only what comes against its side that faces this way, in its shape's space.
    pub one_way: Option<Vec2>,
    /// If false, nothing meets it. True by default.
    pub enabled: bool,
    /// The node that it moves with, from the next [`sync`](crate::CollisionWorld::sync) on. The shape's
    /// zero lies on the node's position, and it turns and scales with the node.
    pub node: Option<NodeId>,
    /// Whatever the game wants to know it by. Hits and events repeat it.
    pub tag: u64,
    /// Whether it was given a place, which a transform at zero does not show.
    #[doc(hidden)]
    pub _is_placed: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Collider {
    /// A solid collider at zero.
    pub fn new(shape: impl Into<CollisionShape>) -> Self {
        Self {
            shape: shape.into(),
            transform: Affine2::IDENTITY,
            layers: 1,
            mask: u32::MAX,
            sensor: false,
            one_way: None,
            enabled: true,
            node: None,
            tag: 0,
            _is_placed: false,
            _non_exhaustive: NonExhaustive,
        }
    }

    /// A box that covers a node as it is now, and follows it. It fails if the node has no area.
    pub fn around_node(stage: &Stage, node: NodeId) -> Result<Self, CollideError> {
        let place = stage.node(node)?;
        let shape =
            CollisionShape::rect(place.bounds().translated(-place.origin())).map_err(|_| {
                CollideError::Invalid(format!("{node:?} covers no area to make a box of"))
            })?;
        Ok(Self {
            transform: super::nodes::transform_of(stage, node)?,
            _is_placed: true,
            ..Self::new(shape).following(node)
        })
    }

    /// The same, with its shape's zero at `pos`.
    #[must_use]
    pub fn at(mut self, pos: Vec2) -> Self {
        (self.transform.translation, self._is_placed) = (pos, true);
        self
    }

    /// The same, turned about its position by an angle in radians.
    #[must_use]
    pub fn rotated(mut self, angle: f32) -> Self {
        self.transform = rotated(self.transform, angle);
        self
    }

    /// The same, moving with a [`node`](Self::node), and removed when that is.
    #[must_use]
    pub fn following(mut self, node: NodeId) -> Self {
        self.node = Some(node);
        self
    }

    /// The same as a [`sensor`](#structfield.sensor).
    #[must_use]
    pub fn sensor(mut self) -> Self {
        self.sensor = true;
        self
    }

    /// The same as a platform that stops only what comes from above.
    #[must_use]
    pub fn one_way(mut self) -> Self {
        self.one_way = Some(Vec2::NEG_Y);
        self
    }

    /// The same on other [`layers`](Self::layers).
    #[must_use]
    pub fn with_layers(mut self, layers: u32) -> Self {
        self.layers = layers;
        self
    }

    /// The same with another [`mask`](Self::mask).
    #[must_use]
    pub fn with_mask(mut self, mask: u32) -> Self {
        self.mask = mask;
        self
    }

    /// The same with a [`tag`](Self::tag).
    #[must_use]
    pub fn with_tag(mut self, tag: u64) -> Self {
        self.tag = tag;
        self
    }

    /// Where its shape's zero is in the world.
    #[inline]
    pub fn pos(&self) -> Vec2 {
        self.transform.translation
    }

    /// Its shape where it is, to ask about.
    pub fn placed(&self) -> PlacedShape<'_> {
        PlacedShape {
            one_way: self.one_way,
            ..PlacedShape::new(&self.shape, self.transform)
        }
    }

    /// `what` names it in the error.
    pub(super) fn check(&self, what: impl fmt::Display) -> Result<(), CollideError> {
        if let Some(side) = self.one_way.filter(|side| side.try_normalize().is_none()) {
            return Err(CollideError::Invalid(format!(
                "{what} needs a direction for its one-way side, and was given {side}"
            )));
        }
        check_transform(&what, self.transform)?;
        let bounds = self.placed().bounds;
        if bounds == stage_core::Rect::NOTHING {
            return Ok(());
        }
        check_points(what, &[bounds.min, bounds.max])
    }

    /// Colliders of one node are parts of one thing, and never meet each other.
    #[inline]
    pub(crate) fn shares_node(&self, other: &Self) -> bool {
        self.node.is_some() && self.node == other.node
    }
}

impl StateHash for Collider {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self {
            shape,
            transform,
            layers,
            mask,
            sensor,
            one_way,
            enabled,
            node,
            tag,
            _is_placed,
            _non_exhaustive,
        } = self;
        hasher.add(&(shape, transform.to_cols_array(), layers, mask, tag));
        hasher.add(&(sensor, one_way, enabled, node.is_some(), _is_placed));
    }
}

/// Names a collider in a hit or an event, with what a game needs to tell what it is. It stays true
/// after the collider is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColliderInfo {
    /// Its handle.
    pub id: ColliderId,
    /// The node that it follows.
    pub node: Option<NodeId>,
    /// The layers that it is on.
    pub layers: u32,
    /// Its [`tag`](Collider::tag).
    pub tag: u64,
}
