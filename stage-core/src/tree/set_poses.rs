//! Poses many nodes in one call.

use glam::Vec2;

use super::id::NodeId;
use super::nodes::Nodes;
use super::pose::{Basis, Pivot};
use crate::collections::bits::Bits;
use crate::{Stage, StageError};

impl Stage {
    /// Sets the position and the rotation of many nodes.
    ///
    /// It does what [`set_pos`](crate::NodeMut::set_pos) and
    /// [`set_rotation`](crate::NodeMut::set_rotation) would do for each, and is quicker, most of all
    /// for nodes in the order in which they were added. A stale handle ends it with an error: the
    /// nodes before that one are posed, and the rest are not.
    ///
    /// ```
    /// # use stage_core::{Place, Stage, glam::vec2};
    /// let mut stage = Stage::new();
    /// let birds = [(); 3].map(|()| stage.root_add(Place::default()));
    /// let flock = [(vec2(0.0, 5.0), 0.1), (vec2(9.0, 0.0), 0.2), (vec2(9.0, 9.0), 0.3)];
    ///
    /// let poses = birds.into_iter().zip(flock);
    /// stage.set_poses(poses.map(|(bird, (pos, heading))| (bird, pos, heading)))?;
    /// assert_eq!(stage.node(birds[2])?.rotation(), 0.3);
    /// # Ok::<(), stage_core::StageError>(())
    /// ```
    #[inline]
    pub fn set_poses(
        &mut self,
        poses: impl IntoIterator<Item = (NodeId, Vec2, f32)>,
    ) -> Result<(), StageError> {
        let poses = (poses.into_iter()).map(|(node, pos, rotation)| (node, (pos, rotation)));
        self.nodes.set_each(poses, |(pos, rotation), pivot, basis| {
            let old = std::mem::replace(&mut basis.rotation, rotation);
            (move_to(pivot, pos), old.to_bits() != rotation.to_bits())
        })
    }

    /// Sets the position of many nodes. It is [`set_poses`](Self::set_poses) without the rotation.
    ///
    /// ```
    /// # use stage_core::{Place, Stage, glam::vec2};
    /// let mut stage = Stage::new();
    /// let drops = [vec2(1.0, 0.0), vec2(2.0, 0.0)].map(|pos| (stage.root_add(Place::default()), pos));
    ///
    /// stage.set_positions(drops)?;
    /// assert_eq!(stage.world_origin(drops[1].0)?, vec2(2.0, 0.0));
    /// # Ok::<(), stage_core::StageError>(())
    /// ```
    #[inline]
    pub fn set_positions(
        &mut self,
        positions: impl IntoIterator<Item = (NodeId, Vec2)>,
    ) -> Result<(), StageError> {
        (self.nodes).set_each(positions.into_iter(), |pos, pivot, _| {
            (move_to(pivot, pos), false)
        })
    }
}

/// Returns whether that changed it.
#[inline(always)]
fn move_to(pivot: &mut Pivot, pos: Vec2) -> bool {
    let bits = |pos: Vec2| u64::from(pos.x.to_bits()) | u64::from(pos.y.to_bits()) << 32;
    bits(std::mem::replace(&mut pivot.pos, pos)) != bits(pos)
}

impl Nodes {
    /// `set` returns whether it changed the pivot, and whether the basis.
    #[inline(always)]
    fn set_each<T>(
        &mut self,
        values: impl Iterator<Item = (NodeId, T)>,
        set: impl Fn(T, &mut Pivot, &mut Basis) -> (bool, bool),
    ) -> Result<(), StageError> {
        let rows = self.len();
        let (pivots, bases) = (
            &mut self.poses.pivots[..rows],
            &mut self.poses.bases[..rows],
        );
        let (handles, journal) = (self.links.handles(), self.journal.get_mut());
        let wants_edits = journal.wants_edits();
        let mut flags = PendingFlags {
            word: 0,
            moved: 0,
            turned: 0,
            poses: &mut self.dirty.pose_changed_since_compose,
            bases: &mut self.dirty.basis_changed_since_compose,
            uncomposed: &mut self.uncomposed,
        };
        for (node, value) in values {
            let row = handles.resolve(node)?;
            if wants_edits {
                journal.note_edit(node.slot);
            }
            let (moved, turned) = set(value, &mut pivots[row], &mut bases[row]);
            flags.add(row, moved, turned);
        }
        Ok(())
    }
}

/// The flags of one word of rows. They gather in registers, where a setter has to wait for the
/// last setter's store to the same word.
struct PendingFlags<'a> {
    word: usize,
    moved: u64,
    turned: u64,
    poses: &'a mut Bits,
    bases: &'a mut Bits,
    uncomposed: &'a mut bool,
}

impl PendingFlags<'_> {
    #[inline(always)]
    fn add(&mut self, row: usize, moved: bool, turned: bool) {
        if row / Bits::WORD != self.word {
            self.flush();
            self.word = row / Bits::WORD;
        }
        self.moved |= u64::from(moved) << (row % Bits::WORD);
        self.turned |= u64::from(turned) << (row % Bits::WORD);
    }

    #[inline(always)]
    fn flush(&mut self) {
        *self.uncomposed |= self.moved | self.turned != 0;
        self.poses
            .union_word(self.word, std::mem::take(&mut self.moved));
        self.bases
            .union_word(self.word, std::mem::take(&mut self.turned));
    }
}

impl Drop for PendingFlags<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.flush();
    }
}
