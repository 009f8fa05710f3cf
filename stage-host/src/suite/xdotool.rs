use std::process::{Command, Output};

use stage_core::glam::UVec2;
use stage_input::{Key, MouseButton};

use super::{Action, Player};

/// A [`Player`] for X11. It runs `xdotool`, and ImageMagick's `import`.
///
/// It takes over the keyboard and the mouse, so give it a server of its own, such as Xvfb. It closes a
/// window with Alt+F4, so [`Case::Closes`](super::Case::Closes) also needs a window manager such as openbox.
#[derive(Clone, Copy, Debug, Default)]
pub struct Xdotool;

impl Player for Xdotool {
    fn act(&mut self, title: &str, action: Action) -> Result<(), String> {
        let window = find(title)?.ok_or_else(|| format!("no window is titled {title:?}"))?;
        let words = match action {
            Action::Focus => format!("windowfocus {window}"),
            Action::Tap(Key::Space) => "key space".into(),
            Action::Tap(key) if key.name().len() == 1 => {
                format!("key {}", key.name().to_lowercase())
            }
            Action::Tap(key) => format!("key {key}"),
            Action::MoveMouse(UVec2 { x, y }) => format!("mousemove --window {window} {x} {y}"),
            Action::Click(MouseButton::Left) => "click 1".into(),
            Action::Click(MouseButton::Middle) => "click 2".into(),
            Action::Click(MouseButton::Right) => "click 3".into(),
            Action::Click(MouseButton::Back) => "click 8".into(),
            Action::Click(MouseButton::Forward) => "click 9".into(),
            Action::Click(other) => return Err(format!("X11 has no button {other:?}")),
            Action::ScrollUp => "click 4".into(),
            Action::Close => "key alt+F4".into(),
        };
        let output = run("xdotool", words.split(' '))?;
        let said = String::from_utf8_lossy(&output.stderr);
        let failed = || format!("`xdotool {words}` failed: {}", said.trim());
        output.status.success().then_some(()).ok_or_else(failed)
    }

    fn look(&mut self, title: &str, UVec2 { x, y }: UVec2) -> Result<Option<[u8; 3]>, String> {
        let Some(window) = find(title)? else {
            return Ok(None);
        };
        let words = format!("-silent -window {window} -crop 1x1+{x}+{y} -depth 8 rgb:-");
        Ok(run("import", words.split(' '))?.stdout.try_into().ok())
    }
}

fn find(title: &str) -> Result<Option<u64>, String> {
    let is_special = |c: char| "\\.[]()*+?{}|^$".contains(c);
    let escaped = title
        .chars()
        .flat_map(|c| is_special(c).then_some('\\').into_iter().chain([c]));
    let pattern = format!("^{}$", String::from_iter(escaped));
    let output = run("xdotool", ["search", "--onlyvisible", "--name", &pattern])?;
    let ids = String::from_utf8_lossy(&output.stdout);
    Ok(ids.lines().next().and_then(|id| id.parse().ok()))
}

fn run<'a>(program: &str, words: impl IntoIterator<Item = &'a str>) -> Result<Output, String> {
    let output = Command::new(program).args(words).output();
    output.map_err(|cause| format!("cannot start {program}: {cause}"))
}
