//! How many calls and bytes ordinary games take.

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{
    Blend, Color, Content, Frame, Mesh, NodeId, Place, Rect, Region, RenderError, Renderer,
    Resources, Rng, Screen, Stage, Texture, Vertex,
};
use stage_gpu::{CountingRenderer, Layout};

use crate::memory::Gpu;
use crate::textures;

/// 10,000 y-sorted sprites, each with these children.
fn crowd(textures: &[Texture], children: &[Place]) -> (Stage, Vec<NodeId>) {
    let (mut stage, mut rng) = (Stage::new(), Rng::new(1));
    let world = stage.root_add(Place {
        y_sort: true,
        ..Place::default()
    });
    let mut sprites = Vec::new();
    for &texture in textures.iter().cycle().take(10_000) {
        let pos = rng.point_in(Rect::new(0.0, 0.0, 1280.0, 720.0)).round();
        let sprite = stage
            .node_add(Some(world), Place::sprite(texture).at(pos))
            .unwrap();
        for child in children {
            stage.node_add(Some(sprite), child.clone()).unwrap();
        }
        sprites.push(sprite);
    }
    (stage, sprites)
}

fn bar() -> Place {
    Place::solid(vec2(16.0, 2.0), Color::RED)
}

fn push_triangle(mesh: &mut Mesh) {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|pos| Vertex::new(pos * 8.0, Color::BLUE));
    mesh.push_triangles(None, &corners, &[0, 1, 2]).unwrap();
}

/// The layout and the number of slots of each call that a mesh takes.
fn calls_of(fill: impl FnOnce(&mut Mesh)) -> Vec<(Layout, usize)> {
    let (mut stage, mut mesh) = (Stage::new(), Mesh::new());
    fill(&mut mesh);
    stage.root_add(Place::mesh(mesh));
    let calls = Gpu::new().draw(&mut stage).0;
    calls.iter().map(|call| (call.layout, call.slots)).collect()
}

fn push_sprites(mesh: &mut Mesh, texture: Texture, count: usize) {
    for _ in 0..count {
        mesh.push_region(Rect::from_size(Vec2::ONE), &texture.into(), Color::WHITE);
    }
}

#[test]
fn ten_thousand_enemies_with_health_bars_take_a_call_for_each_chunk() {
    let (mut stage, _) = crowd(&textures(1), &[bar()]);
    let stats = Gpu::new().draw(&mut stage).1;
    assert!(
        stats.batches > 19_000 && stats.draw_calls <= 300,
        "{stats:?}"
    );
    assert_eq!(stats.draw_calls, stage.draw_list().chunks().len());
}

#[test]
fn ten_thousand_sprites_over_eight_textures_take_at_most_thirty_calls() {
    let stats = Gpu::new().draw(&mut crowd(&textures(8), &[]).0).1;
    assert!(stats.batches > 8_000 && stats.draw_calls <= 30, "{stats:?}");
}

#[test]
fn shapes_and_clips_among_sprites_end_no_call() {
    let mut shadow = Mesh::new();
    push_triangle(&mut shadow);
    let (mut stage, sprites) = crowd(&textures(8), &[Place::mesh(shadow), bar()]);
    for &sprite in sprites.iter().step_by(3) {
        stage.node_mut(sprite).unwrap().set_clips(true);
    }
    let stats = Gpu::new().draw(&mut stage).1;
    assert_eq!(stats.draw_calls, stage.draw_list().chunks().len());
}

#[test]
fn a_ninth_texture_starts_a_call_and_a_solid_does_not() {
    let calls = calls_of(|mesh| {
        for texture in textures(19) {
            push_sprites(mesh, texture, 1);
            mesh.push_rect(Rect::from_size(Vec2::ONE), Color::RED);
        }
    });
    assert_eq!(calls, [9, 9, 4].map(|slots| (Layout::Quads, slots)));
}

#[test]
fn another_blend_starts_a_call() {
    let mut stage = Stage::new();
    let blends = [Blend::Normal, Blend::Add, Blend::Normal];
    for blend in blends {
        stage.root_add(Place { blend, ..bar() });
    }
    let calls = Gpu::new().draw(&mut stage).0;
    assert!(calls.iter().map(|call| call.blend).eq(blends));
}

#[test]
fn a_long_run_keeps_small_vertices_and_one_texture_whatever_is_beside_it() {
    let art = textures(2);
    let around = |count| {
        calls_of(|mesh| {
            push_sprites(mesh, art[0], 3);
            push_triangle(mesh);
            push_sprites(mesh, art[1], count);
            push_sprites(mesh, art[0], 3);
            push_triangle(mesh);
        })
    };
    let beside = (Layout::Triangles, 2);
    assert_eq!(around(512), [beside, (Layout::Quads, 1), beside]);
    assert_eq!(around(511), [(Layout::Triangles, 3)]);
}

#[test]
fn a_quad_that_is_drawn_as_triangles_is_uploaded_once() {
    let (mut stage, mut mesh) = (Stage::new(), Mesh::new());
    push_sprites(&mut mesh, textures(1)[0], 1);
    push_triangle(&mut mesh);
    stage.root_add(Place::mesh(mesh));
    let stats = Gpu::new().draw(&mut stage).1;
    assert_eq!(
        (stats.draw_calls, stats.geometry_bytes),
        (1, 7 * 28 + 9 * 2)
    );
}

