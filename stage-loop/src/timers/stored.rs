//! The stored form of timers. Users' saves hold it.

use std::collections::BTreeSet;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Clock, Timer, TimerId, Timers};
use crate::seconds::SECOND;

/// The decimal places of a time.
const PLACES: usize = SECOND.ilog10() as usize;

/// No game starts this many timers, and what is left above it cannot be used up.
const MAX_STARTED: u64 = u64::MAX / 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Timers", deny_unknown_fields)]
struct StoredTimers<T> {
    /// How many were ever started, which is the highest id so far.
    started: u64,
    game: StoredClock<T>,
    real: StoredClock<T>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Clock", deny_unknown_fields)]
struct StoredClock<T> {
    now: Seconds,
    timers: Vec<StoredTimer<T>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Timer", deny_unknown_fields)]
struct StoredTimer<T> {
    id: TimerId,
    due: Seconds,
    /// Its delay, or its period.
    wait: Seconds,
    repeats: bool,
    value: T,
}

impl<T: Serialize> Serialize for Timers<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredTimers {
            started: self.next_id,
            game: StoredClock::of(&self.game),
            real: StoredClock::of(&self.real),
        };
        stored.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Timers<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredTimers::deserialize(deserializer)?;
        stored.check().map_err(Error::custom)?;
        Ok(Self {
            game: stored.game.into_clock(),
            real: stored.real.into_clock(),
            next_id: stored.started,
        })
    }
}

impl<T> StoredTimers<T> {
    fn check(&self) -> Result<(), String> {
        let started = self.started;
        if started > MAX_STARTED {
            return Err(format!("{started} timers cannot have been started"));
        }
        let mut ids = BTreeSet::new();
        for timer in self.game.timers.iter().chain(&self.real.timers) {
            let TimerId(id) = timer.id;
            if !(1..=started).contains(&id) {
                return Err(format!(
                    "timer {id} is not among the {started} that were started"
                ));
            }
            if !ids.insert(id) {
                return Err(format!("two timers have the id {id}"));
            }
            if timer.repeats && timer.wait.0 < SECOND / 1_000_000 {
                return Err(format!(
                    "timer {id} repeats more often than once a microsecond"
                ));
            }
        }
        Ok(())
    }
}

impl<'a, T> StoredClock<&'a T> {
    fn of(clock: &'a Clock<T>) -> Self {
        let store = |timer: &'a Timer<T>| StoredTimer {
            id: timer.id,
            due: Seconds(timer.due),
            wait: Seconds(timer.wait),
            repeats: timer.repeats,
            value: &timer.value,
        };
        let mut timers: Vec<_> = clock.timers.iter().map(store).collect();
        // The order of the heap depends on its past, and equal timers should give equal files.
        timers.sort_unstable_by_key(|timer| timer.id);
        Self {
            now: Seconds(clock.now),
            timers,
        }
    }
}

impl<T> StoredClock<T> {
    fn into_clock(self) -> Clock<T> {
        let load = |stored: StoredTimer<T>| Timer {
            id: stored.id,
            due: stored.due.0,
            wait: stored.wait.0,
            repeats: stored.repeats,
            value: stored.value,
        };
        Clock {
            now: self.now.0,
            timers: self.timers.into_iter().map(load).collect(),
        }
    }
}

/// A time as a decimal in text, such as `"1.5"`. A float would round it, and few formats hold an
/// integer of 128 bits.
struct Seconds(u128);

impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = format!("{}.{:0PLACES$}", self.0 / SECOND, self.0 % SECOND);
        serializer.serialize_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str =
            r#"seconds from 0 to 3e14 with up to 24 decimal places, such as "1.5""#;
        let text = String::deserialize(deserializer)?;
        let (whole, places) = text.split_once('.').unwrap_or((&text, ""));
        match format!("{whole}{places:0<PLACES$}").parse() {
            Ok(time) if !whole.is_empty() && places.len() <= PLACES => Ok(Self(time)),
            _ => Err(Error::invalid_value(Unexpected::Str(&text), &EXPECTED)),
        }
    }
}
