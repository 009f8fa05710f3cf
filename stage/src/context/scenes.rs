use stage_assets::{Gate, LoadState};
use stage_scene::{ContextParts, Loading, MenuCommand, SceneContext, SceneError};

use crate::{Context, Error, Result};

impl SceneContext for Context {
    type Error = Error;
    type Gate = Gate;

    fn parts(&mut self) -> ContextParts<'_, Self> {
        ContextParts::new(&mut self.stage, &mut self.input, &mut self.scenes)
    }

    fn dt(&self) -> f32 {
        self.tick.dt
    }

    fn poll_gate(&mut self, gate: &Gate) -> Loading {
        match gate.poll(&self.assets) {
            LoadState::Ready => Loading::Ready(gate.build_revision(&self.assets)),
            LoadState::Failed(error) => Loading::Failed(error.to_string()),
            LoadState::Pending(progress) => Loading::Pending(progress),
            _ => Loading::Pending(0.0),
        }
    }

    fn after_update(&mut self) {
        if self.settings.advance_clocks {
            self.advance(self.dt());
        }
    }

    fn before_draw(&mut self, alpha: f32) {
        self.alpha = alpha;
    }

    #[cfg(all(feature = "text", feature = "paint"))]
    fn draw_loading(&mut self, loading: &Loading) -> Result {
        self.draw_loading_screen(loading)
    }

    /// Where the player can read the failure, it stays on the screen until they go back.
    fn load_failed(&mut self, cause: &str) -> Result {
        let shown = cfg!(all(feature = "default-font", feature = "paint"))
            && (!self.is_headless() || self.is_replaying());
        match (shown, MenuCommand::Back.take(&mut self.input)) {
            (true, false) => {}
            (true, true) if self.scenes.scene_count() > 1 => _ = self.scenes.pop(),
            _ => return Err(SceneError::LoadFailed(cause.into()).into()),
        }
        Ok(())
    }

    fn hook_failed(error: Error, owner: &'static str, hook: &'static str) -> Error {
        error.in_hook(owner, hook)
    }

    fn gate_is_settled(&self, gate: &Gate) -> bool {
        gate.is_settled(&self.assets)
    }

    fn checks_version_1(&self) -> bool {
        self.checks_version_1
    }
}
