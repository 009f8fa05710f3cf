use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use stage_core::glam::{UVec2, uvec2, vec2};
use stage_core::{Color, Image};
use stage_render_miniquad::Event::*;
use stage_render_miniquad::{Event, Key, MouseButton, WindowError, WindowOptions};
use stage_render_soft::suite;

use crate::harness::{Remote, all_of, drive, fill, in_child, options};

fn with_remote(script: fn(&Remote)) {
    drive(options(), |window| fill(window, Color::BLUE), script);
}

/// The events that some commands cause, but for repeats, which depend on time.
fn caused_by(remote: &Remote, commands: &str) -> Vec<Event> {
    remote.xdotool(&format!("{commands} key F1"));
    let mut events = remote.events_until(KeyUp(Key::F1));
    events.retain(|event| !matches!(event, KeyDown(Key::F1) | KeyRepeat(_)));
    events
}

#[test]
#[ignore = "needs a display"]
fn keys_and_text_arrive() {
    in_child(&[], || {
        with_remote(|remote| {
            let texts = |commands| -> String {
                let text = |event| {
                    if let Text(character) = event {
                        Some(character)
                    } else {
                        None
                    }
                };
                caused_by(remote, commands)
                    .into_iter()
                    .filter_map(text)
                    .collect()
            };
            assert_eq!(
                caused_by(remote, "key Up"),
                [KeyDown(Key::Up), KeyUp(Key::Up)]
            );
            assert_eq!(
                caused_by(remote, "key 7"),
                [Text('7'), KeyDown(Key::Digit7), KeyUp(Key::Digit7)]
            );
            assert_eq!(
                texts("key H i space Return BackSpace Escape ctrl+c exclam"),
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
                caused_by(remote, "mousemove --window WINDOW 50 60"),
                [MouseMove(vec2(50.0, 60.0))]
            );
            for (number, button) in [
                (1, MouseButton::Left),
                (2, MouseButton::Middle),
                (3, MouseButton::Right),
            ] {
                assert_eq!(
                    caused_by(remote, &format!("click {number}")),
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
                caused_by(remote, "click 4 click 5 click 6 click 7"),
                notches.map(Wheel)
            );
            assert_eq!(caused_by(remote, "mousemove 600 400"), [MouseLeave]);
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_key_released_out_of_focus_is_pressed_anew() {
    in_child(&[], || {
        with_remote(|remote| {
            assert_eq!(caused_by(remote, "keydown Right"), [KeyDown(Key::Right)]);
            // The first window that a search finds is the root.
            remote.xdotool("search --maxdepth 0 --name ^$ windowfocus %1 keyup Right");
            assert!(!remote.events_until(FocusLost).contains(&KeyUp(Key::Right)));
            let events = caused_by(remote, "windowfocus --sync WINDOW key Right");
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
fn the_window_draws_on_after_leaving_fullscreen() {
    in_child(&[], || {
        let icon = Image::filled(uvec2(5, 90), Color::RED).ok();
        drive(
            WindowOptions { icon, ..options() },
            |window| fill(window, Color::BLUE),
            |remote| {
                for fullscreen in [true, false] {
                    remote.ask(move |window| {
                        window.set_fullscreen(fullscreen);
                        window.set_cursor_visible(!fullscreen);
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
                    caused_by(remote, "key a sleep 0.2 key b");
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
