use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Blend, Color, Filter, Image, Mesh, Place, Resources, Rng, Vertex};
use stage_render_soft::render_stage;

use crate::{picture, sketch, stage_of};

fn one_pixel(place: Place, background: Color) -> [u8; 4] {
    picture([place], &Resources::new(), uvec2(1, 1), background).pixels()[0]
}

/// The red of each pixel, when a row of grey texels is drawn as `place` says.
fn reds(greys: &[u8], filter: Filter, width: u32, place: impl Fn(Place) -> Place) -> Vec<u8> {
    let bytes = greys
        .iter()
        .flat_map(|&grey| [grey, grey, grey, 255])
        .collect();
    let mut resources = Resources::new();
    let texture = resources.texture_add(
        Image::from_rgba(uvec2(greys.len() as u32, 1), bytes).unwrap(),
        filter,
    );
    let image = picture(
        [place(Place::sprite(texture))],
        &resources,
        uvec2(width, 1),
        Color::BLACK,
    );
    image.pixels().iter().map(|pixel| pixel[0]).collect()
}

#[test]
fn a_fifth_of_black_over_white_is_204_and_opaque() {
    assert_eq!(
        one_pixel(
            Place::solid(Vec2::ONE, Color::BLACK.with_alpha(0.2)),
            Color::WHITE
        ),
        [204, 204, 204, 255]
    );
}

#[test]
fn each_blend_follows_its_formula() {
    // Premultiplied, the source is (102, 51, 0, 102).
    let source = Place::solid(Vec2::ONE, Color::rgba(1.0, 0.5, 0.0, 0.4));
    let over = |blend| {
        one_pixel(
            Place {
                blend,
                ..source.clone()
            },
            Color::from_bytes([200, 100, 50, 255]),
        )
    };
    assert_eq!(over(Blend::Normal), [222, 111, 30, 255]);
    assert_eq!(over(Blend::Add), [255, 151, 50, 255]);
    assert_eq!(over(Blend::Multiply), [200, 80, 30, 255]);
}

#[test]
fn a_clear_background_gives_straight_alpha() {
    assert_eq!(
        one_pixel(
            Place::solid(Vec2::ONE, Color::RED.with_alpha(0.4)),
            Color::CLEAR
        ),
        [255, 0, 0, 102]
    );
}

#[test]
fn smoothed_white_on_white_stays_white() {
    let mut resources = Resources::new();
    let ink = Image::from_fn(uvec2(16, 16), |texel| {
        match (texel.y * 16 + texel.x) as u8 {
            alpha if alpha.is_multiple_of(3) => Color::CLEAR,
            alpha => Color::from_bytes([255, 255, 255, alpha]),
        }
    });
    let sprite = Place::sprite(resources.texture_add(ink.unwrap(), Filter::Linear));
    let text = Place {
        rotation: 0.2,
        scale: Vec2::splat(2.3),
        alpha: 0.7,
        ..sprite
    };
    assert_eq!(
        sketch(&picture([text], &resources, uvec2(32, 32), Color::WHITE)),
        vec!["#".repeat(32); 32]
    );
}

#[test]
fn a_centre_on_a_top_or_left_edge_is_covered_and_no_other() {
    let square = Place::solid(vec2(2.0, 2.0), Color::WHITE).at(vec2(0.5, 1.5));
    let mut mesh = Mesh::new();
    let corners =
        [vec2(4.5, 0.5), vec2(7.5, 0.5), vec2(4.5, 3.5)].map(|pos| Vertex::new(pos, Color::WHITE));
    mesh.push_triangles(None, &corners, &[0, 1, 2]).unwrap();
    let image = picture(
        [square, Place::mesh(mesh)],
        &Resources::new(),
        uvec2(8, 4),
        Color::BLACK,
    );
    assert_eq!(
        sketch(&image),
        ["....###.", "##..##..", "##..#...", "........"]
    );
}

#[test]
fn a_turned_clip_cuts_a_diamond() {
    let frame = Place {
        clips: true,
        rotation: 45_f32.to_radians(),
        ..Place::solid(vec2(3.0, 3.0), Color::CLEAR)
    };
    let mut stage = stage_of([]);
    let frame = stage
        .node_add(None, frame.centered().at(vec2(2.5, 2.5)))
        .unwrap();
    stage
        .node_add(
            Some(frame),
            Place::solid(vec2(99.0, 99.0), Color::WHITE).centered(),
        )
        .unwrap();
    let image = render_stage(&mut stage, &Resources::new(), uvec2(5, 5), Color::BLACK).unwrap();
    assert_eq!(
        sketch(&image),
        ["..#..", ".###.", "#####", ".###.", "..#.."]
    );
}

#[test]
fn a_sprite_at_its_own_size_is_exact_with_either_filter_and_any_quarter_turn() {
    let mut rng = Rng::new(1);
    let image = Image::from_fn(uvec2(37, 37), |_| Color::hex(rng.next_u64() as u32)).unwrap();
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut resources = Resources::new();
        let sprite = Place::sprite(resources.texture_add(image.clone(), filter))
            .centered()
            .at(Vec2::splat(18.5));
        let mut expected = image.clone();
        for turns in 0..4 {
            let turned = Place {
                rotation: (90.0 * turns as f32).to_radians(),
                ..sprite.clone()
            };
            assert_eq!(
                picture([turned], &resources, image.size(), Color::BLACK),
                expected,
                "{filter:?} {turns}"
            );
            expected = Image::from_fn(image.size(), |at| {
                Color::from_bytes(expected.pixel(at.y, 36 - at.x).unwrap())
            })
            .unwrap();
        }
    }
}

#[test]
fn the_filters_step_or_slope_between_texels() {
    let stretch = |place| Place {
        scale: vec2(4.0, 1.0),
        ..place
    };
    assert_eq!(
        reds(&[0, 240], Filter::Nearest, 8, stretch),
        [0, 0, 0, 0, 240, 240, 240, 240]
    );
    assert_eq!(
        reds(&[0, 240], Filter::Linear, 8, stretch),
        [0, 0, 30, 90, 150, 210, 240, 240]
    );
}

#[test]
fn pixel_art_on_a_half_pixel_keeps_every_texel_mirrored_or_not() {
    let row = |flip_x| {
        reds(&[10, 20, 30], Filter::Nearest, 5, |place| Place {
            flip_x,
            ..place.at(vec2(1.5, 0.0))
        })
    };
    assert_eq!(row(false), [0, 10, 20, 30, 0]);
    assert_eq!(row(true), [0, 30, 20, 10, 0]);
}

#[test]
fn a_smooth_sprite_between_pixels_mixes_its_own_texels_only() {
    let at = |x| {
        reds(&[40, 200, 0, 80], Filter::Linear, 6, |place| {
            place.at(vec2(x, 0.0))
        })
    };
    assert_eq!(at(1.25), [0, 40, 160, 50, 60, 0]);
    assert_eq!(at(0.75), [0, 80, 150, 20, 80, 0]);
}
