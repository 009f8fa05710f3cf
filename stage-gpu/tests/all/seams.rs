//! Tiles that meet only up to rounding get the very same corners.

use std::collections::BTreeSet;

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Color, Place, Stage};

use crate::memory::Gpu;
use crate::textures;

#[test]
fn tiles_share_their_corners_whatever_is_drawn_between_them() {
    const SIDE: u32 = 40;
    for (count, decorated) in [(1, false), (5, false), (1, true)] {
        let (mut stage, art) = (Stage::new(), textures(count));
        let map = stage.root_add(Place {
            scale: Vec2::splat(1.37),
            rotation: 0.3,
            ..Place::default().at(vec2(30_000.3, -20_000.7))
        });
        for index in 0..SIDE * SIDE {
            let pos = uvec2(index % SIDE, index / SIDE).as_vec2() * 16.0;
            let tile = Place::sprite(art[index as usize % count]).at(pos);
            let tile = stage.node_add(Some(map), tile).unwrap();
            if decorated {
                let pebble = Place::solid(Vec2::ONE, Color::RED).at(vec2(3.0, 5.0));
                stage.node_add(Some(tile), pebble).unwrap();
            }
        }
        let calls = Gpu::new().draw(&mut stage).0;
        let corners: BTreeSet<_> = (calls.iter().flat_map(|call| call.triangles.as_flattened()))
            .filter(|corner| corner.texture.is_some())
            .map(|corner| corner.pos.to_array().map(f32::to_bits))
            .collect();
        assert_eq!(corners.len() as u32, (SIDE + 1) * (SIDE + 1));
    }
}
