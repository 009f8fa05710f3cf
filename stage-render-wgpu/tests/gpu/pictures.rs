//! The picture, beside the software renderer's.

use stage_core::glam::{UVec2, Vec2, Vec4, uvec2, vec2};
use stage_core::{
    Color, Filter, Frame, Image, Material, Mesh, Place, Rect, Region, Renderer, Resources, Rng,
    Screen, Stage,
};
use stage_render_soft::render_stage;
use stage_render_soft::suite::{self, Subpixels};

use crate::{effect_scenes, render, renderer};

#[test]
#[ignore = "needs an adapter"]
fn the_suite_passes() {
    suite::check_all(&mut renderer()).unwrap_or_else(|report| panic!("{report}"));
}

#[test]
#[ignore = "needs an adapter"]
fn lights_and_the_ready_made_effects_give_the_software_picture() {
    let mut renderer = renderer();
    let outcomes = (effect_scenes::SCENES.iter())
        .map(|scene| effect_scenes::check(&mut renderer, Subpixels::Fine, scene));
    let failures = Vec::from_iter(outcomes.filter_map(|outcome| Some(outcome.err()?.to_string())));
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
#[ignore = "needs an adapter"]
fn random_shaders_give_the_software_picture_and_old_programs_are_freed() {
    let mut renderer = renderer();
    let outcomes = (0..80).map(|seed| suite::check_random_shader(&mut renderer, seed));
    let failures = Vec::from_iter(outcomes.filter_map(|outcome| Some(outcome.err()?.to_string())));
    assert!(failures.is_empty(), "{failures:#?}");
    assert_eq!(renderer.held()[3], 64);
}

#[test]
#[ignore = "needs an adapter"]
fn own_values_slopes_samplers_and_the_blurred_screen_can_fill_a_call() {
    let source = "uniform vec4 a; uniform vec4 b; uniform vec4 c; uniform ivec2 d;
        uniform sampler2D screen : hint_screen_texture, repeat_enable;
        uniform sampler2D soft : filter_linear;
        uniform sampler2D hard : filter_nearest, repeat_enable;
        uniform sampler2D unset : hint_default_black;
        void fragment() {
            vec4 reads = texture(soft, UV) + texture(hard, UV * 2.0) + texture(unset, UV)
                + textureLod(screen, SCREEN_UV + 0.25, 6.0 * UV.y);
            COLOR = 0.2 * COLOR + 0.1 * reads + 0.3 * (a * b + c.wzyx) + 0.01 * float(d.x % 7) + dFdx(UV.y);
        }";
    let (mut renderer, mut rng) = (renderer(), Rng::new(3));
    let (mut stage, mut resources) = (Stage::new(), Resources::new());
    let textures = Vec::from_iter((0..6).map(|index| {
        let paint = |texel: UVec2| {
            Color::rgb(
                texel.x as f32 / 16.0,
                index as f32 / 5.0,
                texel.y as f32 / 16.0,
            )
        };
        let filter = [Filter::Linear, Filter::Nearest][index % 2];
        resources.texture_add(Image::from_fn(uvec2(12, 10), paint).unwrap(), filter)
    }));
    let material = Material::compile("full", source).unwrap();
    let material = material
        .with_texture("soft", textures[1])
        .unwrap()
        .with_texture("hard", textures[1])
        .unwrap();
    for index in 0..24 {
        let pos = uvec2(index % 6, index / 6).as_vec2() * 32.0 + 16.0;
        let sprite = Place::sprite(textures[index as usize % 6])
            .centered()
            .at(pos);
        let node = stage.root_add(Place {
            scale: Vec2::splat(2.0),
            rotation: rng.range(0.0..6.0),
            ..sprite
        });
        let mut node = stage.node_mut(node).unwrap();
        node.set_material(&material);
        for name in ["a", "b", "c"] {
            if rng.chance(0.6) {
                node.set_material_value(name, Vec4::from([(); 4].map(|()| rng.range(0.3..1.0))))
                    .unwrap();
            }
        }
    }
    stage
        .set_shared_value(&material, "b", Vec4::splat(0.7))
        .unwrap();
    suite::check_stage(
        &mut renderer,
        Subpixels::Fine,
        "full",
        &mut stage,
        &resources,
    )
    .unwrap();
    resources.texture_remove(textures[1]).unwrap();
    suite::check_stage(
        &mut renderer,
        Subpixels::Fine,
        "removed",
        &mut stage,
        &resources,
    )
    .unwrap();
}

#[test]
#[ignore = "needs an adapter"]
fn pixel_art_on_half_pixels_is_exactly_the_software_picture() {
    let (mut stage, mut resources, mut rng) = (Stage::new(), Resources::new(), Rng::new(4));
    let art = Image::from_fn(uvec2(11, 7), |_| Color::hex(rng.next_u64() as u32)).unwrap();
    let art = resources.texture_add(art, Filter::Nearest);
    for index in 0..64 {
        let pos = uvec2(index % 8, index / 8).as_vec2() * 14.5;
        let (flip_x, flip_y) = (rng.chance(0.5), rng.chance(0.5));
        stage.root_add(Place {
            flip_x,
            flip_y,
            ..Place::sprite(art).at(pos)
        });
    }
    let mut renderer = renderer();
    render(&mut renderer, &mut stage, &resources).unwrap();
    let expected = render_stage(&mut stage, &resources, suite::SIZE, Color::BLACK).unwrap();
    assert_eq!(renderer.read_pixels().unwrap(), expected);
}

#[test]
#[ignore = "needs an adapter"]
fn translucent_tiles_neither_gape_nor_overlap_under_any_camera() {
    let (mut stage, mut resources, mut tiles) = (Stage::new(), Resources::new(), Mesh::new());
    let white = Image::filled(UVec2::ONE, Color::WHITE).unwrap();
    let tile = Region::from(resources.texture_add(white, Filter::Linear));
    for (x, y) in (-16..16).flat_map(|x| (-16..16).map(move |y| (x as f32, y as f32))) {
        let area = Rect::from_pos_size(vec2(x, y) * 9.0, Vec2::splat(9.0));
        tiles.push_region(area, &tile, Color::WHITE.with_alpha(0.2));
    }
    stage.root_add(Place::mesh(tiles));
    let (mut renderer, mut rng) = (renderer(), Rng::new(5));
    for step in 0..200 {
        let center = uvec2(step % 8, step / 8 % 8).as_vec2() / 8.0;
        let (zoom, rotation) = if step < 64 {
            (1.0, 0.0)
        } else {
            (rng.range(1.0..4.0), rng.below(2) as f32)
        };
        stage
            .camera_mut()
            .set_center(center)
            .set_zoom(zoom)
            .set_rotation(rotation);
        render(&mut renderer, &mut stage, &resources).unwrap();
        let picture = renderer.read_pixels().unwrap();
        assert!(
            picture
                .pixels()
                .iter()
                .all(|&pixel| pixel == [51, 51, 51, 255]),
            "step {step}"
        );
    }
}

#[test]
#[ignore = "needs an adapter"]
fn a_frame_of_any_shape_is_read_back_whole() {
    let (mut renderer, resources) = (renderer(), Resources::new());
    for size in [UVec2::ONE, uvec2(65, 3), uvec2(5, 2500)] {
        let mut stage = Stage::new();
        stage.set_screen_size(size.as_vec2());
        stage.root_add(Place::solid(Vec2::ONE, Color::RED).at(size.as_vec2() - 1.0));
        renderer
            .begin_frame(&Frame {
                offscreen: true,
                background: Color::BLUE,
                ..Frame::new(Screen::exact(size))
            })
            .unwrap();
        stage.render(&mut renderer, &resources, 1.0).unwrap();
        renderer.end_frame().unwrap();
        let expected = render_stage(&mut stage, &resources, size, Color::BLUE).unwrap();
        assert_eq!(renderer.read_pixels().unwrap(), expected);
    }
}
