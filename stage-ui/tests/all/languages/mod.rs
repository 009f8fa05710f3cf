//! Messages, from files to text.

mod bad_files;
mod chains;
mod formatting;

use stage_ui::{LanguageError, LanguageFile, Languages, Message};

/// Adds `text` as the file `name`.
fn add(languages: &mut Languages, tag: &str, name: &str, text: &str) -> Result<(), LanguageError> {
    languages.file_add(tag, LanguageFile::parse(name, text)?)
}

/// One file for each language, named after it.
pub(crate) fn languages_of(files: &[(&str, &str)]) -> Languages {
    let mut languages = Languages::default();
    for (tag, text) in files {
        add(&mut languages, tag, &format!("{tag}.ftl"), text).unwrap();
    }
    languages
}

/// What a player reads.
fn read(languages: &Languages, message: &Message) -> String {
    languages
        .format(message)
        .replace(['\u{2068}', '\u{2069}'], "")
}

fn say(languages: &Languages, key: &'static str) -> String {
    read(languages, &Message::new(key))
}

fn lines<T: ToString>(list: Vec<T>) -> Vec<String> {
    list.iter().map(T::to_string).collect()
}
