//! Typewriter text: a label that shows only its first characters.

use stage_core::{NodeId, Stage};
use unicode_segmentation::UnicodeSegmentation;

use crate::label::{label_mut, label_of};
use crate::paragraphs::is_invisible;
use crate::{Fonts, Label, TextError};

impl Label {
    /// How many characters it shows, as [`Fonts::set_reveal`] set it.
    pub fn reveal(&self) -> Option<usize> {
        self.extras.as_ref()?.reveal
    }

    /// The least count that shows all of it.
    pub fn reveal_len(&self) -> usize {
        character_ends(&self.text).count()
    }

    /// The start of its text that shows. Look at its last character to pause at a full stop, or to
    /// play a sound.
    pub fn revealed_text(&self) -> &str {
        let Some(count) = self.reveal() else {
            return &self.text;
        };
        let mut ends = std::iter::once(0).chain(character_ends(&self.text));
        match (ends.nth(count), ends.next()) {
            (Some(end), Some(_)) => &self.text[..end],
            _ => &self.text,
        }
    }

    /// Whether its reveal count lets all of its text show.
    pub fn is_revealed(&self) -> bool {
        self.revealed_text().len() == self.text().len()
    }
}

impl Fonts {
    /// Shows only the first `count` characters of a label, or all of them for `None`.
    ///
    /// The label keeps the size and the lines of its whole text, and nothing is laid out. A
    /// character is a grapheme or an image, in the order of the text. Spaces and line ends count,
    /// and invisible marks such as soft hyphens and bidi isolates do not. The count stays when the
    /// text changes.
    ///
    /// ```
    /// # #[cfg(feature = "default-font")] {
    /// # use stage_core::{Stage, glam::Vec2};
    /// # use stage_text::{Fonts, Label, TextStyle};
    /// # let (mut stage, mut fonts) = (Stage::new(), Fonts::new());
    /// let line = fonts.label_add(&mut stage, None, Vec2::ZERO, "Hello", &TextStyle::default())?;
    /// fonts.set_reveal(&mut stage, line, Some(2))?;
    /// assert_eq!(stage.data::<Label>(line).map(Label::revealed_text), Some("He"));
    /// # }
    /// # Ok::<(), stage_text::TextError>(())
    /// ```
    pub fn set_reveal(
        &mut self,
        stage: &mut Stage,
        node: NodeId,
        count: Option<usize>,
    ) -> Result<(), TextError> {
        if label_of(stage, node)?.reveal() == count {
            return Ok(());
        }
        let label = label_mut(stage, node)?;
        let shown = label.revealed_text().len();
        label.extras.get_or_insert_default().reveal = count;
        label.shown.has_moved |= label.revealed_text().len() != shown;
        Ok(())
    }
}

/// The byte after each grapheme that counts.
fn character_ends(text: &str) -> impl Iterator<Item = usize> {
    let graphemes = text.grapheme_indices(true);
    graphemes.filter_map(|(at, grapheme)| (!is_invisible(grapheme)).then_some(at + grapheme.len()))
}
