//! `GlHost` on the suite for hosts.

use std::process::{Child, Command};

use stage_host::suite::{self, Case, Xdotool};
use stage_render_miniquad::GlHost;

use crate::harness::in_child;

const CASE: &str = "STAGE_HOST_CASE";

struct WindowManager(Child);

impl WindowManager {
    fn start() -> Self {
        let manager = Self(Command::new("openbox").spawn().unwrap());
        let is_ready = || {
            Command::new("xdotool")
                .arg("get_num_desktops")
                .output()
                .unwrap()
                .status
                .success()
        };
        assert!((0..10_000).any(|_| is_ready()));
        manager
    }
}

impl Drop for WindowManager {
    fn drop(&mut self) {
        // On this signal it takes its properties off the root window, where later tests would find them.
        Command::new("kill")
            .arg(self.0.id().to_string())
            .status()
            .ok();
        self.0.wait().ok();
    }
}

fn check_case(host: GlHost) {
    let name = std::env::var(CASE).unwrap();
    let case = Case::ALL.iter().find(|case| format!("{case:?}") == name);
    suite::check(*case.unwrap(), host, Xdotool).unwrap();
}

#[test]
#[ignore = "needs a display"]
fn the_gl_host_passes_the_suite() {
    // The close button needs one.
    let _manager = std::env::var_os(CASE).is_none().then(WindowManager::start);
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
