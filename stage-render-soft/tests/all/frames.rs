use stage_core::glam::{uvec2, vec2};
use stage_core::{Color, Fit, Frame, Place, RenderError, Renderer, Resources, Screen};
use stage_render_soft::SoftRenderer;

use crate::{sketch, stage_of};

#[test]
fn the_canvas_follows_the_frame_and_nothing_is_drawn_on_its_bars() {
    let mut stage = stage_of([Place::solid(vec2(10.0, 1.0), Color::WHITE).at(vec2(-9.0, 0.0))]);
    let mut renderer = SoftRenderer::new();
    let mut draw = |pixels, fit| {
        let screen = Screen::new(uvec2(2, 1), pixels, fit);
        renderer
            .begin_frame(&Frame {
                background: Color::RED,
                offscreen: true,
                ..Frame::new(screen)
            })
            .unwrap();
        renderer
            .draw(&stage.draw_list(), &Resources::new())
            .unwrap();
        assert_eq!(renderer.end_frame().unwrap().batches, 1);
        assert_eq!(
            (renderer.size(), renderer.premultiplied_bytes().len()),
            (pixels, pixels.element_product() as usize * 4)
        );
        sketch(&renderer.read_pixels().unwrap())
    };
    assert_eq!(draw(uvec2(8, 2), Fit::Stretch), ["####????", "####????"]);
    assert_eq!(draw(uvec2(8, 2), Fit::Letterbox), ["..##??..", "..##??.."]);
    assert_eq!(draw(uvec2(3, 3), Fit::Integer), ["...", "#?.", "..."]);
}

#[test]
fn calls_out_of_turn_are_named() {
    let mut renderer = SoftRenderer::new();
    assert_eq!(
        renderer.draw(&stage_of([]).draw_list(), &Resources::new()),
        Err(RenderError::OutOfTurn("draw"))
    );
    assert_eq!(
        renderer.end_frame(),
        Err(RenderError::OutOfTurn("end_frame"))
    );
    renderer
        .begin_frame(&Frame::new(Screen::exact(uvec2(1, 1))))
        .unwrap();
    renderer.end_frame().unwrap();
    assert_eq!(
        renderer.read_pixels(),
        Err(RenderError::OutOfTurn("read_pixels"))
    );
}

#[test]
fn a_frame_too_large_for_an_image_is_refused() {
    let size = uvec2(u32::MAX, 2);
    let result = SoftRenderer::new().begin_frame(&Frame::new(Screen::exact(size)));
    assert_eq!(
        result,
        Err(RenderError::TextureTooLarge {
            size,
            max_side: 16_384
        })
    );
}
