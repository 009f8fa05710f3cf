use std::any::{Any, type_name};
use std::mem::swap;

use stage_core::{ClockReader, Stage};

use crate::{Scene, SceneContext, SceneError};

type Boxed<C> = Box<dyn Scene<C>>;

/// A scene, and what only its type knows.
pub(crate) struct AnyScene<C: SceneContext> {
    pub(crate) hooks: Boxed<C>,
    pub(crate) name: &'static str,
    clone: CloneScene<C>,
}

/// Gives `None` for a scene that has not opted in. The box is reused if it holds the same type.
type CloneScene<C> = fn(&dyn Any, Option<Boxed<C>>) -> Option<Boxed<C>>;

impl<C: SceneContext> AnyScene<C> {
    pub(crate) fn new<S: Scene<C>>(scene: S) -> Self {
        Self {
            hooks: Box::new(scene),
            name: type_name::<S>(),
            clone: |scene, mut spare| {
                let (cloner, scene) = (S::cloner()?, scene.downcast_ref()?);
                match spare
                    .as_deref_mut()
                    .and_then(|spare| (spare as &mut dyn Any).downcast_mut())
                {
                    Some(target) => cloner.clone_over(target, scene),
                    None => spare = Some(Box::new(cloner.cloned(scene))),
                }
                spare
            },
        }
    }

    pub(crate) fn as_any(&self) -> &dyn Any {
        &*self.hooks
    }

    /// A clone, in the memory of `spare` if that has the same type.
    pub(crate) fn try_clone(&self, spare: Option<Self>) -> Result<Self, SceneError> {
        let hooks = (self.clone)(self.as_any(), spare.map(|spare| spare.hooks));
        let hooks = hooks.ok_or(SceneError::UncopiedScene(self.name))?;
        Ok(Self { hooks, ..*self })
    }
}

/// A scene with its tree.
pub(crate) struct Entry<C: SceneContext> {
    pub(crate) scene: AnyScene<C>,
    pub(crate) stage: Stage,
    /// It took part in the latest tick, so its tree has two states to draw between.
    pub(crate) ticked: bool,
    /// Its tree was rewound, and the pointers were not.
    pub(crate) missed_input: bool,
}

impl<C: SceneContext> Entry<C> {
    pub(crate) fn new(scene: AnyScene<C>) -> Self {
        Self {
            scene,
            stage: Stage::new(),
            ticked: false,
            missed_input: false,
        }
    }

    /// Runs a hook with this scene's tree in the context.
    pub(crate) fn call<R>(
        &mut self,
        name: &'static str,
        ctx: &mut C,
        hook: impl FnOnce(&mut dyn Scene<C>, &mut C) -> Result<R, C::Error>,
    ) -> Result<R, C::Error> {
        self.fit(ctx);
        swap(ctx.parts().stage, &mut self.stage);
        let result = hook(&mut *self.scene.hooks, ctx);
        swap(ctx.parts().stage, &mut self.stage);
        // A hook may have changed the logical size, which is the same for every scene.
        ctx.parts().stage.set_screen_size(self.stage.screen_size());
        result.map_err(|error| C::hook_failed(error, self.scene.name, name))
    }

    /// As `call`, for a hook that must not meet a clock event twice.
    pub(crate) fn call_as(
        &mut self,
        reader: ClockReader,
        ctx: &mut C,
        hook: impl FnOnce(&mut dyn Scene<C>, &mut C) -> Result<(), C::Error>,
    ) -> Result<(), C::Error> {
        self.stage.set_clock_reader(Some(reader));
        let result = self.call(reader.hook(), ctx, hook);
        self.stage.set_clock_reader(None);
        result
    }

    pub(crate) fn fit(&mut self, ctx: &mut C) {
        self.stage.set_checks_version_1(ctx.checks_version_1());
        self.stage.set_screen_size(ctx.parts().stage.screen_size());
    }
}
