//! Orders the children of marked nodes by their world y.

use std::ops::Range;

use super::nodes::Nodes;
use super::order::sort_key;
use super::resort::{Entry, entry, index, slide, sort_afresh};
use super::transform::Transform;
use crate::bits::Bits;

/// One sort: a marked node's children, and those of its marked children.
#[derive(Debug)]
struct Group {
    /// What it reorders, as positions in the tree order.
    stretch: Range<u32>,
    members: Range<usize>,
}

/// A member is what moves as one within a group: a child with its subtree, or a marked child alone.
/// They are numbered in tree order, which settles ties.
#[derive(Debug, Default)]
pub(super) struct YSort {
    /// In tree order.
    groups: Vec<Group>,
    regrouped: bool,
    /// Each member's row, and its positions in the tree order.
    rows: Vec<u32>,
    stretches: Vec<Range<u32>>,
    /// Out of range for a row that is none.
    member_of_row: Vec<u32>,
    /// The rows posed since the last sort.
    moved: Bits,
    /// Each member's y when it was last sorted.
    keys: Vec<u32>,
    sorted: Vec<Entry>,
    /// The entries of those that moved, with room for as many as are worth sliding one by one.
    outdated: Vec<Entry>,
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
        self.rows.clear();
        self.stretches.clear();
        if !tree_order.iter().any(|&row| marked(row)) {
            return;
        }
        self.regrouped = true;
        self.moved.truncate(nodes.len());
        self.member_of_row.clear();
        self.member_of_row.resize(nodes.len(), u32::MAX);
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
            let (first, mut next) = (self.rows.len(), stretch.start);
            while next < stretch.end {
                let row = tree_order[next as usize];
                let end = next + if marked(row) { 1 } else { sizes[row as usize] };
                self.member_of_row[row as usize] = self.rows.len() as u32;
                self.rows.push(row);
                self.stretches.push(next..end);
                next = end;
            }
            self.groups.push(Group {
                stretch,
                members: first..self.rows.len(),
            });
        }
        self.keys.resize(self.rows.len(), 0);
        self.sorted.resize(self.rows.len(), 0);
        self.spare.resize(self.rows.len(), 0);
        self.outdated.resize(self.rows.len() / 16 + 16, 0);
    }

    pub(super) fn note_moves(&mut self, posed: &Bits) {
        if !self.groups.is_empty() {
            self.moved.union_with(posed);
        }
    }

    /// Returns whether the order of any group may have changed.
    pub(super) fn sort(&mut self, nodes: &Nodes, world: &[Transform]) -> bool {
        if self.groups.is_empty() {
            return false;
        }
        let regrouped = std::mem::take(&mut self.regrouped);
        let movers = self.rekey(nodes, world, regrouped || nodes.uncomposed);
        let afresh = regrouped || movers >= self.outdated.len();
        let mut outdated = &mut self.outdated[..if afresh { 0 } else { movers }];
        if self.groups.len() > 1 {
            outdated.sort_unstable_by_key(|&entry| index(entry));
        }
        for Group { members, .. } in &self.groups {
            let count = outdated.partition_point(|&entry| index(entry) < members.end);
            let own;
            (own, outdated) = outdated.split_at_mut(count);
            let sorted = &mut self.sorted[members.clone()];
            if afresh || !slide(sorted, own, &self.keys) {
                let (keys, spare) = (
                    &self.keys[members.clone()],
                    &mut self.spare[members.clone()],
                );
                sort_afresh(keys, members.start, sorted, spare);
            }
        }
        regrouped || movers > 0
    }

    /// Updates the keys of `all` members, or of those noted. Returns how many changed.
    fn rekey(&mut self, nodes: &Nodes, world: &[Transform], all: bool) -> usize {
        let (keys, outdated, mut count) = (&mut self.keys[..], &mut self.outdated[..], 0);
        let mut rekey = |rows: Range<usize>| {
            let poses = (nodes.parents[rows.clone()].iter()).zip(&nodes.poses.pivots[rows.clone()]);
            for (&member, (&parent, pivot)) in self.member_of_row[rows].iter().zip(poses) {
                let Some(known) = keys.get_mut(member as usize) else {
                    continue;
                };
                // From the parent, so that siblings at one height tie exactly, whatever their origins.
                let key = sort_key(world[parent as usize].point(pivot.pos).y);
                let old = std::mem::replace(known, key);
                if let Some(outdated) = outdated.get_mut(count) {
                    *outdated = entry(old, member as usize);
                }
                count += usize::from(old != key);
            }
        };
        if all {
            rekey(0..nodes.len());
        } else {
            (nodes.spans).drain(&mut self.moved, &nodes.links, &nodes.slots, rekey);
        }
        count
    }

    /// Writes the tree order with every group sorted.
    pub(super) fn apply(&mut self, tree_order: &[u32], out: &mut Vec<u32>) {
        let rows = |stretch: Range<u32>| &tree_order[stretch.start as usize..stretch.end as usize];
        out.clear();
        self.stack.push(0..tree_order.len() as u32);
        while let Some(stretch) = self.stack.pop() {
            let next = self
                .groups
                .partition_point(|group| group.stretch.start <= stretch.start);
            let within = |index: usize, end| {
                self.groups
                    .get(index)
                    .filter(|group| group.stretch.start < end)
            };
            let Some(group) = within(next, stretch.end) else {
                out.extend_from_slice(rows(stretch));
                continue;
            };
            out.extend_from_slice(rows(stretch.start..group.stretch.start));
            self.stack.push(group.stretch.end..stretch.end);
            let members = self.sorted[group.members.clone()]
                .iter()
                .map(|&entry| index(entry));
            if group.members.len() == group.stretch.len() {
                out.extend(members.map(|member| self.rows[member]));
            } else if within(next + 1, group.stretch.end).is_none() {
                members
                    .for_each(|member| out.extend_from_slice(rows(self.stretches[member].clone())));
            } else {
                self.stack
                    .extend(members.rev().map(|member| self.stretches[member].clone()));
            }
        }
    }
}
