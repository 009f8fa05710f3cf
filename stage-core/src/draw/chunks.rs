//! The draw order, cut into chunks. An edit cuts again only the chunks that it touches.

use std::ops::Range;

use super::chunk::{ChunkData, ChunkId};
use crate::collections::bits::Bits;
use crate::collections::scan::{all_alike, gallop};
use crate::identity::unique;
use crate::tree::current::Current;
use crate::tree::links::NO_ROW;
use crate::tree::look::{HEAVY_MESH, MeshClass};
use crate::tree::nodes::Nodes;

/// A chunk closes at this many quads: few draw calls, yet little to redo for one mover.
const FULL: usize = 1024;

/// A lighter chunk joins a neighbour that is being cut again, so that edits leave no splinters.
const SPLINTER: usize = HEAVY_MESH;

/// So many light meshes get a chunk each, and are never uploaded for a neighbour's sake. Any more
/// share chunks, so that thousands of small shapes still batch.
const LONE_LIGHT_MESHES: usize = 128;

/// Finding one row's place costs about as much as sorting this many.
const SEARCH_COST: usize = 16;

/// So many unused chunks keep their memory.
const SPARES: usize = 8;

const NO_CHUNK: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    Pose,
    Look,
}

/// Every live row is in one chunk, hidden ones too, so that showing and hiding sorts nothing.
#[derive(Debug)]
pub(crate) struct Chunks {
    pub(crate) tree: u32,
    /// A chunk keeps its index, and so its id and its memory, when it is reused.
    pub(crate) pool: Vec<ChunkData>,
    /// Indices into `pool`, in draw order.
    pub(crate) sequence: Vec<u32>,
    of_row: Vec<u32>,
    /// The rows that show a mesh, so that cutting a sorted order need not visit every node.
    meshes: Bits,
    lone_light_meshes: usize,
    /// Indices into `pool`. The lowest is used first, so that a chunk tends to get the stretch that
    /// it had, and its memory fits.
    unused: Bits,

    // These are empty between updates.
    old_sequence: Vec<u32>,
    /// The rows that follow `sequence` and have no chunk yet.
    loose: Vec<u32>,
}

impl Default for Chunks {
    fn default() -> Self {
        Self {
            tree: unique(),
            pool: Vec::new(),
            sequence: Vec::new(),
            of_row: Vec::new(),
            meshes: Bits::default(),
            lone_light_meshes: 0,
            unused: Bits::default(),
            old_sequence: Vec::new(),
            loose: Vec::new(),
        }
    }
}

impl Chunks {
    /// Marks the geometry of the chunks that hold these rows as out of date.
    #[inline]
    pub(crate) fn touch(&mut self, rows: Range<usize>, change: Change) {
        let known = rows.start.min(self.of_row.len())..rows.end.min(self.of_row.len());
        for chunks in self.of_row[known].chunks(64) {
            // Neighbours mostly share a chunk.
            let distinct = if all_alike(chunks) {
                &chunks[..1]
            } else {
                chunks
            };
            for &chunk in distinct {
                if let Some(chunk) = self.pool.get_mut(chunk as usize) {
                    chunk.stale = true;
                    chunk.is_one_batch &= change == Change::Pose;
                }
            }
        }
    }

    /// For when the rows have new owners. They must all be put in again.
    pub(crate) fn forget_rows(&mut self) {
        self.of_row.clear();
        self.pool.iter_mut().for_each(|chunk| chunk.rows.clear());
    }

    /// Call it when the tree is restored to one of so many rows. The flags tell which of those differ.
    pub(crate) fn note_restore(&mut self, rows: usize) {
        for chunk in &mut self.pool {
            chunk.next_build = Some(ChunkData::build_and_compare);
        }
        if self.of_row.len() <= rows {
            return;
        }
        self.of_row.truncate(rows);
        let mut sequence = std::mem::take(&mut self.sequence);
        sequence.retain(|&index| {
            let chunk = &mut self.pool[index as usize];
            let before = chunk.rows.len();
            chunk.rows.retain(|&row| (row as usize) < rows);
            let (lost, is_empty) = (before - chunk.rows.len(), chunk.rows.is_empty());
            chunk.weight = chunk.weight.saturating_sub(lost);
            chunk.stale |= lost > 0;
            if is_empty {
                self.free(index);
            }
            !is_empty
        });
        self.sequence = sequence;
    }

    /// Call it for rows that are new, or whose content may have changed.
    pub(crate) fn note_meshes(&mut self, nodes: &Nodes, rows: Range<usize>) {
        self.meshes.grow(nodes.len());
        rows.for_each(|row| self.meshes.assign(row, nodes.looks[row].mesh().is_some()));
    }

