//! The renderer in a wgpu program of a user's own.

use stage_core::glam::{UVec2, uvec2, vec2};
use stage_core::{Color, Frame, Place, Renderer, Resources, Screen, Stage};
use stage_render_wgpu::WgpuRenderer;
use stage_render_wgpu::wgpu::{self, TextureFormat, TextureUsages};

/// A row of four bytes a pixel is as long as a copy needs it to be.
const SIZE: UVec2 = uvec2(64, 1);
const ORANGE: [u8; 4] = [240, 130, 10, 255];

/// A user's device, with the least limits that wgpu has for a desktop.
struct Program {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: WgpuRenderer,
}

impl Program {
    /// Its renderer has drawn an orange pixel, a half-clear white one, and nothing else.
    fn new() -> Self {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_defaults(),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.unwrap().request_device(&descriptor)).unwrap();
        let (mut renderer, mut stage) = (WgpuRenderer::new(&device, &queue).unwrap(), Stage::new());
        stage.set_screen_size(SIZE.as_vec2());
        stage.root_add(Place::solid(vec2(1.0, 1.0), Color::hex(0xf0820a)));
        let veil = stage
            .root_add(Place::solid(vec2(1.0, 1.0), Color::RED.with_alpha(0.4)).at(vec2(1.0, 0.0)));
        stage.node_mut(veil).unwrap().set_overlay(Color::WHITE);
        renderer
            .begin_frame(&Frame {
                background: Color::CLEAR,
                ..Frame::new(Screen::exact(SIZE))
            })
            .unwrap();
        stage.render(&mut renderer, &Resources::new(), 1.0).unwrap();
        renderer.end_frame().unwrap();
        Self {
            device,
            queue,
            renderer,
        }
    }

    fn texture(
        &self,
        format: TextureFormat,
        sample_count: u32,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: SIZE.x,
                ..Default::default()
            },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// A texture that the user has made blue.
    fn blue(&self, format: TextureFormat) -> wgpu::TextureView {
        let view = self.texture(
            format,
            1,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        );
        self.run_pass(&view, None, wgpu::LoadOp::Clear(wgpu::Color::BLUE));
        view
    }

    fn run_pass(
        &self,
        view: &wgpu::TextureView,
        resolve_target: Option<&wgpu::TextureView>,
        load: wgpu::LoadOp<wgpu::Color>,
    ) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let ops = wgpu::Operations {
            load,
            ..Default::default()
        };
        let attachment = wgpu::RenderPassColorAttachment {
            view,
            resolve_target,
            ops,
            depth_slice: None,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.queue.submit([encoder.finish()]);
    }

    /// The first twelve bytes of a texture.
    fn read(&self, view: &wgpu::TextureView) -> [[u8; 4]; 3] {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 8 * u64::from(SIZE.x),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let to = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: Default::default(),
        };
        encoder.copy_texture_to_buffer(view.texture().as_image_copy(), to, view.texture().size());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        self.queue.submit([encoder.finish()]);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .unwrap();
        *buffer
            .get_mapped_range(..)
            .unwrap()
            .as_chunks()
            .0
            .first_chunk()
            .unwrap()
    }
}

#[track_caller]
fn assert_near(format: TextureFormat, mut found: [[u8; 4]; 3], expected: [[u8; 4]; 3]) {
    if format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm {
        found.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    }
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(
        pairs.all(|(a, b)| a.abs_diff(*b) <= 1),
        "{format:?}: {found:?} should be {expected:?}"
    );
}

#[test]
#[ignore = "needs an adapter"]
fn a_frame_replaces_or_lies_over_what_the_user_drew_in_each_usual_format() {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    let mut program = Program::new();
    for format in [Rgba8Unorm, Bgra8Unorm, Rgba8UnormSrgb, Bgra8UnormSrgb] {
        let view = program.blue(format);
        program.renderer.draw_over(&view, format).unwrap();
        // In linear light, 0.4 is stored as 170.
        let veil = if format.has_srgb_suffix() { 170 } else { 102 };
        assert_near(
            format,
            program.read(&view),
            [ORANGE, [veil, veil, 255, 255], [0, 0, 255, 255]],
        );
        program.renderer.copy_to(&view, format).unwrap();
        assert_near(format, program.read(&view), [ORANGE, [102; 4], [0; 4]]);
    }
}

#[test]
#[ignore = "needs an adapter"]
fn a_floating_point_texture_gets_linear_light_and_a_ten_bit_one_srgb() {
    let mut program = Program::new();
    let mut first_word = |format| {
        let view = program.blue(format);
        program.renderer.copy_to(&view, format).unwrap();
        u32::from_le_bytes(program.read(&view)[0])
    };
    let green = first_word(TextureFormat::Rgba16Float) >> 16;
    let green = f32::from_bits((green << 13) + ((127 - 15) << 23));
    assert!((green - 0.2232).abs() < 0.001, "{green}");
    let green = first_word(TextureFormat::Rgb10a2Unorm) >> 10 & 1023;
    assert!(green.abs_diff(130 * 1023 / 255) <= 1, "{green}");
}

#[test]
#[ignore = "needs an adapter"]
fn a_multisampled_texture_can_be_drawn_on() {
    let (mut program, format) = (Program::new(), TextureFormat::Rgba8Unorm);
    let (samples, resolved) = (
        program.texture(format, 4, TextureUsages::RENDER_ATTACHMENT),
        program.blue(format),
    );
    program.renderer.copy_to(&samples, format).unwrap();
    program.run_pass(&samples, Some(&resolved), wgpu::LoadOp::Load);
    assert_near(format, program.read(&resolved), [ORANGE, [102; 4], [0; 4]]);
}

#[test]
#[ignore = "needs an adapter"]
fn a_view_that_cannot_be_drawn_on_is_an_error_and_the_frame_is_kept() {
    let (mut program, format) = (Program::new(), TextureFormat::Rgba8Unorm);
    let (good, unfit) = (
        program.blue(format),
        program.texture(format, 1, TextureUsages::TEXTURE_BINDING),
    );
    for (view, format, word) in [
        (&unfit, format, "RENDER_ATTACHMENT"),
        (&good, TextureFormat::Bgra8Unorm, "Bgra8Unorm"),
        (&good, TextureFormat::Depth32Float, "Depth32Float"),
    ] {
        let refusal = program
            .renderer
            .copy_to(view, format)
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(word), "{refusal}");
    }
    program.renderer.copy_to(&good, format).unwrap();
    assert_eq!(program.read(&good)[0], ORANGE);
}
