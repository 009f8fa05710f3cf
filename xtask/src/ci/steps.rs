//! The checks, quickest first.

use super::{edges, expect_none, links, xvfb::Xvfb};
use crate::process::{cargo, run};
use crate::system::Purpose;
use crate::workspace::Workspace;

#[derive(Debug)]
pub(super) struct Step {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) needs: &'static [Purpose],
    pub(super) run: fn() -> Result<(), String>,
}

pub(super) const STEPS: &[Step] = &[
    Step {
        name: "fmt",
        about: "rustfmt has nothing to change",
        needs: &[Purpose::Format],
        run: || run(&mut cargo("fmt --all --check")),
    },
    Step {
        name: "edges",
        about: "each crate depends only on what it may",
        needs: &[],
        run: edges::check,
    },
    Step {
        name: "links",
        about: "the links and paths in README.md and docs/ exist",
        needs: &[],
        run: links::check,
    },
    Step {
        name: "clippy",
        about: "no warnings in any target, with all features",
        needs: &[Purpose::Lint],
        run: || {
            run(&mut cargo(&format!(
                "clippy {EVERYTHING} --all-targets -- -D warnings"
            )))
        },
    },
    Step {
        name: "alone",
        about: "each crate builds alone, with its default features and with none",
        needs: &[Purpose::Lint],
        run: alone,
    },
    Step {
        name: "doc",
        about: "rustdoc has no warnings",
        needs: &[],
        run: doc,
    },
    Step {
        name: "test",
        about: "the tests and doctests, with no display",
        needs: &[],
        run: test,
    },
    Step {
        name: "window",
        about: "the window tests, on a private X server",
        needs: &[Purpose::OpenWindow, Purpose::DriveWindow],
        run: window,
    },
];

/// One selection for every step, so that cargo picks the same features and builds nothing twice.
const EVERYTHING: &str = "--locked --workspace --all-features";

/// In a workspace build, one crate's features can hide that another forgot to ask for them.
fn alone() -> Result<(), String> {
    let mut faults = Vec::new();
    for package in Workspace::load()?
        .packages
        .iter()
        .filter(|package| package.published)
    {
        let bare = package
            .has_default_features
            .then_some("--no-default-features");
        for features in [""].into_iter().chain(bare) {
            let args = format!(
                "clippy --locked -p {} {features} -- -D warnings",
                package.name
            );
            faults.extend(run(&mut cargo(&args)).err());
        }
    }
    expect_none(&faults)
}

fn doc() -> Result<(), String> {
    run(cargo(&format!("doc {EVERYTHING} --no-deps")).env("RUSTDOCFLAGS", "-D warnings"))
}

fn test() -> Result<(), String> {
    let mut command = cargo(&format!("test {EVERYTHING} --no-fail-fast"));
    run(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"))
}

/// The tests share one keyboard focus and one pointer, so they take turns.
fn window() -> Result<(), String> {
    let server = Xvfb::start()?;
    let mut command = cargo(&format!("test {EVERYTHING} --no-fail-fast --test window"));
    command.args(["--", "--ignored", "--test-threads=1"]);
    run(command
        .env("DISPLAY", server.display())
        .env_remove("WAYLAND_DISPLAY"))
}
