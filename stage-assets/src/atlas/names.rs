//! Finding a frame by a name that is spelt a little differently.

use std::collections::HashMap;

use crate::path::compose;

/// Only these are taken off, as other dots are part of names such as `hero.idle` and `walk.001`.
const EXTENSIONS: &str = "png jpg jpeg gif bmp tga webp qoi psd svg tif tiff ase aseprite";

/// One spelling for a name, on whichever system it was packed.
pub(super) fn key(name: &str) -> String {
    compose(&name.replace('\\', "/"))
}

pub(super) fn without_extension(name: &str) -> &str {
    let is_image = |own: &str| {
        EXTENSIONS
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(own))
    };
    let split = name.rsplit_once('.');
    split
        .filter(|(_, own)| is_image(own))
        .map_or(name, |(stem, _)| stem)
}

pub(super) fn find(by_name: &HashMap<String, usize>, name: &str) -> Option<usize> {
    // The usual spellings allocate nothing.
    let get = |name: &str| {
        by_name
            .get(name)
            .or_else(|| by_name.get(without_extension(name)))
            .copied()
    };
    get(name).or_else(|| get(&key(name)))
}

/// Up to three of the `known` names that `name` may be a slip for.
pub(super) fn similar<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Vec<String> {
    // A long name's end says most, and comparing costs the product of the lengths.
    let backwards = |name: &str| {
        let name = without_extension(name).to_lowercase();
        name.chars().rev().take(64).collect::<String>()
    };
    let wanted = backwards(name);
    let score = |known: &'a str| {
        let whole = backwards(known);
        let without_folders = whole.split(['/', '\\']).next().unwrap_or_default();
        let likeness = |own: &str| strsim::normalized_damerau_levenshtein(&wanted, own);
        (likeness(&whole).max(likeness(without_folders)), known)
    };
    let mut scored: Vec<_> = known.map(score).filter(|scored| scored.0 >= 0.5).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored
        .iter()
        .take(3)
        .map(|scored| scored.1.into())
        .collect()
}
