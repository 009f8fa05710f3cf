//! Has its own binary because it replaces the allocator.

use stage_core::glam::{uvec2, vec2};
use stage_core::{
    Color, Filter, Frame, Image, Mesh, Place, Renderer, Resources, Screen, Stage, Vertex,
};
use stage_render_soft::SoftRenderer;

#[test]
fn a_steady_frame_does_not_allocate() {
    let (mut stage, mut resources, mut mesh) = (Stage::new(), Resources::new(), Mesh::new());
    let texture = resources.texture_add(
        Image::filled(uvec2(32, 32), Color::RED).unwrap(),
        Filter::Linear,
    );
    let corners =
        [vec2(0.0, 0.0), vec2(50.0, 0.0), vec2(0.0, 50.0)].map(|pos| Vertex::new(pos, Color::BLUE));
    mesh.push_triangles(None, &corners, &[0, 1, 2]).unwrap();
    let sprite = stage
        .node_add(
            None,
            Place {
                clips: true,
                ..Place::sprite(texture).at(vec2(32.0, 32.0))
            },
        )
        .unwrap();
    stage.node_add(Some(sprite), Place::mesh(mesh)).unwrap();

    let mut renderer = SoftRenderer::new();
    for frame in 0..20 {
        stage.node_mut(sprite).unwrap().set_rotation(frame as f32);
        let list = stage.draw_list();
        let counted = allocation_counter::measure(|| {
            renderer
                .begin_frame(&Frame::new(Screen::exact(uvec2(64, 64))))
                .unwrap();
            renderer.draw(&list, &resources).unwrap();
            assert_eq!(renderer.end_frame().unwrap().batches, 2);
        });
        assert_eq!(counted.count_total > 0, frame == 0, "frame {frame}");
    }
}
