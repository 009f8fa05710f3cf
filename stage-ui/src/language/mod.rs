//! Text in the player's language.
//!
//! A [`Message`] names what to say, and [`Languages`] says it. Both are always compiled, so that
//! widgets need know nothing of the feature `fluent`. Only that feature can load a language.

#[cfg(not(feature = "fluent"))]
mod absent;
mod draft;
mod error;
#[cfg(feature = "fluent")]
mod fluent;
mod labels;
mod languages;
mod message;
mod missing;
mod tag;

#[cfg(not(feature = "fluent"))]
use absent::Language;
pub use error::LanguageError;
#[cfg(feature = "fluent")]
use fluent::Language;
#[cfg(feature = "fluent")]
pub use fluent::LanguageFile;
pub(crate) use labels::hash_label_messages;
pub use labels::{refresh_label_messages, set_label_message};
pub use languages::Languages;
pub use message::{Argument, Message};
pub use missing::{MissingCause, MissingMessage};
