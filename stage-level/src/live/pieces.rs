//! The nodes that show a tile layer, and which chunks each of them shows.
//!
//! The nodes do not depend on the cameras, so the shape of the tree is the same whatever is drawn.
//! Only their meshes change as chunks come into sight.

use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

use stage_core::glam::{IVec2, vec2};
use stage_core::{Content, Footprint, LiveContent, Mesh, NodeId, Place, Stage, StageError};

use crate::data::grid::{CHUNK, chunk_of};

/// The nodes of a layer that is not y-sorted form a square with this side.
const RING: i32 = 4;

pub(super) const TILES: LiveContent = LiveContent::Lasting("a layer of tiles");

/// How chunks are dealt out to nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// No tile overlaps another, so any order will do. A chunk always goes to the same node, which
    /// it shares only with chunks far away.
    Ring,
    /// Tiles overlap, so each node takes a whole band of chunks, and draws it row by row.
    Bands,
    /// Tiles overlap in an order of their own, so one node takes every chunk.
    Whole,
    /// Each row of cells has a node, to be sorted with actors.
    Rows,
}

/// A node's key, and a chunk that it shows.
pub(super) type Share = (i32, IVec2);

#[derive(Clone, PartialEq)]
struct Piece {
    node: NodeId,
    /// The millisecond at which its mesh goes out of date.
    good_until: u64,
    /// The most chunks that its mesh has held.
    room: usize,
}

#[derive(Default)]
pub(super) struct Pieces {
    by_key: BTreeMap<i32, Piece>,
    /// Sorted by key, then in draw order.
    plan: Vec<Share>,
    old_plan: Vec<Share>,
    planned_as: Option<Layout>,
    spare_meshes: Vec<(Arc<Mesh>, usize)>,
}

impl Clone for Pieces {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            by_key,
            plan,
            old_plan,
            planned_as,
            spare_meshes,
        } = source;
        // A map cannot reuse its memory.
        if self.by_key != *by_key {
            self.by_key = by_key.clone();
        }
        self.plan.clone_from(plan);
        self.old_plan.clone_from(old_plan);
        self.planned_as = *planned_as;
        self.spare_meshes.clone_from(spare_meshes);
    }
}

impl Pieces {
    pub(super) fn add_ring(&mut self, stage: &mut Stage, layer: NodeId) -> Result<(), StageError> {
        (0..RING * RING).try_for_each(|key| self.add(stage, layer, key, 0.0))
    }

    /// Adds a node that sorts at `y`, unless there is one with this key.
    pub(super) fn add(
        &mut self,
        stage: &mut Stage,
        layer: NodeId,
        key: i32,
        y: f32,
    ) -> Result<(), StageError> {
        if let Entry::Vacant(entry) = self.by_key.entry(key) {
            // What a mesh holds depends on the cameras, which picking must not.
            let place = Place {
                pos: vec2(0.0, y),
                origin: vec2(0.0, y),
                blend: stage.node(layer)?.blend(),
                content: Content::Nothing,
                pickable: false,
                ..Place::default()
            };
            let node = stage.node_add(Some(layer), place)?;
            stage.data_insert(node, TILES)?;
            entry.insert(Piece {
                node,
                good_until: 0,
                room: 0,
            });
        }
        Ok(())
    }

    pub(super) fn node(&self, key: i32) -> Option<NodeId> {
        Some(self.by_key.get(&key)?.node)
    }

    /// Marks every mesh as out of date.
    pub(super) fn outdate_all(&mut self) {
        for piece in self.by_key.values_mut() {
            piece.good_until = 0;
        }
    }

    /// Marks the mesh that shows a cell as out of date. False if none shows it.
    pub(super) fn outdate_cell(&mut self, cell: IVec2) -> bool {
        let chunk = chunk_of(cell);
        let candidates = match self.planned_as {
            Some(Layout::Ring) => shares_of(&self.plan, ring_key(chunk)),
            Some(Layout::Rows) => shares_of(&self.plan, cell.y),
            Some(Layout::Bands | Layout::Whole) | None => &self.plan,
        };
        let share = candidates.iter().find(|share| share.1 == chunk);
        let piece = share.and_then(|(key, _)| self.by_key.get_mut(key));
        piece.map(|piece| piece.good_until = 0).is_some()
    }

