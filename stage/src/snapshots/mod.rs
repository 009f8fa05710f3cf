//! Saving and restoring a running game, and what is built on that.

mod check;
mod difference;
mod history;
mod marks;
mod saved;
mod state;
mod timeline;

use std::fmt;
use std::rc::Rc;

use stage_loop::LoopPosition;

pub(crate) use self::difference::HashedAt;
pub use self::history::History;
use self::marks::Marks;
pub use self::saved::SavedController;
use self::state::SavedContext;
pub(crate) use self::timeline::Timeline;
use crate::{Context, Controller, Error, Result, Runtime};

/// All that later ticks of a game depend on, at one moment between two ticks.
///
/// It holds the game or its scenes, their trees, the shared values, the random numbers, the time and
/// the input. It holds no pixels, no sound and no saved file. The default one is empty, and is for
/// [`Runtime::snapshot_into`] to fill.
///
/// ```
/// use stage::Cloner;
/// use stage::prelude::*;
///
/// #[derive(Clone)]
/// struct Counter(u32);
///
/// impl Game for Counter {
///     fn ready(_: &mut Context) -> Result<Self> {
///         Ok(Self(0))
///     }
///
///     fn update(&mut self, _: &mut Context) -> Result {
///         self.0 += 1;
///         Ok(())
///     }
///
///     fn cloner() -> Option<Cloner<Self>> {
///         Some(Cloner::new())
///     }
/// }
///
/// let mut runtime = App::new("Counter").start::<Counter>()?;
/// runtime.step(10)?;
/// let snapshot = runtime.snapshot()?;
/// runtime.step(50)?;
/// runtime.restore(&snapshot)?;
/// assert_eq!((runtime.game().0, runtime.ticks()), (10, 10));
/// # Ok::<(), Error>(())
/// ```
pub struct Snapshot<G> {
    controller: SavedController<G>,
    /// `None` unless the latest copy into it succeeded.
    moment: Option<Moment>,
    /// It outlasts a failed copy, for its memory.
    context: Option<Box<SavedContext>>,
}

struct Moment {
    run: Rc<()>,
    ticks: u64,
    position: LoopPosition,
    marks: Marks,
}

impl<G> Snapshot<G> {
    /// How many [ticks](Runtime::ticks) had run when it was taken. `None` if it is empty.
    pub fn ticks(&self) -> Option<u64> {
        self.moment.as_ref().map(|moment| moment.ticks)
    }
}

impl<G> Default for Snapshot<G> {
    fn default() -> Self {
        Self {
            controller: SavedController::new(),
            moment: None,
            context: None,
        }
    }
}

impl<G> fmt::Debug for Snapshot<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}

/// Snapshots.
impl<G: Controller> Runtime<G> {
    /// Copies the game as it is now.
    ///
    /// It is an error, which names the type, if the game, a scene or a shared value has not opted in:
    /// see [`Game::cloner`](crate::Game::cloner), [`Scene::cloner`](stage_scene::Scene::cloner) and
    /// [`Shared::insert_cloneable`](crate::Shared::insert_cloneable).
    pub fn snapshot(&mut self) -> Result<Snapshot<G>> {
        let mut snapshot = Snapshot::default();
        self.snapshot_into(&mut snapshot).map(|()| snapshot)
    }

    /// As [`snapshot`](Self::snapshot), in the memory of an older one. After an error that one is empty.
    pub fn snapshot_into(&mut self, snapshot: &mut Snapshot<G>) -> Result {
        self.session.save(snapshot)
    }

    /// Goes back to a snapshot, or forward to one, and plays on from there as if for the first time.
    ///
    /// Sounds that began since fade out, and later ticks are heard anew. The player's saves stay as
    /// they are. No hook is called. A game that has failed or quit runs again.
    ///
    /// It is an error if the snapshot is empty or of another run, and while the run is recorded or
    /// replayed, as a recording cannot hold the jump. A game's own [rewinding](History) can be recorded.
    pub fn restore(&mut self, snapshot: &Snapshot<G>) -> Result {
        let (now, moment) = (self.session.present(), self.jump_to(snapshot)?);
        self.session.timeline.dropped_ticks += now as i64 - moment.ticks as i64;
        // A rollback that is given up has not yet made its saves again.
        if let Some((_, before)) = &self.session.timeline.rerun {
            before.begin_rerun(&mut self.session.ctx);
        }
        moment.marks.roll_back_sound(&mut self.session.ctx);
        self.session.settle()
    }

    /// Goes back to a snapshot in order to run the ticks since then again, perhaps with other input.
    ///
    /// Until as many ticks have run as before, they are [reruns](Context::is_rerun). They take no
    /// time in the sound, repeat no sound that was played, and their saves wait. At the end, sounds
    /// that were not played again fade out, and saves that differ are written.
    ///
    /// The errors are those of [`restore`](Self::restore), and a snapshot that lies in the future.
    pub fn roll_back(&mut self, snapshot: &Snapshot<G>) -> Result {
        let now = self.session.present();
        if let Some(ticks) = snapshot.ticks().filter(|&ticks| ticks > now) {
            return Err(Error::new(format_args!(
                "cannot roll back to a snapshot of {ticks} ticks, as only {now} have run; use `restore`"
            )));
        }
        let moment = self.jump_to(snapshot)?;
        let ctx = &mut self.session.ctx;
        (self.session.timeline.rerun).get_or_insert_with(|| (now, Marks::of(ctx)));
        moment.marks.begin_rerun(ctx);
        self.session.settle_if_caught_up()
    }

    /// Ends a [rollback](Self::roll_back) before as many ticks have run as before, as when the new
    /// input has paused the game. The ticks that were not run again are dropped.
    pub fn end_rerun(&mut self) -> Result {
        self.session.timeline.dropped_ticks += (self.session.present() - self.session.ticks) as i64;
        self.session.settle()
    }

    fn jump_to<'a>(&mut self, snapshot: &'a Snapshot<G>) -> Result<&'a Moment> {
        if self.session.recordings.is_some() {
            return Err(Error::new(
                "a snapshot cannot be restored while the run is recorded or replayed; `ctx.history` can rewind such a run",
            ));
        }
        let moment = self.session.load(snapshot)?;
        self.session.ticks = moment.ticks;
        self.session.forget_history();
        self.session.timeline.forget_copy();
        self.session.timeline.move_loop(&mut self.game_loop);
        (self.failed, self.session.ctx.drawing) = (false, None);
        Ok(moment)
    }
}

/// Snapshots.
impl Context {
    /// Whether this tick has run before, and runs again after a [rollback](Runtime::roll_back) or for
    /// [`App::check_rewind`](crate::App::check_rewind).
    ///
    /// Ask before doing something outside the game, such as sending a score. The game's own state must
    /// not depend on it.
    pub fn is_rerun(&self) -> bool {
        self.is_rerun
    }
}
