//! The stored form of a time: seconds as a fraction in text, such as `"2"` or `"1/60"`, or `"never"`.
//!
//! A float would round it, and few formats hold an integer of 128 bits.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::time::{NEVER, SECOND, Time};

/// A time, to be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredTime(pub Time);

impl Serialize for StoredTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 == NEVER {
            return serializer.serialize_str("never");
        }
        let (mut divisor, mut rest) = (SECOND, self.0 % SECOND);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        match (self.0 / divisor, SECOND / divisor) {
            (whole, 1) => serializer.collect_str(&whole),
            (above, below) => serializer.collect_str(&format_args!("{above}/{below}")),
        }
    }
}

impl<'de> Deserialize<'de> for StoredTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = r#"exact seconds, such as "2", "1/60" or "never""#;
        let text = String::deserialize(deserializer)?;
        let time = parse(&text).map(Self);
        time.ok_or_else(|| Error::invalid_value(Unexpected::Str(&text), &EXPECTED))
    }
}

fn parse(text: &str) -> Option<Time> {
    if text == "never" {
        return Some(NEVER);
    }
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let below = (below.parse().ok()).filter(|&below| SECOND.is_multiple_of(below))?;
    above.parse::<Time>().ok()?.checked_mul(SECOND / below)
}
