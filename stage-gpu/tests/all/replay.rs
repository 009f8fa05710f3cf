//! The merged calls of random trees, read back, are the draw list's items in their order.
//!
//! Every item is an upright rectangle on whole units, so what a clip leaves of it is known without
//! a second clipper.

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{
    Blend, Color, Items, Mesh, NodeId, Place, Rect, Region, Rng, Stage, Texture, Vertex,
};
use stage_gpu::Layout;

use crate::memory::{Call, Corner, Gpu};
use crate::textures;

/// One rectangle of the draw list.
struct Item {
    blend: Blend,
    texture: Option<Texture>,
    color: [u8; 4],
    /// Two opposite corners, each with the texel that it shows.
    ends: [(Vec2, Vec2); 2],
    /// `None` for the whole texture.
    limits: Option<[Vec2; 2]>,
    /// What its clip leaves of it.
    shown: Rect,
}

fn items(stage: &mut Stage) -> Vec<Item> {
    let mut items = Vec::new();
    for batch in stage.draw_list().batches() {
        let mut add = |color, ends: [(Vec2, Vec2); 2], limits| {
            let (mut min, mut max) = (ends[0].0.min(ends[1].0), ends[0].0.max(ends[1].0));
            if let Some(clip) = batch.clip {
                let clip = Rect::around(clip.iter().copied());
                (min, max) = (min.max(clip.min), max.min(clip.max));
            }
            if min.cmplt(max).all() {
                items.push(Item {
                    blend: batch.blend,
                    texture: batch.texture,
                    color,
                    ends,
                    limits,
                    shown: Rect::from_pos_size(min, max - min),
                });
            }
        };
        match batch.items {
            Items::Quads(quads) => quads.iter().for_each(|quad| {
                let (corners, from) = (quad.corners(), quad.source.pos().as_vec2());
                let to = from + quad.source.size().as_vec2();
                add(
                    quad.color,
                    [(corners[0], from), (corners[2], to)],
                    Some([from, to]),
                );
            }),
            Items::Triangles { vertices, .. } => vertices.chunks(4).for_each(|corners| {
                let ends = [corners[0], corners[2]].map(|corner| (corner.pos, corner.texel));
                add(corners[0].color, ends, None);
            }),
            _ => unreachable!(),
        }
    }
    items
}

fn area([a, b, c]: &[Corner; 3]) -> f32 {
    (b.pos - a.pos).perp_dot(c.pos - a.pos).abs() / 2.0
}

fn check_corner(item: &Item, corner: &Corner) {
    assert_eq!((corner.texture, corner.color), (item.texture, item.color));
    assert!(item.shown.grown(0.01).contains(corner.pos));
    if item.texture.is_some() {
        let [(from, from_texel), (to, to_texel)] = item.ends;
        let texel = from_texel + (to_texel - from_texel) * (corner.pos - from) / (to - from);
        assert!(corner.texel.abs_diff_eq(texel, 0.01));
        let everything = [Vec2::ZERO, Vec2::splat(32_767.0)];
        assert_eq!(corner.limits, item.limits.unwrap_or(everything));
    }
}

pub(crate) fn check(stage: &mut Stage, calls: &[Call]) {
    let mut drawn = (calls.iter())
        .flat_map(|call| call.triangles.iter().map(|triangle| (call.blend, triangle)))
        .filter(|(_, triangle)| area(triangle) > 0.001);
    for item in items(stage) {
        let mut left = item.shown.size().element_product();
        while left > 0.01 {
            let (blend, triangle) = drawn.next().expect("an item is missing");
            assert_eq!(blend, item.blend);
            triangle
                .iter()
                .for_each(|corner| check_corner(&item, corner));
            left -= area(triangle);
        }
        assert!(left > -0.01);
    }
    assert!(drawn.next().is_none());
}

struct Maker {
    rng: Rng,
    textures: Vec<Texture>,
    /// How likely a part of a mesh is to be triangles, and a node to clip or to have another blend.
    oddness: f32,
}

impl Maker {
    fn point(&mut self, below: usize) -> Vec2 {
        vec2(self.rng.below(below) as f32, self.rng.below(below) as f32)
    }

    fn color(&mut self) -> Color {
        Color::hex(self.rng.next_u64() as u32 & 0xff_ffff)
    }

    fn region(&mut self) -> Option<Region> {
        let texture = *self.textures.get(self.rng.below(self.textures.len() + 1))?;
        Region::new(texture, self.point(8).as_uvec2(), uvec2(8, 4)).ok()
    }

