//! Finds an added font by the name that an editor knows it by.

use cosmic_text::skrifa::MetadataProvider;
use cosmic_text::skrifa::attribute::Style;
use cosmic_text::skrifa::string::StringId;

use crate::{Font, FontId, Fonts};

impl Fonts {
    /// The added font of a family, such as "Liberation Sans", that is nearest to a style.
    ///
    /// Case, spaces and punctuation do not matter. The name of the file that a font was loaded
    /// from counts too, without its extension, which serves a bitmap font. No style is faked: a
    /// family with no bold font gives the one that it has.
    pub fn font_named(&self, family: &str, bold: bool, italic: bool) -> Option<FontId> {
        let wanted = folded(family.chars());
        if wanted.is_empty() {
            return None;
        }
        let added = self.library.added.iter().enumerate();
        let members = added.filter(|(_, font)| font.is_of_family(&wanted));
        let (index, _) = members.min_by_key(|(_, font)| {
            let (weight, slants) = font.weight_and_slant();
            (
                slants != italic,
                weight.abs_diff(if bold { 700 } else { 400 }),
            )
        })?;
        Some(self.id_at(index))
    }
}

impl Font {
    fn is_of_family(&self, wanted: &str) -> bool {
        let file = self
            .path
            .as_deref()
            .and_then(|path| path.rsplit('/').next());
        let stem = file.map(|name| name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        stem.is_some_and(|stem| folded(stem.chars()) == wanted)
            || self.tables().is_some_and(|tables| {
                let kinds = [StringId::FAMILY_NAME, StringId::TYPOGRAPHIC_FAMILY_NAME];
                let mut names = kinds
                    .into_iter()
                    .flat_map(|id| tables.localized_strings(id));
                names.any(|name| folded(name.chars()) == wanted)
            })
    }

    fn weight_and_slant(&self) -> (u32, bool) {
        let found = self.tables().map(|tables| tables.attributes());
        let found = found.unwrap_or_default();
        (found.weight.value() as u32, found.style != Style::Normal)
    }
}

fn folded(name: impl Iterator<Item = char>) -> String {
    let letters = name.filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
