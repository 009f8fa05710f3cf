use std::any::{Any, TypeId};
use std::fmt;
use std::mem::{replace, swap, take};

use stage_core::glam::Vec2;
use stage_core::{ClockReader, PointerId, PointerSample, Stage};

use crate::entry::Entry;
use crate::fade::Fade;
use crate::requests::Request;
use crate::{Cover, Outcome, Scene, SceneContext, SceneError, feed_pointers};

/// No game changes scenes this often in one tick, except by going round in a circle.
const MOST_CHANGES: usize = 1_000;

/// The scenes of a game, bottom to top. They are changed through the context's
/// [`SceneRequests`](crate::SceneRequests).
pub struct SceneStack<C: SceneContext> {
    pub(crate) entries: Vec<Entry<C>>,
    pub(crate) fade: Fade,
    /// Where the mouse was before this tick's events, for a scene that missed its last move.
    pub(crate) mouse: Option<Vec2>,
}

impl<C: SceneContext> SceneStack<C> {
    /// No scenes yet.
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            fade: Fade::new(),
            mouse: None,
        }
    }

    /// The number of scenes.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no scene.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The top scene, if it is an `S`.
    pub fn current<S: Any>(&self) -> Option<&S> {
        self.entries.last()?.scene.as_any().downcast_ref()
    }

    /// The top scene's tree.
    pub fn current_stage(&self) -> Option<&Stage> {
        self.entries.last().map(|entry| &entry.stage)
    }

    /// The topmost scene that is an `S`, with its tree.
    pub fn find<S: Any>(&self) -> Option<(&S, &Stage)> {
        self.entries
            .iter()
            .rev()
            .find_map(|entry| Some((entry.scene.as_any().downcast_ref()?, &entry.stage)))
    }

    /// The type name and the tree of each scene, bottom to top.
    pub fn stages(&self) -> impl DoubleEndedIterator<Item = (&'static str, &Stage)> {
        self.entries
            .iter()
            .map(|entry| (entry.scene.name, &entry.stage))
    }

    /// The trees that are drawn, bottom to top: that of the topmost opaque scene, and its overlays'.
    pub fn shown_stages(&self) -> impl DoubleEndedIterator<Item = &Stage> {
        self.entries[self.topmost(|cover| cover == Cover::Opaque)..]
            .iter()
            .map(|entry| &entry.stage)
    }

    /// Each scene's tree, to change, bottom to top.
    pub fn stages_mut(&mut self) -> impl Iterator<Item = &mut Stage> {
        self.entries.iter_mut().map(|entry| &mut entry.stage)
    }

    /// The tree that draws fades and wipes, for a wipe's material to be reloaded in.
    #[doc(hidden)]
    pub fn fade_stage_mut(&mut self) -> &mut Stage {
        &mut self.fade.stage
    }

    /// Whether a fade or a wipe is on its way out or in.
    pub fn is_fading(&self) -> bool {
        self.fade.state.is_showing()
    }

    /// Runs one tick: input from the top down, updates from the bottom up, and then the requests.
    pub fn tick(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        self.fit_all(ctx);
        let first = self.first_updated();
        self.entries[..first]
            .iter_mut()
            .for_each(|entry| entry.ticked = false);
        for index in (first..self.len()).rev() {
            self.begin_tick(index, ctx);
            self.entries[index].call_as(ClockReader::Input, ctx, |scene, ctx| scene.input(ctx))?;
        }
        for entry in &mut self.entries[first..] {
            entry.call_as(ClockReader::Update, ctx, |scene, ctx| {
                scene.update(ctx).map(|()| {
                    if !scene.holds_clocks() {
                        ctx.after_update();
                    }
                })
            })?;
        }
        self.fade.state.advance(ctx.dt());
        self.apply(ctx)?;
        self.build_levels(ctx)
    }

    /// In place of a tick while the loop is paused: hands the input to the top scene's
    /// [`paused`](Scene::paused), and applies the requests.
    pub fn tick_paused(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        self.fit_all(ctx);
        self.entries
            .iter_mut()
            .rev()
            .skip(1)
            .for_each(|entry| entry.ticked = false);
        if let Some(top) = self
            .len()
            .checked_sub(1)
            .filter(|_| !self.fade.state.closing)
        {
            self.begin_tick(top, ctx);
            self.entries[top].call_as(ClockReader::Paused, ctx, |scene, ctx| scene.paused(ctx))?;
        }
        // No time passes, but the requests behind a fade may be what resumes the game.
        self.fade.state.advance(1.0 / 60.0);
        self.apply(ctx)?;
        self.build_levels(ctx)
    }

    /// Applies the requests made so far, up to any fade. Each tick ends with this; call it yourself
    /// to bring the first scene in.
    pub fn apply(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        self.mouse = ctx.parts().input.mouse_pos();
        for _ in 0..MOST_CHANGES {
            let parts = ctx.parts();
            let next = (!self.fade.state.closing).then(|| parts.scenes.queue.pop_front());
            let Some(request) = next.flatten() else {
                self.fit_all(ctx);
                return Ok(());
            };
            // The press that opened a scene must not also be seen by it.
            parts.input.consume_all();
            self.grant(request, ctx)?;
        }
        Err(SceneError::EndlessChanges(
            self.entries.last().map_or("none", |entry| entry.scene.name),
        )
        .into())
    }

    /// Builds each level that shows and has nothing to wait for, so that no frame has its loading
    /// screen. Requests that such a level makes apply after the next tick.
    ///
    /// The first scene of a game waits for its first tick, by when the window has its size.
    fn build_levels(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        let first = self.topmost(|cover| cover == Cover::Opaque);
        for entry in &mut self.entries[first..] {
            entry.call("before_shown", ctx, |scene, ctx| scene.before_shown(ctx))?;
        }
        self.fit_all(ctx);
        Ok(())
    }

    /// Draws each scene that shows, from the bottom up, and then any fade.
    ///
    /// After a scene's own `draw`, `render` is called with its tree in the context, and with the
    /// alpha to draw it at: 1 for a scene that is not running.
    pub fn draw(
        &mut self,
        ctx: &mut C,
        alpha: f32,
        mut render: impl FnMut(&mut C, f32) -> Result<(), C::Error>,
    ) -> Result<(), C::Error> {
        let (first_updated, first_drawn) = (
            self.first_updated(),
            self.topmost(|cover| cover == Cover::Opaque),
        );
        for (index, entry) in self.entries.iter_mut().enumerate().skip(first_drawn) {
            let alpha = if entry.ticked && index >= first_updated {
                alpha
            } else {
                1.0
            };
            entry.call("draw", ctx, |scene, ctx| {
                ctx.before_draw(alpha);
                scene.draw(ctx).and_then(|()| render(ctx, alpha))
            })?;
        }
        if !self.fade.state.is_showing() {
            return Ok(());
        }
        self.fade
            .stage
            .set_screen_size(ctx.parts().stage.screen_size());
        self.fade.prepare(alpha);
        swap(ctx.parts().stage, &mut self.fade.stage);
        let rendered = render(ctx, 1.0);
        swap(ctx.parts().stage, &mut self.fade.stage);
        rendered
    }

    /// Exits every scene from the top down, even if one fails, and drops all requests.
    pub fn shutdown(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        let exited = self.exit_all(ctx);
        ctx.parts().scenes.queue.clear();
        self.fade = Fade::new();
        exited
    }

    fn topmost(&self, test: impl Fn(Cover) -> bool) -> usize {
        self.entries
            .iter()
            .rposition(|entry| test(entry.scene.hooks.cover()))
            .unwrap_or(0)
    }

    /// Scenes that sit a tick out take a new size too, or it would depend on drawing when they did.
    fn fit_all(&mut self, ctx: &mut C) {
        self.entries.iter_mut().for_each(|entry| entry.fit(ctx));
    }

    fn first_updated(&self) -> usize {
        if self.fade.state.closing {
            self.len()
        } else {
            self.topmost(|cover| cover != Cover::LiveOverlay)
        }
    }

    /// Starts a tick in one scene's tree, and gives it what the scenes above leave of the pointer.
    fn begin_tick(&mut self, index: usize, ctx: &mut C) {
        let (entry, above) = self.entries.split_at_mut(index + 1);
        let entry = &mut entry[index];
        entry.fit(ctx);
        entry.stage.begin_tick();
        let input = ctx.parts().input;
        // A tree that was swapped in, as a level's is, has also missed where the mouse went.
        let lost_mouse = self.mouse.is_some() && !entry.stage.has_pointer(PointerId::Mouse);
        let sat_out = !replace(&mut entry.ticked, true) | take(&mut entry.missed_input);
        let mouse = self
            .mouse
            .map(|pos| PointerSample::Move(PointerId::Mouse, pos));
        let catch_up = [
            sat_out.then_some(PointerSample::CancelAll),
            mouse.filter(|_| sat_out || lost_mouse),
        ]
        .into_iter()
        .flatten();
        feed_pointers(&mut entry.stage, input, catch_up, |point| {
            above
                .iter()
                .any(|entry| entry.stage.screen_pick(point).is_some())
        });
    }

    fn grant(&mut self, request: Request<C>, ctx: &mut C) -> Result<(), C::Error> {
        match request {
            Request::Push(entry) => {
                self.call_top("covered", ctx, |scene, ctx| scene.covered(ctx))?;
                self.enter(*entry, ctx)
            }
            Request::Pop(outcome) => self.pop(outcome, ctx),
            Request::PopTo(kind) => {
                let above = self
                    .position(kind)
                    .map_or(0, |index| self.len() - 1 - index);
                (0..above).try_for_each(|_| self.pop(Outcome::default(), ctx))
            }
            Request::Remove(kind) => match self.position(kind) {
                Some(index) if index + 1 == self.len() => self.pop(Outcome::default(), ctx),
                Some(index) => self.exit(index, ctx).map(drop),
                None => Ok(()),
            },
            Request::Replace(entry) => self.exit_top(ctx).and_then(|_| self.enter(*entry, ctx)),
            Request::Reset(entry) => self.exit_all(ctx).and_then(|()| self.enter(*entry, ctx)),
            Request::Restart => self.restart_top(ctx),
            Request::Fade(seconds, color, wipe) => Ok(self.fade.close(seconds, color, wipe)?),
        }
    }

    fn position(&self, kind: TypeId) -> Option<usize> {
        self.entries
            .iter()
            .rposition(|entry| entry.scene.as_any().type_id() == kind)
    }

    fn pop(&mut self, outcome: Outcome, ctx: &mut C) -> Result<(), C::Error> {
        self.exit_top(ctx)?;
        self.call_top("uncovered", ctx, |scene, ctx| scene.uncovered(ctx, outcome))
    }

    fn call_top(
        &mut self,
        name: &'static str,
        ctx: &mut C,
        hook: impl FnOnce(&mut dyn Scene<C>, &mut C) -> Result<(), C::Error>,
    ) -> Result<(), C::Error> {
        self.entries
            .last_mut()
            .map_or(Ok(()), |top| top.call(name, ctx, hook))
    }

    /// The scene is on the stack before it enters, so that it gets its exit even if entering fails.
    fn enter(&mut self, entry: Entry<C>, ctx: &mut C) -> Result<(), C::Error> {
        self.entries.push(entry);
        ctx.parts().scenes.depth = self.len();
        self.call_top("enter", ctx, |scene, ctx| scene.enter(ctx))
    }

    fn restart_top(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        let Some(top) = self.entries.last_mut() else {
            return Ok(());
        };
        top.ticked = false;
        if !top.call("restart", ctx, |scene, ctx| scene.restart(ctx))?
            && let Some(old) = self.exit_top(ctx)?
        {
            self.enter(Entry::new(old.scene), ctx)?;
        }
        Ok(())
    }

    fn exit_top(&mut self, ctx: &mut C) -> Result<Option<Entry<C>>, C::Error> {
        self.len()
            .checked_sub(1)
            .map(|top| self.exit(top, ctx))
            .transpose()
    }

    fn exit(&mut self, index: usize, ctx: &mut C) -> Result<Entry<C>, C::Error> {
        let exited = self.entries[index].call("exit", ctx, |scene, ctx| scene.exit(ctx));
        let entry = self.entries.remove(index);
        ctx.parts().scenes.depth = self.len();
        exited.map(|()| entry)
    }

    fn exit_all(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        let mut first_error = Ok(());
        while !self.is_empty() {
            first_error = first_error.and(self.exit_top(ctx).map(drop));
        }
        first_error
    }
}

impl<C: SceneContext> Default for SceneStack<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: SceneContext> fmt::Debug for SceneStack<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.entries.iter().map(|entry| entry.scene.name))
            .finish()
    }
}
