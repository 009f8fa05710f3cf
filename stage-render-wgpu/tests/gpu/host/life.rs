//! How a run fails to start, and how it ends.

use std::panic;

use stage_host::{HostError, WindowSettings, WindowSize};
use stage_render_wgpu::WgpuHost;
use stage_render_wgpu::wgpu::CurrentSurfaceTexture;

use super::in_child;
use super::puppet::{Remote, drive, drive_with, settings};

fn draw_until_the_end(remote: &Remote) {
    while remote.try_in_frame(|_, _| ()).is_some() {}
}

fn refusal(settings: WindowSettings) -> String {
    match drive_with(WgpuHost::new(), settings, draw_until_the_end) {
        Err(HostError::NoWindow(message)) => message,
        other => panic!("{other:?}"),
    }
}

#[test]
#[ignore = "needs a display"]
fn no_adapter_is_a_clear_error() {
    in_child(&[("VK_ICD_FILENAMES", "/nowhere.json")], || {
        let message = refusal(settings());
        assert!(
            message.starts_with("cannot open a window: found no graphics adapter; install"),
            "{message}"
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn no_display_is_a_clear_error() {
    struct Idle;

    impl stage_host::Guest for Idle {
        fn push(&mut self, _: stage_input::Event) {}

        fn frame(
            &mut self,
            _: std::time::Duration,
            _: &mut dyn stage_core::Renderer,
        ) -> Result<bool, HostError> {
            panic!("a frame came with no window")
        }

        fn is_over(&self) -> bool {
            false
        }
    }

    in_child(&[("DISPLAY", ""), ("WAYLAND_DISPLAY", "")], || {
        let error =
            stage_host::Host::run(WgpuHost::new(), stage_host::Driver::new(Idle)).unwrap_err();
        let message = error.to_string();
        assert!(
            matches!(error, HostError::NoWindow(_))
                && message.contains("DISPLAY")
                && !message.contains(".rs"),
            "{message}"
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn a_window_of_no_size_and_a_second_window_are_refused() {
    in_child(&[], || {
        let size = WindowSize::Points(stage_core::glam::uvec2(0, 9));
        assert!(refusal(WindowSettings { size, ..settings() }).contains("0x9"));
        drive(|remote| _ = remote.appear());
        assert!(refusal(settings()).contains("one window"));
    });
}

#[test]
#[ignore = "needs a display"]
fn a_panic_in_the_middle_of_a_frame_reaches_the_caller() {
    in_child(&[], || {
        let panicked = panic::catch_unwind(|| {
            drive(|remote| {
                remote.appear();
                remote.try_in_frame(|_, renderer| {
                    renderer.begin_frame(&crate::offscreen()).unwrap();
                    panic::resume_unwind(Box::new(7_u8))
                });
            });
        });
        assert_eq!(panicked.unwrap_err().downcast_ref(), Some(&7_u8));
    });
}

#[test]
#[ignore = "needs a display"]
fn a_surface_that_stays_lost_ends_the_run() {
    in_child(&[], || {
        let host = WgpuHost::new().with_surface_faults(|_| Some(CurrentSurfaceTexture::Lost));
        let message = drive_with(host, settings(), draw_until_the_end)
            .unwrap_err()
            .to_string();
        assert_eq!(
            message,
            "the window takes no more pictures: its surface was lost"
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn an_overlays_mistake_ends_the_run_in_wgpus_words() {
    in_child(&[], || {
        let host = WgpuHost::new().overlay(|overlay| overlay.begin_pass().draw(0..3, 0..1));
        let message = drive_with(host, settings(), draw_until_the_end)
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with("cannot draw in the window") && message.contains("pipeline"),
            "{message}"
        );
    });
}
