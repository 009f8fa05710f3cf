//! What reaches the screen.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use stage_core::Color;
use stage_core::glam::{UVec2, uvec2};
use stage_host::Request;
use stage_input::Event;
use stage_render_soft::SoftRenderer;
use stage_render_soft::suite::{self, SIZE};
use stage_render_wgpu::WgpuHost;
use stage_render_wgpu::wgpu::{self, CurrentSurfaceTexture};

use super::desktop::eventually;
use super::in_child;
use super::puppet::{PINK, drive, drive_with, settings};

#[test]
#[ignore = "needs a display"]
fn the_suite_passes_on_the_windows_device_and_the_screen_shows_its_scenes() {
    in_child(&[], || {
        drive(|remote| {
            let corner = remote.appear();
            remote
                .draw(|renderer| suite::check_all(renderer).map_err(|report| report.to_string()))
                .unwrap();
            // Those frames were offscreen.
            remote.see(PINK, SIZE);
            let mut shown = 0;
            for scene in suite::all_scenes().step_by(4) {
                let last = scene
                    .pictures(&mut SoftRenderer::new())
                    .unwrap()
                    .pop()
                    .unwrap();
                // A screen has no alpha.
                if last.pixels().iter().all(|pixel| pixel[3] == 255) {
                    remote.draw(|renderer| scene.show(renderer)).unwrap();
                    eventually(|| scene.check_last(&remote.desktop.capture(corner, SIZE)));
                    shown += 1;
                }
            }
            assert!(shown >= 8, "{shown}");
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_picture_is_shown_once_a_failing_surface_has_recovered() {
    type Fault = fn(&mut UVec2) -> Option<CurrentSurfaceTexture>;
    const FAULTS: [Fault; 6] = [
        |_| Some(CurrentSurfaceTexture::Lost),
        |_| Some(CurrentSurfaceTexture::Outdated),
        |_| Some(CurrentSurfaceTexture::Timeout),
        |_| Some(CurrentSurfaceTexture::Occluded),
        |_| Some(CurrentSurfaceTexture::Validation),
        |size| {
            size.y = 0;
            None
        },
    ];
    in_child(&[], || {
        let due = Arc::new(Mutex::new(VecDeque::<Fault>::new()));
        let to_host = Arc::clone(&due);
        let host = WgpuHost::new()
            .with_surface_faults(move |size| to_host.lock().unwrap().pop_front()?(size));
        let outcome = drive_with(host, settings(), |remote| {
            remote.appear();
            for (fault, green) in FAULTS.into_iter().zip(1..) {
                due.lock().unwrap().extend([fault; 5]);
                let color = Color::from_bytes([250, 30 * green, 7, 255]);
                remote.paint(color);
                remote.see(color, SIZE);
                assert!(due.lock().unwrap().is_empty());
            }
        });
        outcome.unwrap();
    });
}

#[test]
#[ignore = "needs a display"]
fn the_picture_follows_resizes_and_fullscreen_and_back() {
    in_child(&[], || {
        drive(|remote| {
            remote.appear();
            for size in [uvec2(300, 40), uvec2(33, 301), uvec2(150, 100)] {
                remote.ask(Request::Size(size));
                remote.until(&Event::Resized(size.as_vec2()));
            }
            for (fullscreen, size) in [(true, remote.desktop.size), (false, uvec2(150, 100))] {
                remote.ask(Request::Fullscreen(fullscreen));
                remote.until(&Event::FullscreenChanged(fullscreen));
                eventually(|| {
                    Some(remote.size())
                        .filter(|&known| known == size)
                        .ok_or(size)
                });
                remote.see(PINK, size);
            }
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn an_overlay_draws_over_the_game_with_a_pipeline_of_its_own() {
    const SHADER: wgpu::ShaderModuleDescriptor<'_> = wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(std::borrow::Cow::Borrowed(
            "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
                return vec4(f32(i & 1) * 4.0 - 1.0, f32(i & 2) * 2.0 - 1.0, 0.0, 1.0);
            }
            @fragment fn paint() -> @location(0) vec4f { return vec4(0.2, 1.0, 0.4, 1.0); }",
        )),
    };
    in_child(&[], || {
        let mut pipeline = None;
        let host = WgpuHost::new().overlay(move |overlay| {
            let pipeline = pipeline.get_or_insert_with(|| {
                let module = &overlay.device.create_shader_module(SHADER);
                let options = wgpu::PipelineCompilationOptions::default;
                overlay
                    .device
                    .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                        vertex: wgpu::VertexState {
                            module,
                            entry_point: None,
                            compilation_options: options(),
                            buffers: &[],
                        },
                        fragment: Some(wgpu::FragmentState {
                            module,
                            entry_point: None,
                            compilation_options: options(),
                            targets: &[Some(overlay.format.into())],
                        }),
                        label: None,
                        layout: None,
                        cache: None,
                        depth_stencil: None,
                        multiview_mask: None,
                        primitive: Default::default(),
                        multisample: Default::default(),
                    })
            });
            let width = overlay.size.x;
            let mut pass = overlay.begin_pass();
            pass.set_pipeline(pipeline);
            pass.set_scissor_rect(0, 0, width, 28);
            pass.draw(0..3, 0..1);
        });
        let outcome = drive_with(host, settings(), |remote| {
            remote.paint(PINK);
            remote.see(Color::hex(0x33ff66), uvec2(SIZE.x, 28));
            remote.see(PINK, SIZE - uvec2(0, 28));
        });
        outcome.unwrap();
    });
}
