//! The layers of a level in one list.

use stage_core::glam::Vec2;
use stage_core::{Blend, Color};

use crate::{Layer, LayerContent};

/// A layer, with what it comes to under its groups.
#[derive(Clone, Copy)]
pub(crate) struct Flat<'a> {
    pub(crate) layer: &'a Layer,
    /// The index of its group in the list.
    pub(crate) group: Option<usize>,
    pub(crate) offset: Vec2,
    pub(crate) visible: bool,
    pub(crate) alpha: f32,
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
    pub(crate) parallax: Vec2,
}

/// From back to front, each group before what it holds.
pub(crate) fn flatten(layers: &[Layer]) -> Vec<Flat<'_>> {
    let mut list: Vec<Flat<'_>> = Vec::new();
    let mut waiting: Vec<(&Layer, Option<usize>)> =
        layers.iter().rev().map(|layer| (layer, None)).collect();
    while let Some((layer, group)) = waiting.pop() {
        let mut flat = Flat {
            layer,
            group,
            offset: layer.offset,
            visible: layer.visible,
            alpha: layer.alpha.clamp(0.0, 1.0),
            tint: layer.tint,
            blend: layer.blend,
            parallax: layer.parallax,
        };
        if let Some(above) = group.map(|group| &list[group]) {
            let (a, b) = (flat.tint, above.tint);
            flat.tint = Color::rgba(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
            if flat.blend == Blend::Normal {
                flat.blend = above.blend;
            }
            flat.offset += above.offset;
            flat.visible &= above.visible;
            flat.alpha *= above.alpha;
            flat.parallax *= above.parallax;
        }
        if let LayerContent::Group(inner) = &layer.content {
            waiting.extend(inner.iter().rev().map(|layer| (layer, Some(list.len()))));
        }
        list.push(flat);
    }
    list
}
