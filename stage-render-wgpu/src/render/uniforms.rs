//! The uniforms of a call, as `common.wgsl` declares them.

use stage_core::glam::{Affine2, UVec2, Vec2};
use stage_core::shader::{MAX_CONSTANTS, MAX_SAMPLERS};
use stage_gpu::{MAX_TEXTURES, MAX_VECTORS};

pub(super) type Vector = [f32; 4];

/// Where the fields of `Call` begin, in vectors. A call sends only as many as its shader reads.
pub(super) const TEXTURES: usize = 2;
pub(super) const SCREEN: usize = TEXTURES + MAX_TEXTURES;
pub(super) const LEVEL_TEXTURES: usize = SCREEN + 1;
pub(super) const SHARED_VALUES: usize = LEVEL_TEXTURES + 1;
pub(super) const SAMPLERS: usize = SHARED_VALUES + MAX_VECTORS;
/// A material's constants are a binding of their own, which must start at a multiple of 256 bytes.
pub(super) const CONSTANTS: usize = (SAMPLERS + 3 * MAX_SAMPLERS).next_multiple_of(16);
pub(super) const END: usize = CONSTANTS + MAX_CONSTANTS;

/// The entry in `textures` of a slot that has none.
pub(super) const NO_TEXTURE: Vector = [1.0, 1.0, 0.0, 0.0];

pub(super) const fn bytes(vectors: usize) -> u64 {
    (vectors * size_of::<Vector>()) as u64
}

pub(super) fn joined(xy: Vec2, zw: Vec2) -> Vector {
    [xy.x, xy.y, zw.x, zw.y]
}

/// The fields `axes` and `origin_and_canvas`.
pub(super) fn placement(to_pixels: Affine2, canvas: UVec2) -> [Vector; TEXTURES] {
    [
        to_pixels.matrix2.to_cols_array(),
        joined(to_pixels.translation, canvas.as_vec2()),
    ]
}
