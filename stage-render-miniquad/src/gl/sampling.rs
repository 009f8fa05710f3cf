//! How the device filters a texture. Before OpenGL 3.3 that is a state of the texture itself.

use miniquad::{FilterMode, MipmapFilterMode, RenderingBackend, TextureId, TextureWrap};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sampling {
    Nearest,
    Linear,
    /// For llvmpipe, which otherwise filters in eight bits. That is up to two steps out, and a
    /// material that divides by alpha or compares colours makes far more of it. It filters a mirrored
    /// texture in floats, and no read goes beyond the edge, where the mirror would show.
    PreciseLinear,
}

impl Sampling {
    /// The most exact smooth reads that the device has.
    pub(super) fn best_linear(device_name: &str) -> Self {
        // A page may be told the same name, but WebGL 1 mirrors only textures of some sizes.
        if cfg!(not(target_arch = "wasm32")) && device_name.starts_with("llvmpipe") {
            Self::PreciseLinear
        } else {
            Self::Linear
        }
    }

    /// Changes the state of `texture`, which `self` tracks.
    #[inline]
    pub(super) fn set(&mut self, gl: &mut dyn RenderingBackend, texture: TextureId, wanted: Self) {
        if std::mem::replace(self, wanted) == wanted {
            return;
        }
        let (filter, wrap) = match wanted {
            Self::Nearest => (FilterMode::Nearest, TextureWrap::Clamp),
            Self::Linear => (FilterMode::Linear, TextureWrap::Clamp),
            Self::PreciseLinear => (FilterMode::Linear, TextureWrap::Mirror),
        };
        gl.texture_set_filter(texture, filter, MipmapFilterMode::None);
        gl.texture_set_wrap(texture, wrap, wrap);
    }
}
