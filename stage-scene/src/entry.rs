use std::mem::swap;

use stage_core::{ClockReader, Stage};

use crate::{Scene, SceneContext};

/// A scene with its tree.
pub(crate) struct Entry<C: SceneContext> {
    pub(crate) scene: Box<dyn Scene<C>>,
    pub(crate) name: &'static str,
    pub(crate) stage: Stage,
    /// It took part in the latest tick, so its tree has two states to draw between.
    pub(crate) ticked: bool,
}

impl<C: SceneContext> Entry<C> {
    pub(crate) fn new(scene: Box<dyn Scene<C>>, name: &'static str) -> Self {
        Self {
            scene,
            name,
            stage: Stage::new(),
            ticked: false,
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
        let result = hook(&mut *self.scene, ctx);
        swap(ctx.parts().stage, &mut self.stage);
        // A hook may have changed the logical size, which is the same for every scene.
        ctx.parts().stage.set_screen_size(self.stage.screen_size());
        result.map_err(|error| C::hook_failed(error, self.name, name))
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
