//! The fields of a node. Those of a `Place` are listed once for reading, writing and overriding.

use stage_core::Place;

use super::Node;
use super::values::Written;
use super::write::Writer;
use crate::Cause;
use crate::ron_text::{Cursor, Seen};

macro_rules! fields {
    ($($field:ident)*; $($effect:ident)*) => {
        #[derive(Clone, Copy)]
        #[expect(non_camel_case_types, reason = "each is spelt as in the file and in `Place`")]
        pub(super) enum Field {
            $($field,)*
            content,
            children,
            $($effect,)*
        }

        pub(super) const ALL: &[Field] = &[$(Field::$field,)* Field::content, Field::children, $(Field::$effect,)*];
        pub(super) const NAMES: &[&str] = &[$(stringify!($field),)* "content", "children", $(stringify!($effect),)*];

        /// Reads the value of any field but the content and the children.
        pub(super) fn read(field: Field, cursor: &mut Cursor<'_>, node: &mut Node) -> Result<(), Cause> {
            match field {
                $(Field::$field => node.place.$field = Written::from_text(cursor.value()?),)*
                $(Field::$effect)|* => {
                    node.effects.get_or_insert_default().read(NAMES[field as usize], cursor)?
                }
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
    clips pickable enabled;
    material values overlay normal_map sway depth_cue group posts light occluder
}
