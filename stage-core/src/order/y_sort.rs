//! Orders the children of nodes that have `y_sort` by their world y.
//!
//! A scope is such a node together with those of its children, and theirs, that have `y_sort` too.
//! It is known by the row of the topmost. Its units are the children of all these: one with
//! `y_sort` alone, and any other with its subtree, in which further scopes may lie. Units at one
//! height keep the tree order.

use std::cmp::Ordering;

use crate::collections::key_sort::{KeySort, float_key};
use crate::tree::current::Current;
use crate::tree::derived::YSortRole;
use crate::tree::links::NO_ROW;
use crate::tree::pose::Pivot;
use crate::tree::transform::Transform;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    pub(super) scope: u32,
    /// The row by whose height it is sorted.
    pub(crate) root: u32,
}

/// The innermost unit that holds a row.
#[inline(always)]
pub(crate) fn unit_of(tree: Current<'_>, row: u32) -> Option<Unit> {
    let role_above = |row: u32| match tree.nodes.parents[row as usize] {
        NO_ROW => YSortRole::None,
        parent => tree.inherited(parent as usize).y_sort_role(),
    };
    let (root, role) = match role_above(row) {
        YSortRole::InUnit { root } => (root, role_above(root)),
        role => (row, role),
    };
    match role {
        YSortRole::Sorts { scope } => Some(Unit { scope, root }),
        _ => None,
    }
}

/// From the parent, so that siblings at one height tie exactly, whatever their origins.
#[inline]
fn height_under(parent: &Transform, pivot: &Pivot) -> u32 {
    float_key(parent.point(pivot.pos).y)
}

#[inline]
pub(super) fn height(tree: Current<'_>, unit: Unit) -> u32 {
    let (nodes, row) = (tree.nodes, unit.root as usize);
    height_under(
        tree.world(nodes.parents[row] as usize),
        &nodes.poses.pivots[row],
    )
}

/// The order that a y-sort gives two rows; `Equal` where it leaves them in tree order.
#[inline]
pub(super) fn compare(tree: Current<'_>, label: impl Fn(u32) -> u32, a: u32, b: u32) -> Ordering {
    let mut units = (unit_of(tree, a), unit_of(tree, b));
    while let (Some(a), Some(b)) = units {
        if a.scope == b.scope {
            return height(tree, a).cmp(&height(tree, b));
        }
        // The scope that starts later cannot hold the other.
        if label(a.scope) > label(b.scope) {
            units.0 = unit_of(tree, a.scope);
        } else {
            units.1 = unit_of(tree, b.scope);
        }
    }
    Ordering::Equal
}

/// A scope that holds the row being read.
#[derive(Debug)]
struct OpenScope {
    /// The last of its units that was met.
    unit: Unit,
    /// Where its units begin in `heights` and `starts`.
    first_unit: usize,
    holds_scopes: bool,
}

/// The working memory of a y-sort.
#[derive(Debug, Default)]
pub(super) struct YSorter {
    /// From the outermost in.
    open: Vec<OpenScope>,
    /// For each unit of the open scopes, its key and the index of its first row.
    heights: Vec<u32>,
    starts: Vec<u32>,
    entering: Vec<Unit>,
    /// How much further each row has to move than the row before it, wrapping. Empty if none moves.
    ///
    /// Only innermost scopes are sorted in place. Outer ones add to this, and so a row moves at most
    /// twice however deep the scopes nest.
    shifts: Vec<u32>,
}

impl YSorter {
    pub(super) fn reserve(&mut self, rows: usize) {
        self.heights.reserve(rows);
        self.starts.reserve(rows + 1);
        self.open.reserve(1);
        self.entering.reserve(1);
    }

    /// Sorts `rows`, which are in tree order. They need not be whole units or whole scopes.
    pub(super) fn sort(
        &mut self,
        tree: Current<'_>,
        label: impl Fn(u32) -> u32,
        rows: &mut Vec<u32>,
        spare: &mut Vec<u32>,
        key_sort: &mut KeySort,
    ) {
        let mut at = 0;
        while at < rows.len() {
            let mut unit = unit_of(tree, rows[at]);
            // Climbs to the innermost open scope that holds the row, and closes those that do not.
            loop {
                match (self.open.last_mut(), unit) {
                    (None, None) => break,
                    (Some(open), Some(unit)) if open.unit.scope == unit.scope => {
                        if std::mem::replace(&mut open.unit, unit) != unit {
                            self.add_unit(tree, unit, at);
                        }
                        break;
                    }
                    (open, Some(inner))
                        if open
                            .as_ref()
                            .is_none_or(|open| label(open.unit.scope) < label(inner.scope)) =>
                    {
                        self.entering.push(inner);
                        unit = unit_of(tree, inner.scope);
                    }
                    _ => self.close_scope(at, rows, spare, key_sort),
                }
            }
            while let Some(unit) = self.entering.pop() {
                self.open_scope(unit);
                self.add_unit(tree, unit, at);
            }
            at = self.add_sibling_units(tree, rows, at + 1);
        }
        while !self.open.is_empty() {
            self.close_scope(rows.len(), rows, spare, key_sort);
        }
        self.apply_shifts(rows, spare);
    }

