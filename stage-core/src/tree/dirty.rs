//! Dirty flags: one bit for each row, for each kind of work that an edit leaves for later.

use crate::collections::bits::Bits;

/// Each set has a bit for every row, and none beyond. A bit may be set needlessly, which costs time
/// and changes no result.
///
/// An edit flags only the row that it changed. Where a set says "and its subtree", whoever clears
/// the set first spreads it to the descendants, with [`Spans`](super::spans::Spans).
#[derive(Clone, Debug, Default)]
pub(crate) struct DirtyFlags {
    // A compose clears these four. While any has a bit set, `Nodes::uncomposed` is true.
    /// Its world transform is out of date, and its subtree's. A compose adds the next set to this.
    pub(crate) pose_changed_since_compose: Bits,
    /// Its rotation or scale changed, so its cached axes are out of date as well.
    pub(crate) basis_changed_since_compose: Bits,
    /// The area that picks can find it in may have changed, in its own space.
    pub(crate) bounds_changed_since_compose: Bits,
    /// Its [`Inherited`](super::derived::Inherited) is out of date, and its subtree's.
    pub(crate) inherited_changed_since_compose: Bits,

    // `begin_tick` clears these three. The first two are whole only after a compose.
    /// Its pose may differ from its previous pose. Where this is clear, the two are equal.
    pub(crate) pose_changed_this_tick: Bits,
    /// The same for its rotation and scale alone; a subset of the set above.
    pub(crate) basis_changed_this_tick: Bits,
    /// It is drawn in its latest pose, not interpolated. A snap sets this for a whole subtree.
    pub(crate) snapped_this_tick: Bits,

    // Making a draw list clears these. They too are whole only after a compose.
    /// The transform that it was drawn with is out of date, and its subtree's.
    pub(crate) pose_changed_since_draw: Bits,
    /// What it shows is out of date, apart from its transform.
    pub(crate) look_changed_since_draw: Bits,
    /// Its place in the draw order may have changed, and its subtree's, or it was removed. A move
    /// within a y-sort is not flagged here, but worked out from the poses that changed.
    pub(crate) order_changed_since_draw: Bits,
}

impl DirtyFlags {
    pub(crate) fn all(&mut self) -> [&mut Bits; 10] {
        let Self {
            pose_changed_since_compose,
            basis_changed_since_compose,
            bounds_changed_since_compose,
            inherited_changed_since_compose,
            pose_changed_this_tick,
            basis_changed_this_tick,
            snapped_this_tick,
            pose_changed_since_draw,
            look_changed_since_draw,
            order_changed_since_draw,
        } = self;
        [
            pose_changed_since_compose,
            basis_changed_since_compose,
            bounds_changed_since_compose,
            inherited_changed_since_compose,
            pose_changed_this_tick,
            basis_changed_this_tick,
            snapped_this_tick,
            pose_changed_since_draw,
            look_changed_since_draw,
            order_changed_since_draw,
        ]
    }

    pub(crate) fn since_compose(&self) -> [&Bits; 4] {
        [
            &self.pose_changed_since_compose,
            &self.basis_changed_since_compose,
            &self.bounds_changed_since_compose,
            &self.inherited_changed_since_compose,
        ]
    }

    /// Whether an edit of this row itself has put its derived data out of date.
    pub(crate) fn is_underived(&self, row: usize) -> bool {
        self.pose_changed_since_compose.get(row)
            || self.basis_changed_since_compose.get(row)
            || self.inherited_changed_since_compose.get(row)
    }

    pub(crate) fn clear_since_compose(&mut self) {
        self.pose_changed_since_compose.clear();
        self.basis_changed_since_compose.clear();
        self.bounds_changed_since_compose.clear();
        self.inherited_changed_since_compose.clear();
    }
}
