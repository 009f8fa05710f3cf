/// Text that the player is still putting together in an input method, as for Japanese or Chinese.
///
/// Draw it at the caret, underlined, and leave it out of the field's value. What the player settles
/// on arrives as ordinary [text](crate::Input::text).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Composition {
    /// What it reads so far. It is empty when the composition is over.
    pub text: String,
    /// Where the input method's own caret is, as a byte offset into `text`.
    pub caret: usize,
}

impl Composition {
    /// An [`Input`](crate::Input) moves a `caret` that is past the end or inside a character back
    /// to the nearest place that `text` can be split at.
    pub fn new(text: impl Into<String>, caret: usize) -> Self {
        Self {
            text: text.into(),
            caret,
        }
    }
}
