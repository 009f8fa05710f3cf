use std::collections::BTreeMap;

use stage_core::Color;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Text, or the name of an enum's value.
    String(String),
    /// A whole number, or the number of an enum's value.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Yes or no.
    Bool(bool),
    /// A colour.
    Color(Color),
    /// The path of a file. In a loaded level it is ready to be loaded in its turn.
    File(String),
    /// The [`id`](crate::Object::id) of an object.
    Object(u32),
    /// The name of a class, and those of its members that were set or have a known default.
    Class(String, Properties),
    /// Several values.
    List(Vec<Value>),
    /// An item of a [`List`](Self::List) that was left empty, such as a reference to no object.
    /// It keeps the later items in their places.
    Unset,
    /// A place, in the same space as the [`pos`](crate::Object::pos) of an object.
    Point(stage_core::glam::Vec2),
    /// A part of a tileset's image.
    Tile(Box<crate::TileRect>),
    /// An entity of this level or of another.
    Entity(Box<crate::EntityRef>),
}

macro_rules! conversions {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(&str => String, String => String, i32 => Int, i64 => Int, f32 => Float, f64 => Float);
conversions!(bool => Bool, Color => Color);

/// Values by name. Each getter gives `None` for a value that is missing or of another type.
///
/// ```
/// let door = stage_level::Properties::new().with("locked", true).with("keys", 2);
/// assert_eq!(door.int("keys"), Some(2));
/// assert_eq!(door.float("speed").unwrap_or(1.5), 1.5);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, Value>);

impl Properties {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same with one more.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.set(name, value);
        self
    }

    /// Adds or replaces one.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<Value>) {
        self.0.insert(name.into(), value.into());
    }

    /// Takes one away.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.0.remove(name)
    }

    /// One of any type.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// All of them, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.0.values_mut()
    }

    /// A [`Value::String`].
    pub fn string(&self, name: &str) -> Option<&str> {
        let Value::String(text) = self.get(name)? else {
            return None;
        };
        Some(text)
    }

    /// A [`Value::Int`].
    pub fn int(&self, name: &str) -> Option<i64> {
        let &Value::Int(number) = self.get(name)? else {
            return None;
        };
        Some(number)
    }

    /// A [`Value::Float`] or a [`Value::Int`].
    pub fn float(&self, name: &str) -> Option<f32> {
        match *self.get(name)? {
            Value::Float(number) => Some(number as f32),
            Value::Int(number) => Some(number as f32),
            _ => None,
        }
    }

    /// A [`Value::Bool`].
    pub fn bool(&self, name: &str) -> Option<bool> {
        let &Value::Bool(flag) = self.get(name)? else {
            return None;
        };
        Some(flag)
    }

    /// A [`Value::Color`].
    pub fn color(&self, name: &str) -> Option<Color> {
        let &Value::Color(color) = self.get(name)? else {
            return None;
        };
        Some(color)
    }

    /// A [`Value::File`].
    pub fn file(&self, name: &str) -> Option<&str> {
        let Value::File(path) = self.get(name)? else {
            return None;
        };
        Some(path)
    }

    /// A [`Value::Object`].
    pub fn object(&self, name: &str) -> Option<u32> {
        let &Value::Object(id) = self.get(name)? else {
            return None;
        };
        Some(id)
    }

    /// The members of a [`Value::Class`].
    pub fn class(&self, name: &str) -> Option<&Self> {
        let Value::Class(_, members) = self.get(name)? else {
            return None;
        };
        Some(members)
    }

    /// A [`Value::List`].
    pub fn list(&self, name: &str) -> Option<&[Value]> {
        let Value::List(values) = self.get(name)? else {
            return None;
        };
        Some(values)
    }
}

#[cfg(feature = "tiled")]
impl Properties {
    /// Adds those of `base` that it lacks.
    pub(crate) fn inherit(&mut self, base: &Self) {
        for (name, value) in &base.0 {
            if !self.0.contains_key(name) {
                self.0.insert(name.clone(), value.clone());
            }
        }
    }

    /// Takes away those that are [`Value::Unset`], and gives the rest.
    pub(crate) fn drop_unset(&mut self) -> impl Iterator<Item = &mut Value> {
        self.0.retain(|_, value| !matches!(value, Value::Unset));
        self.0.values_mut()
    }
}
