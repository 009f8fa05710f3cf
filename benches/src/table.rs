//! The rows of the report.

use std::fmt;

pub const HEAD: &str = "\
| Name | Work | stage | Beside | Its figure | Ratio | Target | Met |
|---|---|--:|---|--:|--:|---|---|";

#[derive(Clone, Copy)]
pub enum Target {
    /// The peer's figure is at least this many times ours.
    Ahead(f64),
    /// Ours is at most this many times the peer's.
    Within(f64),
    /// As `Within`, or else ours is at most the second number.
    WithinOrUnder(f64, f64),
    /// Ours is at most this, whatever the peer's.
    AtMost(f64),
    /// The row is only for information.
    None,
}

pub struct Row {
    pub work: String,
    pub ours: f64,
    pub peer: &'static str,
    pub theirs: f64,
    pub unit: &'static str,
    pub target: Target,
}

impl Row {
    pub fn ms(
        work: impl Into<String>,
        ours: f64,
        peer: &'static str,
        theirs: f64,
        target: Target,
    ) -> Self {
        Self {
            work: work.into(),
            ours,
            peer,
            theirs,
            unit: "ms",
            target,
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            work,
            ours,
            peer,
            theirs,
            unit,
            ..
        } = self;
        let (ahead, share) = (theirs / ours, ours / theirs);
        let (target, met) = match self.target {
            Target::Ahead(times) => (format!("{times}x"), Some(ahead >= times)),
            Target::Within(times) => (format!("at most {times} of it"), Some(share <= times)),
            Target::WithinOrUnder(times, limit) => (
                format!("at most {times} of it, or {limit} {unit}"),
                Some(share <= times || *ours <= limit),
            ),
            Target::AtMost(limit) => (format!("{limit} {unit}"), Some(*ours <= limit)),
            Target::None => ("none".into(), None),
        };
        let ratio = match self.target {
            _ if *ours == 0.0 => String::new(),
            Target::Within(_) | Target::WithinOrUnder(..) => format!("{} of it", figure(share)),
            _ => format!("{}x", figure(ahead)),
        };
        let met = met.map_or("", |met| if met { "yes" } else { "**no**" });
        let (ours, theirs) = (figure(*ours), figure(*theirs));
        write!(
            f,
            "| {work} | {ours} {unit} | {peer} | {theirs} {unit} | {ratio} | {target} | {met} |"
        )
    }
}

/// About three significant digits.
fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0, 0.1, 0.01]
        .iter()
        .filter(|&&step| value != 0.0 && value < step)
        .count();
    format!("{value:.decimals$}")
}
