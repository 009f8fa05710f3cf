use std::{error::Error, fmt, str::FromStr};

use crate::{Event, Key, ParseKeyError};

/// Keys to hold at given ticks, written as `Up:0-60,Right:30-45`.
///
/// Each key is held from its first tick up to, not including, its second. Ranges of one key that
/// overlap or touch make one hold.
///
/// ```
/// use stage_input::{Input, Key, KeyScript};
///
/// let script: KeyScript = "Up:1-3".parse()?;
/// let mut input = Input::new();
/// for (tick, held) in (0..).zip([false, true, true, false]) {
///     script.events(tick).for_each(|event| input.push(event));
///     input.begin_tick();
///     assert_eq!(input.held(Key::Up), held);
/// }
/// # Ok::<(), stage_input::ParseScriptError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyScript {
    holds: Vec<Hold>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hold {
    key: Key,
    from: u64,
    until: u64,
}

impl KeyScript {
    /// The events to push before `tick` begins: releases first, then presses in the order written.
    pub fn events(&self, tick: u64) -> impl Iterator<Item = Event> {
        let ups = self.holds.iter().filter(move |hold| hold.until == tick);
        let downs = self.holds.iter().filter(move |hold| hold.from == tick);
        ups.map(|hold| Event::KeyUp(hold.key))
            .chain(downs.map(|hold| Event::KeyDown(hold.key)))
    }
}

impl FromStr for KeyScript {
    type Err = ParseScriptError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut holds = Vec::new();
        for entry in text
            .split(',')
            .map(str::trim)
            .filter(|entry| !entry.is_empty())
        {
            let error = |fault| ParseScriptError {
                entry: entry.into(),
                fault,
            };
            holds.push((holds.len(), parse_hold(entry).map_err(error)?));
        }
        holds.sort_by_key(|(_, hold)| (hold.key, hold.from));
        holds.dedup_by(|(_, later), (_, earlier)| {
            let joined = later.key == earlier.key && later.from <= earlier.until;
            if joined {
                earlier.until = earlier.until.max(later.until);
            }
            joined
        });
        holds.sort_by_key(|&(written, _)| written);
        Ok(Self {
            holds: holds.into_iter().map(|(_, hold)| hold).collect(),
        })
    }
}

fn parse_hold(entry: &str) -> Result<Hold, Fault> {
    let (key, range) = entry.split_once(':').ok_or(Fault::Shape)?;
    let key = key.trim().parse().map_err(Fault::Key)?;
    let (from, until) = range.split_once('-').ok_or(Fault::Shape)?;
    let tick = |word: &str| match word.trim() {
        "" => Err(Fault::Shape),
        word => word.parse().map_err(|_| Fault::Tick(word.into())),
    };
    let (from, until) = (tick(from)?, tick(until)?);
    if from < until {
        Ok(Hold { key, from, until })
    } else {
        Err(Fault::Empty)
    }
}

/// An entry of a [`KeyScript`] that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseScriptError {
    entry: String,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Fault {
    Shape,
    Key(ParseKeyError),
    Tick(String),
    Empty,
}

impl fmt::Display for ParseScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "in {:?}: ", self.entry)?;
        match &self.fault {
            Fault::Shape => f.write_str("expected a key and two ticks, such as Up:0-60"),
            Fault::Key(error) => error.fmt(f),
            Fault::Tick(word) => write!(f, "{word:?} is not a whole number of ticks below 2^64"),
            Fault::Empty => f.write_str("the second tick must come after the first"),
        }
    }
}

impl Error for ParseScriptError {}