    fn open_scope(&mut self, unit: Unit) {
        if let Some(outer) = self.open.last_mut() {
            outer.holds_scopes = true;
        }
        self.open.push(OpenScope {
            unit,
            first_unit: self.starts.len(),
            holds_scopes: false,
        });
    }

    #[inline]
    fn add_unit(&mut self, tree: Current<'_>, unit: Unit, at: usize) {
        self.heights.push(height(tree, unit));
        self.starts.push(at as u32);
    }

    /// Reads on from `start` while the rows are siblings of the last unit, as a crowd's are, or lie in
    /// those. Returns where that ends.
    fn add_sibling_units(&mut self, tree: Current<'_>, rows: &[u32], start: usize) -> usize {
        let Some(OpenScope { unit, .. }) = self.open.last_mut() else {
            return start;
        };
        let (parents, pivots) = (&tree.nodes.parents[..], &tree.nodes.poses.pivots[..]);
        let parent = parents[unit.root as usize];
        let world = *tree.world(parent as usize);
        let mut at = start;
        loop {
            let is_sibling = |&&row: &&u32| parents[row as usize] == parent;
            let siblings = &rows[at..][..rows[at..].iter().take_while(is_sibling).count()];
            let height = |&row: &u32| height_under(&world, &pivots[row as usize]);
            self.heights.extend(siblings.iter().map(height));
            self.starts.extend(at as u32..(at + siblings.len()) as u32);
            at += siblings.len();
            unit.root = siblings.last().copied().unwrap_or(unit.root);

            let role = YSortRole::InUnit { root: unit.root };
            let is_within = |&&row: &&u32| tree.inherited(row as usize).y_sort_role() == role;
            match rows[at..].iter().take_while(is_within).count() {
                0 => return at,
                within => at += within,
            }
        }
    }

    /// Sorts the innermost open scope, whose rows end at `end`.
    fn close_scope(
        &mut self,
        end: usize,
        rows: &mut [u32],
        spare: &mut Vec<u32>,
        key_sort: &mut KeySort,
    ) {
        let Some(scope) = self.open.pop() else {
            return;
        };
        self.starts.push(end as u32);
        let (heights, starts) = (
            &self.heights[scope.first_unit..],
            &self.starts[scope.first_unit..],
        );
        let (start, extent) = (starts[0] as usize, |unit: usize| {
            starts[unit] as usize..starts[unit + 1] as usize
        });
        match key_sort.order(heights) {
            None => {}
            Some(units) if scope.holds_scopes => {
                self.shifts.resize(rows.len() + 1, 0);
                let mut to = start;
                for from in units.map(extent) {
                    let shift = to.wrapping_sub(from.start) as u32;
                    self.shifts[from.start] = self.shifts[from.start].wrapping_add(shift);
                    self.shifts[from.end] = self.shifts[from.end].wrapping_sub(shift);
                    to += from.len();
                }
            }
            Some(units) => {
                spare.clear();
                if heights.len() == end - start {
                    spare.extend(units.map(|unit| rows[start + unit]));
                } else {
                    units.for_each(|unit| spare.extend_from_slice(&rows[extent(unit)]));
                }
                rows[start..end].copy_from_slice(spare);
            }
        }
        self.heights.truncate(scope.first_unit);
        self.starts.truncate(scope.first_unit);
    }

    fn apply_shifts(&mut self, rows: &mut Vec<u32>, spare: &mut Vec<u32>) {
        if self.shifts.is_empty() {
            return;
        }
        spare.resize(rows.len(), 0);
        let mut shift = 0u32;
        for ((at, &row), step) in (0u32..).zip(rows.iter()).zip(self.shifts.drain(..)) {
            shift = shift.wrapping_add(step);
            spare[at.wrapping_add(shift) as usize] = row;
        }
        std::mem::swap(rows, spare);
    }
}
