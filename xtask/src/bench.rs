//! `cargo xtask bench`: the benchmarks in `benches/`, which is a workspace of its own.

use std::process::{Command, ExitCode};

use crate::Error;
use crate::process::{self, cargo, root};
use crate::system::{self, Machine, Purpose};
use crate::xvfb::Xvfb;

/// The benchmarks that open windows on a private display. `gpu` and `gpu-wgpu` use the user's own.
const WINDOWED: [&str; 5] = ["sprites", "frames", "game", "sleep", "wgpu"];
/// These are programs of their own, so that the others are built without their libraries.
const RUN_ALONE: [&str; 5] = ["circles", "files", "rollback", "wgpu", "gpu-wgpu"];
/// The benchmarks beside Bevy, which is slow to build.
const BESIDE_BEVY: [&str; 3] = ["tree", "edit", "heap"];

/// Runs the named benchmarks, or the usual ones. Their program knows the names.
pub(crate) fn run(names: &[&str]) -> Result<ExitCode, Error> {
    let includes = |some: &[&str]| names.is_empty() || names.iter().any(|name| some.contains(name));
    let mut command = match names {
        ["wgpu"] => cargo_in_benches("run --release -p benches-wgpu"),
        ["gpu-wgpu"] => cargo_in_benches("run --release -p benches-wgpu gpu-wgpu"),
        ["circles"] => cargo_in_benches("run --release -p benches-circles"),
        ["files"] => cargo_in_benches("run --release -p benches-files"),
        ["rollback"] => cargo_in_benches("run --release -p benches-rollback"),
        _ if includes(&RUN_ALONE) && !names.is_empty() => {
            return Err(Error::Usage(
                "the benchmarks `circles`, `files`, `rollback`, `wgpu` and `gpu-wgpu` are each run alone"
                    .into(),
            ));
        }
        _ => {
            let mut command = cargo_in_benches("run --release");
            if !includes(&BESIDE_BEVY) {
                command.arg("--no-default-features");
            }
            command.arg("--").args(names);
            command
        }
    };
    let server = if includes(&WINDOWED) {
        private_display()?
    } else {
        None
    };
    if let Some(server) = &server {
        command
            .env("DISPLAY", server.display())
            .env_remove("WAYLAND_DISPLAY");
    }
    let succeeded = process::status(&mut command)?.success();
    Ok(ExitCode::from(u8::from(!succeeded)))
}

pub(crate) fn cargo_in_benches(args: &str) -> Command {
    let mut command = cargo(args);
    command.current_dir(root().join("benches"));
    command
}

/// Without one, windows open on the user's own display.
fn private_display() -> Result<Option<Xvfb>, String> {
    if !cfg!(target_os = "linux") {
        return Ok(None);
    }
    let needs = [Purpose::OpenWindow, Purpose::DriveWindow];
    if let Some(lack) = system::lack(&Machine::this().provide(&needs), &needs) {
        eprintln!("warning: no private X server ({lack})");
        return Ok(None);
    }
    Xvfb::start().map(Some)
}
