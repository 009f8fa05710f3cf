use std::f32::consts::TAU;

use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{Color, Filter, Image, Mesh, Place, Rect, Region, Resources, Rng, Stage, Vertex};
use stage_render_soft::render_stage;

use crate::stage_of;

const SIZE: UVec2 = uvec2(40, 40);
const VEIL: Color = Color::WHITE.with_alpha(0.4);

/// `side` by `side` squares of 8 units, round the origin.
fn cells(side: i32) -> impl Iterator<Item = Rect> {
    let corner = move |index: i32| {
        (vec2((index % side) as f32, (index / side) as f32) - (side / 2) as f32) * 8.0
    };
    (0..side * side).map(move |index| Rect::from_pos_size(corner(index), Vec2::splat(8.0)))
}

fn strays(stage: &mut Stage, resources: &Resources, expected: [u8; 4]) -> usize {
    let image = render_stage(stage, resources, SIZE, Color::BLACK).unwrap();
    image
        .pixels()
        .iter()
        .filter(|&&pixel| pixel != expected)
        .count()
}

#[test]
fn a_tile_never_shows_its_neighbours_in_the_sheet() {
    let ringed = |texel: UVec2| {
        if texel.to_array().iter().all(|at| (1..9).contains(at)) {
            Color::GREEN
        } else {
            Color::hex(0xff00ff)
        }
    };
    for filter in [Filter::Linear, Filter::Nearest] {
        let mut resources = Resources::new();
        let sheet = resources.texture_add(Image::from_fn(uvec2(10, 10), ringed).unwrap(), filter);
        let tile = Region::new(sheet, uvec2(1, 1), uvec2(8, 8)).unwrap();
        let mut stage = stage_of(cells(6).map(|cell| Place::sprite(&tile).at(cell.min)));
        for zoom in [1.0, 1.37, 4.0] {
            for step in 0..256 {
                let offset = uvec2(step % 16, step / 16).as_vec2() / 16.0;
                stage.camera_mut().set_zoom(zoom).set_center(offset / zoom);
                assert_eq!(
                    strays(&mut stage, &resources, [0, 255, 0, 255]),
                    0,
                    "{filter:?} at {zoom}, {offset}"
                );
            }
        }
    }
}

#[test]
fn tiles_that_meet_only_up_to_rounding_leave_no_gap_and_no_overlap() {
    let mut rng = Rng::new(3);
    for round in 0..400 {
        let pos = rng.direction() * [10.0, 3_000.0, 50_000.0][round % 3];
        let rotation = if round % 2 == 0 {
            0.0
        } else {
            rng.range(0.0..TAU)
        };
        let mut stage = Stage::new();
        let map = Place {
            rotation,
            scale: Vec2::splat(rng.range(0.8..1.6)),
            ..Place::default().at(pos)
        };
        let map = stage.node_add(None, map).unwrap();
        for cell in cells(12) {
            let tile = Place {
                flip_x: rng.chance(0.5),
                ..Place::solid(cell.size(), VEIL).at(cell.min)
            };
            stage.node_add(Some(map), tile).unwrap();
        }
        stage
            .camera_mut()
            .set_center(pos + rng.direction())
            .set_zoom(rng.range(1.0..2.0));
        assert_eq!(
            strays(&mut stage, &Resources::new(), [102, 102, 102, 255]),
            0,
            "round {round}"
        );
    }
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_once() {
    let mut rng = Rng::new(4);
    for round in 0..100 {
        // Corners on half pixels put many centres exactly on an edge.
        let mut jitter = || (rng.direction() * 4.0).round() / 2.0;
        let vertices: Vec<_> = cells(8)
            .map(|cell| Vertex::new(cell.min + jitter() + 24.0, VEIL))
            .collect();
        let squares = (0..55).filter(|corner| corner % 8 != 7);
        let indices: Vec<_> = squares
            .flat_map(|at| [at, at + 1, at + 9, at, at + 8, at + 9])
            .collect();
        let mut mesh = Mesh::new();
        mesh.push_triangles(None, &vertices, &indices).unwrap();
        let mut stage = stage_of([Place::mesh(mesh)]);
        assert_eq!(
            strays(&mut stage, &Resources::new(), [102, 102, 102, 255]),
            0,
            "round {round}"
        );
    }
}
