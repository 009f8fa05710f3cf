//! Builds one chunk's geometry from its nodes.

use glam::Vec2;

use super::appearance::{Appearance, OwnValues};
use super::clip::Convex;
use super::effect_items::{Channel, push_node};
use super::geometry::Geometry;
use super::shaded_store::{ShadedStore, ShadedWriter};
use super::stamp::{Stamp, batch_key, tint};
use crate::tree::current::Current;
use crate::tree::links::NO_ROW;
use crate::tree::look::{Flag, MeshClass};
use crate::tree::nodes::Nodes;
use crate::tree::transform::Transform;
use crate::{Blend, Rect, Texture};

/// Names a chunk among those of every tree in the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChunkId(pub(crate) u32, pub(crate) u32);

impl ChunkId {
    /// Marks the number of a chunk that a compositor draws, and that holds no nodes.
    pub(crate) const DRAWING: u32 = 1 << 31;
    /// Marks the number of a chunk that is built for `Channel::Surface`.
    pub(crate) const SURFACE: u32 = 1 << 30;
}

/// What a chunk is built from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) nodes: &'a Nodes,
    pub(crate) drawn: &'a [Transform],
    pub(crate) stamps: &'a [Stamp],
    /// The tree's time in this frame.
    pub(crate) time: f64,
}

/// The working memory of a build.
#[derive(Debug, Default)]
pub(crate) struct BuildMemory {
    pub(super) convex: Convex,
    own_values: OwnValues,
    /// The geometry and the clips of a chunk, while it is built again.
    before: (Geometry<Style>, Vec<Vec2>),
}

type Build = fn(&mut ChunkData, Source<'_>, &mut BuildMemory);

/// What the items of a batch share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) texture: Option<Texture>,
    pub(crate) blend: Blend,
    /// A range of `ChunkData::clip_corners`.
    pub(crate) clip: Option<(u32, u32)>,
}

#[derive(Debug)]
pub(crate) struct ChunkData {
    pub(crate) id: ChunkId,
    pub(crate) revision: u64,
    /// Its nodes in draw order, all of one layer and one group.
    pub(crate) rows: Vec<u32>,
    pub(crate) layer: i32,
    /// The row of the innermost group, or `NO_ROW`.
    pub(crate) group: u32,
    /// The class of the mesh that it is for alone, or `None` if nodes share it.
    pub(crate) lone_mesh: MeshClass,
    /// What the nodes that share it came to when it was cut, in quads.
    pub(crate) weight: usize,
    /// How many rows were taken out of it, while the order is being brought up to date.
    pub(crate) lost_rows: usize,
    /// The geometry is behind its nodes.
    pub(crate) stale: bool,
    /// All its rows were quads of one batch at the last build, and since then they have only moved.
    pub(crate) is_one_batch: bool,
    pub(crate) geometry: Geometry<Style>,
    pub(crate) shaded: ShadedStore,
    pub(crate) clip_corners: Vec<Vec2>,
    /// If any of its nodes sways: the time that it was built for, and the widest amplitude.
    pub(crate) sway: Option<(f64, f32)>,
    /// Some node has a normal map or is unshaded.
    pub(crate) has_surfaces: bool,
    /// How many of its nodes show something.
    pub(crate) items: usize,
    /// Stands in for its next build. It is a pointer so that only a game that restores links it.
    pub(super) next_build: Option<Build>,
}

impl ChunkData {
    pub(crate) fn new(id: ChunkId) -> Self {
        Self {
            id,
            revision: 0,
            rows: Vec::new(),
            layer: 0,
            group: NO_ROW,
            lone_mesh: MeshClass::None,
            weight: 0,
            lost_rows: 0,
            stale: true,
            is_one_batch: false,
            geometry: Geometry::default(),
            shaded: ShadedStore::default(),
            clip_corners: Vec::new(),
            sway: None,
            has_surfaces: false,
            items: 0,
            next_build: None,
        }
    }

    pub(crate) fn release_memory(&mut self) {
        *self = Self {
            revision: self.revision,
            ..Self::new(self.id)
        };
    }

