//! Changes to the X server that all the tests share, each undone when its test ends, however it ends.

use std::process::{Child, Command, Stdio};

use stage_core::glam::{UVec2, uvec2};

use crate::harness::{eventually, is_child, output};

/// Runs a line of words, and returns what it prints.
pub(crate) fn run(line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().collect();
    String::from_utf8(output(words[0], &words[1..])).unwrap()
}

pub(crate) fn screen_size() -> UVec2 {
    let line = run("xdotool getdisplaygeometry");
    let (width, height) = line.trim().split_once(' ').unwrap();
    uvec2(width.parse().unwrap(), height.parse().unwrap())
}

/// Runs this line when the test's first process drops it.
pub(crate) struct Afterwards(pub(crate) &'static str);

impl Drop for Afterwards {
    fn drop(&mut self) {
        if !is_child() {
            run(self.0);
        }
    }
}

/// A program that does not outlive its test.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        // On this signal openbox takes its properties off the root window, where later tests would find them.
        Command::new("sh")
            .args(["-c", "kill $0", &self.0.id().to_string()])
            .status()
            .ok();
        self.0.wait().ok();
    }
}

/// Starts a window manager, in the test's first process.
pub(crate) fn window_manager() -> Option<Running> {
    (!is_child()).then(|| {
        // This is the last property that it sets, and it leaves that one behind.
        run("xprop -root -remove _NET_WORKAREA");
        let mut openbox = Command::new("openbox");
        let openbox = Running(
            openbox
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        eventually("openbox", || run("xprop -root _NET_WORKAREA").contains('='));
        openbox
    })
}
