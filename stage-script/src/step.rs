use stage_core::Tween;
use stage_core::glam::Vec2;

use crate::Actor;

/// One thing that a [`Script`](crate::Script) does, or a group of them. `E` is the game's own type
/// of event.
///
/// ```
/// use stage_core::glam::vec2;
/// use stage_script::{Actor, Script, Step};
///
/// let patrol = Step::sequence([
///     Step::move_to(Actor::Owner, vec2(80.0, 0.0), 40.0),
///     Step::move_to(Actor::Owner, vec2(0.0, 0.0), 40.0),
/// ]);
/// let volley = Step::event("fire").then(Step::wait(0.2)).repeat(3);
/// let until_alarmed = Step::race([patrol.forever(), Step::wait_for("alarm")]);
/// let guard = Script::new([until_alarmed.then(volley).forever()])?;
/// # Ok::<(), stage_script::ScriptError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a step does nothing until it is in a `Script` that was started"]
pub struct Step<E = ()> {
    /// Each group comes before its members. The list is flat, so that no depth can overflow the
    /// stack as it is cloned, dropped or loaded.
    pub(crate) ops: Vec<Op<E>>,
}

/// A step without its members. A group holds how many it has; a loop has one.
///
/// Saves hold these by name, or by number in some formats. A new one goes last.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Step"))]
pub(crate) enum Op<E> {
    Sequence(usize),
    Parallel(usize),
    Race(usize),
    /// This many times.
    Repeat(u32),
    Forever,
    Tween(Actor, Box<Tween>),
    MoveTo(Actor, Vec2, f32),
    Play(Actor, String),
    PlayToEnd(Actor, String),
    Wait(f32),
    WaitForever,
    WaitFor(String),
    Event(E),
    SkippableEvent(E),
}

impl<E> Op<E> {
    pub(crate) fn members(&self) -> usize {
        match *self {
            Self::Sequence(count) | Self::Parallel(count) | Self::Race(count) => count,
            Self::Repeat(_) | Self::Forever => 1,
            _ => 0,
        }
    }

    pub(crate) fn actor(&self) -> Option<&Actor> {
        match self {
            Self::Tween(actor, _) | Self::MoveTo(actor, ..) => Some(actor),
            _ => self.animated_actor(),
        }
    }

    pub(crate) fn animated_actor(&self) -> Option<&Actor> {
        match self {
            Self::Play(actor, _) | Self::PlayToEnd(actor, _) => Some(actor),
            _ => None,
        }
    }
}

impl<E> Step<E> {
    /// Plays a tween to its end. Any tween will do, with its easings, links and repeats, unless it
    /// is additive.
    pub fn tween(actor: impl Into<Actor>, tween: Tween) -> Self {
        Self::of(Op::Tween(actor.into(), Box::new(tween)))
    }

    /// Moves in a straight line to a position in the parent's space, at `speed` units a second.
    pub fn move_to(actor: impl Into<Actor>, to: Vec2, speed: f32) -> Self {
        Self::of(Op::MoveTo(actor.into(), to, speed))
    }

    /// Starts an animation, and goes on at once. A loop that is on already carries on.
    ///
    /// The animation is one of the [`Sequences`](stage_core::Sequences) that the actor has as node data.
    pub fn play(actor: impl Into<Actor>, animation: impl Into<String>) -> Self {
        Self::of(Op::Play(actor.into(), animation.into()))
    }

    /// Starts an animation from its first frame, and waits for as long as it takes at the speed that
    /// the actor plays at. For a loop, that is one round.
    pub fn play_to_end(actor: impl Into<Actor>, animation: impl Into<String>) -> Self {
        Self::of(Op::PlayToEnd(actor.into(), animation.into()))
    }

    /// Waits. A time that is negative or NaN counts as zero, and an infinite one never ends.
    pub fn wait(seconds: f32) -> Self {
        Self::of(match seconds {
            f32::INFINITY => Op::WaitForever,
            0.0.. => Op::Wait(seconds),
            _ => Op::Wait(0.0),
        })
    }

    /// Waits until the game gives a [`signal`](crate::ScriptRunner::signal) of this name.
    pub fn wait_for(signal: impl Into<String>) -> Self {
        Self::of(Op::WaitFor(signal.into()))
    }

    /// Gives the game an event, even if the script is skipped. Use it for what changes the game.
    pub fn event(event: E) -> Self {
        Self::of(Op::Event(event))
    }

    /// Gives the game an event, unless the script is skipped. Use it for sounds and spoken lines.
    pub fn skippable_event(event: E) -> Self {
        Self::of(Op::SkippableEvent(event))
    }

    /// Runs steps one after another.
    pub fn sequence(steps: impl IntoIterator<Item = Self>) -> Self {
        Self::group(Op::Sequence, steps)
    }

    /// Runs steps side by side, until all have ended.
    pub fn parallel(steps: impl IntoIterator<Item = Self>) -> Self {
        Self::group(Op::Parallel, steps)
    }

    /// Runs steps side by side, until one has ended. The others stop where they are.
    ///
    /// If several would end at the same moment, the first in the list wins.
    pub fn race(steps: impl IntoIterator<Item = Self>) -> Self {
        Self::group(Op::Race, steps)
    }

    /// Goes on with `next` when it has ended. A chain of these is one sequence, however long.
    pub fn then(mut self, next: Self) -> Self {
        let Some(Op::Sequence(count)) = self.ops.first_mut() else {
            return Self::sequence([self, next]);
        };
        *count += 1;
        self.ops.extend(next.ops);
        self
    }

    /// Runs `count` times, which may be none. Each round starts from where the last left off.
    pub fn repeat(self, count: u32) -> Self {
        Self::group(|_| Op::Repeat(count), [self])
    }

    /// Runs again and again. After a round that took no time, the next waits for the next update.
    pub fn forever(self) -> Self {
        Self::group(|_| Op::Forever, [self])
    }

    fn of(op: Op<E>) -> Self {
        Self { ops: vec![op] }
    }

    fn group(op: impl Fn(usize) -> Op<E>, steps: impl IntoIterator<Item = Self>) -> Self {
        let (mut ops, mut count) = (vec![op(0)], 0);
        for step in steps {
            ops.extend(step.ops);
            count += 1;
        }
        ops[0] = op(count);
        Self { ops }
    }
}
