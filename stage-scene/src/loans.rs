//! Which node each key of a pool has.
//!
//! A game asks for its keys in nearly the same order in every tick. Each loan therefore remembers
//! which came after it, and only a wrong guess goes to the hash map, whose reads miss the cache.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use stage_core::NodeId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Loans {
    list: Vec<Loan>,
    /// Each key's index in `list`.
    indices: HashMap<u64, usize, FixedState>,
    /// The index of the loan that was renewed last.
    latest: usize,
    /// The most that there have been at once.
    peak: usize,
    /// It is kept for its memory.
    ended: Vec<(u64, NodeId)>,
}

#[derive(Clone, Debug)]
struct Loan {
    key: u64,
    node: NodeId,
    /// A guess at the index of the loan that will be renewed after it.
    next: u32,
    renewed: bool,
}

impl Loans {
    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    /// Renews a key's loan, if it has one and its node is still `usable`.
    #[inline]
    pub(crate) fn renew(&mut self, key: u64, usable: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let guess = self.list.get(self.latest).map(|loan| loan.next as usize);
        let index = guess
            .filter(|&index| self.list.get(index).is_some_and(|loan| loan.key == key))
            .or_else(|| self.indices.get(&key).copied())?;
        let node = Some(self.list[index].node).filter(|&node| usable(node))?;
        self.mark_renewed(index);
        Some(node)
    }

    /// Gives a key a node, in place of any that it had.
    pub(crate) fn insert(&mut self, key: u64, node: NodeId) {
        let index = *self.indices.entry(key).or_insert(self.list.len());
        match self.list.get_mut(index) {
            Some(loan) => loan.node = node,
            None => self.list.push(Loan {
                key,
                node,
                next: 0,
                renewed: true,
            }),
        }
        self.mark_renewed(index);

        // All memory is taken as the pool grows, so that none has to be later.
        self.ended.reserve(self.len());
        if self.len() > self.peak {
            self.peak = self.len();
            // A map that is at most half full clears out its removed keys in place.
            self.indices.reserve(self.peak + 2);
        }
    }

    /// Ends the loans that were not renewed since the last call, and gives their nodes by key.
    ///
    /// That order decides which key gets which node next, and so what is drawn on top.
    pub(crate) fn end_unrenewed(&mut self) -> impl Iterator<Item = NodeId> {
        for index in (0..self.len()).rev() {
            if std::mem::take(&mut self.list[index].renewed) {
                continue;
            }
            let Loan { key, node, .. } = self.list.swap_remove(index);
            self.ended.push((key, node));
            self.indices.remove(&key);
            if let Some(moved) = self.list.get(index) {
                self.indices.entry(moved.key).and_modify(|at| *at = index);
            }
        }
        self.ended.sort_unstable_by_key(|&(key, _)| key);
        self.ended.drain(..).map(|(_, node)| node)
    }

    #[inline]
    fn mark_renewed(&mut self, index: usize) {
        if let Some(before) = self.list.get_mut(self.latest) {
            before.next = index as u32;
        }
        (self.list[index].renewed, self.latest) = (true, index);
    }
}
