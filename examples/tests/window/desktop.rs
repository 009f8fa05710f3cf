//! Drives a window from outside, with xdotool and ImageMagick.

use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use stage::tree::Image;

/// Tries, a twentieth of a second apart, before a wait is taken for a hang.
const PATIENCE: usize = 600;

pub(crate) struct Open {
    child: Child,
    id: String,
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let pause = || sleep(Duration::from_millis(50));
    (0..PATIENCE)
        .find_map(|_| {
            attempt().or_else(|| {
                pause();
                None
            })
        })
        .unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

fn xdotool(line: &str) -> String {
    let output = Command::new("xdotool")
        .args(line.split_whitespace())
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

impl Open {
    pub(crate) fn new(title: &str, command: &mut Command) -> Self {
        let mut open = Self {
            child: command.spawn().unwrap(),
            id: String::new(),
        };
        open.id = eventually("the window", || {
            Some(xdotool(&format!("search --onlyvisible --name ^{title}$")))
                .filter(|id| !id.is_empty())
        });
        open.send(&format!("windowfocus --sync {}", open.id));
        open
    }

    pub(crate) fn send(&self, line: &str) {
        xdotool(line);
    }

    pub(crate) fn point_at(&self, x: u32, y: u32) {
        self.send(&format!("mousemove --window {} {x} {y}", self.id));
    }

    pub(crate) fn resize(&self, width: u32, height: u32) {
        self.send(&format!("windowsize {} {width} {height}", self.id));
    }

    /// The first picture of the window that passes `test`.
    pub(crate) fn wait_for(&mut self, what: &str, test: impl Fn(&Image) -> bool) -> Image {
        eventually(what, || {
            assert_eq!(
                self.child.try_wait().unwrap(),
                None,
                "it ended while we waited for {what}"
            );
            let png = Command::new("import")
                .args(["-window", &self.id, "png24:-"])
                .output()
                .unwrap()
                .stdout;
            stage::assets::decode_image(&png, &Default::default())
                .ok()
                .filter(&test)
        })
    }

    pub(crate) fn exit_code(&mut self) -> i32 {
        eventually("it to end", || self.child.try_wait().unwrap())
            .code()
            .unwrap()
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
