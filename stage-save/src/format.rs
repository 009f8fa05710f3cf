//! The stored form: `(version: N, value: ...)` in RON.

use std::cell::Cell;
use std::fmt;

use ron::ser::PrettyConfig;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{OldSave, Save, SaveError, SaveErrorKind};

const LIMIT_MIB: usize = 16;
/// The most bytes in a save.
pub(crate) const LIMIT: usize = LIMIT_MIB << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct Envelope<T> {
    version: u32,
    value: T,
}

/// `place` is how messages name the save.
pub(crate) fn encode<T: Save>(value: &T, place: &str) -> Result<String, SaveError> {
    let refuse = |cause: fmt::Arguments| {
        let message = format_args!("cannot store {place}: {cause}");
        SaveError::new(SaveErrorKind::Unstorable, message)
    };
    let version = T::VERSION;
    let style = PrettyConfig::new().new_line("\n").compact_arrays(true);
    let mut text = ron::ser::to_string_pretty(&Envelope { version, value }, style)
        .map_err(|error| refuse(format_args!("{}", explain(&error))))?;
    // ron writes the char '\r' bare, and it would load as a line end.
    text = text.replace('\r', "\\r") + "\n";
    if text.len() > LIMIT {
        return Err(refuse(format_args!("it is larger than {LIMIT_MIB} MiB")));
    }
    // RON writes values that it cannot read, and so do lopsided serde attributes.
    match ron::from_str::<Envelope<T>>(&text) {
        Ok(_) => Ok(text),
        Err(error) => Err(refuse(format_args!(
            "it would not load again: {}",
            explain(&error.code)
        ))),
    }
}

pub(crate) fn decode<T: Save>(bytes: &[u8], place: &str) -> Result<T, SaveError> {
    let corrupt = |cause: &str| {
        let message = format_args!("{place} is corrupt: {cause}");
        SaveError::new(SaveErrorKind::Corrupt, message)
    };
    let (text, _, broken) = encoding_rs::UTF_8.decode(bytes);
    // A string typed over several lines must not depend on the editor's line ends.
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let version = version_of(&text);

    // This comes first: what looks like damage may be a form that only a newer game knows.
    if let Ok(version) = version
        && version > u64::from(T::VERSION)
    {
        return Err(SaveError::new(
            SaveErrorKind::Newer,
            format_args!(
                "{place} is version {version}, from a newer game; this one reads up to version {}",
                T::VERSION
            ),
        ));
    }
    if bytes.len() > LIMIT {
        return Err(corrupt(&format!("it is larger than {LIMIT_MIB} MiB")));
    }
    if broken {
        return Err(corrupt("it is not text in UTF-8 or UTF-16"));
    }
    if text.trim().is_empty() {
        return Err(corrupt("it is empty"));
    }
    let version = version.map_err(|cause| corrupt(&cause))? as u32;
    if version == T::VERSION {
        return value_of(&text).map_err(|cause| corrupt(&cause));
    }
    let old = OldSave::new(version, text.clone(), place);
    T::migrate(old).map_err(|error| match value_of::<IgnoredAny>(&text) {
        Ok(_) => SaveError::new(SaveErrorKind::Migration, error),
        Err(cause) => corrupt(&cause),
    })
}

pub(crate) fn value_of<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let envelope: Envelope<T> = ron::from_str(text).map_err(|error| locate(&error))?;
    Ok(envelope.value)
}

/// Reads no further than the version, so that nothing after it can hide it.
fn version_of(text: &str) -> Result<u64, String> {
    let found = Cell::new(None);
    let mut reader = ron::Deserializer::from_str(text).map_err(|error| locate(&error))?;
    let outcome = reader.deserialize_struct("Save", &["version", "value"], FindVersion(&found));
    match (found.get(), outcome) {
        (Some(version), _) => Ok(version),
        (None, Ok(())) => Err("it has no `version`".into()),
        (None, Err(error)) => Err(locate(&reader.span_error(error))),
    }
}

/// Answers through a cell, as the reader fails a struct that is left half read.
struct FindVersion<'a>(&'a Cell<Option<u64>>);

impl<'de> Visitor<'de> for FindVersion<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a version and a value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier, rename_all = "lowercase")]
        enum Field {
            Version,
            #[serde(other)]
            Other,
        }
        while let Some(field) = fields.next_key()? {
            if let Field::Version = field {
                self.0.set(Some(fields.next_value()?));
                break;
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

fn locate(error: &ron::error::SpannedError) -> String {
    let at = error.span.start;
    let cause = explain(&error.code);
    format!("line {}, column {}: {cause}", at.line, at.col)
}

fn explain(error: &ron::Error) -> String {
    // ron's own advice here is to change a setting that users cannot reach.
    if *error == ron::Error::ExceededRecursionLimit {
        return "values are nested too deeply".into();
    }
    // A message can quote the file, at any length.
    let mut message: String = error.to_string().chars().take(300).collect();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    message
}
