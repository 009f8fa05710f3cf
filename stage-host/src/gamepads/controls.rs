//! Turns the positions of a device's inputs into a pad's buttons and axes.

use stage_input::{PadAxis, PadButton};

/// An axis presses a button this far along its span, and lets go a little earlier.
const PRESS: f32 = 0.75;
const RELEASE: f32 = 0.65;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Button(PadButton),
    /// With its values at the two ends of the input's span.
    Axis(PadAxis, [f32; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    Button(PadButton, bool),
    Axis(PadAxis, f32),
}

/// A span of one input drives one target. An input can have several rules, and so can a target.
#[derive(Debug)]
pub(super) struct Rule<C> {
    code: C,
    span: [f32; 2],
    target: Target,
    /// What it adds to its target, which for a button is 0 or 1. It is 0 until the input reports.
    value: f32,
}

impl<C> Rule<C> {
    pub(super) fn new(code: C, span: [f32; 2], target: Target) -> Self {
        Self {
            code,
            span,
            target,
            value: 0.0,
        }
    }

    fn value_at(&self, position: f32) -> f32 {
        let [start, end] = self.span;
        let along = ((position - start) / (end - start)).clamp(0.0, 1.0);
        match self.target {
            Target::Button(_) if self.value > 0.0 => f32::from(along > RELEASE),
            Target::Button(_) => f32::from(along >= PRESS),
            Target::Axis(_, [from, to]) => from + (to - from) * along,
        }
    }
}

pub(super) struct Controls<C>(Vec<Rule<C>>);

impl<C: Copy + Eq> Controls<C> {
    pub(super) fn new(rules: Vec<Rule<C>>) -> Self {
        Self(rules)
    }

    /// A button's position is 0 or 1, and an axis has its [`position`].
    pub(super) fn set(&mut self, code: C, position: f32, mut report: impl FnMut(Change)) {
        // What lets go comes first, so that a d-pad which skips its middle never holds both sides.
        for is_letting_go in [true, false] {
            for index in 0..self.0.len() {
                let rule = &self.0[index];
                let (target, value) = (rule.target, rule.value_at(position));
                if rule.code == code && (value == 0.0) == is_letting_go {
                    let before = self.state(target);
                    self.0[index].value = value;
                    let after = self.state(target);
                    if after != before {
                        report(after);
                    }
                }
            }
        }
    }

    fn state(&self, target: Target) -> Change {
        let drives_it = |rule: &&Rule<C>| match (rule.target, target) {
            (Target::Axis(one, _), Target::Axis(other, _)) => one == other,
            (one, other) => one == other,
        };
        let sum: f32 = self.0.iter().filter(drives_it).map(|rule| rule.value).sum();
        match target {
            Target::Button(button) => Change::Button(button, sum > 0.0),
            // Adding zero turns -0 into 0.
            Target::Axis(axis, _) => Change::Axis(axis, sum.clamp(-1.0, 1.0) + 0.0),
        }
    }
}

/// An axis's reading from -1 to 1, or `None` if the device claims a range of nothing.
///
/// The ends are exact, and so is the middle, which in a range such as 0 to 255 is two readings.
pub(super) fn position(reading: i32, min: i32, max: i32) -> Option<f32> {
    let [reading, min, max] = [reading, min, max].map(f64::from);
    let (below, above) = (((min + max) / 2.0).floor(), ((min + max) / 2.0).ceil());
    let position = if reading <= min {
        -1.0
    } else if reading >= max {
        1.0
    } else if reading <= below {
        (reading - below) / (below - min)
    } else {
        (reading - above) / (max - above)
    };
    (min < max).then_some(position as f32)
}
