//! A stable sort by 32-bit keys, in linear time, which keeps its working memory.

/// A key above an index, so that ties keep the order of the indices.
type Entry = u64;

/// A radix sort is quicker than comparing from this many keys on.
const RADIX_FROM: usize = 512;
const DIGITS: usize = 1 << 11;

#[derive(Debug, Default)]
pub(crate) struct KeySort {
    entries: Vec<Entry>,
    spare: Vec<Entry>,
}

impl KeySort {
    /// The indices of `keys` in ascending order of key, or `None` if that is their own order.
    pub(crate) fn order(&mut self, keys: &[u32]) -> Option<impl Iterator<Item = usize> + use<'_>> {
        if keys.is_sorted() {
            return None;
        }
        self.entries.clear();
        if keys.len() < RADIX_FROM {
            self.entries.extend(entries(keys));
            self.entries.sort_unstable();
        } else {
            radix_sort(keys, &mut self.entries, &mut self.spare);
        }
        Some(self.entries.iter().map(|&entry| entry as u32 as usize))
    }

    pub(crate) fn reserve(&mut self, len: usize) {
        for buffer in [&mut self.entries, &mut self.spare] {
            buffer.clear();
            buffer.reserve(len);
        }
    }
}

fn entries(keys: &[u32]) -> impl ExactSizeIterator<Item = Entry> {
    (keys.iter().enumerate()).map(|(index, &key)| Entry::from(key) << 32 | index as Entry)
}

fn radix_sort(keys: &[u32], sorted: &mut Vec<Entry>, spare: &mut Vec<Entry>) {
    // The digits share the bits in which the keys differ, so a small world has small tables.
    let differing = keys.iter().fold(0, |bits, key| bits | key ^ keys[0]);
    let lowest = differing.trailing_zeros() % 32;
    let width = (32 - (differing >> lowest).leading_zeros()).div_ceil(3);
    let mask = ((1 << width) - 1) % DIGITS;
    let digit = |key: u32, place: u32| (u64::from(key) >> (lowest + width * place)) as usize & mask;
    let mut counts = [[0; DIGITS]; 3];
    for &key in keys {
        for (place, counts) in (0..).zip(&mut counts) {
            counts[digit(key, place)] += 1;
        }
    }
    for counts in &mut counts {
        let mut start = 0;
        for count in &mut counts[..=mask] {
            start += std::mem::replace(count, start);
        }
    }
    let [low, middle, high] = &mut counts;
    scatter(entries(keys), sorted, low, |key| digit(key, 0));
    scatter(sorted.iter().copied(), spare, middle, |key| digit(key, 1));
    scatter(spare.iter().copied(), sorted, high, |key| digit(key, 2));
}

/// One stable pass, given where the entries of each digit start.
#[inline]
fn scatter(
    from: impl ExactSizeIterator<Item = Entry>,
    to: &mut Vec<Entry>,
    cursors: &mut [u32; DIGITS],
    digit: impl Fn(u32) -> usize,
) {
    to.clear();
    to.resize(from.len(), 0);
    let to = &mut to[..];
    for entry in from {
        let cursor = &mut cursors[digit((entry >> 32) as u32)];
        to[*cursor as usize] = entry;
        *cursor += 1;
    }
}

/// A key that sorts as the number does. Both zeros and every NaN count as zero.
#[inline]
pub(crate) fn float_key(value: f32) -> u32 {
    let bits = if value.is_nan() {
        0
    } else {
        (value + 0.0).to_bits()
    };
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}
