//! The tree's layers of levels that share their actors.
//!
//! A tree layer has one parallax, and each level needs its planes in order. So each build merges
//! the planes of all those levels into one list, and moves their layers to their places in it.

use std::ops::RangeInclusive;

use stage_core::glam::Vec2;
use stage_core::{NodeId, Stage};

use super::stacking::set_motions;
use crate::LevelError;
use crate::live::Running;

/// The planes of one level, which its root keeps.
#[derive(Clone, Default)]
pub(crate) struct Planes {
    /// The parallax of those behind the actors and of those in front, each from the actors outwards.
    pub(super) sides: [Vec<Vec2>; 2],
    /// The node of each layer, and how many of these planes it lies in front of the actors.
    pub(super) rises: Vec<(NodeId, i32)>,
}

/// Stacks every level under `actors`, of which `newest` has just been added, and returns the tree's
/// layers that they take. After an error, nothing has changed.
pub(super) fn restack(
    stage: &mut Stage,
    actors: NodeId,
    newest: NodeId,
) -> Result<RangeInclusive<i32>, LevelError> {
    let planes = |root| Some(&*stage.data::<Option<Running>>(root)?.as_ref()?.planes);
    let levels: Vec<&Planes> = stage.children(actors)?.filter_map(planes).collect();
    let mut sides = [Vec::new(), Vec::new()];
    for level in &levels {
        merge(&mut sides[0], &level.sides[0], 1.0);
        merge(&mut sides[1], &level.sides[1], -1.0);
    }
    let mut rises = Vec::new();
    for level in &levels {
        let places = [0, 1].map(|side| places(&sides[side], &level.sides[side]));
        for &(node, rise) in level.rises.iter().filter(|&&(_, rise)| rise != 0) {
            let place = places[usize::from(rise > 0)][rise.unsigned_abs() as usize - 1];
            rises.push((node, place * rise.signum()));
        }
    }
    let (older, [behind, in_front]) = (levels.len() - 1, sides);

    let base = stage.world_layer(actors)?;
    let layers =
        base.saturating_sub(behind.len() as i32)..=base.saturating_add(in_front.len() as i32);
    let mut all = behind;
    all.reverse();
    all.push(Vec2::ONE);
    all.extend(in_front);
    set_motions(stage, base, layers.clone(), &all)?;
    for (node, rise) in rises {
        // The game may have removed a layer.
        if let Ok(mut node) = stage.node_mut(node) {
            node.set_layer(rise);
        }
    }
    // Levels come first, so that the game's own nodes are in front of theirs.
    stage.node_reorder(newest, older)?;
    Ok(layers)
}

/// Adds to `all` what it lacks to hold `planes` in order. Where that leaves a choice, the plane
/// that scrolls faster goes in front. `away` is 1 if the lists run backwards, and otherwise -1.
fn merge(all: &mut Vec<Vec2>, planes: &[Vec2], away: f32) {
    let mut next = 0;
    for (index, plane) in planes.iter().enumerate() {
        if let Some(found) = all[next..].iter().position(|known| known == plane) {
            next += found;
        } else {
            let comes_first = |known: &&Vec2| {
                (**known - *plane).element_sum() * away > 0.0 && !planes[index..].contains(known)
            };
            next += all[next..].iter().take_while(comes_first).count();
            all.insert(next, *plane);
        }
        next += 1;
    }
}

/// Where each of `planes` is in `all`, counted from 1.
fn places(all: &[Vec2], planes: &[Vec2]) -> Vec<i32> {
    let mut rest = (1..).zip(all);
    let place = |plane| rest.find(|&(_, known)| known == plane).map_or(0, |it| it.0);
    planes.iter().map(place).collect()
}
