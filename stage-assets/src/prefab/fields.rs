//! The plain fields of a `Place`, listed once for reading, writing and overriding.

use stage_core::Place;

use super::cursor::{Cursor, Seen};
use super::values::Written;
use super::write::Writer;
use crate::Cause;

macro_rules! fields {
    ($($field:ident)*) => {
        #[derive(Clone, Copy)]
        #[expect(non_camel_case_types, reason = "each is spelt as in the file and in `Place`")]
        pub(super) enum Field {
            $($field,)*
            content,
            children,
        }

        pub(super) const ALL: &[Field] = &[$(Field::$field,)* Field::content, Field::children];
        pub(super) const NAMES: &[&str] = &[$(stringify!($field),)* "content", "children"];

        /// Reads the value of a plain field.
        pub(super) fn read(field: Field, cursor: &mut Cursor<'_>, place: &mut Place) -> Result<(), Cause> {
            match field {
                $(Field::$field => place.$field = Written::from_text(cursor.value()?),)*
                Field::content | Field::children => {}
            }
            Ok(())
        }

        pub(super) fn write(given: Seen, place: &Place, writer: &mut Writer) -> Result<(), Cause> {
            $(if given.has(Field::$field as usize) {
                writer.field(stringify!($field));
                writer.value(&place.$field.to_text())?;
            })*
            Ok(())
        }

        /// Copies the content, and each field that was not given.
        pub(super) fn inherit(given: Seen, from: &Place, to: &mut Place) {
            to.content.clone_from(&from.content);
            $(if !given.has(Field::$field as usize) {
                to.$field.clone_from(&from.$field);
            })*
        }

        /// The fields that differ, or the name of one that cannot be written.
        pub(super) fn differing(place: &Place, default: &Place) -> Result<Seen, &'static str> {
            let mut given = Seen::default();
            $(if place.$field != default.$field {
                place.$field.to_text().ok_or(stringify!($field))?;
                given.add(Field::$field as usize);
            })*
            Ok(given)
        }
    };
}

fields! {
    name pos rotation scale origin size color alpha blend flip_x flip_y visible layer depth y_sort
    clips pickable enabled
}
