//! Drives a window from outside, with xdotool and ImageMagick.

use std::process::Command;

use stage::tree::Image;

use crate::support::{Running, eventually};

pub(crate) struct Open {
    pub(crate) game: Running,
    id: String,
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
            game: Running::start(command),
            id: String::new(),
        };
        open.id = eventually("the window", || {
            Some(xdotool(&format!("search --onlyvisible --name ^{title}$")))
                .filter(|id| !id.is_empty())
        });
        open.focus(true);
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

    /// Gives it the keyboard, or takes that away.
    pub(crate) fn focus(&self, focused: bool) {
        if focused {
            self.send(&format!("windowfocus --sync {}", self.id));
        } else {
            self.send("search --maxdepth 0 --name ^$ windowfocus %1");
        }
    }

    pub(crate) fn close(&self) {
        crate::x11::ask_to_close(self.id.parse().unwrap());
    }

    /// The first picture of the window that passes `test`.
    pub(crate) fn wait_for(&mut self, what: &str, test: impl Fn(&Image) -> bool) -> Image {
        eventually(what, || {
            assert_eq!(
                self.game.status(),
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
        self.game.end().code().unwrap()
    }
}
