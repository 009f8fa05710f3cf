//! The checks, quickest first.

use super::{
    edges, expect_all, expect_none, features::Features, links, outside, platforms, sound, web,
};
use crate::bench::cargo_in_benches;
use crate::notices;
use crate::process::{cargo, run};
use crate::system::Purpose;
use crate::xvfb::Xvfb;

#[derive(Debug)]
pub(super) struct Step {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) needs: &'static [Purpose],
    /// What it does more with. Lacking these it runs, and counts as skipped.
    pub(super) wants: &'static [Purpose],
    pub(super) run: fn(&Features) -> Result<(), String>,
}

pub(super) const STEPS: &[Step] = &[
    Step {
        name: "fmt",
        about: "rustfmt has nothing to change",
        needs: &[Purpose::Format],
        wants: &[],
        run: |_| run(&mut cargo("fmt --all --check")),
    },
    Step {
        name: "edges",
        about: "each crate depends only on what it may",
        needs: &[],
        wants: &[],
        run: |_| edges::check(),
    },
    Step {
        name: "links",
        about: "the links and paths in README.md and docs/ exist",
        needs: &[],
        wants: &[],
        run: |_| links::check(),
    },
    Step {
        name: "notices",
        about: "the third-party notices match Cargo.lock",
        needs: &[],
        wants: &[],
        run: |_| notices::check(),
    },
    Step {
        name: "clippy",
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
        about: "each crate builds alone: with its default features, with none, and with each",
        needs: &[Purpose::Lint],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: alone,
    },
    Step {
        name: "doc",
        about: "rustdoc has no warnings",
        needs: &[],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: doc,
    },
    Step {
        name: "test",
        about: "the tests and doctests, with no display",
        needs: &[],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: test,
    },
    Step {
        name: "window",
        about: "the window tests, on a private X server",
        needs: &[Purpose::OpenWindow, Purpose::DriveWindow],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: window,
    },
    Step {
        name: "sound",
        about: "a tone reaches a private sound server, and returns when that restarts",
        needs: &[Purpose::BuildSound, Purpose::RecordSound],
        wants: &[],
        run: sound::check,
    },
    Step {
        name: "release",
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
        name: "outside",
        about: "the packages are whole, and a game elsewhere runs on them and on a git URL",
        needs: &[Purpose::Pack, Purpose::BuildSound, Purpose::BuildGamepads],
        wants: &[],
        run: |_| outside::check(),
    },
    Step {
        name: "cross",
        about: "clippy passes for Windows and for macOS, where nothing is run",
        needs: &[Purpose::Lint, Purpose::CheckDesktops],
        wants: &[],
        run: |_| platforms::other_desktops(),
    },
    Step {
        name: "oldest",
        about: "the workspace compiles with the oldest Rust that it claims",
        needs: &[Purpose::CheckOldestRust],
        wants: &[Purpose::BuildSound, Purpose::BuildGamepads],
        run: platforms::oldest_rust,
    },
    Step {
        name: "scripts",
        about: "eslint and tsc pass on the JavaScript",
        needs: &[Purpose::RunNode],
        wants: &[],
        run: |_| web::scripts(),
    },
    Step {
        name: "wasm",
        about: "clippy passes for the web",
        needs: &[Purpose::Lint, Purpose::BuildWeb],
        wants: &[],
        run: |_| web::clippy(),
    },
    Step {
        name: "web",
        about: "packed games play in Chromium, and salvage replays there",
        needs: &[Purpose::BuildWeb, Purpose::RunNode, Purpose::DriveBrowser],
        wants: &[],
        run: |_| web::browser(),
    },
    Step {
        name: "benches",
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
        for selection in features.selections(package) {
            let args = format!(
                "clippy --quiet --locked -p {} {selection} -- -D warnings",
                package.name
            );
            faults.extend(run(&mut cargo(&args)).err());
        }
    }
    expect_none(&faults)
}

fn benches() -> Result<(), String> {
    let checks = [
        "fmt --check -p benches -p hello-stage -p hello-macroquad",
        "clippy --locked --workspace -- -D warnings",
    ];
    expect_all(checks.map(|args| run(&mut cargo_in_benches(args))))
}

fn doc(features: &Features) -> Result<(), String> {
    run(cargo(&format!("doc {} --no-deps", features.everything()))
        .env("RUSTDOCFLAGS", "-D warnings"))
}

fn test(features: &Features) -> Result<(), String> {
    let mut command = cargo(&format!("test {} --no-fail-fast", features.everything()));
    run(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"))
}

/// The tests share one keyboard focus and one pointer, so they take turns.
fn window(features: &Features) -> Result<(), String> {
    let server = Xvfb::start()?;
    let mut command = cargo(&format!(
        "test {} --no-fail-fast --test window",
        features.everything()
    ));
    command.args(["--", "--ignored", "--test-threads=1"]);
    run(command
        .env("DISPLAY", server.display())
        .env_remove("WAYLAND_DISPLAY"))
}
