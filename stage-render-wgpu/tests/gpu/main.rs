//! The renderer on a real adapter, and the host in a real window. `cargo xtask ci wgpu` runs them.
//!
//! Those outside `host` need no display:
//! `cargo test -p stage-render-wgpu --test gpu -- --ignored --skip host::`.

#![cfg(test)]
#![cfg(not(target_arch = "wasm32"))]

#[path = "../../../stage-render-miniquad/tests/window/effect_scenes.rs"]
mod effect_scenes;
mod embedding;
mod failures;
#[cfg(target_os = "linux")]
mod host;
mod pictures;
mod uploads;

use stage_core::{Frame, RenderError, RenderStats, Renderer, Resources, Screen, Stage};
use stage_render_soft::suite;
use stage_render_wgpu::WgpuRenderer;

fn renderer() -> WgpuRenderer {
    WgpuRenderer::headless().unwrap()
}

fn offscreen() -> Frame {
    Frame {
        offscreen: true,
        ..Frame::new(Screen::exact(suite::SIZE))
    }
}

/// Draws an offscreen frame.
fn render(
    renderer: &mut dyn Renderer,
    stage: &mut Stage,
    resources: &Resources,
) -> Result<RenderStats, RenderError> {
    stage.set_screen_size(suite::SIZE.as_vec2());
    renderer.begin_frame(&offscreen())?;
    stage.render(renderer, resources, 1.0)?;
    renderer.end_frame()
}
