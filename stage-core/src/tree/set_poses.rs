//! Poses many nodes in one call.

use glam::Vec2;

use super::id::NodeId;
use super::node_mut::Field;
use super::nodes::Nodes;
use crate::collections::bits::Bits;
use crate::{Stage, StageError};

impl Stage {
    /// Sets the position and the rotation of many nodes.
    ///
    /// It does what [`set_pos`](crate::NodeMut::set_pos) and
    /// [`set_rotation`](crate::NodeMut::set_rotation) would do for each, and is quicker, most of all
    /// for nodes in the order in which they were added. Stale handles are passed over, and the first is
    /// returned as the error once all the other nodes are posed.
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
        self.nodes.set_poses::<true>(poses.into_iter())
    }

    /// Sets the position of many nodes. It is [`set_poses`](Self::set_poses) without the rotation,
    /// and is the quicker of the two for nodes that do not turn.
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
        let poses = positions.into_iter().map(|(node, pos)| (node, pos, 0.0));
        self.nodes.set_poses::<false>(poses)
    }
}

impl Nodes {
    #[inline(always)]
    fn set_poses<const TURNS: bool>(
        &mut self,
        mut poses: impl Iterator<Item = (NodeId, Vec2, f32)>,
    ) -> Result<(), StageError> {
        let mut first_stale = None;
        // The journal stops listing once it is full. The loop after this one then makes no call,
        // and so keeps its values in registers.
        while self.journal.get_mut().wants_edits() {
            let Some((id, pos, rotation)) = poses.next() else {
                return stale_error(first_stale);
            };
            match self.edit(id) {
                Ok(mut node) if TURNS => _ = node.set_pos(pos).set_rotation(rotation),
                Ok(mut node) => _ = node.set_pos(pos),
                Err(_) => first_stale = first_stale.or(Some(id)),
            }
        }
        let rows = self.len();
        let (pivots, bases) = (
            &mut self.poses.pivots[..rows],
            &mut self.poses.bases[..rows],
        );
        let handles = self.links.handles();
        // A changed basis is taken to mean a changed pose.
        let flags = if TURNS {
            &mut self.dirty.basis_changed_since_compose
        } else {
            &mut self.dirty.pose_changed_since_compose
        };
        let mut run = Run {
            start: 0,
            end: rows,
            flags,
            uncomposed: &mut self.uncomposed,
        };
        let mut end = 0;
        let mut set_unless_stale = |(id, pos, rotation): (NodeId, Vec2, f32)| {
            let Some(row) = handles.row(id) else {
                return Some(id);
            };
            let (pivot, basis) = (&mut pivots[row], &mut bases[row]);
            if pivot.pos.differs(&pos) || (TURNS && basis.rotation.differs(&rotation)) {
                pivot.pos = pos;
                if TURNS {
                    basis.rotation = rotation;
                }
                if row != end {
                    run.flag_up_to(end);
                    run.start = row;
                }
                end = row + 1;
            }
            None
        };
        while let Some(stale) = poses.find_map(&mut set_unless_stale) {
            first_stale = first_stale.or(Some(stale));
        }
        run.end = end;
        stale_error(first_stale)
    }
}

#[inline]
fn stale_error(node: Option<NodeId>) -> Result<(), StageError> {
    node.map_or(Ok(()), |node| Err(StageError::StaleNode(node)))
}

/// Consecutive rows that changed, which are flagged together.
struct Run<'a> {
    start: usize,
    /// Where the last run ends. Until that is known it is the last row, so that a panic in the
    /// iterator leaves no changed row unflagged.
    end: usize,
    flags: &'a mut Bits,
    uncomposed: &'a mut bool,
}

impl Run<'_> {
    #[inline(always)]
    fn flag_up_to(&mut self, end: usize) {
        if self.start + 1 == end {
            self.flags.set(self.start);
        } else {
            self.flags.set_all(self.start..end);
        }
    }
}

impl Drop for Run<'_> {
    #[inline(never)]
    fn drop(&mut self) {
        self.flag_up_to(self.end);
        *self.uncomposed |= self.end > 0;
    }
}
