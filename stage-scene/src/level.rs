use std::any::type_name;
use std::fmt;
use std::mem::take;

use stage_core::{PointerSample, Stage, ViewId};

use crate::cloner::Frozen;
use crate::{Cloner, Outcome, Scene, SceneContext};

/// All that a level knows of its assets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Loading {
    /// They are on their way. The share done runs from 0 to 1, and is for drawing only.
    Pending(f32),
    /// They are there. When the number changes, one was reloaded, and the level is built anew.
    Ready(u64),
    /// One cannot be had. The text names its file and the cause.
    Failed(String),
}

/// Whether a level's tick goes on after its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// It does.
    #[default]
    Continue,
    /// The rest of the tick is skipped, clocks included. The level is still drawn.
    Consumed,
}

/// A level's state and its hooks, listed here in the order that they run. Wrap it in a
/// [`LevelScene`].
///
/// It is `Clone` so that a restart can put it back as it was built, along with its tree. That is all
/// that snapshots need of it, too.
#[expect(unused_variables, reason = "the names document the hooks")]
pub trait LevelHooks<C: SceneContext>: Clone + 'static {
    /// What says which level this is, such as a path.
    type Params: 'static;

    /// Starts loading, and returns what to wait for. The gate is kept for as long as the level is.
    fn gate(params: &Self::Params, ctx: &mut C) -> Result<C::Gate, C::Error>;

    /// Draws it while its gate is pending or has failed.
    fn draw_loading(params: &Self::Params, ctx: &mut C, loading: &Loading) -> Result<(), C::Error> {
        ctx.draw_loading(loading)
    }

    /// Takes the place of each tick, and of `paused`, while its gate has failed.
    fn load_failed(params: &Self::Params, ctx: &mut C, cause: &str) -> Result<(), C::Error> {
        ctx.load_failed(cause)
    }

    /// Builds the tree and the state, once the gate has opened. What it makes outside the tree,
    /// such as textures, is for [`destroy_world`](Self::destroy_world) to free.
    fn build_world(params: &Self::Params, ctx: &mut C) -> Result<Self, C::Error>;

    /// Play is about to start: after the build, and after each restart.
    fn world_ready(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// Reads the tick's input.
    fn handle_input(&mut self, ctx: &mut C) -> Result<Flow, C::Error> {
        Ok(Flow::Continue)
    }

    /// Moves the state on by a tick.
    fn update(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// Moves the camera. This also follows `world_ready`, so that the first frame is right.
    fn camera(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// Makes the tree show the state. This also follows `world_ready`.
    fn sync_sprites(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// Draws over the world, in each frame.
    fn hud(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// As [`Scene::covered`].
    fn covered(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// As [`Scene::uncovered`].
    fn uncovered(&mut self, ctx: &mut C, outcome: Outcome) -> Result<(), C::Error> {
        Ok(())
    }

    /// As [`Scene::paused`].
    fn paused(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// Play is over: the scene exits, restarts or is built anew. Each `world_ready` has one.
    fn world_ended(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// Frees what `build_world` made outside the tree, such as textures.
    ///
    /// Each `build_world` that succeeded has one: when the scene exits, also at shutdown and after
    /// an error, or before it is built anew. A restart goes on with the same world, and has none.
    fn destroy_world(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }
}

/// The scene that runs a level: it waits at the gate, builds the world once, and can restart.
pub struct LevelScene<L: LevelHooks<C>, C: SceneContext> {
    params: Frozen<L::Params>,
    gate: Option<Frozen<C::Gate>>,
    built: Option<Frozen<Built<L>>>,
    loading: Loading,
    level: Option<L>,
    flow: Flow,
    /// It was built ahead of its first tick, which has yet to come.
    early: bool,
    /// A scene was pushed onto it before it was built.
    missed_cover: bool,
    /// A frame has had its loading screen. Only drawing depends on this.
    waited: bool,
}

/// The world as `build_world` left it.
struct Built<L> {
    level: L,
    stage: Stage,
    revision: u64,
}

impl<L: LevelHooks<C>, C: SceneContext> LevelScene<L, C> {
    /// A level that will start loading when it enters.
    pub fn new(params: L::Params) -> Self {
        Self {
            params: Frozen::new(params),
            gate: None,
            loading: Loading::Pending(0.0),
            built: None,
            level: None,
            flow: Flow::Consumed,
            early: false,
            missed_cover: false,
            waited: false,
        }
    }

    /// The level, once it is built.
    pub fn level(&self) -> Option<&L> {
        self.level.as_ref()
    }

    /// What its gate last said.
    pub fn loading(&self) -> &Loading {
        &self.loading
    }

    fn with_level(&self, level: Option<L>) -> Self {
        Self {
            params: self.params.clone(),
            gate: self.gate.clone(),
            built: self.built.clone(),
            loading: self.loading.clone(),
            level,
            ..*self
        }
    }

    fn build(&mut self, revision: u64, ctx: &mut C) -> Result<(), C::Error> {
        self.destroy(ctx)?;
        replace_tree(ctx, Stage::new());
        let level = Self::named("build_world", L::build_world(&self.params.get(), ctx))?;
        self.built = Some(Frozen::new(Built {
            level: level.clone(),
            stage: ctx.parts().stage.clone(),
            revision,
        }));
        self.start(level, ctx)
    }

    fn start(&mut self, level: L, ctx: &mut C) -> Result<(), C::Error> {
        let level = self.level.insert(level);
        Self::named("world_ready", level.world_ready(ctx))?;
        Self::named("camera", level.camera(ctx))?;
        Self::named("sync_sprites", level.sync_sprites(ctx))?;
        snap_cameras(ctx.parts().stage);
        Ok(())
    }

    fn end(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        self.level.take().map_or(Ok(()), |mut level| {
            Self::named("world_ended", level.world_ended(ctx))
        })
    }

    /// Ends play and frees the world, even if the first fails.
    fn destroy(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        let ended = self.if_built(|level| Self::named("world_ended", level.world_ended(ctx)));
        // After a restart that failed, only the level as it was built is left.
        let built = self.built.take();
        let level = (self.level.take()).or_else(|| Some(built?.get().level.clone()));
        ended.and(level.map_or(Ok(()), |mut level| {
            Self::named("destroy_world", level.destroy_world(ctx))
        }))
    }

    /// Lets the context note which of the level's hooks an error came from.
    fn named<R>(hook: &'static str, result: Result<R, C::Error>) -> Result<R, C::Error> {
        result.map_err(|error| C::hook_failed(error, type_name::<L>(), hook))
    }

    fn if_built(
        &mut self,
        hook: impl FnOnce(&mut L) -> Result<(), C::Error>,
    ) -> Result<(), C::Error> {
        self.level.as_mut().map_or(Ok(()), hook)
    }
}

impl<L: LevelHooks<C>, C: SceneContext> Scene<C> for LevelScene<L, C> {
    fn enter(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        self.gate = Some(Frozen::new(Self::named(
            "gate",
            L::gate(&self.params.get(), ctx),
        )?));
        Ok(())
    }

    fn exit(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        self.destroy(ctx)
    }

    fn covered(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        self.missed_cover = self.level.is_none();
        self.if_built(|level| Self::named("covered", level.covered(ctx)))
    }

    fn uncovered(&mut self, ctx: &mut C, outcome: Outcome) -> Result<(), C::Error> {
        if take(&mut self.missed_cover) && self.early {
            return Ok(());
        }
        self.if_built(|level| Self::named("uncovered", level.uncovered(ctx, outcome)))
    }

    fn input(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        if let Some(gate) = &self.gate {
            self.loading = poll(gate, ctx);
        }
        self.flow = Flow::Consumed;
        let built = self.built.as_ref().map(|built| built.get().revision);
        let early = take(&mut self.early);
        match (&self.loading, &mut self.level) {
            (&Loading::Ready(revision), _) if built != Some(revision) => self.build(revision, ctx),
            // It sits out the tick that would have built it, so that play starts on the same tick
            // whether or not its assets were there on entry. The pointer then comes in afresh.
            _ if early => {
                ctx.parts()
                    .stage
                    .update_pointers([PointerSample::CancelAll]);
                Ok(())
            }
            (_, Some(level)) => {
                Self::named("handle_input", level.handle_input(ctx)).map(|flow| self.flow = flow)
            }
            (Loading::Failed(cause), None) => Self::named(
                "load_failed",
                L::load_failed(&self.params.get(), ctx, cause),
            ),
            _ => Ok(()),
        }
    }

    fn update(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        if let (Some(level), Flow::Continue) = (&mut self.level, self.flow) {
            Self::named("update", level.update(ctx))?;
            Self::named("camera", level.camera(ctx))?;
            Self::named("sync_sprites", level.sync_sprites(ctx))?;
        }
        Ok(())
    }

    fn holds_clocks(&self) -> bool {
        self.flow == Flow::Consumed
    }

    fn draw(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        match (&mut self.level, &self.gate) {
            (Some(level), _) => Self::named("hud", level.hud(ctx)),
            // A level that never had to wait is built by the next tick, and shows nothing until then.
            (None, Some(gate)) => match poll(gate, ctx) {
                Loading::Ready(_) if !self.waited => Ok(()),
                loading => {
                    self.waited = true;
                    Self::named(
                        "draw_loading",
                        L::draw_loading(&self.params.get(), ctx, &loading),
                    )
                }
            },
            (None, None) => Ok(()),
        }
    }

    fn paused(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        match (&mut self.level, &self.gate) {
            (Some(level), _) => Self::named("paused", level.paused(ctx)),
            (None, Some(gate)) => {
                self.loading = poll(gate, ctx);
                match &self.loading {
                    Loading::Failed(cause) => Self::named(
                        "load_failed",
                        L::load_failed(&self.params.get(), ctx, cause),
                    ),
                    _ => self.before_shown(ctx),
                }
            }
            (None, None) => Ok(()),
        }
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }

    fn before_shown(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        if let (None, Some(gate)) = (&self.built, &self.gate)
            && !ctx.checks_version_1()
            && ctx.gate_is_settled(&gate.get())
            && let Loading::Ready(revision) = poll(gate, ctx)
        {
            (self.loading, self.early) = (Loading::Ready(revision), true);
            self.build(revision, ctx)?;
        }
        Ok(())
    }

    fn restart(&mut self, ctx: &mut C) -> Result<bool, C::Error> {
        self.end(ctx)?;
        if let Some(built) = &self.built {
            replace_tree(ctx, built.get().stage.clone());
            let level = built.get().level.clone();
            self.start(level, ctx)?;
        }
        Ok(true)
    }
}

impl<L: LevelHooks<C>, C: SceneContext> Clone for LevelScene<L, C> {
    fn clone(&self) -> Self {
        self.with_level(self.level.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.level.clone_from(&source.level);
        *self = source.with_level(self.level.take());
    }
}

impl<L: LevelHooks<C>, C: SceneContext> fmt::Debug for LevelScene<L, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LevelScene")
            .field("loading", &self.loading)
            .finish_non_exhaustive()
    }
}

fn poll<C: SceneContext>(gate: &Frozen<C::Gate>, ctx: &mut C) -> Loading {
    ctx.poll_gate(&gate.get())
}

/// Puts another tree in the context, on the same screen.
fn replace_tree<C: SceneContext>(ctx: &mut C, mut tree: Stage) {
    tree.set_checks_version_1(ctx.checks_version_1());
    let stage = ctx.parts().stage;
    tree.set_screen_size(stage.screen_size());
    *stage = tree;
}

/// Takes each camera straight to what it follows.
fn snap_cameras(stage: &mut Stage) {
    for view in stage.views().collect::<Vec<ViewId>>() {
        let follow = stage
            .view_camera(view)
            .ok()
            .and_then(|camera| camera.following());
        let goal =
            follow.and_then(|follow| Some(stage.world_origin(follow.target).ok()? + follow.offset));
        if let Ok(camera) = stage.view_camera_mut(view) {
            match goal {
                Some(goal) => camera.teleport(goal),
                None => camera.snap(),
            };
        }
    }
}
