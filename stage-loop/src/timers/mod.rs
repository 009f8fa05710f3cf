#[cfg(feature = "serde")]
mod stored;

use std::collections::BinaryHeap;
use std::{cmp::Ordering, time::Duration};

use crate::{LoopError, seconds};

/// The most that a repeating timer fires to catch up. Beyond it, firings are dropped.
const MAX_BACKLOG: u128 = 1_000;

/// Names a timer in the [`Timers`] that made it. Ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct TimerId(u64);

/// One-shot and repeating timers, each with a value of the game's own that it hands back on firing.
///
/// A timer runs on game time, fed by [`advance`](Timers::advance), or on real time, fed by
/// [`advance_real`](Timers::advance_real). An `f32` counts as the fraction that it stands for, so
/// sixty steps of `1.0 / 60.0` are exactly a second and a repeating timer never drifts.
///
/// ```
/// use stage_loop::Timers;
///
/// let mut timers = Timers::new();
/// timers.every(0.5, "spawn")?;
/// timers.after(0.75, "boss")?;
///
/// let mut fired = Vec::new();
/// for tick in 1..=60 {
///     timers.advance(1.0 / 60.0);
///     while let Some(what) = timers.pop() {
///         fired.push((tick, what));
///     }
/// }
/// assert_eq!(fired, [(30, "spawn"), (45, "boss"), (60, "spawn")]);
/// # Ok::<(), stage_loop::LoopError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timers<T = ()> {
    game: Clock<T>,
    real: Clock<T>,
    next_id: u64,
}

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Timers<T> {
    /// No timers.
    pub fn new() -> Self {
        Self {
            game: Clock::new(),
            real: Clock::new(),
            next_id: 0,
        }
    }

    /// Fires once, after `delay` seconds of game time. With 0, it fires once any time has passed.
    ///
    /// # Errors
    ///
    /// If `delay` is negative or not finite.
    pub fn after(&mut self, delay: f32, value: T) -> Result<TimerId, LoopError> {
        let timer = self.once(delay, value)?;
        Ok(self.game.start(timer))
    }

    /// Fires every `period` seconds of game time, until it is cancelled.
    ///
    /// # Errors
    ///
    /// If `period` is under a microsecond or not finite.
    pub fn every(&mut self, period: f32, value: T) -> Result<TimerId, LoopError> {
        let timer = self.repeating(period, value)?;
        Ok(self.game.start(timer))
    }

    /// Like [`Timers::after`], on real time, which no pause or time scale touches.
    pub fn after_real(&mut self, delay: f32, value: T) -> Result<TimerId, LoopError> {
        let timer = self.once(delay, value)?;
        Ok(self.real.start(timer))
    }

    /// Like [`Timers::every`], on real time.
    pub fn every_real(&mut self, period: f32, value: T) -> Result<TimerId, LoopError> {
        let timer = self.repeating(period, value)?;
        Ok(self.real.start(timer))
    }

    /// Stops a timer, even one that is due and not yet popped. Returns whether it was running.
    pub fn cancel(&mut self, id: TimerId) -> bool {
        let before = self.len();
        self.game.timers.retain(|timer| timer.id != id);
        self.real.timers.retain(|timer| timer.id != id);
        self.len() < before
    }

    /// Stops every timer.
    pub fn clear(&mut self) {
        self.game.timers.clear();
        self.real.timers.clear();
    }

    /// Seconds until a timer next fires, or `None` if it is over.
    pub fn remaining(&self, id: TimerId) -> Option<f32> {
        self.game.remaining(id).or_else(|| self.real.remaining(id))
    }

    /// How many timers are running.
    pub fn len(&self) -> usize {
        self.game.timers.len() + self.real.timers.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Moves game time on by a tick's delta. It stands still for one that is negative or not finite.
    pub fn advance(&mut self, dt: f32) {
        self.game.now = self.game.now.saturating_add(seconds::passed(dt));
    }

    /// Moves real time on by a frame's raw delta.
    pub fn advance_real(&mut self, raw_dt: Duration) {
        self.real.now = self.real.now.saturating_add(seconds::from_duration(raw_dt));
    }

    /// Fires the next timer that is due. Call it until it gives `None`.
    ///
    /// Timers on game time come first; then the order is by due time, then by age. A repeating timer
    /// fires once for each period that has passed, up to 1,000 at a time.
    pub fn pop(&mut self) -> Option<T>
    where
        T: Clone,
    {
        self.game.pop().or_else(|| self.real.pop())
    }

    fn once(&mut self, delay: f32, value: T) -> Result<Timer<T>, LoopError> {
        if !(0.0..f32::INFINITY).contains(&delay) {
            return Err(LoopError::TimerDelay(delay));
        }
        self.next_id += 1;
        // Never due at once, or a timer that starts itself again would keep `pop` going for ever.
        let wait = seconds::to_wait(delay).max(1);
        Ok(Timer {
            id: TimerId(self.next_id),
            due: 0,
            wait,
            repeats: false,
            value,
        })
    }

    fn repeating(&mut self, period: f32, value: T) -> Result<Timer<T>, LoopError> {
        if !(1e-6..f32::INFINITY).contains(&period) {
            return Err(LoopError::TimerPeriod(period));
        }
        Ok(Timer {
            repeats: true,
            ..self.once(period, value)?
        })
    }
}

#[derive(Clone, Debug)]
struct Clock<T> {
    now: u128,
    timers: BinaryHeap<Timer<T>>,
}

impl<T> Clock<T> {
    fn new() -> Self {
        Self {
            now: 0,
            timers: BinaryHeap::new(),
        }
    }

    fn start(&mut self, timer: Timer<T>) -> TimerId {
        let id = timer.id;
        self.schedule(self.now, timer);
        id
    }

    fn schedule(&mut self, from: u128, timer: Timer<T>) {
        if let Some(due) = from.checked_add(timer.wait) {
            self.timers.push(Timer { due, ..timer });
        }
    }

    fn remaining(&self, id: TimerId) -> Option<f32> {
        let timer = self.timers.iter().find(|timer| timer.id == id)?;
        Some(seconds::to_f32(timer.due.saturating_sub(self.now)))
    }

    fn pop(&mut self) -> Option<T>
    where
        T: Clone,
    {
        let overdue = self.now.checked_sub(self.timers.peek()?.due)?;
        let timer = self.timers.pop()?;
        if !timer.repeats {
            return Some(timer.value);
        }
        let dropped = (overdue / timer.wait).saturating_sub(MAX_BACKLOG - 1);
        let value = timer.value.clone();
        self.schedule(timer.due + dropped * timer.wait, timer);
        Some(value)
    }
}

#[derive(Clone, Debug)]
struct Timer<T> {
    id: TimerId,
    due: u128,
    wait: u128,
    repeats: bool,
    value: T,
}

/// The soonest is the greatest, which puts it on top of the heap.
impl<T> Ord for Timer<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.due, other.id).cmp(&(self.due, self.id))
    }
}

impl<T> PartialOrd for Timer<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Timer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Timer<T> {}
