use std::borrow::Cow;

use stage_core::{StateHash, StateHasher};

/// Something to say in the player's language: the key of a message, and its arguments.
///
/// A widget or a label that is given one changes when the language does.
/// [`Languages::format`](crate::Languages::format) makes a `String` of it.
///
/// ```
/// use stage_ui::Message;
///
/// let found = Message::new("found")
///     .with("hero", "Ada")
///     .with("count", 3)
///     .with("item", Message::new("item-key"));
/// assert_eq!(found.key(), "found");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    key: Cow<'static, str>,
    /// Sorted by name, so that the order of the calls changes neither equality nor the hash.
    pub(super) arguments: Vec<(Cow<'static, str>, Argument)>,
    markup: bool,
}

impl Message {
    /// The message with this key. `save.tooltip` is the attribute `tooltip` of the message `save`.
    pub fn new(key: impl Into<Cow<'static, str>>) -> Self {
        Self {
            key: key.into(),
            arguments: Vec::new(),
            markup: false,
        }
    }

    /// The same with a value for `$name`: a number, text, a `bool` or another message.
    #[must_use]
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Argument>) -> Self {
        let (name, value) = (name.into(), value.into());
        match (self.arguments).binary_search_by(|(known, _)| known.cmp(&name)) {
            Ok(index) => self.arguments[index].1 = value,
            Err(index) => self.arguments.insert(index, (name, value)),
        }
        self
    }

    /// Says that its translations hold rich-text markup. Its arguments are never read as markup, so
    /// a player's name stays text, also as the value in a tag.
    #[must_use]
    pub fn markup(mut self) -> Self {
        self.markup = true;
        self
    }

    /// What it is called in the language files.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Whether it is formatted as markup, and not as plain text.
    pub fn is_markup(&self) -> bool {
        self.markup
    }
}

impl StateHash for Message {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.key(), self.markup, self.arguments.len()));
        for (name, Argument(value)) in &self.arguments {
            match value {
                Value::Number(number) => hasher.add(&(&**name, 0_u8, number)),
                Value::Text(text) => hasher.add(&(&**name, 1_u8, text)),
                Value::Message(message) => hasher.add(&(&**name, 2_u8, message)),
            };
        }
    }
}

/// The value of one of a [`Message`]'s arguments.
///
/// A number chooses among plural forms. Text chooses the variant of that name, and a `bool` is the
/// text `true` or `false`. A message is put into the same language as the one that holds it, if that
/// language has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument(pub(super) Value);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Number(f64),
    Text(String),
    Message(Message),
}

impl Argument {
    fn number(number: f64) -> Self {
        // A NaN would never equal itself, so its label would be set again on every tick.
        if number.is_finite() {
            Self(Value::Number(number + 0.0))
        } else {
            number.to_string().into()
        }
    }

    /// Fluent's numbers are doubles, so a larger integer keeps its digits only as text.
    fn integer(integer: i128) -> Self {
        if integer.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS {
            Self::number(integer as f64)
        } else {
            integer.to_string().into()
        }
    }
}

macro_rules! argument_from {
    ($($($type:ty),+ => |$value:ident| $make:expr;)+) => {$($(
        impl From<$type> for Argument {
            fn from($value: $type) -> Self {
                $make
            }
        }
    )+)+};
}

argument_from! {
    u8, u16, u32, u64, i8, i16, i32, i64 => |value| Self::integer(value.into());
    usize, isize => |value| Self::integer(value as i128);
    f64 => |value| Self::number(value);
    // Widened by its bits, 0.1 would print as 0.10000000149011612.
    f32 => |value| Self::number(value.to_string().parse().unwrap_or(value.into()));
    String => |value| Self(Value::Text(value));
    &str, &String, bool, char => |value| value.to_string().into();
    Message => |value| Self(Value::Message(value));
}
