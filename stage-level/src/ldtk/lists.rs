//! The parts of LDtk's JSON that can grow without end. Three bytes of text can make an item of
//! hundreds, so their memory is counted as they are parsed.

use std::cell::Cell;
use std::fmt;
use std::ops::Deref;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use stage_assets::{Cause, Limits, json_text};

/// A file may parse into this many times the limit on its text. IntGrid values alone take two.
const GROWTH: u64 = 4;

thread_local! {
    /// The bytes that the parse in progress may still take, or `None` once it has asked for more.
    /// Serde's derives have no other way to pass them down.
    static LEFT: Cell<Option<u64>> = const { Cell::new(Some(0)) };
}

/// Reads a whole file, within the limits.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str, limits: &Limits) -> Result<T, Cause> {
    LEFT.set(Some(limits.text_bytes.saturating_mul(GROWTH)));
    json_text::parse(text).map_err(|cause| match cause {
        Cause::Syntax { line, .. } if LEFT.get().is_none() => Cause::TooLarge {
            found: format!(
                "lists that take over {GROWTH} times the limit in memory, on line {line}"
            ),
            limit: "text_bytes",
            allowed: limits.text_bytes,
        },
        other => other,
    })
}

fn spend<E: Error>(bytes: u64) -> Result<(), E> {
    LEFT.set(LEFT.get().and_then(|left| left.checked_sub(bytes)));
    LEFT.get().map(drop).ok_or_else(|| E::custom("too large"))
}

/// An array, or `null` for an empty one.
pub(super) struct List<T>(Vec<T>);

impl<T> List<T> {
    pub(super) fn take(&mut self) -> Vec<T> {
        std::mem::take(&mut self.0)
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            spend(size_of::<T>() as u64)?;
            self.0.push(item);
        }
        self.0.shrink_to_fit();
        Ok(self)
    }
}

/// JSON of any shape, such as the value of a field.
#[derive(Default)]
pub(super) struct AnyJson(pub(super) serde_json::Value);

impl<'de> Deserialize<'de> for AnyJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        if text.starts_with(['[', '{']) {
            // The first block of a map or of a vector, and an item with room to grow.
            let weights = text.bytes().map(|byte| match byte {
                b'{' => 640,
                b'[' => 128,
                b',' | b':' => 64,
                _ => 0,
            });
            spend(weights.sum())?;
        }
        let unreadable = "this value is nested too deeply, or has a bad number or escape";
        (serde_json::from_str(text).map(Self)).map_err(|_| Error::custom(unreadable))
    }
}
