use crate::{Binding, PadAxis, PadId};

/// Bindings that together give a value from -1 to 1: the strongest positive one less the strongest
/// negative one.
///
/// ```
/// use stage_input::{Axis, Key, PadAxis};
///
/// let turn = Axis::new()
///     .pair(Key::Left, Key::Right)
///     .pair(Key::A, Key::D)
///     .analog(PadAxis::LeftX)
///     .dead_zone(0.1);
/// assert_eq!(turn.negative[1], Key::A.into());
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Axis {
    /// What pulls the value towards -1.
    pub negative: Vec<Binding>,
    /// What pulls the value towards 1.
    pub positive: Vec<Binding>,
    /// Values up to this size read as 0, and the rest is stretched so that there is no jump.
    /// 0.2 by default. It counts as at most 0.99, and as 0 if it is negative or not a number.
    pub dead_zone: f32,
}

impl Default for Axis {
    fn default() -> Self {
        Self {
            negative: Vec::new(),
            positive: Vec::new(),
            dead_zone: 0.2,
        }
    }
}

impl Axis {
    /// An axis with no bindings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a binding for each direction.
    #[must_use]
    pub fn pair(mut self, negative: impl Into<Binding>, positive: impl Into<Binding>) -> Self {
        self.negative.push(negative.into());
        self.positive.push(positive.into());
        self
    }

    /// Adds a stick or a trigger of any pad.
    #[must_use]
    pub fn analog(self, axis: PadAxis) -> Self {
        self.pair(axis.negative(), axis.positive())
    }

    /// Limits the gamepad bindings added so far to one pad.
    #[must_use]
    pub fn on_pad(mut self, pad: PadId) -> Self {
        for binding in self.negative.iter_mut().chain(&mut self.positive) {
            *binding = binding.on_pad(pad);
        }
        self
    }

    /// Sets the [dead zone](#structfield.dead_zone).
    #[must_use]
    pub fn dead_zone(mut self, dead_zone: f32) -> Self {
        self.dead_zone = dead_zone;
        self
    }

    /// The value before the dead zone, given how far down each binding is.
    pub(crate) fn raw(&self, strength: impl Fn(Binding) -> f32) -> f32 {
        let strongest = |side: &[Binding]| side.iter().map(|&b| strength(b)).fold(0.0, f32::max);
        strongest(&self.positive) - strongest(&self.negative)
    }
}

/// What is left of a length outside a dead zone, from 0 to 1.
pub(crate) fn past_dead_zone(length: f32, dead_zone: f32) -> f32 {
    let dead_zone = if dead_zone > 0.0 {
        dead_zone.min(0.99)
    } else {
        0.0
    };
    ((length - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
