//! Shapes, patches and particles in the state hash.

use stage_core::{Stage, StateHasher};

use crate::refresh::{Laid, Shown};
use crate::{NineSlice, Particles, Repeat};

/// Adds what each shape, nine-slice and repeating sprite of a tree was given to show.
pub fn hash_shapes(stage: &Stage, hasher: &mut StateHasher) {
    stage.hash_data(hasher, |shown: &Shown, hasher| shown.shape.hash(hasher));
    stage.hash_data(hasher, |laid: &Laid<NineSlice>, hasher| {
        laid.patch.hash(hasher)
    });
    stage.hash_data(hasher, |laid: &Laid<Repeat>, hasher| {
        let Repeat {
            region,
            offset,
            scale,
            _non_exhaustive,
        } = &laid.patch;
        hasher.add(&(region, offset, scale));
    });
}

/// Adds each emitter of a tree, with its particles.
pub fn hash_particles(stage: &Stage, hasher: &mut StateHasher) {
    stage.hash_data(hasher, Particles::hash);
}
