//! The checks, quickest first.

use std::process::Command;

use super::{
    api, edges, expect_all, expect_none, features::Features, links, outside, platforms, sound,
    targets, web, wgpu, wine,
};
use crate::bench::cargo_in_benches;
use crate::process::{self, cargo, run};
use crate::system::Purpose;
use crate::xvfb::Xvfb;
use crate::{files, notices};

/// When a step runs without being named. Each tier includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Tier {
    /// In `cargo xtask check`.
    Daily,
    /// In `cargo xtask ci`.
    Usual,
    /// With `--all`, as it is slow or downloads much.
    Slow,
}

#[derive(Debug)]
pub(super) struct Step {
    pub(super) name: &'static str,
    pub(super) tier: Tier,
    pub(super) about: &'static str,
    pub(super) needs: &'static [Purpose],
    /// What it does more with. Lacking these it runs, and counts as skipped.
    pub(super) wants: &'static [Purpose],
    pub(super) run: fn(&Features) -> Result<(), String>,
}

pub(super) const STEPS: &[Step] = &[
    Step {
        name: "fmt",
        tier: Tier::Daily,
        about: "rustfmt has nothing to change",
        needs: &[Purpose::Format],
        wants: &[],
        run: |_| run(&mut cargo("fmt --all --check")),
    },
    Step {
        name: "edges",
        tier: Tier::Usual,
        about: "each crate depends only on what it may",
        needs: &[],
        wants: &[],
        run: |_| edges::check(),
    },
    Step {
        name: "targets",
        tier: Tier::Usual,
        about: "every test is run, and no test program is empty",
        needs: &[],
        wants: &[],
        run: |_| targets::check(),
    },
    Step {
        name: "links",
        tier: Tier::Usual,
        about: "the links and paths in README.md and docs/ exist",
        needs: &[],
        wants: &[],
        run: |_| links::check(),
    },
    Step {
        name: "notices",
        tier: Tier::Usual,
        about: "the third-party notices match Cargo.lock",
        needs: &[],
        wants: &[],
        run: |_| notices::check(),
    },
    Step {
        name: "clippy",
        tier: Tier::Daily,
        about: "no warnings in any target, with all features",
        needs: &[Purpose::Lint],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: |features| {
            run(&mut cargo(&format!(
                "clippy {} --all-targets -- -D warnings",
                features.everything()
            )))
        },
    },
    Step {
        name: "alone",
        tier: Tier::Slow,
        about: "each crate builds alone: with no features, and with each that its code names",
        needs: &[Purpose::Lint],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: alone,
    },
    Step {
        name: "doc",
        tier: Tier::Usual,
        about: "rustdoc has no warnings",
        needs: &[],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: doc,
    },
    Step {
        name: "test",
        tier: Tier::Daily,
        about: "the tests and doctests, with no display",
        needs: &[],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: |features| test(&|| cargo_test(features), &["--tests"]),
    },
    Step {
        name: "soak",
        tier: Tier::Usual,
        about: "minutes of random play leave memory, nodes, textures and voices flat",
        needs: &[],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: |features| run(cargo_test(features).args(["--test", "soak", "--", "--ignored"])),
    },
    Step {
        name: "window",
        tier: Tier::Usual,
        about: "the window tests, on a private X server",
        needs: &[Purpose::OpenWindow, Purpose::DriveWindow],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: |features| window(cargo_test(features)),
    },
    Step {
        name: "wgpu",
        tier: Tier::Slow,
        about: "the wgpu renderer on lavapipe, and its window under X11 and Wayland",
        needs: &[
            Purpose::OpenWgpuWindow,
            Purpose::DriveWindow,
            Purpose::DriveWgpuWindow,
        ],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: |features| wgpu::check(&|| cargo_test(features)),
    },
    Step {
        name: "sound",
        tier: Tier::Slow,
        about: "a tone reaches a private sound server, and returns when that restarts",
        needs: &[Purpose::BuildSound, Purpose::RecordSound],
        wants: &[],
        run: sound::check,
    },
    Step {
        name: "release",
        tier: Tier::Slow,
        about: "a release build replays what the tests replay in a debug build",
        needs: &[],
        wants: &[],
        run: |_| {
            let build =
                "run --locked --release -p stage-examples --no-default-features --bin salvage";
            run(cargo(build).args(["--", "--headless", "--replay", "examples/salvage.replay"]))
        },
    },
    Step {
        name: "api",
        tier: Tier::Slow,
        about: "the released examples, guides and API still work on today's crates",
        needs: &[
            Purpose::Pack,
            Purpose::BuildSound,
            Purpose::BuildGamepads,
            Purpose::OpenWindow,
            Purpose::DriveWindow,
            Purpose::CompareApi,
        ],
        wants: &[],
        run: |_| api::check(),
    },
    Step {
        name: "outside",
        tier: Tier::Slow,
        about: "the packages are whole, and a game elsewhere runs on them and on a git URL",
        needs: &[Purpose::Pack, Purpose::BuildSound, Purpose::BuildGamepads],
        wants: &[],
        run: |_| outside::check(),
    },
    Step {
        name: "cross",
        tier: Tier::Slow,
        about: "clippy passes for Windows and for macOS, where nothing is run",
        needs: &[Purpose::Lint, Purpose::CheckDesktops],
        wants: &[],
        run: platforms::other_desktops,
    },
    Step {
        name: "wine",
        tier: Tier::Slow,
        about: "a build for Windows replays, plays and saves under Wine, at 100% and 175%",
        needs: &[
            Purpose::OpenWindow,
            Purpose::DriveWindow,
            Purpose::RunWindows,
        ],
        wants: &[],
        run: |_| wine::check(),
    },
    Step {
        name: "oldest",
        tier: Tier::Slow,
        about: "the workspace compiles with the oldest Rust that it claims",
        needs: &[Purpose::CheckOldestRust],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: platforms::oldest_rust,
    },
    Step {
        name: "scripts",
        tier: Tier::Slow,
        about: "eslint and tsc pass on the JavaScript",
        needs: &[Purpose::RunNode],
        wants: &[],
        run: |_| web::scripts(),
    },
    Step {
        name: "wasm",
        tier: Tier::Slow,
        about: "clippy passes for the web",
        needs: &[Purpose::Lint, Purpose::BuildWeb],
        wants: &[],
        run: web::clippy,
    },
    Step {
        name: "web",
        tier: Tier::Slow,
        about: "packed games play in Chromium, and salvage replays there",
        needs: &[
            Purpose::BuildWeb,
            Purpose::RunNode,
            Purpose::DriveBrowser,
            Purpose::RunChromium,
        ],
        wants: &[],
        run: |_| web::chromium(),
    },
    Step {
        name: "firefox",
        tier: Tier::Slow,
        about: "salvage plays and replays in Firefox, and real input works there, also in a frame",
        needs: &[
            Purpose::BuildWeb,
            Purpose::RunNode,
            Purpose::DriveBrowser,
            Purpose::RunFirefox,
            Purpose::RecordSound,
            Purpose::OpenWindow,
        ],
        wants: &[],
        run: |_| web::firefox(),
    },
    Step {
        name: "benches",
        tier: Tier::Slow,
        about: "rustfmt and clippy pass in benches/, which is not run",
        needs: &[Purpose::Format, Purpose::Lint],
        wants: &[],
        run: |_| benches(),
    },
];

