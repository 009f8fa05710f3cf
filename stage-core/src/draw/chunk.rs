//! Builds one chunk's geometry from its nodes.

use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

use super::clip::Convex;
use super::geometry::Geometry;
use crate::tree::derived::{Inherited, clips_from};
use crate::tree::links::NO_ROW;
use crate::tree::look::Look;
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
        if !self.rows.is_sorted() {
            // After a sort the rows lie all over memory. This loop has many misses in flight at
            // once, and so warms the cache far sooner than the one below would.
            let touch = |row: usize| {
                (nodes.looks[row].size.x + drawn[row].translation.x + inherited[row].alpha())
                    .to_bits()
                    ^ u32::from(quad_source(&nodes.looks[row]).is_some())
            };
            std::hint::black_box(
                self.rows
                    .iter()
                    .fold(0, |all, &row| all ^ touch(row as usize)),
            );
        }

        // Neighbours mostly share a clip, so the last one is kept: `Err` if it hides everything.
        let (mut clip_row, mut clip) = (NO_ROW, Ok(None));
        let mut rest = self.rows.as_slice();
        while let Some(&row) = rest.first() {
            let (look, from_above) = (&nodes.looks[row as usize], &inherited[row as usize]);
            if from_above.clip != clip_row && from_above.is_seen() {
                clip_row = from_above.clip;
                clip = push_clip(clip_row, nodes, drawn, convex, &mut self.clip_corners);
            }
            let (Ok(clip), true) = (clip, from_above.is_seen()) else {
                rest = &rest[1..];
                continue;
            };
            let style = |texture| Style {
                texture,
                blend: look.blend,
                clip,
            };
            let Some((texture, _)) = quad_source(look) else {
                if let Some(mesh) = look.mesh() {
                    let (transform, mut any) = (drawn[row as usize] * look.flip(), false);
                    self.geometry.reserve_quads(mesh.geometry.quad_capacity());
                    for (texture, items) in mesh.parts() {
                        any |= self.geometry.push_items(
                            style(texture),
                            items,
                            transform,
                            tint(look, from_above),
                        );
                    }
                    self.items += usize::from(any);
                }
                rest = &rest[1..];
                continue;
            };

            // This node and the like ones after it go into one batch, in one tight loop.
            let mut taken = 0;
            let quads = rest.iter().map_while(|&row| {
                let (next, from_above) = (&nodes.looks[row as usize], &inherited[row as usize]);
                let (shown, source) = quad_source(next)?;
                if shown != texture
                    || next.blend != look.blend
                    || from_above.clip != clip_row
                    || !from_above.is_seen()
                {
                    return None;
                }
                taken += 1;
                Some(quad(
                    next,
                    &drawn[row as usize],
                    source,
                    tint(next, from_above),
                ))
            });
            self.items += self.geometry.push_quads(style(texture), quads);
            rest = &rest[taken..];
        }
    }
}

#[inline]
fn tint(look: &Look, inherited: &Inherited) -> [u8; 4] {
    look.color
        .with_alpha(look.color.a.min(1.0) * inherited.alpha())
        .to_premultiplied()
}

/// The texture and the texels of a node that is one quad.
#[inline]
fn quad_source(look: &Look) -> Option<(Option<Texture>, TexelRect)> {
    match &look.content {
        Content::Solid => Some((None, TexelRect::default())),
        Content::Sprite(region) => Some((Some(region.texture()), region.texels())),
        Content::Nothing | Content::Mesh(_) => None,
    }
}

/// A node with no area gives a quad with none.
#[inline]
fn quad(look: &Look, world: &Affine2, source: TexelRect, color: [u8; 4]) -> Quad {
    let mut rect = look.covered();
    if rect.is_empty() {
        rect = Rect::default();
    } else if look.flip_x | look.flip_y {
        rect = look.flipped_rect(rect);
    }
    let (size, axes) = (rect.size(), Vec4::from_array(world.matrix2.to_cols_array()));
    let axes = axes * Vec4::new(size.x, size.x, size.y, size.y);
    Quad {
        origin: world.transform_point2(rect.min),
        x_axis: axes.xy(),
        y_axis: axes.zw(),
        source,
        color,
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