    /// The bounds of a chunk that is one mesh, which are known without building it.
    pub(crate) fn lone_mesh_bounds(&self, nodes: &Nodes, drawn: &[Transform]) -> Option<Rect> {
        let &[row] = self.rows.as_slice() else {
            return None;
        };
        let (look, scope) = (
            &nodes.looks[row as usize],
            nodes.derived.inherited[row as usize].scope,
        );
        let effects = Current::composed(nodes).scopes(scope).chain([row as usize]);
        let mut effects = effects.filter_map(|row| nodes.effects_at(row));
        // Only a build tells how far those reach.
        if effects.any(|own| {
            own.sway.is_some() || own.material.as_ref().is_some_and(|own| own.padding() > 0.0)
        }) {
            return None;
        }
        Some(
            look.mesh()?
                .bounds()
                .transformed(drawn[row as usize].affine() * look.flip()),
        )
    }

    /// Whether its last build has anything in `visible`, or at all for `None`.
    #[inline]
    pub(crate) fn shows_within(&self, visible: Option<Rect>) -> bool {
        self.items > 0 && visible.is_none_or(|visible| visible.overlaps(self.geometry.bounds()))
    }

    pub(crate) fn clear(&mut self) {
        self.geometry.clear();
        self.shaded.clear();
        self.clip_corners.clear();
        (self.items, self.sway, self.has_surfaces) = (0, None, false);
    }

    pub(crate) fn shaded_writer(&mut self) -> ShadedWriter<'_> {
        ShadedWriter {
            geometry: &mut self.geometry,
            store: &mut self.shaded,
            starts_run: false,
        }
    }

    /// Builds it, and keeps its revision if it comes out as it was.
    ///
    /// A rollback undoes some ticks and mostly does the same again, so most of what it flags ends up as it
    /// was last drawn.
    pub(super) fn build_and_compare(&mut self, source: Source<'_>, memory: &mut BuildMemory) {
        // The revision of any other chunk also stands for effects that are not in its geometry.
        let is_plain = |chunk: &Self| {
            chunk.group == NO_ROW && !chunk.has_surfaces && chunk.shaded.runs.is_empty()
        };
        let (was_plain, revision) = (is_plain(self), self.revision);
        memory.before.0.clone_from(&self.geometry);
        memory.before.1.clone_from(&self.clip_corners);
        self.build(source, memory, Channel::Color);
        let (geometry, clips) = &memory.before;
        if was_plain && is_plain(self) && self.geometry == *geometry && self.clip_corners == *clips
        {
            self.revision = revision;
        }
    }

    pub(crate) fn build(&mut self, source: Source<'_>, memory: &mut BuildMemory, channel: Channel) {
        let Source {
            nodes,
            drawn,
            stamps,
            time,
        } = source;
        self.clear();
        self.geometry.reserve_quads(self.rows.len());
        self.stale = false;
        self.revision += 1;
        if !self.rows.iter().take(16).is_sorted() {
            prefetch(&self.rows, drawn, stamps);
        }

        // Neighbours mostly share a scope, so what the last one gave is kept. The clip is `Err` if it
        // hides everything.
        let (mut scope, mut appearance) = (NO_ROW, Appearance::default());
        let (mut clip_row, mut clip) = (None, Ok(None));
        let mut is_plain = channel == Channel::Color;
        // Where a few batches alternate, this spares reading each node for its key.
        let mut known_keys = [(Stamp::NOTHING, Default::default()); 16];
        let mut next = 0;
        while let Some(&row) = self.rows.get(next) {
            let (row, rest, batch) = (row as usize, &self.rows[next..], stamps[row as usize].batch);
            next += 1;
            if batch == Stamp::NOTHING {
                continue;
            }
            let (look, from_above) = (&nodes.looks[row], &nodes.derived.inherited[row]);
            let known = &mut known_keys[batch as usize % 16];
            if known.0 != batch || batch == Stamp::SINGLE {
                *known = (batch, batch_key(look, from_above));
            }
            let (texture, blend, own_scope) = known.1;
            if std::mem::replace(&mut scope, own_scope) != own_scope {
                let nearest = Current::composed(nodes).clips(scope).next();
                if std::mem::replace(&mut clip_row, nearest) != nearest {
                    clip = push_clip(
                        scope,
                        nodes,
                        drawn,
                        &mut memory.convex,
                        &mut self.clip_corners,
                    );
                }
                if !nodes.effects.is_empty() {
                    appearance = Appearance::within(nodes, scope);
                    is_plain = channel == Channel::Color && appearance.is_plain();
                    self.has_surfaces |= appearance.has_surface();
                }
            }
            let Ok(clip) = clip else {
                continue;
            };
            let style = |texture| Style {
                texture,
                blend,
                clip,
            };
            let has_effects = batch == Stamp::SINGLE && look.has(Flag::Effects);
            if has_effects || !is_plain {
                let own = has_effects.then(|| Appearance::within(nodes, row as u32));
                let appearance = own.as_ref().unwrap_or(&appearance);
                self.has_surfaces |= appearance.has_surface();
                if let Some((_, sway)) = appearance.sway {
                    let widest = self.sway.map_or(0.0, |(_, widest)| widest);
                    self.sway = Some((time, sway.reach().max(widest)));
                }
                let (out, values) = (self.shaded_writer(), &mut memory.own_values);
                let any = push_node(out, values, source, row, appearance, (clip, channel));
                self.items += usize::from(any);
            } else if batch == Stamp::SINGLE
                && let Some(mesh) = look.mesh()
            {
                let (transform, tint) = (drawn[row].affine() * look.flip(), tint(look, from_above));
                let mut any = false;
                self.geometry.reserve_quads(mesh.geometry.quad_capacity());
                for (texture, items) in mesh.parts() {
                    any |= (self.geometry).push_items(style(texture), items, transform, tint);
                }
                self.items += usize::from(any);
            } else {
                // This node and the like ones after it go into one batch, in one tight loop.
                let is_alike = |&&row: &&u32| stamps[row as usize].batch == batch;
                let taken = if self.is_one_batch {
                    rest.len()
                } else {
                    rest.iter().take_while(is_alike).count()
                };
                self.is_one_batch = taken == self.rows.len();
                let quads = rest[..taken]
                    .iter()
                    .map(|&row| stamps[row as usize].quad(&drawn[row as usize]));
                self.items += self.geometry.push_quads(style(texture), quads);
                next += taken - 1;
            }
        }
    }
}