#[test]
fn a_backdrop_and_a_veil_keep_the_plain_shader_but_a_crowd_of_large_sprites_is_merged() {
    let (art, screen) = (textures(4), Rect::from_size(vec2(320.0, 180.0)));
    let scene = calls_of(|mesh| {
        mesh.push_region(screen, &art[0].into(), Color::WHITE);
        art.iter()
            .for_each(|&texture| push_sprites(mesh, texture, 9));
        let veil = screen.corners().map(|pos| Vertex::new(pos, Color::BLACK));
        mesh.push_triangles(None, &veil, &[0, 1, 2, 0, 2, 3])
            .unwrap();
    });
    assert_eq!(
        scene,
        [
            (Layout::Quads, 1),
            (Layout::Quads, 3),
            (Layout::Triangles, 1)
        ]
    );

    let crowd = calls_of(|mesh| {
        for &texture in art.iter().cycle().take(100) {
            mesh.push_region(screen, &texture.into(), Color::WHITE);
        }
    });
    assert_eq!(crowd, [(Layout::Quads, 4)]);
}

#[test]
fn still_chunks_upload_nothing_and_moving_quads_only_their_corners() {
    let art = textures(3);
    let ((mut stage, sprites), mut gpu) = (crowd(&art, &[bar()]), Gpu::new());
    let mut sent = |stage: &mut Stage| gpu.draw(stage).1.geometry_bytes;
    assert_eq!(sent(&mut stage), 20_000 * 80);
    assert_eq!(sent(&mut stage), 0);

    for &sprite in &sprites {
        stage.node_mut(sprite).unwrap().move_by(Vec2::X);
    }
    assert_eq!(sent(&mut stage), 20_000 * 32);

    let next_frame = Region::new(art[0], uvec2(8, 0), uvec2(8, 16)).unwrap();
    stage.node_mut(sprites[0]).unwrap().set_content(next_frame);
    assert!((80..20_000 * 8).contains(&sent(&mut stage)));
}

#[test]
fn one_quad_that_changes_its_look_in_a_moving_crowd_is_noticed() {
    let ((mut stage, sprites), mut gpu) = (crowd(&textures(1), &[]), Gpu::new());
    gpu.draw(&mut stage);
    for recolored in [None, Some(sprites[77]), None] {
        for &sprite in &sprites {
            stage.node_mut(sprite).unwrap().move_by(Vec2::X);
        }
        if let Some(sprite) = recolored {
            stage.node_mut(sprite).unwrap().set_color(Color::BLUE);
        }
        let (calls, stats) = gpu.draw(&mut stage);
        crate::replay::check(&mut stage, &calls);
        assert_eq!(stats.geometry_bytes > 10_000 * 32, recolored.is_some());
    }
}

#[test]
fn buffers_that_are_outgrown_or_go_undrawn_are_removed() {
    let (mut stage, mut gpu) = (Stage::new(), Gpu::new());
    let node = stage.root_add(Place::mesh(Mesh::new()));
    for _ in 0..6 {
        stage.node_mut(node).unwrap().edit_mesh(|mesh| {
            push_sprites(mesh, textures(1)[0], 600);
            push_triangle(mesh);
        });
        gpu.draw(&mut stage);
        assert_eq!((gpu.cache.chunk_count(), gpu.buffer_count()), (1, 5));
    }
    for _ in 0..300 {
        assert_eq!(gpu.cache.chunk_count(), 1);
        gpu.draw(&mut Stage::new());
    }
    assert_eq!((gpu.cache.chunk_count(), gpu.buffer_count()), (0, 1));
}

#[test]
fn the_counting_renderer_counts_what_a_device_is_sent() {
    let ((mut stage, _), resources) = (crowd(&textures(9), &[bar()]), Resources::new());
    let (mut counter, mut gpu) = (CountingRenderer::new(), Gpu::new());
    for _ in 0..2 {
        let list = stage.draw_list();
        assert_eq!(
            counter.draw(&list, &resources),
            Err(RenderError::OutOfTurn("draw"))
        );
        assert_eq!(
            counter.end_frame(),
            Err(RenderError::OutOfTurn("end_frame"))
        );
        let frame = Frame::new(Screen::exact(uvec2(8, 8)));
        counter.begin_frame(&frame).unwrap();
        counter.draw(&list, &resources).unwrap();
        assert_eq!(counter.end_frame(), Ok(gpu.draw(&mut stage).1));
    }
}

#[test]
fn a_mesh_inside_its_clip_takes_no_more_bytes_than_with_none() {
    let bytes = |clip_side: Option<f32>| {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let vertices = corners.map(|corner| Vertex::new(corner * 10.0, Color::RED));
        let mut mesh = Mesh::new();
        mesh.push_triangles(None, &vertices, &[0, 1, 2, 0, 2, 3])
            .unwrap();
        let mut stage = Stage::new();
        let frame = stage.root_add(Place {
            size: Vec2::splat(clip_side.unwrap_or(1.0)),
            content: Content::Nothing,
            clips: clip_side.is_some(),
            ..Place::default()
        });
        stage.node_add(Some(frame), Place::mesh(mesh)).unwrap();
        Gpu::new().draw(&mut stage).1.geometry_bytes
    };
    assert_eq!(bytes(Some(10.0)), bytes(None));
    assert!(bytes(Some(9.0)) > bytes(None));
}
