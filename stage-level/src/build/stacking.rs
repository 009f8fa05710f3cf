//! Where each layer of a level goes in the tree's draw order.
//!
//! Parallax belongs to a layer of the tree, so the level is cut into planes: runs of layers that
//! scroll alike. A plane also ends with the actors, and shared actors have one to themselves.

use std::ops::RangeInclusive;

use stage_core::glam::Vec2;
use stage_core::{LayerMotion, Stage};

use super::shared::Planes;
use crate::data::flat::Flat;
use crate::{BuildOptions, BuiltLayer, LevelError};

pub(super) struct Stacking {
    /// For each layer, whether it sorts with the actors.
    pub(super) y_sorted: Vec<bool>,
    /// For each layer, an index of `planes`.
    pub(super) plane_of: Vec<usize>,
    /// The parallax of each plane, from back to front.
    pub(super) planes: Vec<Vec2>,
    pub(super) actors: usize,
}

impl Stacking {
    pub(super) fn new(layers: &[Flat<'_>], options: &BuildOptions) -> Result<Self, LevelError> {
        let parallax = |index: usize| {
            if options.parallax {
                layers[index].parallax
            } else {
                Vec2::ONE
            }
        };
        let leaves = || (0..layers.len()).filter(|&index| !layers[index].layer.is_group());
        let y_sorted = within(layers, &options.y_sort)?;
        let after = within(layers, options.actors_after.as_slice())?;
        let last_behind = (after.iter().rposition(|&named| named))
            .or_else(|| y_sorted.iter().rposition(|&named| named))
            .or_else(|| leaves().rfind(|&index| parallax(index) == Vec2::ONE));
        let behind = last_behind.map_or(layers.len(), |index| index + 1);

        let mut planes = Vec::new();
        let mut plane_of = vec![0; layers.len()];
        for index in leaves().filter(|&index| index < behind && !y_sorted[index]) {
            plane_of[index] = join(&mut planes, 0, parallax(index));
        }
        let first = options.actors.map_or(0, |_| planes.len());
        let actors = join(&mut planes, first, Vec2::ONE);
        for index in leaves() {
            let name = &layers[index].layer.name;
            if !parallax(index).is_finite() {
                return Err(LevelError::Invalid(format!(
                    "the parallax of the layer {name:?} is not finite"
                )));
            } else if y_sorted[index] && parallax(index) != Vec2::ONE {
                return Err(LevelError::Invalid(format!(
                    "the layer {name:?} has parallax, so it cannot sort with the actors"
                )));
            } else if y_sorted[index] {
                plane_of[index] = actors;
            } else if index >= behind {
                plane_of[index] = join(&mut planes, actors + 1, parallax(index));
            }
        }
        Ok(Self {
            y_sorted,
            plane_of,
            planes,
            actors,
        })
    }

    /// How many of the tree's layers a plane lies in front of the actors.
    pub(super) fn rise(&self, plane: usize) -> i32 {
        plane as i32 - self.actors as i32
    }

    /// The tree's layers that the planes take, when the actors are on `base`.
    pub(super) fn tree_layers(&self, base: i32) -> RangeInclusive<i32> {
        let layer = |plane| base.saturating_add(self.rise(plane));
        layer(0)..=layer(self.planes.len() - 1)
    }

    /// What a level with shared actors must remember, to make room for later ones.
    pub(super) fn shared(&self, layers: &[Flat<'_>], built: &[BuiltLayer]) -> Planes {
        let mut behind = self.planes[..self.actors].to_vec();
        behind.reverse();
        let leaves = (0..layers.len()).filter(|&index| !layers[index].layer.is_group());
        let rises = leaves.map(|index| (built[index].node, self.rise(self.plane_of[index])));
        Planes {
            sides: [behind, self.planes[self.actors + 1..].to_vec()],
            rises: rises.collect(),
        }
    }
}

/// Gives each of the tree's `layers` the parallax of its plane. The actors are on `base`.
pub(super) fn set_motions(
    stage: &mut Stage,
    base: i32,
    layers: RangeInclusive<i32>,
    planes: &[Vec2],
) -> Result<(), LevelError> {
    let is_fixed = |&layer: &i32| stage.layer_motion(layer) == LayerMotion::Fixed;
    if !is_fixed(&base)
        && let Some(layer) = layers.clone().find(is_fixed)
    {
        return Err(LevelError::Invalid(format!(
            "the level needs the tree's layer {layer}, which is fixed to the screen; \
             move what is fixed there, or build with another `layer`"
        )));
    }
    for (layer, &parallax) in layers.zip(planes) {
        if parallax != Vec2::ONE {
            stage.set_layer_motion(layer, LayerMotion::Parallax(parallax));
        } else if let LayerMotion::Parallax(_) = stage.layer_motion(layer) {
            // Left by an earlier level.
            stage.set_layer_motion(layer, LayerMotion::World);
        }
    }
    Ok(())
}

/// The last plane if it is at least `first` and scrolls alike, or else a new one.
fn join(planes: &mut Vec<Vec2>, first: usize, parallax: Vec2) -> usize {
    if planes[first..].last() != Some(&parallax) {
        planes.push(parallax);
    }
    planes.len() - 1
}

/// For each layer, whether it or one of its groups has one of these names.
fn within(layers: &[Flat<'_>], names: &[String]) -> Result<Vec<bool>, LevelError> {
    let known = || layers.iter().map(|flat| &flat.layer.name);
    if let Some(name) = names
        .iter()
        .find(|&name| !known().any(|known| known == name))
    {
        return Err(LevelError::not_found("layer", name, known()));
    }
    let mut marked: Vec<bool> = Vec::with_capacity(layers.len());
    for flat in layers {
        marked.push(
            names.contains(&flat.layer.name) || flat.group.is_some_and(|group| marked[group]),
        );
    }
    Ok(marked)
}
