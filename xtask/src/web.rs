//! `cargo xtask web`: packs an example for the web, with the tool that users have for their games.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use crate::run::{self, PACKAGE, WINDOWLESS};
use crate::system::{self, Machine, Purpose};
use crate::toolchain::{Toolchain, WEB};
use crate::workspace::Workspace;
use crate::{Error, process};

/// What salvage's levels wait for at their gates. Its title shows the first cavern's tiles.
const SALVAGE_LEVELS: [&str; 8] = [
    "caverns/moss.tmx",
    "caverns/glass.tmx",
    "caverns/glass-rock.png",
    "caverns/glass-decor.png",
    "caverns/ember.tmx",
    "caverns/ember-rock.png",
    "caverns/ember-decor.png",
    "sounds/engine.wav",
];

pub(crate) fn run(args: &[OsString]) -> Result<ExitCode, Error> {
    let workspace = Workspace::load()?;
    let (example, flags) = run::choose(args, &run::examples(&workspace)?.bins)?;
    if WINDOWLESS.contains(&example) {
        return Err(Error::Usage(format!(
            "{example} only writes a file, so it has nothing to show in a page"
        )));
    }
    if example == "host" {
        let message = "host opens a desktop's window with winit, so it cannot run in a page";
        return Err(Error::Usage(message.into()));
    }
    let purposes = [Purpose::BuildWeb];
    if let Some(lack) = system::lack(&Machine::this().provide(&purposes), &purposes) {
        return Err(format!("cannot build for the web: {lack}").into());
    }
    let out = workspace.target_dir.join("web").join(example);
    let mut command = pack_example(&Toolchain::find(WEB)?, example, &out, flags)?;
    run::exit_code("stage-pack", process::hand_over(&mut command)?)
}

/// The crates that load files, lay things out or only wire. A frame spends little time in them, so they
/// are built for size alone.
const SMALLEST: &str = "stage-examples stage stage-assets stage-level stage-replay stage-save stage-text \
    stage-ui cosmic-text harfrust lexopt read-fonts ron roxmltree ruzstd serde serde_core serde_json \
    skrifa taffy";

pub(crate) fn pack_example(
    toolchain: &Toolchain,
    example: &str,
    out: &Path,
    flags: &[OsString],
) -> Result<Command, String> {
    let files = files_of(example)?;
    let flags = files
        .iter()
        .map(OsStr::new)
        .chain(flags.iter().map(AsRef::as_ref));
    let mut command = pack(toolchain, &format!("--bin={example}"), out, flags)?;
    command.args(run::own_feature(example));
    command.args(["--no-default-features", "--features=sound-device"]);
    if example != "salvage" {
        command.arg("--features=portable,gamepad");
    }
    Ok(command)
}

/// `program` is cargo's flag for one of the examples' targets.
pub(crate) fn pack(
    toolchain: &Toolchain,
    program: &str,
    out: &Path,
    flags: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<Command, String> {
    // Relative paths stay the user's.
    let here = env::current_dir().map_err(|error| format!("no working directory: {error}"))?;
    let manifest = process::root().join("Cargo.toml");
    let mut command = toolchain.cargo("run --quiet --locked -p stage-pack --manifest-path");
    command.arg(&manifest).current_dir(here);
    command.args(["--", "--out"]).arg(out).args(flags);
    if !command
        .get_args()
        .skip_while(|&word| word != "--out")
        .any(|word| word == "--")
    {
        command.arg("--");
    }
    command.args(["--locked", "-p", PACKAGE, program, "--manifest-path"]);
    command.arg(manifest);
    // A package that has settings of its own no longer inherits `strip`.
    for setting in ["opt-level='z'", "strip=true"] {
        let flag = |name| format!("--config=profile.stage-pack.package.{name}.{setting}");
        command.args(SMALLEST.split(' ').map(flag));
    }
    Ok(command)
}

fn files_of(example: &str) -> Result<Vec<String>, String> {
    if example == "salvage" {
        let lazy = SALVAGE_LEVELS.map(|file| format!("--lazy=assets/salvage/{file}"));
        let rest = ["--assets=assets/salvage", "--lazy=salvage.replay"].map(String::from);
        return Ok(rest.into_iter().chain(lazy).collect());
    }
    let folder = process::root().join("examples/assets");
    let entries = fs::read_dir(&folder)
        .map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    let names = entries.flatten().map(|entry| entry.file_name());
    let shared = names.filter(|name| name != "salvage");
    Ok(shared
        .map(|name| format!("--assets=assets/{}", name.display()))
        .collect())
}
