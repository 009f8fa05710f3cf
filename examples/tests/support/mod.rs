//! What the tests with and without a window share.

#[cfg(unix)]
mod child;
#[cfg(unix)]
pub(crate) mod subject;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use stage::tree::Image;

#[cfg(unix)]
pub(crate) use child::{Running, eventually};

/// An empty folder of one test's own.
pub(crate) fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("examples")
        .join(name);
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// An example, with the words of `line` as its arguments.
pub(crate) fn example(name: &str, line: &str) -> Command {
    let mut command = Command::new(Path::new(env!("CARGO_BIN_EXE_hello")).with_file_name(name));
    command.args(line.split_whitespace());
    // A game that fails leaves a log beside its saves.
    command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Runs a command to its end, and returns its exit code and what it wrote to stderr.
pub(crate) fn outcome(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    // Whether this machine has a sound device or can read gamepads is not under test.
    let lines = stderr.split_inclusive('\n').filter(|line| {
        !(line.starts_with("warning:")
            && ["device", "gamepad"].iter().any(|word| line.contains(word)))
    });
    (output.status.code().unwrap(), lines.collect())
}

pub(crate) fn picture(path: impl AsRef<OsStr>) -> Image {
    stage::assets::read_image(path.as_ref(), &Default::default()).unwrap()
}

/// Runs an example with `--screenshot` into a folder called `label`.
pub(crate) fn screenshot(label: &str, name: &str, line: &str) -> Image {
    let path = folder(label).join("shot.png");
    assert_eq!(
        outcome(example(name, line).arg("--screenshot").arg(&path)),
        (0, String::new())
    );
    picture(path)
}

/// The share of pixels that differ by more than 2 in a channel.
pub(crate) fn difference(a: &Image, b: &Image) -> f32 {
    assert_eq!(a.size(), b.size());
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2);
    a.pixels().iter().zip(b.pixels()).filter(differs).count() as f32 / a.pixels().len() as f32
}
