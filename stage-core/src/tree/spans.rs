//! Which rows a change reaches.
//!
//! Most of a node's descendants lie in the rows right after it: its span. A child that was added
//! or moved later lies elsewhere, further on, and is a stray. So a change reaches a few ranges of
//! rows, and an edit in the middle of the tree moves no row.

use std::ops::Range;

use super::links::{Links, NO_ROW};
use crate::collections::bits::Bits;

#[derive(Debug, Default)]
pub(crate) struct Spans {
    /// One past the last row of each span. Spans nest, and may hold rows that have since left.
    ends: Vec<u32>,
    /// Spans of more than one row. A leaf then costs no look at `ends`, which is a cache miss.
    is_wide: Bits,
    has_strays: Bits,
    strays: usize,
}

crate::clone_by_field!(Spans {
    ends,
    is_wide,
    has_strays,
    strays
});

impl Spans {
    /// The number of rows whose spans are known.
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn strays(&self) -> usize {
        self.strays
    }

    pub(crate) fn reserve(&mut self, rows: usize) {
        self.ends.reserve(rows);
    }

    pub(crate) fn clear(&mut self) {
        self.ends.clear();
        self.is_wide.clear();
        self.has_strays.clear();
        self.strays = 0;
    }

    /// Notes that the node in `parent` has a child outside its span.
    pub(crate) fn add_stray(&mut self, parent: u32) {
        if parent != NO_ROW {
            self.has_strays.grow(parent as usize + 1);
            self.has_strays.set(parent as usize);
            self.strays += 1;
        }
    }

    /// Finds the spans of the rows added since the last call.
    pub(crate) fn extend(&mut self, parents: &[u32]) {
        let added = self.ends.len()..parents.len();
        self.ends.resize(parents.len(), 0);
        self.is_wide.resize(parents.len());
        self.has_strays.resize(parents.len());
        for row in added.clone().rev() {
            let mut end = row + 1;
            while parents.get(end) == Some(&(row as u32)) {
                end = self.ends[end] as usize;
            }
            self.ends[row] = end as u32;
            if end > row + 1 {
                self.is_wide.set(row);
            }
        }
        for row in added {
            let parent = parents[row];
            if self
                .ends
                .get(parent as usize)
                .is_some_and(|&end| end as usize <= row)
            {
                self.add_stray(parent);
            }
        }
    }

    /// As `spread`, and then clears `changed`.
    #[inline]
    pub(crate) fn drain(
        &self,
        changed: &mut Bits,
        links: &Links,
        slots: &[u32],
        visit: impl FnMut(Range<usize>),
    ) {
        self.spread(changed, links, slots, visit);
        changed.clear();
    }

    /// Sets the rows of the descendants of those in `changed`, and visits them all in ascending ranges.
    #[inline]
    pub(crate) fn spread(
        &self,
        changed: &mut Bits,
        links: &Links,
        slots: &[u32],
        mut visit: impl FnMut(Range<usize>),
    ) {
        let (len, mut end) = (self.ends.len(), 0);
        while let Some(start) = changed.first_set(end..len) {
            end = start;
            while let Some(next) = self.reach(changed, end) {
                let from = std::mem::replace(&mut end, next);
                if self.strays > 0 {
                    self.mark_strays(from..end, changed, links, slots);
                }
            }
            if end > start + 1 {
                changed.set_all(start..end);
            }
            visit(start..end);
        }
    }

    /// If `row` has changed, a later row up to which all are changed or are its descendants.
    #[inline(always)]
    fn reach(&self, changed: &Bits, row: usize) -> Option<usize> {
        let changed = Some(changed.word_from(row)).filter(|bits| bits & 1 != 0)?;
        Some(
            match (changed & !self.is_wide.word_from(row)).trailing_ones() {
                0 => self.ends[row] as usize,
                leaves => row + leaves as usize,
            },
        )
    }

    fn mark_strays(
        &self,
        mut rows: Range<usize>,
        changed: &mut Bits,
        links: &Links,
        slots: &[u32],
    ) {
        while let Some(row) = self.has_strays.first_set(rows.clone()) {
            rows.start = row + 1;
            let Some(parent) = links.id(slots[row]) else {
                continue;
            };
            for child in links.children(parent.slot) {
                changed.set(links.row(child) as usize);
            }
        }
    }
}
