use stage_core::{Color, Material, NodeId, Place, Stage};

use crate::SceneError;

/// A veil over every scene, which closes and opens again. With a material, it is a wipe.
#[derive(Debug)]
pub(crate) struct Fade {
    pub(crate) stage: Stage,
    pub(crate) state: FadeState,
}

/// All of a fade but its tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FadeState {
    veil: NodeId,
    /// Seconds from clear to opaque.
    half: f32,
    pub(crate) closing: bool,
    /// From 0 to 1, now and a tick ago.
    opacity: f32,
    previous: f32,
}

impl Fade {
    pub(crate) fn new() -> Self {
        let mut stage = Stage::new();
        let veil = stage.root_add(Place::default());
        Self {
            stage,
            state: FadeState {
                veil,
                half: 0.0,
                closing: false,
                opacity: 0.0,
                previous: 0.0,
            },
        }
    }

    /// Starts closing from wherever it is. A length that is not positive and finite does nothing.
    pub(crate) fn close(
        &mut self,
        seconds: f32,
        color: Color,
        wipe: Option<Material>,
    ) -> Result<(), SceneError> {
        if let Some(wipe) = &wipe
            && !matches!(wipe.value("progress"), Some([_]))
        {
            return Err(SceneError::BadWipe(wipe.shader().name().into()));
        }
        if let (true, Ok(mut veil)) = (
            seconds > 0.0 && seconds.is_finite(),
            self.stage.node_mut(self.state.veil),
        ) {
            veil.set_color(color).set_material(wipe.as_ref());
            (self.state.half, self.state.closing) = (seconds / 2.0, true);
        }
        Ok(())
    }

    /// Sizes the veil to its tree's screen, as opaque as it is at `alpha`.
    pub(crate) fn prepare(&mut self, alpha: f32) {
        let size = self.stage.screen_size();
        let FadeState {
            previous, opacity, ..
        } = self.state;
        let opacity = previous + (opacity - previous) * alpha;
        if let Ok(mut veil) = self.stage.node_mut(self.state.veil) {
            let is_wipe = veil.material().is_some();
            veil.set_size(size)
                .set_alpha(if is_wipe { 1.0 } else { opacity });
            if is_wipe {
                // `close` has checked the first, and the second is optional.
                _ = veil.set_material_value("progress", opacity);
                _ = veil.set_material_value("opening", !self.state.closing);
            }
        }
    }
}

impl FadeState {
    pub(crate) fn is_showing(&self) -> bool {
        self.closing || self.opacity.max(self.previous) > 0.0
    }

    pub(crate) fn advance(&mut self, dt: f32) {
        // Sums of deltas fall a hair short of a whole.
        const SLACK: f32 = 1e-4;
        // It also runs when a game rewinds, or the stack would stay frozen.
        let step = (dt.abs() / self.half).min(1.0);
        self.previous = self.opacity;
        self.opacity += if self.closing { step } else { -step };
        if self.closing && self.opacity > 1.0 - SLACK {
            (self.opacity, self.closing) = (1.0, false);
            // The scenes change now, so no frame may be drawn from before it was shut.
            self.previous = 1.0;
        } else if !self.closing && self.opacity < SLACK {
            self.opacity = 0.0;
        }
    }
}
