use std::any::type_name;
use std::mem::swap;
use std::time::Duration;

use stage_core::{ClockReader, Renderer, Stage};
use stage_scene::{Scene, SceneStack};

#[cfg(feature = "snapshots")]
use crate::SavedController;
use crate::{Cloner, Context, Error, Game, Result, subsystems};

/// A stack of scenes, as [`App::run_scenes`](crate::App::run_scenes) runs it.
pub type Scenes = SceneStack<Context>;

/// What a [`Runtime`](crate::Runtime) drives. Every [`Game`] is one, and so is a stack of [`Scenes`].
///
/// Write one to arrange trees your own way. The runtime then only keeps time and hands over input;
/// swap each tree into [`Context::stage`], and call [`Context::begin_tick`], [`Context::advance`]
/// and [`Context::render`] for it.
pub trait Controller {
    /// Comes on each of the host's frames, even one that the rate cap skips, with its real length.
    ///
    /// Trees of its own show reloaded assets if it passes them to
    /// [`Assets::refresh`](stage_assets::Assets::refresh) here.
    fn service(&mut self, ctx: &mut Context, raw_dt: Duration) -> Result {
        let _ = (ctx, raw_dt);
        Ok(())
    }

    /// Runs one tick. Its input is in the context.
    fn tick(&mut self, ctx: &mut Context) -> Result;

    /// Takes the place of a frame's ticks while time is stopped.
    fn tick_paused(&mut self, ctx: &mut Context) -> Result {
        let _ = ctx;
        Ok(())
    }

    /// Draws, within a frame that the runtime begins and ends.
    fn render(&mut self, ctx: &mut Context, renderer: &mut dyn Renderer) -> Result;

    /// Its trees from the bottom up, for state hashes and tests.
    fn trees<'a>(&'a self, ctx: &'a Context) -> impl Iterator<Item = &'a Stage> {
        std::iter::once(&ctx.stage)
    }

    /// The tree that shows the world, whose main camera hears the sounds.
    fn world<'a>(&'a self, ctx: &'a Context) -> &'a Stage {
        &ctx.stage
    }

    /// The run is over. This comes once, also after an error.
    fn stop(&mut self, ctx: &mut Context) -> Result {
        let _ = ctx;
        Ok(())
    }

    /// Opts in to snapshots, as [`Game::cloner`] does. Trees of its own are then cloned with it.
    fn cloner() -> Option<Cloner<Self>>
    where
        Self: Sized,
    {
        None
    }

    #[doc(hidden)]
    #[cfg(feature = "snapshots")]
    fn save_controller(&self, ctx: &Context, saved: &mut SavedController<Self>) -> Result
    where
        Self: Sized,
    {
        let _ = ctx;
        saved.save_clone(self)
    }

    #[doc(hidden)]
    #[cfg(feature = "snapshots")]
    fn restore_controller(&mut self, ctx: &mut Context, saved: &SavedController<Self>) -> Result
    where
        Self: Sized,
    {
        let _ = ctx;
        saved.restore_clone(self);
        Ok(())
    }

    /// Another controller, for a snapshot to be restored into.
    #[doc(hidden)]
    #[cfg(feature = "snapshots")]
    fn second_controller(&self) -> Option<Self>
    where
        Self: Sized,
    {
        Some(Self::cloner()?.cloned(self))
    }

    /// It was rewound, and the input was not.
    #[doc(hidden)]
    #[cfg(feature = "snapshots")]
    fn forget_pointers(&mut self, ctx: &mut Context) {
        ctx.missed_input = Some(ctx.input.mouse_pos());
    }
}

impl<G: Game> Controller for G {
    fn cloner() -> Option<Cloner<Self>> {
        <G as Game>::cloner()
    }

    fn tick(&mut self, ctx: &mut Context) -> Result {
        ctx.begin_tick();
        call_as::<G>(ClockReader::Update, ctx, |ctx| self.update(ctx))?;
        stage_scene::SceneContext::after_update(ctx);
        subsystems::after_hooks(ctx);
        if ctx.scenes.is_pending() {
            return Err(Error::new(
                "a plain game has no stack for `ctx.scenes` to change; use `App::run_scenes`",
            ));
        }
        Ok(())
    }

    fn tick_paused(&mut self, ctx: &mut Context) -> Result {
        ctx.begin_tick();
        call_as::<G>(ClockReader::Paused, ctx, |ctx| self.paused(ctx))?;
        subsystems::after_hooks(ctx);
        Ok(())
    }

