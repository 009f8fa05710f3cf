//! The values of uniforms, as they are written.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use stage_core::Material;
use stage_core::shader::{UniformType, Value};

use crate::Cause;
use crate::ron_text::{ColorText, Finite};

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum ValueText {
    Number(Finite),
    Flag(bool),
    Color(ColorText),
    /// A vector, a matrix or an array. Only the order of the numbers counts.
    List(Vec<Self>),
}

impl ValueText {
    /// A material holds no number that is not finite.
    pub(super) fn of(value: &Value) -> Self {
        let number = |&number| Self::Number(Finite(number));
        match value.as_slice() {
            [one] => number(one),
            all => Self::List(all.iter().map(number).collect()),
        }
    }

    /// The value for one of a material's uniforms, or why there is none.
    pub(super) fn build(&self, material: &Material, name: &str) -> Result<Value, Cause> {
        let uniform = material.shader().uniform(name);
        let array = uniform.filter(|uniform| uniform.array_len.is_some());
        let has_alpha = array.is_none_or(|array| array.kind != UniformType::Vec3);
        let mut numbers = Vec::new();
        self.flatten(has_alpha, &mut numbers);
        let value = match numbers[..] {
            _ if array.is_some() => Value::List(numbers),
            [x] => x.into(),
            [x, y] => [x, y].into(),
            [x, y, z] => [x, y, z].into(),
            [x, y, z, w] => [x, y, z, w].into(),
            _ => Value::List(numbers),
        };
        check(material, name, &value).map(|()| value)
    }

    pub(super) fn number_count(&self) -> usize {
        match self {
            Self::Number(_) | Self::Flag(_) => 1,
            Self::Color(_) => 4,
            Self::List(items) => items.iter().map(Self::number_count).sum(),
        }
    }

    fn flatten(&self, has_alpha: bool, numbers: &mut Vec<f32>) {
        match self {
            Self::Number(number) => numbers.push(number.0),
            Self::Flag(flag) => numbers.push(f32::from(*flag)),
            Self::Color(ColorText(color)) => {
                numbers.extend([color.r, color.g, color.b]);
                numbers.extend(has_alpha.then_some(color.a));
            }
            Self::List(items) => items
                .iter()
                .for_each(|item| item.flatten(has_alpha, numbers)),
        }
    }
}

/// Whether a material has a uniform that takes this value.
pub(super) fn check(material: &Material, name: &str, value: &Value) -> Result<(), Cause> {
    let changed = material.clone().with(name, value.clone());
    changed
        .map(drop)
        .map_err(|error| Cause::Invalid(error.to_string()))
}

impl<'de> Deserialize<'de> for ValueText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // An array of matrices of columns.
        ValueVisitor { lists_left: 3 }.deserialize(deserializer)
    }
}

#[derive(Clone, Copy)]
struct ValueVisitor {
    lists_left: u8,
}

impl<'de> DeserializeSeed<'de> for ValueVisitor {
    type Value = ValueText;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<ValueText, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = ValueText;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r##"a number, true or false, a colour such as "#ff8000", or a list of those"##)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<ValueText, E> {
        Ok(ValueText::Flag(flag))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<ValueText, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<ValueText, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<ValueText, E> {
        Finite::deserialize((number as f32).into_deserializer()).map(ValueText::Number)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<ValueText, E> {
        ColorText::deserialize(text.into_deserializer()).map(ValueText::Color)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<ValueText, A::Error> {
        let too_deep = || Error::custom("the lists of a value nest at most 3 deep");
        let lists_left = self.lists_left.checked_sub(1).ok_or_else(too_deep)?;
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Self { lists_left })? {
            items.push(item);
        }
        Ok(ValueText::List(items))
    }
}

/// Things by name. A name that is given twice is an error.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(in crate::prefab) struct Table<T>(pub(in crate::prefab) BTreeMap<String, T>);

impl<T> Table<T> {
    pub(in crate::prefab) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TableVisitor(PhantomData))
    }
}

struct TableVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TableVisitor<T> {
    type Value = Table<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a map such as {"name": ...}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Table<T>, A::Error> {
        let mut table = BTreeMap::new();
        while let Some(name) = entries.next_key::<String>()? {
            if table.contains_key(&name) {
                return Err(Error::custom(format_args!("{name:?} is given twice")));
            }
            table.insert(name, entries.next_value()?);
        }
        Ok(Table(table))
    }
}
