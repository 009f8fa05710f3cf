//! Picking: the draw order backwards.

use std::ops::ControlFlow;

use glam::{Affine2, Vec2};

use super::hit::{catches, catches_unclipped, is_near, touches};
use crate::scan::gallop;
use crate::tree::links::NO_ROW;
use crate::view::lens::Lens;
use crate::{NodeId, Rect, Stage, StageError, ViewId};

impl Stage {
    /// Whether a node catches a point of the world, whatever lies over it. A stale node does not.
    ///
    /// A node catches where it is drawn: within its size, less what is trimmed, masked or clipped.
    /// A mesh with no size catches on its own triangles. Alpha does not matter.
    pub fn hits(&self, node: NodeId, point: Vec2) -> bool {
        self.nodes.links.resolve(node).is_ok_and(|row| {
            let inherited = self.inherited_of(row);
            inherited.visible()
                && catches_unclipped(&self.nodes.looks[row], &self.world_of(row), point)
                && (inherited.clip == NO_ROW
                    || self.with_derived(|derived| catches(row, &self.nodes.looks, derived, point)))
        })
    }

    /// The topmost node that catches a point of the world. No camera is involved.
    pub fn pick(&self, point: Vec2) -> Option<NodeId> {
        self.walk_hits(|_| Some(point), ControlFlow::Break)
    }

    /// Replaces the contents of `found` with every node that catches a point of the world, the
    /// topmost first.
    pub fn pick_all(&self, point: Vec2, found: &mut Vec<NodeId>) {
        self.collect_hits(|_| Some(point), found);
    }

    /// Replaces the contents of `found` with every node that shares area with a rectangle of the
    /// world, the topmost first. Masks are ignored, and a mesh counts as its bounds.
    pub fn pick_rect(&self, rect: Rect, found: &mut Vec<NodeId>) {
        self.collect_touching(rect, |_| Some(Affine2::IDENTITY), found);
    }

    /// The topmost node that a view shows at a point of the screen.
    pub fn view_pick(&self, view: ViewId, point: Vec2) -> Result<Option<NodeId>, StageError> {
        Ok(self.pick_through(self.views.resolve(view)?, point))
    }

    /// As [`pick_all`](Self::pick_all), for a point of the screen in a view.
    pub fn view_pick_all(
        &self,
        view: ViewId,
        point: Vec2,
        found: &mut Vec<NodeId>,
    ) -> Result<(), StageError> {
        let lens = Lens::new(&self.views, self.views.resolve(view)?);
        self.collect_hits(|layer| lens.aim(layer, point), found);
        Ok(())
    }

    /// As [`pick_rect`](Self::pick_rect), for a rectangle of the screen in a view.
    pub fn view_pick_rect(
        &self,
        view: ViewId,
        rect: Rect,
        found: &mut Vec<NodeId>,
    ) -> Result<(), StageError> {
        let lens = Lens::new(&self.views, self.views.resolve(view)?);
        self.collect_touching(
            lens.crop(rect),
            |layer| lens.transform(layer).filter(|_| lens.shows(layer)),
            found,
        );
        Ok(())
    }

    /// The topmost node at a point of the screen in any view, and that view.
    pub fn screen_pick(&self, point: Vec2) -> Option<(NodeId, ViewId)> {
        (0..self.views.len())
            .rev()
            .find_map(|index| Some((self.pick_through(index, point)?, self.views.at(index).id)))
    }

    fn pick_through(&self, view: usize, point: Vec2) -> Option<NodeId> {
        let lens = Lens::new(&self.views, view);
        lens.covers(point)
            .then(|| self.walk_hits(|layer| lens.aim(layer, point), ControlFlow::Break))?
    }

    fn collect_hits(&self, aim: impl Fn(i32) -> Option<Vec2>, found: &mut Vec<NodeId>) {
        found.clear();
        self.walk_hits(aim, |node| {
            found.push(node);
            ControlFlow::Continue(())
        });
    }

    /// Visits the nodes that catch the point that `aim` gives for their layer, from the top.
    fn walk_hits(
        &self,
        aim: impl Fn(i32) -> Option<Vec2>,
        mut visit: impl FnMut(NodeId) -> ControlFlow<NodeId>,
    ) -> Option<NodeId> {
        /// So many from the top are tested one by one: that is where most hits are.
        const FRONT: usize = 64;
        let nodes = &self.nodes;
        self.with_order(|derived, order, sieve| {
            sieve.fit(nodes.len());
            let layer = |row: u32| derived.inherited[row as usize].layer;
            let (mut rest, mut can_sift) = (order.rows(), None);
            while let Some(&top) = rest.last() {
                // Layers that are aimed at alike are taken as one.
                let (point, mut start) = (aim(layer(top)), rest.len());
                while let Some(next) = rest[..start].last().map(|&row| layer(row))
                    && (start == rest.len() || aim(next) == point)
                {
                    start -= gallop(start, |step| layer(rest[start - 1 - step]) == next);
                }
                let rows;
                (rest, rows) = rest.split_at(start);
                let Some(point) = point else {
                    continue;
                };
                let mut test = |&row: &u32| {
                    let row = row as usize;
                    let hit = is_near(&nodes.looks[row], &derived.world[row].affine(), point)
                        && catches(row, &nodes.looks, derived, point);
                    visit(hit.then(|| nodes.id(row))??).break_value()
                };
                let (behind, front) = rows.split_at(rows.len().saturating_sub(FRONT));
                let found = front.iter().rev().find_map(&mut test).or_else(|| {
                    // Sifting looks at every row, so it does not pay for a thin layer.
                    if behind.len() > nodes.len() / 64
                        && *can_sift
                            .get_or_insert_with(|| !nodes.uncomposed && sieve.refresh(nodes))
                    {
                        let places = sieve.sift(point, order, start..start + behind.len());
                        (places.iter().rev()).find_map(|&at| test(&order.rows()[at as usize]))
                    } else {
                        behind.iter().rev().find_map(test)
                    }
                });
                if found.is_some() {
                    return found;
                }
            }
            None
        })
    }

    fn collect_touching(
        &self,
        rect: Rect,
        to_rect: impl Fn(i32) -> Option<Affine2>,
        found: &mut Vec<NodeId>,
    ) {
        let (mut to_rect, convex) = (per_layer(to_rect), &mut *self.convex.lock());
        found.clear();
        self.with_order(|derived, order, _| {
            let rows = order
                .rows()
                .iter()
                .rev()
                .map(|&row| row as usize)
                .filter(|&row| {
                    to_rect(derived.inherited[row].layer).is_some_and(|to_rect| {
                        touches(row, &self.nodes.looks, derived, rect, &to_rect, convex)
                    })
                });
            found.extend(rows.filter_map(|row| self.nodes.id(row)));
        });
    }
}

/// Remembers the last answer, as the draw order keeps each layer together.
fn per_layer<T: Copy>(compute: impl Fn(i32) -> T) -> impl FnMut(i32) -> T {
    let mut last: Option<(i32, T)> = None;
    move |layer| match last {
        Some((known, value)) if known == layer => value,
        _ => last.insert((layer, compute(layer))).1,
    }
}
