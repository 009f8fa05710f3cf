//! Messages in the player's language.

/// Names a text that each language has its own words for.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    key: String,
}

impl Message {
    /// The message with this key.
    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into() }
    }
}

/// A game's messages in each of its languages.
#[derive(Clone, Debug, Default)]
pub struct Languages {
    revision: u64,
}

impl Languages {
    /// What a message says. One that is missing shows its key.
    pub fn format(&self, message: &Message) -> String {
        message.key.clone()
    }

    /// Whether the current language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        false
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }
}
