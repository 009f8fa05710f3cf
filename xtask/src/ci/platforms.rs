//! Checks for the platforms and the compiler that the tests do not run on.

use super::{expect_all, features::Features};
use crate::process::run;
use crate::toolchain::{MACOS, OLDEST, Toolchain, WINDOWS};

/// Type-checking needs no linker and no SDK, and neither system needs headers for any feature.
pub(super) fn other_desktops(features: &Features) -> Result<(), String> {
    let selection = features.without_physics(&[]);
    let check = |target| {
        run(&mut Toolchain::find(target)?.cargo(&format!(
            "clippy --locked {selection} --all-targets --target {target} -- -D warnings"
        )))
    };
    expect_all([WINDOWS, MACOS].map(check))
}

pub(super) fn oldest_rust(features: &Features) -> Result<(), String> {
    run(&mut Toolchain::find(OLDEST)?.cargo(&format!("check {}", features.everything())))
}
