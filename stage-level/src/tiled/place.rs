//! Errors that know their line and column.

use std::fmt::Display;

use stage_assets::Cause;

pub(super) fn place(text: &str, at: usize) -> (u32, u32) {
    let lines = text[..at].split('\n');
    let column = lines
        .clone()
        .next_back()
        .map_or(0, |line| line.chars().count());
    (lines.count() as u32, column as u32 + 1)
}

pub(super) fn fault_at(text: &str, at: usize, message: String) -> Cause {
    let (line, column) = place(text, at);
    Cause::Syntax {
        line,
        column,
        message,
    }
}

pub(super) fn unsupported_at(text: &str, at: usize, what: impl Display) -> Cause {
    Cause::Unsupported(format!("{what}, on line {},", place(text, at).0))
}
