//! What follows what. The words are in `assets/dialogue/`, in a file for each language.

use stage::ui::Message;

const PRICE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    Greeting,
    Warning,
    Offer,
    Thanks,
    Farewell,
}

impl Line {
    /// An argument stays text, so no name can hold markup.
    pub(crate) fn message(self, name: &str) -> Message {
        let key = match self {
            Self::Greeting => "greeting",
            Self::Warning => "warning",
            Self::Offer => "offer",
            Self::Thanks => "thanks",
            Self::Farewell => "farewell",
        };
        let message = Message::new(key).markup();
        message.with("name", name).with("price", PRICE)
    }

    /// The key of each answer, and the line that it leads to.
    pub(crate) fn answers(self) -> &'static [(&'static str, Self)] {
        match self {
            Self::Greeting => &[("ask-why", Self::Warning), ("ask-price", Self::Offer)],
            Self::Warning => &[("ask-price", Self::Offer)],
            Self::Offer => &[("buy", Self::Thanks), ("refuse", Self::Farewell)],
            Self::Thanks | Self::Farewell => &[("again", Self::Greeting)],
        }
    }
}
