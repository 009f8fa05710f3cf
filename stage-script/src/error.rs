use std::fmt;

use stage_core::{NodeId, StageError};

use crate::{Actor, MAX_AT_ONCE, MAX_DEPTH};

/// Why a [`Script`](crate::Script) could not be made, or one of its steps could not begin.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScriptError {
    /// A step lies within more than [`MAX_DEPTH`] others.
    TooDeep,
    /// More than [`MAX_AT_ONCE`] steps, or parts of tweens, would be under way together.
    TooWide,
    /// A tween or a move of this actor has a target that is not finite.
    BadTarget(Actor),
    /// A move of this actor has a speed that is not positive and finite.
    BadSpeed(Actor),
    /// A tween of this actor is additive.
    AdditiveTween(Actor),
    /// A step began, and no node has stood for its actor so far.
    #[non_exhaustive]
    NoActor {
        /// What the step asked for.
        actor: Actor,
        /// The node that has the runner as node data, if any does.
        owner: Option<NodeId>,
    },
    /// The node that stands for this actor has no `Sequences` as node data.
    NoSequences(Actor, NodeId),
    /// The node that stands for this actor has no such animation or uniform.
    Stage(Actor, StageError),
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep => write!(
                f,
                "a step of a script can lie within at most {MAX_DEPTH} others"
            ),
            Self::TooWide => write!(
                f,
                "a script can have at most {MAX_AT_ONCE} steps under way together, and as many parts of tweens"
            ),
            Self::BadTarget(actor) => write!(f, "a step of {actor} needs a finite target"),
            Self::BadSpeed(actor) => write!(f, "a move of {actor} needs a finite speed above zero"),
            Self::AdditiveTween(actor) => write!(
                f,
                "a script cannot play an additive tween on {actor}; tween a child of it instead"
            ),
            Self::NoActor { actor, owner } => match (actor, owner) {
                (Actor::Owner | Actor::Child(_), None) => write!(
                    f,
                    "a step acts on {actor}, so its runner must be the data of a node, and be run by `scripts_update`"
                ),
                (_, Some(owner)) => write!(f, "the script of {owner:?} cannot find {actor}"),
                (_, None) => write!(f, "a script cannot find {actor}"),
            },
            Self::NoSequences(actor, node) => write!(
                f,
                "a script cannot play an animation on {actor}: give {node:?} its `Sequences` with `data_insert`"
            ),
            Self::Stage(actor, error) => write!(f, "a step of {actor} cannot begin: {error}"),
        }
    }
}

impl std::error::Error for ScriptError {}