    fn push(&mut self, mesh: &mut Mesh, count: usize, triangles: bool) {
        let region = self.region();
        for _ in 0..count {
            let rect = Rect::from_pos_size(self.point(24) - 8.0, self.point(8) + 1.0);
            let color = self.color();
            match &region {
                _ if triangles => {
                    let vertices = rect
                        .corners()
                        .map(|pos| Vertex::textured(pos, pos * 2.0, color));
                    let texture = region.as_ref().map(Region::texture);
                    mesh.push_triangles(texture, &vertices, &[0, 1, 2, 0, 2, 3])
                        .unwrap();
                }
                Some(region) => mesh.push_region(rect, region, color),
                None => mesh.push_rect(rect, color),
            }
        }
    }

    fn place(&mut self) -> Place {
        let mut place = if self.rng.chance(0.15) {
            let mut mesh = Mesh::new();
            for _ in 0..=self.rng.below(4) {
                let count = if self.rng.chance(0.01) {
                    600
                } else {
                    1 + self.rng.below(3)
                };
                let triangles = self.rng.chance(self.oddness);
                self.push(&mut mesh, count, triangles);
            }
            Place::mesh(mesh)
        } else {
            let solid = Place::solid(vec2(12.0, 6.0), Color::WHITE);
            Place {
                color: self.color(),
                flip_x: self.rng.chance(0.3),
                flip_y: self.rng.chance(0.3),
                clips: self.rng.chance(self.oddness),
                ..self.region().map_or(solid, Place::sprite)
            }
        };
        if self.rng.chance(self.oddness / 4.0) {
            place.blend = *self.rng.choose(&[Blend::Add, Blend::Multiply]).unwrap();
        }
        place.at(self.point(8) - 2.0)
    }

    fn edit(&mut self, stage: &mut Stage, nodes: &mut Vec<NodeId>, kind: usize) {
        let id = *self.rng.choose(nodes).unwrap();
        let Ok(mut node) = stage.node_mut(id) else {
            return;
        };
        match (kind, self.region()) {
            (0, _) => _ = node.move_by(self.point(5)),
            (1, _) => _ = node.set_color(self.color()),
            (2, Some(region)) => _ = node.set_content(region),
            (3, _) => _ = stage.node_remove(id),
            _ => nodes.push(stage.node_add(Some(id), self.place()).unwrap()),
        }
    }
}

#[test]
fn merged_calls_replay_to_the_same_items_as_the_tree_changes() {
    let (mut batches, mut calls) = (0, 0);
    for seed in 0..48 {
        let mut maker = Maker {
            rng: Rng::new(seed),
            textures: textures([1, 3, 8, 12][seed as usize % 4]),
            oddness: [0.0, 0.02, 0.4][seed as usize % 3],
        };
        let (mut stage, mut gpu, mut nodes) = (Stage::new(), Gpu::new(), Vec::new());
        // Some trees have so many meshes that they share chunks with sprites.
        for _ in 0..if seed % 5 == 0 { 1_500 } else { 80 } {
            let parent = nodes.last().copied().filter(|_| maker.rng.chance(0.5));
            nodes.push(stage.node_add(parent, maker.place()).unwrap());
        }
        for frame in 0..10 {
            let (drawn, stats) = gpu.draw(&mut stage);
            check(&mut stage, &drawn);
            (batches, calls) = (batches + stats.batches, calls + stats.draw_calls);
            (0..3).for_each(|_| maker.edit(&mut stage, &mut nodes, frame % 5));
        }
    }
    assert!(calls * 2 < batches, "{calls} calls for {batches} batches");
}

#[test]
fn more_than_16_bit_indices_reach_replays_across_pages() {
    for (oddness, layout) in [(0.0, Layout::Quads), (0.1, Layout::Triangles)] {
        let mut maker = Maker {
            rng: Rng::new(1),
            textures: textures(5),
            oddness,
        };
        let mut mesh = Mesh::new();
        for _ in 0..2_000 {
            let triangles = maker.rng.chance(oddness);
            maker.push(&mut mesh, 19, triangles);
        }
        let (mut stage, mut gpu) = (Stage::new(), Gpu::new());
        let node = stage.root_add(Place::mesh(mesh));
        for _ in 0..2 {
            let calls = gpu.draw(&mut stage).0;
            check(&mut stage, &calls);
            let layouts: Vec<_> = calls.iter().map(|call| call.layout).collect();
            assert_eq!(layouts, [layout; 3]);
            stage.node_mut(node).unwrap().move_by(Vec2::X);
        }
    }
}
