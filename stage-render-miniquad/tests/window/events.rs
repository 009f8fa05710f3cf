use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use stage_core::glam::{UVec2, uvec2, vec2};
use stage_core::{Color, Image};
use stage_render_miniquad::Event::*;
use stage_render_miniquad::{Key, MouseButton, WindowError, WindowOptions};
use stage_render_soft::suite;

use crate::desktop::screen_size;
use crate::harness::{all_of, drive, eventually, fill, in_child, options, with_remote};

#[test]
#[ignore = "needs a display"]
fn keys_and_text_arrive() {
    in_child(&[], || {
        with_remote(|remote| {
            assert_eq!(
                remote.caused_by("key Up"),
                [KeyDown(Key::Up), KeyUp(Key::Up)]
            );
            assert_eq!(
                remote.caused_by("key 7"),
                [Text('7'), KeyDown(Key::Digit7), KeyUp(Key::Digit7)]
            );
            assert_eq!(
                remote.typed_by("key H i space Return BackSpace Escape ctrl+c exclam"),
                "Hi !"
            );
            remote.xdotool("keydown Left");
            assert_eq!(
                remote.events_until(KeyRepeat(Key::Left)),
                [KeyDown(Key::Left)]
            );
            remote.xdotool("keyup Left");
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn the_mouse_and_its_wheel_arrive() {
    in_child(&[], || {
        with_remote(|remote| {
            assert_eq!(
                remote.caused_by("mousemove --window WINDOW 50 60"),
                [MouseMove(vec2(50.0, 60.0))]
            );
            for (number, button) in [
                (1, MouseButton::Left),
                (2, MouseButton::Middle),
                (3, MouseButton::Right),
                (8, MouseButton::Back),
                (9, MouseButton::Forward),
            ] {
                assert_eq!(
                    remote.caused_by(&format!("click {number}")),
                    [MouseDown(button), MouseUp(button)]
                );
            }
            let notches = [
                vec2(0.0, 1.0),
                vec2(0.0, -1.0),
                vec2(-1.0, 0.0),
                vec2(1.0, 0.0),
            ];
            assert_eq!(
                remote.caused_by("click 4 click 5 click 6 click 7"),
                notches.map(Wheel)
            );
            assert_eq!(remote.caused_by("mousemove 600 400"), [MouseLeave]);
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_key_released_out_of_focus_is_pressed_anew() {
    in_child(&[], || {
        with_remote(|remote| {
            assert_eq!(remote.caused_by("keydown Right"), [KeyDown(Key::Right)]);
            remote.unfocus();
            remote.xdotool("keyup Right");
            assert!(!remote.events_until(FocusLost).contains(&KeyUp(Key::Right)));
            let events = remote.caused_by("windowfocus --sync WINDOW key Right");
            assert_eq!(
                events,
                [FocusGained, KeyDown(Key::Right), KeyUp(Key::Right)]
            );
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_resize_arrives_and_the_picture_follows() {
    in_child(&[], || {
        with_remote(|remote| {
            remote.xdotool("windowsize WINDOW 300 200");
            remote.events_until(Resized(vec2(300.0, 200.0)));
            assert_eq!(
                remote.ask(|window| (window.pixel_size(), window.dpi_scale())),
                (uvec2(300, 200), 1.0)
            );
            remote.expect_on_screen(uvec2(300, 200), all_of(Color::BLUE));

            assert_eq!(
                remote.ask(|window| window.set_size(UVec2::ZERO)),
                Err(WindowError::BadSize(UVec2::ZERO))
            );
            remote.ask(|window| window.set_size(uvec2(64, 48))).unwrap();
            remote.events_until(Resized(vec2(64.0, 48.0)));
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn with_no_window_manager_it_covers_the_screen_and_comes_back() {
    in_child(&[], || {
        let icon = Image::filled(uvec2(5, 90), Color::RED).ok();
        drive(
            WindowOptions { icon, ..options() },
            |window| fill(window, Color::BLUE),
            |remote| {
                for (fullscreen, size) in [(true, screen_size()), (false, suite::SIZE)] {
                    remote.ask(move |window| window.set_fullscreen(fullscreen));
                    remote.events_until(FullscreenChanged(fullscreen));
                    eventually("the size", || {
                        remote.ask(|window| window.pixel_size()) == size
                    });
                    assert_eq!(remote.ask(|window| window.is_fullscreen()), fullscreen);
                }
                remote.xdotool("search --sync --onlyvisible --class ^stage$");
                remote.expect_on_screen(suite::SIZE, all_of(Color::BLUE));
            },
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn on_demand_a_frame_comes_only_when_asked_for() {
    in_child(&[], || {
        let frames = Arc::new(AtomicU32::new(0));
        let counter = Arc::clone(&frames);
        let shade = |frames: u32| Color::hex(frames * 0x10);
        let options = WindowOptions {
            draw_on_demand: true,
            ..options()
        };
        drive(
            options,
            move |window| fill(window, shade(counter.fetch_add(1, Ordering::SeqCst) + 1)),
            move |remote| {
                let expect_frames = |count, size| {
                    remote.expect_on_screen(size, all_of(shade(count)));
                    remote.caused_by("key a sleep 0.2 key b");
                    assert_eq!(frames.load(Ordering::SeqCst), count);
                };
                expect_frames(1, suite::SIZE);
                remote.post(|window| window.request_frame());
                remote.xdotool("key c");
                expect_frames(2, suite::SIZE);
                remote.xdotool("windowsize WINDOW 100 90");
                remote.events_until(Resized(vec2(100.0, 90.0)));
                expect_frames(3, uvec2(100, 90));
            },
        );
    });
}
