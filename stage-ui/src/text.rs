use stage_text::RichText;

use crate::{Message, UiState};

/// What a label says: a string, [`RichText`], or a [`Message`] that follows the language.
///
/// Each of those converts into it. A string is never read as markup.
#[derive(Clone, Debug, PartialEq)]
pub struct Text(pub(crate) Source);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Fixed(RichText),
    Message(Message),
}

impl Text {
    /// What it says in the current language.
    pub(crate) fn resolve(&self, state: &UiState) -> RichText {
        match &self.0 {
            Source::Fixed(text) => text.clone(),
            Source::Message(message) => state.languages.format_rich(message, &state.markup),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(&self.0, Source::Fixed(text) if text.plain_text().is_empty())
    }
}

impl From<RichText> for Text {
    fn from(text: RichText) -> Self {
        Self(Source::Fixed(text))
    }
}

impl From<Message> for Text {
    fn from(message: Message) -> Self {
        Self(Source::Message(message))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        RichText::from(text).into()
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        RichText::from(text).into()
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}
