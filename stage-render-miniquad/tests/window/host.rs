//! `GlHost` on the suite for hosts.

use stage_host::suite::{self, Case, Xdotool};
use stage_render_miniquad::GlHost;

use crate::desktop::window_manager;
use crate::harness::in_child;

const CASE: &str = "STAGE_HOST_CASE";

fn check_case(host: GlHost) {
    let name = std::env::var(CASE).unwrap();
    let case = Case::ALL.iter().find(|case| format!("{case:?}") == name);
    suite::check(*case.unwrap(), host, Xdotool).unwrap();
}

#[test]
#[ignore = "needs a display"]
fn the_gl_host_passes_the_suite() {
    // The close button needs one.
    let _manager = window_manager();
    for case in Case::ALL {
        in_child(
            &[(CASE, &format!("{case:?}"))],
            || check_case(GlHost::new()),
        );
    }
}

#[test]
#[ignore = "needs a display"]
#[cfg(feature = "soft")]
fn the_software_host_shows_its_pictures() {
    for case in ["Draws", "Changes"] {
        in_child(&[(CASE, case)], || check_case(GlHost::software()));
    }
}
