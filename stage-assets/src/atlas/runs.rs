//! Which frames make each sequence of an atlas.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Atlas, names};
use crate::Load;

/// The file's own animations, and a run for each other set of numbered names.
pub(super) fn runs(
    load: &Load,
    frames: &[String],
    by_name: &HashMap<String, usize>,
    animations: &[(String, Vec<String>)],
) -> BTreeMap<String, Vec<usize>> {
    let keys: Vec<_> = frames.iter().map(|name| names::key(name)).collect();
    let numbered: Vec<_> = keys.iter().map(|key| split(key)).collect();
    let number = |&frame: &usize| numbered[frame].map(|(_, digits)| (digits.len(), digits));
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for (frame, key) in keys.iter().enumerate() {
        if let Some((stem, _)) = numbered[frame]
            && by_name.get(key) == Some(&frame)
        {
            runs.entry(stem.to_owned()).or_default().push(frame);
        }
    }
    runs.values_mut().for_each(|run| run.sort_by_key(number));

    let mut listed = BTreeMap::<_, Vec<Vec<_>>>::new();
    for (name, own) in animations {
        let found = own.iter().map(|own| names::find(by_name, own).ok_or(own));
        match found.collect::<Result<Vec<_>, _>>() {
            Ok(run) if run.is_empty() => {}
            Ok(run) => listed.entry(name).or_default().push(run),
            Err(missing) => load.warn(format_args!(
                "the animation {name:?} is left out, as there is no frame named {missing:?}"
            )),
        }
    }
    for (name, lists) in listed {
        // Each page of a set has the whole animation, or only the frames that lie on it.
        let mut run = lists.concat();
        if lists.iter().all(|list| *list == lists[0]) {
            run.truncate(lists[0].len());
        } else {
            let mut seen = HashSet::new();
            run.retain(|&frame| seen.insert(frame));
            run.sort_by_key(number);
        }
        runs.insert(name.clone(), run);
    }
    runs.insert(Atlas::ALL_FRAMES.into(), (0..frames.len()).collect());
    runs
}

/// `walk` and `7` for `walk_007.png`, `walk7`, `walk/7.png` and `walk (7).png`.
fn split(name: &str) -> Option<(&str, &str)> {
    let name = names::without_extension(name);
    let name = name.strip_suffix(')').unwrap_or(name);
    let (stem, digits) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let stem = stem.trim_end_matches(['_', '-', ' ', '.', '/', '(', '#']);
    (!digits.is_empty()).then(|| (stem, digits.trim_start_matches('0')))
}