    /// Takes `rows` out of their chunks. Where a chunk loses many, the rest go too and join `rows`.
    pub(crate) fn take_out(&mut self, nodes: &Nodes, rows: &mut Bits) {
        self.of_row.resize(nodes.len(), NO_CHUNK);
        for run in rows.runs(nodes.len()) {
            for chunk in &mut self.of_row[run] {
                if let Some(chunk) = self
                    .pool
                    .get_mut(std::mem::replace(chunk, NO_CHUNK) as usize)
                {
                    chunk.lost_rows += 1;
                }
            }
        }
        for &index in &self.sequence {
            let chunk = &mut self.pool[index as usize];
            match chunk.lost_rows {
                0 => {}
                lost if lost == chunk.rows.len() => chunk.rows.clear(),
                lost if lost * SEARCH_COST > chunk.rows.len() => {
                    chunk.rows.drain(..).for_each(|row| rows.set(row as usize));
                }
                _ => chunk.rows.retain(|&row| !rows.get(row as usize)),
            }
        }
    }

    /// Merges `rows`, which are in draw order, into those that stayed.
    pub(crate) fn put_in(
        &mut self,
        nodes: &Nodes,
        mut rows: &[u32],
        precedes: &dyn Fn(u32, u32) -> bool,
    ) {
        let mut old = std::mem::take(&mut self.old_sequence);
        std::mem::swap(&mut old, &mut self.sequence);
        old.retain(|&index| {
            let is_empty = self.pool[index as usize].rows.is_empty();
            if is_empty {
                self.free(index);
            }
            !is_empty
        });
        let mut rest = old.as_slice();
        while !rest.is_empty() {
            let passed = rest.partition_point(|&index| {
                let last = self.pool[index as usize].rows.last();
                rows.first()
                    .zip(last)
                    .is_none_or(|(&row, &last)| precedes(last, row))
            });
            rest[..passed]
                .iter()
                .for_each(|&index| self.pass(nodes, index));
            let Some((&index, later)) = rest[passed..].split_first() else {
                break;
            };
            rest = later;
            if merge(
                &self.pool[index as usize].rows,
                &mut rows,
                &mut self.loose,
                precedes,
            ) {
                self.free(index);
            } else {
                self.pass(nodes, index);
            }
        }
        self.loose.extend_from_slice(rows);
        self.cut_loose(nodes);
        old.clear();
        self.old_sequence = old;

        (self.unused.ones().skip(SPARES)).for_each(|index| self.pool[index].release_memory());
    }

    /// Takes on a chunk that gains no row: as it is, or as loose rows.
    fn pass(&mut self, nodes: &Nodes, index: u32) {
        let chunk = &self.pool[index as usize];
        let joins_previous = match (self.loose.last(), self.sequence.last()) {
            (Some(&row), _) => self.would_join(nodes, index, row),
            (None, Some(&previous)) => {
                is_splinter(chunk) && self.would_join(nodes, previous, chunk.rows[0])
            }
            (None, None) => false,
        };
        if chunk.lost_rows > 0 || joins_previous {
            self.loose.extend_from_slice(&chunk.rows);
            self.free(index);
        } else {
            self.cut_loose(nodes);
            self.sequence.push(index);
        }
    }

    /// Whether a chunk is a splinter, and could be one with a row beside it.
    fn would_join(&self, nodes: &Nodes, index: u32, row: u32) -> bool {
        let chunk = &self.pool[index as usize];
        is_splinter(chunk)
            && (chunk.layer, chunk.group) == layer_and_group(nodes, row)
            && self.lone_class(nodes, row) == MeshClass::None
    }

    fn cut_loose(&mut self, nodes: &Nodes) {
        let Some(&first) = self.loose.first() else {
            return;
        };
        let mut loose = std::mem::take(&mut self.loose);
        if let Some(&previous) = self.sequence.last()
            && self.would_join(nodes, previous, first)
        {
            loose.splice(..0, self.pool[previous as usize].rows.iter().copied());
            self.sequence.pop();
            self.free(previous);
        }
        let mut rest = loose.as_slice();
        while !rest.is_empty() {
            rest = self.cut_chunk(nodes, rest);
        }
        loose.clear();
        self.loose = loose;
    }

