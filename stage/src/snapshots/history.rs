//! The latest ticks, kept so that a game can run backwards.

use std::mem::take;

use crate::context::Requests;
use crate::runtime::session::Session;
use crate::{Controller, Error, Result};

/// A snapshot of each of the latest ticks, with which a game runs time backwards. It is `ctx.history`.
///
/// The game has to opt in to [snapshots](crate::Snapshot). Rewinding is decided by ticks, so it can be
/// recorded and replayed.
///
/// ```
/// use stage::Cloner;
/// use stage::prelude::*;
///
/// #[derive(Clone)]
/// struct Runner(NodeId);
///
/// impl Game for Runner {
///     fn ready(ctx: &mut Context) -> Result<Self> {
///         ctx.history.set_length(600)?;
///         Ok(Self(ctx.stage.root_add(Place::default())))
///     }
///
///     fn update(&mut self, ctx: &mut Context) -> Result {
///         if ctx.input.held(Key::R) {
///             ctx.history.rewind(1);
///         } else {
///             ctx.stage.node_mut(self.0)?.move_by(Vec2::X);
///         }
///         Ok(())
///     }
///
///     fn cloner() -> Option<Cloner<Self>> {
///         Some(Cloner::new())
///     }
/// }
///
/// let mut runtime = App::new("Runner").keys("R:50-80".parse()?).start::<Runner>()?;
/// runtime.step(80)?;
/// assert_eq!(runtime.context().stage.node(runtime.game().0)?.pos().x, 20.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct History {
    length: usize,
    available: usize,
    asked: Option<usize>,
    clear: bool,
    /// How far the latest tick or paused frame went back, if it asked to.
    pub(super) went_back: Option<usize>,
}

impl History {
    /// The most ticks that it can keep, which is an hour at 60 Hz.
    pub const MAX_LENGTH: usize = 216_000;

    /// How many ticks it keeps. At first that is 0, and it costs nothing.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Keeps this many ticks from the next one on. Each takes about as much memory as the game's trees.
    pub fn set_length(&mut self, ticks: usize) -> Result {
        if ticks > Self::MAX_LENGTH {
            return Err(Error::new(format_args!(
                "a history cannot keep {ticks} ticks: the most is {}",
                Self::MAX_LENGTH
            )));
        }
        (self.length, self.available) = (ticks, self.available.min(ticks));
        Ok(())
    }

    /// How many ticks the game can go back now.
    pub fn available(&self) -> usize {
        self.available
    }

    /// When this tick ends, undoes it and this many ticks before it, or as many as are available. So
    /// `rewind(1)` in every tick runs time backwards at its usual speed, and stands still at the end.
    ///
    /// Everything goes back but the input, the window, pausing, quitting, the saves and
    /// [persistent](crate::Shared::insert_persistent) values. It also works while time is paused.
    pub fn rewind(&mut self, ticks: usize) {
        self.asked = Some(ticks);
    }

    /// Whether the latest tick was undone by [`rewind`](Self::rewind). Ask in `draw`, to show it.
    pub fn is_rewinding(&self) -> bool {
        self.went_back.is_some()
    }

    /// Forgets the past, this tick included. Call it when a level starts, so that the player cannot
    /// rewind into the menu.
    pub fn clear(&mut self) {
        (self.clear, self.available) = (true, 0);
    }

    /// A restored tree lies between the tick before it and its own, and a rewind passes through that
    /// span from the other end.
    pub(crate) fn alpha(&self, forward: f32) -> f32 {
        match self.went_back {
            None => forward,
            Some(0) => 0.0,
            Some(_) => 1.0 - forward,
        }
    }
}

impl<G: Controller> Session<G> {
    /// Comes before each tick.
    pub(crate) fn remember(&mut self) -> Result {
        self.trim_history();
        let (past, length) = (&mut self.timeline.past, self.ctx.history.length);
        if length == 0 {
            return Ok(());
        }
        // One more than the length is kept, as this tick is undone too.
        let spare = (past.len() > length).then(|| past.pop_front()).flatten();
        let mut snapshot = spare.unwrap_or_default();
        self.save(&mut snapshot)?;
        self.ctx.history.available = self.timeline.past.len();
        self.timeline.past.push_back(snapshot);
        Ok(())
    }

    /// Does what the game's hooks have asked of the history.
    pub(crate) fn rewind_if_asked(&mut self, paused: bool) -> Result {
        self.trim_history();
        let (past, history) = (&mut self.timeline.past, &mut self.ctx.history);
        history.went_back = None;
        let asked = history.asked.take();
        if asked.is_some() && history.length == 0 {
            return Err(Error::new(
                "there is no history to rewind: call `ctx.history.set_length` first",
            ));
        }
        let own = usize::from(!paused);
        let undone = asked
            .map_or(0, |ticks| ticks.min(history.available) + own)
            .min(past.len());
        let target = past.drain(past.len() - undone..).next();
        history.available = past.len().min(history.length);
        let Some(target) = target else {
            return Ok(());
        };
        history.went_back = Some(undone - own);

        // The player's hands and window are in the present.
        let ctx = &mut self.ctx;
        let (input, window, asked) = (take(&mut ctx.input), take(&mut ctx.window), ctx.requests);
        #[cfg(feature = "ui")]
        let borrowed = take(&mut ctx.ui_borrowed);
        let loaded = self.load(&target);
        let ctx = &mut self.ctx;
        #[cfg(feature = "ui")]
        {
            ctx.ui_borrowed = borrowed;
        }
        (ctx.input, ctx.window) = (input, window);
        ctx.requests = Requests {
            time_scale: ctx.requests.time_scale,
            frame: true,
            ..asked
        };
        self.game.forget_pointers(ctx);
        loaded?.marks.roll_back_sound(ctx);
        self.timeline.forget_copy();
        if self.timeline.rerun.is_none() {
            self.settle()?;
        }
        Ok(())
    }

    /// After a restore from outside, the history is of another past.
    pub(super) fn forget_history(&mut self) {
        self.ctx.history.clear();
        self.ctx.history.went_back = None;
        self.trim_history();
    }

    fn trim_history(&mut self) {
        let (past, history) = (&mut self.timeline.past, &mut self.ctx.history);
        let is_emptied = take(&mut history.clear) || history.length == 0;
        let keep = if is_emptied { 0 } else { history.length + 1 };
        past.drain(..past.len().saturating_sub(keep));
    }
}
