//! Builds for Windows, and runs the result under Wine on a private X server.

mod prefix;
mod probe;
mod program;
mod salvage;

use std::thread;
use std::time::Instant;

use super::expect_all;
use crate::process;
use crate::toolchain::{Toolchain, WINDOWS_GNU};
use prefix::Prefix;

/// Optimising would cost more than it saves. The profile keeps its name, so that build scripts and
/// macros are shared with the other steps.
const BUILD: &str = "build --locked --no-default-features \
    -p stage-examples --bin salvage -p window-probe --bin window-probe \
    --config profile.dev.opt-level=0 \
    --config profile.dev.package.stage-render-soft.opt-level=0 \
    --config profile.dev.package.stage-shader.opt-level=0";

pub(super) fn check() -> Result<(), String> {
    let toolchain = Toolchain::find(WINDOWS_GNU)?;
    let folder = toolchain.target_dir().join(WINDOWS_GNU);
    // Making a prefix mostly waits.
    let (built, wine) = thread::scope(|scope| {
        let wine = scope.spawn(|| Prefix::open(&folder));
        let built = process::run(toolchain.cargo(BUILD).args(["--target", WINDOWS_GNU]));
        (built, wine.join())
    });
    let wine = wine.map_err(|_| "the prefix was not made")??;
    built?;

    let run = |name: &str, check: &dyn Fn() -> Result<(), String>| {
        let (start, outcome) = (Instant::now(), check());
        eprintln!("Under Wine, {name} took {:.1?}.", start.elapsed());
        outcome.map_err(|why| format!("{name}: {why}"))
    };
    wine.set_scale(100)?;
    let at_100 = [
        run("salvage's recording", &|| salvage::replay(&wine)),
        run("a window's input and requests", &|| {
            probe::input_and_requests(&wine)
        }),
        run("salvage at 100%", &|| salvage::play(&wine, 100)),
        run("a fatal error", &|| salvage::fail(&wine)),
    ];
    wine.set_scale(175)?;
    let at_175 = [
        run("a window's sizes at 175%", &|| probe::sizes_at_175(&wine)),
        run("salvage at 175%", &|| salvage::play(&wine, 175)),
    ];
    expect_all(at_100.into_iter().chain(at_175))
}
