use std::collections::BTreeSet;

use stage_core::Image;
use stage_core::glam::{uvec2, vec2};
use stage_host::{CursorImage, CursorShape};
use stage_render_miniquad::Event::*;
use stage_render_miniquad::{MouseButton, Request};
use stage_render_soft::suite;

use crate::desktop::run;
use crate::harness::{in_child, with_remote};
use crate::xlib::Client;

fn is_hidden(client: &Client) -> bool {
    client.cursor().pixels.iter().all(|&pixel| pixel == 0)
}

#[test]
#[ignore = "needs a display"]
fn the_cursor_takes_each_shape_and_a_picture_and_keeps_it_while_hidden() {
    in_child(&[], || {
        with_remote(|remote| {
            let client = Client::connect();
            remote.caused_by("mousemove --window WINDOW 20 20");
            let show = |&shape: &CursorShape| {
                remote.apply(Request::Cursor(shape.into()));
                client.cursor()
            };
            let shapes: BTreeSet<_> = CursorShape::ALL.iter().map(show).collect();
            assert_eq!(shapes.len(), CursorShape::ALL.len());

            remote.apply(Request::CursorVisible(false));
            let image =
                Image::from_rgba(uvec2(2, 1), vec![255, 0, 0, 255, 0, 0, 255, 128]).unwrap();
            remote.apply(Request::Cursor(
                CursorImage::new(image, uvec2(1, 0)).unwrap().into(),
            ));
            assert!(is_hidden(&client));
            remote.apply(Request::CursorVisible(true));
            let shown = client.cursor();
            assert_eq!(
                (shown.hotspot, shown.pixels),
                ([1, 0], vec![0xffff0000, 0x80000080])
            );
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_grabbed_mouse_has_motion_with_no_edge_and_is_free_without_the_focus() {
    in_child(&[], || {
        with_remote(|remote| {
            // The window lies in the corner of the screen.
            let x = || -> u32 {
                let location = run("xdotool getmouselocation");
                location[2..location.find(' ').unwrap()].parse().unwrap()
            };
            let client = Client::connect();
            remote.caused_by("mousemove 20 30");
            remote.apply(Request::MouseGrab(true));
            assert!(is_hidden(&client));
            assert_eq!(
                remote.caused_by("mousemove_relative 900 0 mousemove_relative -- 0 -7 click 1"),
                [
                    RawMotion(vec2(900.0, 0.0)),
                    RawMotion(vec2(0.0, -7.0)),
                    MouseDown(MouseButton::Left),
                    MouseUp(MouseButton::Left)
                ]
            );
            assert_eq!(x(), suite::SIZE.x - 1);

            remote.unfocus();
            remote.events_until(FocusLost);
            remote.xdotool("mousemove 600 30");
            assert_eq!(x(), 600);
            remote.caused_by("mousemove 20 30 windowfocus --sync WINDOW");
            assert_eq!(
                remote.caused_by("mousemove_relative 5 5"),
                [RawMotion(vec2(5.0, 5.0))]
            );

            remote.apply(Request::MouseGrab(false));
            assert!(!is_hidden(&client));
            assert_eq!(
                remote.caused_by("mousemove_relative 1 1"),
                [MouseMove(vec2(21.0, 31.0))]
            );
        });
    });
}
