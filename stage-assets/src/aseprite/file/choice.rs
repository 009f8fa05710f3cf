//! Which layers are drawn.

use unicode_normalization::UnicodeNormalization;

use super::details::AsepriteLayer;
use crate::{AsepriteOptions, Cause};

/// How many layers an error lists.
const MAX_LISTED: usize = 64;

/// For each layer, whether its cels are drawn.
pub(super) fn drawn(
    layers: &[AsepriteLayer],
    options: &AsepriteOptions,
) -> Result<Vec<bool>, Cause> {
    let wanted = named(layers, options.only.iter().chain(&options.show))?;
    let mut banned = named(layers, options.hide.iter())?;
    let mut drawn = Vec::with_capacity(layers.len());
    for (index, layer) in layers.iter().enumerate() {
        if wanted[index] && layer.is_reference {
            let what = format!("drawing the reference layer {:?}", layer.path);
            return Err(Cause::Unsupported(what));
        }
        banned[index] |= layer.is_reference || layer.parent.is_some_and(|group| banned[group]);
        let group_shows = layer
            .parent
            .map_or(options.only.is_empty(), |group| drawn[group]);
        drawn.push(!banned[index] && (wanted[index] || (layer.visible && group_shows)));
    }
    Ok(drawn)
}

/// For each layer, whether one of the names means it.
fn named<'a>(
    layers: &[AsepriteLayer],
    names: impl Iterator<Item = &'a String>,
) -> Result<Vec<bool>, Cause> {
    let mut marks = vec![false; layers.len()];
    for name in names {
        let is = |own: &str| own.nfc().eq(name.nfc());
        let mut found = false;
        for (layer, mark) in layers.iter().zip(&mut marks) {
            if is(&layer.name) || is(&layer.path) {
                (*mark, found) = (true, true);
            }
        }
        if !found {
            let paths: Vec<_> = layers
                .iter()
                .take(MAX_LISTED)
                .map(|layer| &layer.path)
                .collect();
            let rest = if layers.len() > MAX_LISTED {
                " and more"
            } else {
                ""
            };
            let fault = format!("it has no layer {name:?}; its layers are {paths:?}{rest}");
            return Err(Cause::Invalid(fault));
        }
    }
    Ok(marks)
}
