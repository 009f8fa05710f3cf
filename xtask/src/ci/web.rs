//! The checks of the web: the page's scripts, the Rust that only it compiles, and games in browsers.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::expect_all;
use super::features::Features;
use super::pulse::{Room, Server};
use crate::process::{root, run, run_beside};
use crate::toolchain::{Toolchain, WEB};
use crate::web::{pack, pack_example};
use crate::workspace::Workspace;
use crate::xvfb::Xvfb;

/// The test programs have every feature, so they cannot share these crates with salvage, as they do the
/// rest. The level of the first also decides how hard LTO works.
const UNOPTIMISED: [&str; 6] = [
    "stage-examples",
    "stage",
    "stage-assets",
    "stage-level",
    "stage-text",
    "stage-ui",
];

pub(super) fn scripts() -> Result<(), String> {
    install_packages()?;
    expect_all(["run lint", "run types"].map(|script| run(&mut npm(script))))
}

pub(super) fn clippy(features: &Features) -> Result<(), String> {
    let toolchain = Toolchain::find(WEB)?;
    let selections = [
        &features.without_physics(&["xtask", "stage-pack", "stage-examples"]),
        // The example `host` is for desktops.
        "-p stage-examples -F egui,wgpu --lib --bins --example probe --example suite",
        "-p stage --no-default-features",
    ];
    expect_all(selections.map(|selection| {
        let args = format!("clippy --locked {selection} --target {WEB} -- -D warnings");
        run(&mut toolchain.cargo(&args))
    }))
}

/// Salvage's last step, LTO, keeps one core busy for a long while, so the other tests run beside it.
pub(super) fn chromium() -> Result<(), String> {
    let rig = Rig::new()?;
    run(&mut rig.pack_probe()?)?;
    run(&mut rig.pack_suite()?)?;
    run(&mut rig.pack_bodies()?)?;
    let mut tests = rig.tests("chromium", "probe-and-suite");
    let [tested, packed] = run_beside(&mut tests, &mut rig.pack_salvage()?);
    let played = packed.and_then(|()| run(&mut rig.tests("chromium", "salvage")));
    expect_all([tested, played])
}

/// After [`chromium`], this compiles nothing.
pub(super) fn firefox() -> Result<(), String> {
    let rig = Rig::new()?;
    run(&mut rig.pack_probe()?)?;
    run(&mut rig.pack_bodies()?)?;
    run(&mut rig.pack_salvage()?)?;

    // With no sound device, Firefox never starts a page's sound.
    let room = Room::new()?;
    let _speaker = Server::start(&room, 48_000)?;
    let mut tests = rig.tests("firefox", "all");
    for (name, value) in room.command("firefox").get_envs() {
        if name.to_string_lossy().starts_with("PULSE_") {
            tests.envs(value.map(|value| (name, value)));
        }
    }
    run(&mut tests)
}

/// What the tests in `stage-web/browser/` need.
struct Rig {
    toolchain: Toolchain,
    /// Holds a folder for each packed game.
    sites: PathBuf,
    /// For the tests with real keys and a real mouse, which run only on Linux.
    display: Option<Xvfb>,
}

impl Rig {
    fn new() -> Result<Self, String> {
        install_packages()?;
        Ok(Self {
            toolchain: Toolchain::find(WEB)?,
            sites: Workspace::load()?.target_dir.join("web"),
            display: cfg!(target_os = "linux").then(Xvfb::start).transpose()?,
        })
    }

    fn pack_salvage(&self) -> Result<Command, String> {
        pack_example(&self.toolchain, "salvage", &self.sites.join("salvage"), &[])
    }

    fn pack_probe(&self) -> Result<Command, String> {
        let files = [
            "--assets=tests/web/files",
            "--lazy=assets/sounds",
            "--lazy=assets/walker.json",
        ];
        self.pack_test_program("probe", &files, &UNOPTIMISED)
    }

    /// It runs the software renderer, so its own crate is optimised, and with that the link.
    fn pack_suite(&self) -> Result<Command, String> {
        self.pack_test_program("suite", &[], &UNOPTIMISED[1..])
    }

    fn pack_bodies(&self) -> Result<Command, String> {
        self.pack_test_program("bodies", &["--lazy=physics.replay"], &UNOPTIMISED)
    }

    fn pack_test_program(
        &self,
        name: &str,
        flags: &[&str],
        unoptimised: &[&str],
    ) -> Result<Command, String> {
        // With no assets named, it would be given all of the examples'.
        let flags = ["--assets=assets/coin.json"].iter().chain(flags);
        let (program, out) = (format!("--example={name}"), self.sites.join(name));
        let mut command = pack(&self.toolchain, &program, &out, flags)?;
        // Only one of them needs it, but with other features each would build `stage` again.
        command.arg("--features=physics");
        let flag = |name| format!("--config=profile.stage-pack.package.{name}.opt-level=0");
        command.args(unoptimised.iter().map(flag));
        Ok(command)
    }

    fn tests(&self, browser: &str, file: &str) -> Command {
        let packer = format!("debug/stage-pack{EXE_SUFFIX}");
        let mut command = npm(&format!("test -- browser/{file}.js"));
        command.env("STAGE_PACK", self.toolchain.target_dir().join(packer));
        command.env("STAGE_SITES", &self.sites);
        command.env("STAGE_BROWSER", browser);
        if let Some(server) = &self.display {
            command.env("DISPLAY", server.display());
            command.env_remove("WAYLAND_DISPLAY");
        }
        command
    }
}

fn package() -> PathBuf {
    root().join("stage-web")
}

fn npm(args: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(package()).args(args.split(' '));
    command
}

/// Does nothing if they were last installed from this very lock file.
fn install_packages() -> Result<(), String> {
    let lock = package().join("package-lock.json");
    let installed = package().join("node_modules/.installed-from");
    if fs::read(&installed).is_ok_and(|bytes| Some(bytes) == fs::read(&lock).ok()) {
        return Ok(());
    }
    run(&mut npm("ci --ignore-scripts --no-audit --no-fund"))?;
    let copied = fs::copy(lock, &installed).map(drop);
    copied.map_err(|error| format!("cannot write {}: {error}", installed.display()))
}
