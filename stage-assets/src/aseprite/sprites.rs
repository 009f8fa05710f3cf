//! A sheet of several sprites, whose frames and tags each count from the start of their own.

use super::names::TagNames;
use super::numbering::Numbering;
use crate::Load;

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

/// Whether the frames have the default names of several sprites, and every tag could be the first
/// one's. It warns if a tag could as well be another's.
pub(super) fn tags_fit_the_first(texts: &[&str], tags: &TagNames<'_>, load: &Load) -> bool {
    let title = |text| {
        tags.standard(text)
            .filter(|(_, name)| name.tag.is_none() && name.layer.is_none())
    };
    let titles = texts.iter().map(|text| Some(title(text)?.0));
    let Some(titles) = titles.collect::<Option<Vec<_>>>() else {
        return false;
    };
    let mut lengths = titles.chunk_by(|a, b| a == b).map(<[_]>::len);
    let (Some(first), Some(longest_other)) = (lengths.next(), lengths.max()) else {
        return false;
    };
    // One sprite's tags are listed in the order in which they start.
    let fit =
        tags.tags.is_sorted_by_key(|tag| tag.from) && tags.tags.iter().all(|tag| tag.to < first);
    if fit && tags.tags.last().is_some_and(|tag| tag.to < longest_other) {
        load.warn(
            "it holds several sprites, and all its tags are taken to be the first one's; \
             set Item Filename to `{tag} {frame}` to tell them apart",
        );
    }
    fit
}
