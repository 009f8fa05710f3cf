//! The whole tree as it is now, for queries that cannot compose because they have only `&self`.

use super::derived::{Derived, Inherited};
use super::nodes::Nodes;
use super::order::Order;
use crate::Stage;
use crate::pointer::sieve::Sieve;

#[derive(Debug, Default)]
pub(crate) struct Survey {
    /// Stands in for the tree's own while that is behind.
    derived: Derived,
    pub(crate) order: Order,
    sieve: Sieve,
}

impl Survey {
    /// Hears what a compose is about to carry out, so that the next query looks only at that.
    pub(super) fn note(&mut self, nodes: &Nodes) {
        self.order
            .note_moves(&nodes.dirty.pose_changed_since_compose);
        self.sieve.note(&nodes.dirty, nodes.len());
    }
}

impl Stage {
    pub(crate) fn with_derived<R>(&self, read: impl FnOnce(&Derived) -> R) -> R {
        if !self.nodes.uncomposed {
            return read(&self.nodes.derived);
        }
        read(current(&self.nodes, &mut self.survey.lock().derived))
    }

    /// As `with_derived`, with the draw order.
    pub(crate) fn with_order<R>(&self, read: impl FnOnce(&Derived, &Order, &mut Sieve) -> R) -> R {
        let Survey {
            derived,
            order,
            sieve,
        } = &mut *self.survey.lock();
        let derived = current(&self.nodes, derived);
        order.refresh(&self.nodes, derived);
        read(derived, order, sieve)
    }
}

fn current<'a>(nodes: &'a Nodes, spare: &'a mut Derived) -> &'a Derived {
    if !nodes.uncomposed {
        return &nodes.derived;
    }
    spare.resize(nodes.len());
    for row in nodes.tree_order().map(|row| row as usize) {
        let parent = nodes.parents[row] as usize;
        spare.world[row] = nodes.poses.get(row).under(spare.world.get(parent));
        spare.inherited[row] = Inherited::under(
            spare.inherited.get(parent),
            row,
            &nodes.parents,
            &nodes.looks,
        );
    }
    spare
}
