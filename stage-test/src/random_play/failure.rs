//! What went wrong in one run, and whether another run went wrong in the same way.

use stage::Error;

use super::panics::Panic;

/// What was running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Tick,
    Invariant,
    Draw,
    Shutdown,
}

#[derive(Clone, Debug)]
pub(super) struct Cause {
    pub(super) message: String,
    /// What stays the same while the input is shrunk.
    identity: String,
}

#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub(super) cause: Cause,
    pub(super) phase: Phase,
    /// The game's own number for the latest tick.
    pub(super) tick: u64,
}

impl Failure {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.phase == other.phase && self.cause.identity == other.cause.identity
    }

    pub(super) fn is_repeated_by(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| self.is_like(other) && self.tick == other.tick)
    }
}

impl Cause {
    pub(super) fn of_error(error: &Error) -> Self {
        let message = error.to_string();
        // A misuse ends with the file and line of its `?`, whose digits do tell two apart.
        let (text, line) = message.rsplit_once(".rs:").unwrap_or((&message, ""));
        Self {
            identity: without_values(text) + line,
            message,
        }
    }

    pub(super) fn of_panic(Panic { message, place }: Panic) -> Self {
        match place {
            Some(place) => Self {
                message: format!("panicked at {place}: {message}"),
                identity: place,
            },
            None => Self {
                identity: without_values(&message),
                message: format!("panicked: {message}"),
            },
        }
    }

    pub(super) fn of_invariant(name: &str) -> Self {
        Self {
            message: format!("the invariant {name:?} is broken"),
            identity: name.into(),
        }
    }
}

/// A message less its numbers and what it quotes, as those change when the input shrinks.
fn without_values(message: &str) -> String {
    let mut characters = message.chars();
    let mut kept = String::new();
    while let Some(character) = characters.next() {
        match character {
            '0'..='9' | '-' | '.' => {}
            '"' => {
                while let Some(quoted) = characters.next().filter(|&it| it != '"') {
                    if quoted == '\\' {
                        characters.next();
                    }
                }
            }
            other => kept.push(other),
        }
    }
    kept
}
