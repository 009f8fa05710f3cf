//! The plain fields of a `Place`, listed once for reading, writing and overriding.

use serde::Deserialize;
use serde::de::MapAccess;
use stage_core::Place;

use super::values::Written;
use super::write::Writer;
use crate::Cause;

/// The fields that a node spells out.
#[derive(Clone, Copy, Default)]
pub(super) struct Given(u32);

impl Given {
    pub(super) fn has(self, field: Field) -> bool {
        self.0 & 1 << field as u32 != 0
    }

    pub(super) fn set(&mut self, field: Field, given: bool) {
        self.0 = self.0 & !(1 << field as u32) | u32::from(given) << field as u32;
    }
}

macro_rules! fields {
    ($($field:ident)*) => {
        #[derive(Clone, Copy, Debug, Deserialize)]
        #[serde(field_identifier)]
        #[expect(non_camel_case_types, reason = "each is spelt as in the file and in `Place`")]
        pub(super) enum Field {
            $($field,)*
            content,
            children,
        }

        pub(super) const NAMES: &[&str] = &[$(stringify!($field),)* "content", "children"];

        /// Reads the value of a plain field.
        pub(super) fn read<'de, A: MapAccess<'de>>(
            field: Field,
            map: &mut A,
            place: &mut Place,
        ) -> Result<(), A::Error> {
            match field {
                $(Field::$field => place.$field = Written::from_text(map.next_value()?),)*
                Field::content | Field::children => {}
            }
            Ok(())
        }

        pub(super) fn write(given: Given, place: &Place, writer: &mut Writer) -> Result<(), Cause> {
            $(if given.has(Field::$field) {
                writer.field(stringify!($field));
                writer.value(&place.$field.to_text())?;
            })*
            Ok(())
        }

        pub(super) fn copy(given: Given, from: &Place, to: &mut Place) {
            $(if given.has(Field::$field) {
                to.$field.clone_from(&from.$field);
            })*
        }

        /// The fields that differ, or the name of one that cannot be written.
        pub(super) fn differing(place: &Place, default: &Place) -> Result<Given, &'static str> {
            let mut given = Given::default();
            $(if place.$field != default.$field {
                place.$field.to_text().ok_or(stringify!($field))?;
                given.set(Field::$field, true);
            })*
            Ok(given)
        }
    };
}

fields! {
    name pos rotation scale origin size color alpha blend flip_x flip_y visible layer depth y_sort
    clips pickable enabled
}