/// After a sort the rows lie all over memory. This loop has many cache misses in flight at once,
/// where building has few. Without it, a frame of 100,000 y-sorted sprites takes far longer.
fn prefetch(rows: &[u32], drawn: &[Transform], stamps: &[Stamp]) {
    let read = |&row: &u32| {
        // A transform may lie in two cache lines.
        let (first, last) = (
            drawn[row as usize].axes().x,
            drawn[row as usize].translation().y,
        );
        stamps[row as usize].batch ^ first.to_bits() ^ last.to_bits()
    };
    std::hint::black_box(rows.iter().map(read).fold(0, |all, bits| all ^ bits));
}

/// Nothing is left inside the clips.
#[derive(Clone, Copy)]
pub(super) struct Hidden;

pub(super) fn push_clip(
    scope: u32,
    nodes: &Nodes,
    drawn: &[Transform],
    convex: &mut Convex,
    corners: &mut Vec<Vec2>,
) -> Result<Option<(u32, u32)>, Hidden> {
    let area = |row: usize| Rect::from_size(nodes.looks[row].size);
    let mut clips = Current::composed(nodes).clips(scope);
    let Some(nearest) = clips.next() else {
        return Ok(None);
    };
    convex.reset(area(nearest), &drawn[nearest].affine());
    clips.for_each(|row| convex.cut(area(row), &drawn[row].affine()));
    let start = corners.len() as u32;
    corners.extend_from_slice(convex.corners().ok_or(Hidden)?);
    Ok(Some((start, corners.len() as u32)))
}
