//! What can be seen only under weston, which draws the cursor into its picture.

use stage_core::glam::uvec2;
use stage_core::{Color, Image};
use stage_host::{CursorImage, Request};
use stage_render_soft::suite::SIZE;

use super::in_child;
use super::puppet::{PINK, drive};

#[test]
#[ignore = "needs a display"]
fn a_cursor_has_the_games_picture_at_its_hotspot_and_can_be_hidden() {
    in_child(&[], || {
        drive(|remote| {
            let (corner, size, color) = (remote.appear(), uvec2(12, 9), Color::hex(0x20e040));
            remote.point_at(corner, uvec2(60, 50));
            let cursor = CursorImage::new(Image::filled(size, color).unwrap(), uvec2(3, 4));
            remote.ask(Request::Cursor(cursor.unwrap().into()));
            remote.ask(Request::CursorVisible(true));
            assert_eq!(remote.see(color, size), corner + uvec2(57, 46));
            remote.ask(Request::CursorVisible(false));
            remote.see(PINK, SIZE);
        });
    });
}
