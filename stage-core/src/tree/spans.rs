//! Which rows a change reaches.
//!
//! Most of a node's descendants lie in the rows right after it: its span. A child that was added
//! or moved later lies elsewhere, further on, and is a stray. So a change reaches a few ranges of
//! rows, and an edit in the middle of the tree moves no row.

use std::ops::Range;

use super::links::{Links, NO_ROW};
use crate::collections::bits::Bits;

#[derive(Clone, Debug, Default)]
pub(crate) struct Spans {
    /// One past the last row of each span. Spans nest, and may hold rows that have since left.
    ends: Vec<u32>,
    /// Spans of more than one row. A leaf then costs no look at `ends`, which is a cache miss.
    is_wide: Bits,
    has_strays: Bits,
    strays: usize,
}

impl Spans {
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
            while end < len && changed.get(end) {
                let from = end;
                end = self.reach(changed, from);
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

    /// One past the last row in the spans of the run of changed rows from `start`.
    #[inline(always)]
    fn reach(&self, changed: &Bits, start: usize) -> usize {
        if start + 1 < self.ends.len() && changed.get(start + 1) {
            self.reach_of_run(changed, start)
        } else if self.is_wide.get(start) {
            self.ends[start] as usize
        } else {
            start + 1
        }
    }

    fn reach_of_run(&self, changed: &Bits, start: usize) -> usize {
        let len = self.ends.len();
        let end = changed.first_run(start..len).map_or(len, |run| run.end);
        // A run to the last row can reach no further.
        let wide = self.is_wide.first_set(start..end).filter(|_| end < len);
        // As `i32`, the maximum vectorises on any x86-64.
        let ends = self.ends[wide.unwrap_or(end)..end].iter();
        ends.fold(end as i32, |end, &span| end.max(span as i32)) as usize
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
