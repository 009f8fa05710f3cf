//! The scenes, built on the public API of `stage-core` alone.

mod art;
mod changes;
mod meshes;
mod mixtures;
mod seams;
mod sprites;
mod views;

use super::Scene;

macro_rules! scenes {
    ($($module:ident: $($name:ident)*;)*) => {
        &[$($(Scene { name: stringify!($name), script: $module::$name },)*)*]
    };
}

pub(super) const ALL: &[Scene] = scenes! {
    sprites: solids rotation scale flips trim nearest linear alpha blend_normal blend_add blend_multiply
        transparent_background;
    seams: sheet_seams translucent_seams;
    meshes: mesh_plain mesh_textured many_quads many_vertices;
    views: nested_clips rotated_clips camera split_views fit_letterbox fit_stretch fit_integer fit_expand;
    changes: dropped_texture rewritten_texture resized_texture recycled_texture changed_nodes;
    mixtures: interleaved_textures interleaved_shapes interleaved_changes;
};
