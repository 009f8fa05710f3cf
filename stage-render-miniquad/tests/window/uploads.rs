use stage_core::glam::{uvec2, vec2};
use stage_core::{
    Color, Filter, Frame, Image, NodeId, Place, Renderer, Resources, Screen, Stage, Texture,
};
use stage_gpu::CountingRenderer;
use stage_render_soft::suite;

use crate::harness::{in_child, render, with_window};

/// 10,000 sprites in view, and a clipped one.
fn crowd() -> (Stage, Resources, Texture, Vec<NodeId>) {
    let (mut stage, mut resources) = (Stage::new(), Resources::new());
    let texture = resources.texture_add(
        Image::filled(uvec2(4, 8), Color::RED).unwrap(),
        Filter::Linear,
    );
    let sprite = |index: u32| {
        Place::sprite(texture).at(uvec2(index % 100, index / 100).as_vec2() * 0.5 + 40.0)
    };
    let nodes: Vec<_> = (0..10_000)
        .map(|index| stage.node_add(None, sprite(index)).unwrap())
        .collect();
    let clip = stage
        .node_add(
            None,
            Place {
                clips: true,
                ..sprite(0)
            },
        )
        .unwrap();
    stage
        .node_add(Some(clip), Place::sprite(texture).at(vec2(1.0, 1.0)))
        .unwrap();
    (stage, resources, texture, nodes)
}

#[test]
#[ignore = "needs a display"]
fn a_moving_camera_uploads_nothing_and_a_moving_node_only_its_chunk() {
    in_child(&[], || {
        with_window(|window| {
            let (mut stage, resources, _, nodes) = crowd();
            let first = render(window.renderer(), &mut stage, &resources).unwrap();
            assert!(
                first.geometry_bytes >= 800_000 && first.texture_bytes == 128,
                "{first:?}"
            );
            let mut last = window.renderer().read_pixels().unwrap();
            for step in 1..10 {
                let step = step as f32;
                stage
                    .camera_mut()
                    .set_center(vec2(60.0 + step, 64.0))
                    .set_zoom(1.0 + step / 50.0)
                    .set_rotation(step);
                let stats = render(window.renderer(), &mut stage, &resources).unwrap();
                assert_eq!(
                    (stats.batches, stats.geometry_bytes, stats.texture_bytes),
                    (first.batches, 0, 0)
                );
                assert_ne!(
                    std::mem::replace(&mut last, window.renderer().read_pixels().unwrap()),
                    last
                );
            }
            stage
                .node_mut(nodes[5_000])
                .unwrap()
                .set_pos(vec2(50.0, 50.0));
            let moved = render(window.renderer(), &mut stage, &resources).unwrap();
            assert!(
                (1..first.geometry_bytes / 4).contains(&moved.geometry_bytes),
                "{moved:?}"
            );
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn only_the_changed_rows_of_a_texture_are_uploaded() {
    in_child(&[], || {
        with_window(|window| {
            let (mut stage, mut resources, texture, _) = crowd();
            let mut sent = |resources: &Resources| {
                render(window.renderer(), &mut stage, resources)
                    .unwrap()
                    .texture_bytes
            };
            assert_eq!(sent(&resources), 8 * 16);
            resources
                .texture_write(texture, uvec2(1, 3), uvec2(1, 2), &[255; 8])
                .unwrap();
            assert_eq!(sent(&resources), 2 * 16);
            resources
                .texture_set_filter(texture, Filter::Nearest)
                .unwrap();
            assert_eq!(sent(&resources), 0);
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn removed_textures_and_unmet_chunks_are_freed() {
    in_child(&[], || {
        with_window(|window| {
            let (renderer, (mut stage, mut resources, texture, _)) = (window.renderer(), crowd());
            let first = render(renderer, &mut stage, &resources).unwrap();
            let chunks = renderer.chunk_count();
            for frame in 0..=300 {
                assert_eq!(
                    renderer.chunk_count(),
                    if frame < 300 { chunks } else { 0 },
                    "frame {frame}"
                );
                render(renderer, &mut Stage::new(), &resources).unwrap();
            }
            let again = render(renderer, &mut stage, &resources).unwrap();
            assert_eq!(
                (again.geometry_bytes, again.texture_bytes),
                (first.geometry_bytes, 0)
            );

            assert_eq!(renderer.texture_count(), 1);
            resources.texture_remove(texture).unwrap();
            render(renderer, &mut Stage::new(), &resources).unwrap();
            assert_eq!(renderer.texture_count(), 0);
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_steady_frame_does_not_allocate() {
    in_child(&[], || {
        with_window(|window| {
            let (renderer, (mut stage, mut resources, texture, nodes)) =
                (window.renderer(), crowd());
            for frame in 0..10 {
                nodes
                    .iter()
                    .for_each(|&node| _ = stage.node_mut(node).unwrap().set_rotation(frame as f32));
                resources
                    .texture_write(texture, uvec2(0, 0), uvec2(1, 1), &[frame; 4])
                    .unwrap();
                let list = stage.draw_list();
                let counted = allocation_counter::measure(|| {
                    renderer
                        .begin_frame(&Frame::new(Screen::exact(suite::SIZE)))
                        .unwrap();
                    renderer.draw(&list, &resources).unwrap();
                    assert!(renderer.end_frame().unwrap().geometry_bytes >= 320_000);
                });
                assert_eq!(counted.count_total > 0, frame == 0, "frame {frame}");
            }
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn interleaved_textures_and_solids_take_the_calls_that_a_headless_test_counts() {
    in_child(&[], || {
        with_window(|window| {
            let (renderer, mut stage, mut resources) =
                (window.renderer(), Stage::new(), Resources::new());
            let art = Image::filled(uvec2(4, 4), Color::RED).unwrap();
            let textures = [(); 8].map(|()| resources.texture_add(art.clone(), Filter::Linear));
            for index in 0..10_000 {
                let pos = uvec2(index % 100, index / 100).as_vec2();
                let sprite = stage.root_add(Place::sprite(textures[index as usize % 8]).at(pos));
                let bar = Place::solid(vec2(4.0, 1.0), Color::GREEN);
                stage.node_add(Some(sprite), bar).unwrap();
            }
            let counted = render(&mut CountingRenderer::new(), &mut stage, &resources).unwrap();
            let first = render(renderer, &mut stage, &resources).unwrap();
            assert!(first.draw_calls <= 60, "{first:?}");
            assert_eq!(
                (first.batches, first.draw_calls, first.geometry_bytes),
                (20_000, counted.draw_calls, counted.geometry_bytes)
            );

            let other = Image::filled(uvec2(9, 2), Color::BLUE).unwrap();
            resources.texture_replace(textures[3], other).unwrap();
            resources.texture_remove(textures[5]).unwrap();
            let second = render(renderer, &mut stage, &resources).unwrap();
            assert_eq!(
                (second.draw_calls, second.geometry_bytes),
                (first.draw_calls, 0)
            );
        });
    });
}