    /// Deals out `chunks`, which are in draw order.
    pub(super) fn deal(&mut self, stage: &mut Stage, layout: Layout, chunks: &[IVec2]) {
        std::mem::swap(&mut self.plan, &mut self.old_plan);
        self.plan.clear();
        let bands = chunks.chunk_by(|a, b| a.y == b.y);
        let shares =
            |key, band| Iterator::zip(std::iter::repeat(key), <[IVec2]>::iter(band).copied());
        match layout {
            Layout::Ring => {
                self.plan
                    .extend(chunks.iter().map(|&chunk| (ring_key(chunk), chunk)));
                self.plan
                    .sort_unstable_by_key(|&(key, chunk)| (key, chunk.y, chunk.x));
            }
            Layout::Bands => {
                let keys = (0..).map(|rank: i32| rank.min(RING * RING - 1));
                self.plan
                    .extend(keys.zip(bands).flat_map(|(key, band)| shares(key, band)));
            }
            Layout::Whole => self.plan.extend(shares(0, chunks)),
            Layout::Rows => {
                for band in bands {
                    let top = band[0].y * CHUNK;
                    let rows = self.by_key.range(top..=top + (CHUNK - 1));
                    self.plan
                        .extend(rows.flat_map(|(&key, _)| shares(key, band)));
                }
            }
        }
        self.retire(stage, layout);
    }

    /// Calls `paint` for each mesh that is out of date, and returns when the next one will be.
    pub(super) fn repaint(
        &mut self,
        stage: &mut Stage,
        now: u64,
        mut paint: impl FnMut(&mut Mesh, &[Share]) -> u64,
    ) -> u64 {
        let mut soonest = u64::MAX;
        for shares in self.plan.chunk_by(|a, b| a.0 == b.0) {
            let Some(piece) = self.by_key.get_mut(&shares[0].0) else {
                continue;
            };
            let Ok(mut node) = stage.node_mut(piece.node) else {
                continue;
            };
            if piece.good_until <= now {
                if piece.room == 0
                    && let Some((mesh, room)) = self.spare_meshes.pop()
                {
                    node.set_content(mesh);
                    piece.room = room;
                }
                // After a look at the whole map, the memory goes back.
                if piece.room > 4 * shares.len() {
                    node.set_content(Mesh::new());
                    piece.room = 0;
                }
                piece.room = piece.room.max(shares.len());
                piece.good_until = node.remake_mesh(|mesh| {
                    mesh.set_footprint(Footprint::NOTHING);
                    paint(mesh, shares)
                });
            }
            soonest = soonest.min(piece.good_until);
        }
        soonest
    }

    /// Outdates the meshes whose chunks have changed, and takes away those no longer wanted.
    fn retire(&mut self, stage: &mut Stage, layout: Layout) {
        const SPARES: usize = 128;
        let relaid = self.planned_as.replace(layout) != Some(layout);
        for shares in self.plan.chunk_by(|a, b| a.0 == b.0) {
            if relaid || shares != shares_of(&self.old_plan, shares[0].0) {
                self.by_key
                    .entry(shares[0].0)
                    .and_modify(|piece| piece.good_until = 0);
            }
        }
        let mut release = |key: i32, piece: &mut Piece| {
            // In a ring a small mesh can stay, as it is out of sight. Taking it would re-sort the tree.
            let harmless = layout == Layout::Ring && piece.room <= 1;
            if harmless || !shares_of(&self.plan, key).is_empty() {
                return;
            }
            let room = std::mem::take(&mut piece.room);
            if let Ok(mut node) = stage.node_mut(piece.node) {
                if let Content::Mesh(mesh) = node.content()
                    && room <= 8
                    && self.spare_meshes.len() < SPARES
                {
                    self.spare_meshes.push((mesh.clone(), room));
                }
                node.set_content(Content::Nothing);
            }
        };
        if relaid {
            self.by_key
                .iter_mut()
                .for_each(|(&key, piece)| release(key, piece));
        }
        for &(key, _) in &self.old_plan {
            self.by_key
                .entry(key)
                .and_modify(|piece| release(key, piece));
        }
    }
}

fn ring_key(chunk: IVec2) -> i32 {
    chunk.y.rem_euclid(RING) * RING + chunk.x.rem_euclid(RING)
}

fn shares_of(plan: &[Share], key: i32) -> &[Share] {
    let rest = &plan[plan.partition_point(|share| share.0 < key)..];
    &rest[..rest.partition_point(|share| share.0 == key)]
}
