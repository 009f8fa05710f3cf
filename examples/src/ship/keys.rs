//! JSON objects as people type them: a key may be in any case, and a slip gets a warning.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A struct whose fields are all optional, in a file that other tools add their own keys to.
pub(super) trait Keys {
    /// Its fields, as serde names them.
    const KEYS: &[&str];
    /// What an error says should have been there.
    const EXPECTING: &str;
}

/// A `T`, and the keys that it was read from.
#[derive(Default)]
pub(super) struct Object<T> {
    pub(super) fields: T,
    keys: Vec<String>,
}

impl<T: Keys> Object<T> {
    /// Nobody can tell a misspelt key from another tool's, so this speaks up whenever a default
    /// stands in while a key goes unread. `what` is the object's name in the message.
    pub(super) fn warning(&self, what: &str) -> Option<String> {
        let given = self.keys.iter().map(String::as_str);
        let unread: Vec<_> = given.filter(|key| !T::KEYS.contains(key)).collect();
        let mut missing = T::KEYS.to_vec();
        missing.retain(|key| !self.keys.iter().any(|given| given == key));
        (!missing.is_empty() && !unread.is_empty()).then(|| {
            format!("{what} lacks {missing:?}, so defaults are used; it has {unread:?}, which the game does not read")
        })
    }
}

impl<'de, T: Keys + Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObjectVisitor(PhantomData))
    }
}

struct ObjectVisitor<T>(PhantomData<T>);

impl<'de, T: Keys + Deserialize<'de>> Visitor<'de> for ObjectVisitor<T> {
    type Value = Object<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTING)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Object<T>, A::Error> {
        let mut keys = Vec::new();
        let fields = T::deserialize(MapAccessDeserializer::new(Respelt {
            map,
            known: T::KEYS,
            keys: &mut keys,
        }))?;
        Ok(Object { fields, keys })
    }
}

/// Passes a map on with each known key in its own spelling, and lists the keys.
struct Respelt<'a, A> {
    map: A,
    known: &'a [&'a str],
    keys: &'a mut Vec<String>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Respelt<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Some(written) = self.map.next_key::<String>()? else {
            return Ok(None);
        };
        let plain = |key: &str| key.replace(['_', '-', ' '], "").to_lowercase();
        let known = self.known.iter().find(|key| plain(key) == plain(&written));
        let key = known.map_or(written, |&key| key.into());
        self.keys.push(key.clone());
        seed.deserialize(key.into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}