    fn render(&mut self, ctx: &mut Context, renderer: &mut dyn Renderer) -> Result {
        self.draw(ctx)
            .map_err(|error| error.in_hook(type_name::<G>(), "draw"))?;
        ctx.render(renderer, ctx.alpha())
    }

    fn stop(&mut self, ctx: &mut Context) -> Result {
        self.shutdown(ctx)
            .map_err(|error| error.in_hook(type_name::<G>(), "shutdown"))
    }
}

impl Controller for Scenes {
    fn trees<'a>(&'a self, _: &'a Context) -> impl Iterator<Item = &'a Stage> {
        self.stages().map(|(_, stage)| stage)
    }

    fn world<'a>(&'a self, ctx: &'a Context) -> &'a Stage {
        self.shown_stages().next().unwrap_or(&ctx.stage)
    }

    fn service(&mut self, ctx: &mut Context, _: Duration) -> Result {
        self.stages_mut()
            .for_each(|stage| ctx.assets.refresh(stage));
        ctx.assets.refresh(self.fade_stage_mut());
        Ok(())
    }

    fn tick(&mut self, ctx: &mut Context) -> Result {
        in_each_tree(self, ctx, subsystems::before_tick);
        SceneStack::tick(self, ctx).map(|()| after_hooks(self, ctx))
    }

    fn tick_paused(&mut self, ctx: &mut Context) -> Result {
        in_each_tree(self, ctx, subsystems::before_tick);
        SceneStack::tick_paused(self, ctx).map(|()| after_hooks(self, ctx))
    }

    fn render(&mut self, ctx: &mut Context, renderer: &mut dyn Renderer) -> Result {
        self.draw(ctx, ctx.alpha(), |ctx, alpha| ctx.render(renderer, alpha))
    }

    fn stop(&mut self, ctx: &mut Context) -> Result {
        self.shutdown(ctx)
    }

    #[cfg(feature = "snapshots")]
    fn save_controller(&self, ctx: &Context, saved: &mut SavedController<Self>) -> Result {
        Ok(self.snapshot_into(&ctx.scenes, &mut saved.scenes)?)
    }

    #[cfg(feature = "snapshots")]
    fn restore_controller(&mut self, ctx: &mut Context, saved: &SavedController<Self>) -> Result {
        Ok(self.restore(&mut ctx.scenes, &saved.scenes)?)
    }

    #[cfg(feature = "snapshots")]
    fn second_controller(&self) -> Option<Self> {
        Some(Self::new())
    }

    #[cfg(feature = "snapshots")]
    fn forget_pointers(&mut self, ctx: &mut Context) {
        SceneStack::forget_pointers(self, ctx.input.mouse_pos());
    }
}

pub(crate) fn start_game<G: Game>(ctx: &mut Context) -> Result<G> {
    let game = G::ready(ctx).map_err(|error| error.in_hook(type_name::<G>(), "ready"))?;
    subsystems::after_hooks(ctx);
    Ok(game)
}

pub(crate) fn start_scenes(ctx: &mut Context, first: impl Scene<Context>) -> Result<Scenes> {
    let mut scenes = Scenes::new();
    ctx.scenes.push(first);
    match scenes.apply(ctx) {
        Ok(()) => {
            in_each_tree(&mut scenes, ctx, subsystems::after_hooks);
            Ok(scenes)
        }
        Err(error) => {
            // What entered must exit. The first error is the one to tell.
            scenes.shutdown(ctx).ok();
            Err(error)
        }
    }
}

/// Runs a hook that must not meet a clock event twice.
fn call_as<G>(
    reader: ClockReader,
    ctx: &mut Context,
    hook: impl FnOnce(&mut Context) -> Result,
) -> Result {
    ctx.stage.set_clock_reader(Some(reader));
    let result = hook(ctx);
    ctx.stage.set_clock_reader(None);
    result.map_err(|error| error.in_hook(type_name::<G>(), reader.hook()))
}

/// Scenes that sit the tick out are included, or the sizes of their labels would depend on when they
/// were drawn.
fn in_each_tree(scenes: &mut Scenes, ctx: &mut Context, work: fn(&mut Context)) {
    for stage in scenes.stages_mut() {
        swap(&mut ctx.stage, stage);
        work(ctx);
        swap(&mut ctx.stage, stage);
    }
}

fn after_hooks(scenes: &mut Scenes, ctx: &mut Context) {
    in_each_tree(scenes, ctx, subsystems::after_hooks);
    if scenes.is_empty() && !ctx.scenes.is_pending() {
        ctx.quit();
    }
}