    /// Makes a chunk of the first few of `rows`, and returns the rest.
    fn cut_chunk<'a>(&mut self, nodes: &Nodes, rows: &'a [u32]) -> &'a [u32] {
        let lone_mesh = self.lone_class(nodes, rows[0]);
        let (len, weight) = match lone_mesh {
            MeshClass::None => self.gather(nodes, rows),
            _ => (1, 0),
        };
        self.lone_light_meshes += usize::from(lone_mesh == MeshClass::Light);
        let index = self.take_unused();
        let chunk = &mut self.pool[index as usize];
        chunk.rows.extend_from_slice(&rows[..len]);
        (chunk.layer, chunk.group) = layer_and_group(nodes, rows[0]);
        (chunk.lone_mesh, chunk.weight, chunk.stale) = (lone_mesh, weight, true);
        (chunk.rows.iter()).for_each(|&row| self.of_row[row as usize] = index);
        self.sequence.push(index);
        &rows[len..]
    }

    /// How many of `rows` share a chunk, and their weight.
    fn gather(&self, nodes: &Nodes, rows: &[u32]) -> (usize, usize) {
        let first = layer_and_group(nodes, rows[0]);
        let is_alike = |&row: &u32| layer_and_group(nodes, row) == first;
        // Each node weighs at least one.
        let rows = &rows[..rows.len().min(FULL)];
        // Layers ascend, but a group can lie anywhere within one.
        let most = if nodes.effects.has_groups() {
            rows.iter().take_while(|row| is_alike(row)).count()
        } else {
            rows.partition_point(is_alike)
        };
        let (mut taken, mut weight) = (0, 0);
        loop {
            let rest = &rows[taken..most.min(taken + FULL.saturating_sub(weight))];
            let quads = (rest.iter()).position(|&row| self.meshes.get(row as usize));
            let Some(quads) = quads else {
                return (taken + rest.len(), weight + rest.len());
            };
            (taken, weight) = (taken + quads, weight + quads);
            if self.lone_class(nodes, rest[quads]) != MeshClass::None {
                return (taken, weight);
            }
            let mesh = nodes.looks[rest[quads] as usize].mesh();
            taken += 1;
            weight += mesh.map_or(1, |mesh| mesh.geometry.weight().max(1));
        }
    }

    /// The class of a row's mesh if it would get a chunk of its own, and otherwise `None`.
    #[inline]
    fn lone_class(&self, nodes: &Nodes, row: u32) -> MeshClass {
        if !self.meshes.get(row as usize) {
            return MeshClass::None;
        }
        match nodes.looks[row as usize].mesh_class() {
            MeshClass::Light if self.lone_light_meshes >= LONE_LIGHT_MESHES => MeshClass::None,
            class => class,
        }
    }

    fn take_unused(&mut self) -> u32 {
        let index = (self.unused.first_set(0..self.pool.len())).unwrap_or(self.pool.len());
        if index == self.pool.len() {
            self.pool
                .push(ChunkData::new(ChunkId(self.tree, index as u32)));
            self.unused.resize(self.pool.len());
        }
        self.unused.assign(index, false);
        index as u32
    }

    fn free(&mut self, index: u32) {
        let chunk = &mut self.pool[index as usize];
        chunk.rows.clear();
        (chunk.lost_rows, chunk.is_one_batch) = (0, false);
        self.lone_light_meshes -= usize::from(chunk.lone_mesh == MeshClass::Light);
        self.unused.set(index as usize);
    }
}

/// What the rows of a chunk have in common.
#[inline]
fn layer_and_group(nodes: &Nodes, row: u32) -> (i32, u32) {
    let (tree, row) = (Current::composed(nodes), row as usize);
    let group = nodes.effects.has_groups().then(|| tree.groups(row).next());
    (
        tree.drawn_layer(row),
        group.flatten().map_or(NO_ROW, |group| group as u32),
    )
}

fn is_splinter(chunk: &ChunkData) -> bool {
    chunk.lone_mesh == MeshClass::None && chunk.weight < SPLINTER
}

/// Moves those of `new` that come before the end of `old` to `merged`. If any falls within `old`,
/// it adds `old` among them too, and returns true.
fn merge(
    old: &[u32],
    new: &mut &[u32],
    merged: &mut Vec<u32>,
    precedes: &dyn Fn(u32, u32) -> bool,
) -> bool {
    let mut rest = old;
    while let Some(&next) = rest.first() {
        let (before, after) = new.split_at(gallop(new.len(), |at| precedes(new[at], next)));
        merged.extend_from_slice(before);
        *new = after;
        let stay = (new.first()).map_or(rest.len(), |&row| {
            rest.partition_point(|&old| precedes(old, row))
        });
        if stay == old.len() {
            return false;
        }
        merged.extend_from_slice(&rest[..stay]);
        rest = &rest[stay..];
    }
    true
}
