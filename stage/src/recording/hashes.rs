use stage_core::{Stage, StateHash, StateHasher};
use stage_replay::{Hashes, Part};

use crate::{Context, Controller};

pub(crate) type HashTree = fn(&Stage, &mut StateHasher);

/// The parts of the state that lie in trees, each hashed by the crate that owns it.
const IN_TREES: &[(Part, HashTree)] = &[
    (Part::Nodes, hash_nodes),
    (Part::Clocks, Stage::hash_clocks),
    (Part::Views, Stage::hash_views),
    #[cfg(feature = "text")]
    (Part::Text, stage_text::hash_labels),
    #[cfg(feature = "paint")]
    (Part::Shapes, stage_paint::hash_shapes),
    #[cfg(feature = "paint")]
    (Part::Particles, stage_paint::hash_particles),
    #[cfg(feature = "level")]
    (Part::Tiles, stage_level::hash_levels),
    #[cfg(feature = "ui")]
    (Part::Interface, stage_ui::hash_interfaces),
];

pub(crate) fn state_hashes(ctx: &Context, game: &impl Controller) -> Hashes {
    let requests = &ctx.requests;
    let mut hashes = Hashes::new()
        .with(Part::Random, hash_of(&ctx.rng))
        .with(
            Part::Loop,
            loop_hash(requests.quit, requests.paused, requests.time_scale),
        )
        .with(Part::Game, ctx.hasher.finish() as u32);
    for &(part, add) in IN_TREES {
        let mut hasher = StateHasher::new();
        game.trees(ctx).for_each(|tree| add(tree, &mut hasher));
        hashes = hashes.with(part, hasher.finish() as u32);
    }
    #[cfg(feature = "physics")]
    if let Some(hash) = hash_physics(ctx, game) {
        hashes = hashes.with(Part::Physics, hash);
    }
    hashes
}

pub(super) fn loop_hash(quit: bool, paused: bool, time_scale: f32) -> u32 {
    hash_of(&(quit, paused, time_scale))
}

/// `None` while no tree has a world, so that such a game records the same with the feature as without.
#[cfg(feature = "physics")]
fn hash_physics(ctx: &Context, game: &impl Controller) -> Option<u32> {
    use stage_physics::StagePhysics;

    let mut hasher = StateHasher::new();
    let mut any = false;
    for tree in game.trees(ctx) {
        any |= tree.physics().rapier().is_some();
        stage_physics::hash_physics(tree, &mut hasher);
    }
    any.then(|| hasher.finish() as u32)
}

#[cfg(feature = "snapshots")]
pub(crate) fn hasher_of_part(part: Part) -> Option<HashTree> {
    #[cfg(feature = "physics")]
    if part == Part::Physics {
        return Some(stage_physics::hash_physics);
    }
    IN_TREES.iter().find(|row| row.0 == part).map(|row| row.1)
}

/// Lights count among the effects of nodes, and like those add nothing to a tree that has none.
fn hash_nodes(stage: &Stage, hasher: &mut StateHasher) {
    stage.hash_nodes(hasher);
    #[cfg(feature = "effects")]
    stage_effects::hash_lights(stage, hasher);
}

fn hash_of(value: &impl StateHash) -> u32 {
    StateHasher::new().add(value).finish() as u32
}
