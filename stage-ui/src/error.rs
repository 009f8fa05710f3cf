use std::fmt;

use stage_core::StageError;
use stage_text::TextError;

/// Why a call on an interface failed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiError {
    /// The interface is empty or closed, its nodes were removed, or they belong to another tree.
    Gone,
    /// No widget has this id, which is given as it prints with `Debug`.
    UnknownId(String),
    /// Two widgets would have this id.
    DuplicateId(String),
    /// The theme has no class of this name.
    UnknownClass(String),
    /// The widget is not of a kind that the call works on.
    WrongKind {
        /// Its id, as that prints with `Debug`.
        id: String,
        /// What the call needs, such as "a slider or a progress bar".
        needed: &'static str,
    },
    /// A number is NaN, infinite or out of its range.
    BadNumber {
        /// What it stands for, such as "a width".
        what: &'static str,
        /// The number.
        value: f32,
        /// What it must be, such as "from 0 to 1,000,000".
        allowed: &'static str,
    },
    /// There is no option, page or item with this index.
    BadIndex {
        /// The index.
        index: usize,
        /// How many there are.
        count: usize,
    },
    /// Widgets lie inside each other more than [`MAX_DEPTH`](crate::Widget::MAX_DEPTH) deep.
    TooDeep,
    /// A stick or a button for touch is not in a [`touch_controls`](crate::touch_controls).
    OutsideTouchControls,
    /// A class of a theme is at fault.
    InClass(String, Box<UiError>),
    /// Text could not be laid out.
    Text(TextError),
    /// The tree refused a change.
    Stage(StageError),
}

impl fmt::Display for UiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gone => {
                f.write_str("the interface is empty, was removed, or belongs to another tree")
            }
            Self::UnknownId(id) => write!(f, "no widget has the id {id}"),
            Self::DuplicateId(id) => write!(f, "two widgets have the id {id}"),
            Self::UnknownClass(name) => write!(f, "the theme has no class named {name:?}"),
            Self::WrongKind { id, needed } => write!(f, "the widget {id} is not {needed}"),
            Self::BadNumber {
                what,
                value,
                allowed,
            } => write!(f, "{what} cannot be {value}: it must be {allowed}"),
            Self::BadIndex { index, count } => {
                write!(f, "the index {index} is out of range: there are {count}")
            }
            Self::TooDeep => write!(f, "widgets can be nested at most {MAX_DEPTH} deep"),
            Self::OutsideTouchControls => {
                f.write_str("a touch button or stick must be inside `touch_controls`")
            }
            Self::InClass(name, cause) => write!(f, "in the class {name:?}, {cause}"),
            Self::Text(cause) => cause.fmt(f),
            Self::Stage(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for UiError {}

impl From<TextError> for UiError {
    fn from(cause: TextError) -> Self {
        Self::Text(cause)
    }
}

impl From<StageError> for UiError {
    fn from(cause: StageError) -> Self {
        Self::Stage(cause)
    }
}

/// Layout recurses, and this keeps it within a page's stack.
pub(crate) const MAX_DEPTH: usize = 64;

pub(crate) fn require(
    is_allowed: bool,
    what: &'static str,
    value: f32,
    allowed: &'static str,
) -> crate::Result {
    let error = UiError::BadNumber {
        what,
        value,
        allowed,
    };
    is_allowed.then_some(()).ok_or(error)
}

/// The upper limit keeps sums of lengths finite.
pub(crate) fn check_length(what: &'static str, value: f32) -> crate::Result {
    let is_allowed = (0.0..=1e6).contains(&value);
    require(is_allowed, what, value, "from 0 to 1,000,000")
}

pub(crate) fn check_finite(what: &'static str, value: f32) -> crate::Result {
    require(value.is_finite(), what, value, "finite")
}

pub(crate) fn check_index(index: usize, count: usize) -> crate::Result {
    let error = UiError::BadIndex { index, count };
    (index < count).then_some(()).ok_or(error)
}
