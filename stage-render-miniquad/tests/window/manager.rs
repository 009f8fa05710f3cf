//! What a window tells its desktop, and hears from it.

use stage_core::Color;
use stage_core::glam::{UVec2, uvec2};
use stage_render_miniquad::Event::*;
use stage_render_miniquad::{Request, WindowOptions};
use stage_render_soft::suite;

use crate::desktop::{Afterwards, run, screen_size, window_manager};
use crate::harness::{Remote, drive, eventually, fill, in_child, options};
use crate::xlib::Client;

const NO_RESOURCES: Afterwards = Afterwards("xprop -root -remove RESOURCE_MANAGER");

fn open(options: WindowOptions, script: fn(&Remote)) {
    drive(options, |window| fill(window, Color::BLUE), script);
}

fn expect_size(remote: &Remote, size: UVec2) {
    eventually(&size.to_string(), || {
        remote.ask(|window| window.pixel_size()) == size
    });
}

fn set_dpi(dpi: u32) {
    run(&format!(
        "xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:{dpi}"
    ));
}

#[test]
#[ignore = "needs a display"]
fn the_desktop_sees_the_class_and_a_new_title() {
    in_child(&[], || {
        let app_id = "org.example.Game".into();
        open(
            WindowOptions {
                app_id,
                ..options()
            },
            |remote| {
                remote.apply(Request::Title("Level\n2 – été".into()));
                let said = run(&format!(
                    "env LC_ALL=C.UTF-8 xprop -id {} WM_CLASS _NET_WM_NAME",
                    remote.id
                ));
                assert!(
                    said.contains("\"org.example.Game\"") && said.contains("\"Level 2 – été\""),
                    "{said}"
                );
            },
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn sizes_are_in_points_and_a_new_scale_is_reported() {
    let _undo = NO_RESOURCES;
    in_child(&[], || {
        set_dpi(168);
        let size = uvec2(200, 100);
        open(WindowOptions { size, ..options() }, |remote| {
            let seen = remote.ask(|window| (window.pixel_size(), window.dpi_scale()));
            assert_eq!(seen, (uvec2(350, 175), 1.75));
            set_dpi(192);
            remote.events_until(ScaleChanged(2.0));
            assert_eq!(remote.ask(|window| window.dpi_scale()), 2.0);
            remote.apply(Request::Size(uvec2(60, 50)));
            expect_size(remote, uvec2(120, 100));
            // Doubled, this would not fit.
            remote.apply(Request::Size(screen_size() * 3 / 4));
            expect_size(remote, (screen_size().as_vec2() * 0.9).round().as_uvec2());
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_size_in_pixels_is_not_scaled() {
    let _undo = NO_RESOURCES;
    in_child(&[], || {
        set_dpi(168);
        open(
            WindowOptions {
                size_in_pixels: true,
                ..options()
            },
            |remote| {
                assert_eq!(remote.ask(|window| window.pixel_size()), suite::SIZE);
            },
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn fullscreen_is_read_back_from_the_window_manager_and_a_fixed_size_returns() {
    let _manager = window_manager();
    in_child(&[], || {
        let options = WindowOptions {
            fullscreen: true,
            resizable: false,
            ..options()
        };
        open(options, |remote| {
            expect_size(remote, screen_size());
            // The player leaves by the window manager's own shortcut.
            let player = Client::connect();
            let leave = [0, player.atom(c"_NET_WM_STATE_FULLSCREEN"), 0, 2, 0];
            player.tell(remote.id.parse().unwrap(), true, c"_NET_WM_STATE", leave);
            remote.events_until(FullscreenChanged(false));
            assert!(!remote.ask(|window| window.is_fullscreen()));
            expect_size(remote, suite::SIZE);

            remote
                .ask(|window| window.set_size(uvec2(300, 200)))
                .unwrap();
            expect_size(remote, uvec2(300, 200));
            for (fullscreen, size) in [(true, screen_size()), (false, uvec2(300, 200))] {
                remote.ask(move |window| window.set_fullscreen(fullscreen));
                assert!(
                    !remote
                        .events_until(FullscreenChanged(fullscreen))
                        .contains(&FocusLost)
                );
                expect_size(remote, size);
            }
        });
    });
}
