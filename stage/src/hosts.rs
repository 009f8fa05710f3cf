//! Chooses the host that runs a game.

use stage_host::{Driver, Headless, Host, HostError};
use stage_render_soft::SoftRenderer;

use crate::{Controller, RendererKind, Result, Runtime};

/// Whichever of our own hosts has this renderer.
pub(crate) struct BuiltIn(pub(crate) RendererKind);

impl Host for BuiltIn {
    fn run(self, driver: Driver) -> Result<(), HostError> {
        match self.0 {
            #[cfg(feature = "window")]
            RendererKind::Gl => stage_render_miniquad::GlHost::new().run(driver),
            #[cfg(feature = "window")]
            RendererKind::Soft => stage_render_miniquad::GlHost::software().run(driver),
            #[cfg(not(feature = "window"))]
            RendererKind::Gl | RendererKind::Soft => without("window", driver),
            #[cfg(all(feature = "wgpu", not(target_arch = "wasm32")))]
            RendererKind::Wgpu => stage_render_wgpu::WgpuHost::new().run(driver),
            #[cfg(not(all(feature = "wgpu", not(target_arch = "wasm32"))))]
            RendererKind::Wgpu => without("wgpu", driver),
        }
    }
}

#[allow(dead_code, reason = "a build can have every host")]
fn without(feature: &str, _: Driver) -> Result<(), HostError> {
    let message = format!("this game was built without the `{feature}` feature");
    Err(HostError::NoWindow(message))
}

pub(crate) fn run<G: Controller + 'static>(runtime: Runtime<G>, host: impl Host) -> Result {
    let advice = "`App::headless`";
    #[cfg(feature = "flags")]
    let advice = if runtime.context().command_line.is_read() {
        "--headless"
    } else {
        advice
    };
    let outcome = if runtime.context().is_headless() {
        Headless::new(SoftRenderer::new()).run(Driver::new(runtime))
    } else {
        host.run(Driver::new(runtime))
    };
    Ok(outcome.map_err(|error| match error {
        HostError::NoWindow(cause) => {
            HostError::NoWindow(format!("{cause}\nUse {advice} to run without a window."))
        }
        other => other,
    })?)
}
