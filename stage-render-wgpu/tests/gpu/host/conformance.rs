//! The suite that checks any host.

use stage_core::glam::UVec2;
use stage_host::suite::{self, Action, Case, Player, Xdotool};
use stage_input::{Key, MouseButton};
use stage_render_wgpu::WgpuHost;

use super::desktop::{Desktop, is_wayland, xdotool};
use super::in_children;

/// Works a window inside weston, which X knows nothing of. It is the only thing in colour there.
struct InWeston {
    desktop: Desktop,
}

impl InWeston {
    fn corner(&self) -> Option<UVec2> {
        self.desktop
            .find(|[red, green, blue]| red != green || green != blue)
    }
}

impl Player for InWeston {
    fn act(&mut self, _: &str, action: Action) -> Result<(), String> {
        let corner = self.corner().ok_or("weston shows no window")?;
        let line = match action {
            // A new window has it.
            Action::Focus => return Ok(()),
            Action::MoveMouse(pixel) => {
                format!("mousemove {} {}", corner.x + pixel.x, corner.y + pixel.y)
            }
            Action::Tap(Key::Up) => "key Up".into(),
            Action::Tap(key) => format!("key {}", key.name().to_lowercase()),
            // The button is at the right end of the title bar, which lies above the window's 240 pixels.
            Action::Close => format!(
                "mousemove {} {} click 1 mousemove_relative 0 30",
                corner.x + 228,
                corner.y - 12
            ),
            Action::Click(MouseButton::Left) => "click 1".into(),
            Action::Click(MouseButton::Right) => "click 3".into(),
            Action::Click(MouseButton::Back) => "click 8".into(),
            Action::Click(MouseButton::Forward) => "click 9".into(),
            Action::ScrollUp => "click 4".into(),
            other => return Err(format!("cannot do {other:?}")),
        };
        xdotool(&line);
        Ok(())
    }

    fn look(&mut self, _: &str, pixel: UVec2) -> Result<Option<[u8; 3]>, String> {
        let seen = self
            .corner()
            .map(|corner| self.desktop.capture(corner + pixel, UVec2::ONE));
        Ok(seen.and_then(|seen| seen.bytes().first_chunk().copied()))
    }
}

#[test]
#[ignore = "needs a display"]
fn the_suite_for_hosts_passes() {
    in_children(Case::ALL.len(), &[], |index| {
        let (case, host) = (Case::ALL[index], WgpuHost::new());
        let verdict = match is_wayland() {
            true => suite::check(
                case,
                host,
                InWeston {
                    desktop: Desktop::new(),
                },
            ),
            false => suite::check(case, host, Xdotool),
        };
        verdict.unwrap_or_else(|fault| panic!("{fault}"));
    });
}
