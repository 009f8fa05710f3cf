//! Calls that would be heard if they were made twice, with what is needed to recognise them.

use crate::mixer::call::Fade;

/// How many ticks earlier or later a rerun may make a call, for it to count as the same one.
pub(super) const TOLERANCE: u64 = 6;

/// The last of a series of calls.
#[derive(Clone, Copy)]
pub(super) struct Timed<T> {
    pub(super) value: T,
    pub(super) tick: u64,
    /// How many calls there have been. With none, the value is the initial one.
    count: u64,
}

impl<T: PartialEq> Timed<T> {
    pub(super) fn new(value: T, tick: u64) -> Self {
        let count = 0;
        Self { value, tick, count }
    }

    pub(super) fn set(&mut self, value: T, tick: u64) {
        (self.value, self.tick, self.count) = (value, tick, self.count + 1);
    }

    /// The counts tell a call that has moved a little from another one that follows it closely.
    pub(super) fn is_same_call(&self, other: &Self) -> bool {
        let is_near = self.count == 0 || self.tick.abs_diff(other.tick) <= TOLERANCE;
        self.value == other.value
            && (self.tick == other.tick || (self.count == other.count && is_near))
    }
}

/// The start of a tick, and how long ticks last.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) tick: u64,
    pub(super) tick_seconds: f32,
}

impl Moment {
    pub(super) fn seconds_since(self, tick: u64) -> f32 {
        self.tick.saturating_sub(tick) as f32 * self.tick_seconds
    }
}

/// The volume of a voice or a bus.
#[derive(Clone, Copy)]
pub(super) struct Level {
    set: Timed<f32>,
    fade: Timed<Option<Fade>>,
    /// An estimate of the volume when the fade began.
    from: f32,
}

impl Level {
    pub(super) fn new(volume: f32, tick: u64) -> Self {
        Self {
            set: Timed::new(volume, tick),
            fade: Timed::new(None, tick),
            from: volume,
        }
    }

    pub(super) fn set(&mut self, volume: f32, tick: u64) {
        self.set.set(volume, tick);
        self.fade.value = None;
    }

    pub(super) fn fade(&mut self, fade: Fade, now: Moment) {
        self.from = self.at(now).0;
        self.fade.set(Some(fade), now.tick);
    }

    pub(super) fn target(&self) -> f32 {
        self.fade.value.map_or(self.set.value, |fade| fade.target)
    }

    /// The volume at a moment, and what is left of its fade.
    pub(super) fn at(&self, now: Moment) -> (f32, Option<Fade>) {
        let passed = now.seconds_since(self.fade.tick);
        match self.fade.value {
            Some(Fade { target, seconds }) if passed < seconds => {
                let volume = self.from + (target - self.from) * passed / seconds;
                let seconds = seconds - passed;
                (volume, Some(Fade { target, seconds }))
            }
            _ => (self.target(), None),
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self.fade.value, other.fade.value) {
            (None, None) => self.set.value == other.set.value,
            _ => self.set.is_same_call(&other.set) && self.fade.is_same_call(&other.fade),
        }
    }
}
