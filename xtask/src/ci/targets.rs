//! Checks each target's `test` setting against its source.
//!
//! A test program with no test in it costs a build for nothing, so such targets say `test = false`.
//! That must not hide a test which is added later.

use std::path::Path;

use crate::files;
use crate::process::root;
use crate::workspace::{Target, Workspace};

pub(super) fn check() -> Result<(), String> {
    let mut faults = Vec::new();
    for package in Workspace::load()?.packages {
        for target in &package.targets {
            faults.extend(fault(target, &source_of(target)?));
        }
    }
    super::expect_none(&faults)
}

/// A `lib.rs` or a `main.rs` owns its folder, apart from the programs in `bin`.
fn source_of(target: &Target) -> Result<String, String> {
    let root = &target.source;
    let folder = root.parent().unwrap_or(Path::new(""));
    if !root.ends_with("lib.rs") && !root.ends_with("main.rs") {
        return files::read(root);
    }
    let mut sources = files::rust_files(folder)?;
    sources.retain(|file| !file.starts_with(folder.join("bin")));
    sources.iter().map(|file| files::read(file)).collect()
}

fn fault(target: &Target, source: &str) -> Option<String> {
    let has_tests = source.lines().any(|line| line.trim() == "#[test]");
    let path = target.source.strip_prefix(root()).unwrap_or(&target.source);
    let remedy = match (has_tests, target.tested) {
        (true, false) => "has tests that never run; give it `test = true`",
        (false, true) => "has no tests; give it `test = false`",
        _ => return None,
    };
    Some(format!("{} {remedy} in its Cargo.toml", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_test_and_an_empty_test_program_are_both_faults() {
        let judge = |tested, source| {
            let target = Target {
                source: "a/src/lib.rs".into(),
                tested,
            };
            fault(&target, source).unwrap_or_default()
        };
        let (with, without) = ("mod tests {\n    #[test]\n", "/// Write `#[test]`.\n");
        assert!(judge(false, with).starts_with("a/src/lib.rs has tests that never run"));
        assert!(judge(true, without).starts_with("a/src/lib.rs has no tests"));
        assert_eq!([judge(true, with), judge(false, without)], ["", ""]);
    }
}
