//! Misuse, limits, and a device that fails.

use stage_core::glam::{UVec2, uvec2, vec2};
use stage_core::{
    Color, Filter, Frame, Group, Image, Material, Place, Region, RenderError, Renderer, Resources,
    Screen, Stage,
};
use stage_render_soft::suite;
use stage_render_wgpu::{WgpuRenderer, wgpu};

use crate::{offscreen, render, renderer};

fn assert_still_draws(renderer: &mut WgpuRenderer) {
    assert_eq!(suite::scenes()[1].check(renderer), Ok(()));
}

#[test]
#[ignore = "needs an adapter"]
fn a_call_out_of_turn_is_named() {
    let mut renderer = renderer();
    let refusals = [
        renderer
            .draw(&Stage::new().draw_list(), &Resources::new())
            .err(),
        renderer.end_frame().err(),
        renderer.read_pixels().err(),
        renderer.screen().err(),
        renderer.end_pass().err(),
    ];
    let calls = ["draw", "end_frame", "read_pixels", "screen", "end_pass"];
    assert_eq!(
        refusals,
        calls.map(|call| Some(RenderError::OutOfTurn(call)))
    );
    for (size, length) in [(uvec2(3, 2), 23), (UVec2::ZERO, 0)] {
        let refusal = renderer
            .show_pixels(size, &vec![0; length])
            .unwrap_err()
            .to_string();
        assert!(
            refusal.contains(&format!("{}x{}", size.x, size.y)),
            "{refusal}"
        );
    }
    assert_still_draws(&mut renderer);
}

#[test]
#[ignore = "needs an adapter"]
fn what_is_too_large_is_refused_or_shrunk_as_asked() {
    let (mut renderer, mut stage, mut resources) = (renderer(), Stage::new(), Resources::new());
    renderer.limit_texture_side(200);
    let size = uvec2(800, 10);
    let too_large = Some(RenderError::TextureTooLarge {
        size,
        max_side: 200,
    });
    let halves = Image::from_fn(size, |texel| {
        if texel.x < 400 {
            Color::RED
        } else {
            Color::BLUE
        }
    })
    .unwrap();
    let texture = resources.texture_add(halves.clone(), Filter::Nearest);
    stage.root_add(Place::sprite(
        Region::new(texture, uvec2(380, 0), uvec2(40, 10)).unwrap(),
    ));
    assert_eq!(
        render(&mut renderer, &mut stage, &resources).err(),
        too_large
    );
    assert_eq!(renderer.show_pixels(size, halves.bytes()).err(), too_large);
    assert_eq!(
        renderer.begin_frame(&Frame::new(Screen::exact(size))).err(),
        too_large
    );

    renderer.set_shrink_to_fit(true);
    assert_eq!(renderer.show_pixels(size, halves.bytes()), Ok(()));
    assert!(renderer.show_pixels(UVec2::MAX, &[0; 4]).is_err());
    render(&mut renderer, &mut stage, &resources).unwrap();
    let picture = renderer.read_pixels().unwrap();
    assert_eq!(
        [19, 20].map(|x| picture.pixel(x, 5).unwrap()),
        [[255, 0, 0, 255], [0, 0, 255, 255]]
    );
}

#[test]
#[ignore = "needs an adapter"]
fn a_pass_that_an_error_left_open_is_dropped() {
    let (mut renderer, mut stage) = (renderer(), Stage::new());
    renderer.limit_texture_side(256);
    let mut parent = None;
    for padding in [0.0, 120.0] {
        let node = stage
            .node_add(parent, Place::solid(vec2(180.0, 40.0), Color::RED))
            .unwrap();
        let material = Material::compile("plain", "void fragment() {}")
            .unwrap()
            .with_padding(padding);
        stage
            .node_mut(node)
            .unwrap()
            .set_group(Group::default())
            .set_material(&material);
        parent = Some(node);
    }
    let refusal = render(&mut renderer, &mut stage, &Resources::new());
    assert!(
        matches!(refusal, Err(RenderError::TextureTooLarge { .. })),
        "{refusal:?}"
    );
    assert_still_draws(&mut renderer);
}

#[test]
#[ignore = "needs an adapter"]
fn an_error_of_wgpu_is_returned_and_a_frame_that_fits_is_drawn_afterwards() {
    let instance = wgpu::Instance::default();
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let mut descriptor = wgpu::DeviceDescriptor::default();
    descriptor.required_limits.max_buffer_size = 3 << 19;
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let mut renderer = WgpuRenderer::new(&device, &queue).unwrap();
    assert_still_draws(&mut renderer);

    // One mesh with a material, whose vertices need a larger buffer than this device allows.
    let (mut stage, mut mesh) = (Stage::new(), stage_core::Mesh::new());
    for _ in 0..10_000 {
        mesh.push_rect(stage_core::Rect::from_size(vec2(1.0, 1.0)), Color::RED);
    }
    let node = stage.root_add(Place::mesh(mesh));
    stage.node_mut(node).unwrap().set_overlay(Color::WHITE);
    let refusal = render(&mut renderer, &mut stage, &Resources::new())
        .unwrap_err()
        .to_string();
    assert!(refusal.contains("maximum buffer size"), "{refusal}");
    assert_still_draws(&mut renderer);
}

#[test]
#[ignore = "needs an adapter"]
fn a_lost_device_is_an_error_wherever_it_is_met() {
    let mut stage = Stage::new();
    stage.root_add(Place::solid(vec2(4.0, 4.0), Color::RED));
    for is_in_a_frame in [false, true] {
        let mut renderer = renderer();
        render(&mut renderer, &mut stage, &Resources::new()).unwrap();
        if is_in_a_frame {
            renderer.begin_frame(&offscreen()).unwrap();
        }
        renderer.device().destroy();
        assert!(renderer.read_pixels().is_err());
        for _ in 0..2 {
            let refusal = render(&mut renderer, &mut stage, &Resources::new()).unwrap_err();
            assert!(refusal.to_string().contains("lost"), "{refusal}");
        }
    }
}
