//! Objects and arrays, cut into their values. Each is given up once it has more than it may.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::Raw;

/// The members of an object, or `None` if `raw` is no object or has over `most`. `count` says which.
pub(super) fn members<'a>(
    raw: Raw<'a>,
    most: u64,
    count: &mut u64,
) -> Option<BTreeMap<String, Raw<'a>>> {
    let mut reader = serde_json::Deserializer::from_str(raw.get());
    reader.deserialize_map(Object(most, count)).ok()
}

/// The same for the items of an array.
pub(super) fn items<'a>(raw: Raw<'a>, most: u64, count: &mut u64) -> Option<Vec<Raw<'a>>> {
    let mut reader = serde_json::Deserializer::from_str(raw.get());
    reader.deserialize_seq(Array(most, count)).ok()
}

struct Object<'a>(u64, &'a mut u64);

impl<'de> Visitor<'de> for Object<'_> {
    type Value = BTreeMap<String, Raw<'de>>;

    fn expecting(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut values = BTreeMap::new();
        while *self.1 <= self.0
            && let Some((key, value)) = object.next_entry()?
        {
            *self.1 += 1;
            values.insert(key, value);
        }
        Ok(values)
    }
}

struct Array<'a>(u64, &'a mut u64);

impl<'de> Visitor<'de> for Array<'_> {
    type Value = Vec<Raw<'de>>;

    fn expecting(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut values = Vec::new();
        while *self.1 <= self.0
            && let Some(value) = array.next_element()?
        {
            *self.1 += 1;
            values.push(value);
        }
        Ok(values)
    }
}
