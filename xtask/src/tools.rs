//! Programs from crates.io that the checks run. Each is built once, into the user's cache folder.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use crate::toolchain::cache;

/// Each release reads the rustdoc of only some compilers, so a newer Rust may need a newer one.
pub(crate) const SEMVER_CHECKS: &str = "cargo-semver-checks@0.51.0";

/// Where `tool`, which is a name and a version, is once it has been installed.
pub(crate) fn program(tool: &str) -> PathBuf {
    let name = tool.split('@').next().unwrap_or(tool);
    cache().join(tool).join(format!("bin/{name}{EXE_SUFFIX}"))
}

/// It is left unoptimised, as building it takes far longer than running it. `--debug` would not do
/// that, since a tool's own development profile may optimise its libraries.
pub(crate) fn install_command(tool: &str) -> Vec<String> {
    let mut words = ["cargo", "install", "--locked"].map(String::from).to_vec();
    for setting in [
        "opt-level=0",
        "lto=false",
        "debug=false",
        "codegen-units=256",
    ] {
        words.push(format!("--config=profile.release.{setting}"));
    }
    let folder = cache().join(tool);
    words.extend(["--root".into(), folder.display().to_string(), tool.into()]);
    words
}
