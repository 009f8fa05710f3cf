use std::fmt;
use std::sync::{Arc, Mutex};

use stage_core::StateHasher;
use stage_text::{Markup, RichText};

use super::draft::Draft;
use super::{Language, LanguageError, Message, MissingCause, MissingMessage, tag};

/// A game's translations, and which of them the player has chosen.
///
/// Files are added with the feature `fluent`. Until then, every message shows its key. A clone is
/// cheap, and can be set to another language without changing the original.
///
/// ```
/// # #[cfg(feature = "fluent")] {
/// use stage_ui::{LanguageFile, Languages, Message};
///
/// let mut languages = Languages::default();
/// languages.file_add("en", LanguageFile::parse("en.ftl", "play = Play\nquit = Quit")?)?;
/// languages.file_add("pt", LanguageFile::parse("pt.ftl", "play = Jogar")?)?;
///
/// languages.set_current("pt-BR")?;
/// assert_eq!(languages.format(&Message::new("play")), "Jogar");
/// assert_eq!(languages.format(&Message::new("quit")), "Quit");
/// assert_eq!(languages.format(&Message::new("credits")), "credits");
/// # }
/// # Ok::<(), stage_ui::LanguageError>(())
/// ```
#[derive(Clone, Default)]
pub struct Languages {
    /// In the order of their first files.
    pub(super) loaded: Arc<[Arc<Language>]>,
    /// The tag as it was asked for, since a closer match may be loaded later.
    wanted: Option<Arc<str>>,
    /// `None` stands for the first language.
    fallbacks: Option<Arc<[String]>>,
    /// Where a message is looked for, in order. It follows from the fields above.
    chain: Arc<[Arc<Language>]>,
    revision: u64,
    pub(super) missed: Arc<Mutex<Vec<MissingMessage>>>,
}

impl Languages {
    /// The text of a message, from the first language of the [`chain`](Self::chain) that has it.
    /// If none does, it is the message's key. For a [markup](Message::markup) message it is markup,
    /// in whose tags an argument is percent-encoded; [`format_rich`](Self::format_rich) keeps it exact.
    ///
    /// An argument amid other text lies between the invisible marks U+2068 and U+2069, so that a
    /// name in Arabic cannot reorder the English around it.
    pub fn format(&self, message: &Message) -> String {
        let draft = self.draft(message);
        match message.is_markup() {
            true => draft.to_markup(),
            false => draft.to_plain(),
        }
    }

    pub(super) fn draft(&self, message: &Message) -> Draft {
        let mut chain = self.chain.iter();
        let found = chain.find_map(|language| language.format(message, self));
        found.unwrap_or_else(|| {
            let language = self.current().unwrap_or("und");
            self.note_missing(language, message.key(), MissingCause::NoMessage);
            Draft::quote(message.key())
        })
    }

    /// As [`format`](Self::format), as the text of a label. A [markup](Message::markup) message is
    /// read with the names in `markup`.
    ///
    /// A translator's mistake must not end a game, so broken markup is shown as plain text, and
    /// [`missing`](Self::missing) lists it.
    pub fn format_rich(&self, message: &Message, markup: &Markup) -> RichText {
        let draft = self.draft(message);
        if !message.is_markup() {
            return draft.to_plain().into();
        }
        draft.to_rich(markup).unwrap_or_else(|error| {
            let source = self
                .chain
                .iter()
                .find(|language| language.has(message.key()));
            let language = source.map_or("und", |language| language.tag());
            self.note_missing(
                language,
                message.key(),
                MissingCause::BadMarkup(error.to_string()),
            );
            draft.to_plain().into()
        })
    }

    /// Whether any language of the chain has a message, such as an optional line of dialogue.
    pub fn has(&self, key: &str) -> bool {
        self.chain.iter().any(|language| language.has(key))
    }

    /// The tag of the language in use, which is one of those [`available`](Self::available). At
    /// first it is the one that was loaded first.
    pub fn current(&self) -> Option<&str> {
        self.chain().next()
    }

    /// Changes the language. Widgets and labels with messages follow.
    ///
    /// Letter case does not matter, and `pt_BR` is `pt-BR`. If that is not loaded, `pt` serves. If
    /// neither is, it is an error and nothing changes.
    pub fn set_current(&mut self, tag: &str) -> Result<(), LanguageError> {
        self.check_loaded(tag)?;
        self.wanted = Some(tag.into());
        self.update_chain();
        Ok(())
    }

    /// Says where to look for a message that the current language lacks, in order. By default that
    /// is the language that was loaded first. With an empty list, such a message shows its key.
    pub fn set_fallbacks(&mut self, tags: &[&str]) -> Result<(), LanguageError> {
        tags.iter().try_for_each(|tag| self.check_loaded(tag))?;
        self.fallbacks = Some(tags.iter().map(|&tag| tag.into()).collect());
        self.update_chain();
        Ok(())
    }

    /// The tags of the loaded languages, in the order in which they were first added.
    pub fn available(&self) -> impl Iterator<Item = &str> {
        self.loaded.iter().map(|language| language.tag())
    }

    /// The languages in which a message is looked for, in order: `pt-BR`, `pt`, then the fallbacks.
    pub fn chain(&self) -> impl Iterator<Item = &str> {
        self.chain.iter().map(|language| language.tag())
    }

    /// Whether the current language is written from right to left, as Arabic and Hebrew are.
    pub fn is_right_to_left(&self) -> bool {
        self.current().is_some_and(tag::is_right_to_left)
    }

    /// Changes whenever any message may have. It is a hash of the chain's files and not a count,
    /// so it also holds when a game puts another `Languages` in place of this one.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The loaded languages that `tag` is within, closest first.
    pub(super) fn lineage(&self, tag: &str) -> Vec<&Arc<Language>> {
        let mut lineage: Vec<&Arc<Language>> = Vec::new();
        for parent in (self.loaded.iter()).filter(|parent| tag::is_within(tag, parent.tag())) {
            let closer = lineage.partition_point(|other| other.tag().len() > parent.tag().len());
            lineage.insert(closer, parent);
        }
        lineage
    }

    pub(super) fn update_chain(&mut self) {
        let first = self.available().next();
        let listed = self.fallbacks.iter().flat_map(|tags| tags.iter());
        let tags = (self.wanted.as_deref().or(first).into_iter())
            .chain(listed.map(String::as_str))
            .chain(first.filter(|_| self.fallbacks.is_none()));
        let (mut chain, mut hasher) = (Vec::new(), StateHasher::new());
        for language in tags.flat_map(|tag| self.lineage(tag)) {
            if !chain.iter().any(|known| Arc::ptr_eq(known, language)) {
                hasher.add(&language.content_hash());
                chain.push(Arc::clone(language));
            }
        }
        (self.chain, self.revision) = (chain.into(), hasher.finish());
    }

    fn check_loaded(&self, tag: &str) -> Result<(), LanguageError> {
        if self.lineage(tag).is_empty() {
            return Err(LanguageError::NotLoaded {
                tag: tag.into(),
                available: self.available().map(String::from).collect(),
            });
        }
        Ok(())
    }
}

impl fmt::Debug for Languages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Languages")
            .field("available", &self.available().collect::<Vec<_>>())
            .field("chain", &self.chain().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
