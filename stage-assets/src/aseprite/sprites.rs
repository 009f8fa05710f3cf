//! A sheet of several sprites, whose frames and tags each count from the start of their own.

use super::names::TagNames;
use super::numbering::Numbering;

/// `None` unless names such as `{tag} {frame}` put each tag within one run of frames.
pub(super) fn work_out(texts: &[&str], tags: &TagNames<'_>) -> Option<Numbering> {
    let names: Vec<_> = texts.iter().map(|text| tags.custom(text)).collect();
    // `{frame1}` counts from 1.
    let base = names.first()?.number.filter(|&base| base <= 1)?;
    let (mut spots, mut starts) = (Vec::new(), vec![None; tags.tags.len()]);
    for (index, name) in names.iter().enumerate() {
        let number = name.number?.checked_sub(base)?;
        let start = index.checked_sub(number)?;
        if let Some(tag) = name.tag {
            let is_within = (tags.tags[tag].from..=tags.tags[tag].to).contains(&number);
            if !is_within || *starts[tag].get_or_insert(start) != start {
                return None;
            }
        }
        spots.push(Some((number, 0)));
    }
    let mut tag_offsets = Vec::new();
    for (tag, start) in tags.tags.iter().zip(starts) {
        let last = spots.get(tag.to.checked_add(start?)?)?;
        tag_offsets.push(start.filter(|_| *last == Some((tag.to, 0)))?);
    }
    let is_several = tag_offsets.iter().any(|&offset| offset > 0);
    is_several.then_some(Numbering {
        spots,
        parts: Vec::new(),
        exported_tags: Vec::new(),
        tags_are_adjusted: true,
        tag_offsets,
    })
}