/// In a workspace build, one crate's features can hide that another forgot to ask for them.
fn alone(features: &Features) -> Result<(), String> {
    let mut faults = Vec::new();
    for package in features.packages.iter().filter(|package| package.published) {
        for selection in features.selections(package, &files::rust_in(&package.folder.join("src"))?)
        {
            let args = format!(
                "clippy --quiet --locked -p {} {selection} -- -D warnings",
                package.name
            );
            faults.extend(run(&mut cargo(&args)).err());
        }
    }
    // The other tests have every feature, and so never see the errors that name one.
    let plain_prefabs = "test --quiet --locked -p stage-assets --test all --no-default-features";
    faults.extend(run(cargo(plain_prefabs).args(["-F", "png,aseprite,ron"])).err());
    let plain_levels = "test --quiet --locked -p stage-level --test all --no-default-features";
    faults.extend(run(cargo(plain_levels).args(["-F", "tiled", "features::"])).err());
    expect_none(&faults)
}

fn benches() -> Result<(), String> {
    let checks = [
        "fmt --check -p benches -p benches-circles -p benches-files -p benches-rollback \
         -p benches-wgpu -p hello-stage -p hello-macroquad",
        "clippy --locked --workspace -- -D warnings",
    ];
    expect_all(checks.map(|args| run(&mut cargo_in_benches(args))))
}

fn doc(features: &Features) -> Result<(), String> {
    run(cargo(&format!("doc {} --no-deps", features.everything()))
        .env("RUSTDOCFLAGS", "-D warnings"))
}

fn cargo_test(features: &Features) -> Command {
    cargo(&format!("test {}", features.everything()))
}

/// Runs the tests of some targets with no display, and beside them the doctests, which would
/// otherwise leave every core but one idle.
pub(super) fn test(cargo_test: &dyn Fn() -> Command, targets: &[&str]) -> Result<(), String> {
    let command = |args: &[&str]| {
        let mut command = cargo_test();
        command.arg("--no-fail-fast").args(args);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env("XDG_DATA_HOME", data_of_tests());
        command
    };
    run(command(targets).arg("--no-run"))?;
    expect_all(process::run_beside(
        &mut command(targets),
        &mut command(&["--doc"]),
    ))
}

/// Keeps the saves and crash logs of the games that tests run out of the user's own data folder.
fn data_of_tests() -> std::path::PathBuf {
    process::root().join("target/tmp/data")
}

/// Runs the window tests of a `cargo test`. They share one keyboard and one pointer, so they take turns.
pub(super) fn window(mut command: Command) -> Result<(), String> {
    let server = Xvfb::start()?;
    command.args(["--no-fail-fast", "--test", "window"]);
    command.args(["--", "--ignored", "--test-threads=1"]);
    command.env("XDG_DATA_HOME", data_of_tests());
    run(command
        .env("DISPLAY", server.display())
        .env_remove("WAYLAND_DISPLAY"))
}
