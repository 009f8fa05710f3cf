//! Our renderer in someone else's miniquad program, and their drawing over our picture.

use std::panic::{AssertUnwindSafe, catch_unwind};

use stage_core::glam::{UVec2, uvec2, vec2};
use stage_core::{Color, Frame, Place, Renderer, Resources, Screen, Stage};
use stage_host::suite::{self as hosts, Action, Case, Player, Xdotool};
use stage_render_miniquad::GlHost;
use stage_render_miniquad::embed::EmbeddedRenderer;
use stage_render_miniquad::embed::miniquad::{self, *};
use stage_render_soft::suite;

use crate::harness::in_child;

/// A user's own pipeline, which fills the viewport with green. It leaves behind as much state as
/// it can that would spoil our drawing.
struct Theirs {
    pipeline: Pipeline,
    bindings: Bindings,
}

impl Theirs {
    fn new(gl: &mut dyn RenderingBackend) -> Self {
        let source = ShaderSource::Glsl {
            vertex: "#version 100\nattribute vec2 pos;\nvoid main() { gl_Position = vec4(pos, 0.0, 1.0); }",
            fragment: "#version 100\nvoid main() { gl_FragColor = vec4(1.0); }",
        };
        let meta = ShaderMeta {
            images: Vec::new(),
            uniforms: UniformBlockLayout {
                uniforms: Vec::new(),
            },
        };
        let shader = gl.new_shader(source, meta).unwrap();
        let params = PipelineParams {
            cull_face: CullFace::Back,
            color_write: (false, true, false, false),
            ..PipelineParams::default()
        };
        let attributes = [VertexAttribute::new("pos", VertexFormat::Float2)];
        let pipeline = gl.new_pipeline(&[BufferLayout::default()], &attributes, shader, params);
        let mut buffer = |kind, data| gl.new_buffer(kind, BufferUsage::Immutable, data);
        let corners = [-1.0_f32, -1.0, 3.0, -1.0, -1.0, 3.0];
        let bindings = Bindings {
            vertex_buffers: vec![buffer(
                BufferType::VertexBuffer,
                BufferSource::slice(&corners),
            )],
            index_buffer: buffer(BufferType::IndexBuffer, BufferSource::slice(&[0_u16, 1, 2])),
            images: Vec::new(),
        };
        Self { pipeline, bindings }
    }

    fn draw(&self, gl: &mut dyn RenderingBackend) {
        gl.apply_pipeline(&self.pipeline);
        gl.apply_bindings(&self.bindings);
        gl.draw(0, 3, 1);
    }
}

fn in_their_program(body: fn(&mut dyn RenderingBackend)) {
    struct Done;
    impl EventHandler for Done {
        fn update(&mut self) {}
        fn draw(&mut self) {
            window::order_quit();
        }
    }
    miniquad::start(conf::Conf::default(), move || {
        body(&mut *window::new_rendering_backend());
        Box::new(Done)
    });
}

#[test]
#[ignore = "needs a display"]
fn the_suite_passes_between_a_users_own_draw_calls() {
    in_child(&[], || {
        in_their_program(|gl| {
            let (theirs, mut ours) = (Theirs::new(gl), EmbeddedRenderer::new(gl).unwrap());
            for scene in suite::all_scenes() {
                gl.begin_default_pass(PassAction::Nothing);
                theirs.draw(gl);
                gl.end_render_pass();
                scene.check(&mut ours.bind(gl)).unwrap();
            }
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn our_picture_lies_between_what_a_user_draws_before_and_after() {
    in_child(&[], || {
        in_their_program(|gl| {
            let (theirs, mut ours) = (Theirs::new(gl), EmbeddedRenderer::new(gl).unwrap());
            let params = TextureParams {
                width: 3,
                height: 2,
                ..TextureParams::default()
            };
            let texture = gl.new_render_texture(params);
            let pass = gl.new_render_pass(texture, None);
            let mut stage = Stage::new();
            stage.root_add(Place::solid(vec2(2.0, 1.0), Color::RED));
            let frame = Frame {
                background: Color::CLEAR,
                ..Frame::new(Screen::exact(uvec2(2, 2)))
            };
            let mut renderer = ours.bind(gl);
            renderer.begin_frame(&frame).unwrap();
            renderer
                .draw(&stage.draw_list(), &Resources::new())
                .unwrap();
            renderer.end_frame().unwrap();

            gl.begin_pass(Some(pass), PassAction::clear_color(0.0, 0.0, 1.0, 1.0));
            gl.apply_viewport(0, 0, 2, 2);
            ours.draw_picture(gl);
            gl.apply_viewport(1, 0, 2, 2);
            theirs.draw(gl);
            gl.end_render_pass();
            let mut bytes = [0; 3 * 2 * 4];
            gl.texture_read_pixels(texture, &mut bytes);
            let (blue, cyan) = ([0, 0, 255, 255], [0, 255, 255, 255]);
            let (red, yellow) = ([255, 0, 0, 255], [255, 255, 0, 255]);
            // OpenGL's first row is the bottom.
            assert_eq!(bytes, *[blue, cyan, cyan, red, yellow, cyan].as_flattened());
        });
    });
}

/// Sees a picture only once the overlay has turned the green of its bottom right corner up.
struct SeesOverlay;

impl Player for SeesOverlay {
    fn act(&mut self, title: &str, action: Action) -> Result<(), String> {
        Xdotool.act(title, action)
    }

    fn look(&mut self, title: &str, pixel: UVec2) -> Result<Option<[u8; 3]>, String> {
        let is_there = Xdotool.look(title, uvec2(235, 155))? == Some([16, 255, 32]);
        Ok(Xdotool.look(title, pixel)?.filter(|_| is_there))
    }
}

#[test]
#[ignore = "needs a display"]
fn an_overlay_draws_over_each_picture_and_spoils_none() {
    in_child(&[], || {
        let mut theirs = None;
        let host = GlHost::new().overlay(move |gl| {
            let theirs = theirs.get_or_insert_with(|| Theirs::new(gl));
            gl.begin_default_pass(PassAction::Nothing);
            gl.apply_viewport(230, 0, 10, 10);
            theirs.draw(gl);
            gl.end_render_pass();
        });
        hosts::check(Case::Draws, host, SeesOverlay).unwrap();
    });
}

#[test]
#[ignore = "needs a display"]
fn a_panic_in_an_overlay_comes_out_of_the_run() {
    in_child(&[], || {
        let host = GlHost::new().overlay(|_| panic!("in the overlay"));
        let run = AssertUnwindSafe(|| hosts::check(Case::Draws, host, Xdotool));
        let payload = catch_unwind(run).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"in the overlay"));
    });
}
