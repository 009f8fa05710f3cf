//! The wgpu backend on lavapipe: with no window, under X11, and under Wayland.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, process::id};

use super::expect_all;
use super::pulse::wait_for;
use crate::process::{self, Running};
use crate::xvfb::Xvfb;

const DRIVERS: &str = "/usr/share/vulkan/icd.d";
const SOCKET: &str = "wayland";
/// The tests find a window by its colours, so nothing else on the desktop has any, or fades.
const WESTON_INI: &str = "[core]
idle-time=0
[shell]
background-color=0xff000000
panel-position=none
locking=false
animation=none
close-animation=none
startup-animation=none
[input-method]
path=
";

pub(super) fn check(cargo_test: &dyn Fn() -> Command) -> Result<(), String> {
    let (driver, folder) = (lavapipe()?, Folder::new()?);
    let tests = |filters: &str| {
        let mut command = cargo_test();
        command.args("--no-fail-fast --test gpu --test wgpu".split(' '));
        command.args(filters.split(' '));
        command
            .env("VK_ICD_FILENAMES", &driver)
            .env("XDG_RUNTIME_DIR", &folder.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    };
    process::run(&mut tests("--no-run"))?;
    // This goes first, as it fills Mesa's cache with shaders that both of the others need.
    let windowless = process::run(&mut tests("-- --ignored --skip host::"));

    let (x11, under_weston) = (Xvfb::start()?, Xvfb::start()?);
    let _openbox = start_openbox(&x11, &folder)?;
    let _weston = start_weston(&under_weston, &folder)?;
    // The tests on one display share its keyboard and its pointer, so they take turns.
    let in_window = |server: &Xvfb, other_system: &str| {
        let mut command = tests(&format!(
            "-- --ignored --test-threads=1 host:: --skip {other_system}::"
        ));
        command.env("DISPLAY", server.display());
        command
    };
    let [on_x11, on_wayland] = process::run_beside(
        &mut in_window(&x11, "wayland"),
        in_window(&under_weston, "x11").env("WAYLAND_DISPLAY", SOCKET),
    );
    expect_all([windowless, on_x11, on_wayland])
}

/// The file that describes Mesa's software driver. Its name ends with the machine's architecture.
fn lavapipe() -> Result<PathBuf, String> {
    let names = [
        format!("lvp_icd.{}.json", env::consts::ARCH),
        "lvp_icd.json".into(),
    ];
    let mut files = names.iter().map(|name| Path::new(DRIVERS).join(name));
    (files.find(|file| file.is_file())).ok_or_else(|| format!("{DRIVERS} has no file for lavapipe"))
}

fn start_openbox(server: &Xvfb, folder: &Folder) -> Result<Running, String> {
    let mut command = folder.command("openbox", server)?;
    // It runs this once it manages windows.
    command.args(["--sm-disable", "--startup", "touch managing"]);
    folder.start(&mut command, "openbox", "managing")
}

/// Weston's backend for X11 has a keyboard and a pointer, which its headless one lacks.
fn start_weston(server: &Xvfb, folder: &Folder) -> Result<Running, String> {
    let config = folder.0.join("weston.ini");
    fs::write(&config, WESTON_INI)
        .map_err(|error| format!("cannot write {}: {error}", config.display()))?;
    let mut command = folder.command("weston", server)?;
    command.args("--backend=x11-backend.so --use-pixman --width=800 --height=600".split(' '));
    folder.start(command.arg(format!("--socket={SOCKET}")), "weston", SOCKET)
}

/// Stands in for the user's home, so that the servers read none of their settings.
struct Folder(PathBuf);

impl Folder {
    fn new() -> Result<Self, String> {
        // A socket's path has to be short.
        let path = env::temp_dir().join(format!("stage-wgpu-{}", id()));
        fs::create_dir(&path)
            .map_err(|error| format!("cannot create {}: {error}", path.display()))?;
        Ok(Self(path))
    }

    fn command(&self, program: &str, server: &Xvfb) -> Result<Command, String> {
        let log = File::create(self.0.join(program))
            .map_err(|error| format!("cannot log {program}: {error}"))?;
        let mut command = Command::new(program);
        command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, &self.0)));
        command
            .env("DISPLAY", server.display())
            .env_remove("WAYLAND_DISPLAY");
        command
            .current_dir(&self.0)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(log);
        Ok(command)
    }

    /// Starts a server, and waits for the file that shows it to be ready.
    fn start(&self, command: &mut Command, program: &str, sign: &str) -> Result<Running, String> {
        let running = Running::start(command)?;
        wait_for(|| match self.0.join(sign).exists() {
            true => Ok(()),
            false => {
                let log = fs::read_to_string(self.0.join(program)).unwrap_or_default();
                Err(format!("{program} did not start:\n{log}"))
            }
        })?;
        Ok(running)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
