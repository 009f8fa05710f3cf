//! The host in a real window.
//!
//! `DISPLAY` is an X server of the tests' own, with openbox. If `WAYLAND_DISPLAY` is set, the window
//! opens there, and that is a weston whose screen is a window of the X server.

mod conformance;
mod desktop;
mod life;
mod puppet;
mod showing;
mod wayland;
mod x11;

use std::env;
use std::process::Command;

/// Runs `test` in a process of its own, as a process can open only one window.
fn in_child(variables: &[(&str, &str)], test: impl FnOnce()) {
    in_children(1, variables, |_| test());
}

/// The same for each of so many cases.
fn in_children(count: usize, variables: &[(&str, &str)], test: impl FnOnce(usize)) {
    const CASE: &str = "STAGE_WGPU_TEST_CASE";
    if let Ok(case) = env::var(CASE) {
        return test(case.parse().unwrap());
    }
    let name = std::thread::current().name().unwrap().to_owned();
    for case in 0..count {
        desktop::prepare();
        let mut child = Command::new("timeout");
        child
            .args(["--kill-after=5", "300"])
            .arg(env::current_exe().unwrap());
        child.args([&name, "--exact", "--ignored", "--nocapture"]);
        child
            .env(CASE, case.to_string())
            .env("WINIT_X11_SCALE_FACTOR", "1");
        let output = child.envs(variables.iter().copied()).output().unwrap();
        let [out, err] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        assert!(
            output.status.success() && out.contains("1 passed"),
            "case {case}, {}:\n{out}{err}",
            output.status
        );
    }
}
