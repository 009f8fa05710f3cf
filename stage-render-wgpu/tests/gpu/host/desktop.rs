//! Looks at the X server's screen, and works its keyboard and mouse.

use std::process::Command;
use std::time::{Duration, Instant};

use stage_core::Image;
use stage_core::glam::{UVec2, uvec2};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

/// Only a failing test waits this long.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn is_wayland() -> bool {
    std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}

/// What a command prints. Its words are parted by spaces.
pub(super) fn run(line: &str) -> String {
    let mut words = line.split(' ');
    let output = Command::new(words.next().unwrap())
        .args(words)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{line}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap().trim().into()
}

pub(super) fn xdotool(line: &str) -> String {
    run(&format!("xdotool {line}"))
}

/// Takes the mouse out of the picture, and gives weston the keyboard.
pub(super) fn prepare() {
    let far = Desktop::new().size - 1;
    xdotool(&format!("mousemove {} {}", far.x, far.y));
    if is_wayland() {
        eventually(|| {
            let focus = "search --onlyvisible --class weston windowfocus --sync";
            let status = Command::new("xdotool")
                .args(focus.split(' '))
                .status()
                .unwrap();
            status.success().then_some(()).ok_or("weston has no window")
        });
    }
}

#[track_caller]
pub(super) fn eventually<T, E: std::fmt::Debug>(mut attempt: impl FnMut() -> Result<T, E>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Ok(found) => return found,
            Err(why) => assert!(started.elapsed() < PATIENCE, "gave up: {why:?}"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub(super) struct Desktop {
    pub(super) server: RustConnection,
    pub(super) root: u32,
    /// The part of the screen where a window can be.
    pub(super) size: UVec2,
}

impl Desktop {
    pub(super) fn new() -> Self {
        let (server, screen) = x11rb::connect(None).unwrap();
        let screen = &server.setup().roots[screen];
        let whole = uvec2(
            screen.width_in_pixels.into(),
            screen.height_in_pixels.into(),
        );
        let (root, size) = (
            screen.root,
            if is_wayland() { uvec2(800, 600) } else { whole },
        );
        Self { server, root, size }
    }

    pub(super) fn capture(&self, corner: UVec2, size: UVec2) -> Image {
        let mut bytes = self.bgrx(corner, size);
        for pixel in bytes.as_chunks_mut().0 {
            *pixel = [pixel[2], pixel[1], pixel[0], 255];
        }
        Image::from_rgba(size, bytes).unwrap()
    }

    /// The first pixel, in reading order, whose red, green and blue pass `test`.
    pub(super) fn find(&self, test: impl Fn([u8; 3]) -> bool) -> Option<UVec2> {
        let bytes = self.bgrx(UVec2::ZERO, self.size);
        let index = (bytes.as_chunks().0.iter())
            .position(|&[blue, green, red, _]| test([red, green, blue]))?
            as u32;
        Some(uvec2(index % self.size.x, index / self.size.x))
    }

    fn bgrx(&self, corner: UVec2, size: UVec2) -> Vec<u8> {
        let (x, y, width, height) = (
            corner.x as i16,
            corner.y as i16,
            size.x as u16,
            size.y as u16,
        );
        let request =
            (self.server).get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, !0);
        request.unwrap().reply().unwrap().data
    }
}
