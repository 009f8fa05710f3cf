//! Cuts the draw order into chunks, keeping those that an edit did not touch.

use std::ops::Range;

use super::chunk::ChunkData;
use crate::ChunkId;
use crate::bits::Bits;
use crate::identity::unique;
use crate::scan::all_alike;
use crate::tree::look::Look;
use crate::tree::nodes::Nodes;

/// A chunk closes at this many quads: few draw calls, yet little to redo for one mover.
const FULL: usize = 1024;

/// A chunk with fewer nodes may be merged into its neighbours, so that edits leave no splinters.
const SPLINTER: usize = FULL / 4;

/// So many light meshes get a chunk each, and are never uploaded for a neighbour's sake. Any more
/// share chunks, so that thousands of small shapes still batch.
const LONE_LIGHT_MESHES: usize = 128;

const NO_CHUNK: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MeshClass {
    None,
    Light,
    /// Always gets a chunk of its own.
    Heavy,
}

impl MeshClass {
    #[inline]
    pub(crate) fn of(look: &Look) -> Self {
        match look.mesh() {
            None => Self::None,
            Some(mesh) if mesh.geometry.weight() < SPLINTER => Self::Light,
            Some(_) => Self::Heavy,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Chunks {
    tree: u32,
    /// A chunk keeps its index, and so its id and its memory, when it is reused.
    pub(crate) pool: Vec<ChunkData>,
    /// Indices into `pool`, in draw order.
    pub(crate) sequence: Vec<u32>,
    of_row: Vec<u32>,
    kept: Vec<bool>,
    /// The rows that show a mesh, so that cutting a sorted order need not visit every node.
    meshes: Bits,
    meshes_seen: Option<u64>,
    /// The stretch of the draw order that each place in `sequence` is to hold.
    stretches: Vec<Range<usize>>,
}

impl Default for Chunks {
    fn default() -> Self {
        Self {
            tree: unique(),
            pool: Vec::new(),
            sequence: Vec::new(),
            of_row: Vec::new(),
            kept: Vec::new(),
            meshes: Bits::default(),
            meshes_seen: None,
            stretches: Vec::new(),
        }
    }
}

impl Chunks {
    /// Marks the chunks that hold these rows.
    #[inline]
    pub(crate) fn touch(&mut self, rows: Range<usize>) {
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
                }
            }
        }
    }

    /// For when the rows have new owners.
    pub(crate) fn forget_rows(&mut self) {
        self.of_row.clear();
    }

    pub(crate) fn recut(&mut self, nodes: &Nodes, order: &[u32]) {
        self.of_row.resize(nodes.len(), NO_CHUNK);
        if self.meshes_seen.replace(nodes.revisions.order) != Some(nodes.revisions.order) {
            self.meshes.clear();
            self.meshes.resize(nodes.len());
            (0..nodes.len())
                .filter(|&row| nodes.looks[row].mesh().is_some())
                .for_each(|row| self.meshes.set(row));
        }
        self.plan(nodes, order);
        let mut spare = 0;
        for (place, stretch) in self.sequence.iter_mut().zip(&self.stretches) {
            if *place != NO_CHUNK {
                continue;
            }
            while self.kept.get(spare) == Some(&true) {
                spare += 1;
            }
            if spare == self.pool.len() {
                self.pool
                    .push(ChunkData::new(ChunkId(self.tree, spare as u32)));
            }
            let (chunk, rows) = (&mut self.pool[spare], &order[stretch.clone()]);
            chunk.rows.clear();
            chunk.rows.extend_from_slice(rows);
            chunk.layer = nodes.derived.inherited[rows[0] as usize].layer;
            chunk.stale = true;
            *place = spare as u32;
            rows.iter()
                .for_each(|&row| self.of_row[row as usize] = *place);
            spare += 1;
        }
        self.release_unused(spare);
    }

    /// Fills `stretches`, and `sequence` with the chunks to keep and gaps for the rest.
    fn plan(&mut self, nodes: &Nodes, order: &[u32]) {
        self.sequence.clear();
        self.stretches.clear();
        self.kept.clear();
        self.kept.resize(self.pool.len(), false);
        let (mut start, mut lone_meshes) = (0, 0);
        while start < order.len() {
            let stands_alone = |row: u32| {
                self.meshes.get(row as usize)
                    && match MeshClass::of(&nodes.looks[row as usize]) {
                        MeshClass::None => false,
                        MeshClass::Light => lone_meshes < LONE_LIGHT_MESHES,
                        MeshClass::Heavy => true,
                    }
            };
            let rest = &order[start..];
            let intact = self.intact(rest);
            let len = match intact {
                Some((_, len)) if len >= SPLINTER => len,
                _ if stands_alone(rest[0]) => {
                    lone_meshes += usize::from(
                        MeshClass::of(&nodes.looks[rest[0] as usize]) == MeshClass::Light,
                    );
                    1
                }
                _ => self.gather(nodes, rest, stands_alone),
            };
            let kept = intact
                .filter(|&(_, old_len)| old_len == len)
                .map(|(chunk, _)| chunk);
            if let Some(chunk) = kept {
                self.kept[chunk as usize] = true;
            }
            self.sequence.push(kept.unwrap_or(NO_CHUNK));
            self.stretches.push(start..start + len);
            start += len;
        }
    }

    /// How many of `rows` go into a new chunk.
    fn gather(&self, nodes: &Nodes, rows: &[u32], stands_alone: impl Fn(u32) -> bool) -> usize {
        let layer = |row: u32| nodes.derived.inherited[row as usize].layer;
        // Layers ascend, and each node weighs at least one.
        let most =
            rows[..rows.len().min(FULL)].partition_point(|&row| layer(row) == layer(rows[0]));
        let mut weight = 0;
        for (taken, &row) in rows[..most].iter().enumerate() {
            let keepable = || {
                self.intact(&rows[taken..])
                    .is_some_and(|(_, len)| len >= SPLINTER)
            };
            if taken > 0 && (weight >= FULL || stands_alone(row) || keepable()) {
                return taken;
            }
            let mesh = self
                .meshes
                .get(row as usize)
                .then(|| nodes.looks[row as usize].mesh())
                .flatten();
            weight += mesh.map_or(1, |mesh| mesh.geometry.weight().max(1));
        }
        most
    }

    /// The up-to-date chunk that holds just the start of `rows`, and its length.
    #[inline]
    fn intact(&self, rows: &[u32]) -> Option<(u32, usize)> {
        let index = self.of_row[rows[0] as usize];
        let chunk = self.pool.get(index as usize)?;
        (!chunk.stale && chunk.rows.first() == rows.first() && rows.starts_with(&chunk.rows))
            .then_some((index, chunk.rows.len()))
    }

    /// Empties the unused chunks from `first` on, and frees the memory of all but a few.
    fn release_unused(&mut self, first: usize) {
        const SPARES: usize = 8;
        let unused = self
            .pool
            .iter_mut()
            .zip(&self.kept)
            .skip(first)
            .filter(|(_, kept)| !**kept);
        for (count, (chunk, _)) in unused.enumerate() {
            chunk.rows.clear();
            if count >= SPARES {
                *chunk = ChunkData {
                    revision: chunk.revision,
                    ..ChunkData::new(chunk.id)
                };
            }
        }
    }
}
