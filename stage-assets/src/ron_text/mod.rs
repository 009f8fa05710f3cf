//! Reading RON with the place of each mistake. Prefabs and the themes of `stage-ui` share it, so
//! both take the same spellings and give the same errors.

mod cursor;
mod values;

use ron::extensions::Extensions;

pub use cursor::{Cursor, Seen, error_at};
pub use values::{ColorText, Finite};

/// `mask: 1` for `mask: Some(1)`, and `Sprite(image: ..)` for `Sprite((image: ..))`.
pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}
