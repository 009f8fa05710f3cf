//! Builds one chunk's geometry from its nodes.

use glam::Vec2;

use super::clip::Convex;
use super::geometry::Geometry;
use super::stamp::{Stamp, tint};
use crate::tree::current::Current;
use crate::tree::links::NO_ROW;
use crate::tree::look::MeshClass;
use crate::tree::nodes::Nodes;
use crate::tree::transform::Transform;
use crate::{Blend, Rect, Texture};

/// Names a chunk among those of every tree in the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChunkId(pub(crate) u32, pub(crate) u32);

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
    /// Its nodes in draw order, all of one layer.
    pub(crate) rows: Vec<u32>,
    pub(crate) layer: i32,
    /// The class of the mesh that it is for alone, or `None` if nodes share it.
    pub(crate) lone_mesh: MeshClass,
    /// What the nodes that share it came to when it was cut, in quads.
    pub(crate) weight: usize,
    /// How many rows were taken out of it, while the order is being brought up to date.
    pub(crate) lost_rows: usize,
    /// The geometry is behind its nodes.
    pub(crate) stale: bool,
    pub(crate) geometry: Geometry<Style>,
    pub(crate) clip_corners: Vec<Vec2>,
    /// How many of its nodes show something.
    pub(crate) items: usize,
}

impl ChunkData {
    pub(crate) fn new(id: ChunkId) -> Self {
        Self {
            id,
            revision: 0,
            rows: Vec::new(),
            layer: 0,
            lone_mesh: MeshClass::None,
            weight: 0,
            lost_rows: 0,
            stale: true,
            geometry: Geometry::default(),
            clip_corners: Vec::new(),
            items: 0,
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
        let look = &nodes.looks[row as usize];
        Some(
            look.mesh()?
                .bounds()
                .transformed(drawn[row as usize].affine() * look.flip()),
        )
    }

    pub(crate) fn build(
        &mut self,
        nodes: &Nodes,
        drawn: &[Transform],
        stamps: &[Stamp],
        convex: &mut Convex,
    ) {
        self.geometry.clear();
        self.geometry.reserve_quads(self.rows.len());
        self.clip_corners.clear();
        (self.items, self.stale) = (0, false);
        self.revision += 1;

        // Neighbours mostly share a clip, so the last one is kept: `Err` if it hides everything.
        let (mut clip_row, mut clip) = (NO_ROW, Ok(None));
        let mut next = 0;
        while let Some(&row) = self.rows.get(next) {
            let (row, rest) = (row as usize, &self.rows[next..]);
            next += 1;
            let is_quad = stamps[row].is_quad();
            let (look, from_above) = (&nodes.looks[row], &nodes.derived.inherited[row]);
            let mesh = look.mesh().filter(|_| from_above.is_seen());
            if !is_quad && mesh.is_none() {
                continue;
            }
            if std::mem::replace(&mut clip_row, from_above.clip) != from_above.clip {
                clip = push_clip(clip_row, nodes, drawn, convex, &mut self.clip_corners);
            }
            let Ok(clip) = clip else {
                continue;
            };
            let style = |texture| Style {
                texture,
                blend: look.blend,
                clip,
            };
            if let Some(mesh) = mesh {
                let (transform, tint) = (drawn[row].affine() * look.flip(), tint(look, from_above));
                let mut any = false;
                self.geometry.reserve_quads(mesh.geometry.quad_capacity());
                for (texture, items) in mesh.parts() {
                    any |= (self.geometry).push_items(style(texture), items, transform, tint);
                }
                self.items += usize::from(any);
            } else {
                // This node and the like ones after it go into one batch, in one tight loop.
                let (batch, mut taken) = (stamps[row].batch, 0);
                let quads = rest.iter().map_while(|&row| {
                    let stamp = Some(&stamps[row as usize]).filter(|stamp| stamp.batch == batch)?;
                    taken += 1;
                    Some(stamp.quad(&drawn[row as usize]))
                });
                self.items += self.geometry.push_quads(style(look.texture()), quads);
                next += taken - 1;
            }
        }
    }
}

/// Nothing is left inside the clips.
#[derive(Clone, Copy)]
struct Hidden;

fn push_clip(
    clip: u32,
    nodes: &Nodes,
    drawn: &[Transform],
    convex: &mut Convex,
    corners: &mut Vec<Vec2>,
) -> Result<Option<(u32, u32)>, Hidden> {
    let area = |row: usize| Rect::from_size(nodes.looks[row].size);
    let mut clips = Current::composed(nodes).clips(clip);
    let Some(nearest) = clips.next() else {
        return Ok(None);
    };
    convex.reset(area(nearest), &drawn[nearest].affine());
    clips.for_each(|row| convex.cut(area(row), &drawn[row].affine()));
    let start = corners.len() as u32;
    corners.extend_from_slice(convex.corners().ok_or(Hidden)?);
    Ok(Some((start, corners.len() as u32)))
}
