//! What is sent to the device, and how long it stays there.

use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{
    Color, Filter, Group, Image, NodeId, Place, Renderer, Resources, Rng, Stage, Texture,
};
use stage_gpu::CountingRenderer;
use stage_render_soft::{SoftRenderer, render_stage, suite};

use crate::{offscreen, render, renderer};

/// Sprites of one texel, each on a pixel of its own while there are some left.
fn dots(count: u32) -> (Stage, Resources, Texture, Vec<NodeId>) {
    let (mut stage, mut resources) = (Stage::new(), Resources::new());
    let white = Image::filled(UVec2::ONE, Color::WHITE).unwrap();
    let texture = resources.texture_add(white, Filter::Nearest);
    let nodes = Vec::from_iter((0..count).map(|index| {
        let pos = uvec2(index % 190, index / 190 % 126).as_vec2();
        let node = stage.root_add(Place::sprite(texture).at(pos));
        stage
            .node_mut(node)
            .unwrap()
            .set_color(Color::hex(index.wrapping_mul(2_654_435)));
        node
    }));
    (stage, resources, texture, nodes)
}

#[test]
#[ignore = "needs an adapter"]
fn chunks_that_move_and_rest_at_random_are_drawn_right_and_only_changes_are_sent() {
    // Their vertices fill several pages of the stream.
    let (mut stage, resources, _, nodes) = dots(40_000);
    let (mut renderer, mut counter, mut rng) = (renderer(), CountingRenderer::new(), Rng::new(1));
    for frame in 0..24 {
        let is_still = frame % 8 > 4;
        for run in nodes.chunks(2_000).filter(|_| !is_still) {
            if rng.chance(0.4) {
                let pos = uvec2(rng.below(190) as u32, rng.below(126) as u32).as_vec2();
                stage
                    .node_mut(*rng.choose(run).unwrap())
                    .unwrap()
                    .set_pos(pos);
            }
        }
        let stats = render(&mut renderer, &mut stage, &resources).unwrap();
        let counted = render(&mut counter, &mut stage, &resources).unwrap();
        assert_eq!(
            (stats.draw_calls, stats.geometry_bytes),
            (counted.draw_calls, counted.geometry_bytes)
        );
        assert_eq!(stats.geometry_bytes == 0, is_still, "frame {frame}");
        let expected = render_stage(&mut stage, &resources, suite::SIZE, Color::BLACK).unwrap();
        assert!(renderer.read_pixels().unwrap() == expected, "frame {frame}");
    }
}

#[test]
#[ignore = "needs an adapter"]
fn each_draw_of_a_frame_shows_the_tree_and_the_texture_as_they_were_then() {
    let draw = |renderer: &mut dyn Renderer| {
        let (mut stage, mut resources, texture, nodes) = dots(1);
        stage.set_screen_size(suite::SIZE.as_vec2());
        renderer.begin_frame(&offscreen()).unwrap();
        for step in 1..5 {
            stage
                .node_mut(nodes[0])
                .unwrap()
                .set_color(Color::WHITE)
                .set_pos(Vec2::splat(step.into()));
            resources
                .texture_write(texture, UVec2::ZERO, UVec2::ONE, &[60 * step, 0, 0, 255])
                .unwrap();
            renderer.draw(&stage.draw_list(), &resources).unwrap();
        }
        renderer.end_frame().unwrap();
        renderer.read_pixels().unwrap()
    };
    let picture = draw(&mut renderer());
    assert_eq!(
        [1, 2, 3, 4].map(|at| picture.pixel(at, at).unwrap()[0]),
        [60, 120, 180, 240]
    );
    assert_eq!(picture, draw(&mut SoftRenderer::new()));
}

#[test]
#[ignore = "needs an adapter"]
fn a_write_to_a_texture_sends_only_its_rows() {
    let (mut renderer, mut stage, mut resources) = (renderer(), Stage::new(), Resources::new());
    let texture = resources.texture_add(
        Image::filled(uvec2(5, 9), Color::RED).unwrap(),
        Filter::Nearest,
    );
    stage.root_add(Place::sprite(texture));
    assert_eq!(
        render(&mut renderer, &mut stage, &resources)
            .unwrap()
            .texture_bytes,
        9 * 20
    );
    resources
        .texture_write(texture, uvec2(2, 4), uvec2(1, 3), &[255; 12])
        .unwrap();
    assert_eq!(
        render(&mut renderer, &mut stage, &resources)
            .unwrap()
            .texture_bytes,
        3 * 20
    );
    let expected = render_stage(&mut stage, &resources, suite::SIZE, Color::BLACK).unwrap();
    assert_eq!(renderer.read_pixels().unwrap(), expected);
    assert_eq!(
        render(&mut renderer, &mut stage, &resources)
            .unwrap()
            .texture_bytes,
        0
    );
}

#[test]
#[ignore = "needs an adapter"]
fn what_the_game_no_longer_draws_is_freed_and_can_come_back() {
    let (mut renderer, (mut stage, mut resources, texture, _)) = (renderer(), dots(10));
    let group = stage.root_add(Place::solid(vec2(9.0, 9.0), Color::RED).at(vec2(20.0, 20.0)));
    stage.node_mut(group).unwrap().set_group(Group::default());
    render(&mut renderer, &mut stage, &resources).unwrap();
    let (first, [chunks, textures, passes, _]) = (renderer.read_pixels().unwrap(), renderer.held());
    assert!(chunks > 0 && (textures, passes) == (1, 1));
    for _ in 0..300 {
        render(&mut renderer, &mut Stage::new(), &resources).unwrap();
    }
    assert_eq!(renderer.held()[..3], [0, 1, 0]);
    render(&mut renderer, &mut stage, &resources).unwrap();
    assert_eq!(renderer.read_pixels().unwrap(), first);
    resources.texture_remove(texture).unwrap();
    render(&mut renderer, &mut Stage::new(), &resources).unwrap();
    assert_eq!(renderer.held()[1], 0);
}

#[test]
#[ignore = "needs an adapter"]
fn moving_sprites_take_no_more_memory_as_frames_go_by() {
    let (mut renderer, (mut stage, resources, _, nodes)) = (renderer(), dots(500));
    let mut allocations_after = |frames| {
        for frame in 0..frames {
            stage
                .node_mut(nodes[0])
                .unwrap()
                .set_pos(Vec2::splat(frame as f32));
            render(&mut renderer, &mut stage, &resources).unwrap();
            renderer.read_pixels().unwrap();
        }
        renderer
            .device()
            .generate_allocator_report()
            .map(|report| report.allocations.len())
    };
    assert_eq!(allocations_after(10), allocations_after(50));
}
