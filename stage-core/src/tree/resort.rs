//! Puts keyed entries back in order, at a cost that follows how much changed.

use std::hint::select_unpredictable;

use super::order::counts_to_starts;
use crate::scan::gallop;

/// A key above an index, so that ties keep the order of the indices.
pub(super) type Entry = u64;

#[inline]
pub(super) fn entry(key: u32, index: usize) -> Entry {
    Entry::from(key) << 32 | index as Entry
}

#[inline]
pub(super) fn index(entry: Entry) -> usize {
    entry as u32 as usize
}

/// Slides each of the `outdated` entries to where its key in `keys` now belongs.
///
/// Returns false, with `sorted` unfinished, once sorting afresh is cheaper.
pub(super) fn slide(sorted: &mut [Entry], outdated: &[Entry], keys: &[u32]) -> bool {
    /// Sorting one entry afresh costs as much as shifting this many by a place.
    const AFRESH: usize = 16;
    let mut budget = sorted.len().saturating_mul(AFRESH);
    for outdated in outdated.chunks(ABREAST) {
        for (&old, mut from) in outdated.iter().zip(locate(sorted, outdated)) {
            if sorted[from] != old {
                from = sorted.partition_point(|&entry| entry < old);
            }
            let shifted = replace(sorted, from, entry(keys[index(old)], index(old)));
            let Some(rest) = budget.checked_sub(shifted) else {
                return false;
            };
            budget = rest;
        }
    }
    true
}

const ABREAST: usize = 16;

/// Binary searches side by side, so that they wait for memory together.
fn locate(sorted: &[Entry], wanted: &[Entry]) -> [usize; ABREAST] {
    let (mut places, mut len) = ([0; ABREAST], sorted.len());
    while len > 1 {
        let half = len / 2;
        for (at, &wanted) in places.iter_mut().zip(wanted) {
            *at = select_unpredictable(sorted[*at + half] <= wanted, *at + half, *at);
        }
        len -= half;
    }
    places
}

/// Takes out the entry at `from`, and puts `new` where it belongs. Returns how many that shifted.
#[inline]
fn replace(sorted: &mut [Entry], from: usize, new: Entry) -> usize {
    let to = if new > sorted[from] {
        let later = &sorted[from + 1..];
        let to = from + gallop(later.len(), |step| later[step] < new);
        sorted.copy_within(from + 1..to + 1, from);
        to
    } else {
        let to = from - gallop(from, |step| sorted[from - 1 - step] > new);
        sorted.copy_within(to..from, to + 1);
        to
    };
    sorted[to] = new;
    from.abs_diff(to)
}

/// Fills `sorted` from `keys`, whose indices count from `first`.
pub(super) fn sort_afresh(keys: &[u32], first: usize, sorted: &mut [Entry], spare: &mut [Entry]) {
    const RADIX_FROM: usize = 1024;
    let entries = (keys.iter().zip(first..)).map(|(&key, index)| entry(key, index));
    if keys.len() < RADIX_FROM {
        (sorted.iter_mut().zip(entries)).for_each(|(sorted, entry)| *sorted = entry);
        return sorted.sort_unstable();
    }
    // Three digits share the bits in which the keys differ, so a small world has small tables.
    let differing = keys.iter().fold(0, |bits, key| bits | key ^ keys[0]);
    let low = differing.trailing_zeros() % 32;
    let width = (32 - (differing >> low).leading_zeros()).div_ceil(3);
    let mask = ((1 << width) - 1) % DIGITS;
    let digit = |key: u32, place: u32| (u64::from(key) >> (low + width * place)) as usize & mask;
    let mut cursors = [[0; DIGITS]; 3];
    for &key in keys {
        for (place, counts) in (0..).zip(&mut cursors) {
            counts[digit(key, place)] += 1;
        }
    }
    let [low, middle, high] = &mut cursors;
    deal(entries, sorted, low, |key| digit(key, 0));
    deal(sorted.iter().copied(), spare, middle, |key| digit(key, 1));
    deal(spare.iter().copied(), sorted, high, |key| digit(key, 2));
}

const DIGITS: usize = 1 << 11;

/// One stable pass of a radix sort, given how many entries have each digit.
#[inline]
fn deal(
    from: impl Iterator<Item = Entry>,
    to: &mut [Entry],
    cursors: &mut [u32; DIGITS],
    digit: impl Fn(u32) -> usize,
) {
    counts_to_starts(cursors);
    // Reading it in order first brings it into the cache sooner than hundreds of cursors would.
    std::hint::black_box(to.iter().step_by(8).fold(0, |all, entry| all ^ entry));
    for entry in from {
        let cursor = &mut cursors[digit((entry >> 32) as u32)];
        to[*cursor as usize] = entry;
        *cursor += 1;
    }
}
