//! Builds one chunk's geometry from its nodes.

use glam::{Affine2, Vec2};

use super::clip::Convex;
use super::geometry::Geometry;
use crate::tree::derived::clips_from;
use crate::tree::links::NO_ROW;
use crate::tree::nodes::Nodes;
use crate::{Blend, ChunkId, Content, Quad, Rect, TexelRect, Texture};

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
            stale: true,
            geometry: Geometry::default(),
            clip_corners: Vec::new(),
            items: 0,
        }
    }

    /// The bounds of a chunk that is one mesh, which are known without building it.
    pub(crate) fn lone_mesh_bounds(&self, nodes: &Nodes, drawn: &[Affine2]) -> Option<Rect> {
        let &[row] = self.rows.as_slice() else {
            return None;
        };
        let look = &nodes.looks[row as usize];
        Some(
            look.mesh()?
                .bounds()
                .transformed(drawn[row as usize] * look.flip()),
        )
    }

    pub(crate) fn build(&mut self, nodes: &Nodes, drawn: &[Affine2], convex: &mut Convex) {
        let inherited = &nodes.derived.inherited;
        self.geometry.clear();
        self.geometry.reserve_quads(self.rows.len());
        self.clip_corners.clear();
        (self.items, self.stale) = (0, false);
        self.revision += 1;

        // Neighbours mostly share a clip, so the last one is kept: `Err` if it hides everything.
        let (mut clip_row, mut clip) = (NO_ROW, Ok(None));
        for row in self.rows.iter().map(|&row| row as usize) {
            let (look, world, from_above) = (&nodes.looks[row], &drawn[row], &inherited[row]);
            if !from_above.visible || from_above.alpha <= 0.0 {
                continue;
            }
            if from_above.clip != clip_row {
                clip_row = from_above.clip;
                clip = push_clip(clip_row, nodes, drawn, convex, &mut self.clip_corners);
            }
            let Ok(clip) = clip else { continue };
            let style = |texture| Style {
                texture,
                blend: look.blend,
                clip,
            };
            let color = look
                .color
                .with_alpha(look.color.a.min(1.0) * from_above.alpha)
                .to_premultiplied();
            let (texture, source) = match &look.content {
                Content::Nothing => continue,
                Content::Solid => (None, TexelRect::default()),
                Content::Sprite(region) => (Some(region.texture()), region.texels()),
                Content::Mesh(mesh) => {
                    let (transform, mut any) = (*world * look.flip(), false);
                    self.geometry.reserve_quads(mesh.geometry.quad_capacity());
                    for (texture, items) in mesh.parts() {
                        any |= self
                            .geometry
                            .push_items(style(texture), items, transform, color);
                    }
                    self.items += usize::from(any);
                    continue;
                }
            };
            let covered = look.covered();
            if !covered.is_empty() {
                let quad = Quad::new(
                    *world * look.flipped_rect(covered).unit_transform(),
                    source,
                    color,
                );
                self.items += usize::from(self.geometry.push_quad(style(texture), quad));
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
    drawn: &[Affine2],
    convex: &mut Convex,
    corners: &mut Vec<Vec2>,
) -> Result<Option<(u32, u32)>, Hidden> {
    let area = |row: usize| Rect::from_size(nodes.looks[row].size);
    let mut clips = clips_from(clip, &nodes.derived.inherited);
    let Some(nearest) = clips.next() else {
        return Ok(None);
    };
    convex.reset(area(nearest), &drawn[nearest]);
    clips.for_each(|row| convex.cut(area(row), &drawn[row]));
    let start = corners.len() as u32;
    corners.extend_from_slice(convex.corners().ok_or(Hidden)?);
    Ok(Some((start, corners.len() as u32)))
}
