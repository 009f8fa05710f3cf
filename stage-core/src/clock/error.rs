use std::fmt;

use crate::StageError;

/// Why [`Sequences`](crate::Sequences) could not be made, or one of them played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SequenceError {
    /// The sequence of this name has no frame.
    Empty(String),
    /// Two sequences have this name.
    Duplicate(String),
    /// The sequence of this name has a rate that is not positive, or a duration that is negative
    /// or NaN.
    BadTiming(String),
    /// A marker is on a frame that its sequence does not have.
    #[non_exhaustive]
    NoSuchFrame {
        /// The name of the sequence.
        name: String,
        /// The frame that was marked.
        frame: usize,
        /// How many frames the sequence has.
        frames: usize,
    },
    /// The set has no sequence of this name.
    #[non_exhaustive]
    Unknown {
        /// The name asked for.
        name: String,
        /// The names that the set has.
        known: Vec<String>,
    },
}

impl fmt::Display for SequenceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty(name) => write!(f, "the sequence {name:?} has no frame"),
            Self::Duplicate(name) => write!(f, "two sequences are named {name:?}"),
            Self::BadTiming(name) => write!(
                f,
                "the sequence {name:?} needs a rate above zero, or durations of zero or more"
            ),
            Self::NoSuchFrame {
                name,
                frame,
                frames,
            } => write!(
                f,
                "the sequence {name:?} has a marker on frame {frame}, but only {frames} frames, counted from 0"
            ),
            Self::Unknown { name, known } => {
                write!(f, "no sequence is named {name:?}; the set has {known:?}")
            }
        }
    }
}

impl std::error::Error for SequenceError {}

impl From<SequenceError> for StageError {
    fn from(error: SequenceError) -> Self {
        Self::Sequence(Box::new(error))
    }
}
