use stage_core::Stage;
use stage_input::Input;

use crate::{BoxError, Loading, SceneError, SceneRequests};

/// What a [`SceneStack`](crate::SceneStack) needs of the context that it hands to scenes.
pub trait SceneContext: Sized + 'static {
    /// What hooks fail with.
    type Error: From<SceneError>;
    /// The set of assets that a level waits for.
    type Gate;

    /// The three things that the stack works with.
    fn parts(&mut self) -> ContextParts<'_, Self>;

    /// The length of this tick in seconds.
    fn dt(&self) -> f32;

    /// How far a gate's assets have come.
    fn poll_gate(&mut self, gate: &Self::Gate) -> Loading;

    /// Comes after each scene's update, to move the clocks of its tree.
    fn after_update(&mut self) {
        let dt = self.dt();
        self.parts().stage.advance(dt);
    }

    /// Comes before each scene's draw, with the alpha that its tree will be drawn at.
    fn before_draw(&mut self, alpha: f32) {
        let _ = alpha;
    }

    /// Draws a level that is not ready, unless it does so itself.
    fn draw_loading(&mut self, loading: &Loading) -> Result<(), Self::Error> {
        let _ = loading;
        Ok(())
    }

    /// Comes on each tick of a level whose gate has failed, unless it handles that itself.
    /// By default it is an error, so that nothing waits for ever.
    fn load_failed(&mut self, cause: &str) -> Result<(), Self::Error> {
        Err(SceneError::LoadFailed(cause.into()).into())
    }

    /// Gets each error of a hook on its way out, with the names of the hook and of its type, and
    /// may add them to it. A level's hook comes first, and then that of its scene.
    fn hook_failed(error: Self::Error, owner: &'static str, hook: &'static str) -> Self::Error {
        let _ = (owner, hook);
        error
    }

    /// False if what the gate says at this point of the tick may depend on the speed of the disk.
    #[doc(hidden)]
    fn gate_is_settled(&self, gate: &Self::Gate) -> bool {
        let _ = gate;
        true
    }

    /// Whether ticks must come to the hashes of a version 1 recording.
    #[doc(hidden)]
    fn checks_version_1(&self) -> bool {
        false
    }
}

/// What a [`SceneContext`] lends to the stack.
#[derive(Debug)]
#[non_exhaustive]
pub struct ContextParts<'a, C: SceneContext> {
    /// Where the stack puts a scene's tree for the length of each hook. Between hooks it holds a
    /// spare one, whose screen size every scene's tree takes.
    pub stage: &'a mut Stage,
    /// The tick's input.
    pub input: &'a mut Input,
    /// The changes that scenes have asked for.
    pub scenes: &'a mut SceneRequests<C>,
}

impl<'a, C: SceneContext> ContextParts<'a, C> {
    /// From three fields of a context.
    pub fn new(
        stage: &'a mut Stage,
        input: &'a mut Input,
        scenes: &'a mut SceneRequests<C>,
    ) -> Self {
        Self {
            stage,
            input,
            scenes,
        }
    }
}

/// The least that a stack needs, around any data. Its gate is a function of that data.
#[derive(Debug)]
#[non_exhaustive]
pub struct BasicContext<T: 'static = ()> {
    /// The tree of the scene whose hook is running.
    pub stage: Stage,
    /// The tick's input. Call its `begin_tick` before each of the stack's ticks.
    pub input: Input,
    /// Where scenes ask for changes.
    pub scenes: SceneRequests<Self>,
    /// The length of a tick. A sixtieth of a second at first.
    pub dt: f32,
    /// Whatever else the scenes share.
    pub data: T,
}

impl<T> BasicContext<T> {
    /// A context around `data`.
    pub fn new(data: T) -> Self {
        Self {
            stage: Stage::new(),
            input: Input::new(),
            scenes: SceneRequests::new(),
            dt: 1.0 / 60.0,
            data,
        }
    }
}

impl<T> SceneContext for BasicContext<T> {
    type Error = BoxError;
    type Gate = Box<dyn Fn(&T) -> Loading>;

    fn parts(&mut self) -> ContextParts<'_, Self> {
        ContextParts::new(&mut self.stage, &mut self.input, &mut self.scenes)
    }

    fn dt(&self) -> f32 {
        self.dt
    }

    fn poll_gate(&mut self, gate: &Self::Gate) -> Loading {
        gate(&self.data)
    }
}
