//! Orders the children of marked nodes by their world y.

use std::ops::Range;

use glam::Affine2;

use super::nodes::Nodes;
use super::order::{counts_to_starts, sort_key};

/// One sort: a marked node's children, and those of its marked children.
#[derive(Debug)]
struct Group {
    /// What it reorders, as positions in the tree order.
    stretch: Range<u32>,
    members: Range<usize>,
    sorted_once: bool,
}

/// What moves as one within a group: a child with its subtree, or a marked child alone.
#[derive(Debug)]
struct Member {
    row: u32,
    stretch: Range<u32>,
}

/// A key above the index of its member, so that ties keep the tree order.
type Entry = u64;

#[derive(Debug, Default)]
pub(super) struct YSort {
    /// In tree order.
    groups: Vec<Group>,
    members: Vec<Member>,
    /// Each member's y when it was last sorted.
    keys: Vec<u32>,
    sorted: Vec<Entry>,
    movers: Vec<Entry>,
    spare: Vec<Entry>,
    subtree_sizes: Vec<u32>,
    stack: Vec<Range<u32>>,
}

impl YSort {
    pub(super) fn regroup(&mut self, nodes: &Nodes, tree_order: &[u32]) {
        let marked = |row: u32| {
            nodes
                .looks
                .get(row as usize)
                .is_some_and(|look| look.y_sort)
        };
        self.groups.clear();
        self.members.clear();
        if !tree_order.iter().any(|&row| marked(row)) {
            return;
        }
        let sizes = &mut self.subtree_sizes;
        sizes.clear();
        sizes.resize(nodes.len(), 1);
        for &row in tree_order.iter().rev() {
            let size = sizes[row as usize];
            if let Some(parent) = sizes.get_mut(nodes.parents[row as usize] as usize) {
                *parent += size;
            }
        }
        for (at, &root) in (0..).zip(tree_order) {
            let stretch = at + 1..at + sizes[root as usize];
            if !marked(root) || marked(nodes.parents[root as usize]) || stretch.is_empty() {
                continue;
            }
            let (first, mut next) = (self.members.len(), stretch.start);
            while next < stretch.end {
                let row = tree_order[next as usize];
                let end = next + if marked(row) { 1 } else { sizes[row as usize] };
                self.members.push(Member {
                    row,
                    stretch: next..end,
                });
                next = end;
            }
            self.groups.push(Group {
                stretch,
                members: first..self.members.len(),
                sorted_once: false,
            });
        }
        self.keys.resize(self.members.len(), 0);
        self.sorted.resize(self.members.len(), 0);
        self.movers.reserve(self.members.len());
        self.spare.resize(self.members.len(), 0);
    }

    /// Returns whether any member's y changed.
    pub(super) fn sort(&mut self, nodes: &Nodes, world: &[Affine2]) -> bool {
        let mut any_moved = false;
        for group in &mut self.groups {
            self.movers.clear();
            for index in group.members.clone() {
                // From the parent, so that siblings at one height tie exactly, whatever their origins.
                let row = self.members[index].row as usize;
                let y = world[nodes.parents[row] as usize]
                    .transform_point2(nodes.poses[row].pos)
                    .y;
                let key = sort_key(y);
                if std::mem::replace(&mut self.keys[index], key) != key {
                    self.movers.push(entry(key, index));
                }
            }
            let sorted = &mut self.sorted[group.members.clone()];
            if !std::mem::replace(&mut group.sorted_once, true)
                || self.movers.len() * 8 > sorted.len()
            {
                for (sorted, index) in sorted.iter_mut().zip(group.members.clone()) {
                    *sorted = entry(self.keys[index], index);
                }
                radix_sort(sorted, &mut self.spare[group.members.clone()]);
            } else if !self.movers.is_empty() {
                merge_movers(sorted, &mut self.movers, &self.keys);
            }
            any_moved |= !self.movers.is_empty();
        }
        any_moved
    }

    /// Writes the tree order with every group sorted.
    pub(super) fn apply(&mut self, tree_order: &[u32], out: &mut Vec<u32>) {
        let rows = |stretch: Range<u32>| &tree_order[stretch.start as usize..stretch.end as usize];
        out.clear();
        self.stack.push(0..tree_order.len() as u32);
        while let Some(stretch) = self.stack.pop() {
            let index = self
                .groups
                .partition_point(|group| group.stretch.start <= stretch.start);
            let within = |index: usize, end| {
                self.groups
                    .get(index)
                    .filter(|group| group.stretch.start < end)
            };
            let Some(group) = within(index, stretch.end) else {
                out.extend_from_slice(rows(stretch));
                continue;
            };
            out.extend_from_slice(rows(stretch.start..group.stretch.start));
            self.stack.push(group.stretch.end..stretch.end);
            let members = self.sorted[group.members.clone()]
                .iter()
                .map(|&entry| &self.members[entry as u32 as usize]);
            if group.members.len() == group.stretch.len() {
                out.extend(members.map(|member| member.row));
            } else if within(index + 1, group.stretch.end).is_none() {
                members.for_each(|member| out.extend_from_slice(rows(member.stretch.clone())));
            } else {
                self.stack
                    .extend(members.rev().map(|member| member.stretch.clone()));
            }
        }
    }
}

#[inline]
fn entry(key: u32, index: usize) -> Entry {
    Entry::from(key) << 32 | index as Entry
}

/// Takes out the entries whose key is out of date, and merges their new ones back in.
fn merge_movers(sorted: &mut [Entry], movers: &mut [Entry], keys: &[u32]) {
    let mut still = 0;
    for index in 0..sorted.len() {
        let entry = sorted[index];
        sorted[still] = entry;
        still += usize::from(keys[entry as u32 as usize] == (entry >> 32) as u32);
    }
    movers.sort_unstable();
    for (earlier_movers, &mover) in movers.iter().enumerate().rev() {
        let at = sorted[..still].partition_point(|&entry| entry < mover);
        sorted.copy_within(at..still, at + earlier_movers + 1);
        sorted[at + earlier_movers] = mover;
        still = at;
    }
}

/// Sorts entries that are in index order by their keys, a byte at a time.
fn radix_sort(entries: &mut [Entry], spare: &mut [Entry]) {
    const WORTH_IT: usize = 512;
    if entries.len() < WORTH_IT {
        return entries.sort_unstable();
    }
    let digit = |entry: Entry, place: usize| usize::from((entry >> (32 + 8 * place)) as u8);
    let mut counts = [[0; 256]; 4];
    for &entry in entries.iter() {
        for (place, counts) in counts.iter_mut().enumerate() {
            counts[digit(entry, place)] += 1;
        }
    }
    // Four passes, so the last one lands in `entries`.
    let (mut from, mut to) = (entries, spare);
    for (place, cursors) in counts.iter_mut().enumerate() {
        counts_to_starts(cursors);
        for &entry in from.iter() {
            let cursor = &mut cursors[digit(entry, place)];
            to[*cursor as usize] = entry;
            *cursor += 1;
        }
        std::mem::swap(&mut from, &mut to);
    }
}
